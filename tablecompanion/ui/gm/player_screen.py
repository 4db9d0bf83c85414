"""Putting the player display on a monitor, and keeping it off the GM's when that monitor goes."""

from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tablecompanion.models.shared import Shared
from tablecompanion.sharing import OpenRoom
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.controls.keys import IS_MAC

if TYPE_CHECKING:
    from tablecompanion.ui.player.window import PlayerWindow


class PlayerScreen(QObject):
    """Monitors are remembered by name, because a QScreen dies with its cable."""

    changed = Signal()
    redrawn = Signal()

    def __init__(self, host: QWidget, settings: Settings, open_room: OpenRoom | None = None) -> None:
        super().__init__(host)
        self.shared = Shared(open_room, self)
        """The other way to the players: their browsers."""
        self.host, self.settings = host, settings
        self.exists = False
        """Whether the display's window has been made."""
        self.unplugged = ""
        """The monitor that the display is waiting for."""
        self._on = ""
        self._awake = ExitStack()
        self._sharing = False
        self.shared.changed.connect(self._follow_sharing)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenRemoved.connect(self._removed)
            app.screenAdded.connect(self._added)

    @cached_property
    def window(self) -> "PlayerWindow":
        """It is made on first use, so that a launch does not wait for it."""
        from tablecompanion.ui.player.window import PlayerWindow

        made = PlayerWindow()
        made.reduced_motion = self.settings.reduced_motion
        made.closed.connect(self._closed)
        made.redrawn.connect(self.redrawn)
        if self.shared.inviting:
            made.invite((self.shared.status.link, self.shared.status.short))
        self.exists = True
        return made

    @property
    def showing(self) -> bool:
        return self.exists and self.window.isVisible()

    def other_screens(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen is not self.host.screen()]

    def usual_screen(self) -> QScreen | None:
        others = self.other_screens()
        for screen in others:
            if screen.name() == self.settings.player_screen:
                return screen
        return others[0] if len(others) == 1 else None

    def show_on(self, screen: QScreen | None) -> None:
        """With no screen, as an ordinary window."""
        self._hide()
        self._on, self.unplugged = screen.name() if screen else "", ""
        self.changed.emit()
        if screen:
            self.settings.player_screen = screen.name()
            self.settings.save()
            self.window.setScreen(screen)
            self.window.setGeometry(screen.geometry())
            # showFullScreen would also ask for the keyboard.
            self.window.setWindowState(Qt.WindowState.WindowFullScreen)
            self.window.setVisible(True)
        else:
            self.window.resize(self.host.screen().availableSize().boundedTo(self.window.size()))
            self.window.show()
            self.window.raise_()
        self._stay_awake()
        self._remember(self._on)
        self.changed.emit()

    def _hide(self) -> None:
        """On macOS, a window that is hidden while it is full screen leaves a black Space behind."""
        if IS_MAC:
            self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.hide()
        self.window.setWindowState(Qt.WindowState.WindowNoState)

    def _remember(self, monitor: str | None) -> None:
        if monitor != self.settings.display_was_on:
            self.settings.display_was_on = monitor
            self.settings.save()

    def come_back(self) -> None:
        """To where it was when the app last stopped. It waits for a monitor that is gone."""
        monitor = self.settings.display_was_on
        screen = next((each for each in self.other_screens() if each.name() == monitor), None)
        if screen or not monitor:
            self.show_on(screen)
        else:
            self.unplugged = monitor
            self.changed.emit()

    def close_with_the_app(self) -> None:
        monitor = self.settings.display_was_on
        self.shared.close()
        if self.exists:
            self.window.close()
        self._remember(monitor)

    def toggle_full_screen(self) -> None:
        if not self.showing:
            self.show_on(None)
        self.window.setWindowState(self.window.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._on = self.window.screen().name()
        self._remember(self._on if self.window.isFullScreen() and self.window.screen() in self.other_screens() else "")

    def set_reduced_motion(self, reduced: bool) -> None:
        self.settings.reduced_motion = self.window.reduced_motion = reduced
        self.settings.save()

    def _stay_awake(self) -> None:
        from wakepy import keep  # Slow to import, and needed only now.

        self._awake.close()
        with suppress(Exception):  # A screen that dims is no reason to stop the game.
            self._awake.enter_context(keep.presenting(on_fail="pass"))

    def _follow_sharing(self) -> None:
        """A laptop that sleeps would drop every phone."""
        if self.shared.status.on != self._sharing:
            self._sharing = self.shared.status.on
            if self._sharing:
                self._stay_awake()
            elif not self.showing:
                self._awake.close()
        if self.exists:
            status = self.shared.status
            self.window.invite((status.link, status.short) if self.shared.inviting else None)

    def _closed(self) -> None:
        if not self._sharing:
            self._awake.close()
        self.unplugged = ""
        self._hide()
        self._remember(None)
        self.changed.emit()

    def _removed(self, screen: QScreen) -> None:
        """Qt would move the display over the GM's window, or the GM's window under the display."""
        if self.showing and (screen.name() == self._on or screen is self.window.screen() or not self.other_screens()):
            self._closed()
            self.unplugged = screen.name()
            self._remember(screen.name())
            self.changed.emit()

    def _added(self, screen: QScreen) -> None:
        if self.unplugged and screen is not self.host.screen():
            self.show_on(screen)
