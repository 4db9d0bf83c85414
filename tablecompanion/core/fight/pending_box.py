"""The pending box, whose markers do nothing until they are moved to the active box."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.sheet import Held
from tablecompanion.core.fight import conditions
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Give, Shift, TakePending
from tablecompanion.core.model.happenings import PendingRecounted, Shifted
from tablecompanion.core.model.state import Mark


def _in_box(play: Play, who: tuple[str, ...], condition: str, pending: bool) -> list[tuple[str, Held]]:
    boxes = ((each, play.sheet(each).pending if pending else play.sheet(each).held) for each in who)
    if found := [(each, box[condition]) for each, box in boxes if condition in box and box[condition].marks]:
        return found
    name = spec.name if (spec := play.pack.conditions.get(condition)) else "That label"
    raise Refusal(f"{name} is not in the {'pending' if pending else 'active'} box of {listed(map(play.name, who))}")


def _lift(play: Play, who: str, held: Held, count: int | None) -> list[Mark]:
    """Take markers off the top of the pile."""
    if count is not None:
        limits.within(count, "A count", 1)
    left, lifted, marks = count or limits.NUMBER, [], list(play.get(who).marks)
    for mark in reversed(held.marks):
        if taken := min(left, mark.count):
            left -= taken
            lifted.append(replace(mark, count=taken))
            marks[marks.index(mark)] = replace(mark, count=mark.count - taken)
    play.change(who, marks=tuple(mark for mark in marks if mark.count))
    return lifted


def shift(play: Play, command: Shift) -> str:
    if not play.pack.pending_markers or command.condition not in play.pack.conditions:
        raise Refusal("That has no pending box to go to")
    for who, held in _in_box(play, command.who, command.condition, not command.to_pending):
        for mark in _lift(play, who, held, command.count):
            end = replace(mark.end, at=mark.end.at - play.encounter.clock) if mark.end.kind == "time" else mark.end
            give = Give((who,), held.id, mark.count, end, secret=mark.secret, active=not command.to_pending)
            with play.set_aside():  # The marker is not new, so the log tells only of its move.
                conditions.land(play, who, give)
            play.tell(Shifted(held.spec.name, mark.count, command.to_pending), who, secret=mark.secret)
    return f"{play.pack.conditions[command.condition].name} to {'pending' if command.to_pending else 'active'}"


def activate_all(play: Play, who: str) -> None:
    for key in play.sheet(who).pending:
        shift(play, Shift((who,), key, to_pending=False))


def take_pending(play: Play, command: TakePending) -> str:
    found = _in_box(play, command.who, command.condition, True)
    for who, held in found:
        with play.reversible(who, f"clearing pending {held.spec.name} from {play.name(who)}"):
            lifted = _lift(play, who, held, command.count)
            left = held.count - min(held.count, sum(mark.count for mark in lifted))
            play.tell(PendingRecounted(held.spec.name, left), who, secret=lifted[0].secret)
    return f"Clear pending {found[0][1].spec.name}"
