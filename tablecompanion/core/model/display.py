"""How a pack dresses the player display."""

from typing import Literal

from tablecompanion.core.model.declarations import ConditionId, FormulaText, Spec, ValueIds
from tablecompanion.core.model.value_specs import Colour

Backdrop = Literal["plain", "hexes", "stars", "grid", "arches"]


class PipRow(Spec, frozen=True):
    """A condition that the player display draws as pips, one for each count that it can reach."""

    condition: ConditionId
    """The condition. Example: `"strikes"`"""
    name: str
    """A short word for the row. Example: `"Strikes"`"""
    colour: Colour = "red"
    """The pips' colour. Example: `"green"`"""
    when: FormulaText = ""
    """The row shows while this is true, and whenever a pip is filled. Example: `"hp == 0"`"""


class Display(Spec, frozen=True):
    """The look of the player display, and what it says beyond health and conditions."""

    accent: Colour = "amber"
    """The colour of the headline, of the acting combatant's frame and of a roll that is owed. Example: `"teal"`"""
    backdrop: Backdrop = "plain"
    """One of the app's faint patterns, behind the cards. Example: `"stars"`"""
    values: ValueIds = ()
    """Values that a card shows while they are not 0, on a side whose numbers the players see.
    Example: `["penalty"]`"""
    pips: tuple[PipRow, ...] = ()
    """Conditions to draw as pips. Example: `[{ condition = "strikes", name = "Strikes" }]`"""
    dying_when: FormulaText = ""
    """While this is true the card looks it, unless that side's health is hidden. Example: `"hp == 0"`"""
