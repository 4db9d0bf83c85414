"""Start your own game: a copy of a starter, under a name of the GM's choosing."""

from PySide6.QtWidgets import QWidget

from tablecompanion import pack_tools
from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.campaign_commands import New
from tablecompanion.language.requests import Reload
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.storage.folders import packs_folder
from tablecompanion.storage.packs import Shelf
from tablecompanion.ui.controls.editors import Choice, text_field
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import label

PLAIN = "A d20, hit points and a few conditions."
NEXT = "The copy goes into your packs folder, and opens as a new encounter. Change its files with any text editor."


class StarterForm(Form):
    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(fight, parent, "Start your own game", "Make it")
        shelf = Shelf([])
        self.starters = {key: shelf.pack(key) for key in shelf.starters}
        self.name = text_field("Name", "As in Night Watch")
        self.starter = Choice("Start from", {"": "A plain game"} | {k: each.name for k, each in self.starters.items()})
        self.about = label(wrap=True)
        self.about.setMinimumHeight(3 * self.about.fontMetrics().lineSpacing())
        self.rows.addRow("Name", self.name)
        self.rows.addRow("Start from", self.starter)
        self.rows.addRow(self.about)
        self.rows.addRow(label(NEXT, "muted", wrap=True))
        self.starter.currentIndexChanged.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        self.about.setText(self.starters[self.starter.key].text if self.starter.key else PLAIN)

    def submit(self) -> bool:
        try:
            name = limits.clean_name(self.name.text())
            folder = pack_tools.new(str(packs_folder() / name.replace("/", " ")), self.starter.key)
        except Refusal as fault:
            self.report(Reply(False, (str(fault),)))
            return False
        self.accept()
        self.fight.send(Reload())
        self.fight.send(New(folder.name))
        self.fight.replied.emit(Reply(True, (f"Its files are in {folder}. Rules › Open the packs folder shows them",)))
        return True
