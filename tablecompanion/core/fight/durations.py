"""Counting down the ends of marks."""

from collections.abc import Callable

from msgspec.structs import replace

from tablecompanion.core.derived import turn_orders
from tablecompanion.core.derived.ends import fixed
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.happenings import Expired, Outlasted
from tablecompanion.core.model.state import End, Mark, Scope


def starting_now(play: Play, end: End, bearer: str) -> End:
    """Like `fixed`. In a ranked order, a span of time is also counted from the place of the current turn."""
    end = fixed(end, bearer, play.encounter)
    if end.kind == "time":
        return replace(end, place=turn_orders.place_of_turn(play.rules, play.encounter))
    return end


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
