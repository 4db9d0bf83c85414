"""Asking for dice or a choice, and acting on the answer."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, check_faces, parse_dice
from tablecompanion.core.base.formula import evaluate, fill, holds
from tablecompanion.core.base.refusal import PackFault, Refusal, Unreadable
from tablecompanion.core.base.words import listed, match
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Answer, AutoRoll, Skip
from tablecompanion.core.model.effects import Consult
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Cue, Facts, Outcome, Prompt, Scope

ONWARD = "onward"
"""The outcome that leads to a prompt's `follows`."""

CONTESTED = "contested"
"""The outcome whose total the prompt's `follows` must beat."""

RANK = "initiative"
"""The kind of prompt that gives a place in a ranked order."""

ANY = limits.NUMBER * 10
"""Beyond any total, for an outcome's open end."""


def prompt_kinds(pack: Pack) -> dict[str, str]:
    """The kinds of prompt that the app can be told to roll unasked, with their names."""
    kinds = {"attack": "Attacks", "check": "Checks and saves", "damage": "Damage", "recharge": "Recharge"}
    kinds |= {RANK: "Initiative"} if pack.rank_roll else {}
    return kinds | {key: table.name for key, table in pack.tables.items() if table.dice}


def set_auto_roll(play: Play, command: AutoRoll) -> str:
    others = tuple(kind for kind in play.encounter.auto_roll if kind != command.kind)
    play.edit(auto_roll=(*others, command.kind) if command.on else others)
    name = prompt_kinds(play.pack)[command.kind]
    play.tell("auto-roll" if command.on else "manual-roll", secret=True, kind=name)
    return f"{'Roll' if command.on else 'Ask for'} {name}"


def ask(play: Play, prompt: Prompt) -> None:
    who = prompt.scope.actor
    if who and play.depth and play.get(who).player_tracked:
        play.tell("delegated", who, title=prompt.title)
        return
    secret = play.hushed or prompt.audience == "gm" or play.audience(prompt.scope.target) == "gm"
    prompt = replace(prompt, id=play.new_id("p"), audience="gm" if secret else play.audience(who))
    prompt = replace(prompt, cue=prompt.cue or cue(play, prompt.title, prompt.scope, prompt.dice, times=prompt.each))
    if prompt.dice.pools and play.roller and prompt.kind in play.encounter.auto_roll:
        _resolve(play, prompt, Answer())
        return
    play.edit(prompts=(*play.encounter.prompts, prompt))
    play.tell("asked", who, secret=secret, title=prompt.title, detail=prompt.detail)


def cue(play: Play, title: str, scope: Scope, dice: Dice, needs: int | None = None, times: int = 0) -> Cue:
    """The target's name is left off, to be filled in with whatever players know it by."""
    target = play.encounter.find(scope.target)
    bare = title.removesuffix(f" {target.name}") if target else title
    return Cue(bare, f"{times} × " * (times > 1) + dice_words(dice) if dice.pools else "", needs, bare != title)


def consult(play: Play, effect: Consult, scope: Scope) -> None:
    table, names = play.pack.tables[effect.table], play.names(scope)
    outcomes = tuple(
        Outcome(row.id, row.label, fill(row.text, names), row.low, row.high or row.low, row.repeats, row.effects)
        for row in table.rows
        if holds(row.when, names)
    )
    if effect.pick:
        play.run([each for outcome in outcomes if outcome.id == effect.pick for each in outcome.effects], scope)
        return
    if table.once and any(p.kind == effect.table and p.scope.actor == scope.actor for p in play.encounter.prompts):
        return
    dice = parse_dice(fill(table.dice, names)) if table.dice else Dice()
    attempts = int(evaluate(table.attempts, names))
    detail = [dice_words(dice)] if dice.pools else []
    detail += [f"{attempts} times, and the best stands"] if attempts > 1 else []
    detail += [fill(table.text, names)] if table.text else []
    prompt = Prompt("", effect.table, table.name, scope, outcomes, dice=dice, attempts=attempts)
    ask(play, replace(prompt, detail=", ".join(detail), stands_while=table.stands_while))


def dice_words(dice: Dice) -> str:
    """Dice as a GM reads them aloud: "d20 + highest of 2d6 + 1"."""
    parts = []
    for pool in dice.pools:
        words = f"{pool.count if pool.count > 1 else ''}d{pool.sides}"
        if pool.kept < pool.count:
            words = f"{'highest' if pool.keep > 0 else 'lowest'}{f' {pool.kept}' if pool.kept > 1 else ''} of {words}"
        parts.append(f"{'+' if pool.sign > 0 else '−'} {words}")
    if dice.flat:
        parts.append(f"{'+' if dice.flat > 0 else '−'} {abs(dice.flat)}")
    return " ".join(parts).removeprefix("+ ")


def _take(play: Play, key: str) -> Prompt:
    prompt = next((each for each in play.encounter.prompts if key in ("", each.id)), None)
    if prompt is None:
        raise Refusal("No roll or choice is waiting")
    play.edit(prompts=tuple(each for each in play.encounter.prompts if each is not prompt))
    return prompt


def _step_name(play: Play, prompt: Prompt) -> str:
    return f"{prompt.title} ({play.name(prompt.scope.actor)})" if prompt.scope.actor else prompt.title


def skip(play: Play, command: Skip) -> str:
    prompt = _take(play, command.prompt)
    play.tell("skipped", prompt.scope.actor, about=prompt.scope.target, title=prompt.title)
    return f"Skip {_step_name(play, prompt)}"


def answer(play: Play, command: Answer) -> str:
    prompt = _take(play, command.prompt)
    name = _step_name(play, prompt)
    _resolve(play, prompt, command)
    return name


def _resolve(play: Play, prompt: Prompt, command: Answer) -> None:
    total, shown, extra = command.total, "", Facts()
    if command.outcome:
        outcome, extra = _named(prompt, command.outcome), {"shouted": 1}
        # A shouted result is taken to be as narrow as it can be.
        total = outcome.high if outcome.low == -ANY else outcome.low
    elif prompt.each:
        totals = _totals(play, prompt, command)
        outcome, total, shown = prompt.outcomes[0], sum(totals), ", ".join(map(str, totals))
        extra = {"totals": shown}
    elif not prompt.dice.pools:
        raise Refusal(f"{prompt.title} takes no dice. Choose {listed((o.label for o in prompt.options), 'or')}")
    elif total is not None:
        # Players add bonuses that the app has never heard of, so only a table's total is held to its dice.
        open_ended = any(outcome.high == ANY for outcome in prompt.outcomes)
        limits.within(total, "The total", *((-limits.NUMBER, limits.NUMBER) if open_ended else prompt.dice.bounds))
        if prompt.kind == "damage":
            limits.within(total, "Damage")
        outcome, shown = _reached(prompt, total, ()), str(total)
        if face := _only_face(prompt.dice, total):
            outcome, extra = _by_natural(prompt, face, outcome), {"natural": face}
    else:
        faces = command.faces or [face for _ in range(prompt.attempts) for face in play.roll(prompt.dice)]
        check_faces(prompt.sides, faces)
        outcome, total = _best_attempt(prompt, faces)
        natural = total - prompt.dice.flat
        outcome, extra = _by_natural(prompt, natural, outcome), {"natural": natural}
        shown = str(total) if list(faces) == [total] else f"{total} (dice {', '.join(map(str, faces))})"
    against = prompt.against if shown and prompt.against is not None else ""
    facts = {"title": prompt.title, "total": shown, "against": against, "outcome": outcome.label}
    play.tell("answered", prompt.scope.actor, secret=prompt.audience == "gm", about="", **facts)
    if outcome.id == ONWARD and prompt.follows:
        ask(play, prompt.follows)
    elif outcome.id == CONTESTED and prompt.follows and total is not None:
        ask(play, _to_beat(prompt.follows, total))
    margin = (total or 0) - (prompt.against or 0)
    result = {"total": total or 0, "margin": margin, "shouted": 0} | extra
    play.run(outcome.effects, replace(prompt.scope, facts=prompt.scope.facts | result))


def _only_face(dice: Dice, total: int) -> int:
    """What the die showed, where just one counts and could have given this total. Otherwise 0."""
    if len(dice.pools) != 1 or dice.pools[0].kept != 1:
        return 0
    face = total - dice.flat
    return face if 1 <= face <= dice.pools[0].sides else 0


def _by_natural(prompt: Prompt, natural: int, otherwise: Outcome) -> Outcome:
    return next((each for each in prompt.outcomes if each.natural == natural != 0), otherwise)


def roll_unasked(play: Play, work: Callable[[], None]) -> None:
    """The app rolls the checks that this work calls for. A preview cannot, and says so."""
    earlier, habits = play.encounter.prompts, play.encounter.auto_roll
    play.edit(auto_roll=(*habits, "check"))
    work()
    play.edit(auto_roll=habits)
    for prompt in play.encounter.prompts:
        if play.roller is None and prompt not in earlier:
            play.roll(prompt.dice)


def _totals(play: Play, prompt: Prompt, command: Answer) -> Sequence[int]:
    totals = command.faces if command.total is None else (command.total,)
    if not totals and not prompt.dice.pools:
        raise Refusal("The app has no dice for this. Enter each total, as in 5,3,7")
    limits.within(len(totals), "The number of rolls", 0, limits.DICE)
    for total in totals:
        limits.within(total, "A roll")
    return totals or [max(0, prompt.dice.total(play.roll(prompt.dice))) for _ in range(prompt.each)]


def _to_beat(reply: Prompt, total: int) -> Prompt:
    """A tie goes to whoever started the contest."""
    won, lost = reply.outcomes
    outcomes = (replace(won, low=-ANY, high=total), replace(lost, low=total + 1, high=ANY))
    return replace(reply, outcomes=outcomes, detail=f"{reply.detail}, and must beat {total}")


def _named(prompt: Prompt, word: str) -> Outcome:
    if not prompt.options:
        raise Unreadable(f"{prompt.title} has no outcome to choose. Give its dice or its total")
    choices = {each.id: each for each in prompt.options} | {each.label: each for each in prompt.options}
    return match(word, choices, "outcome")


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


def lapse(play: Play, who: str) -> None:
    """Drop the prompts about a combatant that has left play."""
    withdraw(play, lambda prompt: who in (prompt.scope.actor, prompt.scope.target))


def withdraw_needless(play: Play, who: str) -> None:
    """Drop a combatant's prompts whose cause has gone, such as a death save once it is healed."""
    withdraw(play, lambda each: each.scope.actor == who and not holds(each.stands_while, play.sheet(who).names))


def withdraw(play: Play, needless: Callable[[Prompt], bool]) -> None:
    for prompt in filter(needless, play.encounter.prompts):
        _take(play, prompt.id)
        play.tell("lapsed", prompt.scope.actor, about=prompt.scope.target, title=prompt.title)
