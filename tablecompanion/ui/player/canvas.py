"""Painting pieces of the player display. A card's contents are kept as a picture, as a turn changes only its frame."""

from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion

from tablecompanion.core.views.player_view import PlayerCard
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import theme
from tablecompanion.ui.player.card import at_rest, paint_contents
from tablecompanion.ui.player.scene import Piece


class Canvas:
    def __init__(self) -> None:
        self._pictures: dict[object, QPixmap] = {}

    def paint(self, painter: QPainter, pieces: list[Piece], within: QRegion, ratio: float) -> None:
        painter.fillRect(within.boundingRect(), QColor(theme().ground))
        for piece in pieces:
            if within.intersects(piece.place):
                painter.save()
                painter.translate(piece.place.topLeft())
                piece.paint(painter)
                painter.restore()
                if isinstance(piece.content, PlayerCard):
                    painter.drawPixmap(piece.place.topLeft(), self._contents(piece, at_rest(piece.content), ratio))
        while len(self._pictures) > len(pieces) + 2:
            least_recent = next(iter(self._pictures))
            del self._pictures[least_recent]

    def _contents(self, piece: Piece, card: PlayerCard, ratio: float) -> QPixmap:
        width, height = piece.place.width(), piece.place.height()
        key = (card, width, height, ratio, theme())
        picture = self._pictures.pop(key, None)  # It is put back last, as the most recently used.
        if picture is None:
            contents = piece._replace(content=card, painting=paint_contents)
            picture = paint.picture_of(width, height, ratio, contents.paint)
        self._pictures[key] = picture
        return picture
