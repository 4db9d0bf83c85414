"""Rolls with dice or outcomes of their own: how their dice will be read, and the chance of each outcome."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.formula import Names, evaluate, fill, holds, identifier, names_in
from tablecompanion.core.base.readings import Numbers, Reading, every_throw, names_of
from tablecompanion.core.model.declarations import walk
from tablecompanion.core.model.dice_specs import Degree, PoolSpec
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.model.pack import RollSpec
from tablecompanion.core.model.state import Outcome

ALWAYS = "1"
SUCCESSES = ("crit", "hit", "pass")
_AFTERWARDS = {"total", "margin", "natural", "grade", "goal"}


def _pool(key: str, spec: PoolSpec, names: Names) -> Pool:
    count = min(limits.POOL_DICE, int(evaluate(spec.count, names)))
    keep = int(evaluate(spec.keep, names))
    return Pool(
        count,
        max(1, min(limits.POOL_SIDES, int(evaluate(spec.sides, names)))),
        keep=keep if abs(keep) < count else 0,
        id=identifier(key),
        name=spec.name,
        explodes=spec.explodes,
        successes=max(0, int(evaluate(spec.successes, names))),
    )


def _usual_degrees(spec: RollSpec) -> tuple[Degree, ...]:
    """For a roll that has its own dice, and just succeeds or fails."""
    win, lose = ("hit", "miss") if spec.attack else ("pass", "fail")
    met = f"margin >= 0 and natural != {spec.natural_miss}" if spec.natural_miss else "margin >= 0"
    critical = []
    if spec.natural_crit:
        critical.append(f"natural == {spec.natural_crit}")
    if spec.crit_at:
        critical.append(f"({met} and total >= {spec.crit_at})")
    usual = (Degree(win, win.capitalize(), "success", met), Degree(lose, lose.capitalize(), "failure"))
    return (Degree("crit", "Crit", "critical", " or ".join(critical)), *usual) if critical else usual


def degrees_of(spec: RollSpec) -> tuple[Degree, ...]:
    return spec.degrees or _usual_degrees(spec)


@lru_cache(maxsize=128)
def _words_in(degrees: tuple[Degree, ...], afterwards: tuple[Effect, ...]) -> frozenset[str]:
    """Every word of their formulas, with those of their effects and of the roll's own."""
    effects = (*afterwards, *(effect for each in degrees for effect in each.effects))
    texts = [each.when for each in degrees]
    texts += [value for *_, value in walk(effects, "") if isinstance(value, str)]
    return frozenset(re.findall(r"\w+", " ".join(texts)))


def reading_of(spec: RollSpec, usual: Dice, goal: int, names: Names) -> Reading:
    """`usual` are the dice that it would have without its own. Their bonuses stay."""
    pools = usual.pools
    if spec.dice:
        own = (_pool(key, each, names) for key, each in spec.dice.items())
        pools = (*(pool for pool in own if pool.count > 0), *(pool for pool in usual.pools if pool.extra))
    degrees = degrees_of(spec)
    of_the_dice = {name for key in spec.dice for name in names_of(identifier(key))}
    read = names_in(spec.total).union(names_in(spec.grade), *(names_in(each.when) for each in degrees))
    wanted = (_words_in(degrees, spec.success + spec.failure) | names_in(spec.grade)) & {"natural", *of_the_dice}
    return Reading(
        Dice(pools, 0 if spec.under else usual.flat),
        total=spec.total,
        grade=spec.grade,
        goal=goal,
        under=spec.under,
        known=tuple((name, evaluate(name, names)) for name in sorted(read - of_the_dice - _AFTERWARDS)),
        wanted=tuple(sorted(wanted)),
    )


def outcomes_of(spec: RollSpec, names: Names) -> tuple[Outcome, ...]:
    """Each has only its own effects."""
    results = {"critical": "pass", "success": "pass", "failure": "fail"}
    if spec.attack:
        results = {"critical": "crit" if holds(spec.crit_when, names) else "hit", "success": "hit", "failure": "miss"}
    return tuple(
        Outcome(
            each.id,
            each.label,
            fill(each.text, names),
            effects=each.effects,
            when=each.when or ALWAYS,
            counts_as=results[each.counts_as],
        )
        for each in degrees_of(spec)
    )


def outcome_for(reading: Reading, outcomes: Sequence[Outcome], numbers: Numbers) -> Outcome:
    names = dict(reading.known) | numbers
    return next(each for each in outcomes if each.when and holds(each.when, names))


def chances_of(reading: Reading, outcomes: Sequence[Outcome]) -> dict[str, float] | None:
    """By each outcome's id. None if they would be slow to work out, or if some of the dice have already fallen."""
    if reading.fallen:
        return None
    return _chances(reading, tuple(Outcome(each.id, when=each.when) for each in outcomes))


@lru_cache(maxsize=256)
def _chances(reading: Reading, outcomes: tuple[Outcome, ...]) -> dict[str, float] | None:
    throws = every_throw(reading)
    if throws is None:
        return None
    chances = {each.id: 0.0 for each in outcomes if each.when}
    for numbers, chance in throws:
        chances[outcome_for(reading, outcomes, numbers).id] += chance
    return chances


def chance_to_succeed(reading: Reading, outcomes: Sequence[Outcome]) -> float | None:
    chances = chances_of(reading, outcomes)
    if chances is None:
        return None
    return round(sum(chances[each.id] for each in outcomes if each.when and each.result in SUCCESSES), 12)


def narrowest(reading: Reading, outcomes: Sequence[Outcome], called: Outcome) -> Numbers:
    """The throw nearest to the number to meet that gives an outcome which was called with no dice."""
    throws = every_throw(replace(reading, fallen=())) or []
    fitting = (numbers for numbers, _ in throws if outcome_for(reading, outcomes, numbers) is called)
    return min(fitting, key=lambda numbers: abs(numbers["margin"]), default={"total": reading.goal, "margin": 0})
