"""Reading packs: a folder of TOML files, token drawings and a demo script. A pack is data, and is not trusted."""

import contextlib
import re
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import rtoml

from tablecompanion.core.base.refusal import PackFault
from tablecompanion.core.model.designs import Design, ReadyMade
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.packs.playability import ID
from tablecompanion.storage.creatures import ABILITIES, CREATURES, designs_in, ready_made_in
from tablecompanion.storage.drawings import PNG, vetted
from tablecompanion.storage.folders import data_folder, first_unused, packs_folder, resources

FIRST_GAME = "lancer"
"""Listed first, and the default demo."""
LARGEST_FILE = 1_000_000
MOST_FILES = 500


class Misshapen(PackFault):
    rest: Pack | None = None
    """The pack without its unknown keys, so that its other faults can be named in the same pass."""


class Shelf:
    """The shipped packs, and those in some folders, by default the user's. Each is read when it is first needed."""

    def __init__(self, roots: Iterable[Path] | None = None) -> None:
        self.roots = [packs_folder()] if roots is None else list(roots)
        self.reload()

    def reload(self) -> None:
        self.shipped = {path.parent.name: path.parent for path in sorted((resources() / "packs").glob("*/game.toml"))}
        own = {path.parent.name: path.parent for root in self.roots for path in sorted(root.glob("*/game.toml"))}
        self.folders = {FIRST_GAME: self.shipped[FIRST_GAME]} | self.shipped
        self.folders |= {name: folder for name, folder in own.items() if name not in self.shipped}
        self.starters = {path.parent.name: path.parent for path in sorted(resources().glob("starters/*/game.toml"))}
        """Small games to copy. They can be played, but are not listed, and a pack of the user's own wins."""
        self._packs: dict[str, Pack] = {}
        self._files: dict[str, dict[str, str]] = {}

    @property
    def playable(self) -> dict[str, Path]:
        return self.folders | {name: folder for name, folder in self.starters.items() if name not in self.folders}

    def pack(self, game: str) -> Pack:
        if game not in self._packs and game not in self.playable:
            raise PackFault(f'The game "{game}" is not installed')
        if game not in self._packs:
            self._packs[game] = self._read(game)
        return self._packs[game]

    def located(self, game: str, fault: str) -> str:
        """A fault that begins with a key's path, after the name of the file that has that key."""
        key = re.split(r"[.:\[]", fault)[0]
        file = self._files.get(game, {}).get(key, "game.toml")
        return f"{game}/{file}: {fault}"

    def with_line(self, game: str, fault: str) -> str:
        """A fault that `located` has placed, with the line of its key after it."""
        from tablecompanion.storage.toml_lines import line_of  # A launch does not wait for it.

        found = re.match(rf"{re.escape(game)}/([^/:]+\.toml): ([\w.\[\]-]+): ", fault)
        if found is None or found[1] not in self._files.get(game, {}).values():
            return fault
        folder = self.playable[game]
        line = line_of(_text(folder, folder / found[1]), found[2])
        return f"{fault} (line {line})" if line else fault

    def _read(self, game: str) -> Pack:
        tables, self._files[game] = _tables(self.playable[game])
        if "extends" in tables:
            base = str(tables["extends"])
            if base not in self.shipped:
                raise PackFault(self.located(game, f"extends: it must be one of {', '.join(self.shipped)}"))
            inherited, _ = _tables(self.shipped[base])
            tables = _extended(inherited, tables)
        try:
            pack = msgspec.convert(tables, Pack)
        except (msgspec.ValidationError, RecursionError) as error:
            from tablecompanion.storage.pack_shape import misshapen  # A launch does not wait for it.

            faults = [] if isinstance(error, RecursionError) else misshapen(tables)
            refusal = Misshapen("\n".join(self.located(game, each) for each in faults or [str(error)]))
            with contextlib.suppress(msgspec.ValidationError, RecursionError):
                refusal.rest = msgspec.convert(tables, Pack)
            raise refusal from None
        if pack.id != game or not ID.fullmatch(game):
            raise PackFault(self.located(game, "id: it must be the folder's name, in lower-case letters, digits and -"))
        return pack

    def contents(self, game: str) -> tuple[dict[str, Any], dict[Path, bytes]]:
        """A pack's TOML as one, and its token files."""
        folder = self.playable[game]
        tables, _ = _tables(folder)
        return tables, {path.relative_to(folder): _bytes(folder, path) for path in _drawings(folder)}

    def creatures(self, game: str) -> dict[str, Design]:
        """Those of the game that it extends, and then its own."""
        designs: dict[str, Design] = {}
        for owner in filter(None, (self.pack(game).extends, game)):
            folder = self.playable[owner]
            for path in _files_under(folder, CREATURES):
                designs |= designs_in(f"{owner}/{CREATURES}/{path.name}", _toml(folder, path))
        return designs

    def ready_made(self, game: str) -> dict[str, ReadyMade]:
        found: dict[str, ReadyMade] = {}
        for owner in filter(None, (self.pack(game).extends, game)):
            folder = self.playable[owner]
            for path in _files_under(folder, ABILITIES):
                found |= ready_made_in(f"{owner}/{ABILITIES}/{path.name}", _toml(folder, path))
        return found

    def demo(self, game: str) -> list[str]:
        path = self.playable[game] / "demo.txt"
        return _text(self.playable[game], path).splitlines() if path.is_file() else []

    def drawing(self, game: str, art: str) -> bytes:
        """A token's SVG or PNG: the pack's own, or that of the game it extends. Failing both, a label."""
        owner, _, token = art.rpartition("/")
        owners = [owner or game]
        if not owner and game in self._packs:
            owners.append(self._packs[game].extends)
        for each in owners:
            for path in self._token_files(each, token):
                if each in self.shipped:
                    return path.read_bytes()
                data = _bytes(self.playable[each], path)
                return data if data.startswith(PNG) else vetted(f"{each}/tokens/{path.name}", data)
        return (resources() / "icons" / "label.svg").read_bytes()

    def _token_files(self, game: str, token: str) -> list[Path]:
        if game not in self.playable or not ID.fullmatch(token):
            return []
        paths = (self.playable[game] / "tokens" / f"{token}.{kind}" for kind in ("svg", "png"))
        return [path for path in paths if path.is_file()]

    def tokens(self, game: str) -> list[str]:
        return sorted(path.stem for path in _drawings(self.playable[game]) if ID.fullmatch(path.stem))


def install(source: Path) -> None:
    """Copy a pack's own files into the packs folder, in place of any of that name, which goes to the backups."""
    target = packs_folder() / source.name
    if source.resolve() == target.resolve():
        return
    paths = [
        *source.glob("*.toml"),
        *source.glob("demo.txt"),
        *_drawings(source),
        *_files_under(source, CREATURES),
        *_files_under(source, ABILITIES),
    ]
    files = {path.relative_to(source): _bytes(source, path) for path in paths}
    draft = target.with_name(f".{target.name}")
    shutil.rmtree(draft, ignore_errors=True)
    write_folder(draft, files)
    try:
        if target.exists():
            kept = data_folder() / "backups" / "packs"
            kept.mkdir(parents=True, exist_ok=True)
            shutil.move(target, first_unused(kept, (f"{target.name} {number}" for number in count(1))))
        draft.rename(target)
    except OSError as error:
        raise PackFault(f"{target} could not be replaced: {error.strerror}") from None


def write_folder(folder: Path, files: dict[Path, bytes]) -> None:
    try:
        folder.mkdir(parents=True)
        for path, data in files.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(data)
    except OSError as error:
        raise PackFault(f"{folder} could not be written: {error.strerror}") from None


def _files_under(folder: Path, inner: str) -> list[Path]:
    return sorted(folder.glob(f"{inner}/*.toml"))[:MOST_FILES]


def _toml(folder: Path, path: Path) -> dict[str, Any]:
    try:
        return rtoml.loads(_text(folder, path))  # tomllib would add a tenth to the launch.
    except ValueError as error:
        name = path.relative_to(folder).as_posix()
        raise PackFault(f"{folder.name}/{name}: {' '.join(str(error).split())}") from None


def _drawings(folder: Path) -> list[Path]:
    return sorted((*folder.glob("tokens/*.svg"), *folder.glob("tokens/*.png")))


def _extended(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A top-level table that both have is merged, key by key. Anything else is replaced."""
    merged = dict(inherited)
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(inherited.get(key), dict):
            merged[key] = inherited[key] | value
        else:
            merged[key] = value
    return merged


def _bytes(folder: Path, path: Path) -> bytes:
    name = f"{folder.name}/{path.relative_to(folder).as_posix()}"
    try:
        if not path.resolve().is_relative_to(folder.resolve()) or not path.is_file():
            raise PackFault(f"{name} is not a file inside the pack's folder")
        if path.stat().st_size > LARGEST_FILE:
            raise PackFault(f"{name} is larger than {LARGEST_FILE // 10**6} MB")
        return path.read_bytes()
    except OSError as error:
        raise PackFault(f"{name}: {error.strerror}") from None


def _text(folder: Path, path: Path) -> str:
    try:
        return _bytes(folder, path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise PackFault(f"{folder.name}/{path.name} must be saved as UTF-8") from None


def _tables(folder: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """The folder's TOML as one, and the file that has each top-level key."""
    merged: dict[str, Any] = {}
    files: dict[str, str] = {}
    paths = sorted(folder.glob("*.toml"))
    if len(paths) > MOST_FILES:
        raise PackFault(f"{folder.name} has more than {MOST_FILES} files")
    for path in paths:
        tables = _toml(folder, path)
        if repeated := merged.keys() & tables.keys():
            raise PackFault(f"{folder.name}/{path.name}: {min(repeated)} is already in {files[min(repeated)]}")
        merged |= tables
        files |= dict.fromkeys(tables, path.name)
    return merged, files
