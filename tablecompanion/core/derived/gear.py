"""A combatant's weapons and systems, which of them are lost, and what its features have to say just now."""

from collections.abc import Collection

from msgspec import Struct

from tablecompanion.core.derived.abilities import counter_name, uses_left
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.state import Feature

INDESTRUCTIBLE = "indestructible"
"""Among an ability's tags: its item cannot be lost."""


class Equipment(Struct, frozen=True):
    """With a `mount` it is a weapon, and otherwise a system. It is `spent` once its last lasting use has gone."""

    name: str
    mount: str = ""
    lost: bool = False
    spent: bool = False


def equipment_of(sheet: Sheet) -> list[Equipment]:
    owner, found = sheet.combatant, []
    items = [each.item for each in owner.attacks] + [each.item for each in owner.features]
    for item in dict.fromkeys(filter(None, items)):
        abilities = [each for each in owner.attacks if each.item == item]
        if any(INDESTRUCTIBLE in each.tags for each in abilities):
            continue
        limited = [
            each for each in abilities if each.uses and each.restored == "long-rest" and counter_name(each) == item
        ]
        found.append(
            Equipment(
                item,
                mount=next((each.mount for each in abilities if each.mount), ""),
                lost=item in sheet.lost or any(each.destroyed for each in abilities),
                spent=bool(limited) and not any(uses_left(owner, each) for each in limited),
            )
        )
    return found


def cued(sheet: Sheet, tags: Collection[str]) -> list[Feature]:
    """The features whose text matters to anything with these tags."""
    mattering = (each for each in sheet.combatant.features if each.text and any(cue in tags for cue in each.cues))
    return [each for each in mattering if each.item not in sheet.lost]
