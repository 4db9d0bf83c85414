"""Above the initiative list, in a game of phases: which phase it is, and which side holds the initiative."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.model.commands import EnterPhase, GiveInitiative
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, empty, row


class PhaseBar(QWidget):
    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(parent)
        self.fight = fight
        self.phases: dict[str, QPushButton] = {}
        self.steps, self.holder = row(gap=2), Choice("Who holds the initiative")
        self.holder.currentIndexChanged.connect(lambda: fight.send(GiveInitiative(self.holder.key)))
        self.setLayout(column(self.steps, self.holder, gap=4))
        self.setContentsMargins(0, 3, 0, 0)
        fight.rebuilt.connect(self._open)
        fight.changed.connect(self._refresh)
        self._open()

    def _open(self) -> None:
        empty(self.steps)
        phases = self.fight.pack.phases if self.fight.is_open else {}
        self.phases = {
            key: button(each.name, partial(self.fight.send, EnterPhase(key)), "tight") for key, each in phases.items()
        }
        for control in self.phases.values():
            control.setCheckable(True)
            control.setAccessibleName(f"{control.accessibleName()} phase")
            self.steps.addWidget(control)
        self.setHidden(not phases)
        chain_tabs(self)

    def _refresh(self) -> None:
        if self.phases and self.fight.is_open:
            encounter = self.fight.encounter
            for key, control in self.phases.items():
                control.setChecked(key == encounter.turn.phase)
            sides = {side: f"Initiative: {capital(side)}" for side in sides_of(encounter)}
            self.holder.offer({"": "Who has the initiative?"} | sides, encounter.turn.initiative)
