"""The line under the board to which the fallen shrink."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from tablecompanion.core.views.cards import Card
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.offers import Offer, Offers
from tablecompanion.ui.controls.widgets import Menu, row, shortened
from tablecompanion.ui.drawing.paint import width_of
from tablecompanion.ui.drawing.theme import BODY, GAP
from tablecompanion.ui.gm.table import card_menus

MARGIN, LAST_BUTTON = 18, 90


def _words(card: Card) -> str:
    return f"{shortened(card.title, 20)} · {card.out}"


class Fallen(QWidget):
    """A click selects one and opens its menu, from which it can be revived."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.names = fight, Offers()
        line = row(self.names, None)
        line.setContentsMargins(GAP // 2, 0, 0, GAP)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._right_click)
        self.hide()
        fight.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def refresh(self) -> None:
        cards = [card for card in self.fight.cards.rows if card.out and self.fight.has_fallen(card)]
        self.setVisible(bool(cards))
        room, offers = float(self.width()), list[Offer]()
        for at, card in enumerate(cards):
            room -= width_of(_words(card), BODY - 1) + MARGIN
            if room < (0 if card is cards[-1] else LAST_BUTTON):
                offers.append(Offer(f"{len(cards) - at} more…", partial(self._offer_rest, cards[at:], at)))
                break
            offers.append(Offer(f"{card.title}: {card.out}", partial(self._open, card.id, at), shown=_words(card)))
        self.names.present(offers)

    def _right_click(self, point: QPoint) -> None:
        if isinstance(control := self.childAt(point), QPushButton):
            control.click()

    def _open(self, who: str, at: int) -> None:
        self.fight.select([who])
        card_menus.card_menu(self.fight, self).pop_under(self.names.buttons[at])

    def _offer_rest(self, cards: list[Card], at: int) -> None:
        menu = Menu(self)
        for card in cards:
            menu.offer(_words(card), partial(self._open, card.id, at))
        menu.pop_under(self.names.buttons[at])
