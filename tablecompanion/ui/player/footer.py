"""The foot of the player display: the roll that is owed, and what ails whoever is acting."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.views.card_parts import Chip, Token
from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import ink, theme
from tablecompanion.ui.player.card import TEXT

LINE, PAD, TOKEN = 40, 14, 36
INDENT = TOKEN + 10
ZOOMS, ALL_LINES = (1.8, 1.5, 1.25), 99


class _Line(Struct, frozen=True):
    lead: str
    rest: str
    token: Token | None = None
    asking: bool = False


class Footing(NamedTuple):
    rolls: tuple[str, ...]
    chips: tuple[Chip, ...]
    whose: str
    title: str


def footing_of(view: PlayerView) -> Footing:
    chips = {chip.id: chip for card in view.cards if card.active for chip in card.chips if not chip.pending}
    whose = f"{view.active}: " if view.rolls and chips else ""
    return Footing(view.rolls, tuple(chips.values()), whose, view.title if view.round else "")


@lru_cache(maxsize=128)
def _wrapped(first: _Line, width: float) -> list[_Line]:
    lines, room = [""], width - INDENT - (paint.width_of(first.lead, TEXT, True) + 14 if first.lead else 0)
    for word in first.rest.split():
        if paint.width_of(f"{lines[-1]} {word}".strip(), TEXT, first.asking) > room:
            lines.append("")
            room = width - INDENT
        lines[-1] = f"{lines[-1]} {word}".strip()
    return [
        _Line(first.lead, lines[0], first.token, first.asking),
        *(_Line("", rest, None, first.asking) for rest in lines[1:]),
    ]


def _about(chip: Chip, whose: str, brief: bool) -> _Line:
    end = ""
    if brief and chip.note:
        end = f"({chip.note})"
    elif not brief and chip.until:
        end = f"{chip.until}."
    return _Line(f"{whose}{chip.name} {chip.count or ''}".strip(), f"{chip.effect} {end}".strip(), chip.token)


def _roll_lines(rolls: tuple[str, ...], width: float, most: int) -> list[_Line]:
    shown = list(rolls[:most])
    if shown and len(shown) < len(rolls):
        shown[-1] += f" (and {len(rolls) - len(shown)} more)"
    return [line for roll in shown for line in _wrapped(_Line("", roll, asking=True), width)]


def _lines(view: Footing, width: float, most: int) -> list[_Line]:
    """The rolls, whole conditions for as long as they fit, and then the rest by name."""
    chips = view.chips
    lines = _roll_lines(view.rolls, width, most - 1 if chips else most)
    brief = len(lines) + sum(len(_wrapped(_about(chip, "", brief=False), width)) for chip in chips) > most
    for index, chip in enumerate(chips):
        is_first = index == 0
        is_last = index == len(chips) - 1
        block = _wrapped(_about(chip, view.whose if is_first else "", brief), width)
        room = most if is_last else most - 1  # One line is kept for naming the rest.
        if len(lines) + len(block) > room:
            names = ", ".join(each.name for each in chips[index:])
            lines += _wrapped(_Line("" if is_first else "Also", names), width)
            break
        lines += block
    return lines[:most]


def _enlarged(view: Footing, room: QRectF) -> tuple[float, list[_Line]] | None:
    """The largest zoom at which all of it still fits, so that a roll is read across the table."""
    for zoom in ZOOMS:
        lines = _lines(view, room.width() / zoom, ALL_LINES)
        if len(lines) * LINE * zoom <= room.height():
            return zoom, lines
    return None


def height_for(lines: int) -> float:
    return lines * LINE + 2 * PAD


def paint_footer(painter: QPainter, width: float, height: float, view: Footing) -> None:
    rect = QRectF(0, 0, width, height)
    t, inner = theme(), rect.adjusted(24, PAD, -24, -PAD)
    lines = _lines(view, inner.width(), round(inner.height() / LINE))
    if not lines:
        size = paint.fitted(view.title, 40, inner.width())
        paint.text(painter, rect, view.title, size, t.muted, align=paint.CENTRE)
        return
    paint.box(painter, rect, 20, t.asking if view.rolls else t.panel, ink("amber") if view.rolls else None, 3)
    if view.rolls:
        zoom, lines = _enlarged(view, inner) or (1, lines)
        painter.scale(zoom, zoom)
        inner = QRectF(inner.topLeft() / zoom, inner.size() / zoom)
    top = inner.center().y() - len(lines) * LINE / 2
    for index, line in enumerate(lines):
        row = QRectF(inner.x() + INDENT, top + index * LINE, inner.width() - INDENT, LINE)
        if line.token:
            paint.token(painter, QPointF(inner.x(), row.y() + 2), line.token, TOKEN)
        elif line.asking and not index:
            paint.glyph(painter, QRectF(inner.x(), row.y() + 3, 34, 34), "dice", t.inks["amber"])
        paint.text(painter, row, line.lead, TEXT, t.text, True)
        row.setLeft(row.x() + (paint.width_of(line.lead, TEXT, True) + 14 if line.lead else 0))
        paint.text(painter, row, line.rest, TEXT, t.inks["amber"] if line.asking else t.muted, line.asking)
