"""The inside of the GM's window, for one session."""

from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import (
    QStackedWidget,
    QWidget,
)

from tablecompanion.models.fight import Fight
from tablecompanion.session import Session
from tablecompanion.storage.folders import SUFFIX
from tablecompanion.ui.controls.double_clicks import guard
from tablecompanion.ui.controls.pages import show_text
from tablecompanion.ui.controls.widgets import column, row
from tablecompanion.ui.drawing.art import use_shelf
from tablecompanion.ui.drawing.paint import forget_stamps
from tablecompanion.ui.drawing.theme import GAP
from tablecompanion.ui.gm import forms
from tablecompanion.ui.gm.bars.command_bar import CommandBar
from tablecompanion.ui.gm.bars.request_bar import RequestBar
from tablecompanion.ui.gm.bars.top_bar import TopBar
from tablecompanion.ui.gm.fight_view import FightView
from tablecompanion.ui.gm.files.campaign_files import CampaignFiles
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.welcome import Welcome
from tablecompanion.ui.rules.menu import install_pack


def sources_in(data: QMimeData) -> list[Path | str]:
    files: list[Path | str] = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if files or data.hasUrls():
        return files
    return [data.text()] if data.text().strip() else []


class Workspace(QWidget):
    """Everything that belongs to one session. Opening another campaign replaces it whole."""

    def __init__(self, session: Session, player_screen: PlayerScreen, files: CampaignFiles) -> None:
        super().__init__()
        self.files, self.fight = files, Fight(session, self, seated=True)
        self.top = TopBar(self.fight, player_screen)
        self.view = FightView(self.fight, player_screen)
        self.commands = CommandBar(self.fight)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.view)
        self._foot = row(self.commands, grow=self.commands)
        body = column(self.pages, self._foot, grow=self.pages)
        body.setContentsMargins(GAP, 0, GAP, GAP)
        self.setLayout(column(self.top, body, grow=body))
        self.commands.long_answer.connect(self._show_answer)
        self.commands.line.left.connect(self.view.board.setFocus)
        self.view.inspector.damage.previewed.connect(self.commands.show_preview)
        self.view.planner.plan_dropped.connect(self.commands.warn_first)
        self.fight.opened.connect(self.turn_page)
        self.fight.rebuilt.connect(lambda: use_shelf(session.shelf))
        self.fight.rebuilt.connect(forget_stamps)
        self.top.library.clicked.connect(lambda: self.show_campaign(forms.LIBRARY))
        self.view.rescue.clicked.connect(files.choose_copy)
        self.setAcceptDrops(True)
        self._shared = player_screen.shared
        self.requests: RequestBar | None = None
        self._shared.changed.connect(self._follow_sharing)
        self._follow_sharing()

    @cached_property
    def welcome(self) -> Welcome:
        """It is made on first use, as most launches open on an encounter."""
        made = Welcome(self.fight, self.files, self.choose_import, lambda: self.show_campaign(forms.ENCOUNTERS))
        self.fight.changed.connect(made.refresh)
        self.pages.addWidget(made)
        made.refresh()
        return made

    def _follow_sharing(self) -> None:
        """The strip is made on first use. It shares the command bar's line, so that no card moves under the pointer."""
        if self.requests is None and self._shared.status.waiting:
            self.requests = RequestBar(self.fight, self._shared)
            self._foot.addWidget(self.requests, 2)
            self.requests.refresh()

    def show_campaign(self, tab: int) -> None:
        for each in self.findChildren(forms.CampaignWindow):
            each.close()
        window = forms.CampaignWindow(self.fight, self, tab)
        window.show()
        guard().watch(window)

    def import_from(self, sources: list[Path | str]) -> None:
        """While a preview is open, further files join it."""
        from tablecompanion.ui.gm.files.import_form import ImportForm  # A launch does not wait for it.

        for form in self.window().findChildren(ImportForm):
            if form.isVisible():
                form.take_more(sources)
                return
        if sources:
            ImportForm(self.fight, self, sources).show()

    def choose_import(self) -> None:
        from tablecompanion.ui.gm.files.import_form import choose_files

        self.import_from(choose_files(self))

    def paste(self) -> None:
        if sources := sources_in(QGuiApplication.clipboard().mimeData()):
            self.import_from(sources)
        else:
            self.commands.say("Copy some cells or files first", "strong", "alarm")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(sources_in(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        sources = sources_in(event.mimeData())
        paths = [each for each in sources if isinstance(each, Path)]
        campaigns = [path for path in paths if path.suffix == SUFFIX]
        folders = [path for path in paths if path.is_dir()]
        if campaigns:
            self.files.open(campaigns[0])
        elif folders:
            install_pack(self.fight, folders[0])
        else:
            self.import_from(sources)

    def turn_page(self) -> None:
        typing = self.commands.line.hasFocus()
        self.pages.setCurrentWidget(self.view if self.fight.is_open else self.welcome)
        if typing:
            return
        if self.fight.is_open:
            self.view.board.setFocus()
        else:
            self.welcome.title.setFocus()

    def _show_answer(self, lines: tuple[str, ...]) -> None:
        show_text(self, "Table Companion", lines)
