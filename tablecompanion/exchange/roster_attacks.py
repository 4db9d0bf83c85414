"""A row's attack, to-hit and damage columns as abilities."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import capital, folded
from tablecompanion.core.fight.ability_lists import playable
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.model.imports import Column
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability
from tablecompanion.exchange import roster_cells as cells
from tablecompanion.exchange import roster_columns as means

_AMOUNT = r"[0-9]*d[0-9]*(?: ?[+-] ?[0-9]*d?[0-9]+(?![0-9]| ?\())*|[0-9]+"
# One amount with its type, such as "1d6+2 slashing" or "5 (1d6 + 2) slashing damage".
_PART = re.compile(rf"(?:[0-9]+ ?\((?P<rolled>[0-9]*d[0-9][^()]*)\)|(?P<amount>{_AMOUNT}))(?![0-9/]) ?(?P<word>[a-z]*)")
_JOINER = re.compile(r"(?: ?(?:damage|dmg))? ?(?P<joiner>plus |and |\+ ?)?")
# A whole attack in one cell, such as "Bite +4 (1d6+2 piercing)" or "Bite: +4 to hit, reach 5 ft. Hit: 1d6+2".
_TO_HIT = re.compile(r"(?<![0-9a-z])(?<![0-9] )[+-][0-9]{1,2}(?![0-9d])", re.IGNORECASE)
_DAMAGE_START = re.compile(r"(?:[0-9]{1,9} ?\()?\b(?:[0-9]*d[0-9]|[0-9]+d\b)|(?<=hit: )[0-9]", re.IGNORECASE)
_RANGED = re.compile(r"ranged|\brange [0-9]|(bow|sling|dart|gun|rifle|pistol|carbine|musket|bolt)s?\b", re.IGNORECASE)
_NONE = ("no", "none", "0")


class Found(Struct):
    attacks: list[Ability] = []
    to_hit: int | None = None
    """The first that the row gives."""
    notes: list[str] = []
    assumed: list[str] = []


class _Written(Struct):
    """One attack's cells. `which` is what its headings have in common."""

    which: str
    name: str = ""
    to_hit: str = ""
    damage: str = ""
    damage_bonus: str = ""
    kind: str = ""
    line: str = ""


def is_whole_attack(cell: str) -> bool:
    text = cells.plain(cell)
    return cells.whole_in(cell) is None and bool(_TO_HIT.search(text) or _DAMAGE_START.search(text))


def has_dice(cell: str) -> bool:
    return bool(_DAMAGE_START.search(cells.plain(cell)))


def attacks_in(pack: Pack, row: Sequence[tuple[Column, str]]) -> Found:
    """`row` has every column of an attack, with its cell or an empty one."""
    found = Found()
    attacks = _sorted_out(row)
    limits.within(len(attacks), "The number of attacks", 0, limits.ABILITIES)
    for written in attacks:
        _add(pack, written, found)
    return found


def _sorted_out(row: Sequence[tuple[Column, str]]) -> list[_Written]:
    """Columns belong together by a number or a word in their headings, or else by their order."""
    by_which: dict[str, _Written] = {}
    whole: list[_Written] = []
    seen: Counter[str] = Counter()
    for column, cell in row:
        seen[column.meaning] += 1
        which = means.which_attack(column.heading) or str(seen[column.meaning])
        written = by_which.setdefault(which, _Written(which))
        if cells.is_blank(cell):
            continue
        if column.meaning == means.TO_HIT:
            written.to_hit = cell
        elif column.meaning == means.ATTACK_DAMAGE:
            written.damage = cell
        elif column.meaning == means.DAMAGE_BONUS:
            written.damage_bonus = cell
        elif column.meaning == means.DAMAGE_TYPE:
            written.kind = cell
        elif is_whole_attack(cell):
            whole += [_from_line(which, line) for line in re.split(r"[;\n]", cell) if line.strip()]
        else:
            written.name = cell
    for column, cell in row:
        # A lone To hit column serves Damage 1 and Damage 2 alike.
        is_shared = seen[column.meaning] == 1 and not means.which_attack(column.heading)
        if column.meaning == means.TO_HIT and is_shared and not cells.is_blank(cell):
            _share_to_hit(cell, by_which, whole)
    return [*by_which.values(), *whole]


def _share_to_hit(cell: str, by_which: dict[str, _Written], whole: list[_Written]) -> None:
    attacks = [each for each in (*by_which.values(), *whole) if each.name or each.damage]
    if attacks:
        by_which["1"].to_hit = ""
    for each in attacks:
        each.to_hit = each.to_hit or cell


def _from_line(which: str, line: str) -> _Written:
    text = cells.plain(line)
    to_hit = _TO_HIT.search(text)
    damage = _DAMAGE_START.search(text)
    if to_hit and damage and damage.start() == to_hit.start() + 1:
        damage = _DAMAGE_START.search(text, to_hit.end())  # The 4 of "+4 (1d6)" is no average.
    first_figure = min((each.start() for each in (to_hit, damage) if each), default=len(text))
    name = re.split(r"[.:]", text[:first_figure])[0].strip(" ,(-")
    written = _Written(which, name=name, line=text)
    if to_hit:
        written.to_hit = to_hit[0]
    if damage:
        written.damage = text[damage.start() :]
    return written


def _add(pack: Pack, written: _Written, found: Found) -> None:
    if written.damage.casefold() in _NONE:
        written.damage = ""
    damage, rest = _damage_in(pack, written.damage, written.kind)
    if written.damage_bonus:
        damage = _with_bonus(damage, written.damage_bonus, found)
    to_hit = cells.whole_in(written.to_hit)
    if to_hit is None and cells.has_digit(written.to_hit):
        raise Unreadable(f'To hit must be a whole number such as +4, not "{written.to_hit[:60]}"')
    as_written = written.line or " ".join(filter(None, (written.name, written.to_hit, written.damage, written.kind)))
    if not damage and to_hit is None:
        if as_written and as_written.casefold() not in _NONE:
            found.notes.append(f"Attack: {as_written}")
            found.assumed.append("An attack with no figures to read is kept in the note")
        return
    if rest:
        found.assumed.append("Part of an attack's damage is not applied, and is kept as its text")
    if to_hit is None:
        found.assumed.append("No to-hit bonus is given, so the attack has none of its own")
    elif found.to_hit is None:
        found.to_hit = to_hit
    ability = Ability(
        _free_name(written, found.attacks),
        _roll_for(pack, written, found),
        bonus=to_hit or 0,
        damage=damage,
        text=as_written if rest or written.line else "",
    )
    found.attacks.append(playable(pack, ability))


def _with_bonus(damage: str, cell: str, found: Found) -> str:
    """It goes onto bare dice. An amount such as 1d6+2, or 5, has its bonus in it already."""
    amount, *rest = damage.split() or [""]
    dice = cells.dice_in(amount)
    bonus = cells.whole_in(cell)
    if dice and not dice.flat and bonus is not None:
        return " ".join([str(Dice(dice.pools, bonus)), *rest])
    found.notes.append(f"Damage bonus: {cell}")
    found.assumed.append("A damage bonus is added only to bare dice, and is otherwise kept in the note")
    return damage


def _free_name(written: _Written, earlier: list[Ability]) -> str:
    unnamed = "Attack" if written.which.isdigit() else f"{capital(written.which)} attack"
    base = (written.name or unnamed)[: limits.NAME_LENGTH - 4]
    taken = {folded(each.name) for each in earlier}
    name = base
    number = 1
    while folded(name) in taken:
        number += 1
        name = f"{base} {number}"
    return name


def _roll_for(pack: Pack, written: _Written, found: Found) -> str:
    rolls = means.attack_rolls(pack)
    words = f"{written.which} {written.line or written.name}".lower()
    wanted = "ranged" if _RANGED.search(words) and "melee" not in words else "melee"
    if wanted not in rolls:
        return rolls[0]
    if wanted not in words:
        found.assumed.append("An attack is taken to be melee, unless it has a name such as Longbow or Rifle")
    return wanted


def _type_called(pack: Pack, word: str) -> str:
    fitting = [kind for kind in pack.damage.types if word and kind.startswith(word.lower())]
    return fitting[0] if len(fitting) == 1 else ""


def _damage_in(pack: Pack, cell: str, usual_type: str) -> tuple[str, str]:
    """The damage as an ability keeps it, and the words that are left over. `1d6 or 1d8` is never added up."""
    text = cells.plain(cell).lower()
    usual = _type_called(pack, usual_type)
    parts = []
    while part := _PART.match(text):
        amount = part["rolled"] or part["amount"]
        dice = cells.dice_in(amount)
        if not dice and not amount.isdigit():
            break
        kind = _type_called(pack, part["word"])
        parts.append(f"{dice or amount} {kind or usual}".strip())
        text = text[part.end() if kind else part.start("word") :]
        joined = _JOINER.match(text)
        if joined and (joined["joiner"] or kind):
            text = text[joined.end() :]
        else:
            break
    words = [word for word in re.split(r"[\s,.()]+", text) if word not in ("", "damage", "dmg")]
    options = [word for word in words if parts and word in damage_options(pack)]
    left_over = [word for word in words if word not in options]
    if usual_type and not usual:
        left_over.append(usual_type)
    return " ".join(parts + options), " ".join(left_over)
