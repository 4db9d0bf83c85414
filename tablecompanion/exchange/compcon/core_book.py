"""The core book's figures, from the Lancer pack's `book` folder. A version 2 export only names its frame and gear."""

from functools import cache

import msgspec
import rtoml

from tablecompanion.exchange.compcon.items import Item
from tablecompanion.locations import resources

STAND_IN = "mf_standard_pattern_i_everest"
NO_GRIT_IN_HP = ("mf_emperor",)


@cache
def items() -> dict[str, Item]:
    """By the ids that exports use."""
    tables: dict[str, object] = {}
    for path in sorted((resources() / "packs" / "lancer" / "book").glob("*.toml")):
        tables |= rtoml.load(path)
    return msgspec.convert(tables, dict[str, Item])


def entry(key: str) -> dict[str, object] | None:
    """An item's name and statistics, in the shape that a content pack would give them."""
    return _as_in_a_pack(items()[key]) if key in items() else None


def _as_in_a_pack(item: Item) -> dict[str, object]:
    bonuses: list[dict[str, object]] = [{"id": stat, "val": number} for stat, number in item.bonuses.items()]
    bonuses += [{"id": stat, "val": number, "replace": True} for stat, number in item.replaces.items()]
    parts = [_as_in_a_pack(part) for part in item.parts if not part.core_power]
    return {"name": item.name, "stats": item.stats, "bonuses": bonuses, "traits" if item.stats else "ranks": parts}
