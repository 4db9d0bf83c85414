"""The second window. It has no controls, and is given nothing but a `PlayerView`."""

from collections.abc import Hashable

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QRectF, QSizeF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QCloseEvent, QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from tablecompanion.core.player_view import PlayerView
from tablecompanion.ui import paint
from tablecompanion.ui.player.scene import Piece, pieces_of
from tablecompanion.ui.theme import ink, theme

HIGHLIGHT_MS = 1800


def changed_cards(old: PlayerView, new: PlayerView) -> set[str]:
    """Found by comparing two views, so a highlight can tell no more than the cards do."""
    before, after = (
        {
            c.name: (c.out, c.health, c.bars, c.stats, [replace(chip, note="", until="") for chip in c.chips])
            for c in view.cards
        }
        for view in (old, new)
    )
    return (
        {name for name, state in after.items() if state != before.get(name)}
        if before and old.title == new.title
        else set()
    )


class PlayerWindow(QWidget):
    closed = Signal()
    redrawn = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = PlayerView()
        self.reduced_motion = False
        self.highlighted: set[str] = set()
        self._pieces: list[Piece] = []
        self._pictures: dict[Hashable, QPixmap] = {}
        self._glow = 1.0
        self._fade = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=HIGHLIGHT_MS)
        self._fade.setEasingCurve(QEasingCurve.Type.InQuad)
        self._fade.valueChanged.connect(self._set_glow)
        self._lapse = QTimer(self, singleShot=True, interval=HIGHLIGHT_MS)
        self._lapse.timeout.connect(lambda: self._highlight(set()))
        self.setWindowTitle("Players – Table Companion")
        self.setAccessibleName("Player display")
        for attribute in (Qt.WidgetAttribute.WA_ShowWithoutActivating, Qt.WidgetAttribute.WA_OpaquePaintEvent):
            self.setAttribute(attribute)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setMinimumSize(320, 270)
        self.resize(1280, 720)

    def present(self, view: PlayerView) -> None:
        old, self.view = self.view, view
        if changed := changed_cards(old, view) if self.isVisible() else set():
            self._highlight(changed)
        self._lay_out()

    def _lay_out(self) -> None:
        """Only the pieces that look different are painted again."""
        old, self._pieces = self._pieces, pieces_of(QSizeF(self.size()), self.view)
        self._pictures = {each.key: self._pictures[each.key] for each in self._pieces if each.key in self._pictures}
        if [(each.place, each.key[-1]) for each in old] != [(each.place, each.key[-1]) for each in self._pieces]:
            self.update()
        else:
            for was, now in zip(old, self._pieces, strict=True):
                if was.key != now.key:
                    self.update(now.place)
        self.redrawn.emit()

    def _glowing(self) -> list[Piece]:
        return [
            piece for piece, card in zip(self._pieces, self.view.cards, strict=False) if card.name in self.highlighted
        ]

    def _highlight(self, names: set[str]) -> None:
        self._fade.stop()
        self._set_glow(0)
        self.highlighted = names
        self._set_glow(1)
        if names:
            self._lapse.start()
            if not self.reduced_motion:
                self._fade.start()

    def _set_glow(self, glow: float) -> None:
        self._glow = glow
        for piece in self._glowing():
            self.update(piece.place)

    def paint_all(self, painter: QPainter, within: QRectF) -> None:
        painter.fillRect(within, QColor(theme().ground))
        for piece in self._pieces:
            if within.intersects(QRectF(piece.place)):
                if piece.key not in self._pictures:
                    self._pictures[piece.key] = piece.picture(self.devicePixelRatioF())
                painter.drawPixmap(piece.place.topLeft(), self._pictures[piece.key])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_all(painter, QRectF(event.rect()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(self._glow)
            for piece in self._glowing():
                paint.box(painter, QRectF(piece.place), 20 * piece.scale, None, ink("teal"), 7 * piece.scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
