"""The condition board: a card for each combatant, sized so that all of them fit."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from tablecompanion.core.campaign import SetPicture
from tablecompanion.core.cards import Card
from tablecompanion.core.commands import Shift
from tablecompanion.core.faces import Chip
from tablecompanion.models.entries import TOKEN_MIME
from tablecompanion.models.fight import Fight
from tablecompanion.models.keyed import Index
from tablecompanion.ui import paint
from tablecompanion.ui.gm import card_menus, card_spots, giving
from tablecompanion.ui.gm.card_layout import CardLayout, Spot
from tablecompanion.ui.gm.card_paint import paint_card
from tablecompanion.ui.pictures import PORTRAIT, dropped_picture, for_keeping
from tablecompanion.ui.theme import GAP, RADIUS, STRONG, Theme, ink, theme

WIDE, NARROW = 255, 196
SHORT, TALL = 110, 170
SCROLL_BAR = 10


@lru_cache(maxsize=256)
def _layout(card: Card, width: int, height: int) -> CardLayout:
    return CardLayout(card, QSizeF(width, height))


@lru_cache(maxsize=96)
def _picture(card: Card, width: int, height: int, selected: bool, ratio: float, _: Theme) -> QPixmap:
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(theme().ground)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_card(painter, QRectF(0, 0, width, height), card, _layout(card, width, height), selected)
    return pixmap


def cell_size(room: QSize, cards: int) -> QSize:
    """Roomy cards if they all fit; otherwise narrower ones, and only then a scroll bar."""
    width = room.width() - 2
    for columns in range(max(1, width // WIDE), max(1, width // NARROW) + 1):
        height = room.height() // max(1, math.ceil(cards / columns))
        if height >= SHORT:
            return QSize(width // columns, min(height, TALL))
    return QSize((width - SCROLL_BAR) // columns, SHORT)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.board = board

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.board.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, rect = self.board.fight.cards.rows[index.row()], self.board.card_rect(index)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        ratio = self.board.devicePixelRatioF()
        painter.drawPixmap(rect.topLeft(), _picture(card, rect.width(), rect.height(), selected, ratio, theme()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._link(painter, QRectF(rect), index.row())
        if card.id in self.board.drop_targets:
            box = self.board.boxes(index).get(not self.board.drop_active)
            paint.box(painter, box or QRectF(rect), RADIUS, None, ink("green"), 3)

    def _link(self, painter: QPainter, rect: QRectF, at: int) -> None:
        """Clasps join the cards of one group."""
        cards = self.board.fight.cards.rows
        for neighbour, x in ((at - 1, rect.left() - GAP / 2), (at + 1, rect.right() - GAP / 2)):
            if cards[at].group and 0 <= neighbour < len(cards) and cards[neighbour].group == cards[at].group:
                for share in (0.3, 0.7):
                    painter.fillRect(QRectF(x, rect.y() + rect.height() * share - 4, GAP, 8), ink(cards[at].colour))


class Board(QListView):
    amount_typed = Signal(str)

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.drop_targets: tuple[str, ...] = ()
        self.drop_active = False
        self._click: Callable[[], None] | None = None
        self._held: tuple[Card, Chip, QPoint] | None = None
        self.setAccessibleName("Combatants")
        self.setModel(fight.cards)
        self.setSelectionModel(fight.selection)
        self.setItemDelegate(_CardDelegate(self))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)
        fight.changed.connect(self._fit)

    def _fit(self) -> None:
        size = cell_size(self.size(), len(self.fight.cards.rows))
        if size != self.gridSize():
            self.setGridSize(size)
        # Qt keeps room for a scroll bar that may be needed, which would cost a column.
        needed = math.ceil(len(self.fight.cards.rows) / max(1, self.width() // max(1, size.width()))) * size.height()
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if needed > self.height() else policy.ScrollBarAlwaysOff
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would lay out and repaint every card.
        QAbstractItemView.dataChanged(self, first, last, list(roles))

    def card_rect(self, index: Index) -> QRect:
        return self.visualRect(index).adjusted(GAP // 2, 0, -GAP // 2, -GAP)

    def spots(self, index: QModelIndex) -> list[Spot]:
        """A card's spots, in the viewport's coordinates."""
        rect = self.card_rect(index)
        layout = _layout(self.fight.cards.rows[index.row()], rect.width(), rect.height())
        return [Spot(spot.rect.translated(rect.topLeft()), spot.part) for spot in layout.spots]

    def boxes(self, index: Index) -> dict[bool, QRectF]:
        rect = self.card_rect(index)
        layout = _layout(self.fight.cards.rows[index.row()], rect.width(), rect.height())
        return {pending: box.translated(rect.topLeft()) for pending, box in layout.boxes.items()}

    def _under(self, point: QPoint) -> tuple[Card | None, Spot | None]:
        index = self.indexAt(point)
        if not index.isValid():
            return None, None
        spot = next((each for each in self.spots(index) if each.rect.contains(QPointF(point))), None)
        return self.fight.cards.rows[index.row()], spot

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.fight.cards.rows:
            with QPainter(self.viewport()) as painter:
                words = "Nobody is here yet. Press Add: a name is all that a combatant needs."
                paint.text(painter, QRectF(self.viewport().rect()), words, STRONG, theme().muted, align=paint.CENTRE)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            card, spot = self._under(event.pos())
            QToolTip.showText(event.globalPos(), card_spots.hint(card, spot) if card else "", self)
            return True
        return super().viewportEvent(event)

    def _gesture(self, point: QPoint) -> Callable[[], None] | None:
        card, spot = self._under(point)
        return card_spots.on_click(self.fight, self.viewport(), card, spot) if card and spot else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._click = self._gesture(event.position().toPoint()) if plain else None
        card, spot = self._under(point := event.position().toPoint())
        self._held = (
            (card, spot.part, point)
            if plain and card and card.console and spot and isinstance(spot.part, Chip)
            else None
        )
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        card, spot = self._under(event.position().toPoint())
        if card and not spot:
            card_menus.edit(self.fight, self, card.id)
        elif spot and card_spots.overwrites(spot):
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        click, self._click, held, self._held = self._click, None, self._held, None
        if held and self.drop_targets:
            self._aim_drop(None)
            self.fight.send(Shift((held[0].id,), held[1].id, to_pending=not held[1].pending))
        dragged = self.state() == QAbstractItemView.State.DragSelectingState and len(self.fight.selected) > 1
        super().mouseReleaseEvent(event)
        if click and not dragged:
            click()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape
        if self._held:
            self._carry(*self._held, event.position().toPoint())
            return
        self.viewport().setCursor(
            shape.PointingHandCursor if self._gesture(event.position().toPoint()) else shape.ArrowCursor
        )
        super().mouseMoveEvent(event)

    def _carry(self, card: Card, chip: Chip, start: QPoint, point: QPoint) -> None:
        """A marker that is dragged can go only to the other box of its own console."""
        if (point - start).manhattanLength() >= QApplication.startDragDistance():
            self._click = None
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            over = self.boxes(self.fight.cards.index_of(card.id))[not chip.pending].contains(QPointF(point))
            self.drop_targets, self.drop_active = (card.id,) * over, chip.pending
            self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            card_menus.card_menu(self.fight, self).pop(event.globalPos())
        else:
            self._menu_at_card()

    def _menu_at_card(self) -> None:
        centre = self.visualRect(self.currentIndex()).center()
        card_menus.card_menu(self.fight, self).pop(self.viewport().mapToGlobal(centre))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and self.fight.selected:
            self.amount_typed.emit(event.text())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._menu_at_card()
        elif event.key() == Qt.Key.Key_Escape:
            self.fight.select(())
        else:
            super().keyPressEvent(event)

    def _aim_drop(self, point: QPoint | None) -> None:
        """A token dropped on a selected card goes to the whole selection."""
        card = self._under(point)[0] if point else None
        selected = self.fight.selected_ids
        self.drop_targets = () if card is None else selected if card.id in selected else (card.id,)
        active_box = self.boxes(self.indexAt(point)).get(False) if point and card else None
        self.drop_active = bool(point and active_box and active_box.contains(QPointF(point)))
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(TOKEN_MIME) or dropped_picture(event.mimeData()) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._aim_drop(event.position().toPoint())
        event.setAccepted(bool(self.drop_targets))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._aim_drop(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim_drop(event.position().toPoint())
        who, condition = self.drop_targets, bytes(event.mimeData().data(TOKEN_MIME).data()).decode()
        active = self.drop_active
        self._aim_drop(None)
        if who and (source := dropped_picture(event.mimeData())) is not None:
            event.accept()
            self.fight.send(lambda: SetPicture(who, for_keeping(source, PORTRAIT)))
        elif who and condition in self.fight.pack.conditions:
            event.accept()
            self.fight.select(who)
            giving.give(
                self.fight, self, who, condition, self.viewport().mapToGlobal(event.position().toPoint()), active
            )
