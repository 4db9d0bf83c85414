"""What an ability spends: its own uses, and its owner's share of the turn."""

import pytest

from tablecompanion.core.derived.abilities import ability_named, uses_left
from tablecompanion.core.derived.budget import allowances
from tests.table import Table


def left(table, who, name):
    owner = table[who].combatant
    return uses_left(owner, ability_named(owner, name))


def budget(table, who):
    return {slot: each.left for slot, each in allowances(table[who].sheet).items()}


@pytest.fixture
def camp():
    return Table("dnd5e", "add Osk initiative=20; add Orc kind=npc initiative=5 hp=50; start")


@pytest.mark.parametrize(
    ("restored", "too_soon", "enough"),
    [
        ("turn", "next", "next"),
        ("round", "next", "next"),
        ("scene", "next; next", "finish"),
        ("short-rest", "finish", "do Osk short-rest"),
        ("long-rest", "finish; do Osk short-rest", "do Osk long-rest"),
    ],
)
def test_uses_come_back_when_they_should_and_no_sooner(camp, restored, too_soon, enough):
    camp.do(f"ability Osk Trick uses=2 restored={restored}; use Osk Trick; {too_soon}")
    assert left(camp, "Osk", "Trick") == 1
    camp.do(enough)
    assert left(camp, "Osk", "Trick") == 2


def test_a_failed_recharge_roll_is_asked_again_next_turn(camp):
    camp.do("ability Orc Roar recharge=5; use Orc Roar; next; roll 4")
    assert left(camp, "Orc", "Roar") == 0
    camp.do("next; next; roll 6")
    assert left(camp, "Orc", "Roar") == 1


def test_a_counter_or_box_that_shares_a_named_attacks_name_is_its_uses(duel):
    duel.do("weapon Brute Rocket ranged; counter Brute Rocket 2; weapon Brute Slam melee; box Brute Slam recharge=5")
    duel.do("use Brute Rocket Kite; skip; use Brute Slam Kite; skip")
    assert {each.name: each.value for each in duel["Brute"].combatant.counters} == {"Rocket": 1, "Slam": 0}


def test_a_full_action_is_two_quick_ones_and_the_next_turn_gives_them_back(duel):
    duel.do("ability Kite Salvo cost=full; start; next Kite; use Kite Salvo")
    assert budget(duel, "Kite") == {"move": 1, "quick": 0, "reaction": 1}
    duel.do("next Brute; next Kite")
    assert budget(duel, "Kite") == {"move": 1, "quick": 2, "reaction": 1}


def test_overwatch_is_once_a_round_though_the_reaction_comes_back_each_turn(duel):
    duel.do("add Hornet kind=npc; start; next Brute")
    assert "left" not in duel.do("do Kite overwatch")
    duel.do("next Hornet force")
    said = duel.do("do Kite overwatch")
    assert ("No Overwatch left for Kite" in said, "No reaction" in said) == (True, False)
    duel.do("next Kite; next Brute force")
    assert "left" not in duel.do("do Kite overwatch")


def test_an_ultra_has_any_number_of_overwatches(duel):
    duel.do("add Moth; add Boss kind=npc template=ultra; start; next Kite; do Boss overwatch; next Moth force")
    assert "left" not in duel.do("do Boss overwatch")


def test_a_side_that_is_not_counted_gets_no_warning(duel):
    duel.do("ability Brute Roar cost=full; start; next Brute; use Brute Roar")
    assert "quick" in duel.do("use Brute Roar").lower()
    duel.do("budget enemies off")
    assert "quick" not in duel.do("use Brute Roar").lower()


def test_the_attacks_of_one_attack_action_cost_one_action(camp):
    camp.do("set Osk attacks=2; ability Osk Sword attack=melee")
    said = camp.do("use Osk Sword Orc; roll 2; use Osk Sword Orc; roll 2")
    assert (budget(camp, "Osk")["action"], "action" in said.lower()) == (0, False)
    assert "action" in camp.do("use Osk Sword Orc").lower()


def test_a_5e_reaction_comes_back_as_its_owners_turn_starts(camp):
    camp.do("ability Orc Parry cost=reaction; use Orc Parry")
    assert budget(camp, "Orc")["reaction"] == 0
    camp.do("next")
    assert budget(camp, "Orc")["reaction"] == 1


def test_a_mech_that_braced_has_one_quick_action_and_nothing_else(duel):
    duel.do("start; next Brute; damage Kite 4 from=Brute; do Kite brace after; next Kite")
    assert budget(duel, "Kite") == {"move": 0, "quick": 1, "reaction": 0}
