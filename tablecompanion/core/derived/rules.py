"""A game ready to play in one scene: its pack, its procedures, and a cache of derived sheets."""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Protocol, cast

from msgspec.structs import replace

from tablecompanion.core.derived.recipes import template_designs
from tablecompanion.core.derived.sheet import Sheet, derive, likeness
from tablecompanion.core.model.designs import Design, ReadyMade
from tablecompanion.core.model.fields import readable
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.panels import Bulletin, Panel
from tablecompanion.core.model.state import Combatant, Encounter, Value

PanelMaker = Callable[["Rules", Encounter], Panel]
Procedures = Mapping[str, Callable[..., None]]
"""Each is a `fight.play.Procedure`. Rules only carry them to the fight."""
CACHED_SHEETS = 2000
CACHED_SCENES = 8
_IN_FORCE = "in force"


class Game(Protocol):
    """The part of a game that is Python. Its pack calls each procedure by name, with a `step` effect."""

    @property
    def procedures(self) -> Procedures: ...

    @property
    def panels(self) -> Mapping[str, PanelMaker]:
        """Views that can take the board's place, by their names."""

    def bulletin(self, rules: "Rules", public: Encounter) -> Bulletin:
        """What it tells the players just now. It is given the encounter without its secrets."""


class Rules:
    """`shipped` is the pack before a campaign's house rules."""

    def __init__(
        self,
        pack: Pack,
        game: Game | None = None,
        scene: Mapping[str, Value] | None = None,
        shipped: Pack | None = None,
        designs: Callable[[], Mapping[str, Design]] = dict,
        ready_made: Callable[[], Mapping[str, ReadyMade]] = dict,
    ) -> None:
        self._read_designs, self._read_ready_made = designs, ready_made
        self.shipped = shipped or pack
        self.pack, self.game, self.scene = pack, game, scene or {}
        self.procedures: Procedures = game.procedures if game else {}
        self.panels: Mapping[str, PanelMaker] = game.panels if game else {}
        self._sheets: OrderedDict[int, Sheet] = OrderedDict()
        self._alike: OrderedDict[object, Sheet] = OrderedDict()
        self.listings: dict[object, list[tuple[tuple[Combatant, ...], list[Combatant]]]] = {}
        self._scenes = [self]

    def at(self, encounter: Encounter) -> "Rules":
        """The same rules under an encounter's scene values, which every sheet depends on."""
        if self.scene == encounter.values:
            return self
        found = next((each for each in self._scenes if each.scene == encounter.values), None)
        if found is None:
            found = Rules(
                self.pack,
                self.game,
                encounter.values,
                self.shipped,
                designs=self._read_designs,
                ready_made=self._read_ready_made,
            )
            found._scenes = self._scenes
            self._scenes[:] = [found, *self._scenes[:CACHED_SCENES]]
        return found

    @cached_property
    def designs(self) -> Mapping[str, Design]:
        """The game's templates and creatures, and then the campaign's. They are read on first use."""
        return template_designs(self.pack) | dict(self._read_designs())

    @cached_property
    def ready_made(self) -> Mapping[str, ReadyMade]:
        """The game's spells, weapons and the like. They too are read on first use."""
        return self._read_ready_made()

    @cached_property
    def nobody(self) -> Sheet:
        """A combatant of the first kind, on no side, to whom nothing applies."""
        return derive(self.pack, Combatant("", "", next(iter(self.pack.kinds)), "", {}), {})

    @cached_property
    def scene_sheet(self) -> Sheet:
        """Like `nobody`, with the scene's values as they stand."""
        return derive(self.pack, self.nobody.combatant, self.scene)

    @cached_property
    def scene_names(self) -> dict[str, Value]:
        """What a formula can read when it belongs to no combatant."""
        names: dict[str, Value] = {}
        for key, spec in self.pack.scene_values.items():
            names |= readable(key, spec, self.scene_sheet.base[key])
        return names

    def sheet(self, combatant: Combatant) -> Sheet:
        # A sheet keeps its combatant alive, so the id cannot be reused while it is cached.
        if sheet := self._sheets.get(id(combatant)):
            return sheet
        twin = self._alike.pop(key := likeness(combatant), None)
        sheet = replace(twin, combatant=combatant) if twin else derive(self.pack, combatant, self.scene)
        self._sheets[id(combatant)] = self._alike[key] = sheet
        _drop_oldest(self._sheets, CACHED_SHEETS)
        _drop_oldest(self._alike, CACHED_SHEETS // 2)
        return sheet

    def sheet_in_force(self, combatant: Combatant) -> Sheet:
        """Without its pending marks. They change no number, so what was worked out before they came still serves.

        Read nothing from it beyond its `likeness`.
        """
        sheet = self.sheet(combatant)
        if not sheet.pending:
            return sheet
        if _IN_FORCE not in sheet.memo:
            active = tuple(mark for mark in combatant.marks if not mark.pending)
            bare = replace(combatant, marks=active)
            sheet.memo[_IN_FORCE] = self._alike.get(likeness(bare)) or self.sheet(bare)
        return cast(Sheet, sheet.memo[_IN_FORCE])


def _drop_oldest(cache: OrderedDict[Any, Sheet], most: int) -> None:
    if len(cache) > most:
        cache.popitem(last=False)
