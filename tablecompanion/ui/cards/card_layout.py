"""Where each part of a card lies. Painting, clicks and tooltips all read the same layout."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF

from tablecompanion.core.fight.counters import state_words
from tablecompanion.core.model.state import Counter
from tablecompanion.core.views.card_parts import Bar, Chip, Pips, Stat
from tablecompanion.core.views.cards import Card
from tablecompanion.ui.drawing.paint import pip_cells, width_of
from tablecompanion.ui.drawing.theme import PAD, SMALL

TOP, AVATAR, TITLE_ROW = 6, 30, 19
TITLE_LEFT = PAD + AVATAR + 8
TOKEN = 20
CHIP_ROW = 21
CHIP_TEXT = 12
BAR_ROW = 15
TURN_PIP = 16
BOX_TITLE = 15
SECRET_MARK = 13
# How much a card leaves unsaid to fit its chips. Each step drops one thing more.
IN_FULL, NO_IMPLIED_NAMES, NO_NOTES, NO_NAMES = range(4)


class Number(NamedTuple):
    value: str
    name: str
    shown: str


class Pip(NamedTuple):
    pips: Pips
    number: int


class TurnPip(NamedTuple):
    number: int


class Overflow(NamedTuple):
    names: tuple[str, ...]


class Member(NamedTuple):
    card: Card


Part = Member | Number | Pip | TurnPip | Overflow | Stat | Chip | Counter


class Spot(Struct, frozen=True):
    """Something to point at. `words` and `aside` are what there is room to say of it."""

    rect: QRectF
    part: Part
    words: str = ""
    aside: str = ""


class BarRow(Struct, frozen=True):
    bar: Bar
    name: QRectF
    gauge: QRectF
    slash: QRectF
    pips: QRectF


Flowing = Chip | Counter | Stat


class _Caption(NamedTuple):
    part: Flowing | Overflow
    words: str
    aside: str = ""


class Figures:
    """A card's defences and bars."""

    def __init__(self, stats: tuple[Stat, ...], bars: tuple[Bar, ...], width: int) -> None:
        self.spots: list[Spot] = []
        self.bars: list[BarRow] = []
        self._place_stats(stats, QRectF(TITLE_LEFT, TOP + TITLE_ROW, width - PAD - TITLE_LEFT + 4, 15))
        self.bottom = TOP + 35
        with_pips = any(each.pips for each in bars)
        for bar in bars:
            self._place_bar(bar, QRectF(PAD, self.bottom, width - 2 * PAD, BAR_ROW), with_pips)
            self.bottom += BAR_ROW

    def _place_stats(self, stats: tuple[Stat, ...], line: QRectF) -> None:
        """Names get shorter until the line fits, and at last an aside in brackets goes."""
        for letters, gap, asides in ((99, 9, True), (3, 7, True), (2, 4, True), (2, 4, False)):
            numbers = [stat.shown if asides else stat.shown.partition(" (")[0] for stat in stats]
            names = [width_of(f"{stat.short[:letters]} ", SMALL) for stat in stats]
            widths = [name + width_of(number, SMALL, True) + gap for name, number in zip(names, numbers, strict=True)]
            if sum(widths) - gap <= line.width():
                break
        x = line.x()
        for stat, number, width in zip(stats, numbers, widths, strict=True):
            self.spots.append(Spot(QRectF(x, line.y(), width - gap, line.height()), stat, stat.short[:letters], number))
            x += width

    def _place_bar(self, bar: Bar, line: QRectF, with_pips: bool) -> None:
        def cell(x: float, width: float) -> QRectF:
            return QRectF(x, line.y(), width, line.height())

        digits = max(19, *(width_of(str(number), CHIP_TEXT, True) + 2 for number in (bar.now, bar.limit)))
        pips = cell(line.right() - 44, 46) if with_pips else cell(line.right() + 4, 0)
        limit = cell(pips.x() - 2 - digits, digits)
        slash = cell(limit.x() - 6, 6)
        now = cell(slash.x() - digits, digits)
        name = cell(line.x(), max(32, width_of(bar.name, SMALL) + 5))
        gauge = QRectF(name.right(), line.center().y() - 3, max(6, now.x() - name.right() - 4), 6)
        self.bars.append(BarRow(bar, name, gauge, slash, pips))
        self.spots.append(Spot(now, Number(bar.value, bar.name, str(bar.now))))
        self.spots.append(Spot(limit, Number(bar.limit_value, f"{bar.name} limit", str(bar.limit))))
        if bar.pips and (cells := pip_cells(pips, bar.pips)):
            self.spots += [Spot(each, Pip(bar.pips, index + 1)) for index, each in enumerate(cells)]
        elif bar.pips:
            self.spots.append(Spot(pips, Number(bar.pips.value, bar.pips.name, "")))


class ChipArea:
    """The conditions, supplies and counters below the bars."""

    def __init__(self, parts: tuple[Flowing, ...], console: bool, top: int, width: int, height: int) -> None:
        self.spots: list[Spot] = []
        self.boxes: dict[bool, QRectF] = {}
        """A console's two boxes, by whether each is the pending one."""
        area = QRectF(PAD, top + 1, width - 2 * PAD + 4, height - 3 - top)
        if console:
            self._place_boxes(list(parts), area.adjusted(-4, 0, 0, -4))
        else:
            self._place_chips(list(parts), area)

    def _place_boxes(self, parts: list[Flowing], area: QRectF) -> None:
        split = area.width() * 0.42
        self.boxes = {True: area.adjusted(0, 0, split - area.width() - 2, 0), False: area.adjusted(split + 2, 0, 0, 0)}
        for pending, box in self.boxes.items():
            held = [part for part in parts if (isinstance(part, Chip) and part.pending) == pending]
            self._place_chips(held, box.adjusted(4, BOX_TITLE, -2, 0))

    def _place_chips(self, parts: list[Flowing], area: QRectF) -> None:
        rows = max(1, int(area.height() // CHIP_ROW))
        for captions in _ever_briefer(parts):
            placed = _flowed(captions, area)
            if not placed or placed[-1].rect.y() < area.y() + rows * CHIP_ROW:
                break
        self.spots += placed


# A step seldom changes both parts of a card, and it often gives many cards the same one.
_figures = lru_cache(maxsize=128)(Figures)
_chip_area = lru_cache(maxsize=128)(ChipArea)


class CardLayout:
    def __init__(self, card: Card, width: int, height: int) -> None:
        self.width, self.height = width, height
        pips = min(card.turns, 5)
        self.title = QRectF(TITLE_LEFT, TOP, width - PAD - TITLE_LEFT - pips * TURN_PIP, TITLE_ROW)
        self.turn_pips = [
            Spot(QRectF(self.title.right() + at * TURN_PIP + 3, TOP, TURN_PIP, TITLE_ROW), TurnPip(number))
            for at, number in enumerate(range(card.turns - pips, card.turns))
        ]
        self.figures = _figures(tuple(stat for stat in card.defences if stat.numeric), card.bars, width)
        flowing: tuple[Flowing, ...] = (
            *card.chips,
            *(stat for stat in card.defences if not stat.numeric),
            *card.supplies,
            *(each for each in card.counters if each.name not in card.with_gear),
        )
        self.chips = _chip_area(flowing, card.console, self.figures.bottom, width, height)

    @property
    def spots(self) -> list[Spot]:
        return [*self.turn_pips, *self.figures.spots, *self.chips.spots]


def _ever_briefer(parts: list[Flowing]) -> Iterator[list[_Caption]]:
    """First the notes go, then the counters, then the conditions' names from the last, and at last their tokens."""
    for brevity in (IN_FULL, NO_IMPLIED_NAMES, NO_NOTES):
        yield [_caption(part, brevity) for part in parts]
    named = [_caption(part, NO_NOTES) for part in parts]
    bare = [_caption(part, NO_NAMES) for part in parts if isinstance(part, Chip)]
    chips = len(bare)
    for shown in range(len(parts) - 1, chips - 1, -1):
        yield [*named[:shown], *_more(parts[shown:])]
    for names in range(chips, -1, -1):
        yield [*named[:names], *bare[names:], *_more(parts[chips:], brief=True)]
    for shown in range(chips - 1, -1, -1):
        yield [*bare[:shown], *_more(parts[shown:], brief=True)]


def _more(hidden: list[Flowing], brief: bool = False) -> list[_Caption]:
    """It is not "+2", which beside a condition would read as a modifier."""
    if not hidden:
        return []
    return [_Caption(Overflow(tuple(part.name for part in hidden)), "…" if brief else f"{len(hidden)} more")]


def _caption(part: Flowing, brevity: int) -> _Caption:
    if isinstance(part, Chip):
        count = str(part.count or "")
        if brevity == NO_NAMES or (brevity >= NO_IMPLIED_NAMES and part.token.hollow):
            return _Caption(part, count)
        return _Caption(part, f"{part.name} {count}".strip(), part.note if brevity < NO_NOTES else "")
    if isinstance(part, Stat):
        return _Caption(part, part.short, part.shown)
    if part.box and brevity >= NO_NOTES:
        return _Caption(part, part.name, "●" if part.value else "○")
    return _Caption(part, part.name, state_words(part))


def _width(caption: _Caption) -> float:
    part, words, aside = caption
    width: float = TOKEN if isinstance(part, Chip) else 8
    if isinstance(part, Chip) and part.secret:
        width += SECRET_MARK
    if words:
        width += 4 + width_of(words, CHIP_TEXT)
    if aside:
        width += 4 + width_of(aside, SMALL)
    return width


def _flowed(captions: list[_Caption], area: QRectF) -> list[Spot]:
    spots, x, y = [], area.x(), area.y()
    for caption in captions:
        width = min(_width(caption), area.width())
        if x + width > area.right() and x > area.x():
            x, y = area.x(), y + CHIP_ROW
        spots.append(Spot(QRectF(x, y, width, TOKEN), *caption))
        x += width + (7 if caption.words else 3)
    return spots
