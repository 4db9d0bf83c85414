"""Where the cards go: they fill their zone, in whichever grid makes them largest, with any boss across its top."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF

from tablecompanion.core.views.player_parts import PlayerCard
from tablecompanion.ui.player.card import BARRED_WIDTH, LEAST_HEIGHT, WORDED_WIDTH

LARGEST, BOSS_LARGEST = 1.45, 1.8
BUSY_HEIGHT = 176
"""What a card needs if it always has statistics to show."""

Placed = tuple[QRectF, float]
"""A card's place, and its scale."""


def place_cards(zone: QRectF, cards: Sequence[PlayerCard], gap: float) -> list[Placed]:
    """Bosses come first among the cards."""
    least_width = BARRED_WIDTH if any(card.bars for card in cards) else WORDED_WIDTH
    least = (least_width, BUSY_HEIGHT if any(card.stats for card in cards) else LEAST_HEIGHT)
    bosses = sum(card.boss for card in cards)
    if bosses in (0, len(cards)):
        return _filled(zone, len(cards), least, gap, BOSS_LARGEST if bosses or len(cards) == 1 else LARGEST)
    share = 0.44 if len(cards) - bosses <= 4 else 0.3
    top = QRectF(zone.x(), zone.y(), zone.width(), zone.height() * share)
    leading = _filled(top, bosses, least, gap, BOSS_LARGEST)
    rest = zone.adjusted(0, top.height() + gap, 0, 0)
    return leading + _filled(rest, len(cards) - bosses, least, gap, leading[0][1] * 0.8)


@lru_cache(maxsize=64)
def _best_columns(width: float, height: float, count: int, least: tuple[int, int], gap: float) -> tuple[int, float]:
    """With the scale that they give. Fewer columns win unless more are clearly better."""

    def scale(columns: int) -> float:
        rows = math.ceil(count / columns)
        across, down = (width + gap) / columns - gap, (height + gap) / rows - gap
        return min(across / least[0], down / least[1])

    columns = max(range(1, count + 1), key=lambda columns: scale(columns) * 0.93**columns)
    return columns, scale(columns)


def _filled(zone: QRectF, count: int, least: tuple[int, int], gap: float, largest: float) -> list[Placed]:
    """Row by row. A last row that is not full is stretched across, unless its bars would then be longer."""
    if not count:
        return []
    columns, scale = _best_columns(zone.width(), zone.height(), count, least, gap)
    rows = math.ceil(count / columns)
    height, places = (zone.height() + gap) / rows - gap, []
    for index in range(count):
        row, column = divmod(index, columns)
        across = columns if least[0] == BARRED_WIDTH else min(columns, count - row * columns)
        width = (zone.width() + gap) / across - gap
        place = QRectF(zone.x() + column * (width + gap), zone.y() + row * (height + gap), width, height)
        places.append((place, min(scale, largest)))
    return places
