"""What a roster's columns can mean, and which meaning a heading suggests."""

import re
import unicodedata

from tablecompanion.core.base.formula import names_in
from tablecompanion.core.model.imports import UNDECIDED
from tablecompanion.core.model.pack import Pack

SKIP = ""
NOTE = ":note"
NAME = ":name"
SIDE = ":side"
IS_PLAYER = ":is-player"
IS_ENEMY = ":is-enemy"
KIND = ":kind"
COUNT = ":count"
GROUP = ":group"
CONDITIONS = ":conditions"
SECRET = ":secret"
ALIAS = ":alias"
OUT = ":out"
HEALTH_LEFT = ":health-left"
DAMAGE_TAKEN = ":damage-taken"
ARRIVES = ":arrives"
SAVES = ":saves"
ATTACK = ":attack"
TO_HIT = ":to-hit"
ATTACK_DAMAGE = ":attack-damage"
DAMAGE_BONUS = ":damage-bonus"
DAMAGE_TYPE = ":damage-type"
MODIFIER_OF = ":modifier-of:"
"""This is followed by the id of a score. Any other meaning is the id of one of the pack's values."""

ATTACK_PARTS = (ATTACK, TO_HIT, ATTACK_DAMAGE, DAMAGE_BONUS, DAMAGE_TYPE)

_CREATURES = "character combatant creature monster enemy npc pc unit model partymember member hero char mech"
NAME_HEADINGS = (
    "name",
    " ".join(f"{word}name" for word in _CREATURES.split()) + " names fullname",
    f"{_CREATURES} callsign playercharacter",
    "characters combatants creatures monsters enemies foes npcs pcs partymembers heroes playercharacters",
    "player players playername",
)
"""The best come first: beside a character's name, Player is the person at the table."""

# For each meaning, its name in the preview and the headings that suggest it. A group's name comes from the pack.
_DETAILS = {
    NAME: ("Name", " ".join(NAME_HEADINGS)),
    SIDE: ("Side", "side team group faction allegiance"),
    IS_PLAYER: ("Is a player", "isplayer ispc isaplayer"),
    IS_ENEMY: ("Is an enemy", "isenemy isnpc ismonster isanenemy hostile"),
    KIND: ("Kind", "kind type pcnpc npcpc pcornpc playernpc playerornpc playermonster playerenemy"),
    COUNT: ("How many", "count quantity qty howmany copies"),
    CONDITIONS: ("Conditions", "conditions condition status statuses"),
    SECRET: ("Secret", "secret issecret hidden ishidden hiddenfromplayers"),
    ALIAS: ("Name for players", "nameforplayers"),
    OUT: ("Out of play", "out dead"),
    ARRIVES: ("Arrives in round", "arrives arrivesinround"),
    GROUP: ("", "mob composite"),
    NOTE: ("Keep in the note", "note notes comment comments description"),
    SKIP: ("Leave out", ""),
}
_ATTACK_DETAILS = {
    ATTACK: ("Attack", "attack atk attacks attackname weapon weapons weaponname"),
    TO_HIT: (
        "To hit",
        "tohit hit hitbonus hitmod hitmodifier tohitbonus tohitmod tohitmodifier attacktohit attackbonus attackmod "
        "attackmodifier attackroll attackdm atkbonus atkmod",
    ),
    ATTACK_DAMAGE: (
        "Attack damage",
        "damage dmg dam attackdamage attackdmg atkdmg weapondamage weapondmg damagedice dmgdice damageroll",
    ),
    DAMAGE_BONUS: ("Damage bonus", "damagebonus damagemod damagemodifier dmgbonus dmgmod dambonus"),
    DAMAGE_TYPE: ("Damage type", "damagetype dmgtype attackdamagetype"),
}
_HEALTH = "hp health hitpoints hits hitpts avghp averagehp hpavg averagehitpoints"
_HEALTH_NOW = "currenthp currenthealth currenthitpoints hpcurrent curhp currhp hpleft hpremaining remaininghp"
_HEALTH_MOST = "maxhp hpmax maxhealth maxhitpoints maximumhp hitpointmaximum hitpointsmax healthmax totalhp"
_HEALTH_LOST = "damagetaken dmgtaken wounds hplost"
_SAVES = "saves savingthrows"
_SPELLED_OUT = {
    "ac": "armorclass armourclass",
    "armor": "armour",
    "initiative": "init ini",
    "temp_hp": "temporaryhealth temporaryhitpoints temphitpoints hptemp thp",
    "e_defense": "edefence",
    "evasion": "evade",
    "defend": "defence defense",
    "speed": "spd movement walk walkspeed walkingspeed",
    "attacks": "numattacks numberofattacks noofattacks attacksperround",
    "level": "lvl lv characterlevel",
    "cr": "challenge challengerating",
    "xp": "exp experience experiencepoints challengexp",
    "hit_dice": "hd hpformula hproll hitpointsroll hitpointdice",
    "resist": "resistance resistances damageresistance damageresistances resistantto",
    "immune": "immunity immunities damageimmunity damageimmunities conditionimmunity conditionimmunities",
    "vulnerable": "vulnerability vulnerabilities damagevulnerability damagevulnerabilities weaknesses",
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "end": "endurance",
    "int": "intelligence intellect",
    "wis": "wisdom",
    "cha": "charisma",
    "edu": "education",
    "soc": "social socialstanding",
}
_MODIFIER_WORDS = ("mod", "modifier", "bonus", "dm")
_WHICH_ATTACK = re.compile(r"[0-9]+|melee|ranged")


def squeezed(words: str) -> str:
    """Without case, accents, punctuation or an aside in brackets, unless the aside changes the meaning."""
    letters = unicodedata.normalize("NFKD", words[:200].casefold())
    return "".join(filter(str.isalnum, re.sub(r"\((?!max|cur|temp|mod|bonus|taken).*\)", "", letters)))


def modifier_formula(pack: Pack, score: str) -> str:
    """How the game works out a score's modifier: as its DM, or as its save is unless another is given."""
    for key in (f"{score}_dm", f"{score}_save"):
        if key in pack.values and score in names_in(pack.values[key].formula):
            return pack.values[key].formula
    return ""


def bonus_for(pack: Pack, key: str) -> str:
    """The value that is added to the roll for this one, as Initiative bonus is for Initiative."""
    bonus = pack.values.get(f"{key}_bonus")
    return f"{key}_bonus" if bonus and bonus.settable else ""


def damage_taken_in(pack: Pack) -> str:
    track = pack.tracks[0]
    return track.value if track.fills else DAMAGE_TAKEN


def attack_rolls(pack: Pack) -> list[str]:
    """None, in a game where an attack has no damage of its own."""
    return [key for key, roll in pack.rolls.items() if roll.attack and pack.tracks]


def meanings_in(pack: Pack) -> dict[str, str]:
    meanings = {key: name or pack.group_name for key, (name, _) in _DETAILS.items()}
    if pack.tracks and pack.tracks[0].fills:
        meanings[HEALTH_LEFT] = "Health left"
    if attack_rolls(pack):
        meanings |= {key: name for key, (name, _) in _ATTACK_DETAILS.items()}
    own = {key: spec for key, spec in pack.values.items() if spec.settable and spec.of != "scene" and not spec.hidden}
    meanings |= {key: spec.name for key, spec in own.items()}
    if pack.tracks:
        meanings[damage_taken_in(pack)] = "Damage taken"
    meanings |= {MODIFIER_OF + key: f"{spec.name} modifier" for key, spec in own.items() if modifier_formula(pack, key)}
    if any(key.endswith("_save") for key in own):
        meanings[SAVES] = "Saving throws"
    return meanings


def can_repeat(pack: Pack, meaning: str) -> bool:
    """Whether several columns can have the meaning, as Damage Immunities and Condition Immunities do."""
    if meaning in pack.values:
        return pack.values[meaning].type == "words"
    return meaning in (NOTE, SKIP, UNDECIDED, *ATTACK_PARTS)


def headings_in(pack: Pack) -> dict[str, str]:
    """The meaning of each known heading, squeezed. A value's id wins over the details, and they over its name."""
    meanings = meanings_in(pack)
    values = [key for key in meanings if key in pack.values]
    known = {word: key for key, (_, words) in _ATTACK_DETAILS.items() for word in words.split()}
    known |= dict.fromkeys(_SAVES.split(), SAVES)
    known = {word: key for word, key in known.items() if key in meanings}
    for key in values:
        known |= _longer_headings(pack, key)
    if pack.tracks:
        track = pack.tracks[0]
        known |= dict.fromkeys(_HEALTH.split(), track.limit if track.fills else track.value)
        known |= dict.fromkeys(_HEALTH_NOW.split(), HEALTH_LEFT if track.fills else track.value)
        known |= dict.fromkeys(_HEALTH_MOST.split(), track.limit)
        known |= dict.fromkeys(_HEALTH_LOST.split(), damage_taken_in(pack))
    known |= {squeezed(name): key for key in values for name in (pack.values[key].short, pack.values[key].name)}
    known |= {word: key for key, (_, words) in _DETAILS.items() for word in words.split()}
    known[squeezed(pack.group_name)] = GROUP
    known |= {squeezed(key): key for key in values}
    return {word: key for word, key in known.items() if word and key in meanings}


def _longer_headings(pack: Pack, key: str) -> dict[str, str]:
    """Such as Dexterity, Dex Score, Dex Mod and Dexterity Saving Throw."""
    spec = pack.values[key]
    modifier = MODIFIER_OF + key if modifier_formula(pack, key) else bonus_for(pack, key)
    if not modifier and spec.low < 0 and not spec.optional:
        modifier = key  # It is a modifier itself, as Hull is.
    found: dict[str, str] = {}
    for word in (squeezed(key), squeezed(spec.name), *_SPELLED_OUT.get(key, "").split()):
        found |= dict.fromkeys((word, f"{word}score", f"{word}value", f"base{word}"), key)
        if modifier:
            found |= {word + ending: modifier for ending in _MODIFIER_WORDS}
        if f"{key}_save" in pack.values:
            found |= {word + ending: f"{key}_save" for ending in ("save", "savingthrow", "savebonus")}
    return found


def which_attack(heading: str) -> str:
    """What tells one attack's columns from another's: the 2 of Attack 2 Damage, or the first word of Melee To Hit."""
    return "".join(_WHICH_ATTACK.findall(squeezed(heading)))


def meaning_of(heading: str, known: dict[str, str]) -> str:
    """By the heading alone. `known` is from `headings_in`."""
    word = squeezed(heading)
    if word in known:
        return known[word]
    bare = _WHICH_ATTACK.sub("", word)
    if bare != word and TO_HIT in known.values():
        for meaning, (_, words) in _ATTACK_DETAILS.items():
            if bare in words.split():
                return meaning
    return NOTE
