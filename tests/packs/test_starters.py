"""The six starter games. Their odds are compared with a count of every throw, read by the rule as it is stated."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tablecompanion import cli, pack_tools
from tablecompanion.session import Session
from tablecompanion.storage.folders import packs_folder
from tests.table import SHELF, Table

STARTERS = ["degrees", "duality", "exploding", "percentile", "pool", "tiers"]


def counted(sides, read):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    return {key: number / len(throws) for key, number in Counter(read(*each) for each in throws).items()}


def chances(table, line):
    return pytest.approx({key: chance for key, chance in table.odds(line).chances.items() if chance}, abs=1e-9)


@pytest.mark.parametrize(("bonus", "edge"), [(7, 0), (-8, 0), (24, 0), (3, 1), (3, -1)])
def test_degrees_odds(bonus, edge):
    def read(*faces):
        face = max(faces) if edge > 0 else min(faces)
        step = sum(face + bonus >= line for line in (15 - 9, 15, 15 + 10)) + (face == 20) - (face == 1)
        return ("fumble", "miss", "hit", "crit")[max(0, min(3, step))]

    table = Table("degrees", "add Wren; add Brute kind=npc ac=15")
    assert counted([20] * (1 + abs(edge)), read) == chances(table, f"attack Wren Brute bonus={bonus} edge={edge}")


@pytest.mark.parametrize(("sides", "bonus"), [(4, 0), (8, 0), (12, -2), (6, -9)])
def test_exploding_odds(sides, bonus):
    def totals(die, so_far=0, chance=Fraction(1)):
        for face in range(1, die + 1):
            if face == die and so_far + face < 30:  # Beyond that it is a raise however it goes on.
                yield from totals(die, so_far + face, chance / die)
            else:
                yield so_far + face, chance / die

    expected = Counter()
    for throw in product(totals(sides), totals(6)):
        best = max(total for total, _ in throw) + bonus
        expected[("fail", "pass", "raise")[(best >= 4) + (best >= 8)]] += float(prod(chance for _, chance in throw))
    table = Table("exploding", f"add Wren fighting={sides}")
    assert dict(expected) == chances(table, f"check Wren fighting bonus={bonus}")


@pytest.mark.parametrize("skill", [0, 1, 3, 5])
def test_pool_odds(skill):
    def read(*faces):
        sixes = faces.count(6) if skill else int(min(faces) == 6)
        return ("fail", "pass", "strong")[min(2, sixes)]

    assert counted([6] * (skill or 2), read) == chances(Table("pool", f"add Wren skill={skill}"), "check Wren skill")


@pytest.mark.parametrize(("skill", "bonus", "edge"), [(70, 0, 0), (33, 0, 1), (33, 0, -1), (45, 20, 0), (4, 0, 0)])
def test_percentile_odds(skill, bonus, edge):
    def read(*faces):
        face, goal = min(faces) if edge > 0 else max(faces), skill + bonus
        return ("fail", "regular", "hard", "extreme")[sum(face <= goal // part for part in (1, 2, 5))]

    table = Table("percentile", f"add Wren skill={skill}")
    assert counted([100] * (1 + abs(edge)), read) == chances(table, f"check Wren skill bonus={bonus} edge={edge}")


@pytest.mark.parametrize("edge", [-2, -1, 0, 1, 2])
def test_tiers_odds(edge):
    def read(first, second):
        total = first + second + 2 + {1: 2, -1: -2}.get(edge, 0)
        return f"tier{max(1, min(3, 1 + (total > 11) + (total > 16) + {2: 1, -2: -1}.get(edge, 0)))}"

    assert counted([10, 10], read) == chances(Table("tiers", "add Wren might=2"), f"check Wren might edge={edge}")


@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_duality_odds(edge):
    def read(hope, fear, extra):
        if hope == fear:
            return "critical"
        return f"{'with' if hope + fear + 1 + edge * extra >= 12 else 'fail'}-{'hope' if hope > fear else 'fear'}"

    assert counted([12, 12, 6], read) == chances(Table("duality", "add Wren trait=1"), f"check Wren trait edge={edge}")


def test_later_attacks_in_ones_own_turn_are_at_minus_5_and_minus_10():
    table = Table("degrees", "add Wren initiative=20; add Brute kind=npc initiative=1; start")
    bonuses = []
    for _ in range(4):
        bonuses.append((table.odds("attack Wren Brute").bonus, table.odds("attack Brute Wren").bonus))
        table.do("attack Wren Brute; choose miss; attack Brute Wren; choose miss")
    table.do("next; next")
    assert (bonuses, table.odds("attack Wren Brute").bonus) == ([(0, 0), (-5, 0), (-10, 0), (-10, 0)], 0)


def test_a_critical_hit_doubles_the_rolled_damage_and_a_weakness_is_added_after():
    table = Table("degrees", "add Wren; add Troll kind=npc hp=60 fire_weakness=5")
    table.do("ability Wren Torch attack=attack damage=1d4+2 type=fire; use Wren Torch Troll; choose crit")
    assert table.dice == [4]
    table.do("roll 3")
    assert table["Troll"].hp == 60 - (2 * 5 + 5)


def test_only_the_worst_penalty_of_a_type_counts_on_a_roll():
    table = Table("degrees", "add Wren; apply Wren frightened count=1; apply Wren sickened count=3")
    assert (table.odds("check Wren skill").bonus, table["Wren"].ac) == (-3, 15 - 3)


def test_the_higher_count_stands_even_when_each_has_its_own_end():
    table = Table("degrees", "add Wren; apply Wren sickened count=1; start; roll 5")
    table.do("apply Wren sickened count=3 until=round")
    assert table["Wren"].count("sickened") == 3
    table.do("next")
    assert table["Wren"].count("sickened") == 1


def test_cards_are_dealt_afresh_each_round_before_anyone_acts_and_none_twice():
    table = Table("exploding", "add Wren; add Osk; start; choose 2C")
    assert "already been dealt" in table.refusal("choose 2C")
    table.do("choose AS")
    assert table.active == "Osk"
    table.do("next; next")
    assert (table.round, table.active, len(table.prompts), table.players.active) == (2, None, 2, None)
    table.do("choose AS; choose KD")
    assert table.active == "Wren"


def test_the_app_deals_the_whole_deck_before_it_repeats_a_card():
    table = Table("exploding", "add Extra count=54; start; roll rest")
    assert sorted(each.values["card"] for each in table.encounter.combatants) == list(range(1, 55))


def test_an_exploded_die_is_asked_for_again_and_survives_a_restart(tmp_path):
    table = Table("exploding", "add Wren fighting=8; check Wren fighting; roll 8 6; roll 8 1", tmp_path / "a.tcamp")
    table.session.close()
    table = Table(path=tmp_path / "a.tcamp")
    assert table.dice == [8]
    assert "Raises for Wren: 3" in table.do("roll 2")  # 18 is three fours over 4.
    table.session.close()


def test_each_tier_has_its_own_effects_and_a_called_one_does_too():
    table = Table("tiers", "add Wren might=2; add Warden kind=npc hp=30; attack Wren Warden; roll 4 5")
    assert table["Warden"].hp == 30 - 2
    table.do("attack Wren Warden; choose tier3")
    assert (table["Warden"].hp, "off-guard" in table["Warden"]) == (30 - 2 - 7, True)


@pytest.mark.parametrize(("damage", "marks"), [(1, 1), (5, 1), (6, 2), (11, 2), (12, 3), (40, 3)])
def test_damage_marks_one_to_three_by_thresholds(damage, marks):
    assert Table("duality", f"add Wren major=6 severe=12; damage Wren {damage}")["Wren"].hp == 6 - marks


def test_hope_goes_to_the_roller_and_fear_to_the_scene_where_the_players_see_it():
    table = Table("duality", "add Wren; add Osk; check Wren trait; roll 9 3; check Osk trait; roll 3 9")
    assert (table["Wren"].hope, table["Osk"].hope, table.players.bulletin) == (3, 2, ("Fear 1",))
    assert table.players.party[1].flash.tone == "plain"
    table.do("check Wren trait")
    assert "Hope d12, Fear d12" in table.refusal("roll total=14")


def test_with_no_turn_order_the_round_lasts_until_the_gm_ends_it():
    table = Table("duality", "add Wren; start; next Wren; next Wren; next; next Wren")
    assert table.round == 1
    table.do("resolve")
    assert (table.round, table.active) == (2, None)


def test_the_starters_are_not_listed_and_leave_short_names_as_they_were():
    assert sorted(SHELF.starters) == STARTERS
    assert not {pack.id for pack in Session(shelf=SHELF).packs()} & set(STARTERS)
    assert [Table(word).encounter.game for word in ("d", "e", "du")] == ["dnd5e", "entropic", "duality"]


@pytest.mark.parametrize("starter", STARTERS)
def test_a_copy_of_a_starter_has_no_faults(starter):
    assert cli.main(["pack", "new", "night-watch", "--from", starter]) == 0
    assert pack_tools.check(packs_folder() / "night-watch") == []
    assert Session.demo("night-watch").fight[0].pack.name == "Night watch"


def test_a_users_own_pack_wins_over_the_starter_of_its_name():
    pack_tools.new("pool")
    assert "might" in Table("pool", session=Session()).session.fight[0].pack.values
