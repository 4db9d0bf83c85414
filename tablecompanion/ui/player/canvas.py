"""Painting pieces of the player display. A card's contents are kept as a picture, as a turn changes only its frame."""

from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion
from PySide6.QtSvg import QSvgRenderer

from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.art import tinted_backdrop
from tablecompanion.ui.drawing.theme import Theme, ink, theme
from tablecompanion.ui.player.card import Framed, at_rest, paint_contents
from tablecompanion.ui.player.scene import Piece

TILE, FAINTNESS = 150, 0.13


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


class Canvas:
    def __init__(self) -> None:
        self._pictures: dict[object, QPixmap] = {}

    def paint(self, painter: QPainter, view: PlayerView, pieces: list[Piece], within: QRegion, ratio: float) -> None:
        self._ground(painter, view, within.boundingRect(), pieces[0].scale if pieces else 1)
        for piece in pieces:
            if within.intersects(piece.place):
                painter.save()
                painter.translate(piece.place.topLeft())
                piece.paint(painter)
                painter.restore()
                if isinstance(piece.content, Framed):
                    painter.drawPixmap(piece.place.topLeft(), self._contents(piece, at_rest(piece.content), ratio))
        while len(self._pictures) > len(pieces):
            least_recent = next(iter(self._pictures))
            del self._pictures[least_recent]

    def _ground(self, painter: QPainter, view: PlayerView, area: QRect, unit: float) -> None:
        if view.backdrop == "plain":
            painter.fillRect(area, QColor(theme().ground))
        else:
            tile = _tile(view.backdrop, view.accent, max(8, round(TILE * unit)), theme())
            painter.drawTiledPixmap(area, tile, area.topLeft())

    def _contents(self, piece: Piece, framed: Framed, ratio: float) -> QPixmap:
        width, height = piece.place.width(), piece.place.height()
        key = (framed, width, height, piece.scale, ratio, theme())
        picture = self._pictures.pop(key, None)  # It is put back last, as the most recently used.
        if picture is None:
            contents = piece._replace(content=framed, painting=paint_contents)
            picture = paint.picture_of(width, height, ratio, contents.paint)
        self._pictures[key] = picture
        return picture
