"""A game ready to play in one scene: its pack, its procedures, and a cache of derived sheets."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from tablecompanion.core.pack import Pack
from tablecompanion.core.sheet import Sheet, derive
from tablecompanion.core.state import Combatant, Encounter, Scope, Value

if TYPE_CHECKING:
    from tablecompanion.core.panels import Panel
    from tablecompanion.core.play import Play

Procedure = Callable[["Play", Scope, tuple[str, ...]], None]
PanelMaker = Callable[["Rules", Encounter], "Panel"]
CACHED_SHEETS = 2000
CACHED_SCENES = 8


class Game(Protocol):
    """The part of a game that is Python. Its pack calls each procedure by name, with a `step` effect."""

    @property
    def procedures(self) -> Mapping[str, Procedure]: ...

    @property
    def panels(self) -> Mapping[str, PanelMaker]:
        """Views that can take the board's place, by their names."""


class Rules:
    """`shipped` is the pack before a campaign's house rules."""

    def __init__(
        self,
        pack: Pack,
        game: Game | None = None,
        scene: Mapping[str, Value] | None = None,
        shipped: Pack | None = None,
    ) -> None:
        self.shipped = shipped or pack
        self.pack, self.game, self.scene = pack, game, scene or {}
        self.procedures: Mapping[str, Procedure] = game.procedures if game else {}
        self.panels: Mapping[str, PanelMaker] = game.panels if game else {}
        self._sheets: dict[int, Sheet] = {}
        self._scenes = [self]

    def at(self, encounter: Encounter) -> "Rules":
        """The same rules under an encounter's scene values, which every sheet depends on."""
        found = next((each for each in self._scenes if each.scene == encounter.values), None)
        if found is None:
            found = Rules(self.pack, self.game, encounter.values, self.shipped)
            found._scenes = self._scenes
            self._scenes[:] = [found, *self._scenes[:CACHED_SCENES]]
        return found

    @cached_property
    def nobody(self) -> Sheet:
        """A combatant of the first kind, on no side, to whom nothing applies."""
        return derive(self.pack, Combatant("", "", next(iter(self.pack.kinds)), "", {}), {})

    def sheet(self, combatant: Combatant) -> Sheet:
        # A sheet keeps its combatant alive, so the id cannot be reused while it is cached.
        sheet = self._sheets.pop(id(combatant), None) or derive(self.pack, combatant, self.scene)
        self._sheets[id(combatant)] = sheet
        if len(self._sheets) > CACHED_SHEETS:
            del self._sheets[next(iter(self._sheets))]
        return sheet
