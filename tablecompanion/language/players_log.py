"""The log as the players may read it."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from tablecompanion.core.events import Event
from tablecompanion.core.secrets import disguises
from tablecompanion.core.state import Encounter
from tablecompanion.language.narration import filled, words

# A kind that is not listed is left out, and an empty sentence is the GM's own.
_OUTLINES = {
    **dict.fromkeys(("added", "removed", "revived", "turn", "did", "implied", "cleared", "cleared-all", "expired"), ""),
    "revealed": "{who} appears",
    "defeated": "{who} is {state}",
    "gained": "{who} {verb} {condition}",
    "damaged": "{who} takes damage",
    "healed": "{who} heals",
}
_PUBLIC = {
    **dict.fromkeys(("round", "phase", "initiative", "waited", "finished", "healed", "over-time"), ""),
    **dict.fromkeys(("pending", "shifted", "result"), ""),
    "follows": "{condition} on {who}",
    "damaged": "{who} takes {taken}",
    "damaged-elsewhere": "{who} takes {taken}",
    "answered": "[{who}: ]{title}[: {outcome}]",
}


def players_log(events: list[Event], encounter: Encounter) -> Iterator[tuple[str, str]]:
    """Each line's kind and words. Preparation is left out, and what is disguised or secret now is so throughout."""
    masks = disguises(encounter)
    secret = {each.name for each in (*encounter.combatants, *encounter.reserves) if each.secret}
    for event in dropwhile(lambda event: not event.round, events):
        if secret.isdisjoint((event.who, *event.facts.values())):
            masked_then = {name: alias for name, alias in event.aliases.items() if name != alias}
            yield event.kind, _renamed(_outline(event), event.aliases | masks | masked_then)


def _outline(event: Event) -> str:
    sentence = {"all": _OUTLINES | _PUBLIC, "outline": _OUTLINES, "gm": {}}[event.audience].get(event.kind)
    return "" if sentence is None else filled(sentence, event) if sentence else words(event)


def _renamed(said: str, masks: dict[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(masks, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: masks[name[0]], said) if masks else said
