"""An item of a user's own file, as figures. Whatever in it changes a number and cannot be applied is named."""

import re

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.model.condition_rules import Traits
from tablecompanion.core.model.effects import Hurt, Tag
from tablecompanion.core.model.pack import RollChange
from tablecompanion.core.model.state import FREE, Ability, Occasion, Rider
from tablecompanion.exchange.compcon import effect_text, file_actions
from tablecompanion.exchange.compcon.bonuses import at_tier, stat_named
from tablecompanion.exchange.compcon.condition import STATS
from tablecompanion.exchange.compcon.effect_text import SKILLS
from tablecompanion.exchange.compcon.file_actions import detail_of, each_of
from tablecompanion.exchange.compcon.items import Item, Profile, Size, WeaponBonus
from tablecompanion.exchange.document import Node
from tablecompanion.exchange.roster_columns import squeezed

_EFFECTS: dict[str, Occasion] = {"on_attack": "use", "on_hit": "hit", "on_crit": "crit", "on_miss": "miss"}
_LEADS = {"trigger": "Trigger: ", "effect": "", **{key: f"On {key[3:]}: " for key in _EFFECTS}}
_SIZES: tuple[Size, ...] = ("auxiliary", "main", "superheavy", "heavy")
_WEAPON_TYPES = ("melee", "rifle", "cqb", "cannon", "launcher", "nexus")
_ACTION_TAGS = ("quick_action", "full_action", "quick_tech", "full_tech", "reaction", "protocol", "free_action")
_KEPT_BONUSES = ("limited_bonus", "cheap_struct", "drone_hp", "deployable_hp")
_TO_WEAPONS = ("range", "threat", "damage", "knockback")
_SAID_BY_THE_SHEET = re.compile(r"pilot_.*|.*_points?|.*_cap|sp|add_mount|add_weapon|no_mods|add_system")
"""Bonuses that change what can be fitted, or the pilot on foot, and not the fight."""

_FIGURES = re.compile(r"[0-9] (?:ap )?(?:kinetic|energy|explosive|burn|heat|bonus|accuracy|difficulty|hp|armor)", re.I)

_CUES = {
    "weapon": "attack",
    "tech_attack": "tech",
    "stress": "overheat",
    "improvised_attack": "improvised-attack",
    "lock_on": "lock-on",
    **{key: key for key in ("move", "boost", "overcharge", "brace", "stabilize", "ram", "grapple", "overwatch")},
    **{key: key for key in ("hide", "search", "scan", "bolster", "invade", "rest", "structure", *SKILLS)},
}
_CUES_IN_WORDS = {
    r"start of (?:\w+ ){1,3}turns?": "turn-start",
    r"end of (?:each of )?(?:its|their|your|the \w+[’']s) turns?": "turn-end",
    r"structure (?:damage|check)": "structure",
    r"overheat": "overheat",
    r"attacks (?:made )?against|resistance to|when (?:hit|attacked)|is (?:hit|attacked)": "targeted",
    r"\bboosts?\b": "boost",
    r"\bgrappl": "grapple",
    r"\brams?\b": "ram",
    r"bonus damage|accuracy on|(?:its|their|your) (?:\w+ )?attacks": "attack",
}


def item_in(data: Node, tier: int, unapplied: list[str]) -> Item:
    """`unapplied` gains words for each figure that the app does not apply."""
    tags = _tags(data, tier) | _tags_in(data["added_tags"], tier)
    own = _profile(data, tier, unapplied)
    name, kind = data["name"].text, data.first("weapon_type", "tech_type", "type").text.lower()
    item = Item(
        name=name,
        text=own.text or data["description"].plain,
        tags=tags,
        abilities=tuple(file_actions.action_in(each, name, tier) for each in data["actions"]),
        deploys=tuple(file_actions.deployable_in(each, tier) for each in data["deployables"]),
        fits="allowed_types" in data or "mounted_effect" in data,
    )
    if data["profiles"] or data["damage"] or "weapon_type" in data or "mount" in data:
        item = _as_weapon(item, data, own, kind, tier, unapplied)
    elif "tech_type" in data or any(tag in tags for tag in (*_ACTION_TAGS, "recharge", "limited")):
        item = item if item.abilities or item.deploys else _as_action(item, data, own, kind)
    elif item.fits:
        item = _as_mod(item, data, own, tier, unapplied)
    item = _with_bonuses(item, data, tier, unapplied)
    counted_elsewhere = any(data[key] for key in ("bonus", "override", "bonuses"))
    if len(_FIGURES.findall(item.text)) > _figures_played(item) and not counted_elsewhere and not unapplied:
        unapplied.append("the figures in its text")
    return replace(item, cues=_cues(item, data), parts=_parts(data, tier, unapplied))


def _figures_played(item: Item) -> int:
    """How many of the figures in its text could have been applied."""
    abilities = [*item.abilities, *(each for thing in item.deploys for each in thing.abilities)]
    riders = [*item.riders, *(rider for each in abilities for rider in each.riders)]
    harms = sum(isinstance(each.effect, Hurt) for each in riders) + sum(bool(each.damage) for each in abilities)
    return harms + len(item.rules.rolls if item.rules else ()) + len(item.bonuses) + len(item.deploys)


def _tags_in(entries: Node, tier: int) -> dict[str, int | str]:
    tags: dict[str, int | str] = {}
    for each in entries:
        value = at_tier(each["val"], tier).text.removesuffix("+")
        tags[each["id"].text.removeprefix("tg_")] = int(value[:6]) if value.isdecimal() else value or 1
    return tags


def _tags(data: Node, tier: int) -> dict[str, int | str]:
    tags = _tags_in(data["tags"], tier)
    return tags | {"no_attack": 1} if data["no_attack"] and data["actions"] else tags


def _profile(data: Node, tier: int, unapplied: list[str]) -> Profile:
    damage, variable, unread = file_actions.damage_in(data["damage"], tier)
    unapplied += [f"its {each}" for each in unread]
    lines = [lead + detail_of(data[key], tier) for key, lead in _LEADS.items() if data[key]]
    lines += [detail_of(each, tier) for each in data["active_effects"] if not lines]
    effect = detail_of(data["effect"], tier)
    riders = effect_text.riders_in(effect)
    for key, when in _EFFECTS.items():
        read = file_actions.effect_riders(data[key], when, tier) if data[key] else []
        riders += read
        if data[key] and not read:
            unapplied.append(f"what it does {key.replace('_', ' ')}")
    tags, attacks = _tags(data, tier), at_tier(data["attacks"], tier)
    if edge := at_tier(data["accuracy"], tier).number():
        tags["accurate" if edge > 0 else "inaccurate"] = abs(edge)
    return Profile(
        name=data["name"].text,
        text="\n".join([*unread, *lines]),
        damage=damage,
        reach=file_actions.reach_in(data["range"], tier),
        tags=tags,
        variable=variable or (effect_text.DAMAGE_TYPES[:1] if unread else ()),
        riders=tuple(riders),
        bonus=at_tier(data["attack_bonus"], tier).number(),
        attacks=max(1, min(attacks.number(), limits.TURNS)) if attacks.is_number else effect_text.attacks_in(effect),
    )


def _as_weapon(item: Item, data: Node, own: Profile, kind: str, tier: int, unapplied: list[str]) -> Item:
    """A pilot's weapon has no type, and is a melee weapon if it has only a Threat."""
    words = f"{kind} {data['mount'].text.lower()}".split()
    melee = "threat" in own.reach and own.reach.keys() <= {"threat", "thrown"}
    return replace(
        item,
        type=next((each for each in _WEAPON_TYPES if each in words), "melee" if melee else "ranged"),
        size=next((each for each in _SIZES if each in words), ""),
        text=own.text,
        damage=own.damage,
        reach=own.reach,
        tags=item.tags | own.tags,
        variable=own.variable,
        riders=own.riders,
        bonus=own.bonus,
        attacks=own.attacks,
        profiles=tuple(_profile(each, tier, unapplied) for each in data["profiles"]),
    )


def _as_action(item: Item, data: Node, own: Profile, kind: str) -> Item:
    """An NPC's feature says by its tags or its type what it costs."""
    tag = next((each for each in _ACTION_TAGS if each in item.tags), kind)
    ability = Ability(
        item.name,
        text=item.text,
        cost=file_actions.COSTS.get(tag.removesuffix("_action").replace("_", ""), FREE),
        riders=file_actions.self_heat(item.tags.get("heat_self", 0)),
        tags=("tech",) if "tech_type" in data else (),
    )
    if "round" in item.tags and not {"limited", "recharge"} & item.tags.keys():
        ability = replace(ability, uses=item.number("round"), restored="turn")
    if "tech_type" in data and (data["attack_bonus"] or "tech attack" in item.text.lower()):
        edge = int(own.tags.get("accurate", 0)) - int(own.tags.get("inaccurate", 0))
        ability = replace(ability, roll="tech", bonus=own.bonus, edge=edge, riders=ability.riders + own.riders)
    return replace(item, abilities=(ability,))


def _as_mod(item: Item, data: Node, own: Profile, tier: int, unapplied: list[str]) -> Item:
    reaches = file_actions.reach_in(data["added_range"], tier)
    item = replace(
        item, riders=own.riders, weapon_bonuses=tuple(WeaponBonus(to=k, amount=n) for k, n in reaches.items())
    )
    damage, _, unread = file_actions.damage_in(data["added_damage"], tier)
    unapplied += [f"its {each}" for each in unread]
    return replace(item, damage=damage)


def _words(node: Node) -> tuple[str, ...]:
    return tuple(each.text.lower() for each in each_of(node) if each.text.lower() != "any")


def _with_bonuses(item: Item, data: Node, tier: int, unapplied: list[str]) -> Item:
    """Those to plain statistics are counted with the statistics. For a mech, one to a skill is accuracy."""
    is_an_npcs = "origin" in data or data["type"].text in ("Trait", "Reaction")
    item = _with_defences(item, data, unapplied)
    rolls = [edge] if (edge := effect_text.skill_edge_in(item.text)) and not data["bonuses"] else []
    for bonus in data["bonuses"]:
        key, amount = stat_named(bonus["id"].text), at_tier(bonus["val"], tier)
        edge_given = at_tier(bonus["accuracy"], tier).number()
        number = int(amount.fraction()) if amount.is_number else None
        tags = _rolls_of(key, bonus)
        if tags and (edge_given or (key in SKILLS and number and not is_an_npcs)):
            rolls.append(RollChange(tags=tags, edge=edge_given or number or 0))
        elif key == "attack" and number:
            rolls.append(RollChange(tags=tags, bonus=number))
        elif key in _TO_WEAPONS and number and "improvised" not in _words(bonus["weapon_types"]):
            item = replace(item, weapon_bonuses=item.weapon_bonuses + _weapon_bonuses(key, number, bonus))
        elif key in _KEPT_BONUSES and number:
            item = replace(item, bonuses=item.bonuses | {key: number})
        elif key == "mount_accuracy" and number:
            item = replace(item, fits=True, tags=item.tags | {"accurate": number})
        elif key == "no_cascade":
            item = replace(item, bonuses=item.bonuses | {key: 1})
        elif key.removesuffix("_pct") not in (*STATS, "resistance", "immunity") and not _SAID_BY_THE_SHEET.fullmatch(
            key
        ):
            unapplied.append(f"its bonus to {key.replace('_', ' ')}")
    return replace(item, rules=Traits(rolls=tuple(rolls))) if rolls else item


def _rolls_of(key: str, bonus: Node) -> tuple[str, ...]:
    if key in SKILLS:
        return (key,)
    if key == "tech_attack":
        return ("tech",)
    if key in ("attack", "accuracy"):
        return _words(bonus["weapon_types"]) or ("ranged", "melee")
    return ()


def _weapon_bonuses(key: str, amount: int, bonus: Node) -> tuple[WeaponBonus, ...]:
    return tuple(
        WeaponBonus(
            to=to,
            amount=amount,
            types=_words(bonus["weapon_types"]),
            sizes=_words(bonus["weapon_sizes"]),
            damage_types=_words(bonus["damage_types"]),
        )
        for to in ((_words(bonus["range_types"]) if key == "range" else ()) or (key,))
    )


def _with_defences(item: Item, data: Node, unapplied: list[str]) -> Item:
    """Only those that always stand. One that an action gives, or that has a duration, is left to its text."""
    named: dict[str, list[Node]] = {key: each_of(data[key]) for key in ("resistance", "immunity")}
    for bonus in data["bonuses"]:
        named.get(bonus["id"].text, []).extend(each_of(bonus["val"]))
    passive = not item.abilities and not item.type
    for each in (*each_of(data["add_resist"]), *each_of(data["add_immunity"])):
        for key, field in (("resistance", "resist"), ("immunity", "immunity")):
            if passive and each.is_object and each[field] and not each["duration"] and not each["target"]:
                named[key].append(each[field])
    found = dict(zip(named, effect_text.defences_in(item.text) if passive else ([], []), strict=True))
    for key, nodes in named.items():
        for name in (each.text for each in nodes if not each.is_object):
            if words := effect_text.defence_words([name]):
                found[key] += words
            else:
                unapplied.append(f"its {key} to {name}")
    if any(each[key] for each in (data, *data["active_effects"]) for key in ("add_resist", "add_immunity")):
        unapplied += [] if any(found.values()) else ["the resistance or immunity that it gives at times"]
    return replace(
        item, resist=tuple(dict.fromkeys(found["resistance"])), immune=tuple(dict.fromkeys(found["immunity"]))
    )


def _cues(item: Item, data: Node) -> tuple[str, ...]:
    """The moments that the file names, or failing that those that a passive text speaks of."""
    cues: list[str] = []
    for synergy in data["synergies"]:
        narrowed = _words(synergy["weapon_types"]) or _words(synergy["weapon_sizes"])
        for place in _words(synergy["locations"]):
            cues += narrowed if place == "weapon" and narrowed else [_CUES.get(place, "")]
    if not any(cues) and not (item.abilities or item.deploys or item.type):
        cues = [cue for words, cue in _CUES_IN_WORDS.items() if re.search(words, item.text.lower())]
    return tuple(dict.fromkeys(filter(None, cues)))


def _parts(data: Node, tier: int, unapplied: list[str]) -> tuple[Item, ...]:
    """A talent's ranks, or a frame's traits and core system."""
    parts = [item_in(each, tier, unapplied) for each in (*data["ranks"], *data["traits"])]
    core = data["core_system"]
    if not core:
        return tuple(parts)
    passive = {key: core[f"passive_{key}"].value for key in ("name", "effect", "actions", "bonuses", "synergies")}
    if any(passive.values()) or core["deployables"]:
        passive |= {"name": passive["name"] or core["name"].text, "deployables": core["deployables"].value}
        parts.append(item_in(replace(core, value=passive), tier, unapplied))
    name = core["active_name"].text or core["name"].text or "Core power"
    power = Ability(
        name,
        text=detail_of(core["active_effect"], tier),
        cost=file_actions.COSTS.get(squeezed(core["activation"].text), FREE),
        riders=(Rider("use", Tag(name[: limits.NAME_LENGTH], until="scene")),),
    )
    unlocked = tuple(file_actions.action_in(each, name, tier) for each in core["active_actions"])
    if core["active_bonuses"]:
        unapplied.append(f"the bonuses of {name} while it is active")
    others = tuple(each for each in unlocked if each.name != name)
    unlimited = tuple(each.name for each in others)
    return (*parts, Item(name=name, abilities=(power, *others), unlimited=unlimited, core_power=True))
