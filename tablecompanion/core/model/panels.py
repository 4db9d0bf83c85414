"""A view that a game describes as data, for the window to draw: tables of words, controls and bars."""

from msgspec import Struct

from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.pack import Colour


class Words(Struct, frozen=True):
    text: str
    aside: str = ""
    colour: Colour | None = None
    strong: bool = False
    wraps: bool = False


class Control(Struct, frozen=True):
    """Edits a value of a combatant's, or with no `who` of the scene's."""

    who: str
    value: str


class Meter(Struct, frozen=True):
    """One bar of a chart. Its `parts` lie end to end, each a share of the whole width."""

    text: str
    parts: tuple[tuple[float, Colour], ...]


class Press(Struct, frozen=True):
    """A button that carries a command. A `Do` that needs more opens the sheet first."""

    text: str
    command: Command
    hint: str = ""
    main: bool = False


Cell = Words | Control | Meter | Press | None


class Grid(Struct, frozen=True):
    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


class Strip(Struct, frozen=True):
    cells: tuple[Cell, ...]


class Happenings(Struct, frozen=True):
    """Events, to be put into words as the log would."""

    heading: str
    events: tuple[Event, ...]


class Bulletin(Struct, frozen=True):
    """For the player display: `lines` under its heading, and `notes` on cards, by their combatants' ids."""

    lines: tuple[str, ...] = ()
    notes: dict[str, str] = {}


Panel = tuple[Grid | Strip | Happenings, ...]
