"""Checks that every name in a pack refers to something, and that every formula can be read."""

from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from tablecompanion.core.base.dice import parse_amount, parse_bonus
from tablecompanion.core.base.formula import formulas_in, identifier, names_in
from tablecompanion.core.base.readings import names_of
from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import suggestion
from tablecompanion.core.derived.abilities import ABILITY
from tablecompanion.core.derived.ends import check_end, parse_end, parse_span
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.dangling import dangling
from tablecompanion.core.model.declarations import key_of, walk
from tablecompanion.core.model.fields import readable
from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.core.packs.playability import senseless

FACTS: dict[str, dict[str, str]] = {
    "Anywhere": {
        "name": "The combatant's name, for a sentence.",
        "out": "1 if the combatant is out of play.",
    },
    "With another party": {
        "target": "1 if there is another party.",
        "hostile": "1 if the two are on different sides.",
    },
    "In a condition's value changes, roll changes and triggers": {
        "count": "How many stacks of the condition the bearer has. A rule under `forbids` can read it too.",
    },
    "In a condition's triggers": {"condition": "The condition's name, for a sentence."},
    "In a condition's `rolls` and `forbids`": {
        "at_source": "1 if the other party gave the condition, or is its partner in a pair.",
    },
    "In a roll change or a goal": {"save": "1 if the roll is a save."},
    "After a roll": {
        "total": "The roll's total. In a `healed` trigger, it is the amount healed.",
        "margin": "The total minus the number to meet, or the other way round for a roll that is `under`.",
        "natural": "What the dice showed, before bonuses. It is 0 if that is not known.",
        "shouted": "1 if the GM clicked an outcome and gave no number. `total` is then the closest that gives it.",
        "goal": "With `degrees`: the number to meet, with its modifiers.",
        "grade": "With `degrees`: what the roll's own `grade` came to.",
        "outcome": "With `degrees`: the label of the one that came up, for a sentence.",
    },
    "In a roll's `dice`, `total`, `grade` and `degrees`": {
        "edge": "The roll's steps of advantage, or below 0 of disadvantage, as the game's `edges` combine them.",
    },
    "In the `grade` of a roll with `results`": {
        "score": "The sum of the roller's bonuses.",
        "defence": "The number to meet, with its modifiers.",
    },
    "In a `damaged` trigger": {
        "taken": "The damage after every reduction, including what a shield absorbed.",
        "dealt": "The damage that reached the tracks: `taken`, without what a shield absorbed.",
        "largest": "The largest single amount within `dealt`.",
        "overflow": "The damage left over after a track fell to 0.",
        "critical": "1 if it came from a critical hit.",
        "own": "1 if the combatant dealt it to itself, as its own conditions do.",
        "internal": "1 if a procedure dealt it as harm from within, such as failed surgery, and not as a blow.",
        "untracked": "1 if the player keeps this combatant's numbers. The amounts above are then 0.",
    },
    "In an `enter` trigger": {"foes": "How many combatants of other sides are in play with turns of their own."},
    "In a `revived` trigger": {
        "undone": "1 if the GM reversed the log line that took it out of play, so that it never really fell.",
    },
    "In a `time` trigger": {
        "waiting": "1 if the GM is letting time pass, and 0 if the rounds of a fight are passing.",
    },
}
"""The names that the app itself gives to formulas, by where they can be read, with their meanings."""


def faults_in(rules: Rules, only_conditions: Collection[str] | None = None) -> Iterator[str]:
    """Each begins with the path of its key. A house rule need not have the whole pack checked again."""
    game = rules.pack
    part: object = game
    if only_conditions is not None:
        part = {"conditions": {key: game.conditions[key] for key in only_conditions}}
    yield from faults_of(rules, part)
    yield from senseless(game)


def faults_of(rules: Rules, part: object) -> Iterator[str]:
    """Those of any record that is written in the game's terms."""
    game = rules.pack
    yield from dangling(rules, part)
    readable_names = _readable_names(game)
    for path, record, name, value in walk(part, ""):
        if not isinstance(value, str) or not is_used(record, name):
            continue
        try:
            for word in sorted(names_read(game, type(record), name, value) - readable_names):
                yield f'{path}: no name is called "{word}"{suggestion(word, readable_names)}'
        except Refusal as fault:
            yield f"{path}: {fault}"


def idle_tags(game: Pack) -> Iterator[str]:
    """Tags that a rule waits for and that nothing has. They do no harm, so only `pack check` names them."""
    known = {"attack", "check", "save", "hostile", "forces-save", *(f"against-{key}" for key in game.rolls)}
    known |= {ABILITY, *game.costs}
    known |= {tag for each in game.actions.values() for tag in (each.group, *each.tags)}
    known |= {tag for each in game.rolls.values() for tag in each.tags}
    known |= {*game.actions, *game.rolls, *game.roll_options, *game.action_flags, *game.origins, *game.conditions}
    known |= {*game.phases, *game.values}
    for path, record, name, value in walk(game, ""):
        if isinstance(value, tuple) and key_of(type(record), name).holds in ("roll tags", "action tags"):
            for tag in sorted(set(value) - known):
                yield f'{path}: no action or roll has the tag "{tag}"{suggestion(tag, known)}'


def combatants_names(game: Pack) -> set[str]:
    own = {*field_names(game.values), *game.conditions, "name", "out"}
    own |= {f"is_{kind}" for kind in game.kinds}
    own |= {f"{key}_{variant}" for key, spec in game.conditions.items() for variant in spec.variants}
    return set(map(identifier, own))


def _readable_names(game: Pack) -> set[str]:
    own = combatants_names(game)
    names = own | {f"target_{name}" for name in own}
    names.update(game.wait_options, *FACTS.values())
    names |= {name for roll in game.rolls.values() for key in roll.dice for name in names_of(key)}
    names |= {f"dealt_{track.value}" for track in game.tracks}
    names |= {f"raw_{kind}" for kind in game.damage.types}
    for options in (game.roll_options, game.damage.fields, *(action.options for action in game.actions.values())):
        names |= field_names(options)
    return set(map(identifier, names))


def field_names(fields: Mapping[str, Field]) -> set[str]:
    names: set[str] = set()
    for key, field in fields.items():
        for setting in field.choices or (0,):
            names.update(readable(key, field, setting))
    return names


def is_used(record: Struct, name: str) -> bool:
    only_on = key_of(type(record), name).only_on
    return not only_on or getattr(record, "on", "") in only_on


def names_read(game: Pack, kind: type, name: str, text: str) -> set[str]:
    """The names that a key's formulas read. Text that cannot be read at all is refused."""
    match key_of(kind, name).holds:
        case "number or formula" if not text:
            raise PackFault("it needs a number or a formula")
        case "formula" | "number or formula":
            return names_in(text)
        case "dice" if text and not formulas_in(text):
            parse_amount(text)
        case "sentence" | "dice":
            return {each for formula in formulas_in(text) for each in names_in(formula)}
        case "bonus dice" if text:
            parse_bonus(text)
        case "end" if text:
            check_end(game, parse_end(text, _anchor, game.round_seconds))
        case "duration":
            parse_span(text, game.round_seconds)
    return set()


def _anchor(word: str) -> str:
    if word not in ("bearer", "source"):
        raise PackFault(f'a turn is the "bearer"\'s or the "source"\'s, not "{word}"')
    return ""
