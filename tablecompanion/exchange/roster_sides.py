"""Which side a roster's row is on, and of which kind it is."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tablecompanion.core.model.imports import Arrival, Column
from tablecompanion.core.model.pack import Pack, ValueSpec
from tablecompanion.core.model.state import ENEMIES, PLAYERS
from tablecompanion.exchange import roster_cells as cells
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.roster_columns import squeezed

# A word for several can head a section. A word for one, alone in its row, is more likely a name.
_SEVERAL = dict.fromkeys(["players", "pcs", "party", "heroes", "allies", "playercharacters", "partymembers"], PLAYERS)
_SEVERAL |= dict.fromkeys(["enemies", "npcs", "monsters", "foes", "hostiles", "opponents", "opposition"], ENEMIES)
_SEVERAL |= dict.fromkeys(["adversaries", "villains", "badguys", "opfor"], ENEMIES)
_ONE = dict.fromkeys(["player", "pc", "hero", "ally", "playercharacter", "partymember"], PLAYERS)
_ONE |= dict.fromkeys(["enemy", "npc", "monster", "foe", "hostile", "opponent"], ENEMIES)
_ONLOOKERS = dict.fromkeys(["neutral", "neutrals", "bystanders", "civilians"], "neutral")


def side_called(word: str) -> str:
    return (_SEVERAL | _ONE).get(squeezed(word), "")


def kind_named(pack: Pack, word: str) -> str | None:
    """A kind by its name or id, or the usual kind of a side such as "monsters"."""
    known = {squeezed(name): key for key, kind in pack.kinds.items() for name in (kind.name, key)}
    if kind := known.get(squeezed(word)):
        return kind
    side = side_called(word)
    return pack.kind_on(side) if side else None


def section_side(row: Sequence[str]) -> str:
    """The side that a row such as `Enemies`, `--- The party ---` or `Enemies: wave 2` gives to those below it."""
    filled = {cell for cell in row if cell and not cells.is_blank(cell)}
    if len(filled) != 1:
        return ""
    title = re.split(r"(?<=\w)(?::|,| [-–—] )", filled.pop()[:200])[0]
    word = squeezed(re.sub(r"(?i)\bthe ", "", title))
    return (_SEVERAL | _ONLOOKERS).get(word, "")


def side_in_heading(columns: Sequence[Column]) -> tuple[str, str]:
    """Names under a heading such as Monster are on that side. It returns the heading too."""
    for column in columns:
        if column.meaning == means.NAME:
            return side_called(squeezed(column.heading).removesuffix("name")), column.heading
    return "", ""


def _only_kind(spec: ValueSpec) -> str:
    """The kind that having the value shows someone to be.

    Sheets keep dice, and what follows from other values, for any kind: a party's sheet has hit dice and XP too.
    """
    if len(spec.kinds) == 1 and not spec.formula and spec.type != "dice":
        return spec.kinds[0]
    return ""


def _is_filled(spec: ValueSpec, cell: str) -> bool:
    """A CR of 0 is a CR, but 0 legendary uses are none."""
    if cells.is_blank(cell):
        return False
    return spec.optional or cells.TRUTH.get(cell.casefold()) is not False


class Placing:
    """Gives a kind and a side to rows that do not state them, from what the rest of their sheet says."""

    def __init__(self, pack: Pack, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
        self.pack = pack
        self.usual_kind = next(iter(pack.kinds))
        self.heading_side, self.heading = side_in_heading(columns)
        self.telling: dict[int, ValueSpec] = {}
        """By their places, the columns whose value only one kind has. The usual kind's come last."""
        self.unmarked_side = ""
        """Where a column such as Is player is only ever ticked, the side of those with no tick."""
        for at, column in enumerate(columns):
            written = [row[at] for row in rows if at < len(row) and not cells.is_blank(row[at])]
            spec = pack.values.get(column.meaning)
            if spec and _only_kind(spec) and any(_is_filled(spec, cell) for cell in written):
                self.telling[at] = spec
            only_ticks = bool(written) and all(cells.TRUTH.get(cell.casefold()) for cell in written)
            if column.meaning == means.IS_PLAYER and only_ticks:
                self.unmarked_side = ENEMIES
        self.telling = dict(sorted(self.telling.items(), key=lambda item: _only_kind(item[1]) == self.usual_kind))

    def placed(self, arrival: Arrival, row: Sequence[str], section: str) -> tuple[Arrival, str]:
        """With a remark, if anything had to be assumed."""
        if section and not arrival.side:
            arrival = replace(arrival, side=section, stated=(*arrival.stated, "side"))
        if arrival.kind:
            return arrival, ""
        shown = next((spec for at, spec in self.telling.items() if at < len(row) and _is_filled(spec, row[at])), None)
        if arrival.side:
            # A wolf with a CR that fights for the players is still a monster.
            if arrival.side == PLAYERS and shown and shown.optional and _only_kind(shown) != self.usual_kind:
                return self._of_kind(arrival, shown, f"Having a {shown.name}")
            return replace(arrival, kind=self.pack.kind_on(arrival.side)), ""
        if self.unmarked_side:
            return self._on_side(arrival, self.unmarked_side, "Not being marked as players")
        if shown and not (self.heading_side == ENEMIES and _only_kind(shown) == self.usual_kind):
            return self._of_kind(arrival, shown, f"Having a {shown.name}")
        if self.heading_side:
            return self._on_side(arrival, self.heading_side, f"Being listed under {self.heading}")
        for spec in self.telling.values():
            if spec.optional and _only_kind(spec) != self.usual_kind:
                return self._of_kind(arrival, spec, f"With no {spec.name} in a sheet where others have one")
        return arrival, ""

    def _of_kind(self, arrival: Arrival, spec: ValueSpec, because: str) -> tuple[Arrival, str]:
        key = _only_kind(spec)
        kind = self.pack.kinds[key]
        side = arrival.side or kind.side
        return replace(arrival, kind=key), f"{because}, these are of the kind {kind.name}, with the {side}"

    def _on_side(self, arrival: Arrival, side: str, because: str) -> tuple[Arrival, str]:
        return replace(arrival, side=side, kind=self.pack.kind_on(side)), f"{because}, these are with the {side}"
