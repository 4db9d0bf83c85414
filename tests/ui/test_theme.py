import pytest
from PySide6.QtGui import QColor

from tablecompanion.ui.drawing.theme import FILLS, ON_FILL, THEMES

WCAG_AA = 4.5


def luminance(colour):
    channels = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("t", THEMES.values(), ids=THEMES)
def test_text_meets_wcag_aa_on_every_ground(t):
    grounds = (t.ground, t.panel, t.card, t.chosen, t.field, t.asking, t.alarm)
    pairs = [(ink, ground) for ink in (t.text, t.muted, *t.inks.values()) for ground in grounds]
    assert [pair for pair in pairs + [(ON_FILL, fill) for fill in FILLS.values()] if contrast(*pair) < WCAG_AA] == []
