"""Applying, changing and clearing conditions."""

from collections.abc import Callable

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import checked_bonus
from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.derived.ends import ending_of, fixed, parse_end, together
from tablecompanion.core.derived.permissions import shield_of, unmet, wrong_kind
from tablecompanion.core.derived.sheet import Held, why_held
from tablecompanion.core.fight.durations import remove_marks, starting_now
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import BEARER, Amend, Give, Take
from tablecompanion.core.model.event_parts import Ending
from tablecompanion.core.model.happenings import (
    AlreadyHeld,
    Amended,
    Cleared,
    EndIgnored,
    Gained,
    Pending,
    Recounted,
    Stays,
)
from tablecompanion.core.model.pack import Condition, Trigger
from tablecompanion.core.model.state import End, Mark, Scope

LABEL = "label:"


def give(play: Play, command: Give) -> str:
    limits.within(command.count, "A count", 1)
    if command.label:
        text = limits.clean_name(command.label.text, "A label")
        limits.within(command.label.edge, "An edge", -limits.EDGE, limits.EDGE)
        limits.within(command.label.edge_against, "An edge", -limits.EDGE, limits.EDGE)
        checked_bonus(command.label.bonus)
        command = replace(command, condition=LABEL + folded(text), label=replace(command.label, text=text))
    spec = _spec(play, command)
    if play.pack.sourceless_markers:
        command = replace(command, source="")  # A marker is the same whoever placed it.
    for who in command.who:
        if cause := obstacle(play, who, command):
            play.forbid(cause)
        land(play, who, command)
    return f"{spec.name} on {listed(map(play.name, command.who))}"


def _spec(play: Play, command: Give) -> Condition:
    return Condition(name=command.label.text) if command.label else play.pack.conditions[command.condition]


def obstacle(play: Play, who: str, command: Give) -> str | None:
    """Why the rules keep this condition off this combatant."""
    spec, sheet = _spec(play, command), play.sheet(who)
    name = sheet.combatant.name
    if spec.off:
        return f"{spec.name} is switched off in this campaign"
    if spec.holds_when and not spec.gives and not sheet.combatant.player_tracked:
        raise Refusal(f"{spec.name} cannot be applied: it holds by itself. {spec.text}")
    if spec.gives and command.secret and not play.hushed and not sheet.combatant.player_tracked:
        raise Refusal(f"{spec.name} follows from a number, so it cannot be secret. Use a secret quick label")
    if spec.pairs_with and command.partner == who:
        raise Unreadable(f"{name} cannot be {spec.name} with itself")
    if spec.kinds and sheet.combatant.kind not in spec.kinds:
        return wrong_kind(sheet, spec.name)
    if command.condition in sheet.words(play.pack.damage.immune):
        return f"{name} is immune to {spec.name}"
    for traits, held in sheet.traits():
        if command.condition in traits.immune:
            return f"{sheet.cause(held) if held else name}: immune to {spec.name}"
    if command.end and (cause := _loose_tether(play, command.end, who)):
        return cause
    origin = command.origin or spec.origin
    if origin and (cause := shield_of(sheet, play.sheet_if_present(command.source), {origin, command.condition})):
        return cause
    return unmet(spec.requires, play.names(Scope(who, command.partner)))


def _loose_tether(play: Play, end: End, bearer: str) -> str | None:
    for tether in fixed(end, bearer, play.encounter).tethers:
        if tether.condition not in play.sheet(tether.who).held:
            return f"{play.pack.conditions[tether.condition].name} is not on {play.name(tether.who)}"
    return None


def land(play: Play, who: str, command: Give) -> None:
    spec = _spec(play, command)
    if spec.gives and not play.get(who).player_tracked:
        if command.end:
            play.tell(EndIgnored(spec.name), who, secret=True)
        play.trip(Trigger(on="gain", effects=spec.gives), Held("", spec, command.count), Scope(who))
        return
    partner = command.partner if spec.pairs_with else ""
    end = command.end or default_end(play, spec.until, command.source or BEARER, play.sheet(who).read(spec.turns))
    mark = Mark(
        "",
        command.condition,
        count=min(command.count, spec.stacks_to),
        end=starting_now(play, end, who, command.source),
        source=command.source,
        origin=command.origin or spec.origin,
        partner=partner,
        secret=command.secret,
        label=command.label,
        since=play.encounter.clock,
        note=limits.clean_note(command.note),
        pending=bool(play.pack.pending_markers) and not command.active and not command.label,
    )
    if _pile_on(play, who, mark, spec):
        return
    twin = any(replace(old, id="", since=mark.since) == mark for old in play.get(who).marks)
    if spec.stacks_to == 1 and (twin or (mark.pending and mark.condition in play.sheet(who).held)):
        play.tell(AlreadyHeld(spec.name), who, secret=mark.secret)
        return
    mark = replace(mark, id=play.new_id("m"))
    _attach(play, who, mark, spec)
    if partner:
        _attach(play, partner, replace(mark, condition=spec.pairs_with, partner=who), None)


def _pile_on(play: Play, who: str, mark: Mark, spec: Condition) -> bool:
    """Counts that have no end, nor anything else to tell them apart, make one pile."""
    if spec.stacks_to == 1 or mark.end != End():
        return False
    for old in play.get(who).marks:
        if replace(old, id="", count=mark.count, since=mark.since) == mark:
            count = max(old.count, mark.count) if spec.highest_stands else old.count + mark.count
            _attach(play, who, replace(old, count=min(spec.stacks_to, count)), spec)
            return True
    return False


def default_end(play: Play, until: str, source: str, times: int) -> End:
    """`times` makes it that many turns, or that many of a span."""
    end = parse_end(until or "cleared", {"bearer": BEARER, "source": source}.__getitem__, play.pack.round_seconds)
    return replace(end, turns=end.turns * times, at=end.at * times)


def _attach(play: Play, who: str, mark: Mark, spec: Condition | None) -> None:
    spec = spec or play.pack.conditions[mark.condition]
    if spec.exempt_when and holds(spec.exempt_when, play.names(Scope(who, mark.partner))):
        return
    with play.reversible(who, f"{spec.name} on {play.name(who)}"):
        play.change(who, marks=tuple({each.id: each for each in (*play.get(who).marks, mark)}.values()))
        if spec.hidden:
            return
        held = play.sheet(who).holding(mark)
        if mark.pending:
            play.tell(Pending(spec.name, held.count), who, secret=mark.secret)
            return
        gained = Gained(
            spec.name,
            noun="noun" in held.spec.tags,
            count=held.count,
            partner=mark.partner and play.name(mark.partner),
            until=None if mark.end == End() else _ending(play, mark.end, who),
            note=mark.note,
        )
        play.tell(gained, who, secret=mark.secret)


def _ending(play: Play, end: End, bearer: str) -> Ending:
    return ending_of(end, bearer, play.encounter, play.pack.round_seconds)


def _bearers(play: Play, who: tuple[str, ...], condition: str) -> list[tuple[str, Held]]:
    """Those of a selection that hold the condition in a way that can be changed."""
    found = [(each, held) for each in who if (held := play.sheet(each).held.get(condition))]
    if not found:
        spec = play.pack.conditions.get(condition)
        names = listed(map(play.name, who))
        raise Refusal(f"{spec.name if spec else 'That label'} is not on {names}")
    changeable = [(each, held) for each, held in found if held.marks or held.spec.counts]
    if not changeable:
        each, held = found[0]
        raise Refusal(f"{held.spec.name} stays on {play.name(each)}: {why_held(play.sheet(each), held)}")
    return changeable


def take(play: Play, command: Take) -> str:
    if command.count is not None:
        limits.within(command.count, "A count", 1)
    bearers = _bearers(play, command.who, command.condition)
    for who, _ in bearers:
        clear(play, who, command.condition, lambda mark: command.mark in ("", mark.id), command.count)
    return f"Clear {bearers[0][1].spec.name} from {listed(play.name(who) for who, _ in bearers)}"


def clear(
    play: Play, who: str, condition: str, chosen: Callable[[Mark], bool] = lambda _: True, count: int | None = None
) -> None:
    """Remove what was applied. Whatever is only implied or derived stays."""
    held = play.sheet(who).held.get(condition)
    marks = [mark for mark in held.marks if chosen(mark)] if held else []
    if held is None or not (marks or (held.derived and held.spec.counts)):
        return
    with play.reversible(who, f"clearing {held.spec.name} from {play.name(who)}"):
        if not marks:
            play.store(who, **{held.spec.counts: max(0, held.count - count) if count else 0})
        elif count and held.spec.stacks_to > 1 and count < held.count:
            _recount(play, who, held, held.count - count)
        else:
            remove_marks(play, who, marks)
        sheet = play.sheet(who)
        left = sheet.held.get(condition)
        secret = bool(marks) and all(mark.secret for mark in marks)
        if left is None:
            play.tell(Cleared(held.spec.name), who, secret=secret)
        elif left.count != held.count:
            play.tell(Recounted(held.spec.name, left.count), who, secret=secret)
        else:
            play.tell(Stays(held.spec.name, "" if left.marks else why_held(sheet, left)), who, secret=secret)


def _recount(play: Play, who: str, held: Held, count: int) -> None:
    """The newest marks shrink first, and the newest takes any growth. Where the highest stands, all move together."""
    counts = {}
    for mark in held.marks:
        if held.spec.highest_stands:
            counts[mark.id] = max(0, mark.count + count - held.count)
        else:
            counts[mark.id] = count if mark is held.marks[-1] else min(mark.count, count)
            count -= counts[mark.id]
    marks = [replace(mark, count=counts.get(mark.id, mark.count)) for mark in play.get(who).marks]
    play.change(who, marks=tuple(mark for mark in marks if mark.count))


def amend(play: Play, command: Amend) -> str:
    bearers = _bearers(play, command.who, command.condition)
    for who, held in bearers:
        if command.count is not None:
            _set_count(play, who, held, command.count)
        if (command.end, command.secret, command.origin) != (None, None, None):
            _amend_marks(play, who, held, command)
    return f"Change {bearers[0][1].spec.name} on {listed(play.name(who) for who, _ in bearers)}"


def _set_count(play: Play, who: str, held: Held, count: int) -> None:
    limits.within(count, f"The count of {held.spec.name}", 0, held.spec.stacks_to if held.marks else limits.NUMBER)
    if held.marks:
        _recount(play, who, held, count)
    else:
        play.store(who, **{held.spec.counts: count})
    secret = any(mark.secret for mark in held.marks)
    play.tell(Recounted(held.spec.name, count), who, secret=secret)


def _amend_marks(play: Play, who: str, held: Held, command: Amend) -> None:
    marks = [mark for mark in held.marks if not command.marks or mark.id in command.marks]
    if not marks:
        raise Refusal(f"{held.spec.name} on {play.name(who)} has no end or secrecy of its own")
    if command.end and (cause := _loose_tether(play, command.end, who)):
        play.forbid(cause)
    end = command.end and starting_now(play, command.end, who, marks[-1].source)

    def amended(mark: Mark) -> Mark:
        if end and command.also:
            mark = replace(mark, end=together(mark.end, end), veiled=mark.veiled and end.kind == "cleared")
        elif end:
            mark = replace(mark, end=end, veiled=False)
        if command.secret is not None:
            mark = replace(mark, secret=command.secret)
        if command.origin is not None:
            mark = replace(mark, origin=command.origin)
        return mark

    ids = {mark.id for mark in marks}
    for bearer in dict.fromkeys([who, *(mark.partner for mark in marks if mark.partner)]):
        play.change(bearer, marks=tuple(amended(mark) if mark.id in ids else mark for mark in play.get(bearer).marks))
    origin = None if command.origin is None else play.pack.origins.get(command.origin, "")
    until = _ending(play, amended(marks[-1]).end, who) if end else None
    play.tell(Amended(held.spec.name, until, command.secret, origin), who, secret=True)
