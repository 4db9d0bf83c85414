"""The ends that are on offer for a condition or a label."""

from tablecompanion.core.derived.ends import span_words
from tablecompanion.core.model.commands import BEARER
from tablecompanion.core.model.state import End
from tablecompanion.models.fight import Fight

PLAIN = {
    "The end of this turn": End("turn"),
    "The end of this round": End("round"),
    "The end of the scene": End("scene"),
    "It is cleared": End(),
}


def spans(round_seconds: int) -> dict[str, End]:
    lengths = [round_seconds * rounds for rounds in (2, 3, 5, 10)] + [600, 7200]
    return {span_words(seconds, round_seconds): End("time", at=seconds) for seconds in lengths}


def quick_ends(fight: Fight, who: tuple[str, ...]) -> dict[str, End]:
    """The bearer's next turn, the acting combatant's next turn, and the scene."""
    bearer = fight.encounter.find(who[0]) if len(who) == 1 else None
    ends = {f"{bearer.name}'s next turn" if bearer else "Their own next turn": End("end", BEARER, 1)}
    if (active := fight.active) and active is not bearer:
        ends[f"{active.name}'s next turn"] = End("end", active.id, 1)
    return ends | {"The scene": End("scene")}
