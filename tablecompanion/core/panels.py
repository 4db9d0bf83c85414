"""A view that a game describes as data, for the window to draw: tables of words, controls and bars."""

from dataclasses import dataclass

from tablecompanion.core.commands import Command
from tablecompanion.core.events import Event
from tablecompanion.core.pack import Colour


@dataclass(frozen=True)
class Words:
    text: str
    aside: str = ""
    colour: Colour | None = None
    strong: bool = False
    wraps: bool = False


@dataclass(frozen=True)
class Control:
    """Edits a value of a combatant's, or with no `who` of the scene's."""

    who: str
    value: str


@dataclass(frozen=True)
class Meter:
    """One bar of a chart. Its `parts` lie end to end, each a share of the whole width."""

    text: str
    parts: tuple[tuple[float, Colour], ...]


@dataclass(frozen=True)
class Press:
    """A button that carries a command. A `Do` opens its action's form first."""

    text: str
    command: Command
    hint: str = ""
    main: bool = False


Cell = Words | Control | Meter | Press | None


@dataclass(frozen=True)
class Grid:
    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Strip:
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Happenings:
    """Events, to be put into words as the log would."""

    heading: str
    events: tuple[Event, ...]


Panel = tuple[Grid | Strip | Happenings, ...]
