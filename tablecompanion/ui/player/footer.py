"""The foot of the player display: what just happened, the roll that is owed, and what the conditions do."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tablecompanion.core.base.words import listed
from tablecompanion.core.views.player_parts import Ask, Gloss, Line, Reason
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import ink, theme
from tablecompanion.ui.player.strokes import ROUNDING, TEXT, Run, arrow, runs, sign_ink, tone_ink, wrapped

PAD, LINE, TOKEN = 24, 37, 32
LATEST, AFTER, EARLIER = 56, 40, 32
MOST_NAMED = 3


class Owed(NamedTuple):
    asks: tuple[Ask, ...]
    accent: str


def paint_story(painter: QPainter, width: float, height: float, content: tuple[tuple[Line, ...], str]) -> None:
    """The latest line is the last and the largest, on two lines if it needs them."""
    t, (story, title) = theme(), content
    paint.box(painter, QRectF(0, 0, width, height), ROUNDING, t.panel)
    room = QRectF(PAD, 10, width - 2 * PAD, height - 20)
    if not story:
        paint.text(painter, room, title, max(TEXT, paint.fitted(title, 44, room.width())), t.muted, align=paint.CENTRE)
        return
    latest, after = _parted(replace(story[-1], after=""), room.width()), story[-1].after
    tall = len(latest) * (LATEST + 6) + (AFTER + 8 if after else 0)
    fitting = int((room.height() - tall) // (EARLIER + 8))
    earlier = story[:-1][-fitting:] if fitting > 0 else ()
    y = room.center().y() - (len(earlier) * (EARLIER + 8) + tall) / 2
    for line in earlier:
        runs(painter, QRectF(PAD, y, room.width(), EARLIER + 8), [(line.words, t.muted)], EARLIER)
        y += EARLIER + 8
    size = min(paint.fitted(line.words, LATEST, room.width() - 6, True) for line in latest)
    for line in latest:
        parts = [(line.lead, t.text), (line.stress, tone_ink(line.tone)), (line.rest, t.text)]
        runs(painter, QRectF(PAD, y, room.width(), LATEST + 6), parts, max(TEXT, size), True)
        y += LATEST + 6
    runs(painter, QRectF(PAD, y, room.width(), AFTER + 8), [(after, ink("amber"))], AFTER, True)


def _parted(line: Line, width: float) -> list[Line]:
    if paint.width_of(line.words, LATEST - 12, True) <= width:
        return [line]
    if len(line.lead) > len(line.rest):
        return [Line(line.lead), Line("", line.stress, line.rest, line.tone)]
    return [Line(line.lead, line.stress, tone=line.tone), Line(line.rest.lstrip(": "))] if line.rest else [line]


def _heading(asks: tuple[Ask, ...]) -> tuple[str, int]:
    """Those who owe the very same roll share it. Returns how many other rolls wait, too."""
    first = asks[0]
    alike = [each.who for each in asks if replace(each, who=first.who, reasons=first.reasons) == first]
    names = list(dict.fromkeys(alike))
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return f"{listed(names)}: {first.title}", len(asks) - len(alike)


def paint_owed(painter: QPainter, width: float, height: float, owed: Owed) -> None:
    t, ask, accent = theme(), owed.asks[0], ink(owed.accent)
    heading, later = _heading(owed.asks)
    paint.box(
        painter, QRectF(0, 0, width, height), ROUNDING, t.asking if owed.accent == "amber" else t.chosen, accent, 4
    )
    top = QRectF(PAD, 6, width - 2 * PAD, height - (54 if later or ask.reasons or ask.asks else 12))
    answer = ask.dice or " · ".join(ask.choices)
    needs = "" if ask.needs is None else f"needs {ask.needs}"
    _heading_and_dice(painter, top, heading, (answer, needs), accent)
    under = QRectF(PAD, height - 50, width - 2 * PAD, 40)
    if later:
        others = [each.who for each in owed.asks[1:] if each.who not in heading]
        words = f"then {others[0]}" if later == 1 and others else f"{later} more to roll"
        paint.text(painter, under, words, TEXT, t.muted, align=paint.RIGHT)
        under.setRight(under.right() - paint.width_of(words, TEXT) - 20)
    _reasons(painter, under, ask.reasons or (Reason(ask.asks),))


def _heading_and_dice(painter: QPainter, room: QRectF, heading: str, answer: tuple[str, str], accent: str) -> None:
    """Side by side. Each takes two lines if it would be small on one."""
    t, (dice, needs) = theme(), answer
    most = room.width() * 0.48
    if needs and paint.fitted(f"{dice}  {needs}", 72, most, True) < 56:
        right = [[(dice, accent)], [(needs, t.text)]]
    else:
        right = [[(dice, accent), (f"  {needs}" if needs else "", t.text)]]
    longest = max(("".join(words for words, _ in line) for line in right), key=len)
    size = max(TEXT, paint.fitted(longest, 72 if len(right) == 1 else 44, most, True))
    wide = min(0.7 * room.width(), paint.width_of(longest, size, True) + 8) if dice else 0
    _lines(painter, QRectF(room.right() - wide, room.y(), wide + 8, room.height()), right, size)
    room = room.adjusted(0, 0, -wide - 22, 0)
    if paint.fitted(heading, 52, room.width(), True) >= 40:
        _lines(painter, room, [[(heading, t.text)]], 52)
    else:
        who, _, what = heading.partition(": ")
        _lines(painter, room, [[(f"{who}:", t.text)], [(what, t.text)]], 40)


def _lines(painter: QPainter, room: QRectF, lines: list[list[Run]], size: int) -> None:
    pitch = min(room.height() / len(lines), size * 1.2)
    for at, line in enumerate(lines):
        top = room.center().y() + (at - len(lines) / 2) * pitch
        runs(painter, QRectF(room.x(), top, room.width(), pitch), line, size, True)


def _reasons(painter: QPainter, line: QRectF, reasons: tuple[Reason, ...]) -> None:
    """They shrink a little to fit, and then the last of them go."""
    said = "".join(f"{each.change} {each.source}         " for each in reasons)
    size = max(22, paint.fitted(said, TEXT + 2, line.width()))
    for reason in reasons:
        lead = size + 2 if reason.sign else 0
        wide = lead + paint.width_of(f"{reason.change} {reason.source}", size) + 8
        if wide > line.width() and reason is not reasons[0]:
            paint.text(painter, line, "…", size, theme().muted)
            return
        if reason.sign:
            arrow(painter, line.x(), line.center().y(), size * 0.78, reason.sign)
        parts = [(reason.change, sign_ink(reason.sign)), (f" {reason.source}", theme().muted)]
        runs(painter, line.adjusted(lead, 0, size, 0), parts, size)
        line = line.adjusted(wide + 16, 0, 0, 0)


def paint_glosses(painter: QPainter, width: float, height: float, glosses: tuple[Gloss, ...]) -> None:
    """Whole conditions, for as long as they fit. The first is cut short if it must be."""
    t, most, indent = theme(), max(1, int((height - 8) // LINE)), PAD + TOKEN + 10
    paint.box(painter, QRectF(0, 0, width, height), ROUNDING, t.panel)
    rows: list[tuple[Gloss | None, str]] = []
    for gloss in glosses:
        room = width - indent - PAD
        lines = wrapped(gloss.effect, TEXT, room - paint.width_of(gloss.name, TEXT, True) - 12, room)
        if not rows or len(rows) + len(lines) <= most:
            rows += [(gloss, lines[0]), *((None, line) for line in lines[1:])]
    if len(rows) > most:
        rows[most - 1 :] = [(rows[most - 1][0], " ".join(words for _, words in rows[most - 1 :]))]
    y = (height - len(rows) * LINE) / 2
    for first, words in rows:
        row = QRectF(indent, y, width - indent - PAD, LINE)
        if first:
            paint.token(painter, QPointF(PAD, y + 2), first.token, TOKEN)
            paint.text(painter, row, first.name, TEXT, t.text, True)
            row.setLeft(row.x() + paint.width_of(first.name, TEXT, True) + 12)
        paint.text(painter, row, words, TEXT, t.muted)
        y += LINE
