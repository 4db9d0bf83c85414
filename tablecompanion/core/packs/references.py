"""Checks that every name in a pack refers to something, and that every formula can be read."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.formula import formulas_in, identifier, names_in
from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import suggestion
from tablecompanion.core.derived.ends import parse_end, parse_span
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.dangling import dangling
from tablecompanion.core.model import pack
from tablecompanion.core.model.declarations import referent, walk
from tablecompanion.core.model.fields import readable
from tablecompanion.core.packs.playability import senseless

_FACTS = (
    "count condition total margin save hostile target dealt overflow own untracked "
    "name out largest waiting shouted score defence natural taken critical at_source internal undone"
)
_OPTIONAL_FORMULAS = (
    "when",
    "holds_when",
    "exempt_when",
    "becomes_when",
    "crit_when",
    "idle_when",
    "stands_while",
    "formula",
    "grade",
)
_FORMULAS = (
    *_OPTIONAL_FORMULAS,
    *("count", "turns", "to"),
    *("amount", "at_least", "add", "multiply", "cap", "bonus", "edge", "against", "number", "attempts"),
    "minimum_damage",
)
_PLAIN_TEXT = (pack.Condition, pack.Action, pack.Field, pack.DamageOption, pack.Pack)
_SENTENCES = ("says", "because", "text", "dice", "shows", "note")


def _field_names(fields: Mapping[str, pack.Field]) -> set[str]:
    return {
        name for key, each in fields.items() for value in each.choices or (0,) for name in readable(key, each, value)
    }


def _readable_names(game: pack.Pack) -> set[str]:
    own = {*_field_names(game.values), *game.conditions, *(f"is_{kind}" for kind in game.kinds), "name", "out"}
    own |= {f"{key}_{variant}" for key, spec in game.conditions.items() for variant in spec.variants}
    names = own | {f"target_{name}" for name in own} | {*_FACTS.split(), *game.wait_options}
    names |= {f"dealt_{track.value}" for track in game.tracks} | {f"raw_{kind}" for kind in game.damage.types}
    for options in (game.roll_options, game.damage.fields, *(action.options for action in game.actions.values())):
        names |= _field_names(options)
    return set(map(identifier, names))


def faults_in(rules: Rules, only_conditions: Collection[str] | None = None) -> Iterator[str]:
    """Each begins with the path of its key. A house rule need not have the whole pack checked again."""
    game, readable_names = rules.pack, _readable_names(rules.pack)
    part = game if only_conditions is None else {"conditions": {key: game.conditions[key] for key in only_conditions}}
    yield from dangling(rules, part)
    for path, record, name, value in walk(part, ""):
        try:
            for word in sorted(_names_read(game, record, name, value) - readable_names):
                yield f'{path}: no name is called "{word}"{suggestion(word, readable_names)}'
        except Refusal as fault:
            yield f"{path}: {fault}"
    yield from senseless(game)


def idle_tags(game: pack.Pack) -> Iterator[str]:
    """Tags that a rule waits for and that nothing has. They do no harm, so only `pack check` names them."""
    known = {"attack", "check", "save", "hostile", "forces-save", *(f"against-{key}" for key in game.rolls)}
    known |= {tag for each in game.actions.values() for tag in (each.group, *each.tags)}
    known |= {tag for each in game.rolls.values() for tag in each.tags}
    known |= {*game.actions, *game.rolls, *game.roll_options, *game.action_flags, *game.origins, *game.conditions}
    known |= {*game.phases, *game.values}
    for path, record, name, value in walk(game, ""):
        if isinstance(record, pack.RollChange | pack.Ban | pack.Trigger) and name in ("tags", "unless"):
            for tag in sorted(set(value if isinstance(value, tuple) else ()) - known):
                yield f'{path}: no action or roll has the tag "{tag}"{suggestion(tag, known)}'


def _names_read(game: pack.Pack, record: Struct, name: str, value: object) -> set[str]:
    """The names that a field's formulas read. Text that cannot be read at all is refused."""
    if not isinstance(value, str) or referent(type(record), name):
        return set()
    if name in _FORMULAS:
        if not value and name not in _OPTIONAL_FORMULAS:
            raise PackFault("it needs a number or a formula")
        return names_in(value)
    if name == "until" and value:
        parse_end(value, _anchor, game.round_seconds)
    elif isinstance(record, pack.Trigger) and name == "every" and record.on == "time":
        parse_span(value, game.round_seconds)
    elif name == "dice" and value and not formulas_in(value):
        parse_amount(value)
    filled = name in _SENTENCES and not (name == "text" and isinstance(record, _PLAIN_TEXT))
    return {each for formula in formulas_in(value) for each in names_in(formula)} if filled else set()


def _anchor(word: str) -> str:
    if word not in ("bearer", "source"):
        raise PackFault(f'a turn is the "bearer"\'s or the "source"\'s, not "{word}"')
    return ""
