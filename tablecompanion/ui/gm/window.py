"""The GM's window: one campaign at a time, and the player display that goes with it."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QMainWindow,
    QMessageBox,
)

from tablecompanion.core.player_view import PlayerView
from tablecompanion.core.refusal import Refusal
from tablecompanion.models.fight import Fight
from tablecompanion.session import Session
from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.folders import SUFFIX, data_folder
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.art import use_shelf
from tablecompanion.ui.gm.desk import Desk
from tablecompanion.ui.gm.projector import Projector
from tablecompanion.ui.pictures import use_pictures
from tablecompanion.ui.style import dress
from tablecompanion.ui.theme import theme
from tablecompanion.ui.widgets import tint

RECENT = 8
_FILES = f"Campaigns (*{SUFFIX});;All files (*)"


class GmWindow(QMainWindow):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.projector = Projector(self, settings)
        self.players = self.projector.window
        self.projector.changed.connect(self._present)
        self._adopt(session)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))

    @property
    def fight(self) -> Fight:
        return self.desk.fight

    def _adopt(self, session: Session) -> None:
        session.curtain = self.settings.curtain
        use_shelf(session.shelf)
        use_pictures(lambda key: session.history.campaign.pictures.get(key))
        self.desk = Desk(self, session)
        self.setCentralWidget(self.desk)
        self.fight.changed.connect(self._refresh)
        self.fight.opened.connect(self._lower_curtain)
        self.desk.turn_page()
        self.fight.changed.emit()
        if session.history.path:
            self.settings.last_campaign = str(session.history.path.resolve())
            self.settings.recent = list(dict.fromkeys((self.settings.last_campaign, *self.settings.recent)))[:RECENT]
            self.settings.save()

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
        if (self.projector.showing or self.projector.unplugged) and (
            self.players.view.cards or self.projector.unplugged
        ):
            self.fight.session.set_curtain(True, self.players.view.title)

    def complain(self, words: str) -> None:
        self.desk.commands.say(words, "strong", "alarm")

    def _may_leave(self) -> bool:
        history = self.fight.session.history
        history.save()
        if not history.trouble:
            return True
        buttons = QMessageBox.StandardButton
        words = "The latest steps are not saved. Cancel and use Campaign › Save a copy to keep them."
        return (
            QMessageBox.warning(self, "Not saved", words, buttons.Discard | buttons.Cancel, buttons.Cancel)
            == buttons.Discard
        )

    def _switch(self, session: Session) -> None:
        old = self.fight
        old.opened.emit()
        old.session.close()
        self.settings.curtain = old.session.curtain
        self._adopt(session)

    def open_campaign(self, path: Path) -> None:
        current = self.fight.session.history.path
        if (current and path.resolve() == current.resolve()) or not self._may_leave():
            return
        try:
            self._switch(Session(path, shelf=self.fight.session.shelf))
        except StorageError as error:
            self.complain(str(error))

    def choose_new(self) -> None:
        options = QFileDialog.Option.DontConfirmOverwrite
        start = str(data_folder() / f"New campaign{SUFFIX}")
        if name := QFileDialog.getSaveFileName(self, "New campaign", start, _FILES, options=options)[0]:
            path = Path(name if name.endswith(SUFFIX) else name + SUFFIX)
            if path.exists():
                self.complain(f"{path.name} already exists. Open it, or choose another name")
            else:
                self.open_campaign(path)

    def open_demo(self, game: str) -> None:
        try:
            if self._may_leave():
                self._switch(Session.demo(game, self.fight.session.shelf))
        except Refusal as fault:
            self.complain(str(fault))

    def choose_campaign(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a campaign", str(data_folder()), _FILES)[0]:
            self.open_campaign(Path(name))

    def choose_copy(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Save a copy", str(Path.home() / f"Campaign{SUFFIX}"), _FILES)[0]:
            self.save_copy(Path(name))

    def save_copy(self, path: Path) -> None:
        """From a scratch campaign, or one that cannot be saved, play goes on in the copy."""
        history = self.fight.session.history
        try:
            history.save_copy(path)
            if history.trouble or not history.path:
                self._switch(Session(path, shelf=self.fight.session.shelf))
        except StorageError as error:
            self.complain(str(error))
        else:
            self.desk.commands.say(f"Saved a copy as {path}", "muted")

    def toggle_theme(self) -> None:
        self.settings.theme = "dark" if theme().name == "light" else "light"
        self.settings.save()
        if isinstance(app := QApplication.instance(), QApplication):
            dress(app, self.settings.theme)
        for control in self.findChildren(QAbstractButton):
            tint(control)
        self.fight.changed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
            return
        self.players.close()
        self.fight.session.close()
