"""The tables of a pack that give a roll its own dice and its own outcomes."""

from typing import Literal

from tablecompanion.core.model.declarations import Amount, FormulaText, Sentence, Spec
from tablecompanion.core.model.effects import Effect


class PoolSpec(Spec, frozen=True):
    """Some dice of one size. Formulas read what they come to by their id. See [Dice and outcomes](dice.md)."""

    sides: Amount
    """The sides of each die, from 1 to 100. Example: `"fighting"`"""
    count: Amount = 1
    """How many dice, up to 30. Below 1, none are rolled and they come to 0. Example: `"skill + edge"`"""
    name: str = ""
    """What the screens call them, where a roll has several kinds. Example: `"Hope"`"""
    keep: Amount = 0
    """Only this many of the highest count, or below 0 of the lowest. With 0, all do. Example: `-1`"""
    explodes: bool = False
    """A die that shows its highest face is rolled again and added, up to 10 times. Example: `true`"""
    successes: Amount = 0
    """They come to how many faces are this or more, and not to their sum. Example: `5`"""


class Degree(Spec, frozen=True):
    """A named outcome of a roll. See [Dice and outcomes](dice.md)."""

    id: str
    """Names it in typed commands. Example: `"raise"`"""
    label: str
    """The words on its button and in the log. Example: `"Raise"`"""
    counts_as: Literal["critical", "success", "failure"]
    """What it means for an ability, for damage, and for the roll's `success` and `failure`. Example: `"success"`"""
    when: FormulaText = ""
    """The first degree for which this is true once the dice have fallen is the outcome. Only the last has none.
    Example: `"margin >= 4"`"""
    text: Sentence = ""
    """What it means, for its button's tooltip. Example: `"It goes better than hoped"`"""
    effects: tuple[Effect, ...] = ()
    """What happens when it comes up. Example: `[{ do = "apply", on = "target", condition = "prone" }]`"""
