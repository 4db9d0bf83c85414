"""Reading packs: a folder of TOML files, token drawings and a demo script."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from tablecompanion.core.pack import Pack
from tablecompanion.core.refusal import PackFault
from tablecompanion.storage.folders import resources

FIRST_GAME = "lancer"
"""Listed first, and the default demo."""


class Shelf:
    """The packs in some folders. Each is read when it is first needed."""

    def __init__(self, roots: Iterable[Path] = ()) -> None:
        found = (path.parent for root in (resources() / "packs", *roots) for path in sorted(root.glob("*/game.toml")))
        self.folders = {folder.name: folder for folder in sorted(found, key=lambda each: each.name != FIRST_GAME)}
        self._packs: dict[str, Pack] = {}

    def pack(self, game: str) -> Pack:
        if game not in self.folders:
            raise PackFault(f'The game "{game}" is not installed')
        if game not in self._packs:
            self._packs[game] = _read(self.folders[game])
        return self._packs[game]

    def demo(self, game: str) -> list[str]:
        path = self.folders[game] / "demo.txt"
        return path.read_text(encoding="utf-8-sig").splitlines() if path.is_file() else []

    def drawing(self, game: str, token: str) -> bytes:
        """A token's SVG. One that the pack does not draw is shown as a label."""
        path = self.folders[game] / "tokens" / f"{token}.svg"
        return (path if path.is_file() else resources() / "icons" / "label.svg").read_bytes()


def _read(folder: Path) -> Pack:
    merged: dict[str, Any] = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise PackFault(f"{folder.name}/{path.name}: {error}") from None
        if repeated := merged.keys() & tables.keys():
            raise PackFault(f"{folder.name}/{path.name}: {min(repeated)} is already in another file")
        merged |= tables
    try:
        return msgspec.convert(merged, Pack)
    except msgspec.ValidationError as error:
        raise PackFault(f"{folder.name}: {error}") from None
