"""The smaller facts that happenings are made of."""

from typing import Literal

from tablecompanion.core.model.state import End, Result, Stored

# fmt: off
EventKind = Literal[
    "added", "aliased", "already", "amended", "answered", "asked", "auto-failed",
    "auto-roll", "cleared", "cleared-all", "concealed", "counter", "damaged", "damaged-elsewhere",
    "defeated", "delegated", "did", "expired", "finished", "follows", "forced",
    "gained", "handed-over", "healed", "implied", "initiative", "interrupted", "lapsed",
    "manual-roll", "new", "nobody", "noted", "outlasted", "over-time", "pending",
    "pending-count", "phase", "recounted", "reminder", "removed", "renamed", "reordered",
    "repertoire", "reserved", "result", "retimed", "retitled", "revealed", "reversed",
    "revived", "rolled", "round", "said", "set", "shifted", "skipped",
    "stays", "taken-back", "turn", "turn-end", "unreversed", "updated", "waited",
    "outcome",
]
# fmt: on

PartyReason = Literal[
    "fight-paused",
    "changed-during-fight",
    "changed-after-scene",
    "cannot-go-back",
    "fights-clash",
    "change-stays-behind",
    "old-scene-replaces",
    "reset-takes-back",
    "deleted-unfinished",
]
LOSSES: tuple[PartyReason, ...] = (
    "fights-clash",
    "change-stays-behind",
    "old-scene-replaces",
    "reset-takes-back",
    "deleted-unfinished",
)
"""The reasons for which the party loses a change."""


class Difference(Stored, frozen=True):
    """A value before and after, each as the pack shows it."""

    value: str
    old: str
    new: str


class Ending(Stored, frozen=True):
    """An end with all that it takes to say it. `anchor` is a name, which is empty if that one has left."""

    end: End
    anchor: str = ""
    anchor_is_bearer: bool = False
    seconds_left: int = 0
    round_seconds: int = 0
    holders: tuple[str, ...] = ()  # The name for each of its tethers.


class TargetResult(Stored, frozen=True):
    """What a use came to for one target. `taken` is the damage that got through."""

    who: str
    name: str
    result: Result | None = None
    total: int | None = None
    taken: int | None = None
    label: str = ""  # The name of its outcome, where the roll has its own.


class DamageStep(Stored, frozen=True):
    """One thing that befell an amount. `by` names its cause, and `number` is the factor or the points."""

    what: Literal[
        "converted",
        "immune",
        "halved",
        "vulnerable",
        "multiplied",
        "armor",
        "armor-skipped",
        "resisted",
        "resistance-skipped",
        "absorbed",
        "raised",
        "added",
        "thresholds",
    ]
    by: str = ""
    number: int = 0


class DamagePart(Stored, frozen=True):
    """One amount, as it was dealt and as it was taken."""

    dealt: int
    dealt_type: str
    taken: int
    taken_type: str
    steps: tuple[DamageStep, ...] = ()


class Remnant(Stored, frozen=True):
    """Something that reversing a line of the log could not take back."""

    what: Literal["answer", "ties", "later-defeat", "pip", "value", "ended-condition", "partner-gone", "arrival"]
    name: str = ""
    amount: float = 0


class MemberChanges(Stored, frozen=True):
    """A party member, and the names of the parts of it that are concerned."""

    name: str
    parts: tuple[str, ...] = ()
