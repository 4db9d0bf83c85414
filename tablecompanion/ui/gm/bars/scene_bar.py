"""Under the initiative list: the game clock, the scene's own values, and the game's other views."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.ends import clock_words, time_units
from tablecompanion.core.derived.turn_orders import turn_order
from tablecompanion.core.model.commands import EditScene, Resolve, Wait
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Spin
from tablecompanion.ui.controls.widgets import Clipped, Menu, button, chain_tabs, column, empty, row
from tablecompanion.ui.gm import forms

_WAITS = {
    "rounds": (1, 2, 3, 5),
    "minutes": (1, 2, 3, 5, 10, 30),
    "hours": (1, 2, 3, 6, 8, 12),
    "days": (1, 2, 3, 7, 14, 30),
}


def fill_wait_menu(menu: Menu, fight: Fight) -> None:
    menu.clear()
    if not fight.is_open:
        return
    words = "Any length, or with options…" if fight.pack.wait_options else "Any length…"
    menu.offer(words, lambda: forms.WaitForm(fight, menu.owner).show())
    for unit, numbers in _WAITS.items():
        branch = menu.branch(unit.capitalize())
        seconds = time_units(fight.pack.round_seconds)[unit]
        for number in numbers:
            branch.offer(counted(number, unit.removesuffix("s")), partial(fight.send, Wait(number * seconds)))


class SceneBar(QWidget):
    panel_chosen = Signal(str)
    """The name of the panel to show, or nothing for the board."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.clock = button("Game clock", self._offer_waits, "small", "clock", "Let time pass")
        self.views = row(gap=4)
        self.toggles: dict[str, QPushButton] = {}
        self._phase = ""
        self.pools: dict[str, Spin] = {}
        self._pool_rows = column(gap=2)
        self.end_round = button("End the round", partial(fight.send, Resolve()), "small")
        self.setLayout(column(self._pool_rows, self.end_round, self.clock, self.views, gap=4))
        fight.rebuilt.connect(self._open)
        fight.changed.connect(self._refresh)
        self._open()

    def _open(self) -> None:
        empty(self.views)
        empty(self._pool_rows)
        self.toggles, self.pools, self._phase = {}, {}, ""
        self.panel_chosen.emit("")
        if not self.fight.is_open:
            return
        self.clock.setVisible(self.fight.pack.clock)
        for key in self.fight.pack.pools:
            self._add_pool(key)
        if self.fight.pack.scene_values and len(self.fight.rules.panels) < 2:
            self.views.addWidget(button("Scene", lambda: forms.SceneForm(self.fight, self).show(), "small", "sliders"))
        for name in self.fight.rules.panels:
            self.toggles[name] = toggle = button(name, partial(self.show_panel, name), "small")
            toggle.setCheckable(True)
            self.views.addWidget(toggle)
        chain_tabs(self)

    def _add_pool(self, key: str) -> None:
        spec, name = self.fight.pack.values[key], Clipped("strong")
        name.say(spec.name)
        self.pools[key] = control = Spin(spec.name, spec.low, spec.high)
        control.setKeyboardTracking(False)
        control.valueChanged.connect(lambda: self.fight.send(EditScene(values={key: control.number})))
        self._pool_rows.addLayout(row(name, control, gap=4, grow=name))

    def show_panel(self, name: str) -> None:
        for each, toggle in self.toggles.items():
            toggle.setChecked(each == name and toggle.isChecked())
        self.panel_chosen.emit(name if name in self.toggles and self.toggles[name].isChecked() else "")

    def _refresh(self) -> None:
        if self.fight.is_open:
            self.clock.setText(f" {clock_words(self.fight.encounter.clock)}")
            self._follow_phase(self.fight.encounter.turn.phase)
            under_way = bool(self.fight.encounter.turn.round)
            self.end_round.setVisible(under_way and not turn_order(self.fight.pack).counts_turns)
            for key, control in self.pools.items():
                with QSignalBlocker(control):
                    control.setValue(int(self.fight.rules.scene_sheet.number(key)))

    def _follow_phase(self, phase: str) -> None:
        if phase != self._phase:
            self._phase, name = phase, self.fight.pack.phases[phase].panel if phase else ""
            if name in self.toggles:
                self.toggles[name].setChecked(True)
            self.show_panel(name)

    def _offer_waits(self) -> None:
        menu = Menu(self)
        fill_wait_menu(menu, self.fight)
        menu.pop_under(self.clock)
