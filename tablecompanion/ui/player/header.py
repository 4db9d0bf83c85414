"""The head of the player display: whose turn it is, the timer, who is next, the round and the mission."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from tablecompanion.core.views.mission_text import Briefing, round_words
from tablecompanion.core.views.player_parts import Seat
from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import ink, theme
from tablecompanion.ui.player.strokes import TEXT, Run, paint_name, runs

NARROWEST_SEAT, WIDEST_SEAT, SEAT_GAP, FACE = 112, 168, 26, 66
_SIDE_COLOURS = {"players": "blue", "enemies": "red"}


class Standing(NamedTuple):
    """At the right of the head: a small line over a large one."""

    small: str
    large: tuple[Run, ...]


class Strip(NamedTuple):
    mission: Briefing | None
    lines: tuple[str, ...]


def standing_of(view: PlayerView) -> Standing:
    t, scores = theme(), view.objective.scores if view.objective else ()
    limit = view.objective.rounds if view.objective else 0
    rounds = round_words(view.round, limit) if view.round else ""
    if view.date:
        day, _, time = view.date.partition(", ")
        return Standing(time, ((day, t.text),))
    if len(scores) == 2:
        first, second = ((str(score), ink(_SIDE_COLOURS.get(side, "grey"))) for side, score in scores)
        return Standing(rounds, (first, (" – ", t.muted), second))
    initiative = f"Initiative: {view.initiative}" if view.initiative else ""
    return Standing(initiative, ((rounds, t.text),))


def strip_of(view: PlayerView) -> Strip | None:
    lines, mission = list(view.bulletin), view.objective
    if mission and mission.scores and (len(mission.scores) != 2 or view.date):
        lines.insert(0, mission.score_words)
    if mission and len(mission.scores) == 2 and view.initiative:
        lines.append(f"Initiative: {view.initiative}")
    return Strip(mission, tuple(lines)) if mission or lines else None


def paint_headline(painter: QPainter, width: float, height: float, content: Run) -> None:
    words, accent = content
    paint_name(painter, QRectF(0, 0, width, height), words, (84, 52), ink(accent))


def paint_timer(painter: QPainter, width: float, height: float, content: tuple[str, bool]) -> None:
    words, run_out = content
    colour = ink("red") if run_out else theme().muted
    paint.text(painter, QRectF(0, 0, width, height), words, 48, colour, run_out, paint.CENTRE)


def paint_standing(painter: QPainter, width: float, height: float, standing: Standing) -> None:
    top = height / 2 - (52 if standing.small else 32)
    if standing.small:
        size = paint.fitted(standing.small, 32, width)
        paint.text(painter, QRectF(0, top, width, 40), standing.small, size, theme().muted, align=paint.RIGHT)
        top += 40
    words = "".join(each for each, _ in standing.large)
    size = paint.fitted(words, 58 if standing.small else 46, width - 8, True)
    wide = min(width, paint.width_of(words, size, True) + 8)
    runs(painter, QRectF(width - wide, top, wide + size, 64), standing.large, size, True)


def paint_ribbon(painter: QPainter, width: float, height: float, content: tuple[tuple[Seat, ...], str]) -> None:
    """As many as fit, against the right edge."""
    seats, accent = list(content[0]), content[1]
    while len(seats) * NARROWEST_SEAT + SEAT_GAP * sum(each.gap for each in seats) > width and len(seats) > 1:
        seats.pop()
    gaps = SEAT_GAP * sum(each.gap for each in seats)
    pitch = min(WIDEST_SEAT, (width - gaps) / len(seats))
    x = (width - gaps - pitch * len(seats)) / 2
    for seat in seats:
        if seat.gap:
            paint.glyph(painter, QRectF(x, FACE / 2 - 3, SEAT_GAP, SEAT_GAP), "arrow-right", theme().muted)
            x += SEAT_GAP
        _seat(painter, QRectF(x, 10, pitch, height - 10), seat, accent)
        x += pitch


def _seat(painter: QPainter, room: QRectF, seat: Seat, accent: str) -> None:
    t, face = theme(), QRectF(room.center().x() - FACE / 2, room.y(), FACE, FACE)
    painter.setOpacity(0.4 if seat.state == "done" else 1)
    paint.avatar(painter, face, seat.name, seat.colour, False, seat.portrait)
    painter.setOpacity(1)
    if seat.state == "now":
        paint.box(painter, face.adjusted(-8, -8, 8, 8), FACE, None, ink(accent), 4.5)
    if seat.count > 1:
        count = f"×{seat.count}"
        badge = QRectF(face.right() - 18, face.y() - 4, paint.width_of(count, 24, True) + 10, 30)
        paint.box(painter, badge, 15, t.chosen)
        paint.text(painter, badge, count, 24, t.text, True, paint.CENTRE)
    name = QRectF(room.x() + 3, face.bottom() + 8, room.width() - 6, 32)
    size = max(20, paint.fitted(seat.name, 26, name.width()))
    paint.text(painter, name, seat.name, size, t.muted if seat.state == "done" else t.text, align=paint.CENTRE)


def paint_strip(painter: QPainter, width: float, height: float, strip: Strip) -> None:
    """The mission's name and task on the left, and on the right its clocks and whatever else is public."""
    t, mission = theme(), strip.mission or Briefing("")
    room = QRectF(20, 0, width - 40, height)
    paint.box(painter, QRectF(0, 0, width, height), 14, t.panel)
    items = [*(f"{each.name} {each.filled}/{each.size}" for each in mission.clocks), *strip.lines, mission.verdict]
    words = "   ·   ".join(filter(None, items))
    faces = (height - 6) * len(mission.clocks)
    size = max(20, paint.fitted(words, 34, room.width() * (0.75 if mission.name else 1) - faces, True))
    taken = min(room.width(), paint.width_of(words, size, True) + faces)
    x = room.right() - taken if mission.name else room.center().x() - taken / 2
    for clock in mission.clocks:
        _clock(painter, QPointF(x + height / 2 - 8, height / 2), height / 2 - 9, clock.filled / clock.size)
        x += height - 6
        label = f"{clock.name} {clock.filled}/{clock.size}"
        words = words.removeprefix(label)
        paint.text(painter, QRectF(x, 0, room.right() - x, height), label, size, t.text, True)
        x += paint.width_of(label, size, True) - 1
        if clock is not mission.clocks[-1]:
            words = words.removeprefix("   ·   ")
            x += paint.width_of("   ·   ", size, True) - 1
    paint.text(painter, QRectF(x, 0, room.right() - x + 2, height), words, size, t.text, True)
    room.setRight(room.right() - taken - 24)
    task = mission.text if paint.width_of(f"{mission.name}    {mission.text}", TEXT + 2, True) <= room.width() else ""
    paint.text(painter, room, mission.name, 34, t.text, True)
    paint.text(painter, room.adjusted(paint.width_of(mission.name, 34, True) + 20, 0, 0, 0), task, TEXT, t.muted)


def _clock(painter: QPainter, centre: QPointF, radius: float, share: float) -> None:
    face = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    paint.box(painter, face, radius, theme().line)
    painter.setBrush(QColor(ink("amber")))
    painter.drawPie(face, 90 * 16, -round(360 * 16 * share))  # In sixteenths of a degree, from the top.
