"""Controls for numbers and for a pack's fields. Each can be worked with the mouse alone."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
    QWidgetAction,
)

from tablecompanion.core.fields import choices_of
from tablecompanion.core.odds import edge_words
from tablecompanion.core.pack import DiceSpec, Field, Pack
from tablecompanion.core.state import Value
from tablecompanion.core.words import capital
from tablecompanion.ui.art import icon
from tablecompanion.ui.widgets import Menu, button, caption, holder, label, row, tip

SPIN_WIDTH = 58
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


def add_keypad(field: QLineEdit, then: Callable[[], object] | None = None, keep: Callable[[], str] = str) -> None:
    """Put a button in a field that fills it from a grid of numbers, after whatever `keep` returns."""

    def chosen(number: int) -> None:
        field.setText(f"{keep()}{number}")
        if then:
            then()

    def show() -> None:
        number_menu(field, field.accessibleName(), chosen, range(30)).pop(field.mapToGlobal(field.rect().bottomLeft()))

    action = field.addAction(icon("keypad", KEYPAD_GREY), QLineEdit.ActionPosition.TrailingPosition)
    action.setToolTip("Pick a number")
    action.triggered.connect(show)


def text_field(name: str, placeholder: str = "", words: str = "") -> QLineEdit:
    field = QLineEdit(words)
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

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Spin(QDoubleSpinBox):
    """A whole number, or with `halves` one that steps by a half. Scrolling past it changes nothing."""

    def __init__(self, name: str, low: int, high: int, value: float = 0, halves: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(int(halves))
        self.setSingleStep(0.5 if halves else 1)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(SPIN_WIDTH)

    def textFromValue(self, value: float) -> str:
        return f"{value:.0f}" if value == int(value) else super().textFromValue(value)

    @property
    def number(self) -> int:
        self.interpretText()
        return int(self.value())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class EdgeStepper(QWidget):
    changed = Signal()

    def __init__(self, dice: DiceSpec, name: str = "") -> None:
        super().__init__()
        self.dice, self.value = dice, 0
        self.shown = label()
        self.shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.shown.setMinimumWidth(92)
        self.less = button(
            "", lambda: self.set(self.value - 1), "small", "minus", f"Add {dice.edge_down} {name}".strip()
        )
        self.more = button("", lambda: self.set(self.value + 1), "small", "add", f"Add {dice.edge_up} {name}".strip())
        self.setLayout(row(self.less, self.shown, self.more, gap=2, grow=self.shown))
        self.set(0)

    def set(self, value: int) -> None:
        self.value = max(-9, min(9, value))
        self.shown.setText(f"+{edge_words(self.value, self.dice)}" if self.value else f"+0 {self.dice.edge_up}")
        self.changed.emit()


class FieldEditor(QWidget):
    """Whichever control suits one of a pack's fields. A flag's control carries its own name."""

    changed = Signal()

    def __init__(self, field: Field, pack: Pack) -> None:
        super().__init__()
        self.field, self._choices = field, {k: capital(name) for k, name in choices_of(field, pack).items()}
        self._words: tuple[str, ...] = ()
        self.control = self._control()
        self.control.setAccessibleName(field.name)
        self.setToolTip(tip(field.text))
        self.setLayout(row(self.control))
        self.put(field.default)

    def _control(self) -> QWidget:
        field = self.field
        if field.type == "flag":
            box = check_box(field.name)
            box.toggled.connect(self.changed)
            return box
        if field.type in ("choice", "condition"):
            choice = Choice(field.name, ({"": "Nothing"} if field.type == "condition" else {}) | self._choices)
            choice.currentIndexChanged.connect(self.changed)
            return choice
        if field.type == "words":
            picker = button("", self._pick_words, "small")
            picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.setMinimumWidth(SPIN_WIDTH)
            return picker
        spin = Spin(field.name, field.low, field.high, halves=field.type == "fraction")
        spin.valueChanged.connect(self.changed)
        return spin

    def _pick_words(self) -> None:
        def toggle(word: str) -> None:
            self.put(tuple(each for each in self._choices if (each in self._words) != (each == word)))
            self.changed.emit()

        menu = Menu(self)
        for key, name in self._choices.items():
            menu.offer(name, partial(toggle, key), checked=key in self._words)
        menu.pop(self.mapToGlobal(self.rect().bottomLeft()))

    def get(self) -> Value:
        if isinstance(self.control, QCheckBox):
            return int(self.control.isChecked())
        if isinstance(self.control, Choice):
            return self.control.key
        if isinstance(self.control, Spin):
            whole = self.control.number
            return whole if whole == self.control.value() else self.control.value()
        return self._words

    def put(self, value: Value) -> None:
        with QSignalBlocker(self):
            if isinstance(self.control, QCheckBox):
                self.control.setChecked(bool(value))
            elif isinstance(self.control, Choice):
                self.control.setCurrentIndex(max(0, self.control.findData(value)))
            elif isinstance(self.control, Spin):
                self.control.setValue(value if isinstance(value, int | float) else 0)
            else:
                self._words = value if isinstance(value, tuple) else ()
                names = ", ".join(self._choices.get(each, each) for each in self._words)
                self.control.setProperty("text", caption(names or "None", 26))
                self.control.setToolTip(tip(names))


def field_grid(editors: Mapping[str, FieldEditor], columns: int) -> QGridLayout:
    """Editors with their names, so many to a row. A list of words has a row to itself."""
    grid, cell = QGridLayout(), 0
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(4)
    for editor in editors.values():
        wide = editor.field.type in ("words", "condition")
        cell += -cell % columns if wide and columns - cell % columns < 2 else 0
        line, place = divmod(cell, columns)
        span = min(2, columns - place) if wide else 1
        if editor.field.type == "flag":
            grid.addWidget(editor, line, 2 * place, 1, 2, Qt.AlignmentFlag.AlignLeft)
        else:
            grid.addWidget(label(editor.field.name, "muted"), line, 2 * place, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(editor, line, 2 * place + 1, 1, 2 * span - 1)
        cell += span
    for place in range(columns):
        grid.setColumnStretch(2 * place, 1)
        grid.setColumnMinimumWidth(2 * place + 1, SPIN_WIDTH)
    return grid
