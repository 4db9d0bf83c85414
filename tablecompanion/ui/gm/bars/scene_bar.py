"""Under the initiative list: the game clock, the scene's own values, and the game's other views."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.ends import clock_words, time_units
from tablecompanion.core.model.commands import Wait
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.widgets import Menu, button, chain_tabs, column, empty, row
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
        self.setLayout(column(self.clock, self.views, gap=4))
        fight.rebuilt.connect(self._open)
        fight.changed.connect(self._refresh)
        self._open()

    def _open(self) -> None:
        empty(self.views)
        self.toggles, self._phase = {}, ""
        self.panel_chosen.emit("")
        if not self.fight.is_open:
            return
        self.clock.setVisible(self.fight.pack.clock)
        if self.fight.pack.scene_values and len(self.fight.rules.panels) < 2:
            self.views.addWidget(button("Scene", lambda: forms.SceneForm(self.fight, self).show(), "small", "sliders"))
        for name in self.fight.rules.panels:
            self.toggles[name] = toggle = button(name, partial(self.show_panel, name), "small")
            toggle.setCheckable(True)
            self.views.addWidget(toggle)
        chain_tabs(self)

    def show_panel(self, name: str) -> None:
        for each, toggle in self.toggles.items():
            toggle.setChecked(each == name and toggle.isChecked())
        self.panel_chosen.emit(name if name in self.toggles and self.toggles[name].isChecked() else "")

    def _refresh(self) -> None:
        if self.fight.is_open:
            self.clock.setText(f" {clock_words(self.fight.encounter.clock)}")
            self._follow_phase(self.fight.encounter.turn.phase)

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
