"""The text that a house rule gets when its author gives none."""

import pytest

from tablecompanion.core.model.campaign_commands import SetRule
from tablecompanion.core.model.effects import Apply, Harm, Hurt
from tablecompanion.core.model.pack import Ban, Condition, RollChange, Trigger, ValueChange
from tablecompanion.core.views.condition_text import summary
from tests.random_play import GAMES
from tests.table import SHELF

ATTACKS = ("attack",)


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ({"forbids": (Ban(unless=("boost",)),)}, "No actions but Boost."),
        ({"forbids": (Ban(tags=("boost",), when="heat > 2"),)}, "No Boost if heat > 2."),
        ({"values": (ValueChange(value="armor", add=1, when="hp < 5"),)}, "+1 Armor if hp < 5."),
        (
            {"rolls": (RollChange(tags=ATTACKS, on="against", crits=True),)},
            "Hits are critical on attack rolls against it.",
        ),
        ({"rolls": (RollChange(tags=ATTACKS, against=2),)}, "+2 to the number needed on attack rolls."),
        (
            {"rolls": (RollChange(tags=ATTACKS, edge=1, optional=True),)},
            "Can be spent for +1 accuracy on attack rolls.",
        ),
        ({"implies": ("slowed",), "immune": ("prone",)}, "Also Slowed. Immune to Prone."),
        ({"triggers": (Trigger(on="expire", effects=(Apply("stunned"),)),)}, "Gains Stunned when this runs out."),
        (
            {"triggers": (Trigger(on="action", tags=("boost",), when="prone", effects=(Hurt((Harm("heat", 2),)),)),)},
            "Takes 2 heat after Boost if prone.",
        ),
    ],
)
def test_every_part_of_a_rule_is_said(rules, text):
    assert summary(SHELF.pack("lancer"), "own", Condition(name="Own", **rules)) == text


@pytest.mark.parametrize("game", GAMES)
def test_any_shipped_condition_with_a_rule_has_a_summary(game):
    pack = SHELF.pack(game)
    ruled = [key for key, spec in pack.conditions.items() if spec.values or spec.forbids or spec.damage or spec.implies]
    assert [key for key in ruled if not summary(pack, key, pack.conditions[key])] == []


def test_a_house_rule_is_in_use_on_a_reinforcement_and_does_not_return_with_a_reset(duel):
    duel.session.dispatch(SetRule("", Condition(name="Rusty", category="harm")))
    duel.do("apply Brute rusty; start; hold Brute")
    assert "Brute" in duel.refusal(SetRule("rusty", None))
    duel.do("deploy Brute; clear Brute rusty")
    assert duel.session.dispatch(SetRule("rusty", None)).ok
    duel.do("encounter reset")
    assert (duel["Brute"].held, duel.session.notice) == (set(), "")
