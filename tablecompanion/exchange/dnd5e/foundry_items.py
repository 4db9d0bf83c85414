"""A Foundry actor's items as the entries of a stat block."""

from tablecompanion.core.base.words import listed
from tablecompanion.core.model.state import Ability
from tablecompanion.exchange.dnd5e import options
from tablecompanion.exchange.dnd5e.actions import ATTACK
from tablecompanion.exchange.dnd5e.block import SCORES, Block, Entry, Section
from tablecompanion.exchange.dnd5e.clauses import damage_text
from tablecompanion.exchange.dnd5e.foundry_rolls import Activity, ItemRolls, has_property
from tablecompanion.exchange.dnd5e.foundry_sheet import Sheet, data_of, members
from tablecompanion.exchange.dnd5e.foundry_text import described, for_the_gm
from tablecompanion.exchange.dnd5e.wording import DAMAGE_TYPES, SCORE, pattern, quoted, without_markup
from tablecompanion.exchange.document import Node

_SECTIONS: dict[str, Section] = {
    "action": "Action",
    "bonus": "Bonus action",
    "reaction": "Reaction",
    "legendary": "Legendary action",
    "mythic": "Mythic action",
    "lair": "Lair action",
}
_PERIODS = {"day": "Day", "dawn": "Day", "dusk": "Day", "lr": "Day", "sr": "Short Rest", "turn": "Turn"}
_GEAR = ("equipment", "consumable", "tool", "loot", "container", "backpack")
_OTHER_KINDS = ("weapon", "feat", "class", "subclass", "race", "background", "facility")
_SAVE_WITHOUT_DC = pattern(rf"\ban? (?={SCORE} saving throw)")
_ATTACKS_OF_EXTRA_ATTACK = {"extra attack": "two", "two extra attacks": "three", "three extra attacks": "four"}


def read(block: Block, sheet: Sheet) -> None:
    gear, spells = [], []
    names = {each["_id"].text: each["name"].text for each in sheet.items}
    seen = set()
    for item in sheet.items:
        kind, name = item["type"].text, item["name"].text
        if kind in _GEAR:
            gear.append(name)
        elif kind == "spell":
            spells.append(name)
        elif kind not in _OTHER_KINDS:
            block.remarks.say(f"{name[:60]} is not read, being an item of the type {quoted(kind)}")
        if kind not in ("weapon", "feat", "spell") or (kind != "feat" and (kind, name) in seen):
            continue
        seen.add((kind, name))
        entry = _Item(sheet, item, names).entry()
        if kind != "spell" or entry.figures:
            block.entries.append(entry)
    # An option can have an item of its own as well, which knows nothing of the limit that they share.
    offered = {option.name for entry in block.entries for option in options.split(entry)[1:]}
    block.entries = [entry for entry in block.entries if entry.name not in offered]
    block.lines["Gear"] = ", ".join(gear)
    block.lines["Spells"] = ", ".join(dict.fromkeys(spells))
    if spells:
        block.remarks.say("spells that attack, force a save or heal are abilities, at their lowest level")
        block.remarks.say("spell slots and prepared spells are not tracked")
    usable = [each["name"].text[:60] for each in sheet.items if each["type"].text in _GEAR and _has_rolls(each)]
    if usable:
        block.remarks.say(f"the rolls of this gear are not read: {listed(dict.fromkeys(usable))}")
    feats = {each["name"].text.lower() for each in sheet.items_of("feat")}
    if counts := [count for feat, count in _ATTACKS_OF_EXTRA_ATTACK.items() if feat in feats]:
        block.entries.append(Entry("Action", "Multiattack", f"It makes {counts[-1]} attacks."))


def _has_rolls(item: Node) -> bool:
    data = data_of(item)
    kinds = {each["type"].text for each in members(data["activities"])}
    return bool(data["damage"]["parts"] or kinds & {"attack", "save", "heal", "damage"})


class _Item:
    def __init__(self, sheet: Sheet, item: Node, names: dict[str, str]) -> None:
        self._sheet, self._item, self._data, self._names = sheet, item, data_of(item), names
        self._activities = ItemRolls(sheet, item).activities()
        attacks = [each for each in self._activities if each.is_attack]
        saves = [each for each in self._activities if each.against]
        healing = [each for each in self._activities if each.heals]
        self._save = saves[0] if saves else None
        self._main = next(iter([*attacks, *saves, *healing, *self._activities]), Activity(self._data))

    def entry(self) -> Entry:
        main, name = self._main, self._item["name"].text
        text = described(for_the_gm(self._data["description"]["value"]), self._fill)
        text = without_markup(text)
        if self._save:
            text = _SAVE_WITHOUT_DC.sub(f"a DC {self._save.against} ", text, count=1)
        if main.is_attack and self._item["type"].text == "weapon" and not ATTACK.search(text):
            text = f"{self._attack_line(main)}\n{text}".strip()
        # A spell's activity follows the spell, unless it says otherwise.
        activation = main.node["activation"]
        if self._data["activation"]["type"] and not activation["override"]:
            activation = self._data["activation"]
        section = _SECTIONS.get(activation["type"].text, "Trait")
        if section == "Trait" and main.is_attack:
            section = "Action"
        if limit := self._limit():
            name += f" ({limit})"
        cost = activation.first("value", "cost")
        if section == "Legendary action" and cost.is_number and cost.number() > 1:
            name += f" (Costs {cost.number()} Actions)"
        entry = Entry(section, name, text)
        # Where it offers options, the item's figures are those of only one of them.
        if self._item["type"].text == "spell" or len(options.split(entry)) == 1:
            entry.figures = self._figures()
        return entry

    def _figures(self) -> Ability | None:
        main = self._main
        if not main.roll and not (main.heals and self._main.node["activation"]["type"].text in _SECTIONS):
            return None
        if self._has_other_rolls():
            self._sheet.remarks.say(f"only the first roll of {self._item['name'].text[:60]} is read from its figures")
        concentrates = has_property(self._item, "concentration") or bool(self._data["components"]["concentration"])
        return Ability(
            "",
            roll=main.roll,
            bonus=main.bonus,
            against=main.against,
            damage=damage_text(main.damage),
            half=main.half,
            heals=main.heals,
            reach=self._distance(main) if main.is_attack else "",
            concentration=concentrates,
            targets="one" if main.is_attack else "several",
        )

    def _has_other_rolls(self) -> bool:
        """A save after a hit is not among them, since the text says what it does."""
        rolling = [each for each in self._activities if each.damage or each.roll]
        if self._main.is_attack and self._save and "saving throw" in self._data["description"]["value"].text.lower():
            rolling.remove(self._save)
        return len({(each.roll, damage_text(each.damage)) for each in rolling}) > 1

    def _limit(self) -> str:
        data, name = self._data, self._item["name"].text
        if data["recharge"]["value"]:
            return f"Recharge {data['recharge']['value'].text}"
        spent_from = [each["target"].text for each in self._main.node["consumption"]["targets"]]
        if any("legres" in each for each in [*spent_from, data["consume"]["target"].text]):
            return f"{self._sheet.data['resources']['legres']['max'].number()}/Day"
        uses = data["uses"]
        if uses["max"].text in ("", "0") and self._main.node["type"].value != "cast":
            uses = self._main.node["uses"]
        if uses["max"].text in ("", "0"):
            return ""
        recovery = uses["recovery"].at(0) if uses["recovery"].is_list else Node(uses.source)
        period = recovery["period"].text or uses["per"].text
        if period == "recharge":
            if not recovery["formula"]:
                self._sheet.remarks.say(f"the Recharge of {name[:60]} has no number, so it takes a 6, as in Foundry")
            return f"Recharge {recovery['formula'].text or 6}"
        count = self._sheet.whole(uses["max"].text, name)
        if count < 1:
            return ""
        if period not in _PERIODS:
            self._sheet.remarks.say(f"the uses of {name[:60]} are taken to come back with a long rest")
        if uses["spent"] or (uses["value"].is_number and uses["value"].fraction() < count):
            self._sheet.remarks.say(f"{name[:60]} arrives with all of its uses")
        return f"{count}/{_PERIODS.get(period, 'Day')}"

    def _distance(self, attack: Activity) -> str:
        reach = self._data["range"] or attack.node["range"]
        usual = "/".join(filter(None, [reach["value"].text, reach["long"].text]))
        units = reach["units"].text or "ft"
        if units in ("touch", "self"):
            return "reach 5 ft"
        if attack.roll == "ranged":
            return f"range {usual} {units}" if usual else ""
        feet = reach["reach"].text or ("10" if has_property(self._item, "rch") else "5")
        if (has_property(self._item, "thr") and reach["long"]) or (reach["reach"] and reach["value"]):
            return f"reach {feet} {units} or range {usual} {units}"
        if "activities" not in self._data and reach["value"]:
            feet = reach["value"].text
        return f"reach {feet} {units}"

    def _aim(self, attack: Activity) -> str:
        distance = self._distance(attack)
        kind = "Melee or Ranged" if " or " in distance else attack.roll.capitalize()
        return f"{kind} Attack Roll: {attack.bonus:+}, {distance}".rstrip(", ")

    def _attack_line(self, attack: Activity) -> str:
        """For a weapon whose description is only about how it looks."""
        parts = [f"{dice} {kind} damage".replace(" untyped", "") for dice, kind in attack.damage]
        if parts and attack.two_handed:
            parts[0] += f", or {attack.two_handed} {attack.damage[0][1]} damage if used with two hands"
        return f"{self._aim(attack)}. Hit: {' plus '.join(parts) or 'see below'}."

    def _damage(self, activity: Activity) -> str:
        """Without the last "damage", which a description adds for itself."""
        return " damage plus ".join(f"{dice} {kind}".removesuffix(" untyped") for dice, kind in activity.damage)

    def _fill(self, words: list[str]) -> str:
        command, *rest = words
        settings = dict(word.split("=", 1) for word in rest if "=" in word)
        chosen = [each for each in self._activities if each.node["_id"].text == settings.get("activity", "none")]
        if command == "lookup" and rest:
            return self._look_up(rest[0], chosen[0] if chosen else self._main)
        if command == "/item" and rest:
            return self._names.get(rest[0].lstrip("."), "")
        if command == "/attack" and self._main.is_attack:
            attack = chosen[0] if chosen else self._main
            return self._aim(attack) if "extended" in rest else f"{attack.bonus:+}"
        if command == "/save" and (saves := [each for each in (*chosen, self._save) if each and each.against]):
            score = SCORES[saves[0].roll[:3]].capitalize()
            return f"DC {saves[0].against} {score}" + (" saving throw" if settings.get("format") == "long" else "")
        if command == "/damage":
            return self._fill_damage(rest, settings, chosen)
        if command in ("/heal", "/healing"):
            return next((each.heals for each in (*chosen, *self._activities) if each.heals), "")
        return ""

    def _fill_damage(self, words: list[str], settings: dict[str, str], chosen: list[Activity]) -> str:
        own = [word for word in words if "=" not in word and word not in ("average", "extended", *DAMAGE_TYPES)]
        if own:
            kind = settings.get("type") or next((word for word in words if word in DAMAGE_TYPES), "")
            return f"{self._sheet.dice(''.join(own)) or ' '.join(own)} {kind}".strip()
        harmful = [each for each in (*chosen, *self._activities) if each.damage]
        if not harmful:
            return "Hit: no damage" if "extended" in words else "some"
        if settings.get("attackMode") == "twoHanded" and harmful[0].two_handed:
            return f"{harmful[0].two_handed} {harmful[0].damage[0][1]}"
        return f"Hit: {self._damage(harmful[0])} damage" if "extended" in words else self._damage(harmful[0])

    def _look_up(self, path: str, activity: Activity) -> str:
        sheet = self._sheet
        keys = path.removeprefix("@").split(".")
        if path == "@name":
            return sheet.actor["name"].text.lower()
        if path == "@save.dc.value":
            return str(activity.against or "")
        if path in ("@attributes.spell.dc", "@attributes.spelldc"):
            return str(sheet.save_dc(sheet.spellcasting))
        if keys[0] == "abilities" and keys[-1] == "dc":
            return str(sheet.save_dc(keys[1]))
        if keys[0] == "skills" and keys[-1] == "passive":
            skill = sheet.data["skills"][keys[1]]
            training = int(skill["value"].fraction() * sheet.proficiency)
            return str(10 + sheet.modifier(skill["ability"].text or "str") + training)
        found = activity.node
        for key in keys:
            found = found[key] if found.is_object else Node(found.source)
        return "…" if found.is_object or found.is_list or not found.text else found.text
