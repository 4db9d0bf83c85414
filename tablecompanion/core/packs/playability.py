"""Checks that a pack's parts make a game that can be played, whatever they are called."""

import re
from collections.abc import Iterator, Mapping

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import parse_dice
from tablecompanion.core.base.formula import identifier
from tablecompanion.core.base.readings import names_of
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.fight import missions
from tablecompanion.core.model.action_specs import RollSpec
from tablecompanion.core.model.pack import Condition, Field, Pack

ID = re.compile(r"[a-z][a-z0-9_-]{0,59}")
ART = re.compile(r"picture:[0-9a-f]+|(?:[a-z0-9_-]+/)?[a-z0-9_-]+")
BASE_DICE, BASE_SIDES = 10, 100
"""Exact odds stay instant up to these."""
MOST_POOLS = 8
_THE_APPS_NAMES = ("total", "margin", "natural", "grade", "goal", "edge", "extra", "outcome", "count", "name", "target")


def senseless(game: Pack) -> Iterator[str]:
    for table in ("values", "kinds", "conditions", "actions", "rolls", "tables"):
        for key in getattr(game, table):
            if not ID.fullmatch(key):
                yield f"{table}.{key}: an id is lower-case letters, digits, - and _, and starts with a letter"
    if not game.kinds:
        yield "kinds: a game needs at least one"
    yield from _turns(game)
    if not 0 <= game.dice.edge_die <= 20:
        yield "dice.edge_die: it can have up to 20 sides"
    yield from _dice(game)
    yield from _conditions(game)
    options = {f"actions.{key}.options": action.options for key, action in game.actions.items()}
    tables: dict[str, Mapping[str, Field]] = {"values": game.values, "roll_options": game.roll_options, **options}
    for path, fields in tables.items():
        for key, field in fields.items():
            yield from (f"{path}.{key}: {fault}" for fault in _field(field, game))
    for key, objective in game.objectives.items():
        try:
            missions.check(objective)
        except Refusal as fault:
            yield f"objectives.{key}: {fault}"
    if game.rating and (not game.rating.bands or game.rating.bands[-1].each):
        yield "rating.bands: the last band has a name and no limit"
    for key, spec in game.values.items():
        if spec.rolled_from in game.values and game.values[spec.rolled_from].type != "dice":
            yield f'values.{key}.rolled_from: that value needs type = "dice"'
    for key, roll in game.rolls.items():
        if roll.results and not roll.grade:
            yield f"rolls.{key}: results need a grade"
        yield from (f"rolls.{key}.{fault}" for fault in _own_dice(roll, game))
    for key in game.pools:
        if key in game.values and (game.values[key].of, game.values[key].type) != ("scene", "number"):
            yield f'pools: {key} must be a number with of = "scene"'


def _own_dice(roll: RollSpec, game: Pack) -> Iterator[str]:
    taken = {*map(identifier, (*game.values, *game.conditions, *game.roll_options)), *_THE_APPS_NAMES}
    for key, pool in roll.dice.items():
        if not ID.fullmatch(key):
            yield f"dice.{key}: an id is lower-case letters, digits, - and _, and starts with a letter"
        for name in sorted(taken.intersection(names_of(identifier(key)))):
            yield f'dice.{key}: formulas would read these dice as "{name}", which already names something else'
        for name, most in (("count", limits.POOL_DICE), ("sides", limits.POOL_SIDES)):
            if not isinstance(number := getattr(pool, name), str) and not 1 <= number <= most:
                yield f"dice.{key}.{name}: it must be from 1 to {most}"
    if len(roll.dice) > MOST_POOLS:
        yield f"dice: a roll can have up to {MOST_POOLS} kinds"
    read = " ".join((roll.grade, *(each.when for each in roll.degrees)))
    if roll.degrees and roll.attack and not roll.goals and re.search(r"\b(margin|goal)\b", read):
        yield "goals: its degrees read the margin or the goal, so it needs a number to meet"
    if roll.total and not roll.dice:
        yield "total: it needs dice of the roll's own"
    if roll.results and roll.is_read_its_own_way:
        yield "results: they are for a roll with no dice. With dice, use degrees"
    if roll.like in game.rolls and game.rolls[roll.like].like:
        yield f"like: {roll.like} is itself like another roll. Name that one"
    for at, degree in enumerate(roll.degrees):
        if bool(degree.when) == (degree is roll.degrees[-1]):
            yield f"degrees[{at}]: each degree needs a when, except the last, which is what is left"
        if any(degree.id == each.id for each in roll.degrees[:at]):
            yield f"degrees[{at}].id: another degree has this id"


def _turns(game: Pack) -> Iterator[str]:
    if game.turn_order == "ranked" and not game.rank_by:
        yield "rank_by: a ranked order needs a value to rank by"
    if game.rank_roll and not game.rank_by:
        yield "rank_roll: it needs rank_by"
    if game.rank_deck and (game.rank_roll or not game.rank_by):
        yield "rank_deck: it needs rank_by, and takes the place of rank_roll"
    if len(set(game.rank_deck)) < len(game.rank_deck):
        yield "rank_deck: each card needs a name of its own"
    if game.rank_each_round and not game.asks_for_rank:
        yield "rank_each_round: it needs a rank_roll or a rank_deck"
    if game.turn_order == "free" and (game.rank_by or game.phases):
        yield "turn_order: a free order has no rank_by and no phases"
    if game.turn_order == "phases" and not any(each.turns for each in game.phases.values()):
        yield "phases: this turn order needs one with turns = true"
    if game.round_seconds <= 0:
        yield "round_seconds: a round must take some time"


def _dice(game: Pack) -> Iterator[str]:
    try:
        sides = parse_dice(game.dice.base).sides
    except Refusal as fault:
        yield f"dice.base: {fault}"
    else:
        if len(sides) > BASE_DICE or max(sides, default=0) > BASE_SIDES:
            yield f"dice.base: it can have up to {BASE_DICE} dice of up to {BASE_SIDES} sides"


def _conditions(game: Pack) -> Iterator[str]:
    from graphlib import CycleError, TopologicalSorter  # A launch does not wait for it.

    for key, spec in game.conditions.items():
        yield from (f"conditions.{key}: {fault}" for fault in _condition(spec))
    try:
        TopologicalSorter({key: spec.implies for key, spec in game.conditions.items()}).prepare()
    except CycleError as cycle:
        yield f"conditions: these imply each other in a circle: {' -> '.join(cycle.args[1])}"


def _condition(spec: Condition) -> Iterator[str]:
    if not spec.name.strip():
        yield "it needs a name"
    if not spec.category:
        yield "it needs a category"
    if spec.stacks_to < 1:
        yield "stacks_to must be 1 or more"
    if spec.art and not ART.fullmatch(spec.art):
        yield "art is the id of a token, or game/id"
    if any(each.miss_one_in and not 2 <= each.miss_one_in <= 100 for each in spec.rolls):
        yield "miss_one_in is 0, or from 2 to 100"


def _field(field: Field, game: Pack) -> Iterator[str]:
    if field.value and field.value.removeprefix("target_") not in game.values:
        yield f'no value is called "{field.value}"'
    if any(len(each) not in (0, len(field.choices)) for each in (field.labels, field.scores)):
        yield "labels and scores need one entry for each choice"
    if field.type == "choice" and field.default not in field.choices:
        yield "its default must be one of its choices"
    if field.type in ("number", "fraction", "flag") and not isinstance(field.default, int | float):
        yield "its default must be a number"
    if field.type == "words" and not isinstance(field.default, tuple):
        yield "its default must be a list, such as []"
