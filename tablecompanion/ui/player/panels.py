"""What takes the place of cards: the curtain, a picture, an enemy's statistics, the recap and the fallen."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from tablecompanion.core.views.player_parts import Dossier, Recap
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.pictures import picture
from tablecompanion.ui.drawing.qr import paint_code
from tablecompanion.ui.drawing.theme import ink, theme
from tablecompanion.ui.player.card import paint_portrait
from tablecompanion.ui.player.strokes import ROUNDING, TEXT, runs, wrapped

PAD = 26
_COLUMN_SHARES = (0.27, 0.12, 0.12, 0.11, 0.38)


def paint_curtain(painter: QPainter, width: float, height: float, content: tuple[str, str]) -> None:
    title, key = content[0] or "Table Companion", content[1]
    if not key or not paint_picture(painter, width, height, key):
        size = paint.fitted(title, 110, width * 0.88, True)
        paint.text(painter, QRectF(0, 0, width, height), title, size, theme().text, True, paint.CENTRE)


def paint_invitation(painter: QPainter, width: float, height: float, invitation: tuple[str, str]) -> None:
    t, (link, short), top = theme(), invitation, height / 2 - 470
    paint.text(painter, QRectF(0, top, width, 110), "Scan to take your seat", 76, t.text, True, paint.CENTRE)
    paint_code(painter, QRectF(width / 2 - 340, top + 140, 680, 680), link)
    paint.text(painter, QRectF(0, top + 850, width, 70), f"A TV can open {short}", 44, t.muted, align=paint.CENTRE)


def paint_picture(painter: QPainter, width: float, height: float, key: str) -> bool:
    """Whole, on black. Returns whether there is such a picture."""
    rect, ratio = QRectF(0, 0, width, height), painter.deviceTransform().m11()
    shown = picture(key, max(1, round(width * ratio)), max(1, round(height * ratio)), False)
    if shown.isNull():
        return False
    painter.fillRect(rect, QColor(Qt.GlobalColor.black))
    target = QRectF(QPointF(), QSizeF(shown.size()) / ratio)
    target.moveCenter(rect.center())
    painter.drawPixmap(target, shown, QRectF(shown.rect()))
    return True


def paint_fallen(painter: QPainter, width: float, height: float, lines: tuple[str, ...]) -> None:
    """One line under the cards, or with nobody left standing, a panel of its own."""
    t, words = theme(), "   ".join(lines)
    if height < 4 * TEXT:
        runs(painter, QRectF(16, 0, width - 32, height), [(words, t.muted)], TEXT + 2)
        return
    paint.box(painter, QRectF(0, 0, width, height), ROUNDING, t.panel)
    room = width - 4 * PAD
    rows = [row for line in lines for row in wrapped(line, 44, room, room)][: int(height // 58)]
    for at, row in enumerate(rows):
        place = QRectF(2 * PAD, (height - len(rows) * 58) / 2 + at * 58, room, 58)
        paint.text(painter, place, row, 44, t.muted, align=paint.CENTRE)


def paint_dossier(painter: QPainter, width: float, height: float, dossier: Dossier) -> None:
    t, room = theme(), QRectF(PAD, 14, width - 2 * PAD, height - 28)
    paint.box(painter, QRectF(0, 0, width, height), ROUNDING, t.card, ink(dossier.colour), 3)
    if dossier.portrait:
        face = QRectF(8, 8, min(height - 16, width * 0.27), height - 16)
        paint_portrait(painter, face, dossier.portrait)
        room.setLeft(face.right() + PAD)
    runs(painter, QRectF(room.x(), room.y(), room.width(), 64), [(dossier.name, t.text)], 54, True)
    room.setTop(room.y() + 68)
    items = [((f"{name} ", t.muted), (value, t.text)) for name, value in dossier.numbers]
    gear = [((f"{name} ", ink("amber")), (words, t.muted)) for name, words in dossier.abilities]
    for size in range(44, 12, -2):
        places, x, y = [], 0.0, 0.0
        for at, item in enumerate((*items, *gear)):
            wide = paint.width_of("".join(words for words, _ in item), size, at < len(items)) + 8
            if x and (x + wide > room.width() or at == len(items)):
                x, y = 0, y + size * (1.8 if at == len(items) else 1.35)
            places.append(QRectF(room.x() + x, room.y() + y, min(wide + size, room.width()), size * 1.35))
            x += wide + size * 0.7
        if y + size * 1.35 <= room.height():
            break
    for at, (place, item) in enumerate(zip(places, (*items, *gear), strict=True)):
        runs(painter, place, item, size, at < len(items))


def paint_recap(painter: QPainter, width: float, height: float, content: tuple[Recap, str]) -> None:
    t, (recap, accent) = theme(), content
    paint.box(painter, QRectF(0, 0, width, height), ROUNDING, t.panel)
    room = QRectF(PAD, 16, width - 2 * PAD, height - 32)
    runs(painter, QRectF(PAD, room.y(), room.width(), 72), [(recap.headline, ink(accent))], 58, True)
    room.setTop(room.y() + 74)
    for line in recap.lines:
        runs(painter, QRectF(PAD, room.y(), room.width(), 40), [(line, t.muted)], TEXT + 2)
        room.setTop(room.y() + 40)
    if recap.table:
        _table(painter, room.adjusted(0, 14, 0, 0), recap.table, ink(accent))


def _table(painter: QPainter, room: QRectF, table: tuple[tuple[str, ...], ...], accent: str) -> None:
    """The highest number of each column is picked out. A long table goes on beside itself."""
    t, (headings, *rows) = theme(), table
    halves = 2 if len(rows) * 30 > room.height() else 1
    each_half = math.ceil(len(rows) / halves)
    pitch, width = min(84, room.height() / (each_half + 1)), room.width() / halves
    size = max(1, min(int(pitch * 0.62), 40 // halves))
    best = [max((int(row[at]) for row in rows if row[at].isdecimal()), default=0) for at in range(len(headings))]
    for half in range(halves):
        for line, row in enumerate((headings, *rows[half * each_half : (half + 1) * each_half])):
            x = room.x() + half * width
            for at, (words, share) in enumerate(zip(row, _COLUMN_SHARES, strict=True)):
                cell = QRectF(x, room.y() + line * pitch, width * share - 10, pitch)
                colour, bold = t.text if line else t.muted, bool(line) and at < len(row) - 1
                if line and at and best[at] and words == str(best[at]):
                    colour = accent
                fitting = paint.fitted(words, size if bold else min(size, TEXT + 2), cell.width(), bold)
                paint.text(painter, cell, words, fitting, colour, bold)
                x += width * share
