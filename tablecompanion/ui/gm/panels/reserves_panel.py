"""The reinforcements that wait outside the fight."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablecompanion.core.model.commands import Deploy
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, arrival_choice
from tablecompanion.ui.controls.widgets import Clipped, button, chain_tabs, column, empty, label, remove_button, row


class ReservesPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self._shown: dict[tuple[str, int], tuple[str, ...]] = {}
        self.rows = column(gap=2)
        self.setLayout(self.rows)
        fight.changed.connect(self._refresh)

    def _waves(self) -> dict[tuple[str, int], tuple[str, ...]]:
        """The ids of those who share a name and a round of arrival."""
        waves: dict[tuple[str, int], tuple[str, ...]] = {}
        for each in self.fight.encounter.reserves:
            key = (each.name, each.arrives)
            waves[key] = (*waves.get(key, ()), each.id)
        return waves

    def _refresh(self) -> None:
        waves = self._waves() if self.fight.is_open else {}
        if waves == self._shown:
            return
        self._shown = waves
        empty(self.rows)
        if waves:
            self.rows.addWidget(label("REINFORCEMENTS", "heading"))
        for (name, arrives), who in waves.items():
            title, when = Clipped("strong"), arrival_choice(arrives, now=False)
            title.say(f"{name} ×{len(who)}" if len(who) > 1 else name)
            when.currentIndexChanged.connect(partial(self._reschedule, who, when))
            now = button("Bring in", partial(self.fight.send, Deploy(who)), "small", hint=f"Bring in {name} now")
            drop = remove_button(name, partial(self.fight.send, Deploy(who, drop=True)))
            self.rows.addLayout(row(title, drop, grow=title))
            self.rows.addLayout(row(when, now, gap=3, grow=when))
        chain_tabs(self)

    def _reschedule(self, who: tuple[str, ...], when: Choice, _: int) -> None:
        self.fight.send(Deploy(who, int(when.key)))
