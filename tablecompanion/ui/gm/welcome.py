"""What the window shows while no encounter is open."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from tablecompanion.core.model.campaign_commands import New
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.views.cards import token_of
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import text_field
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, empty, frame, holder, label, row, scrolling
from tablecompanion.ui.drawing.art import icon_pixmap, token_pixmap
from tablecompanion.ui.gm.files.campaign_files import CampaignFiles

SAMPLE_TOKENS = 8


class Welcome(QWidget):
    def __init__(
        self, fight: Fight, files: CampaignFiles, choose_import: Callable[[], None], show_encounters: Callable[[], None]
    ) -> None:
        super().__init__()
        self.fight = fight
        self.open_demo = files.open_demo
        logo = QLabel()
        logo.setPixmap(icon_pixmap("app", "", 72, self.devicePixelRatioF()))
        words = [logo, label("Table Companion", "hero"), label("The combat tracker that knows the rules.", "muted")]
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.title = text_field("Encounter title", "Name your encounter (optional)")
        self.title.setFixedWidth(340)
        self.title.returnPressed.connect(self.focusNextChild)  # On to the choice of a game.
        self.games, self.faults = QGridLayout(), label(look="error", wrap=True)
        self.games.setSpacing(14)
        self._listed: list[Pack] = []
        games = row(None, column(self.games, self.faults), None)
        ways = (
            button("Import sheets or a roster…", choose_import, "flat", "import"),
            button("Your encounters…", show_encounters, "flat", "layers"),
            button("Open a campaign…", files.choose, "flat", "folder"),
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
            empty(self.games)
            for index, pack in enumerate(packs):
                self.games.addWidget(self._game(pack), *divmod(index, 2))
            chain_tabs(self.page)

    def _game(self, pack: Pack) -> QFrame:
        keys = [key for key, spec in pack.conditions.items() if spec.tray] or list(pack.conditions)
        tokens = []
        step = max(1, math.ceil(len(keys) / SAMPLE_TOKENS))
        for key in keys[::step]:
            token = QLabel()
            token.setPixmap(token_pixmap(token_of(pack, key), 32, self.devicePixelRatioF()))
            tokens.append(token)
        new = button("New encounter", lambda: self.fight.send(New(pack.id, self.title.text().strip())), "main")
        demo = button("Try the demo", partial(self.open_demo, pack.id))
        new.setAccessibleName(f"New {pack.name} encounter")
        demo.setAccessibleName(f"Try the {pack.name} demo")
        about = label(pack.text, "muted", wrap=True)
        layout = column(label(pack.name, "title"), about, None, row(*tokens, None, gap=5), row(new, demo), gap=10)
        card = frame(QFrame(), layout, across=20, down=14)
        card.setFixedWidth(400)
        return card
