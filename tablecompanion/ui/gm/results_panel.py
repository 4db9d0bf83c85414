"""In a diceless game, the result of an attack that the players worked out themselves, in one click."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablecompanion.core.commands import Inflict
from tablecompanion.models.fight import Fight
from tablecompanion.ui.widgets import button, chain_tabs, empty, row


class ResultsPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.results = row(gap=3)
        self.setLayout(self.results)
        fight.opened.connect(self._open)
        self._open()

    def _open(self) -> None:
        empty(self.results)
        for key, spec in self.fight.pack.rolls.items() if self.fight.is_open else ():
            for result in spec.results:
                if result.effects:
                    hint = "Apply this result to the selection, as it stands"
                    self.results.addWidget(
                        button(result.label, partial(self._inflict, key, result.id), "small", hint=hint)
                    )
        chain_tabs(self)

    def _inflict(self, roll: str, result: str) -> None:
        active, cards = self.fight.active, self.fight.selected
        attacker = active.id if active and all(card.side != active.side for card in cards) else ""
        self.fight.send(Inflict(self.fight.selected_ids, roll, result, attacker))
