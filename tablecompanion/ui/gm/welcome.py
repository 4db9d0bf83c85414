"""What the window shows while no encounter is open."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from tablecompanion.core.campaign_commands import New
from tablecompanion.core.cards import token_of
from tablecompanion.core.pack import Pack
from tablecompanion.ui.art import icon_pixmap, token_pixmap
from tablecompanion.ui.gm.campaign_window import ENCOUNTERS
from tablecompanion.ui.gm.editors import text_field
from tablecompanion.ui.widgets import button, chain_tabs, column, empty, frame, holder, label, row, scrolling

if TYPE_CHECKING:
    from tablecompanion.ui.gm.desk import Desk

SAMPLE_TOKENS = 8


class Welcome(QWidget):
    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self.fight = desk.fight
        self.open_demo = desk.host.campaigns.open_demo
        logo = QLabel()
        logo.setPixmap(icon_pixmap("app", "", 72, self.devicePixelRatioF()))
        words = [logo, label("Table Companion", "hero"), label("The combat tracker that knows the rules.", "muted")]
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.title = text_field("Encounter title", "Name your encounter (optional)")
        self.title.setFixedWidth(340)
        self.shelf, self.faults = QGridLayout(), label(look="error", wrap=True)
        self.shelf.setSpacing(14)
        self._listed: list[Pack] = []
        games = row(None, column(self.shelf, self.faults), None)
        ways = (
            button("Import sheets or a roster…", desk.choose_import, "flat", "import"),
            button("Your encounters…", partial(desk.show_campaign, ENCOUNTERS), "flat", "layers"),
            button("Open a campaign…", desk.host.campaigns.choose, "flat", "folder"),
        )
        elsewhere = row(None, *ways, None)
        self.page = holder(column(None, column(*words), row(None, self.title, None), games, elsewhere, None, gap=14))
        self.setLayout(column(scrolling(self.page)))

    def refresh(self) -> None:
        if self.fight.is_open:
            return
        packs, faults = self.fight.session.rulebooks.packs()
        self.faults.setText("\n".join(faults))
        self.faults.setVisible(bool(faults))
        if packs != self._listed:
            self._listed = packs
            empty(self.shelf)
            for index, pack in enumerate(packs):
                self.shelf.addWidget(self._game(pack), *divmod(index, 2))
            chain_tabs(self.page)

    def _game(self, pack: Pack) -> QFrame:
        keys = [key for key, spec in pack.conditions.items() if spec.tray] or list(pack.conditions)
        tokens = []
        for key in keys[:: -(-len(keys) // SAMPLE_TOKENS) or 1]:
            tokens.append(QLabel())
            tokens[-1].setPixmap(token_pixmap(token_of(pack, key), 32, self.devicePixelRatioF()))
        new = button("New encounter", lambda: self.fight.send(New(pack.id, self.title.text().strip())), "main")
        demo = button("Try the demo", partial(self.open_demo, pack.id))
        new.setAccessibleName(f"New {pack.name} encounter")
        demo.setAccessibleName(f"Try the {pack.name} demo")
        about = label(pack.text, "muted", wrap=True)
        layout = column(label(pack.name, "title"), about, None, row(*tokens, None, gap=5), row(new, demo), gap=10)
        card = frame(QFrame(), layout, 20, 14)
        card.setFixedWidth(400)
        return card
