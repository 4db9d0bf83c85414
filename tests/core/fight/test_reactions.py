"""Taking the last hit again, with a reaction."""

import pytest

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
