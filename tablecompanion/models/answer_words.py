"""What the field of a prompt says that it takes."""

import re

from tablecompanion.core.base.readings import Reading
from tablecompanion.core.derived.degrees import chances_of
from tablecompanion.core.fight.answers import takes_total
from tablecompanion.core.fight.prompts import dice_words
from tablecompanion.core.model.state import Prompt
from tablecompanion.language.narration import percent


def _takes_each_die(prompt: Prompt, by_player: bool) -> bool:
    """The GM's number for a test is a die however many are rolled, so that it means the same in every row."""
    if prompt.reading:
        return not takes_total(prompt, by_player)
    return not by_player and prompt.against is not None and not prompt.each


def unfinished(text: str, prompt: Prompt, by_player: bool) -> str:
    """What is still to be entered, if the text is only the first of its dice."""
    faces, sides = text.replace(",", " ").split(), prompt.sides
    if not _takes_each_die(prompt, by_player) or not 0 < len(faces) < len(sides):
        return ""
    if not all(re.fullmatch("[0-9]{1,4}", face) and int(face) <= die for face, die in zip(faces, sides, strict=False)):
        return ""
    if prompt.reading and not prompt.reading.takes_total:
        following = Reading(prompt.dice).pool_of_each_die[len(faces)]
        return " ".join(filter(None, ("Now enter the", following.name, f"d{following.sides}")))
    return f"Now enter the d{sides[len(faces)]}. If {faces[0]} is the total, enter ={faces[0]}"


def invitation(prompt: Prompt, by_player: bool) -> tuple[str, str]:
    """A word or two for the empty field, and a sentence for its tooltip."""
    if prompt.cards:
        return "Card", f"The card that was dealt, from {prompt.cards[0]} to {prompt.cards[-1]}, then Enter."
    if prompt.reading and takes_total(prompt, by_player) and any(pool.successes for pool in prompt.dice.pools):
        return "Count", "The number of successes, then Enter. Or each die, with spaces between them."
    if prompt.reading and len(prompt.sides) > 1 and _takes_each_die(prompt, by_player):
        return "Dice", f"Each die, with spaces between them, in this order: {dice_words(prompt.dice)}."
    if prompt.each:
        return "5,3,7" if prompt.kind == "damage" else "Number", "The total of each roll, with commas between them."
    if prompt.counts and prompt.options:
        return f"{prompt.options[0].label} to {prompt.options[-1].label}", "The number, then Enter."
    if not prompt.sides:
        return f"1 to {len(prompt.options)}", "The number of an answer, then Enter."
    if _takes_each_die(prompt, by_player) and len(prompt.sides) > 1:
        return "Dice", "Each die, largest first, with spaces between them. =17 gives the total, bonuses included."
    if takes_total(prompt, by_player) or len(prompt.sides) > 1:
        return "Total", "The total with all of its bonuses, then Enter. Or each die, with spaces between them."
    return f"d{prompt.sides[0]}", "What the die shows, then Enter. =17 gives the total, bonuses included."


def outcome_hints(prompt: Prompt) -> dict[str, str]:
    """What each outcome means, after its exact chance if the roll has its own."""
    chances = chances_of(prompt.reading, prompt.outcomes) if prompt.reading else None
    hints = {each.id: each.text for each in prompt.options}
    for key in hints.keys() & (chances or {}).keys():
        hints[key] = ". ".join(filter(None, (percent((chances or {})[key]), hints[key])))
    return hints
