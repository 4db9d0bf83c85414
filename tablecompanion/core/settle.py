"""What follows from a change by itself: implied and derived conditions, and the triggers of all that came and went."""

from tablecompanion.core import conditions, ranks
from tablecompanion.core.play import Play
from tablecompanion.core.sheet import Held, Sheet
from tablecompanion.core.state import Scope


def settle(play: Play) -> None:
    while play.unsettled:
        play.spend_budget()
        who = next(iter(play.unsettled))
        before = play.unsettled.pop(who)
        if play.encounter.find(who):
            after = play.sheet(who)
            ranks.follow(play, before, after)
            _lost(play, before, after)
            _gained(play, before, after)


def _lost(play: Play, before: Sheet, after: Sheet) -> None:
    who = after.combatant.id
    for key, held in before.held.items():
        if key not in after.held:
            if not held.marks and not held.spec.counts:
                play.tell("cleared", who, secret=_is_secret(before, held), condition=held.spec.name)
            if not play.overriding:
                play.fire("lose", Scope(who), only=held)


def _gained(play: Play, before: Sheet, after: Sheet) -> None:
    who = after.combatant.id
    for key, held in after.held.items():
        if key not in before.held:
            if not held.marks:
                because = conditions.why_held(after, held)
                play.tell("follows", who, secret=_is_secret(after, held), condition=held.spec.name, because=because)
            if not play.overriding:
                play.fire("gain", Scope(who), only=held)


def _is_secret(sheet: Sheet, held: Held) -> bool:
    causes = [mark.secret for mark in held.marks] + [_is_secret(sheet, sheet.held[key]) for key in held.implied_by]
    return not held.derived and all(causes)
