"""The text of one action as abilities: an attack, a save or healing, with the other ways to use it."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.fight.damage_text import harm_of
from tablecompanion.core.model.effects import Hurt
from tablecompanion.core.model.state import Ability, Rider
from tablecompanion.exchange.dnd5e import consequences
from tablecompanion.exchange.dnd5e.clauses import AMOUNT, DAMAGE, damage_text
from tablecompanion.exchange.dnd5e.consequences import Outcome
from tablecompanion.exchange.dnd5e.wording import matters, pattern

ATTACK = pattern(
    r"\b(?P<kind>melee or ranged|melee|ranged|weapon|spell)(?: weapon| spell| magical){0,2} attack(?: roll)? ?[:.]? ?"
    r"(?P<bonus>[+-] ?[0-9]{1,2}|[0-9]{1,2}(?= to hit))(?![0-9d]| ?\+)(?: to hit)?"
)
_HIT = pattern(r"(?<!to )\bhit ?[:.] ?")
_DAMAGE = pattern(rf"\b{DAMAGE}")
_REACH = pattern(r"\breach [0-9]{1,3} ?(?:ft|feet)")
_RANGE = pattern(r"\branged? [0-9]{1,4}(?: ?(?:ft\.?)?/ ?[0-9]{1,4})? ?(?:ft|feet)")
_AREA = pattern(
    r"\b[0-9]{1,3}[- ](?:foot|ft\.?)(?:[- ](?:long|radius))?(?:, [0-9]{1,3}-foot[- ]\w{4})?"
    r" (?:cone|line|cube|sphere|emanation|cylinder|radius)|\bwithin [0-9]{1,4} (?:feet|ft)"
)
_OTHER_DAMAGE = pattern(
    rf"(?: in melee)?,? \(?or {DAMAGE} (?:(?P<range>at range)"
    r"|(?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands"
    r"(?: to make a melee attack| in melee)?)\)?"
)
_HEALING = pattern(rf"\b(?:the target|the creature) (?:magically )?regains {AMOUNT} hit points")
_SAVE_LABEL = pattern(r"(?<=[a-z,]) (?=(?:(?<!first )(?<!second )failure|(?<!or )success) ?:)")
_SPLIT_DICE = pattern(r"(?<=[0-9]) (?=d[0-9])")
TWO_HANDS, RANGED, SAVE = ", two hands", ", ranged", ", save"


class Reading(Struct):
    """The first of `abilities` is the usual way to use it. With none, the text holds no roll."""

    abilities: list[Ability] = []
    is_whole: bool = True
    remarks: list[str] = []


def read(name: str, text: str) -> Reading:
    """`text` is on one line."""
    text = _SPLIT_DICE.sub("", _SAVE_LABEL.sub(". ", text))
    if attack := ATTACK.search(text):
        return _attack(name, text, attack)
    found = consequences.read(text, after_a_hit=False)
    if found.save:
        area = _AREA.search(text)
        ability = replace(_save(name, found.save), reach=area[0] if area else "")
        return Reading([ability], _is_whole(found), _limits(name, found.save))
    if healing := _HEALING.search(text):
        heals = str(parse_amount(healing["dice"] or healing["bare"]))
        return Reading([Ability(name, heals=heals, targets="one")], not matters(_HEALING.sub("", text)))
    return Reading(is_whole=not matters(text))


def _is_whole(found: consequences.Reading, *other_text: str) -> bool:
    if found.is_cut_short or (found.save and not found.save.damage and not found.save.conditions):
        return False
    return not any(map(matters, [*found.unread, *other_text]))


def _limits(name: str, outcome: Outcome) -> list[str]:
    if not outcome.limited_to:
        return []
    return [f"the effect of {name} is applied to any target, though it is only for one that is {outcome.limited_to}"]


def _save(name: str, save: Outcome) -> Ability:
    return Ability(
        name,
        roll=save.roll,
        against=save.against,
        damage=damage_text(save.damage),
        half=save.half and bool(save.damage),
        riders=tuple(Rider("fail", each) for each in save.conditions),
    )


def _attack(name: str, text: str, attack: re.Match[str]) -> Reading:
    aim, body = _aim_and_hit(text[attack.end() :])
    other = _OTHER_DAMAGE.search(body)
    if other:
        body = body[: other.start()] + body[other.end() :]
    found = consequences.read(body, after_a_hit=True)
    reading = Reading(is_whole=_is_whole(found, text[: attack.start()], aim))
    reading.remarks += _limits(name, found.hit)
    riders = [Rider("hit", each) for each in found.hit.conditions]
    second_step = []
    if found.save:
        reading.remarks += _limits(name, found.save)
        if found.save.is_for_others or (found.save.half and found.save.damage):
            # A save after a hit is all or nothing, and is the target's. Any other needs an ability of its own.
            second_step.append(replace(_save(name + SAVE, found.save), cost="free"))
            reading.remarks.append(f"after a hit with {name}, use “{name}{SAVE}” for the save that follows")
        else:
            riders += _after_a_save(found.save)

    kind = attack["kind"].lower()
    reach, distance = _distance(_REACH, aim), _distance(_RANGE, aim)
    if kind in ("weapon", "spell") and distance:
        kind = "melee or ranged" if reach else "ranged"
    usual = Ability(
        name,
        roll="ranged" if kind == "ranged" else "melee",
        bonus=int(attack["bonus"].replace(" ", "")),
        damage=damage_text(found.hit.damage),
        riders=tuple(riders),
        targets="one",
        reach=(distance or reach) if kind == "ranged" else (reach or distance),
    )
    reading.abilities.append(usual)
    thrown = replace(usual, name=name + RANGED, roll="ranged", reach=distance)
    if other:
        dice = str(parse_amount(other["dice"] or other["bare"]))
        damage = damage_text([(dice, (other["type"] or "untyped").casefold()), *found.hit.damage[1:]])
        if other["range"]:
            thrown = replace(thrown, damage=damage)
        else:
            reading.abilities.append(replace(usual, name=name + TWO_HANDS, damage=damage))
    if kind == "melee or ranged" or (other and other["range"]):
        reading.abilities.append(thrown)
    reading.abilities += second_step
    return reading


def _aim_and_hit(text: str) -> tuple[str, str]:
    """Some copies have lost the word "Hit", and then the damage shows where it was."""
    if hit := _HIT.search(text, 0, 300):
        return text[: hit.start()], text[hit.end() :]
    if damage := _DAMAGE.search(text, 0, 200):
        return text[: damage.start()], text[damage.start() :]
    return text, ""


def _distance(wording: re.Pattern[str], aim: str) -> str:
    found = wording.search(aim)
    return found[0].lower().replace("feet", "ft") + "." if found else ""


def _after_a_save(save: Outcome) -> list[Rider]:
    riders = [Rider("hit", each, save.roll, save.against) for each in save.conditions]
    if save.damage:
        parts = tuple(harm_of(parse_amount(dice), kind) for dice, kind in save.damage)
        riders.insert(0, Rider("hit", Hurt(parts, on="target"), save.roll, save.against))
    return riders
