"""A roster's cells as people type them, and as stat blocks print them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from statistics import median_low

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.formula import evaluate
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.model.fields import read_field
from tablecompanion.core.model.pack import Pack, ValueSpec

LONGEST = 1000
"""Of a cell that is picked apart, such as an attack or a list of resistances."""
_BLANK = ("", "-", "–", "—", "--", "n/a", "na", "null", "nan")
TRUTH = dict.fromkeys(["yes", "y", "true", "t", "1", "x", "on", "✓", "✔"], True)
TRUTH |= dict.fromkeys(["no", "n", "false", "f", "0", "off"], False)
_PLAYER_OR_NOT = {"pc": True, "player": True, "npc": False}
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = re.compile(rf"[0-9]{{1,2}}[-. ]+({_MONTHS})|({_MONTHS})[-. ]+[0-9]{{1,2}}|[0-9]+[-/.][0-9]+[-/.][0-9]{{4}}")
_UNIT = r"(?:ft\.?|feet|'|kg|st|nd|rd|th)"
# A number with a unit or an aside after it, such as "30 ft.", "15 (natural armor)" or "14 with a shield".
_WITH_ASIDE = re.compile(
    rf"(?P<number>[^a-z()]*[0-9](?:e[+-]?[0-9]+)?) ?{_UNIT}? ?(?P<aside>[(\[].*|(?<= )(?!or |to )[a-z]{{2}}.*)?",
    re.IGNORECASE,
)
_METRIC = re.compile(r"[0-9] ?(m|metres?|meters?|squares?)\b", re.IGNORECASE)
_WALKING = re.compile(r"\bwalk(?:ing)?\W{0,5}([0-9]+)", re.IGNORECASE)
_PACE = re.compile(rf"(?P<how>[a-z]+)?\W{{0,5}}(?P<far>[0-9]+) ?{_UNIT}?(?P<after>[ (][^0-9]*|\}})?", re.IGNORECASE)
_PHYSICAL = r"(?:bludgeoning|piercing|slashing)"
_SOME_PHYSICAL = rf"{_PHYSICAL}(?:(?:[,/& ]|and ){{1,6}}{_PHYSICAL}){{0,2}}"
# Here the proviso belongs to the whole run of types, and not only to the one beside it.
_WITH_PROVISO = re.compile(
    rf"non-? ?magical {_SOME_PHYSICAL}[^;]*|{_SOME_PHYSICAL}(?: damage)?,? (?:from|that|by|while|if|except|\()[^;]*"
)


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANK


def has_digit(cell: str) -> bool:
    return any(character.isnumeric() for character in cell)


def is_date(cell: str) -> bool:
    """A spreadsheet takes 1/4 and 12/20 for dates."""
    return cell.startswith("the date") or bool(_DATE.fullmatch(cell[:40].casefold()))


def need_short(cell: str) -> None:
    if len(cell) > LONGEST:
        raise Unreadable(f"it can have {LONGEST:,} characters, and has {len(cell):,}. Keep this column in the note")


def truth(cell: str) -> bool:
    known = TRUTH | _PLAYER_OR_NOT
    if cell.casefold() not in known:
        raise Unreadable(f'it must be yes or no, not "{cell[:60]}"')
    return known[cell.casefold()]


def plain(cell: str) -> str:
    """With the ordinary digits, signs and spaces in place of a typesetter's."""
    text = unicodedata.normalize("NFKC", cell).replace("\N{FRACTION SLASH}", "/")
    return " ".join(re.sub("[−–]", "-", text).split())


def number(cell: str, whole: bool) -> str:
    """A number as people write it, in the one spelling that a field reads."""
    if is_date(cell):
        raise Unreadable(f"the spreadsheet has turned it into {cell}. Format the column as text, and type it again")
    text = re.sub(r"^([+-]) ", r"\1", plain(cell)).removeprefix("+")
    # Where the number must be whole, 1,200 can only be thousands. 1,000 could still be 1.
    if re.fullmatch(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}", text) and (not whole or text.endswith("000")):
        raise Unreadable(f'"{cell}" could be a fraction or thousands. Write it without the separator')
    if re.fullmatch(r"-?[1-9][0-9]{0,2}[., '][0-9]{3}", text):
        return re.sub("[., ']", "", text)
    if re.fullmatch(r"-?[0-9]([.,][0-9]{1,9})?[eE][+-]?0?[0-9]", text):  # Such as 1.2E+03.
        text = f"{Decimal(text.replace(',', '.')):f}"
    return re.sub(r"\.0+$", "", re.sub(r"^\.", "0.", text.replace(",", ".")))


def number_and_aside(cell: str) -> tuple[str, str]:
    """`15 (scales)` as its two parts. What is not of that shape comes back whole, to be refused as a number."""
    text = plain(cell)
    if len(text) < 200 and not is_date(text) and (parts := _WITH_ASIDE.fullmatch(text)):
        return parts["number"], parts["aside"] or ""
    return cell, ""


def whole_in(cell: str) -> int | None:
    """The whole number that a cell starts with, for telling what its column holds."""
    try:
        text = number(number_and_aside(cell)[0], whole=True)
    except Refusal:
        return None
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else None


def is_signed(cell: str) -> bool:
    return plain(cell).startswith(("+", "-")) and whole_in(cell) is not None


def without_label(cell: str, spec: ValueSpec) -> str:
    """`CR 2` and `450 XP` say again what their heading says."""
    label = re.escape(spec.name)
    return re.sub(rf"^{label}:? (?=\S)|(?<=[0-9]) ?{label}$", "", cell, flags=re.IGNORECASE)


def dice_in(cell: str) -> Dice | None:
    """Dice, if that is all that it holds. `3D` is three six-sided dice, as 2D6 games write it."""
    text = re.sub(r"(?<=[0-9])d(?![0-9a-z])", "d6", plain(cell).lower().strip("()[]"))
    try:
        dice = parse_amount(text)
    except Refusal:
        return None
    return dice if dice.pools else None


def average_of(dice: Dice) -> int:
    """Rounded down, as a stat block prints it."""
    if any(pool.keep for pool in dice.pools):
        raise Unreadable(f"{dice} has no simple average. Write a number")
    low, high = dice.bounds
    return max(1, (low + high) // 2)


def pace_in(cell: str) -> tuple[str, bool]:
    """The speed on foot in `30 ft., fly 60 ft.`, or else the first that it gives, and whether it says any more."""
    text = plain(cell)[:200]
    if _METRIC.search(text) or not re.search("[a-z]", text, re.IGNORECASE):
        return cell, False
    if walking := _WALKING.search(text):
        return walking[1], True
    first, *others = re.split(r"[,;/](?![0-9])| (?=\(|[a-z]+ [0-9])", text)
    if pace := _PACE.fullmatch(first.strip()):
        return pace["far"], bool(others or pace["how"] or pace["after"])
    return cell, False


def words_in(cell: str, spec: ValueSpec, pack: Pack) -> tuple[list[str], list[str]]:
    """The choices in a list such as `Cold, fire; slashing from nonmagical attacks`, and whatever else it says."""
    need_short(cell)
    text = plain(cell.replace("\n", ";")).lower()
    others = _WITH_PROVISO.findall(text)
    chosen: list[str] = []
    for item in re.split(r"[,;/|&]|\band\b", _WITH_PROVISO.sub(";", text)):
        item = item.strip(" .[]'\"").removesuffix(" damage")
        try:
            words = read_field(spec, item, pack)
        except Refusal:
            others.append(item)
        else:
            chosen += words if isinstance(words, tuple) else []
    return chosen, others


@lru_cache(maxsize=64)
def scores_by_modifier(score: str, formula: str, highest: int) -> dict[int, int]:
    """For each modifier that the formula can give, the middle one of the scores that give it."""
    scores: dict[int, list[int]] = {}
    for each in range(1, max(1, min(highest, 99)) + 1):
        modifier = evaluate(formula, {score: each})
        scores.setdefault(int(modifier), []).append(each)
    return {modifier: median_low(alike) for modifier, alike in scores.items()}
