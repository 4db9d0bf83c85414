"""One invented monster, the Bog Tyrant, in each format that holds a 5E stat block."""

import copy

BITE = (
    "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 13 (2d8 + 4) piercing damage plus 3 (1d6) acid "
    "damage. If the target is a creature, it must succeed on a DC 14 Strength saving throw or be knocked prone."
)
SPEW = (
    "The tyrant spews mire in a 30-foot cone. Each creature in that area must make a DC 14 Dexterity saving throw, "
    "taking 21 (6d6) acid damage on a failed save, or half as much damage on a successful one."
)
MULTIATTACK = "The tyrant makes two bite attacks."
SNAP = "The tyrant makes one bite attack."
LURK = "The tyrant has advantage on checks to hide in mud."

TEXT_2014 = f"""Bog Tyrant
Large monstrosity, neutral evil
Armor Class 15 (natural armor)
Hit Points 85 (10d10 + 30)
Speed 20 ft., swim 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 16 (+3) 6 (−2) 12 (+1) 7 (−2)
Saving Throws Con +6, Wis +4
Damage Resistances cold
Damage Immunities acid
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 11
Languages —
Challenge 5 (1,800 XP)
Lurker. {LURK}
Actions
Multiattack. {MULTIATTACK}
Bite. {BITE}
Spew (Recharge 5–6). {SPEW}
Legendary Actions
The tyrant can take 3 legendary actions, choosing from the options below.
Snap (Costs 2 Actions). {SNAP}
"""

TEXT_2024 = """BOG TYRANT
Large Monstrosity, Neutral Evil
AC 15    Initiative −1 (9)
HP 85 (10d10 + 30)
Speed 20 ft., Swim 40 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 18 +4 +4 D ex 8 −1 −1 C on 16 +3 +6
I nt 6 −2 −2 W is 12 +1 +4 C ha 7 −2 −2
Resistances Cold
Immunities Acid;
Poisoned
CR 5 (XP 1,800; PB +3)
Traits
Lurker. The tyrant has Advantage on checks to hide in mud.
Actions
Multiattack. The tyrant makes two Bite attacks.
Bite. Melee Attack Roll: +7, reach 10 ft. Hit: 13 (2d8 + 4) Pierc-
ing damage plus 3 (1d6) Acid damage. If the target is a creature,
it is subjected to the following effect. Strength Saving Throw:
DC 14. Failure: The target has the Prone condition.
Spew (Recharge
5–6). Dexterity Saving Throw: DC 14, each creature in a 30-foot
Cone. Failure: 21 (6d6) Acid damage. Success: Half damage.
Legendary Actions
Legendary Action Uses: 3. It regains them at the start of its turn.
Snap (Costs 2 Uses). The tyrant makes one Bite attack.
"""

WEB_PAGE = (
    TEXT_2014.replace("STR DEX CON INT WIS CHA\n18 (+4) 8 (−1) 16 (+3) 6 (−2) 12 (+1) 7 (−2)", "{}")
    .format("STR\n18 (+4)\nDEX\n8 (-1)\nCON\n16 (+3)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n7 (-2)")
    .replace("Armor Class ", "Armor Class\n")
    .replace("XP)\n", "XP)\nProficiency Bonus +3\n")
    .replace("\n", "\r\n\r\n")
)

MARKDOWN = f"""___
> ## Bog Tyrant
> *Large monstrosity, neutral evil*
> ___
> - **Armor Class** 15 (natural armor)
> - **Hit Points** 85 (10d10 + 30)
> - **Speed** 20 ft., swim 40 ft.
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:---:|:---:|:---:|:---:|:---:|:---:|
> |18 (+4)|8 (-1)|16 (+3)|6 (-2)|12 (+1)|7 (-2)|
>
> - **Saving Throws:** Con +6, Wis +4
> - **Damage Resistances** :: cold
> - **Damage Immunities** acid
> - **Condition Immunities** [poisoned](conditions.md)
> - **Challenge** 5 (1,800 XP)
>
> ***Lurker.*** {LURK}
> ### Actions
> ***Multiattack.*** {MULTIATTACK}
> **Bite**. {BITE.replace("Hit:", "_Hit:_")}
> ***Spew (Recharge 5&ndash;6).*** {SPEW}
> ### Legendary Actions
> **Snap (Costs 2 Actions).** {SNAP}
"""

_SCORES = {"strength": 18, "dexterity": 8, "constitution": 16, "intelligence": 6, "wisdom": 12, "charisma": 7}


def _powers(*pairs, keys=("name", "desc")):
    return [dict(zip(keys, pair, strict=True)) for pair in pairs]


_ACTIONS = (("Multiattack", MULTIATTACK), ("Bite", BITE), ("Spew (Recharge 5-6)", SPEW))

OPEN5E_V1 = {
    "name": "Bog Tyrant",
    "size": "Large",
    "type": "Monstrosity",
    "armor_class": 15,
    "hit_points": 85,
    "hit_dice": "10d10+30",
    "speed": {"swim": 40, "walk": 20},
    **_SCORES,
    "strength_save": None,
    "constitution_save": 6,
    "wisdom_save": 4,
    "damage_resistances": "cold",
    "damage_immunities": "acid",
    "condition_immunities": "poisoned",
    "challenge_rating": "5",
    "special_abilities": _powers(("Lurker", LURK)),
    "actions": _powers(*_ACTIONS),
    "reactions": "",
    "legendary_desc": "The tyrant can take 3 legendary actions.",
    "legendary_actions": _powers(("Snap (Costs 2 Actions)", SNAP)),
}

OPEN5E_V2 = {
    "name": "Bog Tyrant",
    "size": {"key": "large", "name": "Large"},
    "armor_class": 15,
    "hit_points": 85,
    "hit_dice": "10d10+30",
    "speed": {"swim": 40.0, "unit": "feet", "walk": 20.0},
    "ability_scores": _SCORES,
    "saving_throws": {"constitution": 6, "wisdom": 4},
    "resistances_and_immunities": {
        "damage_resistances_display": "cold",
        "damage_immunities": [{"key": "acid", "name": "Acid"}],
        "condition_immunities": [{"key": "poisoned", "name": "Poisoned"}],
    },
    "challenge_rating": 5.0,
    "traits": _powers(("Lurker", LURK)),
    "actions": [
        {"name": "Snap", "desc": SNAP, "action_type": "LEGENDARY_ACTION", "legendary_action_cost": 2},
        {"name": "Bite", "desc": BITE, "action_type": "ACTION", "attacks": [{"damage_type": {"key": "thunder"}}]},
        {"name": "Multiattack", "desc": MULTIATTACK, "action_type": "ACTION", "legendary_action_cost": 1},
        {"name": "Spew", "desc": SPEW, "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}},
    ],
}

DATABASE = {
    "index": "bog-tyrant",
    "name": "Bog Tyrant",
    "armor_class": [{"type": "natural", "value": 15}],
    "hit_points": 85,
    "hit_dice": "10d10",
    "speed": {"walk": "20 ft.", "swim": "40 ft."},
    **_SCORES,
    "proficiencies": [
        {"value": 6, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 4, "proficiency": {"name": "Saving Throw: WIS"}},
        {"value": 5, "proficiency": {"name": "Skill: Stealth"}},
    ],
    "damage_resistances": ["cold"],
    "damage_immunities": ["acid"],
    "condition_immunities": [{"index": "poisoned", "name": "Poisoned"}],
    "challenge_rating": 5,
    "special_abilities": _powers(("Lurker", LURK)),
    "actions": [
        *_powers(*_ACTIONS[:2]),
        {"name": "Spew", "desc": SPEW, "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5}},
    ],
    "legendary_actions": _powers(("Snap (Costs 2 Actions)", SNAP)),
}

LABELLED = {
    "name": "Bog Tyrant",
    "meta": "Large monstrosity, neutral evil",
    "Armor Class": "15 (Natural Armor)",
    "Hit Points": "85 (10d10 + 30)",
    "Speed": "20 ft., swim 40 ft. ",
    **{key[:3].upper(): str(score) for key, score in _SCORES.items()},
    "STR_mod": "(+4)",
    "Saving Throws": "CON +6, WIS +4",
    "Damage Resistances": "Cold",
    "Damage Immunities": "Acid",
    "Condition Immunities": "Poisoned",
    "Challenge": "5 (1,800 XP)",
    "Traits": f"<p><em><strong>Lurker.</strong></em> {LURK}</p>",
    "Actions": "".join(f"<p><em><strong>{name}.</strong></em> {text}</p>" for name, text in _ACTIONS),
    "Legendary Actions": f"<p><strong>Snap</strong> (Costs 2 Actions). {SNAP}</p>",
}

IMPROVED = {
    "Id": "t1",
    "Name": "Bog Tyrant",
    "HP": {"Value": 85, "Notes": "(10d10+30)"},
    "AC": {"Value": 15, "Notes": "natural armor"},
    "Speed": ["swim 40 ft.", "walk 20 ft."],
    "Abilities": {key[:3].capitalize(): score for key, score in _SCORES.items()},
    "Saves": [{"Name": "Con", "Modifier": 6}, {"Name": "Wis", "Modifier": 4}],
    "DamageResistances": ["cold"],
    "DamageImmunities": ["acid"],
    "ConditionImmunities": ["poisoned"],
    "Challenge": "5",
    "Player": "",
    "Traits": _powers(("Lurker", LURK), keys=("Name", "Content")),
    "Actions": [
        *_powers(*_ACTIONS[:2], keys=("Name", "Content")),
        {"Name": "Spew", "Content": SPEW, "Usage": "Recharge 5-6"},
    ],
    "LegendaryActions": _powers(("Snap (Costs 2 Actions)", SNAP), keys=("Name", "Content")),
}
BACKUP = {"Creatures.t1": IMPROVED, "ImprovedInitiative.User": "[]"}


def item(name, kind, text="", **system):
    return {"_id": name.lower(), "name": name, "type": kind, "system": {"description": {"value": text}, **system}}


def actor(kind, items, **system):
    return {"name": "Bog Tyrant", "type": kind, "system": system, "items": items, "_stats": {"systemId": "dnd5e"}}


_TYRANT = {
    "abilities": {
        key[:3]: {"value": score, "proficient": int(key[:3] in ("con", "wis"))} for key, score in _SCORES.items()
    },
    "attributes": {
        "ac": {"calc": "natural", "flat": 15},
        "hp": {"value": 85, "max": 85, "formula": "10d10 + 30"},
        "movement": {"walk": 20, "swim": 40},
    },
    "details": {"cr": 5},
    "traits": {"dr": {"value": ["cold"]}, "di": {"value": ["acid"]}, "ci": {"value": ["poisoned"]}},
    "resources": {"legact": {"max": 3}},
}
_ACTION = {"type": "action"}
_D6_ACID = {"number": 1, "denomination": 6, "types": ["acid"]}

FOUNDRY = actor(
    "npc",
    [
        item("Lurker", "feat", "<p>The [[lookup @name]] has advantage on checks to hide in mud.</p>", activities={}),
        item(
            "Multiattack",
            "feat",
            "<p>It makes two [[/item .bite]] attacks.</p>",
            activities={"a": {"type": "utility", "activation": _ACTION}},
        ),
        item(
            "Bite",
            "weapon",
            "<p>[[/attack extended]]. [[/damage average extended]].</p><p>The target must succeed on a "
            "[[/save]] saving throw or be knocked &amp;Reference[Prone apply=false].</p>",
            type={"value": "natural"},
            range={"reach": 10},
            damage={"base": {"number": 2, "denomination": 8, "types": ["piercing"]}},
            activities={
                "a": {"type": "attack", "activation": _ACTION, "damage": {"parts": [_D6_ACID]}},
                "b": {"type": "save", "save": {"ability": ["str"], "dc": {"calculation": "con"}}},
            },
        ),
        item(
            "Spew",
            "feat",
            "<p><em>Dexterity Saving Throw:</em> DC [[lookup @save.dc.value activity=s]], each creature in a "
            "[[lookup @target.template.size activity=s]]-foot Cone.</p><p>Failure: [[/damage average]] damage.</p>"
            "<p>Success: Half damage.</p>",
            uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
            activities={
                "s": {
                    "_id": "s",
                    "type": "save",
                    "activation": _ACTION,
                    "target": {"template": {"size": "30"}},
                    "save": {"ability": ["dex"], "dc": {"calculation": "", "formula": "14"}},
                    "damage": {"onSave": "half", "parts": [_D6_ACID | {"number": 6}]},
                }
            },
        ),
        item("Snap", "feat", SNAP, activities={"a": {"activation": {"type": "legendary", "value": 2}}}),
    ],
    **_TYRANT,
)

FOUNDRY_3 = actor(
    "npc",
    [
        item("Lurker", "feat", LURK),
        item("Multiattack", "feat", MULTIATTACK, activation=_ACTION),
        item(
            "Bite",
            "weapon",
            f'<section class="secret"><p>{BITE}</p></section><p>It bites.</p>',
            activation=_ACTION,
            actionType="mwak",
            damage={"parts": [["2d8 + @mod", "piercing"], ["1d6", "acid"]]},
        ),
        item(
            "Spew",
            "feat",
            SPEW,
            activation=_ACTION,
            actionType="save",
            recharge={"value": 5},
            save={"ability": "dex", "dc": None, "scaling": "con"},
            damage={"parts": [["6d6", "acid"]]},
        ),
        item("Snap", "feat", SNAP, activation={"type": "legendary", "cost": 2}),
    ],
    **_TYRANT,
)

FOUNDRY_OLDEST = {
    "name": "Bog Tyrant",
    "type": "npc",
    "data": copy.deepcopy(_TYRANT),
    "items": [{"name": each["name"], "type": each["type"], "data": each["system"]} for each in FOUNDRY_3["items"]],
}
FOUNDRY_OLDEST["data"]["attributes"]["ac"] = {"value": 15}

CHARACTER = actor(
    "character",
    [
        item(
            "Warden",
            "class",
            levels=5,
            hd={"denomination": "d10"},
            advancement=[
                {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": "avg", "4": 3, "5": "avg"}},
                {"type": "ScaleValue", "title": "Mend", "configuration": {"scale": {"4": {"number": 2, "faces": 6}}}},
            ],
        ),
        item("Fenfolk", "race", movement={"walk": 25}),
        item("Scale", "equipment", equipped=True, type={"value": "medium"}, armor={"value": 14, "dex": 2}),
        item("Buckler", "equipment", equipped=True, type={"value": "shield"}, armor={"value": 2}),
        item("Plate", "equipment", equipped=False, type={"value": "heavy"}, armor={"value": 18}),
        item("Charm", "equipment", equipped=True, attunement="required", attuned=True)
        | {
            "effects": [
                {
                    "name": "Warded",
                    "transfer": True,
                    "changes": [
                        {"key": "system.attributes.ac.bonus", "mode": 2, "value": "+1"},
                        {"key": "flags.dnd5e.weaponCriticalThreshold", "mode": 5, "value": "19"},
                    ],
                }
            ]
        },
        item("Extra Attack", "feat"),
        item(
            "Mend",
            "feat",
            uses={"max": "@prof", "recovery": [{"period": "sr"}]},
            activities={
                "h": {
                    "type": "heal",
                    "activation": {"type": "bonus"},
                    "healing": {"custom": {"enabled": True, "formula": "@scale.warden.mend"}, "types": ["healing"]},
                }
            },
        ),
        item(
            "Glaive",
            "weapon",
            "<p>It was her mother's.</p>",
            type={"value": "martialM"},
            magicalBonus=1,
            properties=["ver"],
            damage={"base": {"number": 1, "denomination": 8, "types": ["slashing"]}},
            activities={"a": {"type": "attack", "activation": _ACTION}},
        ),
        item(
            "Spark",
            "spell",
            "<p>The target must succeed on a Dexterity saving throw or take 1d6 acid damage.</p>",
            level=0,
            activation=_ACTION,
            activities={
                "s": {
                    "type": "save",
                    "save": {"ability": ["dex"], "dc": {"calculation": "spellcasting"}},
                    "damage": {"onSave": "none", "parts": [_D6_ACID | {"scaling": {"mode": "whole"}}]},
                }
            },
        ),
    ],
    abilities={
        "str": {"value": 16, "proficient": 1},
        **{key: {"value": score} for key, score in {"dex": 18, "con": 14, "int": 8, "wis": 14, "cha": 10}.items()},
    },
    attributes={
        "ac": {"calc": "default"},
        "hp": {"value": 30, "max": None, "temp": 4},
        "movement": {"walk": None},
        "spellcasting": "wis",
        "exhaustion": 0,
    },
    traits={"weaponProf": {"value": ["mar"]}},
) | {"name": "Wren"}

TEXTS = {"2014": TEXT_2014, "2024": TEXT_2024, "web page": WEB_PAGE, "markdown": MARKDOWN}
DOCUMENTS = {
    "open5e v1": {"count": 1, "next": None, "results": [OPEN5E_V1]},
    "open5e v2": OPEN5E_V2,
    "5e-database": [DATABASE],
    "labelled": {"bog-tyrant": LABELLED},
    "improved initiative": BACKUP,
    "foundry": FOUNDRY,
    "foundry 3": FOUNDRY_3,
    "foundry oldest": FOUNDRY_OLDEST,
}
