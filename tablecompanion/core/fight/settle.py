"""What follows from a change by itself: implied and derived conditions, and the triggers of all that came and went."""

from tablecompanion.core.derived.sheet import Held, Sheet, why_held
from tablecompanion.core.fight import prompts, ranks
from tablecompanion.core.fight.durations import cut_tethers
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.happenings import Cleared, ClearedSeveral, Derived, Implied
from tablecompanion.core.model.state import Scope


def settle(play: Play) -> None:
    while play.unsettled:
        play.spend_budget()
        who = next(iter(play.unsettled))
        before = play.unsettled.pop(who)
        if play.encounter.find(who):
            after = play.sheet(who)
            ranks.follow(play, before, after)
            _lost(play, before, after)
            if before.held and before.held is not after.held:
                cut_tethers(play, who)
            _gained(play, before, after)
            prompts.withdraw_needless(play, who)


def _lost(play: Play, before: Sheet, after: Sheet) -> None:
    who, gone = after.combatant.id, [held for key, held in before.held.items() if key not in after.held]
    unlogged = [held for held in gone if not held.marks and not held.spec.counts]
    for secret, names in _by_secrecy(before, unlogged).items():
        play.tell(Cleared(names[0]) if len(names) == 1 else ClearedSeveral(tuple(names)), who, secret=secret)
    if play.overriding:
        return
    for held in gone:
        play.fire("lose", Scope(who), only=held)


def _gained(play: Play, before: Sheet, after: Sheet) -> None:
    who, new = after.combatant.id, [held for key, held in after.held.items() if key not in before.held]
    for held in new:
        if held.derived:
            play.tell(Derived(held.spec.name, why_held(after, held)), who)
    for secret, names in _by_secrecy(after, [held for held in new if not held.marks and not held.derived]).items():
        play.tell(Implied(tuple(names)), who, secret=secret)
    if play.overriding:
        return
    for key, held in after.held.items():
        if key not in before.held:
            play.fire("gain", Scope(who), only=held)
        elif held.count > before.held[key].count:
            play.fire("grow", Scope(who), only=held)


def _by_secrecy(sheet: Sheet, conditions: list[Held]) -> dict[bool, list[str]]:
    names: dict[bool, list[str]] = {}
    for held in conditions:
        names.setdefault(_is_secret(sheet, held), []).append(held.spec.name)
    return names


def _is_secret(sheet: Sheet, held: Held) -> bool:
    """Whether everything that leads to it is secret."""
    causes = {held.id: held}
    while new := {key: sheet.held[key] for each in causes.values() for key in each.implied_by if key not in causes}:
        causes |= new
    return not any(each.derived or not all(mark.secret for mark in each.marks) for each in causes.values())
