"""What flows along the lines under a card's name: its members, pips, penalties, conditions and openings."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.views.card_parts import Chip, Token
from tablecompanion.core.views.player_parts import Member, Pipped, PlayerCard, Reason
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import FILLS, ON_FILL, ink, theme
from tablecompanion.ui.player.strokes import TEXT, arrow, sign_ink

LINE, TOKEN, ARROW, PIP, CELL = 46, 40, 22, 32, 42
LONGEST, MOST_CELLS, RING = 28, 10, 4
# How much a card leaves unsaid to fit. Each step drops one thing more.
IN_FULL, NO_IMPLIED_NAMES, NO_ENDS, NO_ASIDES, NO_NAMES, NO_OPENINGS = range(6)
_CELL_FILLS = ("grey", "amber", "red")


class _Item(Struct, frozen=True):
    words: str = ""
    aside: str = ""
    token: Token | None = None
    colour: str = ""
    sign: int = 0
    pips: Pipped | None = None
    members: tuple[Member, ...] = ()

    @property
    def lead(self) -> float:
        if self.token:
            return TOKEN + 6
        return ARROW + 8 if self.sign else 0

    @property
    def width(self) -> float:
        width = self.lead + sum(paint.width_of(each, TEXT) + 8 for each in (self.words, self.aside) if each)
        return width + (self.pips.size * PIP if self.pips else 0) + len(self.members) * _cell_pitch(self.members)


class Flow(Struct, frozen=True):
    """Each item with its left edge and its line. `scale` shrinks them all."""

    placed: tuple[tuple[_Item, float, int], ...]
    scale: float

    @property
    def height(self) -> float:
        return (self.placed[-1][2] + 1) * LINE * self.scale if self.placed else 0


def _cell_pitch(members: tuple[Member, ...]) -> float:
    return CELL if len(members) <= MOST_CELLS else min(20, MOST_CELLS * CELL / len(members))


def _chip(chip: Chip, brevity: int) -> _Item:
    count = str(chip.count or "")
    name = chip.name if len(chip.name) <= LONGEST else f"{chip.name[: LONGEST - 1]}…"
    if chip.pending:
        return _Item(count if brevity >= NO_NAMES else f"{name} {count}".strip(), "pending", chip.token)
    if brevity >= NO_NAMES or (brevity >= NO_IMPLIED_NAMES and chip.token.hollow):
        return _Item(count, token=chip.token)
    if brevity >= NO_ASIDES:
        return _Item(f"{name} {count}".strip(), token=chip.token)
    asides = [chip.aside] if brevity >= NO_ENDS else [chip.aside, chip.lasts]
    return _Item(
        f"{name} {count}".strip(), " ".join(each for each in asides if 0 < len(each) <= 2 * LONGEST), chip.token
    )


def _reason(reason: Reason, aside: str) -> _Item:
    return _Item(reason.change, aside, colour=sign_ink(reason.sign), sign=reason.sign)


def _items(card: PlayerCard, brevity: int) -> list[_Item]:
    items = [_Item(members=card.members)] if card.members else []
    items += [_Item(each.name, pips=each) for each in card.pips]
    items += [_reason(each, each.source.split()[0].lower()) for each in card.penalties]
    items += [_Item(note[: 2 * LONGEST], colour=ink("teal")) for note in card.notes]
    for stat in card.stats:
        name = stat.short if brevity == IN_FULL else stat.short[:3]
        items.append(_Item(f"{name} {stat.shown}", colour=ink("amber") if stat.changed else theme().muted))
    drawn = {each.condition for each in card.pips}
    chips = [chip for chip in card.chips if chip.name != card.health and chip.id not in drawn]
    items += [_chip(chip, brevity) for chip in sorted(chips, key=lambda chip: chip.pending)]
    if brevity < NO_OPENINGS:
        for each in card.openings:
            to_hit = "to hit" if brevity < NO_ENDS and each.sign and "to " not in each.change else ""
            items.append(_reason(each, each.source or to_hit))
    return items


def flow_of(card: PlayerCard, width: float, height: float, enlarged: float) -> Flow:
    """Say as much as fits. On an `enlarged` card it shrinks to the usual size before it leaves anything out."""
    scales = [0.88**step for step in range(8) if step < 2 or enlarged * 0.88**step >= 0.9]
    attempts = [(brevity, scale) for brevity in range(IN_FULL, NO_OPENINGS) for scale in scales]
    attempts += [(NO_OPENINGS, 0.9**step) for step in range(30)]
    for brevity, scale in attempts:
        placed, x, line, room = [], 0.0, 0, width / scale
        for item in _items(card, brevity):
            if x and x + item.width > room:
                x, line = 0, line + 1
            placed.append((item, x, line))
            x += item.width + (14 if item.words or item.members else 4)
        flow = Flow(tuple(placed), scale)
        if flow.height <= height and all(item.width <= room for item, _, _ in placed):
            break
    return flow


def paint_flow(painter: QPainter, corner: QPointF, flow: Flow) -> None:
    painter.save()
    painter.translate(corner)
    painter.scale(flow.scale, flow.scale)
    for item, x, line in flow.placed:
        _paint_item(painter, QRectF(x, line * LINE, item.width, LINE), item)
    painter.restore()


def _paint_item(painter: QPainter, room: QRectF, item: _Item) -> None:
    if item.token:
        paint.token(painter, QPointF(room.x(), room.y() + 3), item.token, TOKEN)
    elif item.sign:
        arrow(painter, room.x(), room.center().y(), ARROW, item.sign)
    room.setLeft(room.x() + item.lead)
    for words, colour in ((item.words, item.colour or theme().text), (item.aside, theme().muted)):
        if words:
            paint.text(painter, room, words, TEXT, colour)
            room.setLeft(room.x() + paint.width_of(words, TEXT) + 8)
    if item.pips:
        colour = ink(item.pips.colour)
        for at in range(item.pips.size):
            pip = QRectF(room.x() + at * PIP, room.center().y() - 13, 26, 26)
            paint.box(painter, pip, 13, colour if at < item.pips.filled else None, colour, 3)
    if item.members:
        painter.translate(room.topLeft())
        paint.stamp(
            painter, (-RING, -RING, round(item.width) + 2 * RING, LINE + 2 * RING), _paint_members, item.members
        )
        painter.translate(-room.topLeft())


def _paint_members(painter: QPainter, _: QRectF, members: tuple[Member, ...]) -> None:
    pitch = _cell_pitch(members)
    for at, member in enumerate(members):
        _paint_member(painter, QRectF(at * pitch, 4, pitch * 0.88, LINE - 8), member)


def _paint_member(painter: QPainter, cell: QRectF, member: Member) -> None:
    """One that has fallen is hollow."""
    t, radius = theme(), min(8, cell.width() / 3)
    if member.out:
        paint.box(painter, cell, radius, None, t.line, 2)
        return
    paint.box(painter, cell, radius, FILLS[_CELL_FILLS[member.peril]])
    if member.active:
        paint.box(painter, cell.adjusted(-3, -4, 3, 4), radius + 2, None, t.text, 3)
    if cell.width() > TEXT:
        size = paint.fitted(member.mark, TEXT, cell.width() - 2, True)
        paint.text(painter, cell, member.mark, size, ON_FILL, True, paint.CENTRE)
