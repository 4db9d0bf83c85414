"""Editors for all of a kind's values."""

from contextlib import suppress
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QLineEdit, QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.fields import spread
from tablecompanion.core.model.pack import Pack, ValueSpec
from tablecompanion.core.model.state import Value
from tablecompanion.ui.controls.field_editors import FieldEditor, field_grid
from tablecompanion.ui.controls.widgets import column, empty, label


class ValuesGrid(QWidget):
    """A kind's values, by group."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.columns = columns
        self.editors: dict[str, FieldEditor] = {}
        self.groups = column(gap=4)
        self.setLayout(self.groups)

    def build(self, pack: Pack, kind: str, without: set[str]) -> None:
        empty(self.groups)
        specs = {key: spec for key, spec in pack.values_of(kind).items() if spec.settable and key not in without}
        self.editors = {key: FieldEditor(spec, pack) for key, spec in specs.items()}
        for key, spec in specs.items():
            if spec.spreads and isinstance(line := self.editors[key].control, QLineEdit):
                line.textEdited.connect(partial(self._spread, spec))
        for group, keys in groupby(specs, lambda key: specs[key].group):
            self.groups.addSpacing(4)
            self.groups.addWidget(label(group.upper(), "heading", wrap=self.columns < 3))
            self.groups.addLayout(field_grid({key: self.editors[key] for key in keys}, self.columns))

    def _spread(self, spec: ValueSpec, code: str) -> None:
        """A whole code fills in the numbers that it stands for, which would otherwise overrule it."""
        with suppress(Refusal):
            self.enter(spread(spec, code))

    def put(self, values: dict[str, Value]) -> None:
        for key, editor in self.editors.items():
            editor.put(values.get(key))

    def enter(self, values: dict[str, Value]) -> None:
        """As if the GM had typed them."""
        for key in values.keys() & self.editors.keys():
            self.editors[key].display(values[key])

    def edits(self) -> dict[str, Value]:
        return {key: editor.get() for key, editor in self.editors.items() if editor.edited}
