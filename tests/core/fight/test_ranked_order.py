"""Time and newcomers in a ranked order."""

import pytest

from tests.table import Table


@pytest.fixture
def fight():
    """It is Brute's turn in round 1."""
    return Table("dnd5e", "add Wren initiative=20; add Brute kind=npc initiative=15; add Osk initiative=5; start; next")


def turns_until_it_ends(table):
    for turns in range(1, 40):
        table.do("next")
        if "blinded" not in table["Wren"]:
            return turns
    raise AssertionError("It never ended")


@pytest.mark.parametrize(("span", "rounds"), [("1rounds", 1), ("3rounds", 3), ("1minutes", 10)])
def test_a_span_ends_when_the_place_where_it_began_comes_round(fight, span, rounds):
    fight.do(f"apply Wren blinded until={span}")
    assert (turns_until_it_ends(fight), fight.active) == (3 * rounds, "Brute")


def test_the_place_comes_round_though_its_owner_has_died(fight):
    fight.do("apply Wren blinded until=1rounds; damage Brute 99")
    assert (turns_until_it_ends(fight), fight.round, fight.active) == (3, 2, "Osk")


def test_a_last_place_that_is_empty_ends_with_the_round(fight):
    fight.do("next; apply Wren blinded until=1rounds; remove Osk")
    assert (turns_until_it_ends(fight), fight.round, fight.active) == (2, 3, "Wren")


@pytest.mark.parametrize("then", ["wait 1 round", "next; next; finish"])
def test_a_wait_or_the_end_of_the_fight_does_not_leave_it_running(fight, then):
    fight.do(f"apply Wren blinded until=1rounds; {then}")
    assert "blinded" not in fight["Wren"]


@pytest.mark.parametrize(("initiative", "acts"), [(17, False), (12, True), (3, True)])
@pytest.mark.parametrize("moved", ["order Brute last", "order Brute before Wren", "set Brute initiative=1"])
def test_a_newcomer_acts_if_its_place_is_to_come_wherever_the_acting_one_is_moved(fight, moved, initiative, acts):
    fight.do(f"{moved}; add Imp initiative={initiative}")
    assert (fight["Imp"].card.acted == 0) == acts
