"""A row of buttons that changes with nearly every command. They are reused, as making a styled one is slow."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from tablecompanion.ui.controls.widgets import button, caption, chain_tabs, label, row, tip


class Offer(NamedTuple):
    name: str
    act: Callable[[], object]
    hint: str = ""
    shown: str = ""

    def looks_like(self, other: "Offer") -> bool:
        return (self.name, self.hint, self.shown) == (other.name, other.hint, other.shown)


class Offers(QWidget):
    def __init__(self, look: str = "muted", least_width: int = 56) -> None:
        super().__init__()
        self._least_width = least_width
        self.lead, self.offers = label(look=look), list[Offer]()
        self.buttons: list[QPushButton] = []
        self._row = row(self.lead, gap=4)
        self.setLayout(self._row)
        self.lead.hide()

    def present(self, offers: Sequence[Offer], lead: str = "") -> None:
        old, self.offers = self.offers, list(offers)
        if lead != self.lead.text():
            self.lead.setText(lead)
            self.lead.setVisible(bool(lead))
        while len(self.buttons) < len(offers):
            made = button("", partial(self._take, len(self.buttons)), "small")
            self.buttons.append(made)
            made.setMinimumWidth(self._least_width)
            self._row.addWidget(made)
            chain_tabs(self)
        for at, (control, offer) in enumerate(zip(self.buttons, offers, strict=False)):
            if at >= len(old) or not offer.looks_like(old[at]):
                control.setText(caption(offer.shown or offer.name, 40))
                control.setAccessibleName(offer.name)
                control.setToolTip(tip(offer.hint))
                control.show()
        for control in self.buttons[len(offers) : len(old)]:
            control.hide()
        # Left to itself, each enclosing layout would follow a frame later, and the row would be painted twice.
        widget: QWidget | None = self
        while widget and not isinstance(widget, QFrame):
            widget.updateGeometry()
            widget = widget.parentWidget()

    def _take(self, at: int) -> None:
        self.offers[at].act()
