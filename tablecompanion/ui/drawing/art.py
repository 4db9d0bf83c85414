"""Tokens and icons as pixmaps, cached by drawing, colour, size and pixel ratio."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from tablecompanion.core.base.refusal import PackFault
from tablecompanion.core.views.card_parts import Token
from tablecompanion.storage.drawings import PNG, vetted
from tablecompanion.storage.folders import resources
from tablecompanion.storage.packs import Shelf
from tablecompanion.ui.drawing.pictures import decoded, stored
from tablecompanion.ui.drawing.theme import FILLS, ON_FILL, theme

_shelf = Shelf([])


def use_shelf(shelf: Shelf) -> None:
    global _shelf
    _shelf = shelf
    _token_pixmap.cache_clear()


def tinted_icon(name: str, colour: str) -> bytes:
    return _tinted((resources() / "icons" / f"{name}.svg").read_bytes(), colour)


def tinted_backdrop(name: str, colour: str) -> bytes:
    return _tinted((resources() / "backdrops" / f"{name}.svg").read_bytes(), colour)


def _tinted(svg: bytes, colour: str) -> bytes:
    return svg.replace(b"currentColor", colour.encode())


def _canvas(size: int, ratio: float) -> tuple[QPixmap, QPainter]:
    """A clear pixmap, and a painter on which it is 64 units wide."""
    pixmap = QPixmap(math.ceil(size * ratio), math.ceil(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(size / 64, size / 64)
    return pixmap, painter


def _draw(painter: QPainter, svg: bytes, inset: float = 0) -> None:
    renderer = QSvgRenderer(svg)
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    renderer.render(painter, QRectF(inset, inset, 64 - 2 * inset, 64 - 2 * inset))


@lru_cache(maxsize=512)
def icon_pixmap(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    pixmap, painter = _canvas(size, ratio)
    _draw(painter, tinted_icon(name, colour))
    painter.end()
    return pixmap


def icon(name: str, colour: str = "", size: int = 32) -> QIcon:
    return QIcon(icon_pixmap(name, colour or theme().text, size, 2))


@cache
def _frame(shape: str) -> QPainterPath:
    path = QPainterPath()
    if shape == "circle":
        path.addEllipse(QRectF(2, 2, 60, 60))
    elif shape == "square":
        path.addRoundedRect(QRectF(4, 4, 56, 56), 11, 11)
    elif shape == "shield":
        path.moveTo(32, 2)
        path.lineTo(59, 8)
        path.lineTo(59, 34)
        path.cubicTo(59, 50, 46, 58, 32, 62)
        path.cubicTo(18, 58, 5, 50, 5, 34)
        path.lineTo(5, 8)
    else:
        if shape == "octagon":
            corners = 8
            radius = 32.0
        else:
            corners = 6
            radius = 30.5
        turn = math.pi / corners
        angles = (turn + 2 * math.pi * corner / corners for corner in range(corners))
        path.addPolygon(QPolygonF([QPointF(32 + radius * math.cos(a), 32 + radius * math.sin(a)) for a in angles]))
    path.closeSubpath()
    return path


def token_pixmap(token: Token, size: int, ratio: float) -> QPixmap:
    return _token_pixmap(token, theme().inks[token.colour] if token.hollow else FILLS[token.colour], size, ratio)


@lru_cache(maxsize=1024)
def _token_pixmap(token: Token, colour: str, size: int, ratio: float) -> QPixmap:
    pixmap, painter = _canvas(size, ratio)
    painter.setPen(QPen(QColor(colour), 3.5, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush if token.hollow else QColor(colour))
    painter.drawPath(_frame(token.shape))
    drawing = _drawing(token)
    if drawing.startswith(PNG):
        _draw_picture(painter, drawing)
    else:
        _draw(painter, _tinted(drawing, colour if token.hollow else ON_FILL), inset=4 if token.hollow else 1)
    painter.end()
    return pixmap


def _drawing(token: Token) -> bytes:
    """One that is unsafe or gone is shown as a label. `pack check` and the editor say why."""
    try:
        if not token.art.startswith("picture:"):
            return _shelf.drawing(token.game, token.art)
        data = stored(token.art.removeprefix("picture:"))
        return data if data.startswith(PNG) else vetted("The token", data)
    except PackFault:
        return _shelf.drawing("", "")


def _draw_picture(painter: QPainter, png: bytes) -> None:
    image = decoded(png)
    target = QRectF(QPointF(), QSizeF(image.size()).scaled(42, 42, Qt.AspectRatioMode.KeepAspectRatio))
    target.moveCenter(QPointF(32, 32))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


def token_icon(token: Token) -> QIcon:
    return QIcon(token_pixmap(token, 32, 2))
