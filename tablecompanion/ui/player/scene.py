"""Painting the player view at any size. Everything is laid out as if the screen's shorter side were 1080."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from tablecompanion.core.base.words import capital
from tablecompanion.core.views.mission_text import Briefing, round_words
from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.pictures import picture
from tablecompanion.ui.drawing.theme import ink, theme
from tablecompanion.ui.player.card import TEXT, paint_frame
from tablecompanion.ui.player.footer import footing_of, height_for, paint_footer
from tablecompanion.ui.player.grid import place_cards

SIDE = 1080
MARGIN, GAP, HEADER, MISSION = 36, 12, 104, 62

NARROW = 1.3


class Piece(NamedTuple):
    """A part of the screen: where it goes in pixels, how it is painted, and all that its look depends on."""

    place: QRect
    scale: float
    content: Hashable
    painting: Callable[..., None]

    def paint(self, painter: QPainter) -> None:
        """With the painter's origin at its corner."""
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(self.scale, self.scale)
        self.painting(painter, self.place.width() / self.scale, self.place.height() / self.scale, self.content)


@lru_cache(maxsize=4)
def _frame_of(
    width: int, height: int, sides: tuple[int, ...], by_sides: bool, mission: bool
) -> list[tuple[QRect, float]]:
    """The place and scale of each card, and then of the header and the footer."""
    unit, count = min(width, height) / SIDE, sum(sides)
    area = QRectF(0, 0, width, height).adjusted(MARGIN * unit, 8 * unit, -MARGIN * unit, -16 * unit)
    narrow = width < NARROW * height
    header_height = HEADER + 50 if narrow else HEADER
    if mission:
        header_height += MISSION
    header = QRectF(area.x(), area.y(), area.width(), header_height * unit)
    foot_unit = unit * (1.35 if count <= 4 else 1)
    foot = height_for(_footer_lines(count, narrow)) * foot_unit
    footer = QRectF(area.x(), area.bottom() - foot, area.width(), foot)
    places, scale = place_cards(area.adjusted(0, header.height(), 0, -foot - GAP * unit), sides, by_sides, GAP * unit)
    parts = (*((place, scale) for place in places), (header, unit), (footer, foot_unit))
    return [(place.toAlignedRect(), size) for place, size in parts]


def pieces_of(size: QSize, view: PlayerView) -> list[Piece]:
    """The cards come first, in their order."""
    width, height = size.width(), size.height()
    if view.curtain or not view.cards:
        return [Piece(QRect(0, 0, width, height), min(width, height) / SIDE, view, _curtain)]
    sides = tuple(Counter(card.side for card in view.cards).values())
    *cards, header, footer = _frame_of(width, height, sides, view.by_sides, view.objective is not None)
    return [
        *(Piece(*place, card, paint_frame) for place, card in zip(cards, view.cards, strict=True)),
        Piece(*header, (*_headlines(view), width < NARROW * height, view.objective), _header),
        Piece(*footer, footing_of(view), paint_footer),
    ]


def _headlines(view: PlayerView) -> tuple[str, str]:
    verdict = view.objective.verdict if view.objective else ""
    coming = f"{capital(view.up_next)} next" if view.up_next else verdict
    phase = f"{view.phase} phase" if view.phase else ""
    headline = f"{view.active}'s turn" if view.active else coming or phase or view.title
    asides = []
    if view.round:
        asides.append(round_words(view.round, view.objective.rounds if view.objective else 0))
    if view.active and coming:
        asides.append(coming)
    if view.initiative:
        asides.append(f"Initiative: {view.initiative}")
    if view.more:
        asides.append(f"{view.more} more")
    return headline, "  ·  ".join(asides)


def _header(painter: QPainter, width: float, height: float, content: tuple[str, str, bool, Briefing | None]) -> None:
    headline, aside, narrow, mission = content
    if mission:
        _mission(painter, QRectF(0, height - MISSION, width, MISSION - 10), mission)
    size = max(TEXT, paint.fitted(aside, 44, width if narrow else width / 2))
    line = QRectF(0, HEADER - 12, width, 54) if narrow else QRectF(0, 8, width, HEADER - 12)
    paint.text(painter, line, aside, size, theme().muted, align=paint.LEFT if narrow else paint.RIGHT)
    room = QRectF(0, 0, width if narrow else width - paint.width_of(aside, size) - 40, HEADER - 6)
    paint.text(painter, room, headline, paint.fitted(headline, 76, room.width(), True), ink("amber"), True)


def _mission(painter: QPainter, strip: QRectF, mission: Briefing) -> None:
    """Its name and task on the left, and on the right how it stands."""
    t, inner = theme(), strip.adjusted(16, 0, -16, 0)
    clocks = (f"{each.name} {'●' * each.filled}{'○' * (each.size - each.filled)}" for each in mission.clocks)
    standing = "    ".join(filter(None, (mission.score_words, *clocks, mission.verdict)))
    size = paint.fitted(standing, 36, inner.width() * 0.7, True)
    paint.box(painter, strip, 12, t.panel)
    paint.text(painter, inner, standing, size, ink("amber") if mission.verdict else t.text, True, paint.RIGHT)
    room = inner.adjusted(0, 0, -paint.width_of(standing, size, True) - 24, 0)
    paint.text(painter, room, mission.name, 36, t.text, True)
    room.setLeft(room.left() + paint.width_of(mission.name, 36, True) + 20)
    if paint.width_of(mission.text, TEXT) <= room.width():
        paint.text(painter, room, mission.text, TEXT, t.muted)


def _curtain(painter: QPainter, width: float, height: float, view: PlayerView) -> None:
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


def _footer_lines(cards: int, narrow: bool) -> int:
    if narrow:
        return 9 if cards <= 4 else 5
    return 4 if cards <= 12 else 3
