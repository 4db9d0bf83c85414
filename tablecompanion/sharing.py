"""What the window and a script know of sharing. `web` does the work, and `cli` hands it to them."""

from collections.abc import Callable
from typing import Literal, Protocol

from msgspec import Struct

from tablecompanion.core.model.commands import Command
from tablecompanion.language.requests import Sharing
from tablecompanion.session import Reply, Session

Post = Callable[[Callable[[], None]], None]
"""Has some work done on the session's own thread. It can be called from any."""


class Guest(Struct, frozen=True):
    """A seat, or a screen that was admitted. `id` is not its key. `here` counts its open pages."""

    id: int
    name: str
    is_seat: bool
    here: int
    was_here: bool
    asks_first: bool = False


class Waiting(Struct, frozen=True):
    """Something for the GM to settle. A `bid` takes a number, and `forced` is for one that the rules forbid."""

    id: int
    kind: Literal["seat", "screen", "step", "bid"]
    words: str
    doubt: str = ""
    forced: bool = False


class Status(Struct, frozen=True):
    """`watching` counts the pages that came by the link, and have no seat."""

    link: str = ""
    short: str = ""
    address: str = ""
    guests: tuple[Guest, ...] = ()
    watching: int = 0
    waiting: tuple[Waiting, ...] = ()

    @property
    def on(self) -> bool:
        return bool(self.link)


class Room(Protocol):
    listeners: list[Callable[[], None]]
    """They are told whenever the status may have changed."""

    def status(self) -> Status: ...

    def addresses(self) -> list[str]:
        """Those of this computer, the likeliest first."""

    def handle(self, request: Sharing) -> Reply | Command:
        """A command is the step that the GM has just allowed."""

    def attach(self, session: Session) -> None: ...

    def refresh(self) -> None:
        """What the players see has changed, though no command was given."""

    def close(self) -> None: ...


OpenRoom = Callable[[Session, Post], Room]
