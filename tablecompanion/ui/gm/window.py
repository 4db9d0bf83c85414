"""The GM's window: one campaign at a time, and the player display that goes with it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QMainWindow,
)

from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.language.requests import Curtain
from tablecompanion.models.fight import Fight
from tablecompanion.session import Session
from tablecompanion.sharing import OpenRoom
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.controls.double_clicks import guard
from tablecompanion.ui.controls.widgets import panned, tint
from tablecompanion.ui.drawing.art import use_shelf
from tablecompanion.ui.drawing.pictures import use_pictures
from tablecompanion.ui.drawing.style import dress
from tablecompanion.ui.drawing.theme import theme
from tablecompanion.ui.gm.files.campaign_files import CampaignFiles
from tablecompanion.ui.gm.menus import Menus
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.workspace import Workspace

if TYPE_CHECKING:
    from tablecompanion.ui.player.window import PlayerWindow

RECENT = 8
COMPACT_BELOW = 1260
TITLE_BAR = QSize(0, 36)  # A size leaves out the frame, which is unknown until the window shows.


class GmWindow(QMainWindow):
    def __init__(self, session: Session, settings: Settings, open_room: OpenRoom | None = None) -> None:
        super().__init__()
        self.settings = settings
        self.campaigns = CampaignFiles(self, self)
        self.reopen: Path | None = None
        """The campaign to launch the app with again, once this window has closed."""
        self.player_screen = PlayerScreen(self, settings, open_room)
        self.player_screen.changed.connect(self._present)
        self.resize((self.screen().availableSize() - TITLE_BAR).boundedTo(QSize(1366, 768)))
        self.restoreGeometry(settings.layout.get("window", b""))
        self._adopt(session)

    @property
    def fight(self) -> Fight:
        return self.workspace.fight

    @property
    def players(self) -> "PlayerWindow":
        return self.player_screen.window

    def _adopt(self, session: Session) -> None:
        session.curtain, session.turn_timer = self.settings.curtain, self.settings.turn_timer
        self.player_screen.shared.attach(session)
        use_shelf(session.shelf)
        use_pictures(lambda key: session.history.campaign.pictures.get(key))
        self.workspace = Workspace(session, self.player_screen, self.campaigns)
        self.menus = Menus(self.workspace, self)
        self.setCentralWidget(panned(self.workspace))
        self.workspace.view.restore_layout(self.settings)
        self._fit()
        self.fight.changed.connect(self._refresh)
        self.workspace.view.planner.rolls_announced.connect(self._present)
        self._present()
        self.workspace.turn_page()
        self.fight.replied.connect(guard().note_action)
        self.fight.changed.emit()
        if session.history.started_afresh:
            self.complain(session.history.started_afresh)
        if session.history.path:
            self.settings.last_campaign = str(session.history.path.resolve())
            self.settings.recent = list(dict.fromkeys((self.settings.last_campaign, *self.settings.recent)))[:RECENT]
            self.settings.save()

    def _fit(self) -> None:
        self.workspace.top.fit(self.width() < COMPACT_BELOW)
        self.workspace.view.fit(self.width() < COMPACT_BELOW)

    def showEvent(self, event: QShowEvent) -> None:
        guard().watch(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.workspace.top.compact != (self.width() < COMPACT_BELOW):
            self._fit()

    def _refresh(self) -> None:
        # Qt reads [*] in a title as its own placeholder, unless it is doubled.
        title = self.fight.encounter.title.replace("[*]", "[*][*]") if self.fight.is_open else ""
        self.setWindowTitle(f"{title} – Table Companion" if title else "Table Companion")
        self._present()
        if self.fight.session.curtain != self.settings.curtain:
            self.settings.curtain = self.fight.session.curtain
            self.settings.save()

    def _present(self) -> None:
        """A hidden display is blank, so that it cannot reopen on a stale view."""
        self.fight.session.watched = self.player_screen.showing or bool(self.player_screen.unplugged)
        self.player_screen.shared.refresh()
        if self.player_screen.showing:
            self.players.present(self.fight.session.player_view())
        elif self.player_screen.exists:
            self.players.present(PlayerView(curtain=True))

    def bring_back_the_display(self) -> None:
        """Behind the curtain, as the table may have changed since. A new text size reopens it just as it was."""
        if self.settings.display_was_on is None and not self.settings.display_on_launch:
            return
        if not self.settings.display_on_launch:
            self.fight.send(Curtain(down=True))
        self.settings.display_on_launch = False
        self.player_screen.come_back()

    def complain(self, words: str) -> None:
        self.workspace.commands.say(words, "strong", "alarm")

    def mention(self, words: str) -> None:
        self.workspace.commands.say(words, "muted")

    @property
    def desk(self) -> Workspace:
        """The first release's name for the workspace."""
        return self.workspace

    @property
    def projector(self) -> PlayerScreen:
        """The first release's name for the player screen."""
        return self.player_screen

    def switch(self, session: Session, same_fight: bool = False) -> None:
        old = self.fight
        if not same_fight:
            old.session.cover_for_a_change()
        self.workspace.view.save_layout(self.settings)
        old.closing.emit()
        old.opened.emit()
        old.session.close()
        self.settings.curtain = old.session.curtain
        session.history.work_in_the_background()
        self._adopt(session)

    def set_text_size(self, percent: int) -> None:
        """Qt takes its scale only as it starts. All is saved, so the window simply opens again."""
        self.settings.text_size = percent
        self.settings.save()
        history = self.fight.session.history
        if not history.path or history.trouble:
            self.mention(f"Text will be at {percent}% from the next launch. This campaign is not saved")
            return
        self.settings.display_on_launch = self.player_screen.showing
        self.reopen = history.path.resolve()
        if not self.close():
            self.reopen = None

    def toggle_theme(self) -> None:
        self.settings.theme = "dark" if theme().name == "light" else "light"
        self.settings.save()
        if isinstance(app := QApplication.instance(), QApplication):
            dress(app, self.settings.theme)
        for control in self.findChildren(QAbstractButton):
            tint(control)
        self.fight.changed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.campaigns.may_leave():
            event.ignore()
            return
        self.workspace.view.save_layout(self.settings)
        self.settings.layout["window"] = bytes(self.saveGeometry().data())
        self.settings.save()
        self.player_screen.close_with_the_app()
        self.fight.session.close()
