"""The buttons of the turn: one for each deed, and one for each slot of the budget. They paint themselves, for speed."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from tablecompanion.core.derived.budget import Allowance
from tablecompanion.core.model.pack import Slot
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.widgets import tip
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, FILLS, ON_FILL, SMALL, ink, theme

DEED_HEIGHT, WIDEST_DEED, DEED_MARGIN = 40, 170, 8
PIP, MOST_PIPS = 13, 6


class _Painted(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def _edge(self, usual: str | None) -> str | None:
        if self.hasFocus():
            return theme().text
        return theme().muted if self.underMouse() else usual


def deed_width(name: str, aside: str) -> int:
    words = max(paint.width_of(name, BODY, bold=True), paint.width_of(aside, SMALL))
    return min(WIDEST_DEED, int(words) + 1 + 2 * DEED_MARGIN)


class DeedButton(_Painted):
    def __init__(self) -> None:
        super().__init__()
        self._shown = ("", "", "", False)
        self._chosen = False

    def present(self, name: str, aside: str, hint: str, barred: bool = False) -> None:
        if (name, aside, hint, barred) != self._shown:
            self._shown = (name, aside, hint, barred)
            self.setAccessibleName(name)
            self.setAccessibleDescription(hint)
            self.setToolTip(tip(name, hint))
            self.update()

    def mark(self, chosen: bool) -> None:
        if chosen != self._chosen:
            self._chosen = chosen
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        name, aside, _, barred = self._shown
        t, rect = theme(), QRectF(self.rect())
        ground, strong, quiet = (None, t.muted, t.muted) if barred else (t.card, t.text, t.muted)
        if self._chosen:
            ground, strong, quiet = FILLS["amber"], ON_FILL, ON_FILL
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.box(painter, rect, 7, ground, self._edge(t.line), dashed=barred)
            line = QRectF(DEED_MARGIN, 3 if aside else 11, rect.width() - 2 * DEED_MARGIN + 2, 18)
            paint.text(painter, line, name, BODY, strong, bold=True)
            paint.text(painter, line.translated(0, 16), aside, SMALL, quiet)


class SlotButton(_Painted):
    """A pip is solid while it is still to be spent."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.has = "", Allowance(0, 0)
        self.setProperty(REPEATS, True)

    def present(self, slot: Slot, has: Allowance) -> None:
        if (slot.short or slot.name, has) != (self.name, self.has):
            self.name, self.has = slot.short or slot.name, has
            self.setAccessibleName(f"{slot.name}: {has.left} left")
            self.setToolTip(tip(self.accessibleName(), "Click to spend one, or to give them back when none is left"))
            self.updateGeometry()
            self.update()

    def _pips(self) -> int:
        return min(MOST_PIPS, max(self.has.left, self.has.total))

    def sizeHint(self) -> QSize:
        return QSize(self._pips() * PIP + int(paint.width_of(self.name, BODY - 1)) + 9, 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.box(painter, rect, 5, None, self._edge(None))
            for at in range(self._pips()):
                pip = QRectF(3 + at * PIP, rect.center().y() - 5, 10, 10)
                paint.box(painter, pip, 3, ink("amber") if at < self.has.left else None, ink("amber"), 1.2)
            paint.text(painter, rect.adjusted(self._pips() * PIP + 4, 0, 0, 0), self.name, BODY - 1, theme().muted)
