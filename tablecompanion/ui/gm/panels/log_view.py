"""The log. A damage or condition line has a button that reverses just that."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from tablecompanion.core.model.commands import Reverse
from tablecompanion.core.model.events import Reversal
from tablecompanion.language.narration import NOTICES
from tablecompanion.models.fight import Fight
from tablecompanion.models.keyed import Index
from tablecompanion.models.log import LogRow
from tablecompanion.ui.controls.widgets import Menu, breakable, give_viewport, tip
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, SMALL, Theme, theme

TEXT, BUTTON, INDENT = BODY - 1, 50, 8
_POINTED = QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus
_HEADINGS = ("round", "phase", "turn", "finished", "new")
_QUIET = ("asked", "follows", "implied", "rolled", "noted", "counter", "amended")


def _reversible(row: LogRow) -> Reversal | None:
    return None if row.reversed else row.event.reversal


def _colour(kind: str, struck: bool, t: Theme) -> str:
    if kind in NOTICES or kind == "round":
        return t.inks["amber"]
    if kind == "defeated":
        return t.inks["red"]
    return t.muted if struck or kind in _QUIET else t.text


def _text_width(width: int, button: bool) -> int:
    """A line that can be reversed, or has been, leaves room for the button."""
    return width - INDENT - (BUTTON if button else INDENT)


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self.view, self.rows = view, view.fight.log

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect = self.rows.rows[index.row()], option.rect
        pointed = (self.view.underMouse() or self.view.hasFocus()) and bool(option.state & _POINTED)
        look = rect.width(), rect.height(), self.view.devicePixelRatioF(), theme()
        painter.drawPixmap(
            rect.topLeft(), _picture(row.text, row.event.kind, row.reversed, bool(_reversible(row)), pointed, *look)
        )


@lru_cache(maxsize=48)
def _picture(
    text: str, kind: str, struck: bool, button: bool, pointed: bool, width: int, height: int, ratio: float, t: Theme
) -> QPixmap:
    def painting(painter: QPainter) -> None:
        rect, heading = QRectF(0, 0, width, height), kind in _HEADINGS
        if pointed:
            paint.box(painter, rect, 5, t.card)
        colour = _colour(kind, struck, t)
        words = rect.translated(0, 7) if heading else rect.translated(INDENT, 2)
        words.setWidth(_text_width(width, button or struck))
        paint.paragraph(painter, words, breakable(text), TEXT, colour, heading)
        if struck:
            length = min(words.width(), paint.width_of(text, TEXT))
            painter.drawLine(int(words.x()), int(words.y() + 8), int(words.x() + length), int(words.y() + 8))
        if button:
            place = QRectF(width - BUTTON, 1, BUTTON - 2, 17)
            paint.text(painter, place, "Reverse", SMALL, t.text if pointed else t.muted, align=paint.RIGHT)

    return paint.picture_of(width, height, ratio, painting)


class LogView(QTableView):
    """A table of one column, because a list view measures every row again whenever one is added."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        give_viewport(self)
        self.fight, self._following = fight, True
        self.setAccessibleName("Log")
        self.setModel(fight.log)
        self.setItemDelegate(_LineDelegate(self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setMinimumSectionSize(1)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self._measured_at = 0
        self._unmeasured: set[str] = set()
        fight.log.rowsInserted.connect(self._take_in)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._follow)
        bar.actionTriggered.connect(self._scrolled)
        fight.changed.connect(self._to_latest)

    def _to_latest(self) -> None:
        self._following = True
        self._measure_new()
        self._follow()

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()
        if bar.sliderPosition() == 0:
            self._show_earlier()

    def _show_earlier(self) -> None:
        self._following = False
        if added := self.fight.log.show_earlier(self.fight.session.history):
            self._measure_new()
            self.scrollTo(self.fight.log.index(added), QAbstractItemView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.viewport().width() != self._measured_at:
            self._measured_at = self.viewport().width()
            self._measure(range(len(self.fight.log.rows)))

    def _take_in(self, _: QModelIndex, first: int, last: int) -> None:
        self._unmeasured.update(row.key for row in self.fight.log.rows[first : last + 1])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._measure_new()
        self._follow()

    def _measure_new(self) -> None:
        """While the sheet covers the log, its new lines wait to be measured."""
        if self._unmeasured and self.isVisible():
            waiting, self._unmeasured = self._unmeasured, set()
            self._measure([at for at, row in enumerate(self.fight.log.rows) if row.key in waiting])

    def _measure(self, places: Iterable[int]) -> None:
        if self._measured_at:
            with QSignalBlocker(self.verticalHeader()):  # Or the view would paint itself again a moment later.
                self._set_heights(places)
        self.executeDelayedItemsLayout()
        self.updateGeometries()
        self.viewport().update()

    def _set_heights(self, places: Iterable[int]) -> None:
        for at in places:
            row = self.fight.log.rows[at]
            heading = row.event.kind in _HEADINGS
            width = _text_width(self._measured_at, row.event.reversal is not None)
            height = paint.wrapped_height(breakable(row.text), TEXT, width, heading)
            self.setRowHeight(at, int(height) + (9 if heading else 4))

    def _reversal(self, index: QModelIndex) -> Reversal | None:
        return _reversible(self.fight.log.rows[index.row()]) if index.isValid() else None

    def _button_under(self, point: QPoint) -> Reversal | None:
        return self._reversal(self.indexAt(point)) if point.x() >= self.viewport().width() - BUTTON else None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            reversal = self._reversal(self.indexAt(event.pos()))
            words = tip(f"Reverse just this: {reversal.what}", "Later play is kept.") if reversal else ""
            QToolTip.showText(event.globalPos(), words, self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (reversal := self._button_under(event.position().toPoint())):
            self.fight.send(Reverse(reversal))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if reversal := self._reversal(self.indexAt(event.pos()) if by_mouse else self.currentIndex()):
            menu = Menu(self)
            menu.offer(f"Reverse just this: {reversal.what}", lambda: self.fight.send(Reverse(reversal)))
            menu.pop(event.globalPos())

    def take_focus(self) -> None:
        self.setCurrentIndex(self.fight.log.index(len(self.fight.log.rows) - 1))
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (reversal := self._reversal(self.currentIndex())):
            self.fight.send(Reverse(reversal))
            return
        if event.key() == Qt.Key.Key_Up and self.currentIndex().row() == 0:
            self._show_earlier()
        super().keyPressEvent(event)
