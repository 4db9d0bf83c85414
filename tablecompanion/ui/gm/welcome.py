"""What the window shows while no encounter is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from tablecompanion.core.campaign import New
from tablecompanion.core.cards import token_of
from tablecompanion.core.pack import Pack
from tablecompanion.models.fight import Fight
from tablecompanion.ui.art import icon_pixmap, token_pixmap
from tablecompanion.ui.gm.editors import text_field
from tablecompanion.ui.widgets import button, column, frame, holder, label, row, scrolling

SAMPLE_TOKENS = 8


class Welcome(QWidget):
    def __init__(self, fight: Fight, open_demo: Callable[[str], None], open_campaign: Callable[[], None]) -> None:
        super().__init__()
        self.fight, self.open_demo = fight, open_demo
        logo = QLabel()
        logo.setPixmap(icon_pixmap("app", "", 72, self.devicePixelRatioF()))
        words = [logo, label("Table Companion", "hero"), label("The combat tracker that knows the rules.", "muted")]
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.title = text_field("Encounter title", "Name your encounter (optional)")
        self.title.setFixedWidth(340)
        shelf = QGridLayout()
        shelf.setSpacing(14)
        for index, pack in enumerate(fight.session.packs()):
            shelf.addWidget(self._game(pack), *divmod(index, 2))
        games = row(None, shelf, None)
        elsewhere = row(None, button("Open a campaign file…", open_campaign, "flat"), None)
        page = column(None, column(*words), row(None, self.title, None), games, elsewhere, None, gap=14)
        self.setLayout(column(scrolling(holder(page))))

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
