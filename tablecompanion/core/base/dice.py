"""Dice notation: `2d6+3`, `2D6`, `d20`, `3d6kh2`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable

Roller = Callable[[int], int]
"""Rolls one die with that many sides."""

_POOL = r"(?P<count>\d{0,9})d(?P<sides>\d{1,9})(?:k(?P<which>[hl])(?P<keep>\d{1,9}))?"
_PART = re.compile(rf"(?P<sign>[+-]?)(?:{_POOL}|(?P<flat>\d{{1,18}}))(?=[+-]|$)", re.ASCII)


class Pool(Struct, frozen=True, omit_defaults=True):
    """Dice of one size. `keep` is how many count: the highest if positive, the lowest if negative, all if 0.

    `extra` dice are a bonus, and so no part of the natural result. The fields after it are those of a roll's own dice,
    and only `readings` heeds them.
    """

    count: int
    sides: int
    keep: int = 0
    sign: int = 1
    extra: bool = False
    id: str = ""
    name: str = ""
    explodes: bool = False
    successes: int = 0

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.count

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.keep > 0)[: self.kept])

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.kept < self.count:
            text += f"kh{self.kept}" if self.keep > 0 else f"kl{self.kept}"
        return text


class Dice(Struct, frozen=True, omit_defaults=True):
    """Pools, largest die first, plus a flat number. A plain number has no pools."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    @property
    def sides(self) -> list[int]:
        return [pool.sides for pool in self.pools for _ in range(pool.count)]

    @property
    def bounds(self) -> tuple[int, int]:
        ends = [sorted((pool.sign * pool.kept, pool.sign * pool.kept * pool.sides)) for pool in self.pools]
        return self.flat + sum(low for low, _ in ends), self.flat + sum(high for _, high in ends)

    def total(self, faces: Sequence[int]) -> int:
        total = self.flat
        start = 0
        for pool in self.pools:
            total += pool.total(faces[start : start + pool.count])
            start += pool.count
        return total

    @property
    def natural(self) -> "Dice":
        """The dice without any bonus. They come first among the faces."""
        return Dice(tuple(pool for pool in self.pools if not pool.extra))

    def plus(self, bonus: "Dice") -> "Dice":
        extras = (replace(pool, extra=True) for pool in bonus.pools)
        return Dice((*self.pools, *extras), self.flat + bonus.flat)

    def __str__(self) -> str:
        text = "".join(f"-{pool}" if pool.sign < 0 else f"+{pool}" for pool in self.pools)
        if self.flat or not self.pools:
            text += f"{self.flat:+}"
        return text.removeprefix("+")


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read a number or dice.

    >>> parse_dice("2D6+3").bounds
    (5, 15)
    """
    compact = text.lower().replace(" ", "")
    parts = list(_PART.finditer(compact[:200]))
    if not parts or "".join(part[0] for part in parts) != compact:
        raise Unreadable(f'"{text[:60]}" is not a whole number or dice such as 2d6+3')
    pools = []
    flat = 0
    for part in parts:
        sign = -1 if part["sign"] == "-" else 1
        if part["flat"]:
            flat += sign * int(part["flat"])
            continue
        count = int(part["count"] or 1)
        sides = int(part["sides"])
        keep = int(part["keep"] or 0)
        limits.within(count, "The number of dice", 1, limits.DICE)
        limits.within(sides, "A die's sides", 1, limits.DIE_SIDES)
        if part["which"]:
            limits.within(keep, "The number of dice kept", 1, count)
        pools.append(Pool(count, sides, keep=-keep if part["which"] == "l" else keep, sign=sign))
    limits.within(sum(pool.count for pool in pools), "The number of dice", 0, limits.DICE)
    limits.within(abs(flat), "An amount")
    return Dice(tuple(sorted(pools, key=lambda pool: -pool.sides)), flat)


def parse_amount(text: str) -> Dice:
    dice = parse_dice(text)
    _, highest = dice.bounds
    if highest < 0:
        raise Unreadable(f"An amount cannot be negative: {text}")
    return dice


def check_faces(sides: Sequence[int], faces: Sequence[int]) -> None:
    if len(faces) != len(sides):
        wanted = ", ".join(f"d{each}" for each in sides)
        raise Unreadable(f"This roll takes one number for each die ({wanted}), and got {len(faces)}")
    for face, size in zip(faces, sides, strict=True):
        if not 1 <= face <= size:
            raise Unreadable(f"A d{size} shows 1 to {size}, not {face}")


def needed(dice: Dice, against: int, always: int, never: int) -> int:
    """The total that in effect decides a roll on which one natural result `always` succeeds and one `never` does."""
    if always:
        against = min(against, always + dice.flat)
    if never:
        against = max(against, never + 1 + dice.flat)
    return against


def chance_to_meet(dice: Dice, against: int, always: int, never: int) -> float:
    """Like `chance_of`, where one natural result `always` succeeds and one `never` does. With 0 there is none."""
    bonus = Dice(tuple(pool for pool in dice.pools if pool.extra), dice.flat)
    if not bonus.pools or not (always or never):
        return chance_of(dice, needed(dice, against, always, never))
    low, high = dice.natural.bounds
    chance = 0.0
    for natural in range(low, high + 1):
        share = chance_of(dice.natural, natural) - chance_of(dice.natural, natural + 1)
        if always and natural == always:
            chance += share
        elif not (never and natural == never):
            chance += share * chance_of(bonus, against - natural)
    return chance


def parse_bonus(text: str) -> Dice:
    """A number or dice to add to a roll. It is held small enough for the exact odds to be quick."""
    return checked_bonus(parse_dice(text))


def checked_bonus(bonus: Dice) -> Dice:
    limits.within(len(bonus.sides), "The number of bonus dice", 0, limits.BONUS_DICE)
    for sides in bonus.sides:
        limits.within(sides, "A bonus die's sides", 1, limits.BONUS_SIDES)
    return bonus


@lru_cache(maxsize=512)
def chance_of(dice: Dice, at_least: int) -> float:
    """The exact chance that the total meets a number."""
    import icepool  # Slow to import, and most commands need no odds.

    total = icepool.Die([dice.flat])
    for pool in dice.pools:
        die = icepool.d(pool.sides)
        kept = die.lowest(pool.count, pool.kept) if pool.keep < 0 else die.highest(pool.count, pool.kept)
        total += kept * pool.sign
    return float(total.probability(">=", at_least))
