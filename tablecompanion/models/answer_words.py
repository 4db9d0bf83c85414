"""What the field of a prompt says that it takes."""

from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.model.state import Prompt


def takes_total(prompt: Prompt, by_player: bool) -> bool:
    """Players call totals. A table is read from its dice, and so is a die that comes before an attack."""
    return by_player and not prompt.each and any(outcome.high == ANY for outcome in prompt.outcomes)


def invitation(prompt: Prompt, by_player: bool) -> tuple[str, str]:
    """A word or two for the empty field, and a sentence for its tooltip."""
    if prompt.each:
        return "5,3,7" if prompt.kind == "damage" else "Number", "The total of each roll, with commas between them."
    if not prompt.sides:
        return f"1 to {len(prompt.options)}", "The number of an answer, then Enter."
    if takes_total(prompt, by_player) or len(prompt.sides) > 1:
        return "Total", "The total with all of its bonuses, then Enter. Or each die, with spaces between them."
    return f"d{prompt.sides[0]}", "What the die shows, then Enter. =17 gives the total, bonuses included."
