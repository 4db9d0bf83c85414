"""Reading a pack's `creatures` and `abilities` folders, where each thing is written once for all tiers or levels."""

import re
from typing import Any

import msgspec

from tablecompanion.core.base.refusal import PackFault
from tablecompanion.core.model.designs import Design, ReadyMade

CREATURES, ABILITIES = "creatures", "abilities"
MOST_TIERS = 10

_BY_TIER = re.compile(r"\{([^{}/]*(?:/[^{}/]*)+)\}")


def designs_in(file: str, tables: dict[str, Any]) -> dict[str, Design]:
    designs = {}
    for key, table in tables.items():
        try:
            designs[key] = msgspec.convert(_with_tiers(table), Design)
        except (msgspec.ValidationError, ValueError) as error:
            raise PackFault(f"{file}: {key}: {error}") from None
    return designs


def ready_made_in(file: str, tables: dict[str, Any]) -> dict[str, ReadyMade]:
    found = {}
    for key, table in tables.items():
        try:
            written = msgspec.convert(table, _Written, str_keys=True)
            levels = {level: written.ability | changes for level, changes in written.at_level.items()}
            found[key] = msgspec.convert(table | {"at_level": levels}, ReadyMade)
        except msgspec.ValidationError as error:
            raise PackFault(f"{file}: {key}: {error}") from None
    return found


class _Written(msgspec.Struct):
    """Each level gives only the fields that differ from the ability's own."""

    ability: dict[str, Any]
    at_level: dict[int, dict[str, Any]] = {}


def _with_tiers(table: object) -> dict[str, Any]:
    count = table.get("tiers", 1) if isinstance(table, dict) else None
    if not isinstance(table, dict) or not isinstance(count, int) or not 1 <= count <= MOST_TIERS:
        raise ValueError(f"it must be a table, whose tiers are a number from 1 to {MOST_TIERS}")
    by_tier = {key: value for key, value in table.items() if key in ("values", "parts")}
    shared = {key: value for key, value in table.items() if key not in by_tier}
    return shared | {"tiers": [_at_tier(by_tier, tier, count) for tier in range(count)]}


def _at_tier(node: object, tier: int, count: int) -> object:
    """`"{4/5/6} kinetic"` has one figure for each tier. Text that is just such a whole number becomes a number."""
    if isinstance(node, dict):
        return {key: _at_tier(value, tier, count) for key, value in node.items()}
    if isinstance(node, list):
        return [_at_tier(each, tier, count) for each in node]
    if not isinstance(node, str):
        return node

    def figure(found: re.Match[str]) -> str:
        figures = found[1].split("/")
        return figures[tier] if len(figures) == count else found[0]

    text = _BY_TIER.sub(figure, node)
    return int(text) if text != node and re.fullmatch(r"-?[0-9]{1,9}", text) else text
