"""What an encounter remembers for the players: its last few public moments, and each character's totals."""

from typing import Literal

from msgspec import Struct

BeatKind = Literal[
    "hit",
    "crit",
    "miss",
    "pass",
    "fail",
    "result",
    "damage",
    "heal",
    "gain",
    "fall",
    "rise",
    "appear",
    "act",
    "scene",
    "wait",
]


class Beat(Struct, frozen=True, omit_defaults=True):
    """Something that the players saw happen to `who`. Combatants are held by id, so that later secrets still hide them.

    `words` names the attack, roll, result or condition, and `about` the roll that a result came from. `dealt` is all
    that players may know of damage to a side whose numbers are hidden. A beat that can be taken back has an `id`.
    """

    kind: BeatKind
    who: str = ""
    by: str = ""
    words: str = ""
    about: str = ""
    dealt: int = 0
    taken: int = 0
    types: tuple[str, ...] = ()
    id: str = ""
    seconds: int = 0
    step: int = 0  # Only steps with a beat are counted, so that a secret one leaves no gap.
    turn: str = ""  # The turn that the players saw at the time.
    harmless: bool = False  # A result that is only the name of how a roll went.


class CloseCall(Struct, frozen=True, omit_defaults=True):
    """How little health was left, as a share of all of it and in words."""

    share: float
    words: str


class Tally(Struct, frozen=True, omit_defaults=True):
    """`before_last` is the closest call as it was before the beat `last`, in case that is taken back."""

    dealt: int = 0
    taken: int = 0
    crits: int = 0
    closest: CloseCall | None = None
    last: str = ""
    before_last: CloseCall | None = None


class Credit(Struct, frozen=True, omit_defaults=True):
    """What one blow added to the tallies."""

    id: str
    who: str
    taken: int = 0
    by: str = ""
    dealt: int = 0
