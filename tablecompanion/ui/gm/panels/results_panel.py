"""In a diceless game, the result of an attack that the players worked out themselves, in one click."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablecompanion.core.model.commands import Inflict
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.widgets import Clipped, button, chain_tabs, column, empty, row


class ResultsPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.results, self.whom = row(gap=3), Clipped("small")
        self.setLayout(column(self.whom, self.results, gap=2))
        fight.rebuilt.connect(self._open)
        self._open()

    def _open(self) -> None:
        empty(self.results)
        if not self.fight.is_open:
            return
        for key, spec in self.fight.pack.rolls.items():
            for result in spec.results:
                if result.effects:
                    hint = "Apply this result as it stands"
                    self.results.addWidget(
                        button(result.label, partial(self._inflict, key, result.id), "small", hint=hint)
                    )
        chain_tabs(self)

    def refresh(self) -> None:
        self.whom.say(f"Worked it out yourselves? Apply to {self.fight.named(self.fight.selected_ids)}:")
        self.whom.setVisible(bool(self.results.count()))

    def _inflict(self, roll: str, result: str) -> None:
        self.fight.send(Inflict(self.fight.selected_ids, roll, result))
