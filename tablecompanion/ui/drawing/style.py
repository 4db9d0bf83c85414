"""The theme as a Qt palette and style sheet."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QColor, QFontDatabase, QPalette, QRawFont
from PySide6.QtWidgets import QApplication

from tablecompanion.storage.folders import resources
from tablecompanion.ui.drawing.art import tinted_icon
from tablecompanion.ui.drawing.theme import (
    BODY,
    FAMILIES,
    FILLS,
    HUGE,
    ON_FILL,
    RADIUS,
    SMALL,
    TITLE,
    font,
    theme,
    use_theme,
)


@cache
def _image_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="tablecompanion-")


def _image(name: str, colour: str) -> str:
    """A style sheet takes its pictures only from files."""
    path = Path(_image_folder().name) / f"{name}-{colour[1:]}.svg"
    path.write_bytes(tinted_icon(name, colour))
    return f'url("{path.as_posix()}")'


@cache
def _load_the_typeface() -> None:
    for path in (resources() / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))


def has_its_typeface() -> bool:
    """Without it the layout is another, and on a system with no fonts every letter is an empty box."""
    return QRawFont.fromFont(font()).familyName() == FAMILIES[0]


def dress(app: QApplication, name: str) -> None:
    undercoat(app, name)
    app.setStyleSheet(style_sheet())


def undercoat(app: QApplication, name: str) -> None:
    """All but the style sheet. Under one, every widget is styled again each time that it changes parent."""
    use_theme(name)
    t, role = theme(), QPalette.ColorRole
    palette = QPalette(QColor(t.card), QColor(t.panel))
    for colour, roles in (
        (t.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (t.field, (role.Base,)),
        (t.card, (role.ToolTipBase, role.AlternateBase)),
        (t.muted, (role.PlaceholderText,)),
        (t.inks["blue"], (role.Link,)),
        (FILLS["blue"], (role.Highlight,)),
        (ON_FILL, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    if not app.styleSheet():
        app.setStyle("Fusion")
    _load_the_typeface()
    app.setFont(font())
    app.setPalette(palette)


def style_sheet() -> str:
    t = theme()
    amber, focus = FILLS["amber"], t.inks["blue"]
    up, down = _image("chevron-up", t.muted), _image("chevron-down", t.muted)
    return f"""
QMainWindow {{ background: {t.ground}; }}
QDialog, QFrame[look="bar"] {{ background: {t.panel}; }}
QFrame[look="panel"] {{ background: {t.panel}; border: none; padding: 1px; border-radius: {RADIUS}px; }}
QFrame[look="rule"] {{ background: {t.line}; }}
QFrame[look="outlined"] {{ border: 1px solid {t.line}; border-radius: {RADIUS}px; }}
QFrame[look="asking"] {{ background: {t.asking}; border: 1px solid {t.inks["amber"]}; border-radius: {RADIUS}px; }}
QFrame[look="sheet"] {{ background: {t.panel}; border: 1px solid {t.inks["amber"]}; border-radius: {RADIUS}px; }}
QFrame[look="row"] {{ background: {t.card}; border: none; border-radius: 7px; }}
QTreeView {{ background: transparent; border: none; outline: 0; }}
QTreeView::item {{ padding: 3px 0; }}
QTreeView::item:hover, QTreeView::item:selected {{ background: {t.chosen}; color: {t.text}; }}
QFrame[look="alarm"] {{ background: {t.alarm}; border: 1px solid {t.inks["red"]}; border-radius: {RADIUS}px; }}
QListView, QTableView, QTextBrowser, QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent;
    border: none; outline: 0; }}
QLabel[look="hero"] {{ font-size: {HUGE}px; font-weight: 600; }}
QLabel[look="title"] {{ font-size: {TITLE}px; font-weight: 600; }}
QLabel[look="strong"] {{ font-weight: 600; }}
QLabel[look="muted"] {{ color: {t.muted}; }}
QLabel[look="small"] {{ color: {t.muted}; font-size: {SMALL}px; }}
QLabel[look="heading"] {{ color: {t.muted}; font-size: {SMALL}px; font-weight: 600; }}
QLabel[look="preview"] {{ color: {t.inks["amber"]}; }}
QLabel[look="forecast"] {{ color: {t.inks["amber"]}; font-size: {SMALL}px; }}
QLabel[look="error"] {{ color: {t.inks["red"]}; }}
QPushButton {{ background: {t.card}; border: 1px solid {t.line}; border-radius: 7px; padding: 5px 11px;
    font-weight: 600; outline: 0; }}
QPushButton:hover {{ background: {t.chosen}; border-color: {t.muted}; }}
QPushButton[look="main"] {{ background: {amber}; border-color: {amber}; color: {ON_FILL}; }}
QPushButton[look="main"]:hover {{ background: #ffd777; }}
QPushButton[look="small"], QPushButton[look="barred"] {{ padding: 4px 5px; font-size: {BODY - 1}px; font-weight: 400; }}
QPushButton[look="barred"] {{ background: transparent; border-style: dashed; color: {t.muted}; }}
QPushButton[look="flat"] {{ background: transparent; border-color: transparent; padding: 2px 6px; color: {t.muted};
    font-size: {BODY - 1}px; font-weight: 400; }}
QPushButton[look="link"] {{ background: transparent; border-color: transparent; padding: 2px; color: {t.muted};
    font-size: {SMALL}px; font-weight: 400; }}
QFrame[look="bar"] QPushButton[look=""], QFrame[look="bar"] QPushButton[look="main"] {{ padding: 5px 8px; }}
QPushButton[look="flat"]:hover, QPushButton[look="link"]:hover {{ background: {t.chosen}; }}
QPushButton:checked {{ background: {t.chosen}; border-color: {focus}; color: {focus}; }}
QPushButton[look="main"]:checked {{ background: {amber}; border-color: {amber}; color: {ON_FILL}; }}
QPushButton:disabled {{ background: transparent; border-color: {t.line}; color: {t.muted}; }}
QPushButton[look="flat"]:disabled {{ border-color: transparent; }}
QPushButton:focus {{ border-color: {t.text}; }}
QPushButton[look="main"]:focus {{ border-color: {t.text}; text-decoration: underline; }}
QPushButton::menu-indicator {{ width: 0; }}
QLineEdit, QPlainTextEdit, QAbstractSpinBox, QComboBox {{ background: {t.field}; border: 1px solid {t.line};
    border-radius: 6px; padding: 4px 6px; }}
QLineEdit:focus, QPlainTextEdit:focus, QAbstractSpinBox:focus, QComboBox:focus {{ border-color: {focus}; }}
QLineEdit[look="aimed"], QAbstractSpinBox[look="aimed"] {{ border: 2px solid {t.inks["amber"]}; padding: 3px 5px; }}
QLineEdit[look="bare"] {{ background: transparent; border-color: transparent; }}
QLineEdit[look="small"] {{ padding: 1px 4px; font-size: {BODY - 1}px; }}
QAbstractSpinBox {{ padding: 3px 2px 3px 4px; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button, QComboBox::drop-down {{ border: none; width: 16px; }}
QAbstractSpinBox::up-arrow {{ image: {up}; width: 10px; height: 10px; }}
QAbstractSpinBox::down-arrow, QComboBox::down-arrow {{ image: {down}; width: 10px; height: 10px; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox QAbstractItemView {{ background: {t.card}; border: 1px solid {t.line}; }}
QCheckBox {{ spacing: 5px; outline: 0; }}
QCheckBox[look="small"] {{ font-size: {SMALL}px; spacing: 3px; }}
QPushButton[look="tight"] {{ padding: 4px 0; font-size: {SMALL}px; font-weight: 400; }}
QCheckBox:focus {{ color: {focus}; }}
QCheckBox::indicator {{ width: 13px; height: 13px; border: 1px solid {t.muted}; border-radius: 4px;
    background: {t.field}; }}
QCheckBox::indicator:checked {{ background: {FILLS["blue"]}; border-color: {FILLS["blue"]};
    image: {_image("check", ON_FILL)}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {t.line}; }}
QTabBar {{ outline: 0; }}
QTabBar::tab {{ padding: 5px 10px; color: {t.muted}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {t.text}; border-color: {t.inks["amber"]}; }}
QTabBar::tab:focus {{ color: {focus}; }}
QMenuBar {{ background: transparent; }}
QMenuBar::item {{ padding: 5px 7px; color: {t.muted}; border-radius: 5px; }}
QMenuBar::item:selected {{ background: {t.chosen}; color: {t.text}; }}
QMenu {{ background: {t.card}; border: 1px solid {t.line}; padding: 4px; menu-scrollable: 1; }}
QMenu::item {{ padding: 5px 22px 5px 10px; border-radius: 5px; }}
QMenu::icon, QMenu::indicator {{ padding-left: 8px; }}
QMenu::item:selected {{ background: {FILLS["blue"]}; color: {ON_FILL}; }}
QMenu::item:disabled {{ color: {t.muted}; }}
QMenu::separator {{ height: 1px; background: {t.line}; margin: 4px 6px; }}
QToolTip {{ background: {t.card}; color: {t.text}; border: 1px solid {t.line}; padding: 5px; }}
QProgressBar {{ border: none; background: {t.line}; }}
QProgressBar::chunk {{ background: {amber}; }}
QSplitter::handle {{ background: transparent; }}
QScrollBar {{ background: transparent; width: 8px; height: 8px; }}
QScrollBar::handle {{ background: {t.line}; border-radius: 4px; min-height: 24px; min-width: 8px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""
