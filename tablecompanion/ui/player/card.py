"""One card of the player display, painted in units where its smallest text is `TEXT`."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QTransform

from tablecompanion.core.views.card_parts import Bar
from tablecompanion.core.views.player_parts import Flash, PlayerCard
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.pictures import picture
from tablecompanion.ui.drawing.theme import ink, theme
from tablecompanion.ui.player.card_flow import LINE, flow_of, paint_flow
from tablecompanion.ui.player.strokes import ROUNDING, TEXT, paint_name, peril_colour, tone_ink

NAME, PAD, HEAD, AVATAR = 44, 16, 82, 64
READING, PIPS, GAUGE, BAR_NAME = 128, 96, 140, 84
NAMED_BARS = 630
"""A card of this width has room to say which bar is which."""
LEAST_HEIGHT, WORDED_WIDTH, BARRED_WIDTH = 140, 430, 640
"""The least room that a card needs, without bars and with them."""
TALL = 0.62
"""A card that is taller than this share of its width has its portrait on top."""


class Framed(NamedTuple):
    """`pips` is whether any card beside it has pips, as all of them leave the same room for their bars."""

    card: PlayerCard
    accent: str
    pips: bool
    enlarged: float


def paint_card(painter: QPainter, width: float, height: float, framed: Framed) -> None:
    _paint_frame(painter, width, height, framed)
    _paint_contents(painter, width, height, framed)


def _paint_frame(painter: QPainter, width: float, height: float, framed: Framed) -> None:
    t, card = theme(), framed.card
    ground, edge, weight = t.card, None, 6
    if card.dying or (card.flash and card.flash.tone in ("harm", "crit")):
        ground = t.alarm
    elif card.out:
        ground = t.panel
    elif card.active:
        ground = t.chosen
    if card.active:
        edge = ink(framed.accent)
    elif card.dying or card.boss:
        edge, weight = ink("red" if card.dying else card.colour), 3
    paint.box(
        painter, QRectF(0, 0, width, height), ROUNDING, ground, edge, weight, dashed=card.dying and not card.active
    )


def _paint_contents(painter: QPainter, width: float, height: float, framed: Framed) -> None:
    card = framed.card
    room = _beside_the_portrait(painter, QRectF(0, 0, width, height), card).adjusted(PAD, 6, -PAD, -6)
    has_face = bool(card.portrait) or _is_tall(width, height)
    flash_width = _flash_width(card.flash, room, bool(card.bars))
    # A word needs only the line of the name, and a number the card's whole height.
    on_the_name = card.flash is not None and not card.bars and not _is_number(card.flash)
    flow = flow_of(card, room.width() - (0 if on_the_name else flash_width), room.height() - HEAD, framed.enlarged)
    below = max(flow.height, LINE if card.bars else 0)  # So that a first condition does not move the bars.
    top = room.center().y() - (HEAD + below) / 2
    head = QRectF(room.x(), top, room.width(), HEAD)
    if card.flash and on_the_name:
        _flash(painter, QRectF(room.right() - flash_width, top, flash_width, HEAD), card.flash)
    elif card.flash:
        flash_top = head.bottom() - 4 if card.bars else room.top()
        _flash(
            painter, QRectF(room.right() - flash_width, flash_top, flash_width, room.bottom() - flash_top), card.flash
        )
    if card.bars:
        head.setRight(_bars(painter, head, framed, width))
    else:
        head.setRight(head.right() - flash_width)
    _name(painter, head, card, has_face)
    paint_flow(painter, QPointF(room.x(), top + HEAD), flow)


def _is_tall(width: float, height: float) -> bool:
    return height > max(TALL * width, 2.4 * LEAST_HEIGHT)


def _initialled(card: PlayerCard) -> str:
    return card.name.partition(" · ")[0].partition(" ×")[0]


def _beside_the_portrait(painter: QPainter, rect: QRectF, card: PlayerCard) -> QRectF:
    """Returns the room that is left."""
    inner = rect.adjusted(7, 7, -7, -7)
    if _is_tall(rect.width(), rect.height()):
        side = min(inner.width(), inner.height() - 1.35 * LEAST_HEIGHT)
        face = QRectF(inner.center().x() - side / 2, inner.y(), side, side)
        rest = rect.adjusted(0, side, 0, 0)
        if not card.portrait:
            paint.avatar(painter, face.adjusted(12, 16, -12, -8), _initialled(card), card.colour, card.out)
            return rest
    elif not card.portrait:
        return rect
    else:
        face = QRectF(
            inner.x(),
            inner.y(),
            min(inner.height(), 0.2 * rect.width() if card.bars else 0.34 * rect.width()),
            inner.height(),
        )
        rest = rect.adjusted(face.width() + 4, 0, 0, 0)
    painter.setOpacity(0.35 if card.out else 1)
    paint_portrait(painter, face, card.portrait)
    painter.setOpacity(1)
    return rest


def paint_portrait(painter: QPainter, rect: QRectF, key: str) -> None:
    ratio = painter.deviceTransform().m11()
    face = QBrush(picture(key, max(1, round(rect.width() * ratio)), max(1, round(rect.height() * ratio)), fill=True))
    face.setTransform(QTransform.fromTranslate(rect.x(), rect.y()).scale(1 / ratio, 1 / ratio))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(face)
    painter.drawRoundedRect(rect, ROUNDING - 6, ROUNDING - 6)


def _name(painter: QPainter, head: QRectF, card: PlayerCard, has_face: bool) -> None:
    t, room = theme(), QRectF(head)
    wanted = paint.width_of(card.name, TEXT + 4, True)
    if not has_face and room.width() - AVATAR - 14 >= wanted:
        initials = _initialled(card)
        paint.avatar(
            painter, QRectF(room.x(), room.center().y() - AVATAR / 2, AVATAR, AVATAR), initials, card.colour, card.out
        )
        room.setLeft(room.x() + AVATAR + 14)
    colour = t.muted if card.out else t.text
    if card.health:
        words = QRectF(room.x(), room.y() + 47, room.width(), 34)
        size = max(20, paint.fitted(card.health, TEXT, words.width(), card.peril > 0))
        paint.text(painter, words, card.health, size, peril_colour(card.peril, t.muted), card.peril > 0)
        room.setHeight(52)
    paint_name(painter, room, card.name, (NAME, 24 if card.health else 30), ink("red") if card.dying else colour)


def _bars(painter: QPainter, head: QRectF, framed: Framed, width: float) -> float:
    """Against the right edge, and as long on every card of one width. Returns their left edge."""
    card = framed.card
    pips, reading = PIPS if framed.pips else 0, READING if card.numbered else 0
    left = head.right() - pips - reading - max(GAUGE, 0.42 * (width - pips - reading) - 50)
    named = len(card.bars) > 1 and width - pips >= NAMED_BARS
    step = min(40, (head.height() - 6) / len(card.bars))
    for index, bar in enumerate(card.bars):
        top = head.center().y() + (index - len(card.bars) / 2) * step
        numbers = QRectF(head.right() - pips - reading, top, reading, step)
        first = index == 0
        if first and card.peril:
            bar = replace(bar, colour="red" if card.peril > 1 else "amber")
        elif first and bar.colour == "red":
            bar = replace(bar, colour="grey")  # Red is kept for danger.
        thickness = 20 if first else 11
        paint.gauge(painter, QRectF(left, top + (step - thickness) / 2, numbers.x() - left, thickness), bar)
        if named:
            size = paint.fitted(bar.name, TEXT - 4, BAR_NAME - 8)
            paint.text(
                painter,
                QRectF(left - BAR_NAME, top, BAR_NAME - 8, step),
                bar.name,
                size,
                theme().muted,
                align=paint.RIGHT,
            )
        if card.numbered:
            _reading(painter, numbers, bar, card.peril if first else None)
        if bar.pips:
            cells = QRectF(head.right() - pips + 8, top - 2, pips - 8, step + 4)
            paint.pip_row(painter, cells, bar.pips, card.bars[index].colour)
    return left - (BAR_NAME if named else 14)


def _reading(painter: QPainter, room: QRectF, bar: Bar, peril: int | None) -> None:
    """The first bar has a `peril`, and its number is the bold one."""
    t, words, first = theme(), f"{bar.now}/{bar.limit}", peril is not None
    size = paint.fitted(words, TEXT + 6 if first else TEXT, room.width() - 8, first)
    paint.text(painter, room, words, size, peril_colour(peril or 0, t.text if first else t.muted), first, paint.RIGHT)


def _is_number(flash: Flash) -> bool:
    return flash.big[0] in "+−"


def _flash_size(flash: Flash, barred: bool) -> int:
    if _is_number(flash):
        return 60 if barred else 92
    return 40 if barred else 48


def _flash_width(flash: Flash | None, room: QRectF, barred: bool) -> float:
    if flash is None:
        return 0
    big, small = paint.width_of(flash.big, _flash_size(flash, barred), True), paint.width_of(flash.small, TEXT, True)
    return min(0.45 * room.width(), (big + small + 10 if barred else max(big, small)) + 12)


def _flash(painter: QPainter, room: QRectF, flash: Flash) -> None:
    """In a low room its few words go beside it, and otherwise beneath it."""
    colour, low = tone_ink(flash.tone), room.height() < (110 if _is_number(flash) else HEAD)
    share = 0.6 if low and flash.small else 1
    size = paint.fitted(flash.big, min(_flash_size(flash, low), int(room.height())), share * room.width() - 10, True)
    if low:
        big, small = room, room.adjusted(0, 0, -paint.width_of(flash.big, size, True) - 10, 0)
    else:
        big = QRectF(room.x(), room.center().y() - (size + (34 if flash.small else 0)) / 2, room.width(), size)
        small = QRectF(room.x(), big.bottom(), room.width(), 34)
    paint.text(painter, big, flash.big, size, theme().text if flash.tone == "harm" else colour, True, paint.RIGHT)
    small_size = max(18, paint.fitted(flash.small, TEXT, small.width(), True))
    paint.text(painter, small, flash.small, small_size, colour, True, paint.RIGHT)
