"""Asking for dice or a choice, and acting on the answer."""

from collections.abc import Callable

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, parse_dice
from tablecompanion.core.base.formula import evaluate, fill, holds
from tablecompanion.core.base.readings import Reading
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived.degrees import ALWAYS
from tablecompanion.core.fight import story
from tablecompanion.core.fight.answers import ANY, dice_to_roll_again, read_answer
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Answer, AutoRoll, Skip
from tablecompanion.core.model.effects import Consult
from tablecompanion.core.model.happenings import Answered, AutoRollOff, AutoRollOn, Delegated, Lapsed, Prompted, Skipped
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Cue, Facts, Outcome, Prompt, Scope

ONWARD = "onward"
"""The outcome that leads to a prompt's `follows`."""

CONTESTED = "contested"
"""The outcome whose total the prompt's `follows` must beat."""

RANK = "initiative"
"""The kind of prompt that gives a place in a ranked order."""


def prompt_kinds(pack: Pack) -> dict[str, str]:
    """The kinds of prompt that the app can be told to roll unasked, with their names."""
    kinds = {"attack": "Attacks", "check": "Checks and saves", "damage": "Damage", "recharge": "Recharge"}
    kinds |= {RANK: "Initiative"} if pack.asks_for_rank else {}
    return kinds | {key: table.name for key, table in pack.tables.items() if table.dice}


def set_auto_roll(play: Play, command: AutoRoll) -> str:
    others = tuple(kind for kind in play.encounter.auto_roll if kind != command.kind)
    play.edit(auto_roll=(*others, command.kind) if command.on else others)
    name = prompt_kinds(play.pack)[command.kind]
    play.tell(AutoRollOn(name) if command.on else AutoRollOff(name), secret=True)
    return f"{'Roll' if command.on else 'Ask for'} {name}"


def ask(play: Play, prompt: Prompt) -> None:
    who = prompt.scope.actor
    if who and play.depth and play.get(who).player_tracked:
        play.tell(Delegated(prompt.title), who)
        return
    secret = play.hushed or prompt.audience == "gm" or play.audience(prompt.scope.target) == "gm"
    prompt = replace(prompt, id=play.new_id("p"), audience="gm" if secret else play.audience(who))
    prompt = replace(prompt, cue=prompt.cue or cue(play, prompt.title, prompt.scope, prompt.dice, times=prompt.each))
    if not play.depth:
        prompt = replace(prompt, use=play.use, row=play.row)
        play.led_to.append(prompt.id)
    if prompt.dice.pools and prompt.kind in play.encounter.auto_roll and not play.holding_dice:
        if play.roller:
            _resolve(play, prompt, Answer())
            return
        play.would_roll = True
    play.edit(prompts=(*play.encounter.prompts, prompt))
    if not play.holding_dice:  # Otherwise this very step goes on to answer.
        play.tell(Prompted(prompt.title, prompt.detail), who, secret=secret)


def cue(
    play: Play, title: str, scope: Scope, dice: Dice, needs: int | None = None, times: int = 0, about: bool = False
) -> Cue:
    """`title` names nobody. With `about`, the players' screen follows it with whatever they know the target by."""
    words = dice_words(dice) if dice.pools else ""
    if words and times > 1:
        words = f"{times} rolls of {words}"
    return Cue(title, words, needs, about and play.encounter.find(scope.target) is not None)


def consult(play: Play, effect: Consult, scope: Scope) -> None:
    table, names = play.pack.tables[effect.table], play.names(scope)
    outcomes = tuple(
        Outcome(
            row.id,
            row.label,
            fill(row.text, names),
            low=row.low,
            high=row.high or row.low,
            repeats=row.repeats,
            effects=row.effects,
        )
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
    parts: list[str] = []
    for pool in dice.pools:
        words = f"{pool.count if pool.count > 1 else ''}d{pool.sides}{'!' if pool.explodes else ''}"
        if pool.kept < pool.count:
            which = "highest" if pool.keep > 0 else "lowest"
            words = f"{which} {pool.kept} of {words}" if pool.kept > 1 else f"{which} of {words}"
        if pool.successes:
            words += f" for {pool.successes}{'+' if pool.successes < pool.sides else 's'}"
        if pool.name:
            parts.append(f"{'and' if parts else '+'} {pool.name} {words}")
        else:
            parts.append(f"{'+' if pool.sign > 0 else '−'} {words}")
    if dice.flat and any(pool.name for pool in dice.pools):
        parts[-1] += ", total"  # Or the bonus would seem to be the last dice's own.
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
    play.tell(Skipped(prompt.title), prompt.scope.actor, about=prompt.scope.target)
    return f"Skip {_step_name(play, prompt)}"


def answer(play: Play, command: Answer) -> str:
    prompt = _take(play, command.prompt)
    name = _step_name(play, prompt)
    _resolve(play, prompt, command)
    return name


def _resolve(play: Play, prompt: Prompt, command: Answer) -> None:
    verdict = read_answer(play, prompt, command)
    if isinstance(verdict, Reading):
        _ask_again(play, prompt, verdict)
        return
    outcome = verdict.outcome
    answered = Answered(
        prompt.title,
        outcome.label,
        outcome_id=outcome.result,
        totals=verdict.totals,
        faces=verdict.faces,
        against=prompt.against,
        target=prompt.scope.target if prompt.kind == "attack" else "",
    )
    play.tell(answered, prompt.scope.actor, secret=prompt.audience == "gm")
    story.answered(play, prompt, outcome)
    facts: Facts = {
        "total": verdict.total,
        "margin": verdict.total - (prompt.against or 0),
        "shouted": int(not verdict.totals),
    }
    if verdict.natural is not None:
        facts["natural"] = verdict.natural
    facts |= verdict.numbers
    if prompt.reading:
        facts["outcome"] = outcome.label
    scope = replace(prompt.scope, facts=prompt.scope.facts | facts, totals=verdict.totals, faces=verdict.faces)
    with play.within(prompt.use, prompt.row):
        if outcome.id == ONWARD and prompt.follows:
            ask(play, prompt.follows)
        elif outcome.id == CONTESTED and prompt.follows:
            ask(play, _to_beat(prompt.follows, verdict.total))
        play.run(outcome.effects, scope)


def _ask_again(play: Play, prompt: Prompt, reading: Reading) -> None:
    """It goes first, so that the next dice are not taken for another roll's."""
    dice = dice_to_roll_again(reading)
    so_far = ", ".join(" + ".join(map(str, chain)) for chain in reading.fallen)
    again = replace(prompt, id=play.new_id("p"), dice=dice, reading=reading)
    again = replace(again, detail=f"{dice_words(dice)} again. So far: {so_far}")
    if prompt.cue:
        again = replace(again, cue=replace(prompt.cue, dice=f"{dice_words(dice)} again", faces=tuple(dice.sides)))
    play.edit(prompts=(again, *play.encounter.prompts))
    play.tell(Prompted(again.title, again.detail), prompt.scope.actor, secret=prompt.audience == "gm")


def roll_unasked(play: Play, work: Callable[[], None]) -> None:
    """The app rolls the checks that this work calls for. A preview cannot, and says so."""
    earlier, habits, holding = play.encounter.prompts, play.encounter.auto_roll, play.holding_dice
    play.edit(auto_roll=(*habits, "check"))
    play.holding_dice = False
    work()
    play.holding_dice = holding
    play.edit(auto_roll=habits)
    for prompt in play.encounter.prompts:
        if play.roller is None and prompt not in earlier:
            play.roll(prompt.dice)


def _to_beat(reply: Prompt, total: int) -> Prompt:
    """A tie goes to whoever started the contest."""
    won, lost = reply.outcomes
    if reply.reading:
        outcomes = (replace(won, when=f"total <= {total}"), replace(lost, when=ALWAYS))
    else:
        outcomes = (replace(won, low=-ANY, high=total), replace(lost, low=total + 1, high=ANY))
    return replace(reply, outcomes=outcomes, detail=f"{reply.detail}, and must beat {total}")


def lapse(play: Play, who: str) -> None:
    """Drop the prompts about a combatant that has left play."""
    withdraw(play, lambda prompt: who in (prompt.scope.actor, prompt.scope.target))


def withdraw_needless(play: Play, who: str) -> None:
    """Drop a combatant's prompts whose cause has gone, such as a death save once it is healed."""

    def needless(prompt: Prompt) -> bool:
        if prompt.scope.actor != who:
            return False
        if prompt.marks and not any(mark.id in prompt.marks for mark in play.get(who).marks):
            return True
        return not holds(prompt.stands_while, play.sheet(who).names)

    withdraw(play, needless)


def withdraw(play: Play, needless: Callable[[Prompt], bool]) -> None:
    for prompt in filter(needless, play.encounter.prompts):
        _take(play, prompt.id)
        play.tell(Lapsed(prompt.title), prompt.scope.actor, about=prompt.scope.target)
