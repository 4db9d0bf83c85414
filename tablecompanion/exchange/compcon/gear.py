"""Weapons as named attacks, and traits, systems and reactions as text to read."""

from dataclasses import dataclass, field

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.state import Attack, Counter, Facts, Feature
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
    attacks: list[Attack] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)

    def add(self, name: str, heading: str, data: Node) -> None:
        name, tags = name[: limits.NAME_LENGTH], self._tags(data)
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
        labels = [*before, *(f"{name_in(f'tg_{tag}')} {value}".strip() for tag, value in tags.items())]
        parts = [
            ", ".join(filter(None, labels)),
            *(lead + _detail(data[key]) for key, lead in _TEXTS.items() if data[key]),
        ]
        parts += [f"{each['name'].text or each['activation'].text}: {each['detail'].plain}" for each in data["actions"]]
        return worded_at_tier("\n".join(filter(None, parts)), self.tier)

    def _attack(self, name: str, profile: Node, weapon: Node) -> None:
        tags = self._tags(weapon) | self._tags(profile)
        ranges = {each["type"].text: at_tier(each["val"], self.tier).text for each in profile["range"]}
        kind = weapon.first("weapon_type", "tech_type", "type").text
        roll = "tech" if "tech_type" in weapon else "melee" if "melee" in kind.lower() else "ranged"
        damage, unread = [], []
        for each in profile["damage"]:
            amount, of = at_tier(each.first("val", "damage"), self.tier).text, each["type"].text.lower()
            try:
                damage.append(f"{parse_amount(amount)} {of if of in _TYPES else ''}".strip())
                unread += [f"{of} damage"] * (of not in _TYPES)
            except Refusal:
                unread.append(f"{amount} {of} damage")
        options: Facts = {tag: 1 for tag in ("ap", "smart", "seeking") if tag in tags}
        options |= {"area": 1} if any(each.lower() in _AREAS for each in ranges) else {}
        options |= {"reliable": int(tags["reliable"][:2])} if tags.get("reliable", "").isdecimal() else {}
        edge = at_tier(profile["accuracy"], self.tier).number() + ("accurate" in tags) - ("inaccurate" in tags)
        bonus = at_tier(profile["attack_bonus"], self.tier).number() - self.tech_attack * (roll == "tech")
        text = self._text(profile, tags, kind, *(f"{how} {reach}" for how, reach in ranges.items()), *unread)
        self.attacks.append(Attack(name, roll, bonus, edge, " ".join(damage), options, text))


def _detail(node: Node) -> str:
    return node.first("detail", "description").plain if node.is_object else node.plain
