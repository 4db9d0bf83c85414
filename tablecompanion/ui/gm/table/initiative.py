"""The initiative list. Clicking a name selects, and only a pip starts a turn. A ranked order can be dragged."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from tablecompanion.core.model.commands import Reorder
from tablecompanion.core.views.cards import Card
from tablecompanion.models.cards import Heading
from tablecompanion.models.fight import Fight
from tablecompanion.models.keyed import Index
from tablecompanion.ui.cards.card_paint import paint_turn_pip
from tablecompanion.ui.controls.widgets import MOVING_KEYS, give_viewport, tip
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, SMALL, Theme, ink, theme
from tablecompanion.ui.gm.table.card_menus import card_menu, set_rank
from tablecompanion.ui.gm.table.card_spots import click_turn, turn_hint

ROW, LOW_ROW, HEADING, PIP = 35, 27, 26, 22


def pip_rects(row: QRect, card: Card) -> list[QRectF]:
    width = min(PIP, row.width() * 0.5 / max(1, card.turns))
    return [QRectF(row.right() - 3 - width * (card.turns - n), row.y(), width, row.height()) for n in range(card.turns)]


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: "Initiative") -> None:
        super().__init__(view)
        self.view, self.fight = view, view.fight

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_heading = isinstance(self.fight.initiative.rows[index.row()], Heading)
        return QSize(50, HEADING if is_heading else self.view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, row = option.rect, self.fight.initiative.rows[index.row()]
        chosen = isinstance(row, Card) and row.id in self.fight.selected_ids
        look = rect.width(), rect.height(), self.view.devicePixelRatioF(), theme()
        focused = self.view.hasFocus() and index == self.view.currentIndex()
        painter.drawPixmap(rect.topLeft(), _picture(row, chosen, focused, *look))


@lru_cache(maxsize=64)
def _picture(
    row: Card | Heading, chosen: bool, focused: bool, width: int, height: int, ratio: float, _: Theme
) -> QPixmap:
    return paint.picture_of(width, height, ratio, partial(_paint_row, QRect(0, 0, width, height), row, chosen, focused))


def _edge(card: Card, focused: bool) -> str | None:
    if card.active:
        return ink("amber")
    return theme().muted if focused else None


def _aside(card: Card) -> str:
    if card.out:
        return card.out
    return f"secret  {card.rank}".strip() if card.secret else card.rank


def _still_to_act(card: Card) -> bool:
    """One who acts on another's turn has no turns of its own, but does act once."""
    turns = 1 if card.acts_with and not card.turns else card.turns
    return card.active or card.acted < turns


def _paint_row(place: QRect, row: Card | Heading, chosen: bool, focused: bool, painter: QPainter) -> None:
    t, rect = theme(), QRectF(place)
    if isinstance(row, Heading):
        paint.text(painter, rect.adjusted(4, 3, 0, 0), row.words, BODY - 1, ink(row.colour), True)
        return
    edge = _edge(row, focused)
    if edge or chosen:
        paint.box(painter, rect.adjusted(0, 0, 0, -1), 7, t.chosen if chosen else None, edge, 1.5)
    pips = pip_rects(place, row)
    for number, cell in enumerate(pips):
        paint_turn_pip(painter, cell, row.colour, number >= row.acted, min(13, cell.width() - 2))
    right = (pips[0].x() if pips else rect.right()) - 4
    gauged = row.bars and not row.out
    line = QRectF(rect.x() + 8, rect.center().y() - (13 if gauged else 9.5), right - rect.x() - 8, 18)
    aside = _aside(row)
    paint.text(painter, line, aside, SMALL, t.muted, align=paint.RIGHT)
    room = line.adjusted(0, 0, -paint.width_of(aside, SMALL) - 3, 0)
    name = f"↳ {row.name}" if row.acts_with else row.title
    paint.text(painter, room, name, BODY, t.text if _still_to_act(row) else t.muted, bold=row.active)
    if gauged:
        paint.gauge(painter, QRectF(line.x(), line.bottom() + 1, min(line.width(), rect.width() - 64), 4), row.bars[0])


class Initiative(QListView):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        give_viewport(self)
        self.fight, self.row_height = fight, ROW
        self._grabbed = ""
        self._chosen: tuple[str, ...] = ()
        self._gap: int | None = None
        self.setAccessibleName("Initiative")
        self.setModel(fight.initiative)
        self.setItemDelegate(_RowDelegate(self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        fight.selection_changed.connect(self._follow_selection)
        fight.changed.connect(self._follow_selection)
        fight.changed.connect(self._fit)

    def _fit(self) -> None:
        rows = self.fight.initiative.rows
        headings = len([row for row in rows if isinstance(row, Heading)])
        lowest = LOW_ROW if any(card.bars for card in self.fight.cards.rows) else PIP
        height = max(lowest, min(ROW, (self.height() - headings * HEADING) // max(1, len(rows) - headings)))
        if height != self.row_height:
            self.row_height = height
            self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would lay out and repaint every row.
        if first == last or not set(self._rows_in_view()).isdisjoint(range(first.row(), last.row() + 1)):
            QAbstractItemView.dataChanged(self, first, last, list(roles))

    def _rows_in_view(self) -> range:
        """Qt would measure each row that it is asked to repaint, to find out whether it shows."""
        area = self.viewport().rect()
        top, bottom = self.indexAt(area.topLeft()), self.indexAt(area.bottomLeft())
        return range(max(0, top.row()), bottom.row() + 1 if bottom.isValid() else len(self.fight.initiative.rows))

    def _follow_selection(self) -> None:
        was, self._chosen = self._chosen, self.fight.selected_ids
        if was != self._chosen:
            model, in_view = self.fight.initiative, self._rows_in_view()
            for who in {*was} ^ {*self._chosen}:
                if model.places.get(who, -1) in in_view:
                    self.update(model.index_of(who))
            if len(self._chosen) == 1:
                self.setCurrentIndex(self.fight.initiative.index_of(self._chosen[0]))

    def _card(self, index: Index) -> Card | None:
        row = self.fight.initiative.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, Card) else None

    def _under(self, point: QPoint) -> tuple[Card | None, int | None]:
        index = self.indexAt(point)
        card = self._card(index)
        cells = pip_rects(self.visualRect(index), card) if card else []
        return card, next((number for number, cell in enumerate(cells) if cell.contains(QPointF(point))), None)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            card, pip = self._under(event.pos())
            words = ""
            if card:
                words = tip(card.name) if pip is None else turn_hint(card, pip)
            QToolTip.showText(event.globalPos(), words, self)
            return True
        return super().viewportEvent(event)

    def _gap_at(self, y: int) -> int | None:
        """Where the grabbed row would go, unless that is where it is."""
        model = self.fight.initiative
        gap = sum(self.visualRect(model.index(row)).center().y() < y for row in range(len(model.rows)))
        return None if gap - model.index_of(self._grabbed).row() in (0, 1) else gap

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            top = self.visualRect(self.fight.initiative.index(0)).top() + self._gap * self.row_height
            with QPainter(self.viewport()) as painter:
                paint.box(painter, QRectF(2, max(0, top - 2), self.viewport().width() - 4, 3), 1, ink("blue"))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        who, gap = self._grabbed, self._gap
        self._grabbed = ""
        self._gap = None
        self.viewport().update()
        if gap is not None:
            model = self.fight.initiative
            before = model.key(model.rows[gap]) if gap < len(model.rows) else ""
            self.fight.send(Reorder(who, before))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed:
            self._gap = self._gap_at(int(event.position().y()))
            self.viewport().update()
        on_pip = self._under(event.position().toPoint())[1] is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if on_pip else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        card, pip = self._under(event.position().toPoint())
        if card is None:
            return
        chosen, left = set(self.fight.selected_ids), event.button() == Qt.MouseButton.LeftButton
        if left and pip is not None:
            click_turn(self.fight, card, pip)
        elif event.modifiers():
            self.fight.select(chosen ^ {card.id})
        elif left or card.id not in chosen:
            self.fight.select([card.id])
            self._grabbed = card.id if left and self.fight.pack.rank_by else ""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        card, pip = self._under(event.position().toPoint())
        if card and pip is None and self.fight.pack.rank_by:
            set_rank(self.fight, self, card.id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        card_menu(self.fight, self).pop(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self._card(self.currentIndex())
        nudges: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        if before and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.fight.give_turn(before.id)
        elif before and event.modifiers() == Qt.KeyboardModifier.ShiftModifier and event.key() in nudges:
            self.fight.nudge(before.id, nudges[event.key()])
        else:
            super().keyPressEvent(event)
            card = self._card(self.currentIndex())
            if card and (card is not before or (event.key() in MOVING_KEYS and not self.fight.selected)):
                self.fight.select([card.id])
