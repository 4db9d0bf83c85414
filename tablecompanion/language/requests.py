"""What a line can ask of the session, beyond the commands that an encounter takes."""

from typing import Literal

from msgspec.structs import replace

from tablecompanion.core.model.commands import Command, Force, Roll


class Request(Command, frozen=True):
    pass


class Curtain(Request, frozen=True):
    """Not a step, so that no undo can lift it."""

    down: bool


class Import(Request, frozen=True):
    path: str
    to_library: bool = False
    join_party: bool = False
    again: bool = False
    side: str = ""
    encoding: str = ""


Exported = Literal["encounter", "roster", "log", "players-log", "summary"]


class Export(Request, frozen=True):
    what: Exported
    path: str


class Reload(Request, frozen=True):
    """Read the packs afresh."""


class Undo(Request, frozen=True):
    pass


class Redo(Request, frozen=True):
    pass


class ReverseLatest(Request, frozen=True):
    who: str


class AskOdds(Request, frozen=True):
    roll: Roll
    forced: bool = False


class Tell(Request, frozen=True):
    """Lines to show. Nothing changes."""

    lines: tuple[str, ...]


def forced(command: Command) -> Command:
    return replace(command, forced=True) if isinstance(command, AskOdds) else Force(command)
