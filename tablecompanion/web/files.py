"""The files that the server can give. Each is held in memory under its name, so no request ever names a path."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tablecompanion.core.base.refusal import PackFault
from tablecompanion.core.views.card_parts import Token
from tablecompanion.core.views.player_parts import PlayerCard
from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.storage.drawings import PNG, vetted
from tablecompanion.storage.folders import resources
from tablecompanion.storage.packs import Shelf

SVG = "image/svg+xml"
_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": SVG}


class File(NamedTuple):
    data: bytes
    kind: str


def own_files() -> dict[str, File]:
    root = resources()
    paths = (*(root / "web").iterdir(), *(root / "backdrops").iterdir(), root / "icons" / "app.svg")
    return {path.name: File(path.read_bytes(), _KINDS[path.suffix]) for path in paths if path.suffix in _KINDS}


def named_by(view: PlayerView, more: Iterable[PlayerCard] = ()) -> Iterator[str | Token]:
    """The keys of a view's pictures, and its tokens."""
    for card in (*view.party, *view.others, *more):
        yield card.portrait
        yield from (chip.token for chip in card.chips)
    yield from (each.portrait for each in view.ribbon)
    yield from (each.token for each in view.glosses)
    yield view.picture
    yield view.dossier.portrait if view.dossier else ""


class Gallery:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._tokens: dict[str, File] = {}

    def files(self, named: Iterable[str | Token], stored: Mapping[str, bytes]) -> dict[str, File]:
        files = {}
        for each in named:
            if isinstance(each, Token):
                name = f"{each.game}/{each.art or 'label'}"
                if name not in self._tokens:
                    self._tokens[name] = self._token(each, stored)
                files[name] = self._tokens[name]
            elif each in stored:
                files[each] = File(stored[each], "image/png" if stored[each].startswith(PNG) else "image/jpeg")
        return files

    def _token(self, token: Token, stored: Mapping[str, bytes]) -> File:
        """One that is unsafe or gone is shown as a label."""
        try:
            if token.art.startswith("picture:"):
                data = stored.get(token.art.removeprefix("picture:"), b"")
                data = data if data.startswith(PNG) else vetted("The token", data)
            else:
                data = self._shelf.drawing(token.game, token.art)
        except PackFault:
            data = self._shelf.drawing("", "")
        return File(data, "image/png" if data.startswith(PNG) else SVG)
