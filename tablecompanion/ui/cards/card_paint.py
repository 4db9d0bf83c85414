"""Painting one card of the board. Each part is a kept picture, which all cards that look alike there share."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.state import Counter
from tablecompanion.core.views.card_parts import Chip, Stat
from tablecompanion.core.views.cards import Card
from tablecompanion.ui.cards.card_layout import (
    AVATAR,
    CHIP_TEXT,
    TITLE_ROW,
    TOKEN,
    TOP,
    TURN_PIP,
    CardLayout,
    ChipArea,
    Figures,
    Number,
    Overflow,
    Spot,
    TurnPip,
)
from tablecompanion.ui.controls.widgets import shortened
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import PAD, RADIUS, SMALL, STRONG, ink, theme

SHORTEST_ALIAS = 7


class _Frame(NamedTuple):
    ground: str
    edge: str | None
    weight: int
    dashed: bool
    inner_edge: str | None


def paint_card(
    painter: QPainter, card: Card, layout: CardLayout, selected: bool, covered_from: float | None = None
) -> None:
    """With the painter's origin at its corner. Badges can cover the end of the title's line."""
    width, split = layout.width, layout.figures.bottom
    paint.stamp(painter, (0, 0, width, layout.height), _paint_frame, _frame_of(card, selected))
    if covered_from is None:
        _paint_title(painter, layout.title, card)
        _paint_turn_pips(painter, card, layout)
    else:
        room = QRectF(layout.title.topLeft(), QPointF(covered_from - 2, layout.title.bottom()))
        paint.text(painter, room, card.title, STRONG, theme().text, bold=True)
    face = (card.group or card.name, card.colour, bool(card.out), card.portrait)
    paint.stamp(painter, (PAD, TOP + 2, AVATAR, AVATAR), _paint_avatar, face)
    paint.stamp(painter, (0, TOP + TITLE_ROW, width, split + 2 - TOP - TITLE_ROW), _paint_figures, layout.figures)
    if layout.chips.spots or layout.chips.boxes:
        paint.stamp(painter, (0, split, width, layout.height - split), _paint_chips, layout.chips)


def resting_edge(card: Card, selected: bool) -> str | None:
    """The outline of a card that is not acting."""
    if selected:
        return ink("blue")
    return theme().muted if card.secret else None


def _frame_of(card: Card, selected: bool) -> _Frame:
    t = theme()
    if selected:
        ground = t.chosen
    elif card.out or card.secret:
        ground = t.panel
    else:
        ground = t.card
    return _Frame(
        ground=ground,
        edge=ink("amber") if card.active else resting_edge(card, selected),
        weight=2 if card.active or selected else 1,
        dashed=card.secret,
        inner_edge=ink("blue") if card.active and selected else None,
    )


def _paint_frame(painter: QPainter, rect: QRectF, frame: _Frame) -> None:
    paint.box(painter, rect, RADIUS, frame.ground, frame.edge, frame.weight, frame.dashed)
    if frame.inner_edge:
        paint.box(painter, rect.adjusted(2, 2, -2, -2), RADIUS - 2, None, frame.inner_edge, dashed=frame.dashed)


def _paint_title(painter: QPainter, line: QRectF, card: Card) -> None:
    t = theme()
    tag, tag_colour = _tag(card, line.width())
    note_width = 16 if card.note else 0
    room = line.adjusted(0, 0, -paint.width_of(tag, SMALL) - 4 - note_width, 0)
    paint.text(painter, room, card.title, STRONG, t.muted if card.out else t.text, bold=True)
    paint.text(painter, line, tag, SMALL, tag_colour, align=paint.RIGHT)
    if card.note:
        x = room.x() + min(room.width(), paint.width_of(card.title, STRONG, bold=True)) + 4
        paint.glyph(painter, QRectF(x, room.y() + 4, 12, 12), "note", t.muted)


def _paint_turn_pips(painter: QPainter, card: Card, layout: CardLayout) -> None:
    for spot in layout.turn_pips:
        if isinstance(spot.part, TurnPip):
            look = (card.colour, spot.part.number >= card.acted)
            paint.stamp(painter, (int(spot.rect.x()), TOP, TURN_PIP, TITLE_ROW), _paint_small_pip, look)


def _paint_small_pip(painter: QPainter, cell: QRectF, look: tuple[Colour, bool]) -> None:
    paint_turn_pip(painter, cell, *look, size=9)


def _paint_avatar(painter: QPainter, rect: QRectF, face: tuple[str, Colour, bool, str]) -> None:
    paint.avatar(painter, rect, *face)


def _paint_figures(painter: QPainter, _: QRectF, figures: Figures) -> None:
    t = theme()
    for row in figures.bars:
        paint.text(painter, row.name, row.bar.name, SMALL, t.muted)
        paint.gauge(painter, row.gauge, row.bar)
        paint.text(painter, row.slash, "/", CHIP_TEXT, t.muted, align=paint.CENTRE)
        if row.bar.pips:
            paint.pip_row(painter, row.pips, row.bar.pips, row.bar.colour)
    limits = {row.bar.limit_value for row in figures.bars}
    for spot in figures.spots:
        match spot.part:
            case Number(value, _, shown) if value in limits:
                paint.text(painter, spot.rect, shown, CHIP_TEXT, t.muted)
            case Number(_, _, shown):
                paint.text(painter, spot.rect, shown, CHIP_TEXT, t.text, True, paint.RIGHT)
            case Stat() as stat:
                paint.text(painter, spot.rect, spot.words, SMALL, t.muted)
                colour = ink("amber") if stat.changed else t.text
                paint.text(painter, spot.rect, spot.aside, SMALL, colour, bold=True, align=paint.RIGHT)


def _paint_chips(painter: QPainter, _: QRectF, area: ChipArea) -> None:
    t = theme()
    for pending, box in area.boxes.items():
        paint.box(painter, box, 6, None if pending else t.field, t.line, dashed=pending)
        title = QRectF(box.x() + 5, box.y() + 1, box.width(), 14)
        paint.text(painter, title, "PENDING" if pending else "ACTIVE", 9, t.muted, bold=True)
    for spot in area.spots:
        match spot.part:
            case Chip() as chip:
                paint.token(painter, spot.rect.topLeft(), chip.token, TOKEN)
                if chip.secret:
                    paint.glyph(painter, QRectF(spot.rect.right() - 11, spot.rect.y() + 4, 12, 12), "secret", t.muted)
                _captions(painter, spot, TOKEN + 4, t.muted if chip.token.hollow else t.text)
            case Stat() | Counter() | Overflow():
                spent = isinstance(spot.part, Counter) and spot.part.box and not spot.part.value
                paint.box(painter, spot.rect, 6, None, t.line, dashed=spent)
                _captions(painter, spot, 5, t.muted if spent else t.text)


def _alias(card: Card, width: float) -> str:
    """It gives way to the true name, but keeps its end, where its number is."""
    alias, room = card.alias, width - paint.width_of(card.title, STRONG, True) - 20
    for length in range(len(alias), SHORTEST_ALIAS, -1):
        words = f"as {shortened(alias, length)}"
        if paint.width_of(words, SMALL) <= room:
            return words
    return f"as {shortened(alias, SHORTEST_ALIAS)}"


def _tag(card: Card, width: float) -> tuple[str, str]:
    """The one thing most worth saying beside the name, and its colour."""
    if card.out:
        return card.out, ink("purple") if card.secret or card.alias else theme().muted
    if card.secret:
        return "secret till its turn" if card.shows_on_turn else "secret", ink("purple")
    if card.alias:
        return _alias(card, width), ink("purple")
    if card.owner:
        return f"{shortened(card.owner, 10)}'s", theme().muted
    if card.active:
        return "acting", ink("amber")
    return "own sheet" if card.player_tracked else shortened(" ".join(card.templates), 14), theme().muted


def _captions(painter: QPainter, spot: Spot, indent: float, colour: str) -> None:
    rect = spot.rect.adjusted(indent, 0, 0, 0)
    paint.text(painter, rect, spot.words, CHIP_TEXT, colour)
    if spot.aside:
        after = rect.adjusted(paint.width_of(spot.words, CHIP_TEXT) + 4, 0, 0, 0)
        if after.width() > 0:
            paint.text(painter, after, spot.aside, SMALL, theme().muted)


def paint_turn_pip(painter: QPainter, cell: QRectF, colour: Colour, to_come: bool, size: float) -> None:
    """Solid while the turn is still to come, and a ring once it is taken."""
    pip = QRectF(cell.center().x() - size / 2, cell.center().y() - size / 2, size, size)
    paint.box(painter, pip, size / 2, ink(colour) if to_come else None, ink(colour), 1.3)
