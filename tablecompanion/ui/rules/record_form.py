"""A form for any rule or effect, made from its declaration, so the two cannot drift apart."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec import NODEFAULT, inspect, structs
from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLayout, QScrollArea, QSizePolicy, QWidget

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.dangling import known_names
from tablecompanion.core.model.declarations import Key, Record, Referent, key_of
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.core.views.condition_text import PackTerms
from tablecompanion.ui.controls.editors import Choice, check_box, text_field
from tablecompanion.ui.controls.field_editors import FieldEditor
from tablecompanion.ui.controls.widgets import Menu, button, chain_tabs, column, frame, holder, label, row, tip

PER_ROW = 3
SCROLL_LAG_MS = 50
FORMULA_HINT = "A number, or a formula such as hp_max // 2. In a formula, count is how many stacks it has"
UNEDITABLE = "One of the game's own steps"


class Control(NamedTuple):
    label: str
    widget: QWidget
    read: Callable[[], Any]


@cache
def _field_types(kind: type[Record]) -> dict[str, inspect.Type]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {each.name: each.type for each in info.fields}


def _kinds_in(shape: inspect.Type) -> list[type[Record]]:
    """The kinds of record that a list can hold, and that the editor can make."""
    if not isinstance(shape, inspect.VarTupleType):
        return []
    item = shape.item_type
    options = item.types if isinstance(item, inspect.UnionType) else (item,)
    classes = (each.cls for each in options if isinstance(each, inspect.StructType))
    return [each for each in classes if issubclass(each, Record) and each.heading]


def _roll_tags(pack: Pack) -> dict[str, str]:
    tags = {tag: f"Any: {tag}" for roll in pack.rolls.values() for tag in roll.tags}
    tags |= {"attack": "Any attack", "check": "Any check or save", "save": "Any save"}
    tags |= {key: roll.name for key, roll in pack.rolls.items() if roll.listed}
    return tags


def _action_tags(pack: Pack) -> dict[str, str]:
    tags = {"attack": "Any attack"}
    tags |= {tag: f"Any: {tag}" for action in pack.actions.values() for tag in (action.group, *action.tags)}
    tags |= {key: action.name for key, action in pack.actions.items()}
    tags |= {key: f"Phase: {phase.name}" for key, phase in pack.phases.items()}
    return tags


def _ids(rules: Rules, what: Referent) -> dict[str, str]:
    terms = PackTerms(rules.pack)
    ids = {}
    for key in known_names(rules)[what]:
        entry = terms.entry(what, key)
        if not getattr(entry, "hidden", False):
            ids[key] = entry.name if entry else capital(key)
    return ids


def _choices(rules: Rules, key: Key, shape: inspect.Type) -> dict[str, str]:
    """What a key can be set to, with the label of each. It is empty for a key that is typed in."""
    item = shape.item_type if isinstance(shape, inspect.VarTupleType) else shape
    if isinstance(item, inspect.LiteralType):
        return {word: key.choices.get(word, capital(word)) for word in map(str, item.values)}
    if key.holds == "roll tags":
        return _roll_tags(rules.pack)
    if key.holds == "action tags":
        return _action_tags(rules.pack)
    if key.names:
        return _ids(rules, key.names)
    return dict(key.choices)


def _number_or_formula(text: str, default: object) -> object:
    text = text.strip().replace("−", "-")
    if not text:
        return default
    if text.lstrip("+-")[:1].isdigit():
        for number in (int, float):
            with suppress(ValueError):
                return number(text)
    return text


def control_for(rules: Rules, record: Record, field: str, changed: Callable[[], None]) -> Control:
    kind = type(record)
    shape = _field_types(kind)[field]
    value = getattr(record, field)
    dice = rules.pack.dice
    name = capital(kind.form[field].format(edge_up=dice.edge_up, edge_down=dice.edge_down))
    if isinstance(shape, inspect.BoolType):
        box = check_box(name, value)
        box.toggled.connect(changed)
        return Control(name, box, box.isChecked)
    choices = _choices(rules, key_of(kind, field), shape)
    if isinstance(shape, inspect.VarTupleType):
        for word in value:
            choices.setdefault(word, word)
        words = Field(name=name, type="words", default=value, choices=tuple(choices), labels=tuple(choices.values()))
        picker = FieldEditor(words, rules.pack)
        picker.changed.connect(changed)
        return Control(name, picker, picker.get)
    if choices:
        choices.setdefault(value, value or "–")
        choice = Choice(name, choices, value)
        choice.currentIndexChanged.connect(changed)
        return Control(name, choice, lambda: choice.key)
    return _typed_control(record, field, name, changed)


def _typed_control(record: Record, field: str, name: str, changed: Callable[[], None]) -> Control:
    """A line of text, which is empty while the key has its default."""
    kind = type(record)
    shape = _field_types(kind)[field]
    value = getattr(record, field)
    default = next(each.default for each in structs.fields(kind) if each.name == field)
    if default is NODEFAULT:
        default = 0
    line = text_field(name, "", "" if value in (default, None) else str(value))
    line.setCursorPosition(0)
    line.textChanged.connect(changed)
    if isinstance(shape, inspect.StrType):
        if key_of(kind, field).holds == "formula":
            line.setToolTip(tip(FORMULA_HINT))
        return Control(name, line, line.text)
    if default is not None:
        line.setPlaceholderText(str(default))
    if isinstance(shape, inspect.IntType):
        return Control(name, line, lambda: whole_number(line.text() or str(default), name))
    line.setToolTip(tip(FORMULA_HINT))
    return Control(name, line, lambda: _number_or_formula(line.text(), default))


def field_rows(controls: Iterable[Control]) -> list[QLayout]:
    """Fields under their labels, and then the flags, each a few to a row."""
    flags = []
    cells = []
    for control in controls:
        if isinstance(control.widget, QCheckBox):
            flags.append(control.widget)
        else:
            cells.append(holder(column(label(control.label, "small"), control.widget, gap=0)))
    grid = QGridLayout()
    grid.setSpacing(4)
    for index, cell in enumerate(cells):
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.addWidget(cell, *divmod(index, PER_ROW))
    for place in range(PER_ROW):
        grid.setColumnStretch(place, 1)
    flag_rows = (row(*flags[start : start + PER_ROW], None, gap=10) for start in range(0, len(flags), PER_ROW))
    return [grid, *flag_rows]


class RecordForm(QFrame):
    changed = Signal()
    dropped = Signal()

    def __init__(self, rules: Rules, record: Record, title: str) -> None:
        super().__init__()
        self.record = record
        self.lists: dict[str, RecordList] = {}
        self.controls: dict[str, Control] = {}
        shapes = _field_types(type(record))
        nested = {field: kinds for field in record.form if (kinds := _kinds_in(shapes[field]))}
        for field, name in record.form.items():
            if field in nested:
                lead = f"{name}: " if len(nested) > 1 else ""
                self.lists[field] = RecordList(rules, getattr(record, field), nested[field], adder=name, lead=lead)
                self.lists[field].changed.connect(self.changed)
            else:
                self.controls[field] = control_for(rules, record, field, self._edited)
        remove = button("", self.dropped.emit, "flat", "close", f"Remove: {title}")
        top = row(label(title, "strong"), None, remove)
        frame(self, column(top, *field_rows(self.controls.values()), *self.lists.values(), gap=3), 8, 4)
        self.setProperty("look", "outlined")
        self._hide_unused()

    def _edited(self) -> None:
        self._hide_unused()
        self.changed.emit()

    def _hide_unused(self) -> None:
        for field, control in self.controls.items():
            if only_on := key_of(type(self.record), field).only_on:
                used = self.controls["on"].read() in only_on
                control.widget.setEnabled(used)
                if cell := control.widget.parentWidget():
                    cell.setHidden(not used)

    def get(self) -> Record:
        fields: dict[str, Any] = {field: each.get() for field, each in self.lists.items()}
        for field, control in self.controls.items():
            if control.widget.isEnabled():
                fields[field] = control.read()
            elif isinstance(getattr(self.record, field), tuple):
                fields[field] = ()  # Tags that are out of sight would keep a trigger from running.
        return replace(self.record, **fields)


class RecordList(QWidget):
    """`title` replaces each record's own heading. `lead` goes before it, to tell neighbouring lists apart."""

    changed = Signal()

    def __init__(
        self,
        rules: Rules,
        records: tuple[Record, ...],
        kinds: list[type[Record]],
        adder: str = "",
        title: str = "",
        lead: str = "",
    ) -> None:
        super().__init__()
        self.rules = rules
        self.kinds = kinds
        self.title = title
        self.lead = lead
        self.forms: list[RecordForm] = []
        self.lines = column(gap=4)
        self.more = button(adder, self._offer, "flat", "add")
        layout = column(self.lines, gap=1)
        if adder:
            layout.addLayout(row(self.more, None))
        self.setLayout(layout)
        for record in records:
            self.add(record)

    def _offer(self) -> None:
        terms = PackTerms(self.rules.pack)
        if len(self.kinds) == 1:
            self.add(self.kinds[0].starter(terms))
            return
        menu = Menu(self)
        for kind in self.kinds:
            menu.offer(kind.heading, partial(self.add, kind.starter(terms)))
        menu.pop(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def add(self, record: Record) -> RecordForm:
        title = self.title or record.heading or UNEDITABLE
        form = RecordForm(self.rules, record, self.lead + title)
        self.forms.append(form)
        form.changed.connect(self.changed)
        form.dropped.connect(partial(self._drop, form))
        self.lines.addWidget(form)
        chain_tabs(form)
        if self.isVisible() and (area := self.window().findChild(QScrollArea)):
            QTimer.singleShot(SCROLL_LAG_MS, form, partial(area.ensureWidgetVisible, form))
        self.changed.emit()
        return form

    def _drop(self, form: RecordForm) -> None:
        self.forms.remove(form)
        form.hide()
        form.deleteLater()
        self.changed.emit()

    def get(self) -> tuple[Record, ...]:
        return tuple(form.get() for form in self.forms)
