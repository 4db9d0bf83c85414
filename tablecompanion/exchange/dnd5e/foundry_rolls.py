"""What a Foundry item rolls. Since version 4 an item has activities, and before that it was its own only activity."""

from msgspec import Struct

from tablecompanion.exchange.dnd5e.block import SCORES
from tablecompanion.exchange.dnd5e.foundry_sheet import Sheet, data_of, members
from tablecompanion.exchange.dnd5e.wording import DAMAGE_TYPES, quoted
from tablecompanion.exchange.document import Node

_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_MOST_PARTS = 20
_CANTRIP_LEVELS = (5, 11, 17)


class Activity(Struct):
    """`roll` is the pack's: `melee`, `ranged`, a save, or nothing. `two_handed` replaces the first of its damage."""

    node: Node
    roll: str = ""
    bonus: int = 0
    against: int | None = None
    damage: list[tuple[str, str]] = []
    two_handed: str = ""
    half: bool = False
    heals: str = ""

    @property
    def is_attack(self) -> bool:
        return self.roll in ("melee", "ranged")


def has_property(item: Node, key: str) -> bool:
    properties = data_of(item)["properties"]
    if properties.is_list:
        return any(each.text == key for each in properties)
    return bool(properties[key])


def _parts_of(node: Node) -> list[Node]:
    parts = list(node["damage"]["parts"])
    if len(parts) > _MOST_PARTS:
        raise node["damage"].fault(f"it can have {_MOST_PARTS} parts")
    return parts


def _place(activity: Node) -> float:
    place = activity["sort"].value
    return place if isinstance(place, int | float) else 0


class ItemRolls:
    def __init__(self, sheet: Sheet, item: Node) -> None:
        self._sheet, self._item, self._data = sheet, item, data_of(item)
        self._name = item["name"].text[:60]
        self._is_weapon, self._is_spell = item["type"].text == "weapon", item["type"].text == "spell"
        self._weapon_type = self._data["weaponType"].text
        if self._is_weapon and not self._weapon_type:
            self._weapon_type = self._data["type"]["value"].text

    def activities(self) -> list[Activity]:
        if "activities" in self._data:
            nodes = members(self._data["activities"])[:50]
            return [self._activity(each) for each in sorted(nodes, key=_place)]
        return self._old_activities()

    def _activity(self, node: Node) -> Activity:
        made, kind = Activity(node), node["type"].text
        attack = node["attack"]
        is_ranged = attack["type"]["value"].text == "ranged"
        if not attack["type"]["value"]:
            is_ranged = self._weapon_type.endswith("R") or self._is_natural_shot()
        is_spell = attack["type"]["classification"].text == "spell" or self._is_spell
        calculation = node["save"]["dc"]["calculation"].text
        score = self._score(attack["ability"].text or calculation, is_ranged)
        parts = [self._part(each) for each in _parts_of(node)]
        if kind == "attack":
            action_type = f"{'r' if is_ranged else 'm'}{'s' if is_spell else 'w'}ak"
            self._aim(made, action_type, score, attack["bonus"].text, bool(attack["flat"]))
            if self._is_weapon and node["damage"]["includeBase"].value is not False:
                parts = [*self._weapon_damage(made, score), *parts]
            self._add_damage(made, parts, score, action_type)
        elif kind == "save":
            ability = node["save"]["ability"]
            choices = [each.text for each in ability] if ability.is_list else [ability.text]
            self._set_save(made, choices, calculation, node["save"]["dc"]["formula"].text, score)
            self._add_damage(made, parts, score)
            made.half = node["damage"]["onSave"].text == "half" and bool(made.damage)
        elif kind == "damage":
            self._add_damage(made, parts, score)
        elif kind == "heal":
            self._add_damage(made, [self._part(node["healing"])], score)
        return made

    def _old_activities(self) -> list[Activity]:
        data = self._data
        action_type = data["actionType"].text
        score = self._score(data["ability"].text, action_type.startswith("r"))
        parts = [(each.at(0).text, each.at(1).text) for each in _parts_of(data)]
        if parts and self._is_spell and data["scaling"]["mode"].text == "cantrip":
            more = [data["scaling"]["formula"].text or parts[0][0]] * self._cantrip_steps()
            parts[0] = ("+".join([parts[0][0], *more]), parts[0][1])
        found = []
        if action_type in _OLD_ATTACKS:
            attack = Activity(data)
            bonus = data["attack"]["bonus"].text or data["attackBonus"].text
            self._aim(attack, action_type, score, bonus, bool(data["attack"]["flat"]))
            if parts and (magic := self._magic()):
                parts[0] = (f"{parts[0][0]}+{magic}", parts[0][1])
            self._add_damage(attack, parts, score, action_type)
            if has_property(self._item, "ver") and data["damage"]["versatile"].text:
                attack.two_handed = self._rolled(f"{data['damage']['versatile'].text}+{self._magic()}", score)
            found.append(attack)
            parts = []
        other = Activity(data)
        if data["save"]["ability"].text:
            scaling = data["save"]["scaling"].text
            calculation = {"spell": "spellcasting", "flat": ""}.get(scaling, scaling)
            self._set_save(other, [data["save"]["ability"].text], calculation, data["save"]["dc"].text, score)
        self._add_damage(other, parts, score)
        other.half = bool(other.roll and other.damage) and "half as much" in data["description"]["value"].text
        return [*found, other]

    def _is_natural_shot(self) -> bool:
        reach = self._data["range"]
        return self._weapon_type == "natural" and bool(reach["long"] or reach["value"]) and not reach["reach"]

    def _score(self, chosen: str, is_ranged: bool) -> str:
        """The ability score that it uses, or "none"."""
        sheet = self._sheet
        if chosen in SCORES or chosen == "none":
            return chosen
        if self._is_spell or chosen == "spellcasting":
            return self._data["ability"].text or sheet.spellcasting
        is_natural = self._weapon_type == "natural" and "activities" in self._data
        if has_property(self._item, "fin") or is_natural:
            return max("str", "dex", key=sheet.modifier)
        if self._weapon_type.endswith("M"):
            return "str"
        return "dex" if is_ranged else "str"

    def _magic(self) -> int:
        if self._data["attunement"].value == "required" and not self._data["attuned"]:
            return 0
        return self._sheet.whole(self._data["magicalBonus"].text, self._name)

    def _is_proficient(self) -> bool:
        if not self._is_weapon:
            return True
        if "proficient" in self._data:
            return bool(self._data["proficient"])
        if not self._sheet.is_character or self._weapon_type == "natural":
            return True
        known = self._sheet.words("traits.weaponProf.value")
        return self._weapon_type[:3] in known or self._data["type"]["baseItem"].text in known

    def _aim(self, made: Activity, action_type: str, score: str, bonus: str, is_flat: bool) -> None:
        sheet = self._sheet
        made.roll = "ranged" if action_type.startswith("r") else "melee"
        made.bonus = sheet.whole(bonus, self._name, {"mod": sheet.modifier(score)})
        if is_flat:
            return
        made.bonus += sheet.modifier(score) + self._magic() + sheet.number(f"bonuses.{action_type}.attack")
        if self._is_proficient():
            made.bonus += sheet.proficiency

    def _set_save(self, made: Activity, choices: list[str], calculation: str, formula: str, score: str) -> None:
        sheet = self._sheet
        if not choices or choices[0] not in SCORES:
            return
        made.roll = f"{choices[0]}-save"
        if len(choices) > 1:
            sheet.remarks.say(f"{self._name} offers a choice of saves, and uses the first")
        if calculation in SCORES:
            made.against = sheet.save_dc(calculation)
        elif calculation:
            made.against = sheet.save_dc(score if self._is_spell else sheet.spellcasting)
        else:
            made.against = sheet.whole(formula, self._name, {"mod": sheet.modifier(score)}) or None
        if made.against is None:
            made.roll = ""
            sheet.remarks.say(f"the DC of {self._name} is not stored")

    def _cantrip_steps(self) -> int:
        data = self._sheet.data
        level = self._sheet.level or (data["attributes"]["spell"]["level"] or data["details"]["spellLevel"]).number()
        if not level and data["details"]["cr"].is_number:
            level = int(data["details"]["cr"].fraction())
        return sum(level >= each for each in _CANTRIP_LEVELS)

    def _part(self, part: Node) -> tuple[str, str]:
        """A formula and its type."""
        kinds = [each.text for each in part["types"]]
        if len(kinds) > 1:
            self._sheet.remarks.say(f"{self._name} offers a choice of damage types, and deals {kinds[0][:20]}")
        kind = kinds[0] if kinds else ""
        if part["custom"]["enabled"]:
            return part["custom"]["formula"].text, kind
        count = part["number"].number()
        if self._is_spell and self._data["level"].value == 0 and part["scaling"]["mode"].text == "whole":
            count += part["scaling"]["number"].number(1) * self._cantrip_steps()
        dice = f"{count}d{part['denomination'].text}" if count and part["denomination"] else ""
        return "+".join(filter(None, [dice, part["bonus"].text])), kind

    def _weapon_damage(self, made: Activity, score: str) -> list[tuple[str, str]]:
        """Foundry adds the modifier to a weapon's own dice, but not to a fixed amount."""
        base, versatile = self._data["damage"]["base"], self._data["damage"]["versatile"]
        formula, kind = self._part(base)
        if not formula:
            return []
        extra = f"+{self._magic()}"
        dice = self._sheet.dice(formula, {"mod": 0})
        if "@mod" not in formula and (dice is None or dice.pools):
            extra += "+@mod"
        if has_property(self._item, "ver") and base["denomination"]:
            count = versatile["number"].number() or base["number"].number()
            sides = versatile["denomination"].number() or base["denomination"].number() + 2
            bonus = versatile["bonus"].text or base["bonus"].text or "0"
            two_handed = f"{count}d{sides}+{bonus}"
            if versatile["custom"]["enabled"]:
                two_handed = versatile["custom"]["formula"].text
            made.two_handed = self._rolled(two_handed + (f"+{self._magic()}" if "@mod" in two_handed else extra), score)
        return [(formula + extra, kind)]

    def _rolled(self, formula: str, score: str) -> str:
        """Empty, with a remark, if it cannot be worked out."""
        known = {"mod": self._sheet.modifier(score), "item.level": 0}
        if self._is_spell:
            known["item.level"] = self._data["level"].number()
        dice = self._sheet.dice(formula, known)
        if dice is None or dice.bounds[1] < 0:
            self._sheet.remarks.say(f"{quoted(formula)}, in {self._name}, cannot be worked out and is left out")
            return ""
        return str(dice)

    def _add_damage(self, made: Activity, parts: list[tuple[str, str]], score: str, action_type: str = "") -> None:
        bonus = self._sheet.formula(f"bonuses.{action_type}.damage") if action_type else ""
        if bonus and made.two_handed:
            made.two_handed = self._rolled(f"{made.two_handed}+{bonus}", score)
        for formula, kind in parts:
            if not formula:
                continue
            dice = self._rolled(f"{formula}+{bonus}" if bonus else formula, score)
            bonus = ""
            if kind == "healing":
                made.heals = dice
            elif kind == "temphp":
                self._sheet.remarks.say(f"the temporary HP of {self._name} are not applied")
            elif dice and kind in DAMAGE_TYPES:
                made.damage.append((dice, kind))
            elif dice:
                made.damage.append((dice, "untyped"))
                self._sheet.remarks.say(f"the figures of {self._name} give no type of damage")
