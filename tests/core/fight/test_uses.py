"""One use of an ability, from its tests to its effects."""

import pytest

from tablecompanion.core.model.commands import Answer, Overturn
from tests.table import Table


@pytest.fixture
def cave():
    return Table("dnd5e", "add Osk hp=30; add Mira hp=30; add Orc kind=npc count=3 hp=40 ac=12")


def orcs(table):
    return [table[f"Orc {number}"].hp for number in (1, 2, 3)]


def test_where_some_were_crit_the_extra_dice_are_asked_for_once(cave):
    cave.do("ability Osk Sweep attack=melee damage=2d6+3 type=slashing; use Osk Sweep Orc1,Orc2,Orc3")
    cave.do("roll 20; roll 15; roll 20; roll 1,2")
    assert cave.dice == [6, 6]
    cave.do("roll 5,6")
    assert (orcs(cave), cave.prompts) == ([40 - 17, 40 - 6, 40 - 17], [])


def test_where_all_were_crit_the_dice_are_doubled_at_once(cave):
    cave.do("ability Osk Axe attack=melee damage=1d8+2 type=slashing; use Osk Axe Orc1,Orc2; roll 20; roll 3")
    assert cave.dice == [8, 8]
    cave.do("roll 8,1")
    assert orcs(cave) == [40 - 11, 40, 40]


def test_no_damage_is_asked_for_when_every_attack_misses(cave):
    cave.do("ability Osk Axe attack=melee damage=1d8; use Osk Axe Orc1,Orc2; roll 2; roll 3")
    assert (cave.prompts, cave.encounter.uses) == ([], ())


def test_each_target_halves_for_its_save_and_then_for_its_resistance(cave):
    cave.do("ability Osk Blaze save=dex-save dc=14 damage=8d6 type=fire on-pass=half; label Orc2,Orc3 Ward resist=fire")
    cave.do("use Osk Blaze Orc1,Orc2,Orc3; roll 14; roll 13; roll 14; roll total=27")
    assert orcs(cave) == [40 - 13, 40 - 13, 40 - 6]


def test_the_rows_are_answered_in_any_order(cave):
    cave.do("ability Osk Blaze save=dex-save dc=14 damage=10 type=fire; use Osk Blaze Orc1,Orc2")
    assert cave.session.dispatch(Answer(cave.encounter.prompts[1].id, faces=(2,))).ok
    cave.do("roll 18")
    assert orcs(cave) == [40, 30, 40]


@pytest.mark.parametrize("leaving", ["skip", "remove Orc1"])
def test_a_target_that_is_skipped_or_leaves_drops_out(cave, leaving):
    cave.do("ability Osk Blaze save=dex-save dc=14 damage=10 type=fire on-pass=half; use Osk Blaze Orc1,Orc2")
    cave.do(f"{leaving}; roll 2")
    assert (cave["Orc 2"].hp, cave.encounter.uses) == (30, ())
    assert "Orc 1" not in cave.names or cave["Orc 1"].hp == 40


def test_a_use_goes_on_after_a_restart(tmp_path):
    first = Table("dnd5e", "add Osk; add Orc kind=npc count=3 hp=40", tmp_path / "c")
    first.do("ability Osk Blaze save=dex-save dc=14 damage=2d6 on-pass=half inflicts=prone")
    first.do("use Osk Blaze Orc1,Orc2; roll 3")
    first.session.close()
    again = Table(path=tmp_path / "c")
    again.do("roll 19; roll 4,5")
    assert (orcs(again), "prone" in again["Orc 1"], "prone" in again["Orc 2"]) == ([31, 36, 40], True, False)


def test_a_further_save_is_asked_after_the_damage(cave):
    cave.do("ability Orc1 Bite attack=melee damage=1d6 then-save=str-save dc=13 inflicts=prone")
    cave.do("use Orc1 Bite Osk; roll 18; roll 4")
    assert (cave["Osk"].hp, "prone" in cave["Osk"], cave.dice) == (26, False, [20])
    cave.do("roll 12")
    assert "prone" in cave["Osk"]


def test_healing_is_rolled_once_for_all(cave):
    cave.do("damage Osk 20; damage Mira 4; ability Mira Mend heals=1d8+3; use Mira Mend Osk,Mira; roll 5")
    assert (cave["Osk"].hp, cave["Mira"].hp) == (18, 30)


def test_one_part_of_a_hit_can_pass_resistance_to_everything(cave):
    cave.do('label Orc1 Stone resist=all; ability Osk Smite damage="10 slashing 6 radiant" unresisted=radiant')
    cave.do("use Osk Smite Orc1")
    assert cave["Orc 1"].hp == 40 - 5 - 6


def test_what_it_brings_joins_the_users_side_and_shares_its_turn(duel):
    duel.do("add Turret kind=npc hp=5; keep Turret library; remove Turret; ability Kite Deploy brings=Turret")
    duel.do("use Kite Deploy")
    turret = duel["Turret"]
    assert (turret.hp, turret.combatant.side, turret.combatant.acts_with) == (5, "players", duel["Kite"].id)


def test_thirty_targets_begin_in_one_step():
    table = Table("lancer", "add Kite; add Drone kind=npc count=30; ability Kite Flak save=agility damage=1d6 uses=1")
    before = table.encounter
    table.do("use Kite Flak " + ",".join(f"Drone{number}" for number in range(1, 31)))
    assert len(table.prompts) == 30
    table.do("undo")
    assert table.encounter == before


@pytest.mark.parametrize(
    ("setting", "line", "cause"),
    [
        ("", "use Kite Gun", "needs a target"),
        ("", "use Kite Gun Brute,Kite", "one target"),
        ("", "use Kite Laser Brute", "Laser"),
        ("apply Kite jammed", "use Kite Gun Brute", "Jammed"),
        ("apply Kite stunned", "use Kite Gun Brute", "Stunned"),
        ("counter Kite Gun 0", "use Kite Gun Brute", "Gun"),
        ("ability Kite Gun attack=ranged destroyed", "use Kite Gun Brute", "destroyed"),
        ("", "ability Kite Gun attack=ranged save=hull", "one test"),
        ("", "ability Kite Gun damage=lots", "lots"),
    ],
)
def test_what_is_impossible_names_its_cause_and_spends_nothing(duel, setting, line, cause):
    duel.do(f"ability Kite Gun attack=ranged damage=3 uses=2 targets=one; start; next Kite; {setting}")
    assert cause in duel.refusal(line)


def test_bonus_dice_on_a_label_can_be_narrowed_to_some_rolls(cave):
    cave.do("label Osk Guidance bonus=1d4 rolls=save")
    assert (cave.odds("check Osk wis-save").dice.sides, cave.odds("attack Osk Orc1 melee").dice.sides) == (
        [20, 4],
        [20],
    )


def test_a_bonus_die_can_be_taken_away(cave):
    cave.do("label Osk Bane bonus=-1d4")
    # d20 against 12 is 9 in 20, and the die takes away 2.5 of those on average.
    assert cave.odds("attack Osk Orc1 melee").chance == pytest.approx(6.5 / 20)


def test_an_amount_that_is_called_out_keeps_the_abilitys_type(cave):
    cave.do("ability Osk Blaze damage=8d6 type=fire; set Orc1 resist=fire; use Osk Blaze Orc1,Orc2 damage=20")
    assert orcs(cave) == [30, 20, 40]


def test_a_crit_that_is_overturned_takes_its_dice_with_it(cave):
    cave.do("ability Osk Axe attack=melee damage=1d8; use Osk Axe Orc1,Orc2; roll 20; roll 2")
    use = cave.encounter.uses[0].id
    assert cave.session.dispatch(Overturn(use, cave["Orc 2"].id)).ok
    assert cave.session.dispatch(Overturn(use, cave["Orc 1"].id)).ok
    cave.do("roll 5")
    assert (orcs(cave), cave.prompts) == ([40, 35, 40], [])
    assert "already over" in cave.refusal(Overturn(use, cave["Orc 1"].id))
