"""Named counters and used/ready boxes, on a combatant or on the scene."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask
from tablecompanion.core.model.commands import DropCounter, PutCounter
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.happenings import BoxesReadied, CounterRemoved, CounterSet
from tablecompanion.core.model.state import Counter, Outcome, Prompt, Scope


def _counters(play: Play, who: str) -> tuple[Counter, ...]:
    return play.get(who).counters if who else play.encounter.counters


def _keep(play: Play, who: str, counters: list[Counter]) -> None:
    if who:
        play.change(who, counters=tuple(counters))
    else:
        play.edit(counters=tuple(counters))


def state_words(counter: Counter) -> str:
    if counter.box:
        return "ready" if counter.value else "used"
    return str(counter.value)


def put(play: Play, command: PutCounter) -> str:
    counter = replace(command.counter, name=limits.clean_name(command.counter.name))
    limits.within(counter.value, counter.name, *((0, 1) if counter.box else (-limits.NUMBER, limits.NUMBER)))
    limits.within(counter.recharge, "A Recharge number", 0, play.pack.dice.recharge_die)
    by_name = {folded(each.name): each for each in (*_counters(play, command.who), counter)}
    _keep(play, command.who, list(by_name.values()))
    play.tell(CounterSet(counter), command.who, secret=True)
    return f"{counter.name}: {state_words(counter)}"


def drop(play: Play, command: DropCounter) -> str:
    kept = [each for each in _counters(play, command.who) if folded(each.name) != folded(command.name)]
    if len(kept) == len(_counters(play, command.who)):
        raise Refusal(f'There is no counter called "{command.name}"')
    _keep(play, command.who, kept)
    play.tell(CounterRemoved(command.name), command.who, secret=True)
    return f"Remove {command.name}"


def ready(play: Play, scope: Scope, names: tuple[str, ...]) -> None:
    counters = _counters(play, scope.actor)
    if readied := [each.name for each in counters if each.name in names and each.box and not each.value]:
        _keep(play, scope.actor, [replace(each, value=1) if each.name in readied else each for each in counters])
        play.tell(BoxesReadied(tuple(readied)), scope.actor, secret=True)


def new_round(play: Play) -> None:
    for who in ["", *(each.id for each in play.encounter.combatants if each.counters)]:
        ready(play, Scope(who), tuple(each.name for each in _counters(play, who) if each.each_round))
    ask_recharge(play, "")


def ask_recharge(play: Play, who: str) -> None:
    """One die serves all of an owner's used boxes."""
    used = [each for each in _counters(play, who) if each.recharge and not each.value]
    if not used or any(each.kind == "recharge" and each.scope.actor == who for each in play.encounter.prompts):
        return
    sides = play.pack.dice.recharge_die
    outcomes, high = [], sides
    for low in sorted({each.recharge for each in used} | {1}, reverse=True):
        names = tuple(each.name for each in used if each.recharge <= low)
        if len(names) == len(used):
            key, label = "pass", "Recharged"
        elif names:
            key, label = str(low), listed(names)
        else:
            key, label = "fail", "Nothing"
        outcomes.append(Outcome(key, label, low=low, high=high, effects=(RunProcedure("ready", names),)))
        high = low - 1
    detail = f"d{sides} for {listed(f'{each.name} ({each.recharge}+)' for each in used)}"
    play.depth += 1
    ask(
        play,
        Prompt("", "recharge", "Recharge", Scope(who), tuple(outcomes), dice=Dice((Pool(1, sides),)), detail=detail),
    )
    play.depth -= 1
