"""The second window. It has no controls, and is given nothing but a `PlayerView`."""

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from tablecompanion.core.views.player_view import PlayerCard, PlayerView
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import theme
from tablecompanion.ui.player.canvas import paint_pieces
from tablecompanion.ui.player.panels import paint_invitation
from tablecompanion.ui.player.scene import Piece, pieces_of, whole_screen
from tablecompanion.ui.player.strokes import ROUNDING, tone_ink
from tablecompanion.ui.player.timer import TurnTimer

HOLD_MS, FADE_MS = 700, 400


def changed_cards(old: PlayerView, new: PlayerView) -> set[str]:
    """Found by comparing two views, so a highlight can tell no more than the cards do."""
    before, now = {card.name: card for card in (*old.party, *old.others)}, (*new.party, *new.others)
    undone = new.told < old.told
    if not before or old.title != new.title or undone:
        return set()
    in_the_news = {card.name for card in now if card.flash and new.told > old.told}
    differing = (card for card in now if card != before.get(card.name))
    changed = {card.name for card in differing if card.name not in before or _gist(card) != _gist(before[card.name])}
    return changed | in_the_news


def _gist(card: PlayerCard) -> object:
    return card.out, card.health, card.bars, card.stats, [(chip.id, chip.count, chip.pending) for chip in card.chips]


class PlayerWindow(QWidget):
    closed = Signal()
    redrawn = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = PlayerView()
        self.reduced_motion = False
        self.highlighted: set[str] = set()
        self.pieces: list[Piece] = []
        self._ground: object = None
        self._invitation: tuple[str, str] | None = None
        self.timer = TurnTimer(self)
        self.timer.ticked.connect(self._lay_out)
        self._glow = 1.0
        self._fade = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=FADE_MS)
        self._fade.setEasingCurve(QEasingCurve.Type.InQuad)
        self._fade.valueChanged.connect(self._set_glow)
        self._lapse = QTimer(self, singleShot=True, interval=HOLD_MS)
        self._fade.finished.connect(lambda: self._highlight(set()))
        self._lapse.timeout.connect(self._end_highlight)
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
        self.timer.follow(view)
        self._lay_out()
        changed = changed_cards(old, view) if self.isVisible() else set()
        if changed or view.told < old.told:
            self._highlight(changed)

    def invite(self, invitation: tuple[str, str] | None) -> None:
        """A link and its short address take the whole screen, until they are taken off."""
        if invitation != self._invitation:
            self._invitation = invitation
            self._lay_out()

    def _lay_out(self) -> None:
        """Only the pieces that look different are painted again."""
        old, self.pieces = self.pieces, pieces_of(self.size(), self.view, self.timer.reading())
        if self._invitation:
            self.pieces = [whole_screen(self.size(), self._invitation, paint_invitation)]
        ground = theme(), self.view.backdrop, self.view.accent
        if ground != self._ground:
            self._ground = ground
            self.update()
        was, now = ({each.place.getRect(): each for each in pieces} for pieces in (old, self.pieces))
        for place in was.keys() | now.keys():
            if was.get(place) != now.get(place):
                self.update((now.get(place) or was[place]).place)
        self.redrawn.emit()

    def _glowing(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.card and piece.card.name in self.highlighted]

    def _highlight(self, names: set[str]) -> None:
        self._fade.stop()
        self._set_glow(0)
        self.highlighted = names
        self._set_glow(1)
        if names:
            self._lapse.start()

    def _end_highlight(self) -> None:
        if self.reduced_motion:
            self._highlight(set())
        else:
            self._fade.start()

    def _set_glow(self, glow: float) -> None:
        self._glow = glow
        for piece in self._glowing():
            self.update(QRegion(piece.place).subtracted(QRegion(piece.inside)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_pieces(painter, self.view, self.pieces, event.region())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(self._glow)
            for piece in self._glowing():
                if event.region().intersects(piece.place):
                    edge = tone_ink(piece.card.flash.tone if piece.card and piece.card.flash else "plain")
                    radius = ROUNDING * piece.scale
                    paint.box(painter, QRectF(piece.place), radius, fill=None, edge=edge, weight=8 * piece.scale)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
