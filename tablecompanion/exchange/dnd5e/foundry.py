"""A Foundry actor of the dnd5e system as a stat block, from the oldest `data` shape to that with activities."""

import re

from tablecompanion.core.base.words import listed
from tablecompanion.exchange.dnd5e import foundry_items
from tablecompanion.exchange.dnd5e.block import SCORES, Block
from tablecompanion.exchange.dnd5e.foundry_sheet import Sheet, data_of, is_in_use, members
from tablecompanion.exchange.dnd5e.foundry_text import described
from tablecompanion.exchange.dnd5e.wording import CONDITIONS
from tablecompanion.exchange.document import Node

_SIZES = {"tiny": "Tiny", "sm": "Small", "med": "Medium", "lg": "Large", "huge": "Huge", "grg": "Gargantuan"}
_DEFENCES = {"dr": "Resistances", "di": "Immunities", "dv": "Vulnerabilities", "ci": "Condition Immunities"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_UNARMORED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def is_actor(document: Node) -> bool:
    """For an export too old to name its system."""
    data = data_of(document) if document.is_object else document
    return data.is_object and "str" in data["abilities"] and "hp" in data["attributes"] and "saves" not in data


def block_of(actor: Node) -> Block:
    kind = actor["type"].text
    if kind not in ("npc", "character"):
        raise actor.fault(f"it is a Foundry 5E {kind[:40] or 'document'}. Only an NPC or a character can be imported")
    block = Block(actor["name"].text, is_player=kind == "character")
    sheet = Sheet(actor, block.remarks)
    details = sheet.data["details"]
    block.level = sheet.level
    block.note = described(details["biography"]["value"])
    if actor["_id"].text:
        block.origin = f"foundry:{actor['_id'].text}"
    block.scores = {key: str(sheet.scores[key]) for key in SCORES if sheet.stored(f"abilities.{key}.value").is_number}
    block.lines = {
        "Type": _type(sheet),
        "Armor Class": _armor_class(sheet),
        "Speed": _speed(sheet),
        "Saving Throws": _saves(sheet),
        "Senses": _senses(sheet),
        "Languages": ", ".join(_listed_in(sheet, "languages")),
        "Challenge": details["cr"].text,
    }
    for key, label in _DEFENCES.items():
        block.lines[label] = _defence(sheet, key)
    if any(members(sheet.data["traits"]["dm"]["amount"])):
        block.remarks.say("its damage modifications are not applied")
    _read_hit_points(block, sheet)
    _read_initiative(block, sheet)
    _read_conditions(block, sheet)
    if not block.is_player:
        block.legendary_uses = sheet.data["resources"]["legact"]["max"].number()
    foundry_items.read(block, sheet)
    sheet.say_what_is_not_applied()
    return block


def _type(sheet: Sheet) -> str:
    details = sheet.data["details"]
    kind = details["type"]["value"].text if details["type"].is_object else details["type"].text
    classes = [f"{each['name'].text} {data_of(each)['levels'].text}" for each in sheet.classes]
    size = _SIZES.get(sheet.data["traits"]["size"].text, "")
    return ", ".join(filter(None, [f"{size} {kind}".strip(), *classes, details["alignment"].text]))


def _armor_class(sheet: Sheet) -> str:
    """Empty if it cannot be worked out."""
    stored, method = sheet.stored("attributes.ac"), sheet.word("attributes.ac.calc")
    if not method:
        return stored.first("value", "flat").text
    if method == "flat":
        return sheet.word("attributes.ac.flat")
    worn = [each for each in sheet.items_of("equipment") if data_of(each)["equipped"]]
    suits = [each for each in worn if _armor_type(each) in ("light", "medium", "heavy", "natural")][:1]
    shields = [each for each in worn if _armor_type(each) == "shield"][:1]
    armor, dexterity = 10, sheet.modifier("dex")
    if suits:
        armor, cap = _armor_value(suits[0]), data_of(suits[0])["armor"]["dex"]
        if _armor_type(suits[0]) == "heavy":
            dexterity = 0
        elif cap.is_number:
            dexterity = min(dexterity, cap.number())
    formulas = _UNARMORED | {
        "default": f"{armor} + {dexterity}",
        "natural": sheet.word("attributes.ac.flat"),
        "custom": sheet.word("attributes.ac.formula"),
    }
    known = {"attributes.ac.armor": armor, "attributes.ac.dex": dexterity, "attributes.ac.base": armor + dexterity}
    base = sheet.dice(formulas.get(method, ""), known)
    if base is None or base.pools:
        return ""
    total = base.flat + sum(map(_armor_value, shields)) + sheet.number("attributes.ac.bonus")
    if method != "natural":
        counted = [*suits, *shields] if method == "default" else shields
        sources = listed([*(each["name"].text[:60] for each in counted), "its scores"])
        sheet.remarks.say(f"its AC of {total} is worked out from {sources}")
    return str(total)


def _armor_type(item: Node) -> str:
    data = data_of(item)
    return data["armor"]["type"].text or data["type"]["value"].text


def _armor_value(item: Node) -> int:
    armor = data_of(item)["armor"]
    magic = armor["magicalBonus"].number() if is_in_use(item) else 0
    return armor["value"].number() + magic


def _read_hit_points(block: Block, sheet: Sheet) -> None:
    points = sheet.stored("attributes.hp")
    most = points["max"].number() if "max" in points else _hit_points_by_level(sheet)
    if most and (extra := points["tempmax"].number()):
        most += extra
        block.remarks.say(f"its maximum HP includes a temporary {extra:+}")
    block.lines["Hit Points"] = str(most or "")
    block.lines["Hit Dice"] = points["formula"].text
    block.temporary_hp = points["temp"].number()
    if "value" in points:
        block.current_hp = points["value"].number()


def _hit_points_by_level(sheet: Sheet) -> int:
    """A character's maximum is stored only if the player has overridden it. 0 if its classes do not say."""
    total = 0
    for data in map(data_of, sheet.classes):
        die = re.fullmatch(r"d([0-9]{1,2})", data["hd"]["denomination"].text or data["hitDice"].text)
        gains = [each["value"] for each in members(data["advancement"]) if each["type"].text == "HitPoints"]
        if not die or not gains:
            return 0
        named = {"max": int(die[1]), "avg": int(die[1]) // 2 + 1}
        for gain in members(gains[0]):
            total += max(1, (named.get(gain.text) or gain.number()) + sheet.modifier("con"))
    if not total:
        return 0
    return (
        total
        + sheet.level * sheet.number("attributes.hp.bonuses.level")
        + sheet.number("attributes.hp.bonuses.overall")
    )


def _speed(sheet: Sheet) -> str:
    movement = sheet.stored("attributes.movement")
    if not movement:
        return sheet.stored("attributes.speed.value").text
    # A character's speeds are its species', unless it has its own.
    inherited = [data_of(each)["movement"] for each in sheet.items_of("race")]
    units = movement["units"].text or "ft"
    speeds = []
    for mode in ("walk", "burrow", "climb", "fly", "swim"):
        usual = inherited[0][mode].number() if inherited and inherited[0][mode].is_number else 0
        speed = movement[mode].text or str(usual)
        if mode == "walk" and units == "ft":
            speeds.append(f"{sheet.number('attributes.movement.walk', usual)} ft")
        elif speed != "0":
            speeds.append(f"{mode} {speed} {units}")
    return ", ".join(speeds)


def _saves(sheet: Sheet) -> str:
    saves = []
    for key in SCORES:
        bonus = sheet.number(f"abilities.{key}.bonuses.save") + sheet.number("bonuses.abilities.save")
        bonus += sheet.number(f"abilities.{key}.proficient") * sheet.proficiency
        if bonus:
            saves.append(f"{key} {sheet.modifier(key) + bonus:+}")
    return ", ".join(saves)


def _senses(sheet: Sheet) -> str:
    senses = sheet.stored("attributes.senses")
    ranges = senses["ranges"] or senses
    kinds = ("darkvision", "blindsight", "tremorsense", "truesight")
    return ", ".join(f"{kind} {ranges[kind].text} {senses['units'].text or 'ft'}" for kind in kinds if ranges[kind])


def _listed_in(sheet: Sheet, trait: str) -> list[str]:
    words = [*sheet.words(f"traits.{trait}.value"), sheet.stored(f"traits.{trait}.custom").text]
    return [word for word in words if word not in ("", "custom")]


def _defence(sheet: Sheet, trait: str) -> str:
    words = _listed_in(sheet, trait)
    bypasses = [_BYPASSES.get(each.text, each.text) for each in sheet.stored(f"traits.{trait}.bypasses")]
    physical = [word for word in words if word in _PHYSICAL]
    if bypasses and physical:
        words = [word for word in words if word not in physical]
        words.append(f"{', '.join(physical)} from attacks that are not {listed(bypasses, 'or')}")
    if "physical" in words:
        words[words.index("physical")] = f"{', '.join(_PHYSICAL)} from nonmagical attacks"
    return "; ".join(words)


def _read_initiative(block: Block, sheet: Sheet) -> None:
    flags = sheet.actor["flags"]["dnd5e"]
    bonus = sheet.modifier(sheet.word("attributes.init.ability") or "dex")
    bonus += sheet.number("attributes.init.bonus") + sheet.number("bonuses.abilities.check")
    if bonus != sheet.modifier("dex"):
        block.lines["Initiative"] = f"{bonus:+}"
    edge = 1 if flags["initiativeAdv"] else sheet.number("attributes.init.roll.mode")
    block.initiative_edge = max(-1, min(1, edge))
    # These differ between the rules of 2014 and 2024, and an actor does not say which it plays by.
    if any(flags[key] for key in ("initiativeAlert", "jackOfAllTrades", "remarkableAthlete")):
        block.remarks.say("Alert, Jack of All Trades and Remarkable Athlete are not counted in its initiative")


def _read_conditions(block: Block, sheet: Sheet) -> None:
    for effect in sheet.actor["effects"]:
        statuses = [*(each.text for each in effect["statuses"]), effect["flags"]["core"]["statusId"].text]
        if not effect["disabled"]:
            block.conditions |= {status: 1 for status in statuses if status in CONDITIONS}
    if block.conditions:
        block.remarks.say("its conditions arrive without their timers")
    if (exhaustion := sheet.stored("attributes.exhaustion").number()) > 0:
        block.conditions["exhaustion"] = min(exhaustion, 6)
