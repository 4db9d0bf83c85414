"""A Foundry actor of the Twodsix system, for Mneme. Its stored totals are unreliable, so they are worked out again."""

import re

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal, Unreadable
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
_SHORT_LABELS = {own: key for key, own in _CHARACTERISTICS.items()} | {
    "sta": "stamina",
    "lfb": "lifeblood",
    "alt1": "alternative1",
    "alt2": "alternative2",
    "alt3": "alternative3",
}
"""How a skill names its characteristic, in lower case."""
_CLOSE = re.compile(r"melee|reach|natural|unarmed|brawl|blade|bludgeon|^(close|personal)$")
_DISTANT = re.compile(r"ranged|thrown|explosive|launcher|gun|rifle|pistol|heavy weapon|archery")
_DISTANT_NAMES = re.compile(r"(gun|rifle|pistol|carbine|bow|sling|grenade|blast|breath|spit|screech|beam|\bray)s?\b")
_BARE_HANDS = "max(@characteristics.strength.mod, 1)"
"""The damage of the Unarmed weapon that Twodsix gives every actor."""
HIGHEST_SCORE = 99
UNSKILLED = -3
HOSTILE = -1
"""A Foundry token's disposition."""


def recognises(document: Node) -> bool:
    """Every Foundry system has the same envelope. An actor that does not name its system is told by its scores."""
    if "items" not in document or not _data(document).is_object:
        return False
    if made_by := _system_of(document):
        return made_by == "twodsix"
    scores = _data(document)["characteristics"]
    return all(key in scores for key in _PHYSICAL)


def _system_of(actor: Node) -> str:
    return actor["_stats"]["systemId"].text or actor["flags"]["exportSource"]["system"].text


def _need_a_fighter(actor: Node) -> None:
    made_by = _system_of(actor)
    if made_by not in ("twodsix", ""):
        raise actor.fault(f"it is a Foundry actor of {made_by[:40]}, not one of Twodsix")
    name = actor["name"].text[:60] or "This actor"
    kind = actor["type"].text[:40].replace("-", " ") or "thing of no known type"
    if kind not in ("traveller", "animal"):
        raise Unreadable(
            f"{actor.source}: {name} is a Twodsix {kind}. The app imports a traveller or an animal, not a {kind}. "
            "To have it in a fight, add an NPC with its HP, Armor and weapon"
        )
    if not _data(actor)["characteristics"]:
        raise actor.fault(f"{name} has no characteristics, such as Strength. Export it from Foundry again")


def read(actor: Node) -> Parcel:
    _need_a_fighter(actor)
    system = _data(actor)
    kind = actor["type"].text
    name = actor["name"].text
    hostile = kind == "animal" or actor.first("prototypeToken", "token")["disposition"].number() == HOSTILE
    remarks = Remarks()
    taken_for = "an NPC, being an animal or hostile" if hostile else "a PC"
    remarks.say(f"{name} is taken to be {taken_for}")

    skills = _items(actor, "skills")
    # Bare hands come last, so that they are the main weapon only of one who has no other.
    weapons = sorted(_items(actor, "weapon"), key=lambda each: _data(each)["damage"].text == _BARE_HANDS)
    scores = system["characteristics"]
    values = _scores(name, scores, remarks)
    values |= _health(name, system, remarks)
    values["armor"] = _armor(name, system, _items(actor, "armor"), remarks)
    values["load"] = system["encumbrance"]["value"].fraction()
    values["medic"] = UNSKILLED
    levels = {each["name"].text: _data(each)["value"].number() for each in skills}
    trained = {skill: level for skill, level in levels.items() if level >= 0}
    values |= {_SKILLS[skill.lower()]: level for skill, level in trained.items() if skill.lower() in _SKILLS}
    attacks = [_attack(each, skills, scores, hostile, remarks) for each in weapons]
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


def _scores(name: str, scores: Node, remarks: Remarks) -> dict[str, Value]:
    given = {own: scores[key]["value"].number() for key, own in _CHARACTERISTICS.items() if key in scores}
    values: dict[str, Value] = {own: min(score, HIGHEST_SCORE) for own, score in given.items()}
    if values != given:
        remarks.say(f"The characteristics of {name} are cut to {HIGHEST_SCORE}. Its HP is their full sum")
        values["hp_max"] = sum(scores[key]["value"].number() for key in _PHYSICAL)
    return values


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


def _modifier(scores: Node, characteristic: str) -> int:
    return scores[characteristic]["value"].number(7) // 3 - 2


def _roll_of(weapon: Node, remarks: Remarks) -> str:
    """Melee or ranged. An animal's own weapons say neither: they have a range of 0, or of "?" if they carry."""
    data = _data(weapon)
    for key in ("weaponType", "associatedSkillName", "rangeBand", "range"):
        words = data[key].text.lower()
        if _CLOSE.search(words):
            return "melee"
        if _DISTANT.search(words):
            return "ranged"
    name = weapon["name"].text
    distances = {data["range"].text.lower(), data["rangeBand"].text.lower()} - {"", "0", "none"}
    roll = "ranged" if distances or _DISTANT_NAMES.search(name.lower()) else "melee"
    if data["damage"].text != _BARE_HANDS:
        remarks.say(f"{name} is taken to be a {roll} weapon")
    return roll


def _damage_type(weapon: Node, remarks: Remarks) -> str:
    kind = _data(weapon)["damageType"].text.lower()
    if kind in _DAMAGE_TYPES:
        return kind
    if kind not in ("", "none", "ballistic"):
        remarks.say(f"Mneme has no {kind[:40]} damage, so that of {weapon['name'].text} is piercing")
    return "piercing"


def _attack(weapon: Node, skills: list[Node], scores: Node, hostile: bool, remarks: Remarks) -> Ability:
    data = _data(weapon)
    name = weapon["name"].text
    written = data["damage"].text
    if written == _BARE_HANDS:
        written = str(max(_modifier(scores, "strength"), 1))
    about = []
    try:
        amount = parse_amount(written)
    except Refusal:
        damage = ""
        remarks.say(f'The damage of {name}, "{written[:40]}", is not dice, and is kept as text')
        if written:
            about.append(f"Damage {written}")
    else:
        damage = f"{amount} {_damage_type(weapon, remarks)}"
    if data["range"].text not in ("", "0", "?"):
        about.append(f"Range {data['range'].text}")
    if data["armorPiercing"].text not in ("", "0"):
        about.append(f"AP {data['armorPiercing'].text}")
    if not hostile:
        about.append(f"Skill {_skill_of(weapon, skills)['value'].number(UNSKILLED)}")
    if features := data["features"].plain:
        about.append(features)
    return Ability(name, _roll_of(weapon, remarks), damage=damage, text=", ".join(about))


def _skill_modifier(skill: Node, attack: Ability, scores: Node) -> int:
    """That of the skill's own characteristic, which may be NONE. If the file does not say, the attack decides."""
    if "characteristic" not in skill:
        return _modifier(scores, "strength" if attack.roll == "melee" else "dexterity")
    characteristic = _SHORT_LABELS.get(skill["characteristic"].text.lower())
    return _modifier(scores, characteristic) if characteristic else 0


def _main_weapon(weapon: Node, attack: Ability, skill: Node, scores: Node, hostile: bool) -> dict[str, Value]:
    """The first weapon is the one that an exchange uses unless another is picked."""
    dice, _, kind = attack.damage.partition(" ")
    level = skill["value"].number(UNSKILLED)
    piercing = _data(weapon)["armorPiercing"]
    modifier = _skill_modifier(skill, attack, scores)
    values: dict[str, Value] = {"competence": level + modifier} if hostile else {"weapon_skill": level}
    return values | {
        "weapon": dice,
        "weapon_type": kind or "piercing",
        "weapon_ap": piercing.number() if piercing.is_number else 0,
    }
