"""A mech's loadout: what is on each mount, its systems, and what its frame and its pilot add."""

import collections
from dataclasses import dataclass, field

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.exchange.compcon.effect_text import DAMAGE_TYPES
from tablecompanion.exchange.compcon.gear import WEAPONS, Gear, Wear
from tablecompanion.exchange.compcon.items import Item
from tablecompanion.exchange.compcon.library import Library
from tablecompanion.exchange.document import Node

_NAMES_ONLY = "Its figures are in a content pack that this campaign lacks, so call its damage."


@dataclass
class Loadout:
    """`played` says that the sheet's uses mean something. `lost` pairs a condition with what has been destroyed."""

    library: Library
    gear: Gear
    played: bool = True
    lost: list[tuple[str, str]] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    has_nhp: bool = False

    def item(self, node: Node) -> Item:
        item = self.library.item_of(node, self.gear.unapplied)
        if item is None:
            self.unknown.append(self.library.name_of(node))
        return item or Item(name=self.library.name_of(node))

    def count_in(self, items: list[Item]) -> None:
        """The bonuses that other gear must know of before it is added."""
        for item in items:
            for key, amount in item.bonuses.items():
                self.gear.bonuses[key] = self.gear.bonuses.get(key, 0) + amount
            if not item.fits:
                self.gear.weapon_bonuses += item.weapon_bonuses

    def add_carried(self, nodes: list[Node], heading: str) -> None:
        """Systems, or a pilot's weapons or gear."""
        for name, node in self._numbered(nodes):
            item = self._customised(self.item(node), node)
            self._note(item, node, name, "system-destroyed")
            self.gear.add_item(name, heading, item, wear=self._wear(node))

    def add_mounts(self, loadout: Node) -> None:
        mounts = _mounts(loadout)
        weapons = self._numbered([weapon for _, _, held in mounts for weapon in held])
        names = {weapon.path: name for name, weapon in weapons}
        for mount, bonuses, held in mounts:
            fitted = [self.item(each) for each in bonuses]
            for weapon in held:
                self._add_weapon(names[weapon.path], weapon, mount, fitted)
            for bonus in fitted:
                self.gear.add_item(bonus.name, "Core bonuses", replace(bonus, cues=()), part_of=mount)

    def _add_weapon(self, name: str, node: Node, mount: str, fitted: list[Item]) -> None:
        weapon = self._customised(self.item(node), node)
        if not weapon.type:
            weapon = replace(weapon, type="ranged", text=weapon.text or _NAMES_ONLY)
        mods = [self.item(node["mod"])] if node["mod"] else []
        self._note(weapon, node, name, "weapon-destroyed")
        self.gear.add_item(name, WEAPONS, weapon, mount=mount, fitted=[*mods, *fitted], wear=self._wear(node))
        for mod in mods:
            self._note(mod, Node(""), name, "")
            self.gear.add_item(mod.name, "Mods", mod, mount=mount, wear=self._wear(node["mod"]), part_of=name)

    def _numbered(self, nodes: list[Node]) -> list[tuple[str, Node]]:
        """Copies are Pistol 1 and Pistol 2."""
        names = [self.library.name_of(each)[: limits.NAME_LENGTH - 3] for each in nodes]
        return list(zip(_told_apart(names), nodes, strict=True))

    def _note(self, item: Item, node: Node, name: str, condition: str) -> None:
        if node["destroyed"]:
            self.lost.append((condition, name))
        elif "ai" in item.tags and "no_cascade" not in item.tags:
            self.has_nhp = True

    def _wear(self, node: Node) -> Wear:
        """Version 2 keeps the uses that are left, and version 3 those that are gone."""
        if not self.played:
            return Wear()
        left = node["uses"].number() if "uses" in node else None
        unloaded = node["loaded"].value is False
        return Wear(left=left, used=node["currentUses"].number(), unloaded=unloaded)

    def _customised(self, item: Item, node: Node) -> Item:
        fixed = not isinstance(item.tags.get("limited"), str)  # Otherwise this is only what it last rolled.
        if fixed and (limit := node["maxUseOverride"].number()):
            item = replace(item, tags=item.tags | {"limited": limit})
        kind = node["customDamageType"].text.lower()
        if kind in DAMAGE_TYPES and item.variable and item.damage:
            amount, *_, rest = [*item.damage.split(maxsplit=2), ""][:3]
            item = replace(item, damage=f"{amount} {kind} {rest}".strip())
        return item


def _told_apart(names: list[str]) -> list[str]:
    counts, seen = collections.Counter(names), collections.Counter[str]()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} {seen[name]}" if counts[name] > 1 else name)
    return numbered


def _mounts(loadout: Node) -> list[tuple[str, list[Node], list[Node]]]:
    """Each mount that holds anything: its name, its core bonuses and its weapons."""
    singles = [loadout[key] for key in ("improved_armament", "integratedWeapon", "superheavy_mounting")]
    found = []
    for mount in (*loadout["mounts"], *singles):
        weapons = [slot["weapon"] for key in ("slots", "extra") for slot in mount[key] if slot["weapon"]]
        if weapons:
            found.append(
                (f"{mount['mount_type'].text} mount".strip().capitalize(), list(mount["bonus_effects"]), weapons)
            )
    found += [("Integrated mount", [], [each["weapon"]]) for each in loadout["integratedMounts"] if each["weapon"]]
    names = _told_apart([name for name, _, _ in found])
    return [(name, bonuses, weapons) for name, (_, bonuses, weapons) in zip(names, found, strict=True)]
