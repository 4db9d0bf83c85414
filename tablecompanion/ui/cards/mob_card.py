"""A folded group's card: one heading, and a cell for each member with its own health and tokens."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from tablecompanion.core.views.cards import Card, mob_card
from tablecompanion.ui.cards.card_layout import CardLayout, Member, Spot
from tablecompanion.ui.cards.card_paint import paint_card, resting_edge
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import SMALL, theme

TOP, CELL, TOKEN = 44, 22, 16


def _heading(members: tuple[Card, ...]) -> Card:
    card = mob_card(members)
    return replace(card, bars=(), defences=tuple(each for each in card.defences if each.numeric))


def mob_spots(members: tuple[Card, ...], size: QSize) -> list[Spot]:
    area = QRectF(6, TOP, size.width() - 12, size.height() - TOP - 4)
    rows = max(1, min(int(area.height() // CELL), math.ceil(len(members) / 2)))
    columns = math.ceil(len(members) / rows)
    width, height = area.width() / columns, min(area.height() / rows, CELL + 8)
    spots = CardLayout(_heading(members), size.width(), size.height()).turn_pips
    for index, member in enumerate(members):
        row, column = divmod(index, columns)
        cell = QRectF(area.x() + column * width, area.y() + row * height, width - 2, height - 2)
        spots.append(Spot(cell, Member(member)))
    return spots


def paint_mob(painter: QPainter, size: QSize, members: tuple[Card, ...], selected: frozenset[str]) -> None:
    heading = _heading(members)
    paint_card(painter, heading, CardLayout(heading, size.width(), size.height()), bool(selected))
    for spot in mob_spots(members, size):
        if isinstance(spot.part, Member):
            _cell(painter, spot.rect, spot.part.card, spot.part.card.id in selected)


def _cell(painter: QPainter, rect: QRectF, card: Card, selected: bool) -> None:
    t = theme()
    paint.box(painter, rect, 5, t.field, resting_edge(card, selected), weight=1.5, dashed=card.secret)
    line, number = rect.adjusted(4, 0, -3, -3), card.name.rpartition(" ")[2][:6]
    paint.text(painter, line, number, SMALL, t.muted if card.out else t.text, True)
    if card.out:
        paint.glyph(painter, QRectF(line.right() - 13, line.center().y() - 5, 13, 13), "out", t.muted)
        return
    health = str(card.bars[0].now) if card.bars else ""
    paint.text(painter, line, health, SMALL, t.muted, align=paint.RIGHT)
    if card.bars:
        paint.gauge(painter, QRectF(line.x(), rect.bottom() - 4, line.width(), 2.5), card.bars[0])
    left = line.x() + paint.width_of(number, SMALL, True) + 2
    room = line.right() - paint.width_of(health, SMALL) - left - TOKEN
    if room < 0:
        return
    step = min(TOKEN, room / max(1, len(card.chips) - 1))
    for index, chip in enumerate(card.chips):
        paint.token(painter, QPointF(left + index * step, line.center().y() - TOKEN / 2), chip.token, TOKEN)
