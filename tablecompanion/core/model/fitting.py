"""How a pack works out a combatant's own numbers for a ready-made ability."""

from tablecompanion.core.model.declarations import FormulaText, Sentence, Spec


class Fitting(Spec, frozen=True):
    """The numbers that are offered to whoever takes a ready-made ability. Its formulas read the taker's values."""

    against: FormulaText = ""
    """The number that its saves must meet. Example: `"10 + wits"`"""
    bonus: FormulaText = ""
    """Its attack bonus. Example: `"skill + strength"`"""
    modifier: FormulaText = ""
    """What `{modifier}` adds to its dice. Example: `"strength"`"""
    level: FormulaText = ""
    """The level that picks from its `at_level`. Example: `"level"`"""
    text: Sentence = ""
    """Tells the GM where the numbers come from. Example: `"From its Strength of {strength}."`"""
