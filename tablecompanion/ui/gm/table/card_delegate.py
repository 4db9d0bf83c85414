"""Drawing the board's cards, and what lies over them."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tablecompanion.core.views.cards import Card
from tablecompanion.models.keyed import Index
from tablecompanion.ui.cards.card_paint import paint_card
from tablecompanion.ui.cards.mob_card import paint_mob
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import GAP, RADIUS, Theme, ink, theme
from tablecompanion.ui.gm.table import card_badges
from tablecompanion.ui.gm.table.card_grid import CardGrid, layout_of


@lru_cache(maxsize=16)
def _mob(cards: tuple[Card, ...], width: int, height: int, selected: frozenset[str], ratio: float, _: Theme) -> QPixmap:
    painting = partial(paint_mob, size=QSize(width, height), members=cards, selected=selected)
    return paint.picture_of(width, height, ratio, painting)


class CardDelegate(QStyledItemDelegate):
    def __init__(self, board: CardGrid) -> None:
        super().__init__(board)
        self.board = board

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.board.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, rect = self.board.fight.cards.rows[index.row()], self.board.card_rect(index)
        cards = self.board.fight.mobs.get(card.group, (card,))
        selected = frozenset(each.id for each in cards).intersection(self.board.fight.selected_ids)
        ratio, width, height = self.board.devicePixelRatioF(), rect.width(), rect.height()
        overlays = self.board.drawn_over[card.id] = self.board.overlays(index)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if len(cards) > 1:
            painter.drawPixmap(rect.topLeft(), _mob(cards, width, height, selected, ratio, theme()))
        else:
            painter.translate(rect.topLeft())
            covered = overlays[-1].rect.left() - rect.x() if overlays else None
            paint_card(painter, card, layout_of(card, width, height), bool(selected), covered)
            painter.translate(-rect.topLeft())
            if card.group:
                self._link(painter, QRectF(rect), index.row())
        card_badges.draw(painter, overlays)
        if self.board.shows_cursor and index == self.board.currentIndex():
            paint.box(painter, QRectF(rect).adjusted(3, 3, -3, -3), RADIUS - 3, None, theme().text, dashed=True)
        if any(each.id in self.board.drop_targets for each in cards):
            box = self.board.boxes(index).get(not self.board.drop_active)
            paint.box(painter, box or QRectF(rect), RADIUS, None, ink("green"), 3)

    def _link(self, painter: QPainter, rect: QRectF, at: int) -> None:
        """Clasps join the cards of one group."""
        cards = self.board.fight.cards.rows
        before, after = range(at - 1, -1, -1), range(at + 1, len(cards))
        for rows, x in ((before, rect.left() - GAP / 2), (after, rect.right() - GAP / 2)):
            neighbour = next((cards[row] for row in rows if not self.board.isRowHidden(row)), None)
            if neighbour and neighbour.group == cards[at].group:
                for share in (0.3, 0.7):
                    painter.fillRect(
                        QRectF(x, rect.y() + rect.height() * share - 4, GAP, 8), QColor(ink(cards[at].colour))
                    )
