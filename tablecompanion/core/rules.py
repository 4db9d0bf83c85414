"""A game ready to play: its pack, its procedures, and a cache of derived sheets."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Protocol

from tablecompanion.core.pack import Pack
from tablecompanion.core.sheet import Sheet, derive
from tablecompanion.core.state import Combatant, Scope

if TYPE_CHECKING:
    from tablecompanion.core.play import Play

Procedure = Callable[["Play", Scope, tuple[str, ...]], None]
CACHED_SHEETS = 2000


class Game(Protocol):
    """The part of a game that is Python. Its pack calls each procedure by name, with a `step` effect."""

    @property
    def procedures(self) -> Mapping[str, Procedure]: ...


class Rules:
    def __init__(self, pack: Pack, game: Game | None = None) -> None:
        self.pack = pack
        self.procedures: Mapping[str, Procedure] = game.procedures if game else {}
        self._sheets: dict[int, Sheet] = {}

    def sheet(self, combatant: Combatant) -> Sheet:
        # A sheet keeps its combatant alive, so the id cannot be reused while it is cached.
        sheet = self._sheets.pop(id(combatant), None) or derive(self.pack, combatant)
        self._sheets[id(combatant)] = sheet
        if len(self._sheets) > CACHED_SHEETS:
            del self._sheets[next(iter(self._sheets))]
        return sheet
