"""What an item in a user's file can do: its damage, its effects, its actions and its deployables."""

import re

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.fight.damage_text import harm_of
from tablecompanion.core.model.effects import Apply, Hurt, Whom
from tablecompanion.core.model.state import FREE, Ability, Occasion, Restoring, Rider
from tablecompanion.exchange.compcon.bonuses import at_tier, worded_at_tier
from tablecompanion.exchange.compcon.effect_text import CONDITIONS, DAMAGE_TYPES, SKILLS, riders_in
from tablecompanion.exchange.compcon.items import FITTED, Deployable
from tablecompanion.exchange.document import Node
from tablecompanion.exchange.roster_columns import squeezed

COSTS = {
    "quick": "quick",
    "quicktech": "quick",
    "invade": "quick",
    "full": "full",
    "fulltech": "full",
    "reaction": "reaction",
    "move": "move",
}
"""Any other activation is free."""

_FREQUENCIES: dict[str, Restoring] = {"round": "turn", "scene": "scene", "encounter": "scene", "mission": "long-rest"}
_ENDS = {
    "next_turn_end_target": "end:bearer",
    "next_turn_start_target": "start:bearer",
    "next_turn_end_self": "end:source",
    "next_turn_start_self": "start:source",
    "end_of_turn": "turn",
    "scene": "scene",
    "encounter": "scene",
}


def each_of(node: Node) -> list[Node]:
    """A field that holds either one thing or a list of them."""
    if node.is_list:
        return list(node)
    return [node] if node else []


def detail_of(node: Node, tier: int) -> str:
    return worded_at_tier(node.first("detail", "description").plain if node.is_object else node.plain, tier)


def damage_in(entries: Node, tier: int) -> tuple[str, tuple[str, ...], list[str]]:
    """The damage as a GM would type it, the types that its first part can take, and what cannot be typed."""
    parts: list[str] = []
    unread: list[str] = []
    variable: tuple[str, ...] = ()
    for each in each_of(entries):
        amount = at_tier(each.first("val", "damage"), tier).text
        kind = each["type"].text.lower()
        try:
            dice = parse_amount(amount.replace("{grit}", "0"))
        except Refusal:
            unread.append(f"{amount} {kind} damage")
            continue
        words = f"{dice}+{{grit}}" if "{grit}" in amount else str(dice)
        if kind in DAMAGE_TYPES:
            parts.append(f"{words} {kind}")
        else:
            parts.insert(0, f"{words} {DAMAGE_TYPES[0]}")
            variable = DAMAGE_TYPES[:3]
    return " ".join(parts), variable, unread


def reach_in(entries: Node, tier: int) -> dict[str, int]:
    amounts = {each["type"].text.lower(): at_tier(each["val"], tier) for each in each_of(entries)}
    return {kind: int(amount.fraction()) for kind, amount in amounts.items() if amount.is_number}


def reach_words(reach: dict[str, int]) -> str:
    return ", ".join(f"{kind.capitalize()} {spaces}" for kind, spaces in reach.items())


def _save_in(node: Node) -> str:
    word = (node["stat"] if node.is_object else node).text.lower()
    return next((skill for skill in SKILLS if word and skill.startswith(word)), "")


def _status_riders(effect: Node, when: Occasion) -> list[Rider]:
    riders = []
    for each in each_of(effect["add_status"]):
        status = each if each.is_object else Node(each.source, {"id": each.text})
        until, condition = status["duration"].text, CONDITIONS.get(status["id"].text.lower())
        if condition and (not until or until in _ENDS):
            on: Whom = "self" if status["target"].text == "self" else "target"
            save = _save_in(status["save"] or effect["save"]) if on == "target" else ""
            riders.append(Rider(when, Apply(condition, until=_ENDS.get(until, ""), on=on), save))
    return riders


def effect_riders(effect: Node, when: Occasion, tier: int) -> list[Rider]:
    """From its fields if it has them, and else from its words."""
    from_fields = _status_riders(effect, when) if effect.is_object else []
    return from_fields or riders_in(detail_of(effect, tier), when)


def self_heat(amount: int | str) -> tuple[Rider, ...]:
    try:
        dice = parse_amount(str(amount))
    except Refusal:
        return ()
    return (Rider("use", Hurt((harm_of(dice, "heat"),))),) if dice.bounds[1] else ()


def _with_test(ability: Ability, action: Node, tier: int) -> Ability:
    """Its damage counts only where the file also says how it is rolled for, or leaves no doubt."""
    harms, activation = each_of(action["damage"]), squeezed(action["activation"].text)
    on_others = [each for each in harms if each["target"].text != "self"]
    damage = damage_in(replace(action["damage"], value=[each.value for each in on_others]), tier)[0]
    save = next(filter(None, (_save_in(each["save"]) for each in (action, *harms))), "")
    if activation == "invade" or action["tech_attack"]:
        heat = "2 heat" if activation == "invade" else ""
        riders = _status_riders(action, "hit") or riders_in(ability.text)
        damage = f"{heat} {'' if save else damage}".strip()
        return replace(ability, roll="tech", targets="one", damage=damage, riders=tuple(riders))
    if save:
        riders = [replace(each, save="") for each in _status_riders(action, "fail")]
        half = any(each["save_half"] for each in harms)
        return replace(ability, roll=save, damage=damage, half=half, riders=tuple(riders))
    return replace(ability, damage=damage, riders=tuple(_status_riders(action, "use")))


def action_in(action: Node, name: str, tier: int) -> Ability:
    activation = squeezed(action["activation"].text)
    ability = Ability(
        action["name"].text or name,
        text=detail_of(action["detail"], tier),
        cost=COSTS.get(activation, FREE),
        trigger=action["trigger"].plain,
        reach=reach_words(reach_in(action["range"], tier)),
        tags=("tech",) if activation in ("quicktech", "fulltech", "invade") else (),
    )
    limit = re.match(r"([0-9]{1,3}) ?/ ?([a-z]+)", action["frequency"].text.lower())
    if limit and limit[2] in _FREQUENCIES:
        ability = replace(ability, uses=int(limit[1]), restored=_FREQUENCIES[limit[2]])
    if bonus := action["bonus_damage"]:
        amount = bonus if bonus.is_object else Node(bonus.source, {"val": bonus.value})
        damage, variable, _ = damage_in(amount, tier)
        return replace(ability, cost=FREE, damage=damage.split()[0] if variable else damage, adds_to=(FITTED,))
    ability = _with_test(ability, action, tier)
    heat = self_heat(action["heat_cost"].text) if action["heat_cost"].is_number else ()
    return replace(ability, riders=ability.riders + heat)


def deployable_in(data: Node, tier: int) -> Deployable:
    def figure(key: str) -> int:
        number = at_tier(data[key], tier)
        return max(0, int(number.fraction())) if number.is_number else 0

    name, kind = data["name"].text or "Deployable", data["type"].text.lower()
    abilities = [action_in(each, name, tier) for each in data["actions"]]
    if kind == "mine":
        blast = _with_test(Ability("Detonate", cost=FREE, expends_user=True), data, tier)
        abilities.append(replace(blast, reach=reach_words(reach_in(data["range"], tier))))
    with_grit = re.fullmatch(r"([0-9]{1,3}) ?\+ ?\{?grit\}?", at_tier(data["hp"], tier).text.lower())
    return Deployable(
        name=name,
        drone=kind == "drone",
        count=max(1, min(figure("instances"), limits.TURNS)),
        cost=COSTS.get(squeezed(data["activation"].text or "quick"), FREE),
        size=data["size"].fraction(0.5) if data["size"].is_number else 0.5,
        hp=f"{with_grit[1]} + grit" if with_grit else figure("hp"),
        armor=figure("armor"),
        evasion=figure("evasion"),
        e_defense=figure("edef"),
        text=detail_of(data["detail"], tier),
        abilities=tuple(abilities),
    )
