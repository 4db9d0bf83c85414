"""One card of the player display, painted in units where its smallest text is `TEXT`."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.views.card_parts import Bar, Chip, Token
from tablecompanion.core.views.player_view import PlayerCard
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import ink, theme

TEXT, NAME, TOKEN = 28, 46, 40
PAD, HEAD, LINE = 16, 82, 45
LONGEST_CHIP = 20
# How much a card leaves unsaid to fit. Each step drops one thing more.
IN_FULL, NO_ENDS, NO_IMPLIED_NAMES, NO_NAMES, NO_MODIFIERS = range(5)


class _Status(NamedTuple):
    """Health's readings, and the widths of its three parts."""

    readings: list[str]
    pips: float
    text: float
    gauge: float


class _Item(Struct, frozen=True):
    """Something that flows along the lines under the name."""

    words: str
    aside: str = ""
    token: Token | None = None
    colour: str = ""

    @property
    def width(self) -> float:
        widths = [paint.width_of(each, TEXT) + 8 for each in (self.words, self.aside) if each]
        return (TOKEN + 6 if self.token else 0) + sum(widths)


def at_rest(card: PlayerCard) -> PlayerCard:
    """Without what changes from turn to turn, which is all that `paint_frame` adds to `paint_contents`."""
    return replace(card, active=False, turns_left=0)


def _head(width: float, card: PlayerCard) -> tuple[QRectF, float, int]:
    """The line of the name, what the name leaves of it, and how many turn pips it has."""
    head, pips = QRectF(PAD + 80, 8, width - 2 * PAD - 80, HEAD - 10), min(card.turns, 4) if card.turns > 1 else 0
    return head, head.width() - paint.width_of(card.name, NAME, True) - 26 * pips - 16, pips


def paint_frame(painter: QPainter, width: float, height: float, card: PlayerCard) -> None:
    t, done = theme(), card.out or (not card.active and not card.turns_left)
    edge = ink("amber") if card.active else None
    paint.box(painter, QRectF(0, 0, width, height), 20, t.panel if done else t.card, edge, 5)
    head, spare, pips = _head(width, card)
    status = _status_room(card, spare)
    head.setRight(head.right() - (status.pips + status.text + status.gauge) - 16 - 26 * pips)
    size = max(TEXT, paint.fitted(card.name, NAME, head.width(), True))
    paint.text(painter, head, card.name, size, t.muted if done else t.text, True)
    for pip in range(pips):
        x = head.x() + min(head.width(), paint.width_of(card.name, size, True)) + 10 + 26 * pip
        fill = ink(card.colour) if pip < card.turns_left else None
        paint.box(painter, QRectF(x, head.center().y() - 8, 18, 18), 9, fill, ink(card.colour), 2.5)


def paint_contents(painter: QPainter, width: float, height: float, card: PlayerCard) -> None:
    paint.avatar(painter, QRectF(PAD, 11, 66, 66), card.name.partition(" · ")[0], card.colour, card.out, card.portrait)
    head, spare, _ = _head(width, card)
    _status(painter, head, card, spare)
    _body(painter, QRectF(PAD, HEAD, width - 2 * PAD, height - HEAD - 3), card)


def _status_room(card: PlayerCard, spare: float) -> _Status:
    """It gives up labels, and then gauges, to a long name."""
    if not card.bars:
        return _Status(readings=[], pips=0, text=paint.width_of(card.health, TEXT + 2), gauge=0)
    pips = 96 if any(bar.pips for bar in card.bars) else 0
    for labelled in (True, False):
        readings = [_reading(bar, card.numbered, labelled) for bar in card.bars]
        text = max(paint.width_of(each, TEXT) for each in readings) + 12
        if spare >= pips + text + 70:
            break
    gauge = min(240, spare - pips - text)
    if gauge < 50:
        gauge = 0 if card.numbered else 90  # Without numbers, the gauge is all there is.
    return _Status(readings, pips, text, gauge)


def _status(painter: QPainter, head: QRectF, card: PlayerCard, spare: float) -> None:
    if not card.bars:
        paint.text(painter, head, card.health, TEXT + 2, theme().muted, align=paint.RIGHT)
    words, pips, text, gauge = _status_room(card, spare)
    step = head.height() / max(2, len(card.bars))
    for index, (bar, reading) in enumerate(zip(card.bars, words, strict=True)):
        top = head.center().y() + (index - len(card.bars) / 2) * step
        paint.text(
            painter, QRectF(head.right() - pips - text, top, text, step), reading, TEXT, theme().text, align=paint.RIGHT
        )
        if gauge:
            paint.gauge(painter, QRectF(head.right() - pips - text - gauge, top + step / 2 - 7, gauge, 14), bar)
        if bar.pips:
            paint.pip_row(painter, QRectF(head.right() - pips + 8, top - 2, pips - 8, step + 4), bar.pips, bar.colour)


def _reading(bar: Bar, numbered: bool, labelled: bool) -> str:
    numbers = f"{bar.now}/{bar.limit}" if numbered else ""
    return f"{numbers} {bar.name}".strip() if labelled else numbers


def _chip(chip: Chip, brevity: int) -> _Item:
    count = str(chip.count or "")
    name = chip.name if len(chip.name) <= LONGEST_CHIP else f"{chip.name[: LONGEST_CHIP - 1]}…"
    if brevity >= NO_NAMES or (brevity == NO_IMPLIED_NAMES and chip.token.hollow):
        return _Item(count, token=chip.token)
    end = chip.note if brevity == IN_FULL and len(chip.note) <= LONGEST_CHIP else ""
    return _Item(f"{name} {count}".strip(), aside=end, token=chip.token)


def _items(card: PlayerCard, brevity: int) -> list[_Item]:
    items = []
    for stat in card.stats:
        name = stat.short if brevity == IN_FULL else stat.short[:3]
        items.append(_Item(f"{name} {stat.shown}", colour=ink("amber") if stat.changed else ""))
    items += [_chip(chip, brevity) for chip in card.chips if not chip.pending and chip.name != card.health]
    items += [replace(_chip(chip, brevity), aside="pending") for chip in card.chips if chip.pending]
    if card.to_hit and brevity < NO_MODIFIERS:
        to_hit = f"To hit: {card.to_hit}" if brevity < NO_IMPLIED_NAMES else card.to_hit
        items += [_Item(part, colour=ink("teal")) for part in to_hit.split("; ")]
    return items


def _flow(items: list[_Item], width: float) -> list[tuple[float, int]]:
    places, x, line = [], 0.0, 0
    for item in items:
        if x and x + item.width > width:
            x, line = 0, line + 1
        places.append((x, line))
        x += item.width + (14 if item.words else 0)
    return places


def _body(painter: QPainter, area: QRectF, card: PlayerCard) -> None:
    """Say as much as fits: ends go first, then implied names, all names and the modifiers. Then it all shrinks."""
    attempts = [(brevity, 1.0) for brevity in range(IN_FULL, NO_MODIFIERS + 1)]
    attempts += [(NO_MODIFIERS, 0.9**step) for step in range(1, 30)]
    for brevity, scale in attempts:
        items, width = _items(card, brevity), area.width() / scale
        places = _flow(items, width)
        fits_down = all((line + 1) * LINE * scale <= area.height() for _, line in places)
        fits_across = all(item.width <= width for item in items)
        if fits_down and fits_across:
            break
    painter.save()
    painter.translate(area.topLeft())
    painter.scale(scale, scale)
    for item, (x, line) in zip(items, places, strict=True):
        if item.token:
            paint.token(painter, QPointF(x, line * LINE + 2), item.token, TOKEN)
        rest = QRectF(x + (TOKEN + 6 if item.token else 0), line * LINE, item.width, LINE)
        paint.text(painter, rest, item.words, TEXT, item.colour or theme().text)
        paint.text(painter, rest.translated(paint.width_of(item.words, TEXT) + 8, 0), item.aside, TEXT, theme().muted)
    painter.restore()
