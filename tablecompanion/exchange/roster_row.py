"""One row of a roster as a combatant."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.campaigns.merging import made
from tablecompanion.core.derived.sheet import derive
from tablecompanion.core.model.fields import blank_words, read_field
from tablecompanion.core.model.imports import ON_CALL, Arrival, Column
from tablecompanion.core.model.pack import Pack, ValueSpec
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Value
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.document import Node
from tablecompanion.exchange.roster_columns import squeezed

_BLANK = ("", "-", "–", "—", "n/a", "na", "null", "nan")
_TRUTH = dict.fromkeys(["yes", "y", "true", "t", "1", "x", "on", "✓", "✔", "pc", "player"], True)
_TRUTH |= dict.fromkeys(["no", "n", "false", "f", "0", "off", "npc"], False)
_SIDES = dict.fromkeys(["player", "players", "pc", "pcs", "party", "hero", "heroes", "ally", "allies"], PLAYERS)
_SIDES |= dict.fromkeys(["enemy", "enemies", "npc", "npcs", "monster", "monsters", "foe", "foes", "hostile"], ENEMIES)
_STATED = {
    means.SIDE: "side",
    means.IS_PLAYER: "side",
    means.KIND: "kind",
    means.GROUP: "group",
    means.SECRET: "secret",
    means.OUT: "out",
    means.NOTE: "note",
}
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,9})?(/[1-9][0-9]{0,3})?")
_LISTED = re.compile(r'(?:"[^"\n]{1,200}"|[^,;\n])+')
_WITH_ASIDE = re.compile(r"([^()]*[0-9]) ?(?:ft\.?|feet|kg)? ?(\(.*\))?", re.IGNORECASE)


def kind_named(pack: Pack, word: str) -> str | None:
    known = {squeezed(name): key for key, kind in pack.kinds.items() for name in (kind.name, key)}
    side = _SIDES.get(squeezed(word))
    return known.get(squeezed(word)) or (side and pack.kind_on(side))


def _truth(cell: str) -> bool:
    if cell.casefold() not in _TRUTH:
        raise Unreadable(f'it must be yes or no, not "{cell[:60]}"')
    return _TRUTH[cell.casefold()]


def _number(cell: str, whole: bool) -> str:
    """A number as people write it, in the one spelling that a field reads."""
    if cell.startswith("the date"):
        raise Unreadable(f"the spreadsheet has turned it into {cell}. Format the column as text, and type it again")
    text = (
        unicodedata.normalize("NFKC", cell)
        .replace("−", "-")
        .replace("\N{FRACTION SLASH}", "/")
        .strip()
        .removeprefix("+")
    )
    if re.fullmatch(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}", text) and (not whole or text.endswith("000")):
        raise Unreadable(f'"{cell}" could be a fraction or thousands. Write it without the separator')
    if re.fullmatch(r"-?[1-9][0-9]{0,2}[., '][0-9]{3}", text):
        return re.sub("[., ']", "", text)
    if re.fullmatch(r"-?[0-9]([.,][0-9]{1,9})?[eE][+-]?0?[0-9]", text):
        text = f"{Decimal(text.replace(',', '.')):f}"
    return re.sub(r"\.0+$", "", text.replace(",", "."))


class _Row:
    def __init__(self, pack: Pack) -> None:
        self.pack, self.arrival = pack, Arrival("")
        self.values: dict[str, Value] = {}
        self.notes: list[str] = []
        self.health_left: int | None = None
        self.written = ""
        """The cell that is being read, for a message to quote whole."""

    def take(self, column: Column, cell: str) -> None:
        self.written = cell[:60]
        if column.meaning in _STATED and cell.casefold() not in _BLANK:
            self._set(stated=(*self.arrival.stated, _STATED[column.meaning]))
        match column.meaning:
            case means.NAME:
                self._set(name=cell)
            case means.NOTE:
                cell = Node("", cell).plain if re.search(r"</[a-z]+>|<br ?/?>", cell) else cell
                own = squeezed(column.heading) in ("", "note", "notes")
                self.notes.append(cell if own else f"{column.heading}: {cell}")
            case _ if cell.casefold() in _BLANK or column.meaning == means.SKIP:
                pass
            case means.SIDE:
                self._set(side=_SIDES.get(squeezed(cell), cell))
            case means.IS_PLAYER:
                self._set(side=self.arrival.side or (PLAYERS if _truth(cell) else ENEMIES))
            case means.KIND:
                if not (kind := kind_named(self.pack, cell)):
                    raise Unreadable(f'it must be one of {", ".join(self.pack.kinds)}, not "{cell[:60]}"')
                self._set(kind=kind, side=self.arrival.side or _SIDES.get(squeezed(cell), ""))
            case means.COUNT:
                self._set(count=self._whole(cell.lstrip("x×"), "A count", 1, limits.COMBATANTS))
            case means.GROUP:
                self._set(group=cell)
            case means.SECRET:
                self._set(secret=_truth(cell))
            case means.ALIAS:
                self._set(alias=cell)
            case means.OUT:
                self._set(out=_truth(cell))
            case means.ARRIVES if squeezed(cell) == "oncall":
                self._set(arrives=ON_CALL)
            case means.ARRIVES:
                self._set(arrives=self._whole(cell, "The round of arrival", 0, 9999))
            case means.CONDITIONS:
                self._conditions(cell)
            case means.HEALTH_LEFT:
                self._fraction_of(self.pack.tracks[0].limit, cell if "/" in cell else f"{cell}/")
            case key:
                self._value(key, cell, column.heading)

    def _set(self, **fields: object) -> None:
        self.arrival = replace(self.arrival, **fields)

    def _whole(self, cell: str, what: str, low: int, high: int) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", text := _number(cell, True)):
            raise Unreadable(f'{what} must be a whole number, not "{self.written}"')
        limits.within(int(text), what, low, high)
        return int(text)

    def _conditions(self, cell: str) -> None:
        known = {squeezed(name): key for key, spec in self.pack.conditions.items() for name in (spec.name, key)}
        conditions, labels, secret = {}, [], []
        for item in filter(None, map(str.strip, _LISTED.findall(cell))):
            words, hidden = re.subn(r"(?i) \(secret\)$", "", item)
            words = re.sub('^"(.*)"$', r"\1", words)
            name, count = re.findall(r"^(.*?)(?: [x×]?([1-9][0-9]{0,3}))?$", limits.clean_name(words, "A condition"))[0]
            spec = self.pack.conditions.get(key := known.get(squeezed(name), ""))
            if spec and spec.counts:
                self.values.setdefault(spec.counts, int(count or 1))
            elif spec and not spec.holds_when:
                conditions[key] = min(int(count or 1), spec.stacks_to)
            elif squeezed(words) != "none":
                labels.append(words)
            secret += [key, words] * hidden
        self._set(conditions=conditions, labels=tuple(labels), secret_marks=tuple(secret))

    def _value(self, key: str, cell: str, heading: str) -> None:
        spec = self.pack.values[key]
        if spec.type in ("number", "fraction") and (parts := _WITH_ASIDE.fullmatch(cell[:200])) and len(cell) < 200:
            self.notes += [f"{heading}: {cell}"] * bool(parts[2])
            cell = parts[1]
        if spec.type == "number" and "/" in cell:
            self._fraction_of(key, cell)
        elif spec.type == "flag":
            self.values[key] = int(_truth(cell))
        elif spec.type in ("number", "fraction"):
            self.values[key] = read_field(spec, self._figure(spec, cell), self.pack)
        else:
            self.values[key] = read_field(spec, cell.replace(";", ",") if spec.type == "words" else cell, self.pack)

    def _figure(self, spec: ValueSpec, cell: str) -> str:
        whole = spec.type == "number"
        text = _number(cell, whole)
        if text.lower() in blank_words(spec) or (_NUMBER.fullmatch(text) and not (whole and "." in text)):
            return text
        raise Unreadable(f'{spec.name} must be a {"whole number" if whole else "number"}, not "{self.written}"')

    def _fraction_of(self, key: str, cell: str) -> None:
        """12/20: what a track stands at, and its limit. Under the limit of one that fills, 12 is what is left."""
        now, _, most = cell.partition("/")
        pairs = {k: spec.maximum for k, spec in self.pack.values.items() if spec.maximum}
        pairs |= {track.value: track.limit for track in self.pack.tracks}
        value = key if key in pairs else next((k for k, limit in pairs.items() if limit == key), "")
        if not value:
            raise Unreadable(f'{self.pack.values[key].name} must be one number, not "{self.written}"')
        if most.strip():
            self._value(pairs[value], most.replace("/", " "), "")
        if key != value and any(track.value == value and track.fills for track in self.pack.tracks[:1]):
            self.health_left = self._whole(now, "Health", -limits.NUMBER, limits.NUMBER)
        else:
            self._value(value, now.strip(), "")

    def finished(self) -> Arrival:
        pack, side = self.pack, self.arrival.side
        kind = self.arrival.kind or (pack.kind_on(side) if side else "")
        self._set(kind=kind, values=self.values, note="\n".join(self.notes))
        for key, spec in pack.values.items():
            unbounded = spec.maximum and spec.maximum not in self.values
            if unbounded and self.values.get(key) == 0 < pack.values[spec.maximum].low:
                raise Unreadable(f"{spec.name} is 0 and has no maximum. Write it as 0/20")
        combatant = made(pack, self.arrival)
        if self.health_left is not None:
            most = int(derive(pack, combatant, {}).number(pack.tracks[0].limit))
            limits.within(self.health_left, "Health", -limits.NUMBER, most)
            self.values[pack.tracks[0].value] = most - self.health_left
        return self.arrival


def arrival_in(pack: Pack, columns: Sequence[Column], cells: Sequence[str]) -> Arrival:
    row = _Row(pack)
    if len(cells) > len(columns):
        raise Unreadable(f'"{cells[-1][:60]}" stands beyond the last column')
    for column, cell in zip(columns, cells, strict=False):
        try:
            if cell:
                # The apostrophe is what keeps a spreadsheet from reading a cell as a formula.
                row.take(column, re.sub(r"^'(?='*[=+@-])", "", unicodedata.normalize("NFC", cell)))
        except Refusal as fault:
            raise Unreadable(f"{column.heading or 'a column with no heading'}: {fault}") from None
    return row.finished()
