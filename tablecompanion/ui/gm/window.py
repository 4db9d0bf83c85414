"""The GM's window: one campaign at a time, and the player display that goes with it."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QMainWindow,
)

from tablecompanion.core.player_view import PlayerView
from tablecompanion.models.fight import Fight
from tablecompanion.session import Session
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.art import use_shelf
from tablecompanion.ui.double_clicks import guard
from tablecompanion.ui.gm.campaigns import Campaigns
from tablecompanion.ui.gm.desk import Desk
from tablecompanion.ui.gm.projector import Projector
from tablecompanion.ui.pictures import use_pictures
from tablecompanion.ui.style import dress
from tablecompanion.ui.theme import theme
from tablecompanion.ui.widgets import panned, tint

RECENT = 8
COMPACT_BELOW = 1260
TITLE_BAR = QSize(0, 36)  # A size leaves out the frame, which is unknown until the window shows.


class GmWindow(QMainWindow):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.campaigns = Campaigns(self)
        self.reopen: Path | None = None
        """The campaign to launch the app with again, once this window has closed."""
        self.projector = Projector(self, settings)
        self.players = self.projector.window
        self.projector.changed.connect(self._present)
        self.resize((self.screen().availableSize() - TITLE_BAR).boundedTo(QSize(1366, 768)))
        self.restoreGeometry(settings.layout.get("window", b""))
        self._adopt(session)

    @property
    def fight(self) -> Fight:
        return self.desk.fight

    def _adopt(self, session: Session) -> None:
        session.curtain = self.settings.curtain
        use_shelf(session.shelf)
        use_pictures(lambda key: session.history.campaign.pictures.get(key))
        self.desk = Desk(self, session)
        self.setCentralWidget(panned(self.desk))
        self.desk.view.restore_layout(self.settings)
        self._fit()
        self.fight.changed.connect(self._refresh)
        self.fight.opened.connect(self._lower_curtain)
        self.desk.turn_page()
        self.fight.replied.connect(guard().note_action)
        self.fight.changed.emit()
        if session.history.started_afresh:
            self.complain(session.history.started_afresh)
        if session.history.path:
            self.settings.last_campaign = str(session.history.path.resolve())
            self.settings.recent = list(dict.fromkeys((self.settings.last_campaign, *self.settings.recent)))[:RECENT]
            self.settings.save()

    def _fit(self) -> None:
        self.desk.top.fit(self.width() < COMPACT_BELOW)
        self.desk.view.fit(self.width() < COMPACT_BELOW)

    def showEvent(self, event: QShowEvent) -> None:
        guard().watch(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.desk.top.compact != (self.width() < COMPACT_BELOW):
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
        self.players.present(self.fight.session.player_view() if self.projector.showing else PlayerView(curtain=True))

    def _lower_curtain(self) -> None:
        """Another encounter is not shown until the GM says so."""
        if self.projector.unplugged or (self.projector.showing and self.players.view.title):
            self.fight.session.set_curtain(True, self.players.view.title)

    def complain(self, words: str) -> None:
        self.desk.commands.say(words, "strong", "alarm")

    def switch(self, session: Session, same_fight: bool = False) -> None:
        old = self.fight
        if same_fight:
            old.opened.disconnect(self._lower_curtain)
        self.desk.view.save_layout(self.settings)
        old.closing.emit()
        old.opened.emit()
        old.session.close()
        self.settings.curtain = old.session.curtain
        self._adopt(session)

    def set_text_size(self, percent: int) -> None:
        """Qt takes its scale only as it starts. All is saved, so the window simply opens again."""
        self.settings.text_size = percent
        self.settings.save()
        if (history := self.fight.session.history).path and not history.trouble:
            self.settings.display_on_launch = self.projector.showing
            self.reopen = history.path.resolve()
            if not self.close():
                self.reopen = None
        else:
            self.desk.commands.say(
                f"Text will be at {percent}% from the next launch. This campaign is not saved", "muted"
            )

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
        self.desk.view.save_layout(self.settings)
        self.settings.layout["window"] = bytes(self.saveGeometry().data())
        self.settings.save()
        self.players.close()
        self.fight.session.close()
