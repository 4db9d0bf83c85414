"""Editors for a changing set of fields, each showing the value that the fight or the plan has now."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.core.model.state import Value
from tablecompanion.models.sheet_settings import DAMAGE, Settings
from tablecompanion.ui.controls.editors import Spin
from tablecompanion.ui.controls.field_editors import FieldEditor, stacked_grid
from tablecompanion.ui.controls.widgets import chain_tabs, column, empty, label, row, set_look


class SettingsGrid(QWidget):
    changed = Signal()
    typed = Signal()
    """A text has changed, and may not be finished."""
    entered = Signal()
    number_entered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[str, FieldEditor] = {}
        self._shape: tuple[object, dict[str, Field]] = (None, {})
        self._values: dict[str, Value] = {}
        self.body = column(gap=3)
        self.setLayout(self.body)

    def present(self, pack: Pack, settings: Settings, about: object) -> None:
        """A field that is being typed in is left alone, for as long as it is `about` the same thing."""
        fields = {key: field for key, (field, _) in settings.items()}
        old_about, old_fields = self._shape
        self._shape = (about, fields)
        if fields != old_fields:
            self._build(pack, fields)
        for key, (_, value) in settings.items():
            editor = self.editors[key]
            typing = editor.control.hasFocus() and editor.field.type == "text" and about == old_about
            if editor.control.hasFocus() and isinstance(editor.control, Spin):
                typing = editor.control.value() == value
            if not typing:
                editor.display(value)
            self._values[key] = editor.get() if not typing else value
        self.setVisible(bool(settings))

    def _build(self, pack: Pack, fields: dict[str, Field]) -> None:
        self.editors, self._values = {}, {}
        empty(self.body)
        editors = {key: FieldEditor(field, pack) for key, field in fields.items()}
        for editor in editors.values():
            editor.changed.connect(self.changed)
            if isinstance(editor.control, QLineEdit):
                editor.control.setPlaceholderText(editor.field.text)
                editor.control.textEdited.connect(self.typed)
                editor.control.returnPressed.connect(self.entered)
            elif isinstance(editor.control, Spin):
                editor.control.typed.connect(self.typed)
                editor.control.lineEdit().returnPressed.connect(partial(self.number_entered.emit, editor.control))
                editor.control.clicked_on_an_arrow.connect(self.entered)
        others = [editor for key, editor in editors.items() if key != DAMAGE]
        if DAMAGE in editors:
            self.body.addLayout(row(label(fields[DAMAGE].name, "muted"), editors[DAMAGE], grow=editors[DAMAGE]))
        if len(others) == 1 and others[0].field.type != "flag":
            self.body.addLayout(row(label(others[0].field.name, "muted"), others[0], gap=4, grow=others[0]))
        elif others:
            long_names = any(len(each.field.name) > 16 for each in others if each.field.type != "flag")
            self.body.addLayout(stacked_grid(others, 2 if long_names else 3))
        self.editors = editors
        chain_tabs(self)

    @property
    def numbers(self) -> list[Spin]:
        return [each.control for each in self.editors.values() if isinstance(each.control, Spin)]

    def outline(self, aimed: QWidget | None) -> None:
        for control in self.numbers:
            set_look(control, "aimed" if aimed in (control, control.lineEdit()) else "")

    def changes(self) -> dict[str, Value]:
        entered = {key: editor.get() for key, editor in list(self.editors.items())}
        return {key: value for key, value in entered.items() if key in self._values and value != self._values[key]}
