"""Where the board's cards lie: one for each combatant, sized so that all of them fit."""

import math
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
)

from tablecompanion.models.badges import Badges
from tablecompanion.models.keyed import Index
from tablecompanion.ui.cards.card_layout import CardLayout, Member, Spot
from tablecompanion.ui.cards.mob_card import mob_spots
from tablecompanion.ui.controls.widgets import give_viewport
from tablecompanion.ui.drawing.theme import GAP
from tablecompanion.ui.gm.table import card_badges

WIDE, NARROW = 255, 196
SHORT, TALL = 110, 170
SQUEEZED = 102
"""Cards get this short before they change columns, so that the line of the fallen does not move them all."""
SCROLL_BAR = 10


def cell_size(room: QSize, cards: int, width_now: int) -> QSize:
    """Roomy cards if they all fit; otherwise narrower ones, and only then a scroll bar."""
    width = room.width() - 2
    for columns in range(max(1, width // WIDE), max(1, width // NARROW) + 1):
        height = room.height() // max(1, math.ceil(cards / columns))
        if height >= SHORT or (height >= SQUEEZED and width // columns == width_now):
            return QSize(width // columns, min(height, TALL))
    return QSize((width - SCROLL_BAR) // columns, SHORT)


layout_of = lru_cache(maxsize=64)(CardLayout)


class CardGrid(QListView):
    def __init__(self, badges: Badges) -> None:
        super().__init__()
        give_viewport(self)
        self.badges, self.planner, self.fight = badges, badges.planner, badges.fight
        fight = badges.fight
        self.drawn_over: dict[str, list[card_badges.Placed]] = {}
        """What lay over each card when it was last painted."""
        badges.changed.connect(self._repaint_overlays)
        self.drop_targets: tuple[str, ...] = ()
        self.drop_active = self._folding = self._picking = False
        self.shows_cursor = False
        """Whether the keyboard is picking targets, and so needs a mark of its own place."""
        fight.changed.connect(self._fit)
        fight.selection_changed.connect(self._repaint_mobs)

    def _repaint_overlays(self) -> None:
        """A card that is out of view gets its overlays as it scrolls in."""
        was_picking, self._picking = self._picking, self.planner.picking
        if was_picking != self._picking:  # Every card gains or loses its chance.
            self.drawn_over.clear()
            self.viewport().update()
        for who, drawn in list(self.drawn_over.items()):
            index = self.fight.cards.index_of(who)
            if not index.isValid() or not self.visualRect(index).intersects(self.viewport().rect()):
                del self.drawn_over[who]
            elif self.shows_cursor or self.overlays(index) != drawn:
                self.update(index)

    def _repaint_mobs(self) -> None:
        """A folded member has no row of its own for Qt to repaint."""
        if self.fight.mobs:
            self.viewport().update()

    def _hide_folded(self) -> int:
        """Hide the fallen, and the cards that are folded into a group's card. Say how many they are."""
        cards = self.fight.cards.rows
        if not self.fight.mobs and not self._folding and not any(card.out for card in cards):
            return 0
        folded = [self.fight.is_folded_away(card) or self.fight.has_fallen(card) for card in cards]
        if any(folded) or self._folding:
            self._folding = any(folded)
            for at, away in enumerate(folded):
                if away != self.isRowHidden(at):
                    self.setRowHidden(at, away)
            if self.fight.mobs:
                self.viewport().update()
        return folded.count(True)

    def _fit(self) -> None:
        shown = len(self.fight.cards.rows) - self._hide_folded()
        size = cell_size(self.size(), shown, self.gridSize().width())
        if size != self.gridSize():
            self.setGridSize(size)
        # Qt keeps room for a scroll bar that may be needed, which would cost a column.
        columns = max(1, self.width() // max(1, size.width()))
        needed = math.ceil(shown / columns) * size.height()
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

    def spots(self, index: Index) -> list[Spot]:
        """A card's spots, in the viewport's coordinates."""
        rect = self.card_rect(index)
        card = self.fight.cards.rows[index.row()]
        mob = self.fight.mobs.get(card.group)
        spots = mob_spots(mob, rect.size()) if mob else layout_of(card, rect.width(), rect.height()).spots
        return [replace(spot, rect=spot.rect.translated(rect.topLeft())) for spot in spots]

    def overlays(self, index: Index) -> list[card_badges.Placed]:
        """A card's badges and reaction buttons, or those of a folded group's members."""
        if not self.badges.any_shown:
            return []
        rect, card = self.card_rect(index), self.fight.cards.rows[index.row()]
        if card.group not in self.fight.mobs:
            line = QRectF(rect.x() + 48, rect.y() + 5, rect.width() - 54, 20)
            return card_badges.place(self.badges, card.id, line)
        placed = []
        for spot in self.spots(index):
            if isinstance(spot.part, Member):
                placed += card_badges.place(self.badges, spot.part.card.id, spot.rect.adjusted(0, 1, -1, -4), True)
        return placed

    def boxes(self, index: Index) -> dict[bool, QRectF]:
        """A console's two boxes, by whether each is the pending one."""
        rect = self.card_rect(index)
        layout = layout_of(self.fight.cards.rows[index.row()], rect.width(), rect.height())
        return {pending: box.translated(rect.topLeft()) for pending, box in layout.chips.boxes.items()}
