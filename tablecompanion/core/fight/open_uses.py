"""Finding and changing the uses that are under way."""

from msgspec.structs import replace

from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.state import Encounter, OpenUse, UseRow


def find(encounter: Encounter, key: str) -> OpenUse | None:
    return next((each for each in encounter.uses if each.id == key), None)


def keep(play: Play, use: OpenUse) -> None:
    """In place of the one with its id. If that has ended meanwhile, it stays ended."""
    play.edit(uses=tuple(use if each.id == use.id else each for each in play.encounter.uses))


def keep_row(play: Play, key: str, row: UseRow) -> None:
    if use := find(play.encounter, key):
        keep(play, replace(use, rows=tuple(row if each.aim.who == row.aim.who else each for each in use.rows)))


def close(play: Play, key: str) -> None:
    play.edit(uses=tuple(each for each in play.encounter.uses if each.id != key))


def settled_rows(play: Play, use: OpenUse) -> list[UseRow]:
    """Those that it can still affect: not the skipped, nor those who have left."""
    return [row for row in use.rows if (row.result or not use.ability.roll) and play.encounter.find(row.aim.who)]
