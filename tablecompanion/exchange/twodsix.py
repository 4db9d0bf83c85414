"""A Foundry actor of the Twodsix system, for Mneme. Its stored totals are unreliable, so they are worked out again."""

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.state import Attack, Feature, Value
from tablecompanion.exchange.document import Node, Remarks

GAME = "mneme"
_CHARACTERISTICS = {
    "strength": "str",
    "dexterity": "dex",
    "endurance": "end",
    "intelligence": "int",
    "education": "edu",
    "socialStanding": "soc",
    "psionicStrength": "psi",
}
_PHYSICAL, _LIFE = ("strength", "dexterity", "endurance"), ("stamina", "lifeblood")
_SKILLS = {"medic": "medic", "medicine": "medic", "zero-g": "zero_g_skill"}
_DAMAGE_TYPES = ("piercing", "slashing", "bludgeoning")
UNSKILLED, HOSTILE = -3, -1


def recognises(document: Node) -> bool:
    return "items" in document and ("system" in document or "data" in document)


def read(actor: Node) -> Parcel:
    system, remarks = actor.first("system", "data"), Remarks()
    made_by = actor["_stats"]["systemId"].text or actor["flags"]["exportSource"]["system"].text
    if made_by not in ("twodsix", "") or not system["characteristics"]:
        raise actor.fault(f"it is a Foundry actor of {made_by or 'an unknown system'}, not one of Twodsix")
    if actor["type"].text not in ("traveller", "animal"):
        raise actor["type"].fault(f"only a traveller or an animal can fight, not a {actor['type'].text[:40]}")
    name, animal = actor["name"].text, actor["type"].text == "animal"
    hostile = animal or actor.first("prototypeToken", "token")["disposition"].number() == HOSTILE
    remarks.say(f"{name} is taken to be {'an NPC, being an animal or hostile' if hostile else 'a PC'}")
    items = {
        kind: [each for each in actor["items"] if each["type"].text == kind] for kind in ("skills", "weapon", "armor")
    }
    scores = system["characteristics"]
    values: dict[str, Value] = {
        own: scores[key]["value"].number() for key, own in _CHARACTERISTICS.items() if key in scores
    }
    values |= _health(name, system, remarks) | {"armor": _armor(name, system, items["armor"], remarks)}
    values |= {"load": system["encumbrance"]["value"].fraction(), "medic": UNSKILLED}
    levels = {each["name"].text: _data(each)["value"].number() for each in items["skills"]}
    values |= {
        _SKILLS[skill.lower()]: level for skill, level in levels.items() if skill.lower() in _SKILLS and level >= 0
    }
    attacks = [_attack(each, items["skills"], hostile, remarks) for each in items["weapon"]]
    if attacks:
        values |= _main_weapon(
            items["weapon"][0], attacks[0], _skill_of(items["weapon"][0], items["skills"]), scores, hostile
        )
    skills = ", ".join(f"{skill} {level}" for skill, level in levels.items() if level >= 0)
    gear = ", ".join(each["name"].text for each in actor["items"] if each["type"].text not in ("skills", "weapon"))
    arrival = Arrival(
        name,
        "npc" if hostile else "pc",
        values=values,
        attacks=tuple(attacks),
        features=tuple(Feature(title, "Sheet", text) for title, text in (("Skills", skills), ("Gear", gear)) if text),
        note=remarks.note(name, *(system[key].plain for key in ("description", "bio", "notes"))),
        origin=actor["_id"].text and f"foundry:{actor['_id'].text}",
    )
    return Parcel(actor.source, f"A Twodsix {actor['type'].text}", (arrival,), tuple(remarks))


def _data(item: Node) -> Node:
    return item.first("system", "data")


def _health(name: str, system: Node, remarks: Remarks) -> dict[str, Value]:
    """Twodsix takes wounds off characteristics. Mneme counts them as damage."""

    def total(keys: tuple[str, ...], field: str) -> int:
        return sum(system["characteristics"][key][field].number() for key in keys)

    stored = system["hits"]["max"].number()
    if stored and stored == total(_LIFE, "value") != total(_PHYSICAL, "value"):
        remarks.say(f"{name} uses Stamina and Lifeblood, so its HP is their sum, {stored}")
        return {"hp_max": stored, "damage": total(_LIFE, "damage")}
    if stored not in (0, total(_PHYSICAL, "value")):
        remarks.say(f"{name} stores {stored} hits. Its HP is Str + Dex + End, {total(_PHYSICAL, 'value')}")
    mental = {
        f"{_CHARACTERISTICS[key]}_damage": total((key,), "damage")
        for key in ("intelligence", "education", "socialStanding")
    }
    return {"damage": total(_PHYSICAL, "damage"), **mental}


def _armor(name: str, system: Node, suits: list[Node], remarks: Remarks) -> int:
    worn = [each for each in suits if _data(each)["equipped"].text == "equipped"]
    for each in suits:
        if each not in worn:
            remarks.say(
                f"{name} is not wearing {each['name'].text}, so its armor {_data(each)['armor'].text} is left out"
            )
    return sum(_data(each)["armor"].number() for each in worn) if suits else system["primaryArmor"]["value"].number()


def _skill_of(weapon: Node, skills: list[Node]) -> Node:
    named = _data(weapon)["skill"].text, _data(weapon)["associatedSkillName"].text
    found = (each for each in skills if {each["_id"].text, each["name"].text} & set(filter(None, named)))
    return _data(next(found, Node(weapon.source)))


def _attack(weapon: Node, skills: list[Node], hostile: bool, remarks: Remarks) -> Attack:
    data, name = _data(weapon), weapon["name"].text
    melee = "melee" in " ".join(data[key].text for key in ("weaponType", "range", "associatedSkillName")).lower()
    kind = data["damageType"].text.lower()
    try:
        damage = f"{parse_amount(data['damage'].text)} {kind if kind in _DAMAGE_TYPES else 'piercing'}"
    except Refusal:
        damage = ""
        remarks.say(f'The damage of {name}, "{data["damage"].text[:40]}", is not dice, and is kept as text')
    about = {
        "Damage": "" if damage else data["damage"].text,
        "Range": data["range"].text,
        "AP": data["armorPiercing"].text,
    }
    about["Skill"] = "" if hostile else str(_skill_of(weapon, skills)["value"].number(UNSKILLED))
    words = [f"{title} {text}" for title, text in about.items() if text and (title, text) != ("AP", "0")]
    return Attack(
        name,
        "melee" if melee else "ranged",
        damage=damage,
        text=", ".join(filter(None, (*words, data["features"].plain))),
    )


def _main_weapon(weapon: Node, attack: Attack, skill: Node, scores: Node, hostile: bool) -> dict[str, Value]:
    """The first weapon is the one that an exchange uses unless another is picked."""
    dice, _, kind = attack.damage.partition(" ")
    level, piercing = skill["value"].number(UNSKILLED), _data(weapon)["armorPiercing"]
    score = scores["strength" if attack.roll == "melee" else "dexterity"]["value"].number(7)
    values: dict[str, Value] = {"competence": level + score // 3 - 2} if hostile else {"weapon_skill": level}
    return values | {
        "weapon": dice,
        "weapon_type": kind or "piercing",
        "weapon_ap": piercing.number() if piercing.is_number else 0,
    }
