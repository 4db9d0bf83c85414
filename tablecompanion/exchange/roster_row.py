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
# The field that each kind of column states outright. See `Arrival.stated`.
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
# A number with a unit or an aside after it, such as "30 ft." or "15 (natural armor)".
_WITH_ASIDE = re.compile(r"(?P<number>[^()]*[0-9]) ?(?:ft\.?|feet|kg)? ?(?P<aside>\(.*\))?", re.IGNORECASE)


def kind_named(pack: Pack, word: str) -> str | None:
    """A kind by its name or id, or the usual kind of a side such as "monsters"."""
    known = {squeezed(name): key for key, kind in pack.kinds.items() for name in (kind.name, key)}
    if kind := known.get(squeezed(word)):
        return kind
    side = _SIDES.get(squeezed(word))
    return pack.kind_on(side) if side else None


def _truth(cell: str) -> bool:
    if cell.casefold() not in _TRUTH:
        raise Unreadable(f'it must be yes or no, not "{cell[:60]}"')
    return _TRUTH[cell.casefold()]


def _number(cell: str, whole: bool) -> str:
    """A number as people write it, in the one spelling that a field reads."""
    if cell.startswith("the date"):
        raise Unreadable(f"the spreadsheet has turned it into {cell}. Format the column as text, and type it again")
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("\N{FRACTION SLASH}", "/")
    text = text.strip().removeprefix("+")
    # Where the number must be whole, 1,200 can only be thousands. 1,000 could still be 1.
    if re.fullmatch(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}", text) and (not whole or text.endswith("000")):
        raise Unreadable(f'"{cell}" could be a fraction or thousands. Write it without the separator')
    if re.fullmatch(r"-?[1-9][0-9]{0,2}[., '][0-9]{3}", text):
        return re.sub("[., ']", "", text)
    if re.fullmatch(r"-?[0-9]([.,][0-9]{1,9})?[eE][+-]?0?[0-9]", text):  # Such as 1.2E+03.
        text = f"{Decimal(text.replace(',', '.')):f}"
    return re.sub(r"\.0+$", "", text.replace(",", "."))


def _name_and_count(words: str) -> tuple[str, int]:
    """From `Burn x2`, `Burn 2` or `Burn`."""
    if found := re.fullmatch(r"(?P<name>.*) [x×]?(?P<count>[1-9][0-9]{0,3})", words):
        return found["name"], int(found["count"])
    return words, 1


class _Row:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.arrival = Arrival("")
        self.values: dict[str, Value] = {}
        self.notes: list[str] = []
        self.health_left: int | None = None
        self.written = ""
        """The cell that is being read, for a message to quote whole."""

    def take(self, column: Column, cell: str) -> None:
        self.written = cell[:60]
        is_blank = cell.casefold() in _BLANK
        if column.meaning in _STATED and not is_blank:
            self.arrival = replace(self.arrival, stated=(*self.arrival.stated, _STATED[column.meaning]))
        match column.meaning:
            case means.NAME:
                self.arrival = replace(self.arrival, name=cell)
            case means.NOTE:
                self._note(cell, column.heading)
            case _ if is_blank or column.meaning == means.SKIP:
                pass
            case means.SIDE:
                self.arrival = replace(self.arrival, side=_SIDES.get(squeezed(cell), cell))
            case means.IS_PLAYER:
                if not self.arrival.side:
                    self.arrival = replace(self.arrival, side=PLAYERS if _truth(cell) else ENEMIES)
            case means.KIND:
                self._kind(cell)
            case means.COUNT:
                count = self._whole(cell.lstrip("x×"), "A count", 1, limits.COMBATANTS)
                self.arrival = replace(self.arrival, count=count)
            case means.GROUP:
                self.arrival = replace(self.arrival, group=cell)
            case means.SECRET:
                self.arrival = replace(self.arrival, secret=_truth(cell))
            case means.ALIAS:
                self.arrival = replace(self.arrival, alias=cell)
            case means.OUT:
                self.arrival = replace(self.arrival, out=_truth(cell))
            case means.ARRIVES if squeezed(cell) == "oncall":
                self.arrival = replace(self.arrival, arrives=ON_CALL)
            case means.ARRIVES:
                self.arrival = replace(self.arrival, arrives=self._whole(cell, "The round of arrival", 0, 9999))
            case means.CONDITIONS:
                self._conditions(cell)
            case means.HEALTH_LEFT:
                self._fraction_of(self.pack.tracks[0].limit, cell if "/" in cell else f"{cell}/")
            case key:
                self._value(key, cell, column.heading)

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
        side = self.arrival.side or _SIDES.get(squeezed(cell), "")
        self.arrival = replace(self.arrival, kind=kind, side=side)

    def _whole(self, cell: str, what: str, low: int, high: int) -> int:
        text = _number(cell, whole=True)
        if not re.fullmatch(r"-?[0-9]{1,18}", text):
            raise Unreadable(f'{what} must be a whole number, not "{self.written}"')
        limits.within(int(text), what, low, high)
        return int(text)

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
                self.values.setdefault(spec.counts, count)
            elif spec and not spec.holds_when:
                conditions[key] = min(count, spec.stacks_to)
            elif squeezed(words) != "none":
                labels.append(words)
            if is_secret:
                secret += [key, words]
        self.arrival = replace(self.arrival, conditions=conditions, labels=tuple(labels), secret_marks=tuple(secret))

    def _value(self, key: str, cell: str, heading: str) -> None:
        spec = self.pack.values[key]
        is_numeric = spec.type in ("number", "fraction")
        if is_numeric and len(cell) < 200 and (parts := _WITH_ASIDE.fullmatch(cell)):
            if parts["aside"]:
                self.notes.append(f"{heading}: {cell}")
            cell = parts["number"]
        if spec.type == "number" and "/" in cell:
            self._fraction_of(key, cell)
        elif spec.type == "flag":
            self.values[key] = int(_truth(cell))
        elif is_numeric:
            self.values[key] = read_field(spec, self._figure(spec, cell), self.pack)
        elif spec.type == "words":
            self.values[key] = read_field(spec, cell.replace(";", ","), self.pack)
        else:
            self.values[key] = read_field(spec, cell, self.pack)

    def _figure(self, spec: ValueSpec, cell: str) -> str:
        whole = spec.type == "number"
        text = _number(cell, whole)
        if text.lower() in blank_words(spec):
            return text
        if not _NUMBER.fullmatch(text) or (whole and "." in text):
            wanted = "whole number" if whole else "number"
            raise Unreadable(f'{spec.name} must be a {wanted}, not "{self.written}"')
        return text

    def _fraction_of(self, key: str, cell: str) -> None:
        """12/20: what a track stands at, and its limit. Under the limit of one that fills, 12 is what is left."""
        pack = self.pack
        now, _, most = cell.partition("/")
        limit_of = {each: spec.maximum for each, spec in pack.values.items() if spec.maximum}
        limit_of |= {track.value: track.limit for track in pack.tracks}
        # The column may be that of the value, or that of its limit.
        value = key if key in limit_of else next((each for each in limit_of if limit_of[each] == key), "")
        if not value:
            raise Unreadable(f'{pack.values[key].name} must be one number, not "{self.written}"')
        if most.strip():
            self._value(limit_of[value], most.replace("/", " "), heading="")
        counts_harm = bool(pack.tracks) and pack.tracks[0].value == value and pack.tracks[0].fills
        if key != value and counts_harm:
            self.health_left = self._whole(now, "Health", -limits.NUMBER, limits.NUMBER)
        else:
            self._value(value, now.strip(), heading="")

    def finished(self) -> Arrival:
        pack = self.pack
        arrival = replace(self.arrival, values=self.values, note="\n".join(self.notes))
        if arrival.side and not arrival.kind:
            arrival = replace(arrival, kind=pack.kind_on(arrival.side))
        for key, spec in pack.values.items():
            # A maximum that is not given is taken from the value, and 0 may be too low for one.
            lacks_maximum = spec.maximum and spec.maximum not in self.values
            if lacks_maximum and self.values.get(key) == 0 and pack.values[spec.maximum].low > 0:
                raise Unreadable(f"{spec.name} is 0 and has no maximum. Write it as 0/20")
        combatant = made(pack, arrival)  # This also refuses whatever the game does not allow.
        if self.health_left is None:
            return arrival
        track = pack.tracks[0]
        most = int(derive(pack, combatant, {}).number(track.limit))
        limits.within(self.health_left, "Health", -limits.NUMBER, most)
        return replace(arrival, values=self.values | {track.value: most - self.health_left})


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
