"""Starting and ending turns, rounds and scenes."""

from typing import Unpack

from msgspec.structs import replace

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived import order, secrets
from tablecompanion.core.derived.permissions import out_words
from tablecompanion.core.derived.turn_orders import turn_order
from tablecompanion.core.fight import (
    budget,
    clock,
    counters,
    cues,
    entrances,
    limited_uses,
    missions,
    naming,
    pending_box,
    ranks,
    saves_to_end,
)
from tablecompanion.core.fight.durations import expire, expire_times, forget_places, retime
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import RANK
from tablecompanion.core.fight.settle import settle
from tablecompanion.core.model.changes import TurnChanges
from tablecompanion.core.model.commands import EnterPhase, Finish, GiveInitiative, Next, Resolve, Start
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.happenings import (
    InitiativeGiven,
    NobodyActing,
    PhaseBegan,
    RoundBegan,
    SceneEnded,
    TurnBegan,
    TurnEnded,
)
from tablecompanion.core.model.pack import Moment
from tablecompanion.core.model.state import Combatant, Encounter, Scope, Turn


def _move(play: Play, **changes: Unpack[TurnChanges]) -> None:
    play.edit(turn=replace(play.encounter.turn, **changes))


def start(play: Play, command: Start) -> str:
    if play.encounter.turn.round:
        raise Refusal(f"The fight is already in round {play.encounter.turn.round}")
    if all(each.out for each in play.encounter.combatants):
        raise Refusal("Add a combatant before starting the fight")
    present = play.encounter.combatants
    play.edit(finished=False, tallies={})
    _move(play, grouped=command.grouped, rolled=command.rolled)
    _begin_round(play, 1)
    for each in present:
        entrances.announce(play, each.id)
    ranks.call_for_all(play, [each.id for each in present], command)
    return "Start the fight"


def next_turn(play: Play, command: Next) -> str:
    turn = play.encounter.turn
    if not turn.round:
        raise Refusal("The fight has not started")
    if not turn.active and not command.who:
        play.tell(NobodyActing(), secret=True)
        return ""
    clock.call_off(play)
    seen = play.encounter
    name = f"End {play.name(turn.active)}'s turn" if turn.active else ""
    if turn.active:
        _end_turn(play)
    _roll_over(play)
    if command.who:
        combatant = order.leader_of(play.encounter, play.get(command.who)) or play.get(command.who)
        if combatant.out:
            raise Refusal(f"{out_words(play.sheet(combatant.id))} and takes no turns")
        if combatant.acted >= order.turns_of(play.rules, play.encounter, combatant):
            play.forbid(f"{combatant.name} has no turn left this round")
        _enter(play, next((key for key, phase in play.pack.phases.items() if phase.turns), ""))
        if ranks.undecided(play):
            _move(play, overtaken=tuple(each.scope.actor for each in play.encounter.prompts if each.kind == RANK))
        _begin_turn(play, combatant.id)
    keep_moving(play)
    active = play.encounter.turn.active
    if active and play.encounter.turn.shown_active not in _party(play, active):
        _hold_marker(play, seen)
    return f"{play.get(active).group or play.name(active)}'s turn" if active else name


def show_turn(play: Play, who: str, side: str) -> None:
    """The players' view is no longer held as it was before a secret turn."""
    _move(play, shown_active=who, shown_side=side, shown_round=0, shown_acted={}, shown_marks={}, shown_clock=None)


def _hold_marker(play: Play, seen: Encounter) -> None:
    """Through a secret turn, players go on seeing the turn order as it was, and whatever has run out since."""
    turn = seen.turn
    acted = turn.shown_acted if turn.shown_round else {each.id: each.acted for each in seen.combatants if each.acted}
    _move(play, shown_active=turn.shown_active, shown_round=turn.shown_round or turn.round, shown_acted=acted)
    lapsed = dict(turn.shown_marks)
    for was in seen.combatants:
        now = play.encounter.find(was.id)
        if now and now.marks != was.marks:
            left = {mark.id for mark in now.marks}
            lapsed[was.id] = (*lapsed.get(was.id, ()), *(mark for mark in was.marks if mark.id not in left))
    _move(play, shown_marks=lapsed, shown_clock=seen.clock if turn.shown_clock is None else turn.shown_clock)


def keep_moving(play: Play) -> None:
    """With nobody acting, a finished round rolls over, and a ranked order goes on to the next in line."""
    if not play.encounter.turn.round or play.encounter.turn.active:
        return
    _roll_over(play)
    if not turn_order(play.pack).runs_by_itself:
        return
    while not ranks.undecided(play) and (ready := order.waiting(play.rules, play.encounter)):
        asked = play.encounter.prompts
        _begin_turn(play, ready[0].id)
        settle(play)
        if play.encounter.prompts != asked or not _passes_by_itself(play, ready[0].id):
            return
        _end_turn(play)
        _roll_over(play)


def _passes_by_itself(play: Play, who: str) -> bool:
    """A turn in which nobody can do anything needs no click, so long as someone else will stop the round."""
    if not play.pack.idle_when or not all(_is_idle(play, play.get(each)) for each in _party(play, who)):
        return False
    takers = (each for each in play.encounter.combatants if order.turns_of(play.rules, play.encounter, each))
    return not all(_is_idle(play, each) for each in takers)


def _is_idle(play: Play, combatant: Combatant) -> bool:
    """Secret conditions do not count, as players would see the turn go by."""
    known = secrets.as_known(combatant, set())
    return combatant.out or holds(play.pack.idle_when, play.rules.sheet(known).names)


def _roll_over(play: Play) -> None:
    """A round in phases ends only when it is resolved."""
    begun = any(each.acted for each in play.encounter.combatants)
    if begun and not play.pack.phases and not order.waiting(play.rules, play.encounter):
        _end_round(play)


def _end_round(play: Play) -> None:
    missions.end_round(play)
    expire(play, lambda end: end.kind == "round")
    clock.advance(play, play.pack.round_seconds)
    _begin_round(play, play.encounter.turn.round + 1)
    counters.new_round(play)
    for each in play.encounter.combatants:
        limited_uses.restore(play, Scope(each.id), ("round",))
    if play.pack.rank_each_round:
        _rank_afresh(play)


def _rank_afresh(play: Play) -> None:
    turn, everyone = play.encounter.turn, [each.id for each in play.encounter.combatants]
    for who in everyone:
        ranks.forget(play, who)
    settle(play)  # A change of rank would otherwise withdraw the prompts for the new ones.
    show_turn(play, "", turn.shown_side)
    ranks.call_for_all(play, everyone, Start(grouped=turn.grouped, rolled=turn.rolled))


def _begin_round(play: Play, number: int) -> None:
    _refill_turns(play)
    _move(play, round=number, phase=next(iter(play.pack.phases), ""), initiative="", tripped=(), overtaken=())
    play.tell(RoundBegan(number))
    play.run([RunProcedure("reinforce"), *play.pack.each_round], Scope())
    _for_everyone(play, "round")
    if phase := play.encounter.turn.phase:
        _for_everyone(play, "phase", phase)


def _for_everyone(play: Play, moment: Moment, *tags: str) -> None:
    for each in play.encounter.combatants:
        if not play.get(each.id).out:
            play.fire(moment, Scope(each.id), tags)


def _refill_turns(play: Play) -> None:
    play.edit(combatants=tuple(replace(each, acted=0) if each.acted else each for each in play.encounter.combatants))


def _party(play: Play, who: str) -> list[str]:
    group, everyone = play.get(who).group, play.encounter.combatants
    own = {each.id for each in everyone if each.id == who or (group and each.group == group)}
    return [each.id for each in everyone if each.id in own or each.acts_with in own]


def _begin_turn(play: Play, who: str) -> None:
    party = _party(play, who)
    for each in party:
        if play.get(each).secret and play.get(each).shows_on_turn:
            naming.reveal(play, each)
    combatant = play.get(who)
    if turn_order(play.pack).counts_turns:
        for each in party:
            play.change(each, acted=combatant.acted + 1)
    _move(play, active=who, last_side=combatant.side, place=turn_order(play.pack).place_of(play.rules, combatant))
    if face := next((each for each in map(play.get, (who, *party)) if not each.secret and not each.out), None):
        show_turn(play, face.id, face.side)
    elif turn_order(play.pack).runs_by_itself and not play.encounter.turn.shown_active:
        # An empty marker would say that someone unseen goes first.
        seen = next((each.id for each in order.waiting(play.rules, play.encounter) if not each.secret), "")
        _move(play, shown_active=seen, shown_round=play.encounter.turn.round, shown_acted={seen: 1})
    play.tell(TurnBegan(combatant.group or combatant.name), who)
    play.edit(hits=())
    budget.new_turn(play, party)
    retime(play, set(party), lambda _, mark: replace(mark.end, turns=max(0, mark.end.turns - 1)))
    expire(play, lambda end: end.kind == "start" and end.anchor in party and not end.turns)
    expire_times(play)
    for each in party:
        if not play.get(each).out:
            play.fire("turn-start", Scope(each))
            cues.remind(play, each, ("turn-start",))
            limited_uses.restore(play, Scope(each), ("turn",))
            counters.ask_recharge(play, each)


def _end_turn(play: Play) -> None:
    """Triggers come before expiry, so what ends with this turn still affects their rolls."""
    who = play.encounter.turn.active
    play.tell(TurnEnded(play.get(who).group or play.name(who)), who)
    for each in _party(play, who):
        if not play.get(each).out:
            play.fire("turn-end", Scope(each))
            cues.remind(play, each, ("turn-end",))
            saves_to_end.ask(play, each)
    close_turn(play)
    settle(play)


def close_turn(play: Play) -> None:
    _move(play, active="", place=())
    play.edit(hits=())
    if not turn_order(play.pack).runs_by_itself:
        show_turn(play, "", play.encounter.turn.shown_side)
    expire(play, lambda end: end.kind == "turn" or (end.kind == "end" and not end.turns))


def _enter(play: Play, phase: str) -> None:
    if phase != play.encounter.turn.phase:
        _move(play, phase=phase)
        play.tell(PhaseBegan(play.pack.phases[phase].name))
        _for_everyone(play, "phase", phase)


def _need_phases(play: Play) -> None:
    if not play.pack.phases:
        raise Refusal(f"{play.pack.name} is not played in phases")
    if not play.encounter.turn.round:
        start(play, Start())


def enter_phase(play: Play, command: EnterPhase) -> str:
    _need_phases(play)
    if play.encounter.turn.active and not play.pack.phases[command.phase].turns:
        _end_turn(play)
    _enter(play, command.phase)
    return f"{play.pack.phases[command.phase].name} phase"


def give_initiative(play: Play, command: GiveInitiative) -> str:
    _need_phases(play)
    _move(play, initiative=command.side)
    play.tell(InitiativeGiven(command.side))
    return f"Initiative: {command.side or 'nobody'}"


def _end_a_free_round(play: Play) -> str:
    number = play.encounter.turn.round
    if not number:
        raise Refusal("The fight has not started")
    if play.encounter.turn.active:
        _end_turn(play)
    _end_round(play)
    return f"End round {number}"


def resolve(play: Play, _: Resolve) -> str:
    if not turn_order(play.pack).counts_turns:
        return _end_a_free_round(play)
    enter_phase(play, EnterPhase(next(reversed(play.pack.phases), "")))
    number = play.encounter.turn.round
    if not play.pack.resolution:
        for each in play.encounter.combatants:
            pending_box.activate_all(play, each.id)
    play.run(play.pack.resolution, Scope())
    _for_everyone(play, "resolution")
    settle(play)
    _end_round(play)
    return f"Resolve round {number}"


def finish(play: Play, _: Finish) -> str:
    play.tell(SceneEnded())
    for each in play.encounter.combatants:
        play.fire("scene-end", Scope(each.id))
        ranks.forget(play, each.id)
        limited_uses.restore(play, Scope(each.id), limited_uses.AFTER_A_SCENE)
    budget.new_turn(play, [each.id for each in play.encounter.combatants])
    play.edit(hits=())
    ranks.forget_reserves(play)
    expire(play, lambda end: end.kind not in ("cleared", "time"))
    forget_places(play)
    if play.encounter.turn.round:
        # A round that nobody has played does not count.
        begun = any(each.acted for each in play.encounter.combatants) or not turn_order(play.pack).counts_turns
        play.edit(rounds_fought=play.encounter.turn.round - (0 if begun else 1))
    play.edit(fallen=tuple(each.id for each in play.encounter.combatants if each.out))
    _refill_turns(play)
    play.edit(picture="", spotlight="")  # They would cover the recap.
    play.edit(finished=True, turn=Turn(), prompts=tuple(each for each in play.encounter.prompts if each.kind != RANK))
    return "End the scene"
