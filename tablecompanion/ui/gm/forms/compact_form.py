"""Making the campaign's file smaller."""

from PySide6.QtWidgets import QWidget

from tablecompanion.core.model.commands import Command
from tablecompanion.language.requests import Compact
from tablecompanion.models.fight import Fight
from tablecompanion.storage.history import STEPS_KEPT
from tablecompanion.ui.controls.editors import check_box
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import label

ABOUT = "This drops the pictures that nothing uses any more. Undo cannot bring them back, so a backup is made first."


class CompactForm(Form):
    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(fight, parent, "Compact the campaign", "Compact")
        self.history = check_box(f"Also forget all but the last {STEPS_KEPT} steps of Undo. The logs stay")
        self.rows.addRow(label(ABOUT, wrap=True))
        self.rows.addRow(self.history)
        self.history.toggled.connect(self.preview)
        self.preview()

    def command(self) -> Command:
        return Compact(self.history.isChecked())
