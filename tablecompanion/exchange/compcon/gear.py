"""Weapons as named attacks, and traits, systems and reactions as text to read."""

from dataclasses import dataclass, field

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.state import Ability, Counter, Facts, Feature
from tablecompanion.exchange.compcon.bonuses import at_tier, worded_at_tier
from tablecompanion.exchange.compcon.library import name_in
from tablecompanion.exchange.document import Node

_TYPES = ("kinetic", "energy", "explosive", "burn", "heat")
_AREAS = ("blast", "burst", "cone", "line")
_TEXTS = {
    "trigger": "Trigger: ",
    "effect": "",
    "on_attack": "On attack: ",
    "on_hit": "On hit: ",
    "on_crit": "On crit: ",
}


@dataclass
class Gear:
    tier: int = 1
    tech_attack: int = 0
    attacks: list[Ability] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)

    def add(self, name: str, heading: str, data: Node) -> None:
        name = name[: limits.NAME_LENGTH]
        tags = self._tags(data)
        if tags.get("recharge", "").isdecimal():
            self.counters.append(Counter(name, 1, box=True, recharge=min(6, int(tags["recharge"][:6]))))
        elif tags.get("limited", "").isdecimal():
            self.counters.append(Counter(name, int(tags["limited"][:6])))
        if data["profiles"]:
            for profile in data["profiles"]:
                self._attack(f"{name}, {profile['name'].text}"[: limits.NAME_LENGTH], profile, data)
        elif data["damage"] or "weapon_type" in data or (data["attack_bonus"] and "tech_type" in data):
            self._attack(name, data, data)
        else:
            self.features.append(Feature(name, heading, self._text(data, tags) or data["description"].plain))

    def _tags(self, data: Node) -> dict[str, str]:
        return {each["id"].text.removeprefix("tg_"): at_tier(each["val"], self.tier).text for each in data["tags"]}

    def _text(self, data: Node, tags: dict[str, str], *before: str) -> str:
        labels = list(before)
        for tag, value in tags.items():
            tag_name = name_in(f"tg_{tag}")
            labels.append(f"{tag_name} {value}".strip())
        lines = [", ".join(filter(None, labels))]
        lines += [lead + _detail(data[key]) for key, lead in _TEXTS.items() if data[key]]
        lines += [f"{each['name'].text or each['activation'].text}: {each['detail'].plain}" for each in data["actions"]]
        return worded_at_tier("\n".join(filter(None, lines)), self.tier)

    def _attack(self, name: str, profile: Node, weapon: Node) -> None:
        tags = self._tags(weapon) | self._tags(profile)
        ranges = {each["type"].text: at_tier(each["val"], self.tier).text for each in profile["range"]}
        kind = weapon.first("weapon_type", "tech_type", "type").text
        roll = _roll_of(weapon, kind)
        damage, unread = self._damage(profile)
        edge = at_tier(profile["accuracy"], self.tier).number()
        if "accurate" in tags:
            edge += 1
        if "inaccurate" in tags:
            edge -= 1
        bonus = at_tier(profile["attack_bonus"], self.tier).number()
        if roll == "tech":
            bonus -= self.tech_attack  # The roll adds it again.
        reaches = [f"{how} {reach}" for how, reach in ranges.items()]
        text = self._text(profile, tags, kind, *reaches, *unread)
        options = _options(tags, ranges)
        self.attacks.append(Ability(name, roll, bonus=bonus, edge=edge, damage=damage, options=options, text=text))

    def _damage(self, profile: Node) -> tuple[str, list[str]]:
        """The damage as a GM would type it, and in words whatever cannot be typed."""
        parts: list[str] = []
        unread: list[str] = []
        for each in profile["damage"]:
            amount = at_tier(each.first("val", "damage"), self.tier).text
            kind = each["type"].text.lower()
            try:
                dice = parse_amount(amount)
            except Refusal:
                unread.append(f"{amount} {kind} damage")
                continue
            if kind in _TYPES:
                parts.append(f"{dice} {kind}")
            else:
                parts.append(str(dice))
                unread.append(f"{kind} damage")
        return " ".join(parts), unread


def _roll_of(weapon: Node, kind: str) -> str:
    if "tech_type" in weapon:
        return "tech"
    return "melee" if "melee" in kind.lower() else "ranged"


def _options(tags: dict[str, str], ranges: dict[str, str]) -> Facts:
    options: Facts = {tag: 1 for tag in ("ap", "smart", "seeking") if tag in tags}
    if any(each.lower() in _AREAS for each in ranges):
        options["area"] = 1
    if tags.get("reliable", "").isdecimal():
        options["reliable"] = int(tags["reliable"][:2])
    return options


def _detail(node: Node) -> str:
    return node.first("detail", "description").plain if node.is_object else node.plain
