"""Painting one card of the board."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.model.state import Counter
from tablecompanion.core.views.card_parts import Chip, Stat
from tablecompanion.core.views.cards import Card
from tablecompanion.ui.cards.card_layout import CHIP_TEXT, TOKEN, CardLayout, Number, Overflow, Spot, TurnPip
from tablecompanion.ui.controls.widgets import shortened
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import RADIUS, SMALL, STRONG, ink, theme

SHORTEST_ALIAS = 7


def paint_card(painter: QPainter, rect: QRectF, card: Card, layout: CardLayout, selected: bool) -> None:
    paint_head(painter, rect, card, layout, selected)
    paint_body(painter, card, layout)


def paint_head(
    painter: QPainter, rect: QRectF, card: Card, layout: CardLayout, selected: bool, covered_from: float | None = None
) -> None:
    """All that changes with the turn or the selection. Badges can cover the end of the title's line."""
    _paint_frame(painter, rect, card, selected)
    if covered_from is not None:
        room = QRectF(layout.title.topLeft(), QPointF(covered_from - 2, layout.title.bottom()))
        paint.text(painter, room, card.title, STRONG, theme().text, bold=True)
        return
    _paint_title(painter, layout.title, card)
    for spot in layout.spots:
        if isinstance(spot.part, TurnPip):
            paint_turn_pip(painter, spot.rect, card, spot.part.number, size=9)


def resting_edge(card: Card, selected: bool) -> str | None:
    """The outline of a card that is not acting."""
    if selected:
        return ink("blue")
    return theme().muted if card.secret else None


def _paint_frame(painter: QPainter, rect: QRectF, card: Card, selected: bool) -> None:
    t = theme()
    if selected:
        ground = t.chosen
    elif card.out or card.secret:
        ground = t.panel
    else:
        ground = t.card
    edge = ink("amber") if card.active else resting_edge(card, selected)
    paint.box(painter, rect, RADIUS, ground, edge, weight=2 if card.active or selected else 1, dashed=card.secret)
    if card.active and selected:
        paint.box(painter, rect.adjusted(2, 2, -2, -2), RADIUS - 2, fill=None, edge=ink("blue"), dashed=card.secret)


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


def paint_body(painter: QPainter, card: Card, layout: CardLayout) -> None:
    t = theme()
    paint.avatar(painter, layout.avatar, card.group or card.name, card.colour, bool(card.out), card.portrait)
    for pending, box in layout.boxes.items():
        paint.box(painter, box, 6, None if pending else t.field, t.line, dashed=pending)
        title = QRectF(box.x() + 5, box.y() + 1, box.width(), 14)
        paint.text(painter, title, "PENDING" if pending else "ACTIVE", 9, t.muted, bold=True)
    for row in layout.bars:
        paint.text(painter, row.name, row.bar.name, SMALL, t.muted)
        paint.gauge(painter, row.gauge, row.bar)
        paint.text(painter, row.slash, "/", CHIP_TEXT, t.muted, align=paint.CENTRE)
        if row.bar.pips:
            paint.pip_row(painter, row.pips, row.bar.pips, row.bar.colour)
    limits = {bar.limit_value for bar in card.bars}
    for spot in layout.spots:
        match spot.part:
            case Number(value, _, shown) if value in limits:
                paint.text(painter, spot.rect, shown, CHIP_TEXT, t.muted)
            case Number(_, _, shown):
                paint.text(painter, spot.rect, shown, CHIP_TEXT, t.text, True, paint.RIGHT)
            case Stat(numeric=True) as stat:
                paint.text(painter, spot.rect, spot.words, SMALL, t.muted)
                colour = ink("amber") if stat.changed else t.text
                paint.text(painter, spot.rect, spot.aside, SMALL, colour, bold=True, align=paint.RIGHT)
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


def paint_turn_pip(painter: QPainter, cell: QRectF, card: Card, number: int, size: float) -> None:
    """Solid while the turn is still to come, and a ring once it is taken."""
    colour = ink(card.colour)
    pip = QRectF(cell.center().x() - size / 2, cell.center().y() - size / 2, size, size)
    paint.box(painter, pip, size / 2, colour if number >= card.acted else None, colour, 1.3)
