"""What lies over a card's name for the moment: a badge, and a button for each reaction to its last hit."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.model.commands import React
from tablecompanion.models.badges import Badge, Badges
from tablecompanion.ui.controls.widgets import shortened
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import FILLS, ON_FILL, SMALL, theme

MOST_REACTIONS = 2
MOST_LETTERS = 14
ROOMY_LINE = 170


class Placed(NamedTuple):
    rect: QRectF
    badge: Badge
    reaction: React | None


def _button_words(name: str) -> str:
    """Whole words of a long name: what follows its last comma, or else its first. The tooltip has all of it."""
    candidates = (name, name.rpartition(", ")[2], name.partition(" ")[0].rstrip(","))
    return next((each for each in candidates if len(each) <= MOST_LETTERS), shortened(name, MOST_LETTERS))


def place(badges: Badges, who: str, line: QRectF, in_a_cell: bool = False) -> list[Placed]:
    """From the right of `line`, leaving some of the name. A cell of a folded group has room for only a few letters."""
    wanted: list[tuple[Badge, React | None]] = []
    if not badges.planner.picking:
        for name, answer in list(badges.answers.get(who, {}).items())[:MOST_REACTIONS]:
            wanted.append((Badge(_button_words(name), "amber", f"Take that hit again, with {name}"), answer))
    if badge := badges.of(who):
        if in_a_cell:
            badge = badge._replace(words=badge.brief)
        elif badge.shorter and line.width() < ROOMY_LINE:
            badge = badge._replace(words=badge.shorter)
        wanted.append((badge, None))
    placed: list[Placed] = []
    right = line.right()
    for each, reaction in wanted:
        width = paint.width_of(each.words, SMALL, bold=True) + (4 if in_a_cell else 12)
        if placed and right - width < line.left() + line.width() / 3:
            break
        placed.append(Placed(QRectF(right - width, line.top(), width, line.height()), each, reaction))
        right -= width + 3
    return placed


def draw(painter: QPainter, placed: list[Placed]) -> None:
    for rect, badge, answer in placed:
        ground = FILLS[badge.colour] if badge.colour else theme().field
        paint.box(painter, rect, 5 if answer else rect.height() / 2, ground)
        colour = ON_FILL if badge.colour else theme().text
        paint.text(painter, rect, badge.words, SMALL, colour, bold=True, align=paint.CENTRE)
