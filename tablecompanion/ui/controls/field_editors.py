"""Whichever control suits one of a pack's fields, and grids of them."""

import math
from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from tablecompanion.core.base.words import capital
from tablecompanion.core.model.fields import blank_words, choices_of
from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.core.model.state import Facts, Value
from tablecompanion.ui.controls.editors import SPIN_WIDTH, Choice, Spin, check_box, text_field
from tablecompanion.ui.controls.widgets import Menu, button, caption, column, label, row, tip


class FieldEditor(QWidget):
    """Whichever control suits one of a pack's fields. A flag's control carries its own name."""

    changed = Signal()

    def __init__(self, field: Field, pack: Pack) -> None:
        super().__init__()
        self.field, self._choices = field, {k: capital(name) for k, name in choices_of(field, pack).items()}
        self._words: tuple[str, ...] = ()
        self._blank = bool(blank_words(field))
        self.control = self._control()
        self.control.setAccessibleName(field.name)
        self.setToolTip(tip(field.text))
        line = row(self.control)
        self.setLayout(line)
        if isinstance(self.control, Spin):
            line.addStretch()
        self.put(None if self._blank else field.default)

    def _control(self) -> QWidget:
        field = self.field
        if field.type in ("dice", "text"):
            line = text_field(field.name)
            line.setMinimumWidth(SPIN_WIDTH + 24)
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line.editingFinished.connect(self.changed)
            return line
        if field.type == "flag":
            box = check_box(field.name)
            box.toggled.connect(self.changed)
            return box
        if field.type in ("choice", "condition"):
            blank = {}
            if field.type == "condition":
                blank[""] = "Nothing"
            elif self._blank:
                blank[""] = "As the scene"
            choice = Choice(field.name, blank | self._choices)
            choice.currentIndexChanged.connect(self.changed)
            return choice
        if field.type == "words":
            picker = button("", self._pick_words, "small")
            picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.setMinimumWidth(SPIN_WIDTH)
            return picker
        spin = Spin(field.name, field.low, field.high, halves=field.type == "fraction")
        if self._blank:
            spin.allow_blank()
        spin.valueChanged.connect(self.changed)
        return spin

    def fit_cell(self) -> None:
        """In a table, the heading names it."""
        if isinstance(self.control, QCheckBox):
            self.control.setText("")
        elif isinstance(self.control, Choice):
            self.control.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)

    def _pick_words(self) -> None:
        def toggle(word: str) -> None:
            known = dict.fromkeys((*self._choices, *self._words))
            ticked = set(self._words) ^ {word}
            self.display(tuple(each for each in known if each in ticked))
            self.changed.emit()

        menu = Menu(self)
        for key, name in self._choices.items():
            menu.offer(name, partial(toggle, key), checked=key in self._words)
        menu.pop_under(self)

    def get(self) -> Value:
        if isinstance(self.control, QCheckBox):
            return int(self.control.isChecked())
        if isinstance(self.control, Choice):
            return self.control.key or (None if self._blank else "")
        if isinstance(self.control, QLineEdit):
            return self.control.text()
        if isinstance(self.control, Spin):
            whole = self.control.number
            if whole < self.field.low:
                return None
            return whole if whole == self.control.value() else self.control.value()
        return self._words

    @property
    def edited(self) -> bool:
        """A control can round or clip what it is given, so this compares with what it showed."""
        return self.get() != self._as_put

    def put(self, value: Value) -> None:
        self.display(value)
        self._as_put = self.get()

    def display(self, value: Value) -> None:
        with QSignalBlocker(self):
            if isinstance(self.control, QCheckBox):
                self.control.setChecked(bool(value))
            elif isinstance(self.control, Choice):
                self.control.setCurrentIndex(max(0, self.control.findData(value)))
            elif isinstance(self.control, Spin):
                self.control.setValue(value if isinstance(value, int | float) else self.control.minimum())
            elif isinstance(self.control, QLineEdit):
                if self.control.text() != str(value or ""):
                    self.control.setText(str(value or ""))
                if not self.control.hasFocus():
                    self.control.setCursorPosition(0)  # So that a long text shows its start.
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
        wide = editor.field.type in ("words", "condition") or (editor.field.type in ("choice", "dice") and columns < 3)
        on_last_column = cell % columns == columns - 1
        if wide and on_last_column and columns > 1:
            cell += 1
        line, place = divmod(cell, columns)
        span = min(2, columns - place) if wide else 1
        if editor.field.type == "flag":
            grid.addWidget(editor, line, 2 * place, 1, 2, Qt.AlignmentFlag.AlignLeft)
        else:
            name = label(editor.field.name, "muted", wrap=columns < 3)
            name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            grid.addWidget(name, line, 2 * place)
            grid.addWidget(editor, line, 2 * place + 1, 1, 2 * span - 1)
        cell += span
    editor_width = SPIN_WIDTH + 24 if columns > 2 else SPIN_WIDTH
    for place in range(columns):
        grid.setColumnStretch(2 * place, 1)
        grid.setColumnMinimumWidth(2 * place + 1, editor_width)
    return grid


def stacked_grid(editors: Iterable[FieldEditor], columns: int) -> QGridLayout:
    """Editors under their names, and then the flags, two to a row if they are short."""
    grid, flags, cell = QGridLayout(), [], 0
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(3)
    for editor in editors:
        if editor.field.type == "flag":
            flags.append(editor)
            continue
        named = column(label(editor.field.name, "small"), editor, gap=0)
        grid.addLayout(named, cell // columns, cell % columns * 2, 1, 2)
        cell += 1
    first_free_line = math.ceil(cell / columns)
    across = 1 if any(len(each.field.name) > 22 for each in flags) else 2
    for index, editor in enumerate(flags):
        line, half = divmod(index, across)
        grid.addWidget(editor, first_free_line + line, half * columns, 1, 2 * columns // across)
    for place in range(2 * columns):
        grid.setColumnStretch(place, 1)
    return grid


def facts_of(editors: Mapping[str, FieldEditor]) -> Facts:
    values = {key: editor.get() for key, editor in editors.items()}
    return {key: value for key, value in values.items() if isinstance(value, int | float | str)}
