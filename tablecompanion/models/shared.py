"""Sharing as the GM's widgets see it. The room is opened on first use, and outlives a change of campaign."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.commands import Command
from tablecompanion.language.requests import Sharing
from tablecompanion.session import Reply, Session
from tablecompanion.sharing import OpenRoom, Room, Status


class Shared(QObject):
    changed = Signal()
    _posted = Signal(object)

    def __init__(self, open_room: OpenRoom | None, parent: QObject) -> None:
        super().__init__(parent)
        self._open_room = open_room
        self.room: Room | None = None
        self.status = Status()
        self.inviting = False
        """Whether the code is on the player display."""
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def _run(self, work: Callable[[], None]) -> None:
        work()

    def attach(self, session: Session) -> None:
        self._session = session
        session.sharing = self._handle
        if self.room:
            self.room.attach(session)

    def _handle(self, request: Sharing) -> Reply | Command:
        if self.room is None:
            if self._open_room is None:
                raise Refusal("This window was opened without sharing")
            self.room = self._open_room(self._session, self._posted.emit)
            self.room.listeners.append(self._follow)
        answer = self.room.handle(request)
        self._follow()
        return answer

    def _follow(self) -> None:
        if self.room and (status := self.room.status()) != self.status:
            self.status = status
            self.inviting &= status.on
            self.changed.emit()

    def set_inviting(self, inviting: bool) -> None:
        self.inviting = inviting and self.status.on
        self.changed.emit()

    def refresh(self) -> None:
        if self.room:
            self.room.refresh()

    def close(self) -> None:
        if self.room:
            self.room.close()
