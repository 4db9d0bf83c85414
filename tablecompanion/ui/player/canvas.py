"""Painting pieces of the player display over its backdrop."""

from functools import lru_cache

from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion
from PySide6.QtSvg import QSvgRenderer

from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.drawing.art import tinted_backdrop
from tablecompanion.ui.drawing.theme import Theme, ink, theme
from tablecompanion.ui.player import footer
from tablecompanion.ui.player.card import paint_card
from tablecompanion.ui.player.scene import Piece

TILE, FAINTNESS = 150, 0.13
_SOLID = (paint_card, footer.paint_story, footer.paint_owed, footer.paint_glosses)
"""These fill their piece, so the ground shows only at its corners."""


@lru_cache(maxsize=4)
def _tile(backdrop: str, accent: str, width: int, _: Theme) -> QPixmap:
    drawing = QSvgRenderer(tinted_backdrop(backdrop, ink(accent)))
    shape = drawing.viewBoxF()
    tile = QPixmap(width, max(1, round(width * shape.height() / shape.width())))
    tile.fill(QColor(theme().ground))
    with QPainter(tile) as painter:
        painter.setOpacity(FAINTNESS)
        drawing.render(painter)
    return tile


def _uncovered(region: QRegion, pieces: list[Piece]) -> QRegion:
    for piece in pieces:
        if piece.painting in _SOLID:
            region = region.subtracted(QRegion(piece.inside))
    return region


def paint_pieces(painter: QPainter, view: PlayerView, pieces: list[Piece], within: QRegion) -> None:
    touched = [piece for piece in pieces if within.intersects(piece.place)]
    _paint_ground(painter, view, _uncovered(within, touched), pieces[0].scale if pieces else 1)
    for piece in touched:
        painter.save()
        painter.translate(piece.place.topLeft())
        piece.paint(painter)
        painter.restore()


def _paint_ground(painter: QPainter, view: PlayerView, region: QRegion, unit: float) -> None:
    area = region.boundingRect()
    painter.save()
    painter.setClipRegion(region)
    if view.backdrop == "plain":
        painter.fillRect(area, QColor(theme().ground))
    else:
        tile = _tile(view.backdrop, view.accent, max(8, round(TILE * unit)), theme())
        painter.drawTiledPixmap(area, tile, area.topLeft())
    painter.restore()
