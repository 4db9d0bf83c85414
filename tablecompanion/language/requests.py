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


class Compact(Request, frozen=True):
    old_history: bool = False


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


class Sharing(Request, frozen=True):
    """By itself, it asks how sharing stands. None of these is a step, so no key reaches a campaign."""


class Share(Sharing, frozen=True):
    """With no `port`, the last one. With 0, any that is free."""

    on: bool
    address: str = ""
    port: int | None = None


class GiveSeat(Sharing, frozen=True):
    who: tuple[str, ...]
    asks_first: bool | None = None


class TakeSeat(Sharing, frozen=True):
    who: tuple[str, ...]


class ChangeGuest(Sharing, frozen=True):
    id: int
    asks_first: bool = False
    withdrawn: bool = False


class NewLink(Sharing, frozen=True):
    pass


class Settle(Sharing, frozen=True):
    """Allow or turn down something that waits, by default the oldest. `amount` is for a bid."""

    allow: bool
    id: int = 0
    amount: int = 0


def forced(command: Command) -> Command:
    return replace(command, forced=True) if isinstance(command, AskOdds) else Force(command)
