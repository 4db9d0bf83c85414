"""Colours, type and spacing, for the dark and the light theme. Every text colour meets WCAG AA on every ground."""

from functools import cache

from msgspec import Struct
from PySide6.QtGui import QFont

GAP = 6
PAD = 10
RADIUS = 9
SMALL, BODY, STRONG, TITLE, LARGE, HUGE = 11, 13, 14, 17, 20, 26
FAMILIES = ["Inter"]
"""It comes with the app. The system supplies whatever letters it lacks."""

FILLS = {
    "red": "#ff7d6e",
    "orange": "#ff9f45",
    "amber": "#f7c552",
    "green": "#5cd69a",
    "teal": "#5fd6c9",
    "blue": "#62b2ff",
    "purple": "#c59fff",
    "grey": "#b4bdcc",
}
"""Bright grounds for tokens, avatars and the main button, in both themes. `ON_FILL` is drawn on them."""
ON_FILL = "#14171f"


class Theme(Struct, frozen=True, eq=False):
    """`inks` are the colours of `FILLS` as text or lines on this theme's grounds."""

    name: str
    ground: str
    panel: str
    card: str
    chosen: str
    field: str
    line: str
    text: str
    muted: str
    asking: str
    alarm: str
    inks: dict[str, str]


DARK = Theme(
    name="dark",
    ground="#11141b",
    panel="#1a1f29",
    card="#232a37",
    chosen="#2b3548",
    field="#0e1117",
    line="#394356",
    text="#edf0f6",
    muted="#a3aec2",
    asking="#352c15",
    alarm="#3d2120",
    inks=FILLS,
)
LIGHT = Theme(
    name="light",
    ground="#e4e7ee",
    panel="#f5f6fa",
    card="#ffffff",
    chosen="#e6effd",
    field="#ffffff",
    line="#c3cad8",
    text="#171b24",
    muted="#515c70",
    asking="#fdf0cc",
    alarm="#fde3df",
    inks={
        "red": "#b42b1c",
        "orange": "#a04a00",
        "amber": "#805a00",
        "green": "#0b6f41",
        "teal": "#066c62",
        "blue": "#145db5",
        "purple": "#6f3ac7",
        "grey": "#515c70",
    },
)
THEMES = {"dark": DARK, "light": LIGHT}
_current = DARK


def theme() -> Theme:
    return _current


def use_theme(name: str) -> None:
    global _current
    _current = THEMES.get(name, DARK)


def ink(colour: str) -> str:
    return _current.inks[colour]


@cache
def font(pixels: int = BODY, bold: bool = False) -> QFont:
    made = QFont(FAMILIES)
    made.setPixelSize(max(1, pixels))
    if pixels >= LARGE:
        # It is quicker, and the players' TV or projector need not have the pixels of the GM's screen.
        made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made
