"""A game made of data alone plays a fight."""

import pytest

from tablecompanion.core.model.campaign_commands import SetRule
from tablecompanion.core.model.condition_rules import Trigger
from tablecompanion.core.model.effects import Adjust
from tablecompanion.core.model.pack import Condition, ValueChange
from tests.table import Table


@pytest.fixture
def bar():
    return Table("brawl", "add Slow speed=1; add Fast speed=9 side=enemies; add Mid speed=5; start")


def test_a_ranked_order_runs_from_highest_to_lowest_and_wraps(bar):
    seen = []
    for _ in range(4):
        seen.append((bar.round, bar.active))
        bar.do("next")
    assert seen == [(1, "Fast"), (1, "Mid"), (1, "Slow"), (2, "Fast")]


def test_removing_the_active_combatant_begins_the_next_turn(bar):
    bar.do("remove Fast")
    assert bar.active == "Mid"


def test_stacks_change_a_value_and_derive_a_condition_that_forbids(bar):
    bar.do("do Mid drink; do Mid drink")
    assert (bar["Mid"].guard, bar["Mid"].held) == (9, {"tipsy"})
    bar.do("do Mid drink")
    assert bar.refusal("do Mid drink") == "Mid is Dizzy, being Legless: no Drink"
    bar.do("clear Mid tipsy count=1")
    assert (bar["Mid"].count("tipsy"), bar["Mid"].held) == (2, {"tipsy"})


def test_disadvantage_keeps_the_lower_of_two_dice(bar):
    bar.do("apply Fast dizzy")
    assert bar.odds("attack Fast Slow").chance == pytest.approx(0.5 * 0.5)
    bar.do("attack Fast Slow damage=8; roll 20,10")
    assert bar["Slow"].grit == 8
    bar.do("attack Fast Slow damage=8; roll 11,12")
    assert bar["Slow"].out


def test_a_trigger_runs_each_turn_until_its_time_is_up(bar):
    bar.do("apply Slow cut" + "; next" * 9)
    assert (bar["Slow"].grit, bar["Slow"].held) == (6, set())


def test_a_value_is_added_to_before_it_is_multiplied_and_capped_last(duel):
    changes = tuple(ValueChange(value="speed", **each) for each in ({"cap": 13}, {"multiply": 2}, {"add": 2}))
    duel.session.dispatch(SetRule("", Condition(name="Hasty", category="harm", values=changes)))
    duel.do("set Kite speed=4; set Brute speed=5; apply Kite,Brute hasty")
    assert (duel["Kite"].speed, duel["Brute"].speed) == ((4 + 2) * 2, 13)


def test_a_time_trigger_can_depend_on_its_conditions_count(duel):
    tick = Trigger(on="time", every="1hour", when="count >= 2", effects=(Adjust("hp", "hp - 1"),))
    duel.session.dispatch(SetRule("", Condition(name="Rust", category="harm", stacks_to=3, triggers=(tick,))))
    duel.do("set Kite,Brute hp=10; apply Kite rust; apply Brute rust count=2; wait 3 hours")
    assert (duel["Kite"].hp, duel["Brute"].hp) == (10, 7)
