"""Painting the player view at any size."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from tablecompanion.core.faces import Chip
from tablecompanion.core.player_view import PlayerCard, PlayerView
from tablecompanion.core.words import capital
from tablecompanion.ui import paint
from tablecompanion.ui.theme import ink, theme

CARD_SHAPE = 4.2
"""A card's width over its height, below which its contents shrink."""


def paint_view(painter: QPainter, rect: QRectF, view: PlayerView) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(rect, QColor(theme().ground))
    unit = min(rect.width() / 192, rect.height() / 108)
    area = rect.adjusted(4 * unit, 2 * unit, -4 * unit, -3 * unit)
    if not view.cards:
        paint.text(painter, area, view.title or "Table Companion", int(9 * unit), theme().muted, True, paint.CENTRE)
        return
    _header(painter, QRectF(area.x(), area.y(), area.width(), 12 * unit), view, unit)
    footer = QRectF(area.x(), area.bottom() - 19 * unit, area.width(), 19 * unit)
    _footer(painter, footer, view, unit)
    _cards(painter, area.adjusted(0, 13 * unit, 0, -21 * unit), view.cards, unit)


def _header(painter: QPainter, rect: QRectF, view: PlayerView, unit: float) -> None:
    coming = f"{capital(view.up_next)} next" if view.up_next else ""
    headline = f"{view.active}'s turn" if view.active else coming or view.title
    aside = " · ".join(filter(None, (f"Round {view.round}" if view.round else "", view.active and coming)))
    size = int(4.2 * unit)
    paint.text(painter, rect, aside, size, theme().muted, align=paint.RIGHT)
    room = rect.adjusted(0, 0, -paint.width_of(aside, size) - 3 * unit, 0)
    paint.text(painter, room, headline, int(8 * unit), ink("amber"), True)


def _footer(painter: QPainter, rect: QRectF, view: PlayerView, unit: float) -> None:
    chips = next((card.chips for card in view.cards if card.name == view.active), ())
    if not chips:
        paint.text(painter, rect, view.title if view.round else "", int(4 * unit), theme().muted, align=paint.CENTRE)
        return
    paint.box(painter, rect, 2 * unit, theme().panel)
    inner, rows = rect.adjusted(2.5 * unit, unit, -2.5 * unit, -unit), max(3, min(len(chips), 5))
    height = inner.height() / rows
    top, size = inner.y() + (rows - min(len(chips), rows)) * height / 2, int(height * 0.5)
    indent = max(paint.width_of(chip.name, size, True) for chip in chips) + height * 1.6
    for index, chip in enumerate(chips[:rows]):
        line = QRectF(inner.x(), top + index * height, inner.width(), height)
        paint.token(painter, line.topLeft() + QPointF(0, height * 0.08), chip.token, int(height * 0.84))
        paint.text(painter, line.adjusted(height * 1.15, 0, 0, 0), chip.name, size, theme().text, True)
        words = " ".join(filter(None, (chip.effect, chip.until and f"{chip.until}.")))
        paint.text(painter, line.adjusted(indent, 0, 0, 0), words, size, theme().muted)


def _cards(painter: QPainter, rect: QRectF, cards: tuple[PlayerCard, ...], unit: float) -> None:
    """The players fill the first columns and everyone else the rest, in as many rows as makes the cards largest."""
    groups = [group for own in (True, False) if (group := [c for c in cards if (c.side == "players") == own])]

    def columns(rows: int) -> int:
        return sum(math.ceil(len(group) / rows) for group in groups)

    rows = max(range(1, len(cards) + 1), key=lambda n: min(rect.height() / n, rect.width() / columns(n) / CARD_SHAPE))
    gap = 1.3 * unit
    width, height = (rect.width() + gap) / columns(rows), min((rect.height() + gap) / rows, 36 * unit)
    first = 0
    for group in groups:
        for index, card in enumerate(group):
            x, y = rect.x() + (first + index // rows) * width, rect.y() + index % rows * height
            _card(painter, QRectF(x, y, width - gap, height - gap), card)
        first += math.ceil(len(group) / rows)


def _card(painter: QPainter, rect: QRectF, card: PlayerCard) -> None:
    t, unit = theme(), min(rect.height(), rect.width() / CARD_SHAPE) / 10
    faded = card.out or card.done
    paint.box(
        painter, rect, 1.3 * unit, t.panel if faded else t.card, ink("amber") if card.active else None, unit * 0.3
    )
    inner = QRectF(rect.x() + unit, rect.center().y() - 4.3 * unit, rect.width() - 2 * unit, 8.6 * unit)
    paint.avatar(
        painter, QRectF(inner.x(), inner.y() + 0.2 * unit, 4.4 * unit, 4.4 * unit), card.name, card.colour, card.out
    )
    top = QRectF(inner.x() + 5.5 * unit, inner.y(), inner.width() - 5.5 * unit, 4.8 * unit)
    status = (
        21 * unit
        if card.bars and not card.out
        else paint.width_of(card.health or "Mov 00  " * len(card.stats), int(2.3 * unit)) + unit
    )
    paint.text(painter, top.adjusted(0, 0, -status, 0), card.name, int(2.9 * unit), t.muted if faded else t.text, True)
    profile = "  ".join(f"{stat.short[:3]} {stat.shown}" for stat in card.stats)
    paint.text(painter, top, card.health or profile, int(2.3 * unit), t.muted, align=paint.RIGHT)
    for index, bar in enumerate(() if card.out else card.bars):
        line = QRectF(top.right() - 20.5 * unit, top.y() + index * 2.4 * unit, 20.5 * unit, 2.4 * unit)
        paint.text(painter, line, bar.name, int(1.6 * unit), t.muted)
        paint.gauge(painter, QRectF(line.x() + 4.2 * unit, line.center().y() - unit / 2, 4.6 * unit, unit), bar)
        numbers = line.adjusted(0, 0, -5.6 * unit, 0)
        paint.text(painter, numbers, f"{bar.now}/{bar.limit}", int(2 * unit), t.text, True, paint.RIGHT)
        if bar.pips:
            paint.pip_row(painter, line.adjusted(15.5 * unit, 0, 0, 0), bar.pips, bar.colour)
    _chips(painter, QRectF(inner.x(), inner.bottom() - 3.2 * unit, inner.width(), 3.2 * unit), card.chips)


def _chips(painter: QPainter, rect: QRectF, chips: tuple[Chip, ...]) -> None:
    """Names go first when there is no room for them, and then the tokens overlap."""
    token, size = rect.height(), int(rect.height() * 0.62)
    counts = [str(chip.count or "") for chip in chips]
    for captions in (
        [
            f"{chip.name} {count}".strip() + " (pending)" * chip.pending
            for chip, count in zip(chips, counts, strict=True)
        ],
        counts,
    ):
        widths = [token * 1.2 + (paint.width_of(each, size) + token * 0.4 if each else 0) for each in captions]
        if sum(widths) <= rect.width():
            break
    x, squeeze = rect.x(), min(1, rect.width() / max(1, sum(widths)))
    for chip, words, width in zip(chips, captions, widths, strict=True):
        paint.token(painter, QPointF(x, rect.y()), chip.token, int(token))
        paint.text(painter, QRectF(x + token * 1.2, rect.y(), width, token), words, size, theme().text)
        x += width * squeeze
