"""Conditions that end on a save, or with another's condition."""

import pytest

from tests.table import Table


@pytest.fixture
def cave():
    return Table("dnd5e", "add Osk initiative=20; add Orc kind=npc initiative=9; add Imp kind=npc initiative=5; start")


def test_the_first_of_several_ends_wins(cave):
    cave.do("apply Orc poisoned until=save:con-save:15,end:Imp; next; next; roll 14")
    assert "poisoned" in cave["Orc"]
    cave.do("next")
    assert "poisoned" not in cave["Orc"]


def test_a_waiting_save_is_withdrawn_with_its_condition(cave):
    cave.do("apply Orc poisoned until=save:con-save dc=15; next; next")
    assert cave.dice == [20]
    cave.do("clear Orc poisoned")
    assert cave.prompts == []


@pytest.mark.parametrize("ending", ["clear Osk prone", "remove Osk"])
def test_a_condition_lasts_while_another_has_one(cave, ending):
    cave.do("apply Osk prone; apply Orc frightened source=Imp until=while:Osk:prone; next; next; next")
    assert "frightened" in cave["Orc"]
    cave.do(ending)
    assert "frightened" not in cave["Orc"]


def test_a_new_casting_ends_what_the_last_one_held(cave):
    cave.do("ability Osk Hold save=wis-save dc=14 inflicts=paralyzed until=save concentration")
    cave.do("use Osk Hold Orc; roll 2; use Osk Hold Imp; roll 2")
    assert ("paralyzed" in cave["Orc"], "paralyzed" in cave["Imp"], "concentrating" in cave["Osk"]) == (
        False,
        True,
        True,
    )


def test_a_spell_whose_caster_lost_it_before_the_save_holds_nobody(cave):
    cave.do("ability Osk Hold save=wis-save dc=14 inflicts=paralyzed concentration")
    cave.do("use Osk Hold Orc; clear Osk concentrating; roll 2")
    assert "paralyzed" not in cave["Orc"]


def test_the_players_learn_neither_an_enemys_dc_nor_a_secret_caster(cave):
    cave.do("add Lurker kind=npc initiative=1 secret")
    cave.do("ability Lurker Grip save=wis-save dc=173 inflicts=paralyzed until=save concentration")
    for line in ("use Lurker Grip Osk", "roll 2", "next"):
        cave.do(line)
        assert not any(secret in repr(cave.players) for secret in ("173", "Lurker"))
    assert ("paralyzed" in cave["Osk"], cave.dice) == (True, [20])
