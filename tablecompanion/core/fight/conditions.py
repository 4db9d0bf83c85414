"""Applying, changing and clearing conditions."""

from collections.abc import Callable

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.derived.ends import end_words, parse_end
from tablecompanion.core.derived.permissions import shield_of, unmet, wrong_kind
from tablecompanion.core.derived.sheet import Held, why_held
from tablecompanion.core.fight.durations import remove_marks, starting_now
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import BEARER, Amend, Give, Take
from tablecompanion.core.model.pack import Condition, Trigger
from tablecompanion.core.model.state import End, Mark, Scope

LABEL = "label:"


def give(play: Play, command: Give) -> str:
    limits.within(command.count, "A count", 1)
    if command.label:
        text = limits.clean_name(command.label.text, "A label")
        limits.within(command.label.edge, "An edge", -limits.EDGE, limits.EDGE)
        limits.within(command.label.edge_against, "An edge", -limits.EDGE, limits.EDGE)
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
    origin = command.origin or spec.origin
    if origin and (cause := shield_of(sheet, play.sheet_if_present(command.source), {origin, command.condition})):
        return cause
    return unmet(spec.requires, play.names(Scope(who, command.partner)))


def land(play: Play, who: str, command: Give) -> None:
    spec = _spec(play, command)
    if spec.gives and not play.get(who).player_tracked:
        if command.end:
            play.tell("reminder", who, secret=True, text=f"{spec.name} is a number, which takes no end of its own")
        play.trip(Trigger(on="gain", effects=spec.gives), Held("", spec, command.count), Scope(who))
        return
    partner = command.partner if spec.pairs_with else ""
    end = command.end or default_end(play, spec.until, command.source or BEARER, play.sheet(who).read(spec.turns))
    mark = Mark(
        "",
        command.condition,
        min(command.count, spec.stacks_to),
        starting_now(play, end, who),
        command.source,
        command.origin or spec.origin,
        partner,
        command.secret,
        command.label,
        play.encounter.clock,
        limits.clean_note(command.note),
        bool(play.pack.pending_markers) and not command.active and not command.label,
    )
    if _pile_on(play, who, mark, spec):
        return
    twin = any(replace(old, id="", since=mark.since) == mark for old in play.get(who).marks)
    if spec.stacks_to == 1 and (twin or (mark.pending and mark.condition in play.sheet(who).held)):
        play.tell("already", who, secret=mark.secret, condition=spec.name)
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
            _attach(play, who, replace(old, count=min(spec.stacks_to, old.count + mark.count)), spec)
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
        short, until = end_words(mark.end, who, play.encounter, play.pack.round_seconds)
        held = play.sheet(who).holding(mark)
        play.tell(
            "pending" if mark.pending else "gained",
            who,
            secret=mark.secret,
            condition=spec.name,
            verb="has" if "noun" in held.spec.tags else "is",
            count=held.count if held.count > 1 else "",
            partner=mark.partner and play.name(mark.partner),
            until=short and until,
            note=mark.note,
        )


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
            play.tell("cleared", who, secret=secret, condition=held.spec.name)
        elif left.count != held.count:
            play.tell("recounted", who, secret=secret, condition=held.spec.name, count=left.count)
        else:
            why = "another source remains" if left.marks else why_held(sheet, left)
            play.tell("stays", who, secret=secret, condition=held.spec.name, why=why)


def _recount(play: Play, who: str, held: Held, count: int) -> None:
    """The newest marks shrink first, and the newest takes any growth."""
    counts = {}
    for mark in held.marks:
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
    play.tell("recounted", who, secret=secret, condition=held.spec.name, count=count)


def _amend_marks(play: Play, who: str, held: Held, command: Amend) -> None:
    marks = [mark for mark in held.marks if not command.marks or mark.id in command.marks]
    if not marks:
        raise Refusal(f"{held.spec.name} on {play.name(who)} has no end or secrecy of its own")
    end = command.end and starting_now(play, command.end, who)
    asked = {"end": end, "veiled": False if end else None, "secret": command.secret, "origin": command.origin}
    changes = {key: value for key, value in asked.items() if value is not None}
    ids = {mark.id for mark in marks}
    for bearer in dict.fromkeys([who, *(mark.partner for mark in marks if mark.partner)]):
        changed = [replace(mark, **changes) if mark.id in ids else mark for mark in play.get(bearer).marks]
        play.change(bearer, marks=tuple(changed))
    words = []
    if end:
        words.append(f"lasts until {end_words(end, who, play.encounter, play.pack.round_seconds)[1]}")
    if command.secret is not None:
        words.append("is secret" if command.secret else "is shown to the players")
    if command.origin is not None:
        words.append(f"comes from {play.pack.origins.get(command.origin, 'no special origin').lower()}")
    play.tell("amended", who, secret=True, condition=held.spec.name, change=listed(words))
