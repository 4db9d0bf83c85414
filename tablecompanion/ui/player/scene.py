"""Laying the player view out at any size, as if the screen's shorter side were 1080."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from tablecompanion.core.views.player_parts import PlayerCard
from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.player import footer, header, panels
from tablecompanion.ui.player.card import Framed, paint_card
from tablecompanion.ui.player.grid import place_cards
from tablecompanion.ui.player.strokes import ROUNDING

SIDE = 1080
MARGIN, GAP = 30, 12
HEAD, STRIP, FOOT, FALLEN, OWED = 126, 54, 238, 42, 144
STANDING, TIMER = 280, 150
NARROW = 1.3
SMALL_PARTY = 5


class Piece(NamedTuple):
    """A part of the screen: where it goes in pixels, how it is painted, and all that its look depends on."""

    place: QRect
    scale: float
    content: Hashable
    painting: Callable[..., object]

    def paint(self, painter: QPainter) -> None:
        """With the painter's origin at its corner."""
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(self.scale, self.scale)
        self.painting(painter, self.place.width() / self.scale, self.place.height() / self.scale, self.content)

    @property
    def inside(self) -> QRect:
        """Its place, clear of its rounded corners and of any outline."""
        margin = math.ceil(ROUNDING * self.scale)
        return self.place.adjusted(margin, margin, -margin, -margin)

    @property
    def card(self) -> PlayerCard | None:
        return self.content.card if isinstance(self.content, Framed) else None


def _top(room: QRectF, height: float, gap: float = GAP) -> QRectF:
    """Each of these cuts a part off the room, and returns it."""
    part = QRectF(room.x(), room.y(), room.width(), height)
    room.setTop(part.bottom() + gap)
    return part


def _bottom(room: QRectF, height: float, gap: float = GAP) -> QRectF:
    part = QRectF(room.x(), room.bottom() - height, room.width(), height)
    room.setBottom(part.top() - gap)
    return part


def _left(room: QRectF, width: float) -> QRectF:
    part = QRectF(room.x(), room.y(), width, room.height())
    room.setLeft(part.right() + GAP)
    return part


def _right(room: QRectF, width: float) -> QRectF:
    part = QRectF(room.right() - width, room.y(), width, room.height())
    room.setRight(part.left() - GAP)
    return part


def whole_screen(size: QSize, content: Hashable, painting: Callable[..., object]) -> Piece:
    return Piece(QRect(0, 0, size.width(), size.height()), min(size.width(), size.height()) / SIDE, content, painting)


def pieces_of(size: QSize, view: PlayerView, timer: tuple[str, bool] | None = None) -> list[Piece]:
    """`timer` is what the turn timer reads, and whether it has run out."""
    unit = min(size.width(), size.height()) / SIDE
    if view.curtain or not view.cards:
        return [whole_screen(size, (view.title, view.picture), panels.paint_curtain)]
    scene = _Scene(view, unit, narrow=size.width() < NARROW * size.height())
    room = QRectF(0, 0, size.width() / unit, size.height() / unit).adjusted(MARGIN, 6, -MARGIN, -20)
    scene.head(room, timer)
    if view.round or view.asks or (view.story and not view.recap) or view.glosses:
        scene.foot(room)
    scene.body(room)
    return scene.pieces


class _Scene:
    def __init__(self, view: PlayerView, unit: float, narrow: bool) -> None:
        self.view, self.unit, self.narrow = view, unit, narrow
        self.pieces: list[Piece] = []

    def put(self, place: QRectF, content: Hashable, painting: Callable[..., object], scale: float = 1) -> None:
        pixels = QRectF(place.topLeft() * self.unit, place.size() * self.unit).toRect()
        self.pieces.append(Piece(pixels, scale * self.unit, content, painting))

    def head(self, room: QRectF, timer: tuple[str, bool] | None) -> None:
        view, line = self.view, _top(room, HEAD, gap=4)
        self.put(_right(line, STANDING), header.standing_of(view), header.paint_standing)
        if view.round:
            share = 0.55 if view.timer is None else 0.5
            ribbon = _top(room, HEAD, gap=4) if self.narrow else _right(line, line.width() * share)
            if view.ribbon:
                self.put(ribbon, (view.ribbon, view.accent), header.paint_ribbon)
        if timer:
            self.put(_right(line, TIMER), timer, header.paint_timer)
        self.put(line, (view.headline, view.accent), header.paint_headline)
        if strip := header.strip_of(view):
            self.put(_top(room, STRIP), strip, header.paint_strip)

    def foot(self, room: QRectF) -> None:
        """It keeps its height whatever it holds, so that no card moves."""
        view = self.view
        rest = _bottom(room, 2 * FOOT + GAP if self.narrow else FOOT)
        story = rest
        if view.asks or view.glosses:
            story = _top(rest, FOOT) if self.narrow else _left(rest, rest.width() * 0.44)
        self.put(story, (view.story, view.title), footer.paint_story)
        if view.asks:
            owed = _top(rest, OWED, gap=8) if view.glosses else rest
            self.put(owed, footer.Owed(view.asks, view.accent), footer.paint_owed, scale=1 if view.glosses else 1.2)
        if view.glosses:
            self.put(rest, view.glosses, footer.paint_glosses)

    def body(self, room: QRectF) -> None:
        view = self.view
        if not (view.others or view.fallen or view.picture or view.dossier or view.recap):
            self.cards(room, view.party)
            return
        if view.party:
            self.cards(self._party_zone(room), view.party)
        if view.picture:
            self.put(room, view.picture, panels.paint_picture)
        elif view.dossier:
            self._over_the_others(room, 0.62, view.dossier, panels.paint_dossier)
        elif view.recap and not view.recap.table:
            self._over_the_others(room, 0.26, (view.recap, view.accent), panels.paint_recap)
        elif view.recap:
            self.put(room, (view.recap, view.accent), panels.paint_recap)
        else:
            self._others(room)

    def _over_the_others(self, room: QRectF, share: float, content: Hashable, painting: Callable[..., object]) -> None:
        others = self.view.others
        self.put(_top(room, room.height() * share) if others else room, content, painting)
        self.cards(room, tuple(replace(each, boss=False) for each in others))

    def _party_zone(self, room: QRectF) -> QRectF:
        """Its size depends on the party alone, which so keeps its places."""
        count = len(self.view.party)
        if self.narrow:
            return _top(room, room.height() * (0.5 if self.view.even else min(0.52, 0.2 + 0.07 * count)))
        if self.view.even:
            return _left(room, (room.width() - GAP) / 2)
        return _left(room, room.width() * (0.44 if count <= SMALL_PARTY or self.view.recap else 0.62))

    def _others(self, room: QRectF) -> None:
        view = self.view
        lines = (*view.fallen, f"{view.unseen} more in the fight") if view.unseen else view.fallen
        if lines:
            self.put(_bottom(room, FALLEN, gap=2) if view.others else room, lines, panels.paint_fallen)
        self.cards(room, view.others)

    def cards(self, zone: QRectF, cards: tuple[PlayerCard, ...]) -> None:
        pips = any(bar.pips for card in cards for bar in card.bars)
        # The ribbon shows the turns that are left, so a new round need not paint every card again.
        for card, (place, scale) in zip(cards, place_cards(zone, cards, GAP), strict=True):
            self.put(place, Framed(replace(card, turns_left=0), self.view.accent, pips, scale), paint_card, scale)
