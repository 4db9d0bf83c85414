"""The log as the players may read it."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from tablecompanion.core.derived.secrets import disguises
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.state import Encounter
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


class _Names:
    """What players may call each name. It starts from today, and is taken back through the log line by line."""

    def __init__(self, encounter: Encounter) -> None:
        everyone = (*encounter.reserves, *encounter.combatants)
        self.public: dict[str, str | None] = {each.name: each.public_name for each in everyone}
        """None is for one who is secret."""
        self.public |= disguises(encounter)
        self.public |= {each.name: None for each in encounter.reserves if each.secret and each.withdrawn}
        self.public |= {each.name: None for each in encounter.combatants if each.secret}

    def go_back_past(self, event: Event, held_back: bool) -> None:
        was = event.facts.get("was")
        if was and event.kind in ("renamed", "revealed"):
            self.public[was] = self.public.get(event.who, event.who)
        elif event.kind == "removed" and not (held_back and event.who in self.public):
            gone_in_secret = event.audience == "gm" and not held_back
            self.public |= {name: alias for name, alias in event.aliases.items() if name not in self.public}
            self.public[event.who] = None if gone_in_secret else event.aliases.get(event.who, event.who)

    def line(self, event: Event) -> str:
        """It is empty if it names someone who is secret."""
        said = _outline(event)
        masks = {name: public for name, public in (event.aliases | self.public).items() if name in said}
        for name, alias in event.aliases.items():
            if name != alias and masks.get(name, "") is not None:
                masks[name] = alias  # Players knew it so at the time.
        if not masks:
            return said
        names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(masks, key=len, reverse=True)))})(?!\w)")
        if self.public.get(event.who, "") is None or any(masks[name] is None for name in names.findall(said)):
            return ""
        return names.sub(lambda name: masks[name[0]] or "", said)


def players_log(events: list[Event], encounter: Encounter) -> Iterator[tuple[str, str]]:
    """Each line's kind and words. Preparation is left out, and so is a fight that was reset.

    Whoever is disguised or secret now, or was so when it left, is so throughout.
    """
    since_reset = (event for event in events if event.resets == encounter.resets)
    names, lines, reserved = _Names(encounter), [], ""
    for event in reversed(list(dropwhile(lambda event: not event.round, since_reset))):
        # One who is held back is logged as removed, and then as reserved.
        names.go_back_past(event, held_back=event.who == reserved)
        lines.append((event.kind, names.line(event)))
        if event.kind == "reserved":
            reserved = event.facts["name"]
        elif event.kind in ("removed", "added"):
            reserved = ""
    return reversed(lines)


def _outline(event: Event) -> str:
    sentence = {"all": _OUTLINES | _PUBLIC, "outline": _OUTLINES, "gm": {}}[event.audience].get(event.kind)
    if sentence is None:
        return ""
    return filled(sentence, event) if sentence else words(event)
