"""Reading the end of a condition, and saying it."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import counted, match, suggestion
from tablecompanion.core.model.commands import BEARER
from tablecompanion.core.model.event_parts import Ending
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Encounter, End, SaveEnd, Tether

PLAIN_ENDS = {"turn": End("turn"), "round": End("round"), "scene": End("scene"), "cleared": End()}
_SPAN = re.compile(r"([0-9]{1,12})\s*(\w+)")
# A name can hold a comma too, so only one that stands before an end parts two ends.
_BETWEEN_ENDS = re.compile(
    r",(?=(?:save|while|start[0-9]*|end[0-9]*|turn|round|scene|cleared|[0-9]+\s*[a-z]+)(?:[:,]|$))", re.IGNORECASE
)
UNNAMED_SAVE = "Say which save ends it, as in save:ROLL"
_SAVE = re.compile(r"save(?::([^:]+)(?::([0-9]{1,6}))?)?", re.IGNORECASE)
_WHILE = re.compile(r"while:(.+):([^:]+)", re.IGNORECASE)
_SECONDS = {"days": 86_400, "hours": 3600, "minutes": 60}


def time_units(round_seconds: int) -> dict[str, int]:
    return {"years": 365 * 86_400, "weeks": 7 * 86_400} | _SECONDS | {"rounds": round_seconds}


@lru_cache(maxsize=256)
def parse_span(text: str, round_seconds: int) -> int:
    span = _SPAN.fullmatch(text)
    seconds = int(span[1]) * match(span[2], time_units(round_seconds), "unit of time") if span else 0
    if not 0 < seconds <= limits.GAME_SECONDS:
        raise Unreadable(f'A duration runs from 1round to 10years, unlike "{text[:60]}"')
    return seconds


def parse_end(text: str, anchor_named: Callable[[str], str], round_seconds: int) -> End:
    """Read one end, or several with commas between them. A bare `save` is left without a roll."""
    whole = End()
    for part in _BETWEEN_ENDS.split(text):
        end = _parse_one(part, anchor_named, round_seconds)
        if (end.kind != "cleared" and whole.kind != "cleared") or (end.save and whole.save):
            raise Unreadable(f'"{text[:60]}" has two ends of a kind. It can have one time, one save, and any while')
        whole = together(whole, end)
    return whole


def end_text(end: End, round_seconds: int) -> str:
    """What `parse_end` reads as this end, where each anchor is a word."""
    parts = []
    if end.kind in ("start", "end"):
        parts.append(f"{end.kind}{end.turns if end.turns > 1 else ''}:{end.anchor}")
    elif end.kind == "time":
        unit, size = next(each for each in time_units(round_seconds).items() if end.at % each[1] == 0)
        parts.append(f"{end.at // size}{unit}")
    elif end.kind != "cleared":
        parts.append(end.kind)
    if end.save:
        parts.append(
            ":".join(str(each) for each in ("save", end.save.roll, end.save.against) if each not in ("", None))
        )
    parts += [f"while:{each.who}:{each.condition}" for each in end.tethers]
    return ",".join(parts) or "cleared"


def together(old: End, new: End) -> End:
    """Both ends. Where they have the same kind of part, the new one stands."""
    timer = old if new.kind == "cleared" else new
    return replace(timer, save=new.save or old.save, tethers=tuple(dict.fromkeys((*old.tethers, *new.tethers))))


def check_end(pack: Pack, end: End) -> None:
    """A text is read without the game, so the roll and conditions that it names are checked here."""
    if end.save and not end.save.roll:
        raise Unreadable(UNNAMED_SAVE)
    if end.save and end.save.roll not in saves_of(pack):
        raise Unreadable(f'No save is called "{end.save.roll[:60]}"{suggestion(end.save.roll, saves_of(pack))}')
    for key in (tether.condition for tether in end.tethers):
        if key not in pack.conditions:
            raise Unreadable(f'No condition is called "{key[:60]}"{suggestion(key, pack.conditions)}')


def saves_of(pack: Pack) -> dict[str, str]:
    """The rolls that someone can be made to pass, with their names. Those that are just for saves come first."""
    checks = [(key, spec) for key, spec in pack.rolls.items() if spec.listed and not spec.attack and not spec.aimed]
    return {key: spec.name for key, spec in sorted(checks, key=lambda each: "save" not in each[1].tags)}


def save_name(pack: Pack, roll: str) -> str:
    """For example "Hull save"."""
    spec = pack.rolls[roll]
    return spec.name if "save" in spec.tags else f"{spec.name} {pack.dice.save}"


def _parse_one(text: str, anchor_named: Callable[[str], str], round_seconds: int) -> End:
    """`end:WHO`, `start:WHO`, `end2:WHO` (their second next turn), `3rounds`, `save:ROLL:N`, `while:WHO:CONDITION`."""
    if save := _SAVE.fullmatch(text):
        return End(save=SaveEnd(save[1] or "", int(save[2]) if save[2] else None))
    if tether := _WHILE.fullmatch(text):
        return End(tethers=(Tether(anchor_named(tether[1]), tether[2]),))
    if turn := re.fullmatch(r"(start|end)([0-9]{0,4}):(.+)", text, re.IGNORECASE):
        turns = int(turn[2] or 1)
        limits.within(turns, "The number of turns", 1, limits.TURNS)
        return End("start" if turn[1].lower() == "start" else "end", anchor_named(turn[3]), turns)
    if _SPAN.fullmatch(text):
        return End("time", at=parse_span(text, round_seconds))
    if text.lower() in PLAIN_ENDS:
        return PLAIN_ENDS[text.lower()]
    known = "end:WHO, start:WHO, turn, round, scene, 3rounds, save:ROLL, while:WHO:CONDITION or cleared"
    raise Unreadable(f'"{text[:60]}" is no end. Use {known}')


def fixed(end: End, bearer: str, encounter: Encounter) -> End:
    """Tie a requested end to its bearer and to the clock."""
    tethers = tuple(replace(each, who=bearer) if each.who == BEARER else each for each in end.tethers)
    end = replace(end, tethers=tethers)
    if end.kind == "time":
        return replace(end, at=encounter.clock + end.at)
    return replace(end, anchor=bearer) if end.anchor == BEARER else end


def span_words(seconds: int, round_seconds: int) -> str:
    if seconds < 10 * round_seconds or (seconds < 600 and seconds % 60):
        return counted(-(-seconds // round_seconds), "round")
    unit, size = next(
        (each for each in _SECONDS.items() if seconds >= 2 * each[1] or seconds == each[1]), ("minutes", 60)
    )
    return counted(round(seconds / size, 1), unit[:-1])


def clock_words(seconds: int) -> str:
    day, rest = divmod(seconds, 86_400)
    return f"Day {day + 1}, {rest // 3600:02}:{rest // 60 % 60:02}:{rest % 60:02}"


def ending_of(end: End, bearer: str, encounter: Encounter, round_seconds: int) -> Ending:
    holders = tuple(holder.name if (holder := encounter.find(each.who)) else "" for each in end.tethers)
    if end.kind == "time":
        return Ending(end, seconds_left=end.at - encounter.clock, round_seconds=round_seconds, holders=holders)
    anchor = encounter.find(end.anchor)
    if anchor is None:
        return Ending(end, holders=holders)
    return Ending(end, anchor.name, anchor_is_bearer=anchor.id == bearer, holders=holders)


def end_words(end: End, bearer: str, encounter: Encounter, round_seconds: int) -> tuple[str, str]:
    return ending_words(ending_of(end, bearer, encounter, round_seconds))


def ending_words(ending: Ending) -> tuple[str, str]:
    """An end for a chip, and as the rest of a sentence that starts with "until"."""
    end = ending.end
    parts = []
    if end.save:
        number = "" if end.save.against is None else f" ({end.save.against})"
        parts.append(("save ends", f"it passes the {end.save.name}{number} at the end of a turn"))
    for tether, holder in zip(end.tethers, ending.holders, strict=True):
        if holder:
            short = f"held by {holder}" if tether.mark else f"while {tether.name}"  # Only a casting has a mark.
            parts.append((short, f"{tether.name} ends on {holder}"))
    timer = _timer_words(ending)
    if timer[0] or not parts:
        parts.append(timer)
    return parts[0][0], ", or ".join(long for _, long in parts)


def lasting_words(ending: Ending) -> str:
    """How long it lasts, in a few words that can follow a condition's name on the players' screen."""
    end = ending.end
    if end.save:
        return "until it saves"
    if end.kind == "time" and ending.seconds_left > 0:
        return f"for {span_words(ending.seconds_left, ending.round_seconds)}"
    if end.kind in ("time", "round"):
        return "for this round"
    if end.kind == "scene":
        return "for the scene"
    if end.kind == "turn" or (end.kind == "end" and end.turns == 0):
        return "until this turn ends"
    if not ending.anchor:
        return ""
    whose = "its" if ending.anchor_is_bearer else f"{ending.anchor}'s"
    if end.turns > 1:
        return f"for {end.turns} of {whose} turns"
    return f"until {whose} next turn ends" if end.kind == "end" else f"until {whose} next turn"


def _timer_words(ending: Ending) -> tuple[str, str]:
    end = ending.end
    if end.kind == "time" and ending.seconds_left <= 0:
        return "this round", "the order comes round to where it began"
    if end.kind == "time":
        span = span_words(ending.seconds_left, ending.round_seconds)
        return span, f"{span} from now"
    if end.kind == "cleared":
        return "", "cleared"
    if end.kind == "scene":
        return "scene", "the end of the scene"
    if end.kind == "round":
        return "this round", "the end of this round"
    if end.kind == "turn" or end.turns == 0:
        return "this turn", "the end of this turn"
    if not ending.anchor:
        return "", "cleared"
    later = "next turn" if end.turns == 1 else f"turn, {end.turns} turns from now"
    short = "next turn" if end.turns == 1 else f"{end.turns} turns"
    if not ending.anchor_is_bearer:
        short = f"{ending.anchor}'s turn"
    return short, f"the {end.kind} of {ending.anchor}'s {later}"
