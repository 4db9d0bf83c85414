"""Small widgets in the app's looks. Whatever they are given to show stays plain text."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QVBoxLayout,
    QWidget,
)

from tablecompanion.ui.controls.double_clicks import guard
from tablecompanion.ui.drawing.art import icon
from tablecompanion.ui.drawing.theme import GAP, ON_FILL, PAD

Part = QWidget | QLayout | None
"""In a row or column, None is a stretch."""

MOVING_KEYS = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


def tip(*paragraphs: str) -> str:
    lines = "<br>".join(escape(each).replace("\n", "<br>") for each in paragraphs if each)
    return f"<qt>{lines}</qt>" if lines else ""


def shortened(words: str, most: int) -> str:
    """Long words lose their middle, which keeps a name's number. With `most` at 0 there is no limit."""
    if most <= 0 or len(words) <= most:
        return words
    tail = most // 3
    return f"{words[: most - tail - 1]}…{words[-tail:]}"


def caption(words: str, most: int = 0) -> str:
    """Text for a button, tab or menu, where a lone & would be a mnemonic."""
    return shortened(words, most).replace("&", "&&")


def give_viewport(view: QAbstractScrollArea) -> None:
    """The first time that PySide meets a plain widget of Qt's own making, it sets up every class of widget."""
    view.setViewport(QWidget())


def set_look(widget: QWidget, look: str) -> None:
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def breakable(words: str) -> str:
    """Qt wraps only between words, so a long one, such as a link, gets unseen places to break."""
    return re.sub(r"\S{20,}", lambda word: re.sub(r"(?<=.)(?=\w)", "\N{ZERO WIDTH SPACE}", word[0]), words)


class Wrapped(QLabel):
    """A label that no word can make wider than its place."""

    def setText(self, words: str) -> None:
        super().setText(breakable(words))

    def text(self) -> str:
        return super().text().replace("\N{ZERO WIDTH SPACE}", "")


def label(words: str = "", look: str = "", wrap: bool = False) -> QLabel:
    made = Wrapped() if wrap else QLabel()
    made.setText(words)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    return made


class Clipped(QLabel):
    """A label that takes the room it is given, wraps if that is tall enough, and keeps the rest in its tooltip."""

    def __init__(self, look: str = "", lines: int = 1) -> None:
        super().__init__()
        self.lines, self._said = lines, ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)

    def say(self, words: str) -> None:
        if words != self._said:
            self._said = words
            self.setText(" ".join(words.split()))
            self.setToolTip(tip(words))

    def sizeHint(self) -> QSize:
        """Measuring a long message is slow, and a layout asks even for a width that it will ignore."""
        if self.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored:
            return self.minimumSizeHint()
        return super().sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height() * self.lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        room = area.width() if self.lines == 1 else int(area.width() * (self.lines - 0.2))
        # Eliding measures the whole text, and no letter is narrower than three pixels.
        words = self.fontMetrics().elidedText(self.text()[: room // 3 + 2], Qt.TextElideMode.ElideRight, room)
        flags = int(self.alignment())
        if self.lines > 1:
            flags |= Qt.TextFlag.TextWordWrap
        with QPainter(self) as painter:
            painter.drawText(QRectF(area), flags, words)


class Button(QPushButton):
    """Enter presses it, and words that do not fit lose their middle, which keeps a name's number."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        short_by = self.sizeHint().width() - self.width()
        if short_by > 4:
            metrics = self.fontMetrics()
            flags = Qt.TextFlag.TextShowMnemonic
            room = metrics.size(flags, self.text()).width() - short_by + 4
            option.text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideMiddle, room, flags)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


def button(
    words: str,
    act: Callable[[], object] | None,
    look: str = "",
    art: str = "",
    hint: str = "",
) -> QPushButton:
    made = Button(caption(f" {words}" if art and words else words))
    made.setProperty("look", look)
    made.setProperty("art", art)
    made.setAccessibleName(words or hint)
    made.setToolTip(tip(hint))
    made.setAutoDefault(False)
    # A click must not take the keyboard away from the board or a field.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look == "small":
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    tint(made)
    if act:
        made.clicked.connect(lambda: act())
    return made


def remove_button(what: str, act: Callable[[], object]) -> QPushButton:
    """For the end of a row in a list."""
    made = button("Remove", act, "link", hint=f"Remove {what}")
    made.setAccessibleName(f"Remove {what}")
    return made


def tint(widget: QAbstractButton) -> None:
    if art := widget.property("art"):
        widget.setIcon(icon(art, ON_FILL if widget.property("look") == "main" else ""))
        widget.setIconSize(QSize(13, 13))


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int, grow: Part) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        stretch = 1 if part is grow else 0
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)


def row(*parts: Part, gap: int = GAP, grow: Part = None) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, gap, grow)
    return layout


def column(*parts: Part, gap: int = GAP, grow: Part = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, gap, grow)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def frame(widget: QFrame, layout: QLayout, across: int = PAD, down: int = PAD - 2) -> QFrame:
    widget.setProperty("look", "panel")
    layout.setContentsMargins(across, down, across, down)
    widget.setLayout(layout)
    return widget


def rule() -> QFrame:
    line = QFrame()
    line.setProperty("look", "rule")
    line.setFixedHeight(1)
    return line


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def fit_screen(dialog: QWidget, width: int, height: int) -> None:
    dialog.resize(QSize(width, height).boundedTo(dialog.screen().availableSize() * 0.92))


def panned(widget: QWidget) -> QScrollArea:
    """Scroll bars appear only on a screen too small for the widget, as when text is enlarged."""
    area = scrolling(widget)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)


def controls_of(parent: QWidget) -> list[QWidget]:
    return [each for each in _laid_out(parent.layout()) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]


def chain_tabs(parent: QWidget) -> None:
    """Put a panel's controls in the tab order as they are laid out, whenever they were made."""
    ordered = controls_of(parent)
    for first, second in zip([parent, *ordered], ordered, strict=False):
        QWidget.setTabOrder(first, second)


def _laid_out(layout: QLayout | None) -> list[QWidget]:
    if layout is None:
        return []
    found = []
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item is None:
            continue
        if widget := item.widget():
            found += [widget, *_laid_out(widget.layout())]
        else:
            found += _laid_out(item.layout())
    return found


def keep_room_when_hidden(widget: QWidget, keep: bool = True) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keep)
    widget.setSizePolicy(policy)


class Menu(QMenu):
    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(title, parent)
        self.owner: QWidget = parent.owner if isinstance(parent, Menu) else parent
        self.setToolTipsVisible(True)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        guard().watch(self)

    def offer(
        self, words: str, act: Callable[[], object], art: QIcon | None = None, checked: bool | None = None
    ) -> QAction:
        action = self.addAction(art or QIcon(), caption(words))
        action.setCheckable(checked is not None)
        action.setChecked(bool(checked))
        action.triggered.connect(lambda: act())
        return action

    def note(self, words: str) -> None:
        self.addAction(caption(words, 90)).setEnabled(False)

    def branch(self, words: str, art: QIcon | None = None) -> "Menu":
        menu = Menu(self, caption(words))
        menu.setIcon(art or QIcon())
        self.addMenu(menu)
        return menu

    def pop(self, at: QPoint) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.popup(at)

    def pop_under(self, widget: QWidget) -> None:
        self.pop(widget.mapToGlobal(widget.rect().bottomLeft()))
