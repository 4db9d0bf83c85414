"""The cells of one row that hold the game's values."""

import re

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.formula import evaluate
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.model.fields import blank_words, read_field
from tablecompanion.core.model.imports import Arrival
from tablecompanion.core.model.pack import Pack, ValueSpec
from tablecompanion.core.model.state import Value
from tablecompanion.exchange import roster_cells as cells
from tablecompanion.exchange import roster_columns as means

_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,9})?(/[1-9][0-9]{0,3})?")
_SAVE = re.compile(r"(?P<score>[a-z]+)\W{0,3}?(?P<bonus>[+-]?[0-9]{1,2})", re.IGNORECASE)
_SPEEDS = ("speed", "move")
_IN_THOUSANDS = ("xp",)
"""Values so large that 5,000 cannot mean 5."""


class RowValues:
    """`notes` keep what a cell says beyond its figure, and `assumed` are remarks for the preview."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.values: dict[str, Value] = {}
        self.notes: list[str] = []
        self.assumed: list[str] = []
        self.health_left: int | None = None
        self.damage_taken: int | None = None
        self._from_modifiers: dict[str, Value] = {}
        self._heading = ""
        self._cell = ""

    def take(self, meaning: str, heading: str, cell: str) -> None:
        self._heading = heading or "A column with no heading"
        self._cell = cell
        if meaning == means.HEALTH_LEFT:
            self._fraction_of(self.pack.tracks[0].limit, cell if "/" in cell else f"{cell}/")
        elif meaning == means.DAMAGE_TAKEN:
            self.damage_taken = whole_number(cell, "Damage taken", 0, limits.NUMBER)
        elif meaning == means.SAVES:
            self._saves(cell)
        elif meaning.startswith(means.MODIFIER_OF):
            self._modifier(meaning.removeprefix(means.MODIFIER_OF), cell)
        else:
            self._value_or_note(meaning, cell)

    def finish(self) -> None:
        """Fill in what follows from the cells together."""
        if self._from_modifiers.keys() - self.values.keys():
            self.assumed.append("Modifiers are given in place of scores, so each score is one that has that modifier")
        self.values = self._from_modifiers | self.values
        for key, spec in self.pack.values.items():
            written = self.values.get(spec.rolled_from)
            if isinstance(written, str) and (dice := cells.dice_in(written)):
                self._check_against(key, dice)
            # A maximum that is not given is taken from the value, and 0 may be too low for one.
            lacks_maximum = spec.maximum and spec.maximum not in self.values
            if lacks_maximum and self.values.get(key) == 0 and self.pack.values[spec.maximum].low > 0:
                raise Unreadable(f"{spec.name} is 0 and has no maximum. Write it as 0/20")

    def _check_against(self, key: str, dice: Dice) -> None:
        spec = self.pack.values[key]
        most = self.values.get(spec.maximum, self.values.get(key))
        if most is None:
            self._average(key, dice)
        elif isinstance(most, int) and dice.flat == 0 and abs(most - cells.average_of(dice)) > 1:
            self.assumed.append(f"The dice for {spec.name} have another average, and may lack their bonus")

    def _keep_cell(self, remark: str) -> None:
        note = f"{self._heading}: {self._cell}"
        if note not in self.notes:
            self.notes.append(note)
        self.assumed.append(remark)

    def _value_or_note(self, key: str, cell: str) -> None:
        """A CR of "Varies", or a Speed of "fly", is no reason to refuse a row. Unreadable health is."""
        spec = self.pack.values[key]
        try:
            self._value(key, cell)
        except Refusal:
            if not _can_do_without(key, spec, cell):
                raise
            self._keep_cell(f"{self._heading} cannot be read as {spec.name}, and is kept in the note")

    def _value(self, key: str, cell: str) -> None:
        spec = self.pack.values[key]
        if spec.type in ("number", "fraction"):
            self._numeric(key, cells.without_label(cell, spec))
        elif spec.type == "flag":
            self.values[key] = int(cells.truth(cell))
        elif spec.type == "words":
            self._words(key, cell)
        elif spec.type == "dice":
            self.values[key] = read_field(spec, str(cells.dice_in(cell) or cell), self.pack)
        else:
            self.values[key] = read_field(spec, cell, self.pack)

    def _numeric(self, key: str, cell: str) -> None:
        spec = self.pack.values[key]
        if self._is_health(key) and (dice := cells.dice_in(cell)):
            self._average(key, dice)
            self._keep_dice(key, dice)
            return
        if key in _SPEEDS:
            figure, says_more = cells.pace_in(cell)
            if says_more:
                self._keep_cell(f"{self._heading} is read as the speed on foot, or else the first. The note has it all")
            cell = figure
        figure, aside = cells.number_and_aside(cell)
        if key in _IN_THOUSANDS:
            figure = re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}$)", "", figure)
        if cells.is_signed(figure) and self._took_signed(key, figure):
            return
        if spec.type == "number" and "/" in figure and not cells.is_date(figure):
            self._fraction_of(key, figure)
        else:
            self.values[key] = read_field(spec, self._figure(spec, figure), self.pack)
        if aside:
            self._aside(key, aside)

    def _aside(self, key: str, aside: str) -> None:
        if self._is_health(key) and (dice := cells.dice_in(aside)):
            self._keep_dice(key, dice)
        elif not (means.modifier_formula(self.pack, key) and cells.is_signed(aside.strip("()"))):
            self._keep_cell(f"{self._heading} is read as its first number. The note has it all")

    def _took_signed(self, key: str, figure: str) -> bool:
        """A number with a sign is a modifier. It returns whether that has made it anything but this value."""
        spec = self.pack.values[key]
        has_plus = figure.startswith("+")
        if means.modifier_formula(self.pack, key):
            self._modifier(key, figure)
            return True
        if has_plus and (bonus := means.bonus_for(self.pack, key)):
            self._numeric(bonus, figure)
            self.assumed.append(f"{self._heading} has a plus sign, and is read as {self.pack.values[bonus].name}")
            return True
        if has_plus and key in self.pack.rank_by[:1]:
            self._keep_cell(f"{self._heading} is a bonus, which {self.pack.name} has no place for. It is in the note")
            return True
        if has_plus and spec.low >= 0:
            self.assumed.append(f"{self._heading} has a plus sign, but is read as the whole of {spec.name}")
        return False

    def _modifier(self, key: str, cell: str) -> None:
        spec = self.pack.values[key]
        scores = cells.scores_by_modifier(key, means.modifier_formula(self.pack, key), spec.high)
        figure, _ = cells.number_and_aside(cell)
        modifier = whole_number(figure, f"A {spec.name} modifier", min(scores), max(scores))
        if modifier not in scores:
            raise Unreadable(f"No {spec.name} has a modifier of {modifier:+}")
        self._from_modifiers[key] = scores[modifier]

    def _is_health(self, key: str) -> bool:
        if not self.pack.tracks:
            return False
        track = self.pack.tracks[0]
        return key == track.limit or (key == track.value and not track.fills)

    def _average(self, key: str, dice: Dice) -> None:
        spec = self.pack.values[key]
        self.values[key] = read_field(spec, str(cells.average_of(dice)), self.pack)
        self.assumed.append(f"{spec.name} is the average of its dice")

    def _keep_dice(self, key: str, dice: Dice) -> None:
        for each, spec in self.pack.values.items():
            if spec.rolled_from and key in (each, spec.maximum):
                self.values.setdefault(spec.rolled_from, str(dice))
                return
        self.notes.append(f"{self._heading}: {self._cell}")

    def _words(self, key: str, cell: str) -> None:
        chosen, others = cells.words_in(cell, self.pack.values[key], self.pack)
        earlier = self.values.get(key)
        if isinstance(earlier, tuple):
            chosen = [*earlier, *chosen]
        self.values[key] = tuple(dict.fromkeys(chosen))
        if others:
            self._keep_cell(f"Part of {self._heading} has a proviso or is not known. It is not applied, but noted")

    def _saves(self, cell: str) -> None:
        """A list such as `Dex +5, Wisdom +3`."""
        for item in re.split("[,;]", cells.plain(cell)):
            save = _SAVE.fullmatch(item.strip(" ."))
            key = f"{save['score'][:3].lower()}_save" if save else ""
            if save and key in self.pack.values:
                self.values[key] = read_field(self.pack.values[key], save["bonus"], self.pack)
            elif item.strip().lower() not in ("", "none"):
                self._keep_cell(f"Part of {self._heading} is not a bonus such as Dex +5, and is kept in the note")

    def _figure(self, spec: ValueSpec, cell: str) -> str:
        whole = spec.type == "number"
        text = cells.number(cell, whole)
        if text.lower() in blank_words(spec):
            return text
        if not _NUMBER.fullmatch(text) or (whole and "." in text):
            wanted = "whole number" if whole else "number"
            raise Unreadable(f'{spec.name} must be a {wanted}, not "{self._cell[:60]}"')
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
            raise Unreadable(f'{pack.values[key].name} must be one number, not "{self._cell[:60]}"')
        if most.strip():
            self._value(limit_of[value], most.replace("/", " ").strip())
        counts_harm = bool(pack.tracks) and pack.tracks[0].value == value and pack.tracks[0].fills
        if key != value and counts_harm:
            self.health_left = whole_number(now.strip(), "Health", -limits.NUMBER, limits.NUMBER)
        else:
            self._value(value, now.strip())


def _can_do_without(key: str, spec: ValueSpec, cell: str) -> bool:
    if cells.is_date(cell):
        return False  # The GM must mend the sheet.
    is_of_one_kind = len(spec.kinds) == 1
    if key == "attacks" or (is_of_one_kind and spec.optional):
        return True
    return not cells.has_digit(cell) and (is_of_one_kind or key in _SPEEDS)


def without_blank_saves(pack: Pack, arrivals: list[Arrival]) -> list[Arrival]:
    """Some sheets write 0 for a save with no bonus of its own. It shows where 0 is below the score's modifier."""

    def zeros(arrival: Arrival) -> list[str]:
        return [key for key, value in arrival.values.items() if key.endswith("_save") and value == 0]

    too_low = [
        key for each in arrivals for key in zeros(each) if evaluate(pack.values[key].formula or 0, each.values) > 0
    ]
    if len(too_low) < 2:
        return arrivals
    mended = []
    for each in arrivals:
        blank = zeros(each)
        mended.append(replace(each, values={key: value for key, value in each.values.items() if key not in blank}))
    return mended


def whole_number(cell: str, what: str, low: int, high: int) -> int:
    text = cells.number(cell, whole=True)
    if not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise Unreadable(f'{what} must be a whole number, not "{cell[:60]}"')
    limits.within(int(text), what, low, high)
    return int(text)
