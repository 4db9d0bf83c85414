"""Small things that several parts of the player display draw."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from tablecompanion.core.views.player_parts import Tone
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import ink, theme

TEXT = 28
"""The smallest text that is read from across the table, on a screen whose shorter side is 1080."""
ROUNDING = 20
_TONES = {"harm": "red", "crit": "amber", "help": "green"}
_PERILS = {1: "amber", 2: "red"}

Run = tuple[str, str]
"""Words, and their colour."""


def tone_ink(tone: Tone) -> str:
    return ink(_TONES[tone]) if tone in _TONES else theme().text


def peril_colour(peril: int, otherwise: str) -> str:
    return ink(_PERILS[peril]) if peril in _PERILS else otherwise


def sign_ink(sign: int) -> str:
    if not sign:
        return theme().text
    return ink("green" if sign > 0 else "red")


def arrow(painter: QPainter, left: float, middle: float, size: float, sign: int) -> None:
    """Up for help and down for harm, so that neither is told by colour alone."""
    rise = sign * size * 0.42
    corners = [
        QPointF(left, middle + rise),
        QPointF(left + size, middle + rise),
        QPointF(left + size / 2, middle - rise),
    ]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(sign_ink(sign)))
    painter.drawPolygon(QPolygonF(corners))


def runs(painter: QPainter, line: QRectF, parts: Sequence[Run], size: int, bold: bool = False) -> None:
    """One line in several colours. It shrinks to fit, and below `TEXT` is cut short."""
    size = max(min(size, TEXT), paint.fitted("".join(words for words, _ in parts), size, line.width() - 6, bold))
    room = QRectF(line)
    for words, colour in parts:
        if words and room.width() > size:
            paint.text(painter, room, words, size, colour, bold)
            room.setLeft(room.left() + paint.width_of(words, size, bold) - 1)


@lru_cache(maxsize=256)
def wrapped(words: str, size: int, first: float, rest: float, bold: bool = False) -> tuple[str, ...]:
    """As lines, with room for `first` on the first of them."""
    lines, room = [""], first
    for word in words.split():
        if paint.width_of(f"{lines[-1]} {word}".strip(), size, bold) > room and (lines[-1] or room < rest):
            lines.append("")
            room = rest
        lines[-1] = f"{lines[-1]} {word}".strip()
    return tuple(lines)


def paint_name(painter: QPainter, room: QRectF, words: str, sizes: tuple[int, int], colour: str) -> None:
    """On one line down to the second of its `sizes`, and below that on two, parted near the middle."""
    largest, least = sizes
    size, spaces = paint.fitted(words, largest, room.width(), True), [at for at, c in enumerate(words) if c == " "]
    if size >= least or not spaces:
        paint.text(painter, room, words, max(size, 22), colour, True)
        return
    cut, pitch = min(spaces, key=lambda at: abs(at - len(words) / 2)), room.height() / 2
    lines = (words[:cut], words[cut + 1 :])
    size = max(20, min(paint.fitted(line, min(least, int(pitch * 0.92)), room.width(), True) for line in lines))
    for at, line in enumerate(lines):
        paint.text(painter, QRectF(room.x(), room.y() + at * pitch, room.width(), pitch), line, size, colour, True)
