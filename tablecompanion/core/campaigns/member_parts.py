"""Comparing and merging two copies of a party member, part by part, so that one change never costs another."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Combatant, Mark

Part = tuple[str, str]
"""A field of a combatant's, and for its values, conditions and counters, which one."""

_WHOLE_FIELDS = {
    "name": "name",
    "alias": "name for players",
    "side": "side",
    "kind": "kind",
    "out": "being in play",
    "player_tracked": "who tracks it",
    "note": "note",
    "portrait": "portrait",
    "attacks": "abilities",
    "features": "features",
    "actions": "actions",
    "origin": "",
    "build": "",
    "carries": "",
}
"""Those that change as one, each with what the GM calls it."""

_LOCAL = {("name", ""), ("alias", ""), ("side", "")}
"""An encounter can have these of its own, as when a namesake makes Kite into Kite 2."""


def _parts(member: Combatant) -> dict[Part, Any]:
    parts: dict[Part, Any] = {(field, ""): getattr(member, field) for field in _WHOLE_FIELDS}
    parts |= {("values", key): value for key, value in member.values.items()}
    parts |= {("counters", each.name): each for each in member.counters}
    for mark in member.marks:
        parts["marks", mark.condition] = (*parts.get(("marks", mark.condition), ()), mark)
    return parts


def _ageless(member: Combatant) -> Combatant:
    """A condition that has only grown older has not changed."""
    return replace(member, marks=tuple(replace(mark, since=0) for mark in member.marks))


def differences(one: Combatant, other: Combatant) -> list[Part]:
    ones, others = _parts(_ageless(one)), _parts(_ageless(other))
    return [part for part in ones | others if ones.get(part) != others.get(part)]


def lasting_differences(one: Combatant, other: Combatant) -> list[Part]:
    return [part for part in differences(one, other) if part not in _LOCAL]


def clashes(base: Combatant, ours: Combatant, theirs: Combatant) -> list[Part]:
    """The parts that both copies have changed, each in its own way."""
    changed = set(differences(base, ours)) & set(differences(base, theirs))
    return [part for part in differences(ours, theirs) if part in changed]


def merged(base: Combatant, ours: Combatant, theirs: Combatant) -> Combatant:
    """What each copy has changed since `base`. In a clash, ours stands."""
    only_theirs = set(differences(base, theirs)) - set(differences(base, ours))
    parts, their_parts = _parts(ours), _parts(theirs)
    for part in their_parts | parts:
        if part in only_theirs and part in their_parts:
            parts[part] = their_parts[part]
        elif part in only_theirs:
            del parts[part]
    marks: list[Mark] = [mark for (field, _), each in parts.items() if field == "marks" for mark in each]
    return replace(
        ours,
        values={key: value for (field, key), value in parts.items() if field == "values"},
        counters=tuple(each for (field, _), each in parts.items() if field == "counters"),
        marks=tuple(marks),
        stopwatches=theirs.stopwatches if ours.stopwatches == base.stopwatches else ours.stopwatches,
        **{field: parts[field, ""] for field in _WHOLE_FIELDS},
    )


def part_names(pack: Pack, parts: Iterable[Part]) -> tuple[str, ...]:
    """What the GM calls those of the parts that they can see."""
    words = []
    for field, key in parts:
        if field == "values":
            words.append(pack.values[key].name if key in pack.values and not pack.values[key].hidden else "")
        elif field == "marks":
            words.append(pack.conditions[key].name if key in pack.conditions else "a label")
        else:
            words.append(key or _WHOLE_FIELDS[field])
    return tuple(dict.fromkeys(filter(None, words)))
