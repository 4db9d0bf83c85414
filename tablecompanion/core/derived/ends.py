"""Reading the end of a condition, and saying it."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import counted, match
from tablecompanion.core.model.commands import BEARER
from tablecompanion.core.model.event_parts import Ending
from tablecompanion.core.model.state import Encounter, End

PLAIN_ENDS = {"turn": End("turn"), "round": End("round"), "scene": End("scene"), "cleared": End()}
_SPAN = re.compile(r"([0-9]{1,12})\s*(\w+)")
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
    """Read `end:WHO`, `start:WHO`, `end2:WHO` (their second next turn), `3rounds` or a plain word."""
    if turn := re.fullmatch(r"(start|end)([0-9]{0,4}):(.+)", text, re.IGNORECASE):
        turns = int(turn[2] or 1)
        limits.within(turns, "The number of turns", 1, limits.TURNS)
        return End("start" if turn[1].lower() == "start" else "end", anchor_named(turn[3]), turns)
    if _SPAN.fullmatch(text):
        return End("time", at=parse_span(text, round_seconds))
    if text.lower() in PLAIN_ENDS:
        return PLAIN_ENDS[text.lower()]
    raise Unreadable(f'"{text[:60]}" is no end. Use end:WHO, start:WHO, turn, round, scene, 3rounds or cleared')


def fixed(end: End, bearer: str, encounter: Encounter) -> End:
    """Tie a requested end to its bearer and to the clock."""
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
    if end.kind == "time":
        return Ending(end, seconds_left=end.at - encounter.clock, round_seconds=round_seconds)
    anchor = encounter.find(end.anchor)
    if anchor is None:
        return Ending(end)
    return Ending(end, anchor.name, anchor_is_bearer=anchor.id == bearer)


def end_words(end: End, bearer: str, encounter: Encounter, round_seconds: int) -> tuple[str, str]:
    return ending_words(ending_of(end, bearer, encounter, round_seconds))


def ending_words(ending: Ending) -> tuple[str, str]:
    """An end for a chip, and as the rest of a sentence that starts with "until"."""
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
