"""Painting the player view at any size. Everything is laid out as if the screen's shorter side were 1080."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from tablecompanion.core.player_view import PlayerView
from tablecompanion.core.words import capital
from tablecompanion.ui import paint
from tablecompanion.ui.pictures import picture
from tablecompanion.ui.player.card import TEXT, paint_card
from tablecompanion.ui.player.footer import height_for, paint_footer
from tablecompanion.ui.player.grid import place_cards
from tablecompanion.ui.theme import ink, theme

SIDE = 1080
MARGIN, GAP, HEADER = 36, 12, 104

Painting = Callable[[QPainter, float, float], None]


class Piece:
    """A part of the screen: where it goes in pixels, how it is painted, and all that its look depends on."""

    def __init__(self, place: QRectF, scale: float, content: Hashable, painting: Painting) -> None:
        self.place: QRect = place.toAlignedRect()
        self.scale, self.painting = scale, painting
        self.key = (self.place.width(), self.place.height(), scale, content, theme())

    def picture(self, ratio: float) -> QPixmap:
        pixmap = QPixmap(self.place.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(theme().ground)
        with QPainter(pixmap) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(self.scale, self.scale)
            self.painting(painter, self.place.width() / self.scale, self.place.height() / self.scale)
        return pixmap


def pieces_of(size: QSizeF, view: PlayerView) -> list[Piece]:
    """The cards come first, in their order."""
    unit, screen = min(size.width(), size.height()) / SIDE, QRectF(QPointF(), size)
    if view.curtain or not view.cards:
        return [Piece(screen, unit, view, partial(_curtain, view))]
    area = screen.adjusted(MARGIN * unit, 8 * unit, -MARGIN * unit, -16 * unit)
    narrow = size.width() < 1.3 * size.height()
    header = QRectF(area.x(), area.y(), area.width(), (HEADER + 50 * narrow) * unit)
    foot_unit = unit * (1.35 if len(view.cards) <= 4 else 1)
    foot = height_for((9 if len(view.cards) <= 4 else 5) if narrow else 4 if len(view.cards) <= 12 else 3) * foot_unit
    footer = QRectF(area.x(), area.bottom() - foot, area.width(), foot)
    places, scale = place_cards(area.adjusted(0, header.height(), 0, -foot - GAP * unit), view, GAP * unit)
    acting = tuple(card.chips for card in view.cards if card.active)
    return [
        *(
            Piece(place, scale, card, partial(paint_card, card=card))
            for place, card in zip(places, view.cards, strict=True)
        ),
        Piece(header, unit, _headlines(view), partial(_header, *_headlines(view), narrow)),
        Piece(
            footer, foot_unit, (acting, view.active, view.rolls, view.title, bool(view.round)), partial(_footer, view)
        ),
    ]


def _headlines(view: PlayerView) -> tuple[str, str]:
    coming = f"{capital(view.up_next)} next" if view.up_next else ""
    phase = f"{view.phase} phase" if view.phase else ""
    headline = f"{view.active}'s turn" if view.active else coming or phase or view.title
    asides = (
        view.round and f"Round {view.round}",
        view.active and coming,
        view.initiative and f"Initiative: {view.initiative}",
        view.more and f"{view.more} more",
    )
    return headline, "  ·  ".join(each for each in asides if each)


def _header(headline: str, aside: str, narrow: bool, painter: QPainter, width: float, height: float) -> None:
    size = max(TEXT, paint.fitted(aside, 44, width if narrow else width / 2))
    line = QRectF(0, HEADER - 12, width, 54) if narrow else QRectF(0, 8, width, HEADER - 12)
    paint.text(painter, line, aside, size, theme().muted, align=paint.LEFT if narrow else paint.RIGHT)
    room = QRectF(0, 0, width if narrow else width - paint.width_of(aside, size) - 40, HEADER - 6)
    paint.text(painter, room, headline, paint.fitted(headline, 76, room.width(), True), ink("amber"), True)


def _footer(view: PlayerView, painter: QPainter, width: float, height: float) -> None:
    paint_footer(painter, QRectF(0, 0, width, height), view)


def _curtain(view: PlayerView, painter: QPainter, width: float, height: float) -> None:
    rect, ratio = QRectF(0, 0, width, height), painter.deviceTransform().m11()
    backdrop = picture(view.picture, round(width * ratio), round(height * ratio), False) if view.picture else QPixmap()
    if backdrop.isNull():
        title = view.title or "Table Companion"
        paint.text(painter, rect, title, paint.fitted(title, 110, width * 0.88, True), theme().text, True, paint.CENTRE)
        return
    painter.fillRect(rect, QColor(Qt.GlobalColor.black))
    target = QRectF(QPointF(), QSizeF(backdrop.size()) / ratio)
    target.moveCenter(rect.center())
    painter.drawPixmap(target, backdrop, QRectF(backdrop.rect()))
