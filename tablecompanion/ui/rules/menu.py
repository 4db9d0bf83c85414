"""What the Rules menu does. The editor is imported only when it is asked for, which keeps the launch quick."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.language.requests import Reload
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.storage.folders import packs_folder
from tablecompanion.ui.controls.double_clicks import guard
from tablecompanion.ui.controls.file_dialogs import ask_for_folder


def show_house_rules(fight: Fight, parent: QWidget) -> None:
    from tablecompanion.ui.rules.window import HouseRules

    window = HouseRules(fight, parent)
    window.show()
    guard().watch(window)


def edit_condition(fight: Fight, parent: QWidget, key: str = "", who: str = "") -> None:
    """With `who`, the key is that of one of their quick labels, to be made a condition."""
    from tablecompanion.ui.rules.editor import ConditionEditor

    if sheet := fight.sheet(who):
        card = next(each for each in fight.cards.rows if each.id == who)
        chip = next(each for each in card.chips if each.id == key)
        start = replace(sheet.held[key].spec, tags=("noun",), text=chip.effect, tray=True)
        ConditionEditor(fight, parent, start=start, from_label=key).show()
    else:
        ConditionEditor(fight, parent, key).show()


def install_pack(fight: Fight, folder: Path) -> None:
    from tablecompanion import pack_tools

    try:
        pack_tools.install(folder)
    except Refusal as fault:
        fight.replied.emit(Reply(False, (f"{folder.name} was not installed. {fault}",)))
    else:
        fight.send(Reload())


def choose_pack(fight: Fight, parent: QWidget) -> None:
    if name := ask_for_folder(parent, "Choose a pack's folder"):
        install_pack(fight, Path(name))


def open_packs_folder() -> None:
    packs_folder().mkdir(exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(packs_folder()))
