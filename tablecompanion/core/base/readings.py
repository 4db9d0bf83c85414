"""Reading dice that are not just added up: what a throw comes to, and the exact chance of all that it can come to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import Struct

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.formula import evaluate, names_in

Chain = tuple[int, ...]
"""What one die showed, and then what it showed each time that it exploded."""
Numbers = dict[str, float]
Known = tuple[tuple[str, float], ...]

ASPECTS = {
    "high": "the highest of its dice",
    "low": "the lowest of its dice",
    "ones": "how many of its dice show 1",
    "tops": "how many of its dice show their highest face",
    "alike": "the most of its dice that show the same face",
}
"""Beside a pool's own id, formulas can read it with one of these after it, as in `action_high`."""

MOST_STEPS, MOST_RESULTS = 60_000, 20_000
"""Exact odds that take more than these are not worked out, which keeps them to about a tenth of a second."""


class Reading(Struct, frozen=True, omit_defaults=True):
    """How a roll's dice are read. `known` are the other numbers that its formulas read, as they were when it was asked.

    `wanted` are the names of the dice themselves that are read. `fallen` is what the dice have shown so far, while some
    wait to be rolled again.
    """

    dice: Dice
    total: str = ""
    grade: str = ""
    goal: int = 0
    under: bool = False
    known: Known = ()
    wanted: tuple[str, ...] = ()
    fallen: tuple[Chain, ...] = ()

    @property
    def pool_of_each_die(self) -> list[Pool]:
        return [pool for pool in self.dice.pools for _ in range(pool.count)]

    @property
    def has_plain_total(self) -> bool:
        """Whether the total alone says what the dice showed."""
        return not self.total and not any(pool.extra for pool in self.dice.pools)

    @property
    def takes_total(self) -> bool:
        """Without a plain total, `natural` counts as 0 for a called one, as it does for any roll with bonus dice."""
        return not self.fallen and set(self.wanted) <= {"natural"} and not (self.wanted and self.total)


def names_of(pool: str) -> list[str]:
    return [pool, *(f"{pool}_{aspect}" for aspect in ASPECTS)]


def goes_on(pool: Pool, chain: Chain) -> bool:
    return pool.explodes and chain[-1] == pool.sides > 1 and len(chain) <= limits.EXPLOSIONS


class _Heap(NamedTuple):
    """Some dice of one pool, with only what will be read of them. `kept` holds each die's worth and its score."""

    kept: tuple[tuple[int, int], ...] = ()
    high: int = 0
    low: int = 0
    ones: int = 0
    tops: int = 0
    faces: tuple[int, ...] = ()


def _one_die(pool: Pool, chain: Chain, wanted: frozenset[str]) -> _Heap:
    worth, first = sum(chain), chain[0]
    score = sum(face >= pool.successes for face in chain) if pool.successes else worth
    reads = {aspect for aspect in ASPECTS if f"{pool.id}_{aspect}" in wanted}
    return _Heap(
        kept=((worth if pool.keep else 0, score),),
        high=worth if "high" in reads else 0,
        low=worth if "low" in reads else 0,
        ones=int("ones" in reads and first == 1),
        tops=int("tops" in reads and first == pool.sides),
        faces=(first,) if "alike" in reads else (),
    )


def _together(pool: Pool, heap: _Heap, die: _Heap) -> _Heap:
    if not heap.kept:
        return die
    if pool.keep:
        kept = tuple(sorted(heap.kept + die.kept, reverse=pool.keep > 0)[: pool.kept])
    else:
        kept = ((0, heap.kept[0][1] + die.kept[0][1]),)
    return _Heap(
        kept=kept,
        high=max(heap.high, die.high),
        low=min(heap.low, die.low),
        ones=heap.ones + die.ones,
        tops=heap.tops + die.tops,
        faces=tuple(sorted(heap.faces + die.faces)),
    )


def _summary(pool: Pool, heap: _Heap) -> tuple[int, ...]:
    """In the order of `names_of`."""
    alike = max(map(heap.faces.count, heap.faces), default=0)
    return pool.sign * sum(score for _, score in heap.kept), heap.high, heap.low, heap.ones, heap.tops, alike


def _thrown(pools: Sequence[Pool], summaries: Sequence[tuple[int, ...]], total: str, known: Known) -> Numbers:
    """What the dice alone come to: `natural`, `extra` from bonus dice, and each pool's names."""
    numbers: Numbers = {"natural": 0, "extra": 0}
    for pool, summary in zip(pools, summaries, strict=True):
        numbers["extra" if pool.extra else "natural"] += summary[0]
        if pool.id:
            numbers.update(zip(_names_of(pool.id), summary, strict=True))
    if total:
        numbers["natural"] = int(evaluate(total, dict(known) | numbers))
    return numbers


_names_of = lru_cache(maxsize=64)(names_of)


def _with_total(reading: Reading, numbers: Numbers, total: float) -> Numbers:
    margin = reading.goal - total if reading.under else total - reading.goal
    numbers = numbers | {"total": total, "margin": margin, "goal": reading.goal}
    numbers.pop("extra", None)
    if reading.grade:
        numbers["grade"] = evaluate(reading.grade, dict(reading.known) | numbers)
    return numbers


def _finished(reading: Reading, thrown: Numbers) -> Numbers:
    """A bonus die helps, so a roll that must be low takes it off."""
    extra = -thrown["extra"] if reading.under else thrown["extra"]
    return _with_total(reading, thrown, thrown["natural"] + extra + reading.dice.flat)


def read_dice(reading: Reading, chains: Sequence[Chain]) -> Numbers:
    """All that formulas can read of a throw, which has one chain for each die."""
    summaries, left = [], iter(chains)
    for pool in reading.dice.pools:
        heap, everything = _Heap(), frozenset(names_of(pool.id))
        for _ in range(pool.count):
            heap = _together(pool, heap, _one_die(pool, next(left), everything))
        summaries.append(_summary(pool, heap))
    return _finished(reading, _thrown(reading.dice.pools, summaries, reading.total, reading.known))


def read_total(reading: Reading, total: int) -> Numbers:
    return _with_total(reading, {"natural": total - reading.dice.flat if reading.has_plain_total else 0}, total)


def _chains(pool: Pool, so_far: Chain = ()) -> Iterator[tuple[Chain, float]]:
    for face in range(1, pool.sides + 1):
        chain = (*so_far, face)
        if goes_on(pool, chain):
            yield from _chains(pool, chain)
        else:
            yield chain, pool.sides ** -len(chain)


def _pool_chances(pool: Pool, wanted: frozenset[str]) -> dict[tuple[int, ...], float] | None:
    dice: dict[_Heap, float] = defaultdict(float)
    for chain, chance in _chains(pool):
        dice[_one_die(pool, chain, wanted)] += chance
    heaps, steps = {_Heap(): 1.0}, 0
    for _ in range(pool.count):
        steps += len(heaps) * len(dice)
        if steps > MOST_STEPS:
            return None
        earlier, heaps = heaps, defaultdict(float)
        for (heap, so_far), (die, chance) in product(earlier.items(), dice.items()):
            heaps[_together(pool, heap, die)] += so_far * chance
    summaries: dict[tuple[int, ...], float] = defaultdict(float)
    for heap, chance in heaps.items():
        summaries[_summary(pool, heap)] += chance
    return summaries


@lru_cache(maxsize=128)
def _throws(pools: tuple[Pool, ...], total: str, known: Known, wanted: tuple[str, ...]) -> dict[Known, float] | None:
    """It leaves out the number to meet and the bonus, so that every target of an attack shares it."""
    each_pool = []
    for pool in pools:
        found = _pool_chances(pool, frozenset(wanted) | names_in(total))
        if found is None:
            return None
        each_pool.append(found.items())
    if prod(map(len, each_pool)) > MOST_RESULTS:
        return None
    throws: dict[Known, float] = defaultdict(float)
    for together in product(*each_pool):
        numbers = _thrown(pools, [summary for summary, _ in together], total, known)
        kept = tuple((name, numbers.get(name, 0)) for name in ("natural", "extra", *wanted))
        throws[kept] += prod(chance for _, chance in together)
    return throws


def every_throw(reading: Reading) -> list[tuple[Numbers, float]] | None:
    """All that the dice can come to, each with its chance. None if that would be slow to work out."""
    known = tuple((name, number) for name, number in reading.known if name in names_in(reading.total))
    throws = _throws(reading.dice.pools, reading.total, known, reading.wanted)
    if throws is None:
        return None
    return [(_finished(reading, dict(thrown)), chance) for thrown, chance in throws.items()]
