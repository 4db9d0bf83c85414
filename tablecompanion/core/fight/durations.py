"""Counting down the ends of marks."""

from collections.abc import Callable

from msgspec.structs import replace

from tablecompanion.core.derived import turn_orders
from tablecompanion.core.derived.ends import fixed, save_name
from tablecompanion.core.derived.odds import work_out
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.happenings import Expired, Outlasted
from tablecompanion.core.model.state import Encounter, End, Mark, SaveEnd, Scope, Tether


def starting_now(play: Play, end: End, bearer: str, source: str = "") -> End:
    """Like `fixed`. In a ranked order, a span of time is also counted from the place of the current turn."""
    end = fixed(end, bearer, play.encounter)
    if end.save:
        end = replace(end, save=_numbered(play, end.save, bearer, source))
    end = replace(end, tethers=tuple(_fastened(play, each) for each in end.tethers))
    if end.kind == "time":
        return replace(end, place=turn_orders.place_of_turn(play.rules, play.encounter))
    return end


def _numbered(play: Play, save: SaveEnd, bearer: str, source: str) -> SaveEnd:
    """Its number is fixed now, as its source may not outlive it."""
    against = save.against
    if against is None:
        against = work_out(Roll(bearer, save.roll, source), play.sheet(bearer), play.sheet_if_present(source)).goal
    return SaveEnd(save.roll, against, save_name(play.pack, save.roll))


def _fastened(play: Play, tether: Tether) -> Tether:
    """Concentration is on one casting, so a tether to it does not pass on to the next."""
    held = play.sheet(tether.who).held.get(tether.condition)
    casting = held.marks[-1].id if held and held.marks and tether.condition == play.pack.concentration else ""
    return replace(tether, mark=casting, name=play.pack.conditions[tether.condition].name)


def _holds(holder: Sheet, tether: Tether) -> bool:
    held = holder.held.get(tether.condition)
    return held is not None and (not tether.mark or any(mark.id == tether.mark for mark in held.marks))


def _castings_held_to(encounter: Encounter) -> set[str]:
    return {tether.mark for each in encounter.combatants for mark in each.marks for tether in mark.end.tethers}


def remind_of_idle_concentration(play: Play, old: Encounter) -> None:
    """After a step that ended the last condition of a spell. Only the GM knows whether its area still lasts."""
    if not play.pack.concentration:
        return
    let_go = _castings_held_to(old) - _castings_held_to(play.encounter)
    for caster in play.encounter.combatants:
        for mark in caster.marks:
            if mark.id in let_go:
                remind_that_it_holds_nobody(play, caster.id, mark.note or "Its spell")


def remind_that_it_holds_nobody(play: Play, caster: str, spell: str) -> None:
    concentrating = play.pack.conditions[play.pack.concentration].name
    play.remind(caster, f"{spell} affects nobody now. If it is over, clear {concentrating}")


def cut_tethers(play: Play, who: str, all_of_them: bool = False) -> None:
    """End whatever lasted only while this combatant had a condition that it has lost."""
    holder = play.sheet(who)

    def cut(end: End) -> bool:
        return any(each.who == who and (all_of_them or not _holds(holder, each)) for each in end.tethers)

    expire(play, cut)


def deadline(play: Play, end: End) -> int:
    """When a time runs out on the clock. One whose place is still to come lasts until the round is over."""
    if end.place and not turn_orders.has_come(play.rules, play.encounter, end.place):
        return end.at + play.pack.round_seconds
    return end.at


def expire_times(play: Play) -> None:
    now = play.encounter.clock
    expire(play, lambda end: end.kind == "time" and end.at <= now and deadline(play, end) <= now)


def forget_places(play: Play) -> None:
    """With no order left to wait for, times run out by the clock alone."""
    for each in play.encounter.combatants:
        play.change(each.id, marks=tuple(replace(mark, end=replace(mark.end, place=())) for mark in each.marks))
    expire_times(play)


def expire(play: Play, due: Callable[[End], bool]) -> None:
    for who in [each.id for each in play.encounter.combatants if any(due(mark.end) for mark in each.marks)]:
        before = play.sheet(who)
        ended = [mark for mark in before.combatant.marks if due(mark.end)]
        remove_marks(play, who, ended)
        for key, held in {mark.condition: before.holding(mark) for mark in ended}.items():
            secret = all(mark.secret for mark in ended if mark.condition == key)
            ending = Outlasted if key in play.sheet(who).held else Expired
            if not held.spec.hidden:
                play.tell(ending(held.spec.name), who, secret=secret)
            play.fire("expire", Scope(who), only=held)


def remove_marks(play: Play, who: str, marks: list[Mark]) -> None:
    """A mutual condition ends for both."""
    ids = {mark.id for mark in marks}
    for bearer in dict.fromkeys([who, *(mark.partner for mark in marks)]):
        if combatant := play.encounter.find(bearer):
            play.change(bearer, marks=tuple(mark for mark in combatant.marks if mark.id not in ids))


def retime(play: Play, anchors: set[str], new_end: Callable[[str, Mark], End]) -> None:
    for combatant in play.encounter.combatants:
        if any(mark.end.anchor in anchors for mark in combatant.marks):
            marks = [
                replace(mark, end=new_end(combatant.id, mark)) if mark.end.anchor in anchors else mark
                for mark in combatant.marks
            ]
            play.change(combatant.id, marks=tuple(marks))
