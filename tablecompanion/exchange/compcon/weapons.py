"""A weapon's attacks, with all that its tags, its mod and its owner's bonuses do to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablecompanion.core.base.words import capital, counted
from tablecompanion.core.model.effects import Remind
from tablecompanion.core.model.state import Ability, Facts, Rider
from tablecompanion.exchange.compcon.file_actions import reach_words, self_heat
from tablecompanion.exchange.compcon.items import Item, Profile, WeaponBonus

_AREAS = {"blast", "burst", "cone", "line"}
_ADDING_UP = ("accurate", "inaccurate", "knockback")
_TYPE_WORDS = {"cqb": "CQB weapon", "melee": "melee weapon", "ranged": "weapon"}
_FOR_THE_TABLE = {
    "ordnance": "Ordnance: fire it before anything else in the turn, and not at whoever it is Engaged with.",
    "arcing": "Arcing: it needs no line of sight.",
    "sidearm": "Sidearm: it can Fight as a quick action.",
    "archaic": "Archaic: it cannot harm a mech.",
}


def attacks_of(name: str, weapon: Item, fitted: Sequence[Item], bonuses: Sequence[WeaponBonus]) -> list[Ability]:
    """One for each of its profiles. `fitted` are its mod and its mount's bonuses."""
    if "no_attack" in weapon.tags:
        return []
    every_bonus = [*bonuses, *(bonus for each in fitted for bonus in each.weapon_bonuses)]
    attacks = []
    for profile in weapon.profiles or (weapon,):
        title = name if profile is weapon else f"{name}, {profile.name}"
        attacks.append(_attack(title, weapon, _bettered(weapon, _whole(weapon, profile, fitted), every_bonus)))
    return attacks


def _whole(weapon: Item, profile: Profile, fitted: Sequence[Item]) -> Profile:
    tags, riders, damage = weapon.tags | profile.tags, profile.riders, [profile.damage]
    if profile is not weapon:
        profile = replace(profile, text=f"{weapon.text} {profile.text}".strip(), bonus=profile.bonus or weapon.bonus)
        riders += weapon.riders
    for each in fitted:
        riders += each.riders
        damage.append(each.damage)
        for tag, value in each.tags.items():
            if tag in _ADDING_UP:
                tags[tag] = _number(tags, tag) + each.number(tag)
            elif tag == "heat_self":
                riders += self_heat(value)
            elif tag not in ("limited", "ai"):
                tags[tag] = value
    return replace(profile, tags=tags, riders=riders, damage=" ".join(filter(None, damage)))


def _number(tags: dict[str, int | str], tag: str) -> int:
    return Profile(tags=tags).number(tag)


def _bettered(weapon: Item, profile: Profile, bonuses: Sequence[WeaponBonus]) -> Profile:
    for bonus in bonuses:
        narrowings = (
            (bonus.types, [weapon.type]),
            (bonus.sizes, [weapon.size]),
            (bonus.damage_types, profile.damage.split()),
        )
        if any(wanted and set(wanted).isdisjoint(own) for wanted, own in narrowings):
            continue
        if bonus.to in profile.reach:
            profile = replace(profile, reach=profile.reach | {bonus.to: profile.reach[bonus.to] + bonus.amount})
        elif bonus.to == "knockback" and "knockback" in profile.tags:
            profile = replace(profile, tags=profile.tags | {"knockback": profile.number("knockback") + bonus.amount})
        elif bonus.to == "damage" and profile.damage:
            amount, _, rest = profile.damage.partition(" ")
            profile = replace(profile, damage=f"{amount}{bonus.amount:+} {rest}".strip())
    return profile


def _attack(name: str, weapon: Item, profile: Profile) -> Ability:
    tags = profile.tags
    options: Facts = {tag: 1 for tag in ("ap", "smart", "seeking", "overkill") if tag in tags}
    if _AREAS & profile.reach.keys():
        options["area"] = 1
    if profile.number("reliable"):
        options["reliable"] = min(99, profile.number("reliable"))
    riders = profile.riders + self_heat(tags.get("heat_self", 0))
    if spaces := profile.number("knockback"):
        riders += (Rider("hit", Remind(f"{{name}} may knock {{target_name}} back {counted(spaces, 'space')}")),)
    thrown = {"thrown": profile.number("thrown")} if profile.number("thrown") else {}
    what = capital(f"{weapon.size} {_TYPE_WORDS.get(weapon.type, weapon.type)}.") if weapon.size else ""
    told = [what, *(words for tag, words in _FOR_THE_TABLE.items() if tag in tags), profile.text]
    return Ability(
        name,
        "melee" if weapon.type == "melee" else "ranged",
        bonus=profile.bonus,
        edge=profile.number("accurate") - profile.number("inaccurate"),
        damage=profile.damage,
        options=options,
        text=" ".join(filter(None, told)),
        riders=riders,
        cost=profile.cost or weapon.cost or ("full" if weapon.size == "superheavy" else ""),
        reach=reach_words(profile.reach | thrown),
        uses=int("loading" in tags),
        restored="reload" if "loading" in tags else "long-rest",
        tags=tuple(filter(None, (weapon.type, weapon.size, "ordnance" if "ordnance" in tags else ""))),
        attacks=profile.attacks,
        follows=weapon.size == "auxiliary",
        variable=profile.variable,
    )
