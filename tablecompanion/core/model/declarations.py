"""What each key of a pack refers to, and a walk through all of a record's keys."""

from collections.abc import Iterator

from msgspec import Struct

from tablecompanion.core.model import effects, pack

_REFERENCES: dict[type, dict[str, str]] = {
    pack.Pack: {"turns_value": "value", "rank_by": "value", "defences": "value", "rank_roll": "roll"}
    | {"openers": "action", "offers": "action"},
    pack.ValueSpec: {"maximum": "value", "kinds": "kind", "spreads": "value"},
    pack.Track: {"value": "value", "limit": "value", "pips": "value", "ticks": "value"},
    pack.ValueChange: {"value": "value"},
    pack.DamageChange: {"types": "damage type"},
    pack.Traits: {"immune": "condition"},
    pack.Condition: {"category": "category", "kinds": "kind", "counts": "value", "origin": "origin"}
    | {"implies": "condition", "pairs_with": "condition", "offers": "action"},
    pack.Kind: {"defaults": "value"},
    pack.Template: {"kinds": "kind", "add": "value", "set": "value"},
    pack.DamageType: {"into": "track", "marks": "value", "becomes": "damage type"},
    pack.DamageOption: {"action": "action"},
    pack.DamageSpec: {"armor": "value", "shield": "value", "resist": "value", "immune": "value", "vulnerable": "value"},
    pack.Turning: {"roll": "roll"},
    pack.Goal: {"value": "value"},
    pack.Action: {"kinds": "kind", "roll": "roll"},
    effects.Apply: {"condition": "condition", "origin": "origin"},
    effects.Clear: {"conditions": "condition", "origin": "origin"},
    effects.Adjust: {"value": "value"},
    effects.Harm: {"type": "damage type"},
    effects.Hurt: {"options": "damage option"},
    effects.Consult: {"table": "table"},
    effects.Test: {"roll": "roll", "versus": "roll"},
    effects.RunProcedure: {"name": "procedure"},
}


def referent(kind: type, field: str) -> str:
    """What a record's field names, such as "condition", if it names anything."""
    return next((table[field] for each in kind.__mro__ if field in (table := _REFERENCES.get(each, {}))), "")


def walk(node: object, path: str) -> Iterator[tuple[str, Struct, str, object]]:
    """Every field of every record: its path, its record, its name and its value."""
    if isinstance(node, Struct):
        for name in node.__struct_fields__:
            yield f"{path}.{name}"[1:], node, name, getattr(node, name)
            yield from walk(getattr(node, name), f"{path}.{name}")
    elif isinstance(node, dict):
        for key, child in node.items():
            yield from walk(child, f"{path}.{key}")
    elif isinstance(node, tuple):
        for index, child in enumerate(node):
            yield from walk(child, f"{path}[{index}]")
