"""Reading an answer to a prompt: a called outcome, a total, real dice, or the app's roll."""

from collections.abc import Sequence

from msgspec import Struct

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, check_faces
from tablecompanion.core.base.refusal import PackFault, Refusal, Unreadable
from tablecompanion.core.base.words import listed, match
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


def takes_total(prompt: Prompt, by_player: bool) -> bool:
    """Players call totals. A table is read from its dice, and so is a die that comes before an attack."""
    return by_player and not prompt.each and any(outcome.high == ANY for outcome in prompt.outcomes)


def read_answer(play: Play, prompt: Prompt, command: Answer) -> Verdict:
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
