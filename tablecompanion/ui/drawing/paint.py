"""The strokes that both screens paint with."""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPainter, QPen, QPixmap, QStaticText, QTextOption, QTransform

from tablecompanion.core.views.card_parts import Bar, Pips, Token
from tablecompanion.ui.drawing.art import icon_pixmap, token_pixmap
from tablecompanion.ui.drawing.pictures import picture
from tablecompanion.ui.drawing.theme import FILLS, ON_FILL, Theme, font, ink, theme

LEFT, RIGHT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
MOST_PIPS = 6
_ANY_ONE_LINE = "x"
Place = tuple[int, int, int, int]
"""Left, top, width and height."""
Painting = Callable[[QPainter, QRectF, Any], None]
_ONE_LINE = QTextOption()
_ONE_LINE.setWrapMode(QTextOption.WrapMode.NoWrap)


@lru_cache(maxsize=4096)
def width_of(words: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(words) + 1


def text(
    painter: QPainter,
    rect: QRectF,
    words: str,
    size: int,
    colour: str,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, cut short with an ellipsis if it must be. A name keeps its number."""
    if not words:
        return
    x, y, room, height = cast(tuple[float, ...], rect.getRect())
    too_wide = width_of(words, size, bold) > room + 1
    line, width, tall = _line(words, size, bold, int(room) + 2 if too_wide else 0)
    painter.setFont(font(size, bold))
    painter.setPen(_pen(colour))
    if align is RIGHT:
        x += room - width
    elif align is CENTRE:
        x += (room - width) / 2
    painter.drawStaticText(QPointF(x, y + (height - tall) / 2), line)


@lru_cache(maxsize=1024)
def _line(words: str, size: int, bold: bool, cut_to: int) -> tuple[QStaticText, float, float]:
    """Shaping is most of the cost of drawing text, so it is done once."""
    metrics = QFontMetricsF(font(size, bold))
    if cut_to:
        numbered = re.search(r" ([0-9]+|[A-Z])$", words)
        words = metrics.elidedText(
            words, Qt.TextElideMode.ElideMiddle if numbered else Qt.TextElideMode.ElideRight, cut_to - 2
        )
    line = QStaticText(words.replace("\n", " "))
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.setTextOption(_ONE_LINE)
    return line, metrics.horizontalAdvance(line.text()), metrics.height()


def fitted(words: str, size: int, width: float, bold: bool = False) -> int:
    """The largest size, up to this one, at which the words fit."""
    size = min(size, max(1, int(size * width / width_of(words, size, bold)) + 1))
    while size > 1 and width_of(words, size, bold) > width:
        size -= 1
    return size


def wrapped_height(words: str, size: int, width: float, bold: bool = False) -> float:
    """Laying text out is slow, so plain words whose letters clearly fit on one line are not laid out."""
    if words.isascii() and words.isprintable() and sum(width_of(letter, size, bold) for letter in words) <= width:
        return _laid_out_height(_ANY_ONE_LINE, size, width, bold)
    return _laid_out_height(words, size, width, bold)


@lru_cache(maxsize=2048)
def _laid_out_height(words: str, size: int, width: float, bold: bool) -> float:
    metrics = QFontMetricsF(font(size, bold))
    return metrics.boundingRect(QRectF(0, 0, width, 1e5), Qt.TextFlag.TextWordWrap, words).height()


def paragraph(painter: QPainter, rect: QRectF, words: str, size: int, colour: str, bold: bool = False) -> None:
    painter.setFont(font(size, bold))
    painter.setPen(_pen(colour))
    painter.drawText(rect, Qt.TextFlag.TextWordWrap, words)


def box(
    painter: QPainter,
    rect: QRectF,
    radius: float,
    fill: str | None,
    edge: str | None = None,
    weight: float = 1,
    dashed: bool = False,
) -> None:
    painter.setPen(_pen(edge, weight, dashed))
    painter.setBrush(_brush(fill))
    inset = weight / 2
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset) if edge else rect, radius, radius)


@lru_cache(maxsize=256)
def _pen(colour: str | None, weight: float = 1, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), weight, style) if colour else QPen(Qt.PenStyle.NoPen)


@cache
def _brush(colour: str | None) -> QColor | Qt.BrushStyle:
    """Not a QBrush, as the first of those makes PySide set up Qt's gradients."""
    return QColor(colour) if colour else Qt.BrushStyle.NoBrush


def picture_of(width: int, height: int, ratio: float, painting: Callable[[QPainter], None]) -> QPixmap:
    """Something painted once, to be copied to the screen many times."""
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painting(painter)
    return pixmap


def stamp(painter: QPainter, place: Place, painting: Painting, content: Hashable) -> None:
    """Paint `content` in `place` from a kept picture. Its look may depend on nothing else but the theme."""
    picture = _stamp(place, painting, content, painter.deviceTransform().m11(), theme())
    painter.drawPixmap(place[0], place[1], picture)


@lru_cache(maxsize=160)
def _stamp(place: Place, painting: Painting, content: Hashable, ratio: float, _: Theme) -> QPixmap:
    x, y, width, height = place

    def in_place(painter: QPainter) -> None:
        painter.translate(-x, -y)
        painting(painter, QRectF(*place), content)

    return picture_of(width, height, ratio, in_place)


def forget_stamps() -> None:
    """For when a pack's drawings may have changed."""
    _stamp.cache_clear()


def token(painter: QPainter, at: QPointF, drawn: Token, size: int) -> None:
    painter.drawPixmap(at.toPoint(), token_pixmap(drawn, size, painter.deviceTransform().m11()))


def glyph(painter: QPainter, rect: QRectF, name: str, colour: str) -> None:
    pixmap = icon_pixmap(name, colour, int(rect.height()), painter.deviceTransform().m11())
    painter.drawPixmap(rect.topLeft().toPoint(), pixmap)


def avatar(painter: QPainter, rect: QRectF, name: str, colour: str, out: bool, portrait: str = "") -> None:
    box(painter, rect, rect.width() / 2, theme().line if out else FILLS[colour])
    if out:
        margin = rect.width() * 0.2
        glyph(painter, rect.adjusted(margin, margin, -margin, -margin), "out", theme().text)
    elif portrait:
        _portrait(painter, rect, portrait)
    else:
        initials = _initials(name)
        size = fitted(initials, int(rect.height() * 0.46), rect.width() * 0.84, bold=True)
        text(painter, rect, initials, size, ON_FILL, bold=True, align=CENTRE)


def _portrait(painter: QPainter, rect: QRectF, key: str) -> None:
    margin = rect.width() * 0.05
    inner = rect.adjusted(margin, margin, -margin, -margin)
    size = max(1, round(inner.width() * painter.deviceTransform().m11()))
    scale = inner.width() / size
    face = QBrush(picture(key, size, size, fill=True))
    face.setTransform(QTransform.fromTranslate(inner.x(), inner.y()).scale(scale, scale))
    painter.setBrush(face)
    painter.drawEllipse(inner)


def _initials(name: str) -> str:
    """Raider is R, and Raider 12 is R12."""
    stripped = ["".join(filter(str.isalnum, part)) for part in name.split()]
    words = [word for word in stripped if word] or [name]
    number = words[-1] if len(words) > 1 and len(words[-1]) <= 2 else ""
    return words[0][0].upper() + number


def gauge(painter: QPainter, rect: QRectF, bar: Bar) -> None:
    box(painter, rect, rect.height() / 2, theme().line)
    if bar.now > 0:
        filled = max(rect.height(), rect.width() * min(1, bar.now / bar.limit))
        box(painter, QRectF(rect.x(), rect.y(), filled, rect.height()), rect.height() / 2, ink(bar.colour))
    for tick in bar.ticks:
        x = rect.x() + rect.width() * tick / bar.limit
        painter.fillRect(
            QRectF(x - rect.height() / 6, rect.y(), rect.height() / 3, rect.height()), QColor(theme().ground)
        )


def pip_cells(rect: QRectF, pips: Pips) -> list[QRectF]:
    """A cell for each pip, or none if there are too many to draw."""
    step = rect.width() / max(4, pips.total)
    cells = [QRectF(rect.x() + step * index, rect.y(), step, rect.height()) for index in range(pips.total)]
    return cells if pips.total <= MOST_PIPS else []


def pip_row(painter: QPainter, rect: QRectF, pips: Pips, colour: str) -> None:
    cells = pip_cells(rect, pips)
    if not cells:
        text(painter, rect, f"{pips.left}/{pips.total}", int(rect.height() * 0.7), ink(colour), True)
    for index, cell in enumerate(cells):
        size = min(cell.width() * 0.72, cell.height() * 0.55)
        pip = QRectF(cell.center().x() - size / 2, cell.center().y() - size / 2, size, size)
        weight = max(1, size / 9)
        if index < pips.left:
            box(painter, pip, size / 4, fill=ink(colour), weight=weight)
        else:
            box(painter, pip, size / 4, fill=None, edge=theme().muted, weight=weight)
