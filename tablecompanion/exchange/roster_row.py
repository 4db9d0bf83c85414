"""One row of a roster as a combatant."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.campaigns.merging import made
from tablecompanion.core.derived.sheet import Sheet, derive
from tablecompanion.core.model.fields import checked
from tablecompanion.core.model.imports import ON_CALL, Arrival, Column
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, PLAYERS
from tablecompanion.exchange import roster_attacks
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.document import Node
from tablecompanion.exchange.roster_cells import is_blank, need_short, truth
from tablecompanion.exchange.roster_columns import squeezed
from tablecompanion.exchange.roster_sides import Placing, kind_named, side_called
from tablecompanion.exchange.roster_values import RowValues, whole_number

# The field that each kind of column states outright. See `Arrival.stated`.
_STATED = {
    means.SIDE: "side",
    means.IS_PLAYER: "side",
    means.IS_ENEMY: "side",
    means.KIND: "kind",
    means.GROUP: "group",
    means.SECRET: "secret",
    means.OUT: "out",
    means.NOTE: "note",
}
_LISTED = re.compile(r'(?:"[^"\n]{1,200}"|[^,;\n])+')


def _name_and_count(words: str) -> tuple[str, int]:
    """From `Burn x2`, `Burn 2` or `Burn`."""
    if found := re.fullmatch(r"(?P<name>.*) [x×]?(?P<count>[1-9][0-9]{0,3})", words):
        return found["name"], int(found["count"])
    return words, 1


class _Row:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.arrival = Arrival("")
        self.figures = RowValues(pack)
        self.notes = self.figures.notes
        self.assumed = self.figures.assumed
        self._attack_cells: list[tuple[Column, str]] = []
        self._by_value: dict[str, str] = {}
        """Each cell with its heading, by the value that it gave."""

    def take(self, column: Column, cell: str) -> None:
        if column.meaning in means.ATTACK_PARTS:
            need_short(cell)
            self._attack_cells.append((column, cell))
        elif column.meaning == means.NAME:
            self.arrival = replace(self.arrival, name=cell)
        elif column.meaning == means.NOTE and cell:
            self._note(cell, column.heading)
        elif not is_blank(cell) and column.meaning != means.SKIP:
            self._take_filled(column, cell)
        if column.meaning in _STATED and not is_blank(cell):
            self.arrival = replace(self.arrival, stated=(*self.arrival.stated, _STATED[column.meaning]))

    def _take_filled(self, column: Column, cell: str) -> None:
        match column.meaning:
            case means.SIDE:
                self.arrival = replace(self.arrival, side=side_called(cell) or cell)
            case means.IS_PLAYER:
                self._side_unless_given(PLAYERS if truth(cell) else ENEMIES)
            case means.IS_ENEMY:
                self._side_unless_given(side_called(cell) or (ENEMIES if truth(cell) else PLAYERS))
            case means.KIND:
                self._kind(cell)
            case means.COUNT:
                count = whole_number(cell.lstrip("x×"), "A count", 1, limits.COMBATANTS)
                self.arrival = replace(self.arrival, count=count)
            case means.GROUP:
                self.arrival = replace(self.arrival, group=cell)
            case means.SECRET:
                self.arrival = replace(self.arrival, secret=truth(cell))
            case means.ALIAS:
                self.arrival = replace(self.arrival, alias=cell)
            case means.OUT:
                self.arrival = replace(self.arrival, out=truth(cell))
            case means.ARRIVES if squeezed(cell) == "oncall":
                self.arrival = replace(self.arrival, arrives=ON_CALL)
            case means.ARRIVES:
                self.arrival = replace(self.arrival, arrives=whole_number(cell, "The round of arrival", 0, 9999))
            case means.CONDITIONS:
                self._conditions(cell)
            case meaning:
                self.figures.take(meaning, column.heading, cell)
                self._by_value[meaning] = f"{column.heading}: {cell}"

    def _side_unless_given(self, side: str) -> None:
        self.arrival = replace(self.arrival, side=self.arrival.side or side)

    def _note(self, cell: str, heading: str) -> None:
        is_html = re.search(r"</[a-z]+>|<br ?/?>", cell)
        text = Node("", cell).plain if is_html else cell
        if squeezed(heading) in ("", "note", "notes"):
            self.notes.append(text)
        else:
            self.notes.append(f"{heading}: {text}")

    def _kind(self, cell: str) -> None:
        kind = kind_named(self.pack, cell)
        if not kind:
            raise Unreadable(f'it must be one of {", ".join(self.pack.kinds)}, not "{cell[:60]}"')
        side = self.arrival.side or side_called(cell)
        self.arrival = replace(self.arrival, kind=kind, side=side)

    def _conditions(self, cell: str) -> None:
        """A list such as `Prone, Burn x2, "Cold, wet" (secret)`. Whatever the pack lacks becomes a label."""
        known = {squeezed(name): key for key, spec in self.pack.conditions.items() for name in (spec.name, key)}
        conditions: dict[str, int] = {}
        labels: list[str] = []
        secret: list[str] = []
        for item in filter(None, map(str.strip, _LISTED.findall(cell))):
            words, is_secret = re.subn(r"(?i) \(secret\)$", "", item)
            words = re.sub('^"(.*)"$', r"\1", words)
            name, count = _name_and_count(limits.clean_name(words, "A condition"))
            key = known.get(squeezed(name), "")
            spec = self.pack.conditions.get(key)
            if spec and spec.counts:
                self.figures.values.setdefault(spec.counts, count)
            elif spec and not spec.holds_when:
                conditions[key] = min(count, spec.stacks_to)
            elif squeezed(words) != "none":
                labels.append(words)
            if is_secret:
                secret += [key, words]
        self.arrival = replace(self.arrival, conditions=conditions, labels=tuple(labels), secret_marks=tuple(secret))

    def finished(self, placing: Placing, cells: Sequence[str], section: str) -> Arrival:
        self.figures.finish()
        self.arrival, remark = placing.placed(self.arrival, cells, section)
        if remark:
            self.assumed.append(remark)
        self._keep_what_its_kind_lacks()
        self._attacks()
        sheet = self._sheet()  # This also refuses whatever the game does not allow.
        self._wound(sheet)
        note = "\n".join(self.notes)
        if len(note) > limits.NOTE_LENGTH:
            self.assumed.append(f"The note is cut at {limits.NOTE_LENGTH:,} characters")
        return replace(self.arrival, values=self.figures.values, note=note[: limits.NOTE_LENGTH])

    def _sheet(self) -> Sheet:
        return derive(self.pack, made(self.pack, replace(self.arrival, values=self.figures.values)), {})

    def _keep_what_its_kind_lacks(self) -> None:
        """A character's XP would otherwise be stored where nothing shows it."""
        own = self.pack.values_of(self.arrival.kind or next(iter(self.pack.kinds)))
        for key, written in self._by_value.items():
            spec = self.pack.values.get(key)
            if spec and spec.optional and key not in own and written not in self.notes:
                self.notes.append(written)
                self.assumed.append(f"Their kind has no {spec.name}, so it is kept in the note")

    def _attacks(self) -> None:
        if not self._attack_cells:
            return
        found = roster_attacks.attacks_in(self.pack, self._attack_cells)
        self.notes += found.notes
        self.assumed += found.assumed
        self.arrival = replace(self.arrival, attacks=tuple(found.attacks))
        if not found.attacks:
            return
        if {"weapon", "weapon_type", "weapon_skill", "competence", "dex_dm"} <= self.pack.values.keys():
            self._main_weapon(found)
        elif found.to_hit is not None and self.figures.values.get("grit"):
            self.assumed.append("Grit is added to the bonus to hit")

    def _main_weapon(self, found: roster_attacks.Found) -> None:
        """Where players roll everything, a bonus on an NPC's attack would help the defender. It is a skill there."""
        values = self.figures.values
        dice, *kinds = found.attacks[0].damage.split() or [""]
        values.setdefault("weapon", dice)
        if kinds and kinds[0] in self.pack.values["weapon_type"].choices:
            values.setdefault("weapon_type", kinds[0])
        self.arrival = replace(self.arrival, attacks=tuple(replace(each, bonus=0) for each in found.attacks))
        if found.to_hit is not None:
            skill = self.pack.values["weapon_skill"]
            level = found.to_hit - int(self._sheet().number("dex_dm"))
            values.setdefault("weapon_skill", min(max(level, skill.low), skill.high))
            values.setdefault("competence", checked(self.pack.values["competence"], found.to_hit))
            self.assumed.append("The first bonus to hit is an NPC's Competence, or a PC's Dex DM and Weapon skill")

    def _wound(self, sheet: Sheet) -> None:
        """For health that the row gives the other way round from how the game counts it."""
        figures = self.figures
        if figures.health_left is None and figures.damage_taken is None:
            return
        track = self.pack.tracks[0]
        most = int(sheet.number(track.limit))
        if figures.health_left is not None:
            limits.within(figures.health_left, "Health", -limits.NUMBER, most)
            figures.values[track.value] = most - figures.health_left
        elif figures.damage_taken and sheet.number(track.value) == most:
            if not figures.values.keys() & {track.value, track.limit}:
                raise Unreadable(f"it has taken damage, and needs its {self.pack.values[track.limit].name} too")
            figures.values |= {track.limit: most, track.value: max(0, most - figures.damage_taken)}


def read_row(
    placing: Placing, columns: Sequence[Column], cells: Sequence[str], section: str = ""
) -> tuple[Arrival, list[str]]:
    """The combatant, and what was assumed about it. `section` is the side of the section that the row is in."""
    row = _Row(placing.pack)
    if len(cells) > len(columns):
        raise Unreadable(f'"{cells[-1][:60]}" stands beyond the last column')
    padded = [*cells, *[""] * (len(columns) - len(cells))]
    for column, cell in zip(columns, padded, strict=True):
        try:
            # The apostrophe is what keeps a spreadsheet from reading a cell as a formula.
            row.take(column, re.sub(r"^'(?='*[=+@-])", "", unicodedata.normalize("NFC", cell)))
        except Refusal as fault:
            raise Unreadable(f"{column.heading or 'a column with no heading'}: {fault}") from None
    return row.finished(placing, cells, section), row.assumed


def arrival_in(pack: Pack, columns: Sequence[Column], cells: Sequence[str]) -> Arrival:
    """A row that stands alone."""
    arrival, _ = read_row(Placing(pack, columns, [cells]), columns, cells)
    return arrival
