"""How hard the encounter is, while it is being prepared."""

from PySide6.QtWidgets import QWidget

from tablecompanion.core.views.rating import rated
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.widgets import column, label


class RatingPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.verdict, self.detail = label(look="strong", wrap=True), label(look="small", wrap=True)
        self.setLayout(column(label("DIFFICULTY", "heading"), self.verdict, self.detail, gap=1))
        self.hide()
        fight.changed.connect(self._refresh)

    def _refresh(self) -> None:
        found = None
        if self.fight.is_open and not self.fight.encounter.turn.round and not self.fight.encounter.finished:
            found = rated(self.fight.rules, (*self.fight.encounter.combatants, *self.fight.encounter.reserves))
        if found:
            self.verdict.setText(found.verdict)
            self.detail.setText(found.detail)
        self.setVisible(found is not None)
