"""Where the cards go: in whichever grid makes them largest."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

CARD_WIDTH, CARD_HEIGHT = 600, 176
"""The least room that a card needs at a scale of 1, where its smallest text is 28 px."""
TALLEST = 1.5
WORTH_GROUPING = 0.88


def place_cards(area: QRectF, sides: Sequence[int], by_sides: bool, gap: float) -> tuple[list[QRectF], float]:
    """Each card's place, and the scale of them all. Sides keep to their own columns unless that costs too much."""
    count = sum(sides)

    def cell(groups: Sequence[int], rows: int) -> tuple[float, float]:
        columns = sum(math.ceil(size / rows) for size in groups)
        return (area.width() + gap) / columns - gap, (area.height() + gap) / rows - gap

    def scale(groups: Sequence[int], rows: int) -> float:
        width, height = cell(groups, rows)
        return min(width / CARD_WIDTH, height / CARD_HEIGHT)

    def best_rows(groups: Sequence[int]) -> int:
        return max(range(1, count + 1), key=lambda rows: scale(groups, rows))

    mixed = scale([count], best_rows([count]))
    apart = scale(sides, best_rows(sides))
    legible = apart >= 1 or mixed < 1
    keep_apart = by_sides and legible and apart >= WORTH_GROUPING * mixed
    groups = sides if keep_apart else [count]
    rows = best_rows(groups)
    (width, pitch), size = cell(groups, rows), scale(groups, rows)
    height = min(pitch, CARD_HEIGHT * size * TALLEST)
    top = area.center().y() - (rows * (height + gap) - gap) / 2
    places, first = [], 0
    for group in groups:
        for index in range(group):
            column, row = divmod(index, rows)
            places.append(
                QRectF(area.x() + (first + column) * (width + gap), top + row * (height + gap), width, height)
            )
        first += math.ceil(group / rows)
    return places, size
