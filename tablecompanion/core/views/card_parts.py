"""The pieces that both screens draw. They hold words and numbers, and no way back to the encounter."""

from msgspec import Struct

from tablecompanion.core.model.pack import Colour, Shape


class Token(Struct, frozen=True):
    """`art` names a drawing: `id`, `game/id` or `picture:hash`, or nothing for a label. An implied token is hollow."""

    game: str
    art: str
    shape: Shape
    colour: Colour
    hollow: bool = False


class Chip(Struct, frozen=True):
    """A condition on a card: `note` is its count, partner and end in brief, and the rest says it in full."""

    id: str
    name: str
    token: Token
    count: int = 0
    note: str = ""
    effect: str = ""
    why: str = ""
    until: str = ""
    secret: bool = False
    pending: bool = False
    aside: str = ""  # The `note` without its end,
    lasts: str = ""  # and that end in words that cannot be misread.


class Pips(Struct, frozen=True):
    value: str
    name: str
    left: int
    total: int


class Bar(Struct, frozen=True):
    value: str
    limit_value: str
    name: str
    now: int
    limit: int
    colour: Colour
    pips: Pips | None = None
    ticks: tuple[int, ...] = ()


class Stat(Struct, frozen=True):
    value: str
    name: str
    short: str
    shown: str
    why: str
    changed: bool
    numeric: bool
