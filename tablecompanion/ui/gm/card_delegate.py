"""Drawing the board's cards, each from a cached picture."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tablecompanion.core.cards import Card
from tablecompanion.models.keyed import Index
from tablecompanion.ui import paint
from tablecompanion.ui.gm.card_layout import CardLayout
from tablecompanion.ui.gm.card_paint import paint_card
from tablecompanion.ui.gm.mob_card import paint_mob
from tablecompanion.ui.theme import GAP, RADIUS, Theme, ink, theme

if TYPE_CHECKING:
    from tablecompanion.ui.gm.board import Board


@lru_cache(maxsize=256)
def layout_of(card: Card, width: int, height: int) -> CardLayout:
    return CardLayout(card, QSizeF(width, height))


@lru_cache(maxsize=96)
def _picture(
    cards: tuple[Card, ...], width: int, height: int, selected: frozenset[str], ratio: float, _: Theme
) -> QPixmap:
    """One card, or the card of a folded group."""
    pixmap, rect = QPixmap(round(width * ratio), round(height * ratio)), QRectF(0, 0, width, height)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(theme().ground)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if len(cards) > 1:
            paint_mob(painter, rect, cards, selected)
        else:
            paint_card(painter, rect, cards[0], layout_of(cards[0], width, height), bool(selected))
    return pixmap


class CardDelegate(QStyledItemDelegate):
    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.board = board

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.board.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, rect = self.board.fight.cards.rows[index.row()], self.board.card_rect(index)
        cards = self.board.fight.mobs.get(card.group, (card,))
        selected = frozenset(each.id for each in cards).intersection(self.board.fight.selected_ids)
        ratio = self.board.devicePixelRatioF()
        painter.drawPixmap(rect.topLeft(), _picture(cards, rect.width(), rect.height(), selected, ratio, theme()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if len(cards) == 1:
            self._link(painter, QRectF(rect), index.row())
        if any(each.id in self.board.drop_targets for each in cards):
            box = self.board.boxes(index).get(not self.board.drop_active)
            paint.box(painter, box or QRectF(rect), RADIUS, None, ink("green"), 3)

    def _link(self, painter: QPainter, rect: QRectF, at: int) -> None:
        """Clasps join the cards of one group."""
        cards = self.board.fight.cards.rows
        for neighbour, x in ((at - 1, rect.left() - GAP / 2), (at + 1, rect.right() - GAP / 2)):
            if cards[at].group and 0 <= neighbour < len(cards) and cards[neighbour].group == cards[at].group:
                for share in (0.3, 0.7):
                    painter.fillRect(QRectF(x, rect.y() + rect.height() * share - 4, GAP, 8), ink(cards[at].colour))
