"""The Export menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tablecompanion.exchange.encounter_file import SUFFIX
from tablecompanion.language.requests import Export, Exported
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.files import write_whole
from tablecompanion.ui.controls.file_dialogs import ask_where
from tablecompanion.ui.controls.widgets import Menu

_EXPORTS: dict[Exported, tuple[str, str]] = {
    "encounter": ("This encounter, for another GM…", SUFFIX),
    "roster": ("Its roster as CSV…", ".csv"),
    "log": ("Its log, your edition…", " log.md"),
    "players-log": ("Its log, the players' edition…", " log for players.md"),
    "summary": ("Its summary, for the players…", " summary.md"),
}


def save_for_user(fight: Fight, path: str, data: bytes) -> None:
    try:
        write_whole(Path(path), data)
    except StorageError as error:
        fight.replied.emit(Reply(False, (str(error),)))
    else:
        fight.replied.emit(Reply(True, (f"Wrote {path}",)))


def export(fight: Fight, parent: QWidget, what: Exported) -> None:
    title = fight.encounter.title
    if what in ("players-log", "summary"):
        title = fight.encounter.public_title or title
    if path := ask_where(parent, title + _EXPORTS[what][1]):
        fight.send(Export(what, path))


def fill_export_menu(menu: Menu, fight: Fight) -> None:
    def handout(game: str) -> None:
        from tablecompanion.ui.gm.files.handout import conditions_pdf  # A launch does not wait for it.

        pack = fight.session.rules_of(game).pack
        if path := ask_where(menu.owner, f"{pack.name} conditions.pdf"):
            save_for_user(fight, path, conditions_pdf(pack))

    menu.clear()
    for what, (words, _) in _EXPORTS.items():
        menu.offer(words, partial(export, fight, menu.owner, what)).setEnabled(fight.is_open)
    menu.addSeparator()
    for pack in fight.session.packs():
        menu.offer(f"{pack.name} conditions as a PDF…", partial(handout, pack.id))
