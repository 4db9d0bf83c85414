"""An encounter as a file for another GM: JSON that holds it whole, with its portraits."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.model.imports import Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Encounter

SUFFIX = ".tcenc"
MARK = "table_companion_encounter"
"""The key that tells this format from other JSON. It holds the version."""
VERSION = 2


class _File(msgspec.Struct):
    table_companion_encounter: int
    encounter: Encounter
    pictures: dict[str, bytes] = {}


def _without_members(encounter: Encounter) -> Encounter:
    """Ties to one campaign's party mean someone else in another."""
    return replace(
        encounter,
        combatants=tuple(replace(each, member="") for each in encounter.combatants),
        reserves=tuple(replace(each, member="") for each in encounter.reserves),
    )


def write(encounter: Encounter, pictures: Mapping[str, bytes]) -> bytes:
    everyone = (*encounter.combatants, *encounter.reserves)
    used = {key: pictures[key] for key in (*(each.portrait for each in everyone), encounter.picture) if key in pictures}
    return msgspec.json.format(msgspec.json.encode(_File(VERSION, _without_members(encounter), used)))


def read(name: str, document: Mapping[str, object], pack: Pack) -> Parcel:
    version = document[MARK]
    if not isinstance(version, int) or version > VERSION:
        raise Unreadable(f"{name} comes from a newer Table Companion. Update the app to import it")
    try:
        file = msgspec.convert(document, _File)
    except msgspec.ValidationError as error:
        raise Unreadable(f"{name}: {error}") from None
    if file.encounter.game != pack.id:
        raise Unreadable(f"{name} is an encounter for {file.encounter.game}, and this one is for {pack.name}")
    return Parcel(
        name,
        "A Table Companion encounter",
        title=file.encounter.title,
        encounter=_without_members(file.encounter),
        pictures=file.pictures,
    )
