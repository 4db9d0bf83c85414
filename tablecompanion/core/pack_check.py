"""Checks that every name in a pack refers to something, and that no condition implies itself."""

from collections.abc import Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from msgspec import Struct

from tablecompanion.core import effects, pack
from tablecompanion.core.durations import parse_end, parse_span
from tablecompanion.core.fields import readable
from tablecompanion.core.formula import formulas_in, identifier, names_in
from tablecompanion.core.perform import CORE_PROCEDURES
from tablecompanion.core.refusal import PackFault, Refusal
from tablecompanion.core.rules import Rules
from tablecompanion.core.words import match, suggestion

_FACTS = (
    "count condition total margin save hostile target dealt overflow own untracked "
    "name out largest waiting shouted score defence"
)
_FORMULAS = (
    "when holds_when exempt_when becomes_when crit_when formula count turns to amount at_least "
    "add multiply cap bonus edge against number attempts minimum_damage grade"
)
_SENTENCES = ("says", "because", "text", "dice", "shows", "note")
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
    pack.DamageSpec: {"armor": "value", "shield": "value", "resist": "value", "immune": "value"},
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
    effects.Step: {"name": "procedure"},
}


def check_pack(rules: Rules) -> None:
    if faults := list(_faults(rules)):
        raise PackFault("; ".join(faults))


def _walk(node: object, path: str) -> Iterator[tuple[str, Struct, str, object]]:
    """Every field of every record: its path, its record, its name and its value."""
    if isinstance(node, Struct):
        for name in node.__struct_fields__:
            yield f"{path}.{name}"[1:], node, name, getattr(node, name)
            yield from _walk(getattr(node, name), f"{path}.{name}")
    elif isinstance(node, dict):
        for key, child in node.items():
            yield from _walk(child, f"{path}.{key}")
    elif isinstance(node, tuple):
        for index, child in enumerate(node):
            yield from _walk(child, f"{path}[{index}]")


def _field_names(fields: Mapping[str, pack.Field]) -> set[str]:
    return {
        name for key, each in fields.items() for value in each.choices or (0,) for name in readable(key, each, value)
    }


def _readable_names(game: pack.Pack) -> set[str]:
    own = {*_field_names(game.values), *game.conditions, *(f"is_{kind}" for kind in game.kinds), "name", "out"}
    own |= {f"{key}_{variant}" for key, spec in game.conditions.items() for variant in spec.variants}
    names = own | {f"target_{name}" for name in own} | set(_FACTS.split())
    names |= {f"dealt_{track.value}" for track in game.tracks} | {f"raw_{kind}" for kind in game.damage.types}
    for options in (game.roll_options, game.damage.fields, *(action.options for action in game.actions.values())):
        names |= _field_names(options)
    return set(map(identifier, names))


def _faults(rules: Rules) -> Iterator[str]:
    game = rules.pack
    known: dict[str, Collection[str]] = {
        "value": game.values,
        "kind": game.kinds,
        "track": [track.value for track in game.tracks],
        "condition": game.conditions,
        "category": game.categories,
        "origin": game.origins,
        "damage type": game.damage.types,
        "damage option": [*game.damage.options, "final"],
        "action": game.actions,
        "table": game.tables,
        "roll": game.rolls,
        "procedure": [*rules.procedures, *CORE_PROCEDURES],
        "name": _readable_names(game),
    }
    formulas = set(_FORMULAS.split())
    for path, record, name, value in _walk(game, ""):
        if not value or not isinstance(value, str | tuple | dict):
            continue
        try:
            what, used = "name", set()
            if refers := next(
                (r[name] for kind in type(record).__mro__ if name in (r := _REFERENCES.get(kind, {}))), ""
            ):
                what, used = refers, {value} if isinstance(value, str) else set(value)
            elif isinstance(value, str) and name in formulas:
                used = names_in(value)
            elif isinstance(value, str) and name in _SENTENCES:
                used = {each for formula in formulas_in(value) for each in names_in(formula)}
            elif isinstance(value, str) and name == "until":
                parse_end(value, lambda word: match(word, {"bearer": "", "source": ""}, "anchor"), game.round_seconds)
            elif isinstance(record, pack.Trigger) and name == "on" and value == "time":
                parse_span(record.every, game.round_seconds)
            for word in sorted(used - set(known[what])):
                yield f'{path}: no {what} is called "{word}"{suggestion(word, known[what])}'
        except Refusal as fault:
            yield f"{path}: {fault}"
    yield from (f"conditions.{key} needs a category" for key, spec in game.conditions.items() if not spec.category)
    try:
        TopologicalSorter({key: spec.implies for key, spec in game.conditions.items()}).prepare()
    except CycleError as cycle:
        yield f"conditions imply each other in a circle: {' -> '.join(cycle.args[1])}"
