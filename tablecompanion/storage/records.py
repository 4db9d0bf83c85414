"""A campaign as small records, so that a step stores only those that it changed."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import AnyHappening, Happening
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Kept

Key = tuple[str, str]
"""A record's kind and id."""

_SINGLES = ("open", "curtain", "last_id")
"""The campaign's own fields. Each is a record with an empty id."""
_DICTIONARIES = {
    "picture": "pictures",
    "member": "party",
    "entry": "library",
    "opening": "openings",
    "known": "catalogue",
    "house": "house_rules",
    "design": "designs",
}
"""The campaign's dictionaries, by the kind of their records."""
_TYPES: dict[str, Any] = {
    **dict.fromkeys(_SINGLES, str),
    "encounter": Encounter,
    "roster": tuple[str, ...],
    "combatant": Combatant,
    "picture": bytes,
    "member": Kept,
    "entry": Kept,
    "opening": Encounter,
    "known": str,
    "house": str,
    "design": str,
}


_HAPPENINGS = {kind.__name__: kind for kind in Happening.__subclasses__()}


class Change(msgspec.Struct, frozen=True, array_like=True):
    """A record before and after, as JSON. None is no record."""

    kind: str
    id: str
    before: str | None
    after: str | None


def _records(encounter: Encounter | None, unchanged: Collection[int] = ()) -> dict[Key, object]:
    """`unchanged` holds the `id()` of each combatant to leave out."""
    if encounter is None:
        return {}
    records: dict[Key, object] = {
        ("encounter", encounter.id): replace(encounter, combatants=()),
        ("roster", encounter.id): tuple([each.id for each in encounter.combatants]),
    }
    for each in encounter.combatants:
        if id(each) not in unchanged:
            records["combatant", f"{encounter.id}/{each.id}"] = each
    return records


def _unchanged(was: Encounter | None, now: Encounter | None) -> set[int]:
    """State is frozen, so a combatant that is the same object in both needs no comparing."""
    if was is None or now is None:
        return set()
    return set(map(id, was.combatants)).intersection(map(id, now.combatants))


def _json(record: object) -> str | None:
    return None if record is None else msgspec.json.encode(record).decode()


def changes_between(old: Campaign, new: Campaign) -> tuple[Change, ...]:
    before: dict[Key, object] = {(kind, ""): getattr(old, kind) or None for kind in _SINGLES}
    after: dict[Key, object] = {(kind, ""): getattr(new, kind) or None for kind in _SINGLES}
    for kind, field in _DICTIONARIES.items():
        if getattr(old, field) is not getattr(new, field):
            before |= {(kind, key): record for key, record in getattr(old, field).items()}
            after |= {(kind, key): record for key, record in getattr(new, field).items()}
    for key in old.encounters | new.encounters:
        was, now = old.encounters.get(key), new.encounters.get(key)
        if was is not now:
            unchanged = _unchanged(was, now)
            before |= _records(was, unchanged)
            after |= _records(now, unchanged)
    pairs = ((key, before.get(key), after.get(key)) for key in before | after)
    return tuple(Change(*key, _json(was), _json(now)) for key, was, now in pairs if was is not now and was != now)


def with_records(campaign: Campaign, written: Iterable[tuple[str, str, str | None]]) -> Campaign:
    """The campaign with these records put in or taken out. What they do not touch is shared."""
    decoded = {(kind, key): body and msgspec.json.decode(body, type=_TYPES[kind]) for kind, key, body in written}
    encounters = dict(campaign.encounters)
    # An encounter's records have its id, which for a combatant is followed by "/" and the combatant's.
    touched = [key.partition("/")[0] for kind, key in decoded if kind not in _SINGLES and kind not in _DICTIONARIES]
    for key in dict.fromkeys(touched):
        if encounter := _assembled(key, _records(encounters.get(key)) | decoded):
            encounters[key] = encounter
        else:
            del encounters[key]
    fields: dict[str, Any] = {kind: decoded[kind, ""] or "" for kind in _SINGLES if (kind, "") in decoded}
    for kind, field in _DICTIONARIES.items():
        changed = {key: record for (its_kind, key), record in decoded.items() if its_kind == kind}
        if changed:
            merged = getattr(campaign, field) | changed
            fields[field] = {key: record for key, record in merged.items() if record is not None}
    return replace(campaign, encounters=encounters, **fields)


def _assembled(key: str, records: Mapping[Key, Any]) -> Encounter | None:
    encounter: Encounter | None = records["encounter", key]
    if encounter is None:
        return None
    return replace(encounter, combatants=tuple(records["combatant", f"{key}/{who}"] for who in records["roster", key]))


class _BareEvent(Event, frozen=True):
    happening: Any = None


def event_in(text: str) -> Event:
    """Only the class of its own happening is prepared for reading. Preparing them all would slow the launch."""
    fields = msgspec.structs.asdict(msgspec.json.decode(text, type=_BareEvent))
    if facts := fields["happening"]:
        kind = _HAPPENINGS.get(str(facts.get("type"))) if isinstance(facts, dict) else None
        fields["happening"] = msgspec.convert(facts, kind or AnyHappening)
    return Event(**fields)
