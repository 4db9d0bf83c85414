"""Painting pieces of the player display. A card's contents are kept as a picture, as a turn changes only its frame."""

from functools import lru_cache

from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion
from PySide6.QtSvg import QSvgRenderer

from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.art import tinted_backdrop
from tablecompanion.ui.drawing.theme import Theme, ink, theme
from tablecompanion.ui.player import footer
from tablecompanion.ui.player.card import Framed, at_rest, paint_contents, paint_frame
from tablecompanion.ui.player.scene import Piece

TILE, FAINTNESS = 150, 0.13
_SOLID = (paint_frame, footer.paint_story, footer.paint_owed, footer.paint_glosses)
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


class Canvas:
    def __init__(self) -> None:
        self._pictures: dict[str, tuple[object, QPixmap]] = {}

    def paint(self, painter: QPainter, view: PlayerView, pieces: list[Piece], within: QRegion, ratio: float) -> None:
        touched = [piece for piece in pieces if within.intersects(piece.place)]
        self._ground(painter, view, _uncovered(within, touched), pieces[0].scale if pieces else 1)
        for piece in touched:
            painter.save()
            painter.translate(piece.place.topLeft())
            piece.paint(painter)
            painter.restore()
            if isinstance(piece.content, Framed):
                painter.drawPixmap(piece.place.topLeft(), self._contents(piece, at_rest(piece.content), ratio))
        on_show = {piece.card.name for piece in pieces if piece.card}
        self._pictures = {name: kept for name, kept in self._pictures.items() if name in on_show}

    def _ground(self, painter: QPainter, view: PlayerView, region: QRegion, unit: float) -> None:
        area = region.boundingRect()
        painter.save()
        painter.setClipRegion(region)
        if view.backdrop == "plain":
            painter.fillRect(area, QColor(theme().ground))
        else:
            tile = _tile(view.backdrop, view.accent, max(8, round(TILE * unit)), theme())
            painter.drawTiledPixmap(area, tile, area.topLeft())
        painter.restore()

    def _contents(self, piece: Piece, framed: Framed, ratio: float) -> QPixmap:
        """Each card keeps only its latest, as a large one takes megabytes."""
        width, height = piece.place.width(), piece.place.height()
        look = (framed, width, height, piece.scale, ratio, theme())
        painted_as, picture = self._pictures.get(framed.card.name, (None, None))
        if picture is None or painted_as != look:
            contents = piece._replace(content=framed, painting=paint_contents)
            picture = paint.picture_of(width, height, ratio, contents.paint)
            self._pictures[framed.card.name] = look, picture
        return picture
