"""Controls for numbers, choices and text. Each can be worked with the mouse alone."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from tablecompanion.core.derived.odds import edge_words
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.model.pack import DiceSpec
from tablecompanion.ui.controls.double_clicks import REPEATS, guard
from tablecompanion.ui.controls.widgets import Menu, button, caption, holder, label, row, set_look, tip
from tablecompanion.ui.drawing.art import icon

SPIN_WIDTH = 58
POPUP_MARGIN = 24
KEYPAD_GREY = "#7c879b"
"""Readable as an icon on the fields of both themes."""


def number_menu(parent: QWidget, title: str, chosen: Callable[[int], object], numbers: range = range(1, 31)) -> Menu:
    menu, grid = Menu(parent), QGridLayout()
    grid.setSpacing(3)
    grid.setContentsMargins(4, 2, 4, 4)

    def pick(number: int) -> None:
        menu.close()
        chosen(number)

    for index, number in enumerate(numbers):
        key = button(str(number), partial(pick, number), "small")
        key.setFixedSize(34, 28)
        grid.addWidget(key, index // 5, index % 5)
    typed = QSpinBox()
    typed.setRange(numbers.start, 9999)
    typed.setValue(max(0, numbers.start))
    typed.setAccessibleName(title)
    typed.lineEdit().returnPressed.connect(lambda: pick(typed.value()))
    grid.addLayout(row(typed, button("OK", lambda: pick(typed.value()), "small"), grow=typed), grid.rowCount(), 0, 1, 5)
    menu.note(title)
    action = QWidgetAction(menu)
    action.setDefaultWidget(holder(grid))
    menu.addAction(action)
    typed.setFocus()
    typed.selectAll()
    return menu


def margin_menu(parent: QWidget, word: str, chosen: Callable[[int], object]) -> Menu:
    """For how far a roll passed or failed."""
    return number_menu(parent, word, chosen, range(-10, 15))


def add_keypad(field: QLineEdit, then: Callable[[], object] | None = None, keep: Callable[[], str] = str) -> None:
    """Put a button in a field that fills it from a grid of numbers, after whatever `keep` returns."""

    def chosen(number: int) -> None:
        field.setText(f"{keep()}{number}")
        if then:
            then()

    def show() -> None:
        number_menu(field, field.accessibleName(), chosen, range(30)).pop_under(field)

    action = field.addAction(icon("keypad", KEYPAD_GREY), QLineEdit.ActionPosition.TrailingPosition)
    action.setToolTip("Pick a number")
    action.triggered.connect(show)
    for control in field.findChildren(QToolButton):
        control.setAccessibleName(f"{field.accessibleName()}: pick a number")


class TextField(QLineEdit):
    """While it is empty, Ctrl+Z undoes the step. If it `wants_words`, a first digit is the window's too."""

    wants_words = False

    @property
    def passes_digits(self) -> bool:
        return self.wants_words and not self.text()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if undoing or (self.wants_words and (event.text().isdecimal() or event.text() == "-")):
                return False
        return super().event(event)


def text_field(name: str, placeholder: str = "", words: str = "") -> TextField:
    field = TextField(words)
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


def check_box(words: str, checked: bool = False, hint: str = "") -> QCheckBox:
    box = QCheckBox(caption(words))
    box.setAccessibleName(words)
    box.setChecked(checked)
    box.setToolTip(tip(hint))
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


class Choice(QComboBox):
    """Scrolling past it changes nothing."""

    def __init__(self, name: str, choices: Mapping[str, str] | None = None, current: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setMinimumContentsLength(5)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._choices: list[tuple[str, str]] = []
        self.offer(choices or {}, current)

    @property
    def key(self) -> str:
        return self.currentData() or ""

    def offer(self, choices: Mapping[str, str], current: str) -> None:
        with QSignalBlocker(self):
            if list(choices.items()) != self._choices:
                self._choices = list(choices.items())
                self.clear()
                for key, name in self._choices:
                    self.addItem(name, key)
            self.setCurrentIndex(max(0, self.findData(current)))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + POPUP_MARGIN)
        super().showPopup()
        guard().watch(self.view())

    def offer_key(self, key: str) -> None:
        self.offer(dict(self._choices), key)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


_FRACTION = re.compile(r"([0-9]{1,3})/([1-9][0-9]?)?")


class Spin(QDoubleSpinBox):
    """A whole number, or with `halves` one that steps by a half and reads 1/4. Scrolling past it changes nothing."""

    typed = Signal()
    """Its digits so far are a number in range. Reading any other would correct it under the GM's fingers."""
    clicked_on_an_arrow = Signal()

    def __init__(self, name: str, low: int, high: int, value: float = 0, halves: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(3 if halves else 0)
        self.setSingleStep(0.5 if halves else 1)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(SPIN_WIDTH)
        self.setProperty(REPEATS, True)
        self.lineEdit().textEdited.connect(self._follow_digits)

    def _follow_digits(self, text: str) -> None:
        if text.removeprefix("-").isdecimal() and self.hasAcceptableInput():
            self.typed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """What is typed after a click replaces the number, as it does after Tab."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click on its digits goes to the field inside, and never comes here."""
        super().mouseReleaseEvent(event)
        self.clicked_on_an_arrow.emit()

    def allow_blank(self) -> None:
        """One below the lowest number stands for none, and so does an empty field."""
        self.setMinimum(self.minimum() - 1)
        self.setSpecialValueText("–")

    def stepBy(self, steps: int) -> None:
        if self.specialValueText() and self.value() == self.minimum() and steps > 0:
            self.setValue(max(0, self.minimum() + 1))
        else:
            super().stepBy(steps)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """Qt would call the blank invalid, and correct it to 0."""
        blank = self.specialValueText()
        if blank and text == blank:
            return QValidator.State.Acceptable, text, position
        if blank and blank in text:
            text = text.replace(blank, "")
            position = len(text)
        if self.decimals() and (parts := _FRACTION.fullmatch(text)):
            return QValidator.State.Acceptable if parts[2] else QValidator.State.Intermediate, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> float:
        if parts := _FRACTION.fullmatch(text):
            return int(parts[1]) / int(parts[2] or 1)
        return self.minimum() if text and text == self.specialValueText() else super().valueFromText(text)

    def fixup(self, text: str) -> str:
        return text.strip() or self.specialValueText()

    def textFromValue(self, value: float) -> str:
        return f"{value:.0f}" if value == int(value) else super().textFromValue(value).rstrip("0")

    @property
    def number(self) -> int:
        self.interpretText()
        return int(self.value())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class OptionalSpin(Spin):
    """A number from 0 up, which can be left blank."""

    def __init__(self, name: str, high: int, value: int | None) -> None:
        super().__init__(name, 0, high)
        self.allow_blank()
        self.setValue(self.minimum() if value is None else value)

    @property
    def given(self) -> int | None:
        return None if self.number < 0 else self.number


def added_edge_words(edge: int, dice: DiceSpec) -> str:
    """What the GM adds to a roll. Conditions bring their own edges besides."""
    if edge == 0:
        return f"No extra {dice.edge_up}"
    if dice.edges == "net":
        return f"+{edge_words(edge, dice)}"
    name = dice.edge_up if edge > 0 else dice.edge_down
    return name if abs(edge) == 1 else f"{name} ×{abs(edge)}"


class EdgeStepper(QWidget):
    changed = Signal()

    def __init__(self, dice: DiceSpec, name: str = "", brief: bool = False) -> None:
        """If `brief`, it shows the bare word while it adds nothing."""
        super().__init__()
        self.dice, self.value, self._brief = dice, 0, brief
        self.shown = label()
        self.shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.shown.setMinimumWidth(
            self.shown.fontMetrics().horizontalAdvance(added_edge_words(-1 if brief else 0, dice))
        )
        self.less = self._step("\N{MINUS SIGN}1", -1, f"Add {dice.edge_down} {name}".strip())
        self.more = self._step("+1", 1, f"Add {dice.edge_up} {name}".strip())
        self.setLayout(row(self.less, self.shown, self.more, gap=2, grow=self.shown))
        self.set(0)

    def _step(self, words: str, by: int, hint: str) -> QWidget:
        made = button(words, lambda: self.set(self.value + by), "small", hint=hint)
        made.setAccessibleName(hint)
        made.setProperty(REPEATS, True)
        return made

    def set(self, value: int) -> None:
        self.value = max(-9, min(9, value))
        bare = self._brief and not self.value
        self.shown.setText(f"{self.dice.edge_up}?" if bare else added_edge_words(self.value, self.dice))
        set_look(self.shown, "small" if bare else "")
        self.changed.emit()


def arrival_choice(current: int = 0, now: bool = True) -> Choice:
    rounds = {str(number): f"Round {number}" for number in sorted({*range(1, 13), current}) if number > 0}
    choices = {"0": "Here now"} if now else {}
    choices[str(ON_CALL)] = "On call"
    choice = Choice("Arrives", choices | rounds, str(current))
    choice.setMinimumWidth(96)
    choice.setToolTip(tip("A reinforcement waits outside the fight until its round"))
    return choice
