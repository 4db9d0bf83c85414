"""Taking the last hit again, with a reaction."""

import pytest

from tablecompanion.core.model.commands import PutAbility, RollRest
from tablecompanion.core.model.effects import Harm, Hurt
from tablecompanion.core.model.state import Ability, Rider
from tests.table import Table


@pytest.fixture
def struck():
    table = Table("lancer", "add Kite hp=20 armor=1; add Moth hp=20; add Ogre kind=npc; start; next Ogre")
    table.do("ability Ogre Flail attack=melee damage=2d6 type=kinetic inflicts=prone")
    table.do("use Ogre Flail Kite,Moth; roll 15; roll 15; roll 6,4")
    return table


def test_brace_halves_one_targets_share_after_its_armor_and_keeps_the_hits_effects(struck):
    struck.do("do Kite brace after")
    assert (struck["Kite"].hp, struck["Moth"].hp) == (20 - 5, 20 - 10)
    assert {"prone", "braced"} <= struck["Kite"].held


def test_a_hit_is_answered_once(struck):
    struck.do("do Kite brace after")
    assert "no hit to answer" in struck.refusal("do Kite brace after")


@pytest.mark.parametrize("since", ["heal Kite 1", "apply Kite impaired", "next Moth"])
def test_it_is_too_late_once_something_else_has_happened(struck, since):
    struck.do(since)
    assert "no hit to answer" in struck.refusal("do Kite brace after")


def test_what_happens_to_another_leaves_the_hit_open(struck):
    struck.do("damage Moth 3; do Kite brace after")
    assert (struck["Kite"].hp, struck["Moth"].hp) == (15, 7)


def test_an_ability_that_halves_the_hit_undoes_a_fall_and_the_loss_of_concentration():
    table = Table("dnd5e", "add Vex hp=10; add Orc kind=npc; ability Vex Dodge cost=reaction softens=half")
    table.do("ability Vex Hex inflicts=poisoned concentration; use Vex Hex Orc; damage Vex 13 from=Orc")
    assert ("unconscious" in table["Vex"], "poisoned" in table["Orc"]) == (True, False)
    table.do("use Vex Dodge after")
    assert (table["Vex"].hp, "prone" in table["Vex"], "poisoned" in table["Orc"]) == (10 - 6, False, True)
    assert table.dice == [20]


def test_an_ability_that_stops_the_hit_stops_its_effects(struck):
    struck.do("undo; ability Moth Blink cost=reaction softens=all; roll 6,4; use Moth Blink after")
    assert (struck["Moth"].hp, struck["Moth"].held) == (20, set())


@pytest.fixture
def clawed():
    table = Table("dnd5e", "add Vex hp=20; add Osk hp=20; add Orc kind=npc")
    table.do("ability Vex,Osk Dodge cost=reaction softens=half; ability Vex Blink cost=reaction softens=all")
    table.do("ability Orc Claw attack=melee damage=8 then-save=str-save dc=12 inflicts=poisoned until=save")
    return table


def test_a_failed_further_save_gives_the_same_condition_while_anothers_still_waits(clawed):
    clawed.do("use Orc Claw Vex,Osk; choose hit; choose hit; choose fail")
    (first,) = clawed["Vex"].combatant.marks
    clawed.do("use Vex Dodge after")
    (again,) = clawed["Vex"].combatant.marks
    assert (again.condition, again.source, again.end) == ("poisoned", first.source, first.end)
    assert (again.end.save.against, clawed["Vex"].hp, len(clawed.prompts)) == (12, 20 - 4, 1)
    clawed.do("choose pass; use Osk Dodge after")
    assert (clawed["Osk"].hp, clawed["Osk"].held, clawed.prompts) == (20 - 4, set(), [])


def test_stopping_the_hit_stops_what_its_failed_save_gave(clawed):
    clawed.do("use Orc Claw Vex; choose hit; choose fail; use Vex Blink after")
    assert (clawed["Vex"].hp, clawed["Vex"].held) == (20, set())


def test_a_save_that_failed_unrolled_because_of_the_hit_is_asked_for(clawed):
    clawed.do("damage Vex 12; use Orc Claw Vex; choose hit")
    assert {"unconscious", "poisoned"} <= clawed["Vex"].held
    clawed.do("use Vex Dodge after")
    assert ("poisoned" in clawed["Vex"], clawed.prompts) == (False, ["Str save"])


def test_it_is_too_late_once_another_roll_that_the_hit_led_to_is_made_with_the_save(clawed):
    clawed.do("apply Vex concentrating; set Vex con_save=30 str_save=30; use Orc Claw Vex; choose hit")
    assert len(clawed.prompts) == 2
    assert clawed.session.dispatch(RollRest()).ok
    assert "no hit to answer" in clawed.refusal("use Vex Dodge after")


@pytest.mark.parametrize(("answer", "open_still"), [("pass", True), ("fail", False)])
def test_a_further_save_against_damage_leaves_the_hit_open_only_if_passed(clawed, answer, open_still):
    venom = Rider("hit", Hurt((Harm("poison", dice="1d6"),), on="target"), "con-save", 12)
    sting = Ability("Sting", "melee", damage="8", riders=(venom,))
    assert clawed.session.dispatch(PutAbility((clawed["Orc"].id,), sting)).ok
    clawed.do(f"use Orc Sting Vex; choose hit; choose {answer}")
    assert clawed.allows("use Vex Dodge after") == open_still
