"""A form for any record of the pack vocabulary, made from the record's own type, so the two cannot drift apart."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from msgspec import NODEFAULT, Struct, inspect, structs
from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLayout, QScrollArea, QSizePolicy, QWidget

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.dangling import known_names
from tablecompanion.core.model import effects, pack
from tablecompanion.core.model.declarations import referent
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.pack import Field
from tablecompanion.ui.controls.editors import Choice, check_box, text_field
from tablecompanion.ui.controls.field_editors import FieldEditor
from tablecompanion.ui.controls.widgets import Menu, button, chain_tabs, column, frame, holder, label, row, tip
from tablecompanion.ui.rules import wording

PER_ROW = 3
SCROLL_LAG_MS = 50
Control = tuple[QWidget, Callable[[], Any]]


@cache
def field_types(kind: type) -> dict[str, inspect.Type]:
    info = inspect.type_info(kind)
    return {each.name: each.type for each in info.fields} if isinstance(info, inspect.StructType) else {}


def records_in(shape: inspect.Type) -> list[type]:
    """The kinds of record that a list can hold, and that the editor can make."""
    item = shape.item_type if isinstance(shape, inspect.VarTupleType) else None
    options = item.types if isinstance(item, inspect.UnionType) else [item]
    return [each.cls for each in options if isinstance(each, inspect.StructType) and each.cls in wording.RECORDS]


def names_of(rules: Rules, kind: type, field: str) -> dict[str, str]:
    """What a field can name, with how to show each."""
    game = rules.pack
    if field in ("until", "every"):
        return wording.ENDS if field == "until" else wording.SPANS
    if field in ("tags", "unless"):
        rolls = {"attack": "Any attack", "check": "Any check or save", "save": "Any save"}
        rolls |= {key: each.name for key, each in game.rolls.items() if each.listed}
        deeds = {key: each.name for key, each in game.actions.items()} | {
            k: f"Phase: {p.name}" for k, p in game.phases.items()
        }
        families = (t for each in game.actions.values() for t in (each.group, *each.tags))
        own = (tag for each in game.rolls.values() for tag in each.tags) if kind is pack.RollChange else families
        tags = {tag: f"Any: {tag}" for tag in own}
        return tags | rolls if kind is pack.RollChange else {"attack": "Any attack"} | tags | deeds
    what = referent(kind, field)
    tables: dict[str, Any] = {
        "value": game.values,
        "condition": game.conditions,
        "roll": game.rolls,
        "table": game.tables,
    }
    tables |= {
        "category": game.categories,
        "action": game.actions,
        "kind": game.kinds,
        "damage option": game.damage.options,
    }
    specs = tables.get(what, {})
    shown = (key for key in known_names(rules).get(what, ()) if not getattr(specs.get(key), "hidden", False))
    return {key: specs[key].name if key in specs else capital(key) for key in shown}


def blank(rules: Rules, kind: type) -> Struct:
    """A new record that is already valid."""
    game = rules.pack
    starts: dict[type, dict[str, Any]] = {
        pack.ValueChange: {"value": next(iter(game.defences or game.values))},
        pack.RollChange: {"tags": ("attack",)},
        pack.Ban: {"tags": ("attack",)},
        pack.Requirement: {"when": "", "says": ""},
        pack.Trigger: {"on": "turn-start", "effects": ()},
        effects.Apply: {"condition": next(iter(game.conditions), "")},
        effects.Adjust: {"value": next(iter(game.values))},
        effects.Hurt: {"parts": (effects.Harm(next(iter(game.damage.types), ""), 1),)},
        effects.Restore: {"amount": 1},
        effects.Remind: {"text": ""},
        effects.Consult: {"table": next(iter(game.tables), "")},
        effects.Test: {"roll": next((key for key, each in game.rolls.items() if not each.attack), "")},
        effects.Choose: {"title": "Choose", "options": (effects.Option("Yes"), effects.Option("No"))},
        effects.Option: {"label": "Another"},
    }
    made: Struct = kind(**starts.get(kind, {}))
    return made


def _formula(text: str, default: object) -> object:
    text = text.strip().replace("−", "-")
    for number in (int, float):
        try:
            return number(text) if text.lstrip("+-")[:1].isdigit() else text or default
        except ValueError:
            continue
    return text


def control_for(rules: Rules, record: Struct, field: str, name: str, changed: Callable[[], None]) -> Control:
    kind, shape, value = type(record), field_types(type(record))[field], getattr(record, field)
    literal = shape.item_type if isinstance(shape, inspect.VarTupleType) else shape
    names = names_of(rules, kind, field)
    if isinstance(literal, inspect.LiteralType):
        names = {str(each): wording.CHOICES.get(str(each), capital(str(each))) for each in literal.values}
    if isinstance(shape, inspect.BoolType):
        box = check_box(name, value)
        box.toggled.connect(changed)
        return box, box.isChecked
    if isinstance(shape, inspect.VarTupleType):
        names |= {each: names.get(each, each) for each in value}
        picker = FieldEditor(
            Field(name=name, type="words", default=value, choices=tuple(names), labels=tuple(names.values())),
            rules.pack,
        )
        picker.changed.connect(changed)
        return picker, picker.get
    if names:
        choice = Choice(name, names | {value: names.get(value, value or "–")}, value)
        choice.currentIndexChanged.connect(changed)
        return choice, lambda: choice.key
    default = {each.name: each.default for each in structs.fields(kind)}[field]
    default = 0 if default is NODEFAULT else default
    line = text_field(
        name, "" if default in (None, "") else str(default), "" if value in (default, None) else str(value)
    )
    line.textChanged.connect(changed)
    if isinstance(shape, inspect.StrType):
        line.setPlaceholderText("")
        line.setToolTip(tip(wording.FORMULA_HINT * field.endswith("when")))
        return line, line.text
    line.setToolTip(tip(wording.FORMULA_HINT))
    if isinstance(shape, inspect.IntType):
        return line, lambda: whole_number(line.text() or str(default), name)
    return line, lambda: _formula(line.text(), default)


def field_rows(controls: dict[str, Control], names: dict[str, str]) -> list[QLayout]:
    """Fields under their names, a few to a row, and then the flags."""
    flags = [widget for widget, _ in controls.values() if isinstance(widget, QCheckBox)]
    named = [holder(column(label(names[key], "small"), w, gap=0)) for key, (w, _) in controls.items() if w not in flags]
    grid = QGridLayout()
    grid.setSpacing(4)
    for index, each in enumerate(named):
        each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.addWidget(each, *divmod(index, PER_ROW))
    for place in range(PER_ROW):
        grid.setColumnStretch(place, 1)
    return [grid, *([row(*flags, None, gap=10)] if flags else [])]


class RecordForm(QFrame):
    changed = Signal()
    dropped = Signal()

    def __init__(self, rules: Rules, record: Struct, title: str = "") -> None:
        super().__init__()
        self.record = record
        own_title, names = wording.RECORDS.get(type(record), ("A step of the game's own", {}))
        types = field_types(type(record))
        self.lists = {
            k: RecordList(rules, getattr(record, k), kinds, n)
            for k, n in names.items()
            if (kinds := records_in(types[k]))
        }
        self.controls = {
            k: control_for(rules, record, k, n, self._edited) for k, n in names.items() if k not in self.lists
        }
        for each in self.lists.values():
            each.changed.connect(self.changed)
        top = row(
            label(title or own_title, "strong"),
            None,
            button("", self.dropped.emit, "flat", "close", f"Remove: {title or own_title}"),
        )
        frame(self, column(top, *field_rows(self.controls, names), *self.lists.values(), gap=3), 8, 4)
        self.setProperty("look", "outlined")
        self._hide_needless()

    def _edited(self) -> None:
        self._hide_needless()
        self.changed.emit()

    def _hide_needless(self) -> None:
        if isinstance(self.record, pack.Trigger):
            moment = self.controls["on"][1]()
            for key, needed in (("tags", moment in ("action", "phase", "overwritten")), ("every", moment == "time")):
                self.controls[key][0].setEnabled(needed)
                (self.controls[key][0].parentWidget() or self).setHidden(not needed)

    def get(self) -> Struct:
        fields = {key: read() for key, (widget, read) in self.controls.items() if widget.isEnabled()}
        fields |= {key: each.get() for key, each in self.lists.items()}
        made = replace(self.record, **fields)
        return replace(made, tags=()) if isinstance(made, pack.Trigger) and "tags" not in fields else made


class RecordList(QWidget):
    changed = Signal()

    def __init__(
        self, rules: Rules, records: tuple[Struct, ...], kinds: list[type], adder: str = "", title: str = ""
    ) -> None:
        super().__init__()
        self.rules, self.kinds, self.title = rules, kinds, title
        self.forms: list[RecordForm] = []
        self.lines = column(gap=4)
        self.more = button(adder, self._offer, "flat", "add")
        self.setLayout(column(self.lines, *([row(self.more, None)] if adder else []), gap=1))
        for record in records:
            self.add(record)

    def _offer(self) -> None:
        if len(self.kinds) == 1:
            self.add(blank(self.rules, self.kinds[0]))
            return
        menu = Menu(self)
        for kind in self.kinds:
            menu.offer(wording.RECORDS[kind][0], partial(self.add, blank(self.rules, kind)))
        menu.pop(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def add(self, record: Struct) -> RecordForm:
        self.forms.append(form := RecordForm(self.rules, record, self.title))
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

    def get(self) -> tuple[Struct, ...]:
        return tuple(form.get() for form in self.forms)
