"""The counters and used/ready boxes of a combatant or of the scene."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.fight.counters import state_words
from tablecompanion.core.model.commands import DropCounter, PutCounter
from tablecompanion.core.model.state import Counter
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Spin, check_box
from tablecompanion.ui.controls.widgets import Clipped, button, chain_tabs, column, empty, label, remove_button, row
from tablecompanion.ui.gm import forms


def _title(counter: Counter) -> str:
    if counter.recharge:
        return f"{counter.name} ({counter.recharge}+)"
    if counter.each_round:
        return f"{counter.name} (each round)"
    return counter.name


class CountersPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.who = fight, ""
        self.controls: list[QCheckBox | Spin] = []
        self._shape: list[Counter] = []
        self.rows = column(gap=2)
        add = button("Add", self._add, "link", hint="A number such as ammunition, or an ability with limited use")
        add.setAccessibleName("Add a counter")
        self.setLayout(column(row(label("COUNTERS", "heading"), None, add), self.rows, gap=2))

    def _add(self) -> None:
        forms.CounterForm(self.fight, self, (self.who,)).show()

    def present(self, who: str, counters: tuple[Counter, ...]) -> None:
        self.who, self._counters = who, counters
        if (shape := [replace(each, value=0) for each in counters]) != self._shape:
            self._shape = shape
            empty(self.rows)
            self.controls = [self._add_row(each) for each in shape]
            chain_tabs(self)
        for control, counter in zip(self.controls, counters, strict=True):
            with QSignalBlocker(control):
                if isinstance(control, Spin):
                    control.setValue(counter.value)
                else:
                    control.setChecked(bool(counter.value))
                    control.setText(state_words(counter))

    def _add_row(self, counter: Counter) -> QCheckBox | Spin:
        name = Clipped()
        name.say(_title(counter))
        control: QCheckBox | Spin
        if counter.box:
            control = check_box(counter.name)
            control.toggled.connect(partial(self._put, counter))
        else:
            control = Spin(counter.name, -limits.NUMBER, limits.NUMBER)
            control.valueChanged.connect(partial(self._put, counter))
        drop = remove_button(counter.name, partial(self._drop, counter))
        showing = check_box("Public", counter.public, "The players see it")
        showing.setAccessibleName(f"Show {counter.name} to the players")
        showing.setProperty("look", "small")
        showing.clicked.connect(partial(self._toggle_public, counter.name))
        if self.who:
            self.rows.addLayout(row(name, control, showing, drop, gap=4, grow=name))
        else:  # The scene's column is narrow.
            self.rows.addLayout(row(name, control, gap=2, grow=name))
            self.rows.addLayout(row(showing, None, drop))
        return control

    def _toggle_public(self, name: str, _: bool = False) -> None:
        counter = next(each for each in self._counters if each.name == name)
        self.fight.send(PutCounter(self.who, replace(counter, public=not counter.public)))

    def _drop(self, counter: Counter) -> None:
        self.fight.send(DropCounter(self.who, counter.name))

    def _put(self, counter: Counter, value: float) -> None:
        self.fight.send(PutCounter(self.who, replace(counter, value=int(value))))
