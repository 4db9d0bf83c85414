"""A Foundry actor of the Twodsix system, for Mneme. Its stored totals are unreliable, so they are worked out again."""

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.state import Ability, Feature, Value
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
_PHYSICAL = ("strength", "dexterity", "endurance")
_MENTAL = ("intelligence", "education", "socialStanding")
_LIFE = ("stamina", "lifeblood")
_SKILLS = {"medic": "medic", "medicine": "medic", "zero-g": "zero_g_skill"}
_DAMAGE_TYPES = ("piercing", "slashing", "bludgeoning")
UNSKILLED = -3
HOSTILE = -1
"""A Foundry token's disposition."""


def recognises(document: Node) -> bool:
    return "items" in document and ("system" in document or "data" in document)


def read(actor: Node) -> Parcel:
    system = _data(actor)
    made_by = actor["_stats"]["systemId"].text or actor["flags"]["exportSource"]["system"].text
    if made_by not in ("twodsix", "") or not system["characteristics"]:
        raise actor.fault(f"it is a Foundry actor of {made_by or 'an unknown system'}, not one of Twodsix")
    kind = actor["type"].text
    if kind not in ("traveller", "animal"):
        raise actor["type"].fault(f"only a traveller or an animal can fight, not a {kind[:40]}")
    name = actor["name"].text
    hostile = kind == "animal" or actor.first("prototypeToken", "token")["disposition"].number() == HOSTILE
    remarks = Remarks()
    taken_for = "an NPC, being an animal or hostile" if hostile else "a PC"
    remarks.say(f"{name} is taken to be {taken_for}")

    skills = _items(actor, "skills")
    weapons = _items(actor, "weapon")
    scores = system["characteristics"]
    values: dict[str, Value] = {
        own: scores[key]["value"].number() for key, own in _CHARACTERISTICS.items() if key in scores
    }
    values |= _health(name, system, remarks)
    values["armor"] = _armor(name, system, _items(actor, "armor"), remarks)
    values["load"] = system["encumbrance"]["value"].fraction()
    values["medic"] = UNSKILLED
    levels = {each["name"].text: _data(each)["value"].number() for each in skills}
    trained = {skill: level for skill, level in levels.items() if level >= 0}
    values |= {_SKILLS[skill.lower()]: level for skill, level in trained.items() if skill.lower() in _SKILLS}
    attacks = [_attack(each, skills, hostile, remarks) for each in weapons]
    if weapons:
        values |= _main_weapon(weapons[0], attacks[0], _skill_of(weapons[0], skills), scores, hostile)

    gear = [each["name"].text for each in actor["items"] if each["type"].text not in ("skills", "weapon")]
    texts = {"Skills": ", ".join(f"{skill} {level}" for skill, level in trained.items()), "Gear": ", ".join(gear)}
    arrival = Arrival(
        name,
        kind="npc" if hostile else "pc",
        values=values,
        attacks=tuple(attacks),
        features=tuple(Feature(title, "Sheet", text) for title, text in texts.items() if text),
        note=remarks.note(name, *(system[key].plain for key in ("description", "bio", "notes"))),
        origin=f"foundry:{actor['_id'].text}" if actor["_id"].text else "",
    )
    return Parcel(actor.source, f"A Twodsix {kind}", arrivals=(arrival,), remarks=tuple(remarks))


def _items(actor: Node, kind: str) -> list[Node]:
    return [each for each in actor["items"] if each["type"].text == kind]


def _data(item: Node) -> Node:
    return item.first("system", "data")


def _health(name: str, system: Node, remarks: Remarks) -> dict[str, Value]:
    """Twodsix takes wounds off characteristics. Mneme counts them as damage."""

    def total(keys: tuple[str, ...], field: str) -> int:
        return sum(system["characteristics"][key][field].number() for key in keys)

    stored = system["hits"]["max"].number()
    physical = total(_PHYSICAL, "value")
    if stored and stored == total(_LIFE, "value") and stored != physical:
        remarks.say(f"{name} uses Stamina and Lifeblood, so its HP is their sum, {stored}")
        return {"hp_max": stored, "damage": total(_LIFE, "damage")}
    if stored and stored != physical:
        remarks.say(f"{name} stores {stored} hits. Its HP is Str + Dex + End, {physical}")
    mental = {f"{_CHARACTERISTICS[key]}_damage": total((key,), "damage") for key in _MENTAL}
    return {"damage": total(_PHYSICAL, "damage"), **mental}


def _armor(name: str, system: Node, suits: list[Node], remarks: Remarks) -> int:
    if not suits:
        return system["primaryArmor"]["value"].number()
    total = 0
    for suit in suits:
        armor = _data(suit)["armor"]
        if _data(suit)["equipped"].text == "equipped":
            total += armor.number()
        else:
            remarks.say(f"{name} is not wearing {suit['name'].text}, so its armor {armor.text} is left out")
    return total


def _skill_of(weapon: Node, skills: list[Node]) -> Node:
    """A weapon refers to its skill by id or by name. With no such skill, the node is empty."""
    wanted = {_data(weapon)["skill"].text, _data(weapon)["associatedSkillName"].text} - {""}
    for skill in skills:
        if wanted & {skill["_id"].text, skill["name"].text}:
            return _data(skill)
    return _data(Node(weapon.source))


def _attack(weapon: Node, skills: list[Node], hostile: bool, remarks: Remarks) -> Ability:
    data = _data(weapon)
    name = weapon["name"].text
    described = " ".join(data[key].text for key in ("weaponType", "range", "associatedSkillName"))
    kind = data["damageType"].text.lower()
    if kind not in _DAMAGE_TYPES:
        kind = "piercing"
    written = data["damage"].text
    about = []
    try:
        damage = f"{parse_amount(written)} {kind}"
    except Refusal:
        damage = ""
        remarks.say(f'The damage of {name}, "{written[:40]}", is not dice, and is kept as text')
        if written:
            about.append(f"Damage {written}")
    if data["range"].text:
        about.append(f"Range {data['range'].text}")
    if data["armorPiercing"].text not in ("", "0"):
        about.append(f"AP {data['armorPiercing'].text}")
    if not hostile:
        about.append(f"Skill {_skill_of(weapon, skills)['value'].number(UNSKILLED)}")
    if features := data["features"].plain:
        about.append(features)
    roll = "melee" if "melee" in described.lower() else "ranged"
    return Ability(name, roll, damage=damage, text=", ".join(about))


def _main_weapon(weapon: Node, attack: Ability, skill: Node, scores: Node, hostile: bool) -> dict[str, Value]:
    """The first weapon is the one that an exchange uses unless another is picked."""
    dice, _, kind = attack.damage.partition(" ")
    level = skill["value"].number(UNSKILLED)
    piercing = _data(weapon)["armorPiercing"]
    characteristic = "strength" if attack.roll == "melee" else "dexterity"
    modifier = scores[characteristic]["value"].number(7) // 3 - 2
    values: dict[str, Value] = {"competence": level + modifier} if hostile else {"weapon_skill": level}
    return values | {
        "weapon": dice,
        "weapon_type": kind or "piercing",
        "weapon_ap": piercing.number() if piercing.is_number else 0,
    }
