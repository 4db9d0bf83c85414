"""The parts of the players' view. They hold words and numbers, and no way back to the encounter."""

from typing import Literal

from msgspec import Struct

from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.state import Reason as Reason
from tablecompanion.core.views.card_parts import Bar, Chip, Stat, Token

Tone = Literal["harm", "crit", "help", "plain"]


class Flash(Struct, frozen=True):
    """What has just happened to one card: a number or a word in large type, and a few words with it."""

    big: str
    small: str = ""
    tone: Tone = "plain"


class Pipped(Struct, frozen=True):
    condition: str
    name: str
    filled: int
    size: int
    colour: Colour


class Member(Struct, frozen=True):
    """One of a folded card's, by its number."""

    mark: str
    peril: int = 0
    out: bool = False
    active: bool = False


class PlayerCard(Struct, frozen=True):
    """`bars` are exact only if `numbered`. `to_hit` is what anyone attacking it would add, and `openings` its parts.

    `peril` runs from 0 to 2. A card with `members` stands for several namesakes, or for a mob.
    """

    name: str
    side: str
    colour: Colour
    portrait: str = ""
    out: bool = False
    active: bool = False
    turns: int = 0
    turns_left: int = 0
    health: str = ""
    bars: tuple[Bar, ...] = ()
    numbered: bool = False
    stats: tuple[Stat, ...] = ()
    chips: tuple[Chip, ...] = ()
    to_hit: str = ""
    openings: tuple[Reason, ...] = ()
    peril: int = 0
    dying: bool = False
    boss: bool = False
    pips: tuple[Pipped, ...] = ()
    penalties: tuple[Reason, ...] = ()
    notes: tuple[str, ...] = ()
    members: tuple[Member, ...] = ()
    flash: Flash | None = None


class Line(Struct, frozen=True):
    """A line of the story. Its `stress` is the part to pick out in the colour of its `tone`.

    `after` is what came of it, such as a condition or a fall.
    """

    lead: str
    stress: str = ""
    rest: str = ""
    tone: Tone = "plain"
    after: str = ""

    @property
    def words(self) -> str:
        return self.lead + self.stress + self.rest + (f" · {self.after}" if self.after else "")


class Seat(Struct, frozen=True):
    """A place in the ribbon of turns. A new round or another side begins at one with a `gap`."""

    name: str
    colour: Colour
    state: Literal["done", "now", "waiting"]
    portrait: str = ""
    count: int = 1
    gap: bool = False


class Ask(Struct, frozen=True):
    """A roll or a choice that a player owes."""

    who: str
    title: str
    dice: str = ""
    needs: int | None = None
    reasons: tuple[Reason, ...] = ()
    asks: str = ""
    choices: tuple[str, ...] = ()


class Gloss(Struct, frozen=True):
    """What a condition does."""

    name: str
    token: Token
    effect: str


class Dossier(Struct, frozen=True):
    """The statistics that the GM is showing."""

    name: str
    colour: Colour
    portrait: str
    numbers: tuple[tuple[str, str], ...]
    abilities: tuple[tuple[str, str], ...]


class Recap(Struct, frozen=True):
    """How a fight went. The table's first row is its headings."""

    headline: str
    lines: tuple[str, ...]
    table: tuple[tuple[str, ...], ...] = ()
