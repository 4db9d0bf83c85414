"""What a line can ask of the session, beyond the commands that an encounter takes."""

from dataclasses import dataclass, replace
from typing import Literal

from tablecompanion.core.commands import Command, Force, Roll


@dataclass(frozen=True)
class Request(Command):
    pass


@dataclass(frozen=True)
class Curtain(Request):
    """Not a step, so that no undo can lift it."""

    down: bool


@dataclass(frozen=True)
class Import(Request):
    path: str
    to_library: bool = False
    join_party: bool = False
    again: bool = False


Exported = Literal["encounter", "roster", "log", "players-log"]


@dataclass(frozen=True)
class Export(Request):
    what: Exported
    path: str


@dataclass(frozen=True)
class Reload(Request):
    """Read the packs afresh."""


@dataclass(frozen=True)
class Undo(Request):
    pass


@dataclass(frozen=True)
class Redo(Request):
    pass


@dataclass(frozen=True)
class ReverseLatest(Request):
    who: str


@dataclass(frozen=True)
class AskOdds(Request):
    roll: Roll
    forced: bool = False


@dataclass(frozen=True)
class Tell(Request):
    """Lines to show. Nothing changes."""

    lines: tuple[str, ...]


def forced(command: Command) -> Command:
    return replace(command, forced=True) if isinstance(command, AskOdds) else Force(command)
