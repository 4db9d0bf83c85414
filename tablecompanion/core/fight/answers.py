"""Reading an answer to a prompt: a called outcome, a total, real dice, or the app's roll."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Pool, check_faces
from tablecompanion.core.base.readings import Chain, Numbers, Reading, goes_on, read_dice, read_total
from tablecompanion.core.base.refusal import PackFault, Refusal, Unreadable
from tablecompanion.core.base.words import listed, match
from tablecompanion.core.derived import degrees
from tablecompanion.core.fight.deck import card_for
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Answer
from tablecompanion.core.model.state import Outcome, Prompt

ANY = limits.NUMBER * 10
"""Beyond any total, for an outcome's open end."""


class Verdict(Struct, frozen=True):
    """`totals` are the numbers that were given, so a called outcome has none. `natural` is the dice alone, if known."""

    outcome: Outcome
    total: int
    totals: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    natural: int | None = None
    numbers: Numbers = {}  # All that was read from a roll's own dice.


def takes_total(prompt: Prompt, by_player: bool) -> bool:
    """Players call totals, and everyone calls successes.

    A table is read from its dice, and so is a die that comes before an attack, and a roll that needs each of its dice.
    """
    if prompt.reading:
        return prompt.reading.takes_total and (by_player or any(pool.successes for pool in prompt.dice.pools))
    return by_player and not prompt.each and any(outcome.high == ANY for outcome in prompt.outcomes)


def read_answer(play: Play, prompt: Prompt, command: Answer) -> Verdict | Reading:
    """A reading is returned while some of its dice have exploded, and wait to be rolled again."""
    if prompt.cards:
        place = card_for(play, prompt.cards, command)
        return Verdict(replace(prompt.outcomes[0], label=prompt.cards[place - 1]), place)
    if prompt.reading:
        return _by_reading(play, prompt, prompt.reading, command)
    if command.outcome:
        return _called(prompt, command.outcome)
    if prompt.each:
        totals = _separate_totals(play, prompt, command)
        return Verdict(prompt.outcomes[0], sum(totals), totals)
    if not prompt.dice.pools:
        raise Refusal(f"{prompt.title} takes no dice. Choose {listed((o.label for o in prompt.options), 'or')}")
    if command.total is not None:
        return _from_total(prompt, command.total)
    faces = command.faces or tuple(face for _ in range(prompt.attempts) for face in play.roll(prompt.dice))
    check_faces(prompt.sides, faces)
    outcome, total = _best_attempt(prompt, faces)
    natural = total - prompt.dice.flat
    if prompt.dice.natural.pools != prompt.dice.pools:
        natural = prompt.dice.natural.total(faces)
    return Verdict(_by_natural(prompt, natural, outcome), total, (total,), faces, natural)


def _by_reading(play: Play, prompt: Prompt, reading: Reading, command: Answer) -> Verdict | Reading:
    if command.outcome:
        called = _called(prompt, command.outcome).outcome
        numbers = degrees.narrowest(reading, prompt.outcomes, called)
        return Verdict(called, int(numbers["total"]), numbers=numbers)
    faces: tuple[int, ...] = ()
    if command.total is None:
        chains = _fallen(play, prompt, reading, command.faces)
        if _exploded(reading, chains):
            return replace(reading, fallen=tuple(chains))
        numbers, faces = read_dice(reading, chains), tuple(face for chain in chains for face in chain)
    elif reading.takes_total:
        limits.within(command.total, "The total", -limits.NUMBER)
        numbers = read_total(reading, command.total)
    else:
        wanted = ", ".join(f"{pool.name} d{pool.sides}".strip() for pool in Reading(prompt.dice).pool_of_each_die)
        raise Unreadable(f"A total does not settle {prompt.title}. Give each die ({wanted}), or pick the outcome")
    total = int(numbers["total"])
    return Verdict(degrees.outcome_for(reading, prompt.outcomes, numbers), total, (total,), faces, numbers=numbers)


def _exploded(reading: Reading, chains: Sequence[Chain]) -> list[int]:
    """The places of the dice that must be rolled again."""
    return [at for at, pool in enumerate(reading.pool_of_each_die) if goes_on(pool, chains[at])]


def dice_to_roll_again(reading: Reading) -> Dice:
    pools = [reading.pool_of_each_die[at] for at in _exploded(reading, reading.fallen)]
    return Dice(tuple(Pool(len(list(alike)), pool.sides, name=pool.name) for pool, alike in groupby(pools)))


def _fallen(play: Play, prompt: Prompt, reading: Reading, given: tuple[int, ...]) -> list[Chain]:
    """The app's own dice go on until none explodes."""
    faces = given or play.roll(prompt.dice)
    check_faces(prompt.sides, faces)
    chains = list(reading.fallen) or [() for _ in faces]
    rolled = _exploded(reading, chains) if reading.fallen else list(range(len(faces)))
    while True:
        for at, face in zip(rolled, faces, strict=True):
            chains[at] += (face,)
        rolled = _exploded(reading, chains)
        if given or not rolled:
            return chains
        faces = play.roll(dice_to_roll_again(replace(reading, fallen=tuple(chains))))


def _called(prompt: Prompt, word: str) -> Verdict:
    """A called result is taken to be as narrow as it can be."""
    if not prompt.options:
        raise Unreadable(f"{prompt.title} has no outcome to choose. Give its dice or its total")
    choices = {each.id: each for each in prompt.options} | {each.label: each for each in prompt.options}
    outcome = match(word, choices, "outcome")
    total = outcome.high if outcome.low == -ANY else outcome.low
    return Verdict(outcome, total or 0)


def _separate_totals(play: Play, prompt: Prompt, command: Answer) -> tuple[int, ...]:
    totals = command.faces if command.total is None else (command.total,)
    if not totals and not prompt.dice.pools:
        raise Refusal("The app has no dice for this. Enter each total, as in 5,3,7")
    limits.within(len(totals), "The number of rolls", 0, limits.DICE)
    for total in totals:
        limits.within(total, "A roll")
    return totals or tuple(max(0, prompt.dice.total(play.roll(prompt.dice))) for _ in range(prompt.each))


def _from_total(prompt: Prompt, total: int) -> Verdict:
    # Players add bonuses that the app has never heard of, so only a table's total is held to its dice.
    open_ended = any(outcome.high == ANY for outcome in prompt.outcomes)
    low, high = (-limits.NUMBER, limits.NUMBER) if open_ended else prompt.dice.bounds
    limits.within(total, "The total", low, high)
    if prompt.kind == "damage":
        limits.within(total, "Damage")
    outcome = _reached(prompt, total, ())
    if face := _only_face(prompt.dice, total):
        return Verdict(_by_natural(prompt, face, outcome), total, (total,), natural=face)
    return Verdict(outcome, total, (total,))


def _only_face(dice: Dice, total: int) -> int:
    """What the die showed, where just one counts and could have given this total. Otherwise 0."""
    if len(dice.pools) != 1 or dice.pools[0].kept != 1:
        return 0
    face = total - dice.flat
    return face if 1 <= face <= dice.pools[0].sides else 0


def _by_natural(prompt: Prompt, natural: int, otherwise: Outcome) -> Outcome:
    return next((each for each in prompt.outcomes if each.natural == natural != 0), otherwise)


def _best_attempt(prompt: Prompt, faces: Sequence[int]) -> tuple[Outcome, int]:
    size = len(prompt.dice.sides)
    attempts = [faces[start : start + size] for start in range(0, len(faces), size)]
    results = [(_reached(prompt, prompt.dice.total(each), each), prompt.dice.total(each)) for each in attempts]
    return min(results, key=lambda result: prompt.outcomes.index(result[0]))


def _reached(prompt: Prompt, total: int, faces: Sequence[int]) -> Outcome:
    reached = [
        outcome
        for outcome in prompt.outcomes
        if outcome.low is not None and outcome.high is not None and outcome.low <= total <= outcome.high
        if outcome.repeats <= max(1, faces.count(total))
    ]
    if not reached:
        raise PackFault(f"{prompt.title} has no result for {total}")
    return max(reached, key=lambda outcome: outcome.repeats)
