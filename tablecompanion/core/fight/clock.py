"""Game time. The clock jumps from one thing that is due to the next, so a week costs no more than its events."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.formula import holds, identifier
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.derived.ends import parse_span, span_words
from tablecompanion.core.derived.sheet import Held
from tablecompanion.core.fight.durations import deadline, expire, expire_times, retime
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.settle import settle
from tablecompanion.core.model.commands import StopWaiting, Wait
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.fields import value_changes
from tablecompanion.core.model.happenings import (
    ChangedOverTime,
    Cleared,
    Derived,
    WaitCalledOff,
    Waited,
    WaitInterrupted,
)
from tablecompanion.core.model.pack import Trigger
from tablecompanion.core.model.state import Combatant, Encounter, End, Facts, Mark, Scope


def _ticks(play: Play, waiting: bool) -> Iterator[tuple[int, Trigger, Held | None, Scope]]:
    """When each time trigger that holds is next due."""
    now = play.encounter.clock
    facts: Facts = {"waiting": int(waiting)}
    if waiting:
        facts |= {identifier(option): 1 for option in play.encounter.wait_options}
    for combatant in play.encounter.combatants:
        if combatant.out or combatant.player_tracked:
            continue
        scope = Scope(combatant.id, facts=facts)
        for traits, held in play.rules.sheet(combatant).traits():
            for trigger in traits.triggers:
                if trigger.on != "time":
                    continue
                if holds(trigger.when, {**play.names(scope), "count": held.count if held else 1}):
                    period = parse_span(trigger.every, play.pack.round_seconds)
                    since = _counted_from(trigger, held, combatant)
                    yield now + period - (now - since) % period, trigger, held, scope


def _counted_from(trigger: Trigger, held: Held | None, combatant: Combatant) -> int:
    if trigger.since:
        return combatant.stopwatches.get(trigger.since, 0)
    if held and held.marks:
        return held.marks[0].since
    return 0


def advance(play: Play, seconds: int, waiting: bool = False) -> int:
    """Move the clock, and return the seconds left if a wait had to stop early."""
    goal, asked, fired = play.encounter.clock + seconds, {prompt.id for prompt in play.encounter.prompts}, 0
    while play.encounter.clock < goal:
        ticks = list(_ticks(play, waiting))
        marks = (mark for each in play.encounter.combatants for mark in each.marks)
        ends = [deadline(play, mark.end) for mark in marks if mark.end.kind == "time"]
        now = max(play.encounter.clock, min([goal, *ends, *(due for due, *_ in ticks)]))
        play.edit(clock=now)
        play.refill_budget()
        for due, trigger, held, scope in ticks:
            if due == now and not play.get(scope.actor).out:
                play.trip(trigger, held, scope)
                fired += 1
        expire_times(play)
        settle(play)
        if waiting and (fired > limits.TICKS or any(prompt.id not in asked for prompt in play.encounter.prompts)):
            break
    return goal - play.encounter.clock


def wait(play: Play, command: Wait) -> str:
    if not 0 < command.seconds <= limits.GAME_SECONDS:
        raise Unreadable("A wait runs from one round to ten years")
    play.edit(wait_options=command.options)
    let_pass(play, command.seconds)
    return f"Wait {span_words(command.seconds, play.pack.round_seconds)}"


def let_pass(play: Play, seconds: int) -> None:
    """The log gets what changed over the whole wait, in place of every tick."""
    before, length = play.encounter, play.pack.round_seconds
    with play.set_aside() as happened:
        expire(play, lambda end: end.kind in ("turn", "round", "start", "end") and end.turns * length <= seconds)
        for each in before.combatants:
            if not each.out:
                play.fire("wait", Scope(each.id))
        left = advance(play, seconds, waiting=True)
        _count_off(play, before, (seconds - left) // length)
    play.tell(Waited(seconds - left, length, now=play.encounter.clock if play.pack.clock else None))
    _summarise(play, before)
    play.events += _lasting(happened)
    raised = [prompt for prompt in play.encounter.prompts if prompt not in before.prompts]
    if raised and left:
        play.edit(waiting=left)
    else:
        call_off(play)
    if left:
        play.tell(WaitInterrupted(left, length, prompt=raised[0].title if raised else ""), secret=True)


def _lasting(events: list[Event]) -> list[Event]:
    """Without the ticks, and without the states that were only passed through."""
    kept = {at: event for at, event in enumerate(events) if not event.is_any("damaged", "healed", "set")}
    entered: dict[tuple[str, str], int] = {}
    for at, event in list(kept.items()):
        match event.happening:
            case Derived(condition):
                entered[event.who, condition] = at
            case Cleared(condition) if (event.who, condition) in entered:
                del kept[entered.pop((event.who, condition))], kept[at]
    return list(kept.values())


def _count_off(play: Play, before: Encounter, rounds: int) -> None:
    """Each round that was waited out held a turn of everyone's."""
    running = {mark.id: mark.end.anchor for each in before.combatants for mark in each.marks if mark.end.turns > 1}

    def shortened(_: str, mark: Mark) -> End:
        return replace(mark.end, turns=max(1, mark.end.turns - rounds)) if mark.id in running else mark.end

    retime(play, set(running.values()) - {""}, shortened)


def _summarise(play: Play, before: Encounter) -> None:
    for old in before.combatants:
        if changes := value_changes(play.pack, old, play.get(old.id)):
            play.tell(ChangedOverTime(changes), old.id)


def call_off(play: Play) -> None:
    play.edit(waiting=0, wait_options=())


def resume(play: Play) -> None:
    if play.encounter.waiting and not play.encounter.prompts:
        let_pass(play, play.encounter.waiting)


def stop(play: Play, _: StopWaiting) -> str:
    if not play.encounter.waiting:
        raise Refusal("No wait is under way")
    call_off(play)
    play.tell(WaitCalledOff(), secret=True)
    return "Stop waiting"
