"""Choosing a condition's token: one of the app's drawings, or a file of the GM's."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QGridLayout, QWidgetAction

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns.library import picture_key
from tablecompanion.core.views.card_parts import Token
from tablecompanion.storage.packs import Shelf
from tablecompanion.ui.controls.file_dialogs import ask_for_file
from tablecompanion.ui.controls.widgets import Button, Menu, button, holder
from tablecompanion.ui.drawing import pictures
from tablecompanion.ui.drawing.art import token_icon

COLUMNS = 16


class TokenPicker(Button):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, shelf: Shelf, art: str) -> None:
        super().__init__()
        self.shelf = shelf
        self.art = art
        self.own: dict[str, bytes] = {}
        self._token = Token("", "", "square", "grey")
        self.setAccessibleName("Token")
        self.setToolTip("Choose its token")
        self.setAutoDefault(False)
        self.setIconSize(QSize(52, 52))
        self.clicked.connect(self._offer)

    def wear(self, token: Token) -> None:
        self._token = token
        self.setIcon(token_icon(token))

    def _offer(self) -> None:
        menu = Menu(self)
        grid = QGridLayout()
        grid.setSpacing(0)
        drawings = {
            self.shelf.drawing(game, each): f"{game}/{each}"
            for game in self.shelf.shipped
            for each in self.shelf.tokens(game)
        }
        for index, art in enumerate(drawings.values()):
            choice = button("", partial(self._pick, art, menu), "flat", hint=art.partition("/")[2].replace("-", " "))
            choice.setIcon(token_icon(Token("", art, self._token.shape, self._token.colour)))
            choice.setIconSize(QSize(30, 30))
            grid.addWidget(choice, *divmod(index, COLUMNS))
        menu.offer("Your own SVG or PNG…", self._choose_file)
        action = QWidgetAction(menu)
        action.setDefaultWidget(holder(grid))
        menu.addAction(action)
        menu.pop(self.mapToGlobal(self.rect().bottomLeft()))

    def _pick(self, art: str, menu: Menu) -> None:
        menu.close()
        self.art = art
        self.own = {}
        self.changed.emit()

    def _choose_file(self) -> None:
        if name := ask_for_file(self, "Choose a token", "Pictures (*.svg *.png *.jpg *.jpeg)"):
            self.use_file(Path(name))

    def use_file(self, path: Path) -> None:
        try:
            data = pictures.token_file(path)
        except Refusal as fault:
            self.refused.emit(str(fault))
            return
        self.own = {picture_key(data): data}
        pictures.drafts.update(self.own)
        self.art = f"picture:{picture_key(data)}"
        self.changed.emit()
