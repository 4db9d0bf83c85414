"""How a pack rates an encounter."""

from tablecompanion.core.model.declarations import FormulaText, Spec, ValueId


class Band(Spec, frozen=True):
    """One degree of difficulty."""

    name: str
    """Its name. Example: `"Hard"`"""
    each: FormulaText = ""
    """What each of the players' combatants adds to this band's budget. Leave it out of the last band, which has no
    limit. Example: `"100 * level"`"""


class Rating(Spec, frozen=True):
    """An encounter falls in the first band whose budget is no less than what its enemies are worth."""

    worth: FormulaText
    """What one enemy is worth. One that comes to 0 is named as unrated. Example: `"10 * hp_max"`"""
    bands: tuple[Band, ...]
    """From the easiest up. Example: `[{ name = "Fair", each = "100 * level" }, { name = "Deadly" }]`"""
    unit: str = "points"
    """The word for what is counted. Example: `"XP"`"""
    needs: ValueId = ""
    """A value that the players' combatants must have filled in. Kinds that lack it add nothing to a budget.
    Example: `"level"`"""
