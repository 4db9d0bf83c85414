"""The numbers at the head of a stat block, as the pack's values."""

import re
from fractions import Fraction

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import listed
from tablecompanion.core.model.state import Value
from tablecompanion.exchange.dnd5e.block import SCORES, Block, modifier
from tablecompanion.exchange.dnd5e.wording import CONDITIONS, DAMAGE_TYPES, DICE, SCORE, pattern, plain, quoted

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}"
_LEADING_NUMBER = pattern(rf"({_NUMBER})(?![0-9d]|[.,][0-9])")
_WOUNDED = pattern(r"([0-9]{1,6}) ?/ ?([0-9]{1,6})\b")
_DICE = pattern(rf"\b{DICE}")
_SIGNED = pattern(r"([+-]? ?[0-9]{1,3})(?![0-9d])")
_SCORE = pattern(r"([+-]?[0-9]{1,3})(?: ?\(.{0,9}\))?")
_SAVE = pattern(rf"\b({SCORE})\.?:? ?([+-]? ?[0-9]{{1,2}})\b")
_WALK = pattern(r"(?:^|\bwalk(?:ing)?:? )([0-9]{1,3})(?:\.0)?(?![0-9]|[.,][0-9])(?! ?(?:m\b|met|squ))")
_OTHER_SPEED = pattern(r"\b(fly|swim|climb|burrow):? ([0-9]{1,3})\b(?! ?(?:m\b|met|squ))")
_RATING = pattern(r"([0-9]{1,2}/[1-9]|[0-9]{0,2}\.[0-9]{1,3}|[0-9]{1,2})(?![0-9/]|,[0-9])")
_XP = pattern(rf"\(({_NUMBER}) ?XP|\bXP ({_NUMBER})")
_NOTHING = ("", "-", "--", "none", "n/a")
_DEFENCES = {
    "Resistances": "resist",
    "Vulnerabilities": "vulnerable",
    "Immunities": "immune",
    "Condition Immunities": "immune",
}
_SYNONYMS = {"exhausted": "exhaustion", "paralysis": "paralyzed", "paralysed": "paralyzed", "all": "all"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")


def values_of(block: Block) -> dict[str, Value]:
    lines = {label: plain(text) for label, text in block.lines.items() if plain(text).lower() not in _NOTHING}
    values = _scores(block)
    values |= _armor_class(block, lines.get("Armor Class", ""))
    values |= _hit_points(block, lines.get("Hit Points", ""))
    values |= _speed(block, lines.get("Speed", ""))
    values |= _saves(block, lines.get("Saving Throws", ""))
    values |= _initiative(block, lines.get("Initiative", ""))
    values |= _defences(block, lines)
    if not block.is_player:
        values |= _hit_dice(block, f"{lines.get('Hit Points', '')} {lines.get('Hit Dice', '')}", values)
        values |= _rating(block, lines.get("Challenge", ""), lines.get("XP", ""))
    elif block.level:
        values["level"] = block.level
    return values


def _whole(text: str) -> int:
    return int(text.replace(",", "").replace(" ", ""))


def _scores(block: Block) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for key, text in block.scores.items():
        found = _SCORE.fullmatch(plain(text))
        if not found:
            continue
        values[key] = int(found[1])
        if found[1][0] in "+-":
            values[key] = max(1, 10 + 2 * int(found[1]))
            block.remarks.say("it gives modifiers, so each score is taken to be 10 plus twice its modifier")
    if missing := [key.capitalize() for key in SCORES if key not in values]:
        block.remarks.say(f"no score was read for {listed(missing)}, so 10 stands in")
    return values


def _armor_class(block: Block, text: str) -> dict[str, Value]:
    found = _LEADING_NUMBER.match(text)
    if not found:
        block.remarks.say(f"its AC was not read from {quoted(text)}" if text else "its AC was not read")
        return {}
    if re.search(r"[0-9+]", text[found.end() :]):
        block.remarks.say(f"its AC is taken to be {found[1]}, from {quoted(text)}")
    return {"ac": _whole(found[1])}


def _hit_points(block: Block, text: str) -> dict[str, Value]:
    current = block.current_hp
    if found := _WOUNDED.match(text):
        current, most = int(found[1]), int(found[2])
    elif found := _LEADING_NUMBER.match(text):
        most = _whole(found[1])
    elif found := _DICE.match(text):
        most = sum(parse_amount(found[0]).bounds) // 2
        block.remarks.say(f"its HP is {most}, the average of {found[0]}")
    else:
        block.remarks.say(f"its HP was not read from {quoted(text)}" if text else "its HP was not read")
        return {}
    if re.search(r"[0-9+]", _DICE.sub("", text[found.end() :])):
        block.remarks.say(f"its HP is taken to be {most}, from {quoted(text)}")
    if most < 1:
        block.remarks.say("its HP was not read, since the file gives it none")
        return {}
    if current is None:
        current = most
    if not 0 <= current <= most:
        block.remarks.say(f"its {current} HP is brought within 0 and its maximum of {most}")
    return {"hp_max": most, "hp": max(0, min(current, most)), "temp_hp": block.temporary_hp}


def _hit_dice(block: Block, text: str, values: dict[str, Value]) -> dict[str, Value]:
    """Some lists leave the Constitution bonus out of the dice. Dice that do not fit the HP are left out."""
    found, most, constitution = _DICE.search(text), values.get("hp_max"), values.get("con", 10)
    if not found or not isinstance(most, int) or not isinstance(constitution, int):
        return {}
    try:
        dice = parse_amount(found[0])
        with_bonus = parse_amount(f"{dice}{len(dice.sides) * modifier(constitution):+}")
    except Refusal:
        block.remarks.say(f"its HP dice, {found[0]}, cannot be rolled here")
        return {}
    for candidate in (dice, with_bonus):
        if abs(sum(candidate.bounds) / 2 - most) < 1:
            return {"hit_dice": str(candidate)}
    if found[0] != "1d1+0":  # Improved Initiative's placeholder.
        block.remarks.say(f"its HP dice, {dice}, do not average its {most} HP, and are left out")
    return {}


def _speed(block: Block, text: str) -> dict[str, Value]:
    walk = _WALK.search(text)
    if walk and int(walk[1]):
        return {"speed": int(walk[1])}
    others = _OTHER_SPEED.findall(text)
    if others and (walk or "walk" not in text.lower()):
        mode, feet = max(others, key=lambda each: int(each[1]))
        block.remarks.say(f"it does not walk, so its Speed is its {mode.lower()} speed of {feet}")
        return {"speed": int(feet)}
    if walk:
        return {"speed": 0}
    block.remarks.say(f"its Speed was not read from {quoted(text)}" if text else "it has no Speed, so 30 stands in")
    return {}


def _saves(block: Block, text: str) -> dict[str, Value]:
    if re.search(r"\w", _SAVE.sub("", text)):
        block.remarks.say(f"only plain bonuses are read from its saves, {quoted(text)}")
    return {f"{score.casefold()[:3]}_save": _whole(bonus) for score, bonus in _SAVE.findall(text)}


def _initiative(block: Block, text: str) -> dict[str, Value]:
    if found := _SIGNED.match(text):
        return {"initiative_bonus": _whole(found[1])}
    if text:
        block.remarks.say(f"its initiative bonus was not read from {quoted(text)}")
    return {}


def _rating(block: Block, challenge: str, experience: str) -> dict[str, Value]:
    values: dict[str, Value] = {}
    if rating := _RATING.match(challenge):
        values["cr"] = float(Fraction(rating[1]))
    elif challenge:
        block.remarks.say(f"its CR was not read from {quoted(challenge)}")
    if points := _XP.search(f"{challenge} XP {experience}"):
        values["xp"] = _whole(points[1] or points[2])
    return values


def _defences(block: Block, lines: dict[str, str]) -> dict[str, Value]:
    found: dict[str, list[str]] = {}
    for label, key in _DEFENCES.items():
        known = list(DAMAGE_TYPES)
        if key == "immune":
            known += [*CONDITIONS, "exhaustion"]
        elif key == "resist":
            known.append("all")
        if len(lines.get(label, "")) > 1000:
            raise Unreadable(f"its {label} are too long to be a stat block's")
        for group in lines.get(label, "").split(";"):
            certain, doubtful = _defence_words(group, known)
            found.setdefault(key, []).extend(certain)
            if doubtful:
                block.remarks.say(f"of its {label.lower()}, {quoted(doubtful)} is not applied")
    return {key: tuple(dict.fromkeys(words)) for key, words in found.items() if words}


def _defence_words(group: str, known: list[str]) -> tuple[list[str], str]:
    """Those that always hold, and the rest.

    In `cold, piercing and slashing from nonmagical attacks` the last words govern every weapon type before them.
    """
    parts = [part.strip(" .") for part in re.split(r",|\band\b|&", group.lower())]
    certain: list[str] = []
    doubtful: list[str] = []
    governs_what_follows = False
    for part in filter(None, parts):
        word = part.removesuffix(" damage")
        word = _SYNONYMS.get(word, word)
        if word in known and not (governs_what_follows and word in _PHYSICAL):
            certain.append(word)
            continue
        if any(kind in part for kind in _PHYSICAL) or part.startswith(("from", "except", "that", "while")):
            governs_what_follows = True
            doubtful += [each for each in certain if each in _PHYSICAL]
            certain = [each for each in certain if each not in _PHYSICAL]
        doubtful.append(part)
    return certain, ", ".join(doubtful)
