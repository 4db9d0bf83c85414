"""The right column. It holds the inspector and the log, until the sheet or the list of deeds takes its whole height."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from tablecompanion.models.planner import Planner
from tablecompanion.ui.gm.panels.inspector import Inspector

if TYPE_CHECKING:
    from tablecompanion.ui.gm.panels.deed_list import DeedList
    from tablecompanion.ui.gm.panels.use_sheet import UseSheet


class SideColumn(QStackedWidget):
    changed = Signal()
    """Another field may now take the digits."""
    left = Signal()
    """The page that had the keyboard has gone."""

    def __init__(self, planner: Planner, inspector: Inspector, usual: QWidget) -> None:
        super().__init__()
        self.planner, self.inspector, self.usual = planner, inspector, usual
        self._listing = False
        self._under_list: object = None
        """The sheet that the list was opened over. Any other takes the list's place."""
        self.addWidget(usual)
        planner.changed.connect(self._refresh)
        planner.fight.browsing.connect(self._browse)
        planner.fight.changed.connect(self._follow_fight)
        planner.fight.selection_changed.connect(self._close_list)
        planner.fight.deed_chosen.connect(self._close_list)
        planner.fight.opened.connect(self._close_list)

    @cached_property
    def sheet(self) -> "UseSheet":
        """It is made on first use, so that a launch does not wait for it."""
        from tablecompanion.ui.gm.panels.use_sheet import UseSheet

        made = UseSheet(self.planner)
        made.field_moved.connect(self.changed)
        made.left.connect(self.left)
        self.addWidget(made)
        return made

    @cached_property
    def deeds(self) -> "DeedList":
        from tablecompanion.ui.gm.panels.deed_list import DeedList

        made = DeedList(self.planner.fight)
        made.closed.connect(self._close_list)
        self.addWidget(made)
        return made

    @property
    def shows_inspector(self) -> bool:
        return self.currentWidget() is self.usual

    @property
    def _shows_sheet(self) -> bool:
        return not self.shows_inspector and self.currentWidget() is self.sheet

    @property
    def field(self) -> QLineEdit | None:
        return self.sheet.field if self._shows_sheet else None

    def outline(self, aimed: QWidget | None) -> None:
        if self._shows_sheet:
            self.sheet.outline(aimed)

    def _refresh(self) -> None:
        page: QWidget = self.usual
        if self.planner.sheet and self.planner.sheet.key != self._under_list:
            self._listing = False
        if self._listing:
            page = self.deeds
        elif self.planner.sheet:
            page = self.sheet
            self.sheet.refresh()
        if page is self.currentWidget():
            return
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            self.left.emit()  # Or Qt would hand the keyboard, and the next Enter, to some button.
        self.inspector.covered = page is not self.usual
        self.inspector.refresh()
        self.setCurrentWidget(page)
        self.changed.emit()

    def _browse(self, who: tuple[str, ...], typed: str) -> None:
        if self.planner.plan:
            self.planner.cancel()
        self._listing = True
        self._under_list = self.planner.sheet.key if self.planner.sheet else None
        self._refresh()
        self.deeds.open_for(who, typed)

    def _follow_fight(self) -> None:
        if self._listing:
            self.deeds.refresh()

    def _close_list(self) -> None:
        if self._listing:
            self._listing = False
            self._refresh()

    def step_back(self) -> None:
        if self._listing:
            self._close_list()
        else:
            self.planner.cancel()

    def show_inspector(self) -> None:
        self._close_list()
        while self.planner.sheet:
            self.planner.cancel()

    def open_tab(self, number: int) -> None:
        self.show_inspector()
        self.inspector.open_tab(number)

    def press_main(self) -> bool:
        """Whether the sheet was open to take it. The press itself can close the sheet."""
        was_open = self._shows_sheet
        if was_open and (main := self.sheet.main_button):
            main.click()
        return was_open
