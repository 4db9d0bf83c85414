"""The few sentences of a content pack that are played."""

import pytest

from tablecompanion.core.model.effects import Apply, Harm, Hurt
from tablecompanion.core.model.state import Rider
from tablecompanion.exchange.compcon.effect_text import attacks_in, defences_in, riders_in


def test_a_save_against_conditions_with_their_end():
    riders = riders_in(
        "On hit: the target must pass a Hull save or be Slowed and Impaired until the end of your next turn."
    )
    assert riders == [
        Rider("hit", Apply(key, until="end:source", on="target"), "hull") for key in ("slowed", "impaired")
    ]


def test_damage_on_a_miss():
    assert riders_in("The target takes 2 heat.", "miss") == [Rider("miss", Hurt((Harm("heat", 2),), on="target"))]


@pytest.mark.parametrize(
    "text",
    [
        "On hit: the target is Stunned if it is flying.",
        "On hit: the target takes 3 energy damage for each ally next to it.",
        "On hit: the target must pass a Hull save or be Prone, unless it is larger.",
        "The target is Jammed.",
    ],
)
def test_a_sentence_with_anything_more_in_it_is_not_guessed_at(text):
    assert riders_in(text) == []


@pytest.mark.parametrize(("text", "count"), [("This weapon can make three attacks at a time.", 3), ("It is loud.", 1)])
def test_several_attacks(text, count):
    assert attacks_in(text) == count


def test_defences_count_only_when_they_always_stand():
    assert defences_in("The Warden has Immunity to Slowed and burn.") == ([], ["slowed", "burn"])
    assert defences_in("The Warden has Resistance to kinetic damage while it stands still.") == ([], [])
