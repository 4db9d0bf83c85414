"""The Help menu's pages."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from tablecompanion import __version__
from tablecompanion.session import Session
from tablecompanion.ui.controls.pages import show_page
from tablecompanion.ui.controls.rich_text import heading, span
from tablecompanion.ui.drawing.theme import BODY

MADE_WITH = (
    "It uses Qt and Qt for Python, copyright The Qt Company Ltd and others, under the GNU Lesser General Public "
    "License, version 3. A built app has that licence and the others in its licences folder. Its typeface is Inter, "
    "under the SIL Open Font License."
)
_OTHER_KEYS = {
    "A digit": "Goes to the outlined field: the waiting prompt, or else the selection's damage",
    "Enter": "On a card, its menu. In the initiative list, start that turn. In the log, reverse that line",
    "Shift+Up, Down": "In the initiative list, move in a ranked order",
    "Esc": "Back to the board",
    "Tab, Up, Down": "In the command bar, complete and walk the history",
}


def show_keys(parent: QWidget, groups: Mapping[str, Mapping[str, str]]) -> None:
    """Each group maps a key to what it does."""
    html = ""
    for name, keys in {**groups, "Other": _OTHER_KEYS}.items():
        html += f"{heading(name)}<table>"
        for key, words in keys.items():
            html += f'<tr><td width="130">{span(key, bold=True)}</td><td>{span(words)}</td></tr>'
        html += "</table>"
    show_page(parent, "Keys", html, height=640)


def show_about(parent: QWidget, session: Session) -> None:
    html = span(f"Table Companion {__version__}", size=BODY + 6, bold=True)
    notices = {"Licence": f"It is under the MIT licence. {MADE_WITH}"}
    notices |= {pack.name: pack.notice.strip().replace("\n\n", "\n") for pack in session.packs() if pack.notice}
    for name, words in notices.items():
        html += f"{heading(name)}{span(words)}"
    show_page(parent, "About", html, height=520)
