"""Everything that a combatant carries, as abilities that the app plays and features that it shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.formula import evaluate, fill
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.derived.gear import INDESTRUCTIBLE
from tablecompanion.core.model.condition_rules import Traits
from tablecompanion.core.model.state import FREE, Ability, Combatant, Counter, Feature, Mark, Value
from tablecompanion.exchange.compcon.file_items import item_in
from tablecompanion.exchange.compcon.items import FITTED, Deployable, Item, WeaponBonus
from tablecompanion.exchange.compcon.weapons import attacks_of
from tablecompanion.exchange.document import Node

CORE_POWER = "Core power"
SYSTEMS, WEAPONS = "Systems", "Weapons"
"""The headings of what can be destroyed."""


@dataclass
class Wear:
    """What a sheet says has been used of an item: the uses that are `left`, or how many were `used`."""

    left: int | None = None
    used: int = 0
    unloaded: bool = False


@dataclass
class Gear:
    """`bonuses` are the owner's, such as `limited_bonus`, and `unapplied` names each figure that stays text."""

    tier: int = 1
    tech_attack: int = 0
    attacks: list[Ability] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    grit: int = 0
    bonuses: dict[str, float] = field(default_factory=dict)
    weapon_bonuses: list[WeaponBonus] = field(default_factory=list)
    resist: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    unapplied: list[str] = field(default_factory=list)

    def add(self, name: str, heading: str, data: Node) -> None:
        """An item as a user's file has it."""
        unapplied: list[str] = []
        item = item_in(data, self.tier, unapplied)
        self.unapplied += [f"{name} ({listed(dict.fromkeys(unapplied))})"] if unapplied else []
        name, listed_before = name[: limits.NAME_LENGTH], len(self.features)
        self.add_item(name, heading, item, mount=name if item.type else "")
        if not item.type and len(self.features) == listed_before:
            limit = [f"{tag.capitalize()} {item.number(tag)}" for tag in ("recharge", "limited") if item.number(tag)]
            system = name if heading == SYSTEMS else ""
            self.features.append(Feature(name, heading, "\n".join([*limit, item.text]), item=system))

    def add_item(
        self,
        name: str,
        heading: str,
        item: Item,
        mount: str = "",
        fitted: Sequence[Item] = (),
        wear: Wear | None = None,
        part_of: str = "",
    ) -> None:
        """A mod is `part_of` its weapon, and a mount's bonus of its mount."""
        name = name[: limits.NAME_LENGTH]
        holder = part_of or (name if item.type or heading in (SYSTEMS, WEAPONS) else "")
        attacks = attacks_of(name, item, fitted, self.weapon_bonuses) if item.type else []
        others = [replace(each, name=name) if each.name == item.name else each for each in item.abilities]
        alone = len(item.deploys) == 1 and not others and not attacks
        others += [self._deploying(name if alone else each.name, each) for each in item.deploys]
        if not attacks and not others and item.limit():
            others = [Ability(name, text=item.text, cost=FREE)]
        abilities = self._limited(name, item, [*attacks, *others], wear or Wear())
        for ability in abilities:
            self._keep(ability, item, holder, mount, part_of)
        self.resist += item.resist
        self.immune += item.immune
        told = any(item.text in each.text for each in abilities)
        if not abilities or item.rules or (item.text and (item.cues or not told)):
            lasting = "" if INDESTRUCTIBLE in item.tags or part_of else holder
            rules = _credited(item.rules, name)
            self.features.append(
                Feature(name, heading, item.text or item.in_words(), cues=item.cues, rules=rules, item=lasting)
            )

    def _keep(self, ability: Ability, item: Item, holder: str, mount: str, part_of: str) -> None:
        name = ability.name[: limits.NAME_LENGTH]
        if any(folded(each.name) == folded(name) for each in self.attacks):
            name = f"{name[:30]} ({holder or len(self.attacks)})"[: limits.NAME_LENGTH]
        self.attacks.append(
            replace(
                ability,
                name=name,
                bonus=ability.bonus - (self.tech_attack if ability.roll == "tech" else 0),  # The roll adds it again.
                damage=fill(ability.damage, {"grit": self.grit}),
                item="" if part_of and not mount else holder,
                mount="" if part_of else mount,
                tags=(*ability.tags, INDESTRUCTIBLE) if INDESTRUCTIBLE in item.tags else ability.tags,
                adds_to=tuple((part_of or holder or "attack") if each == FITTED else each for each in ability.adds_to),
            )
        )

    def _limited(self, name: str, item: Item, abilities: list[Ability], wear: Wear) -> list[Ability]:
        """The abilities, with those that share the item's uses counting them together."""
        loading = [each for each in abilities if each.restored == "reload"]
        sharing = [each for each in abilities if (not each.uses or each in loading) and each.name not in item.unlimited]
        limit, pool = Ability("", uses=1), name
        if item.core_power:
            pool = CORE_POWER
        elif item.number("recharge"):
            limit = Ability("", uses=1, restored="recharge", recharge=min(6, item.number("recharge")))
            self.counters.append(Counter(name, 1, box=True, recharge=limit.recharge))
        elif uses := item.limit():
            uses = replace(uses, flat=uses.flat + int(self.bonuses.get("limited_bonus", 0)))
            limit = Ability("", uses=uses.bounds[1], rolled_uses=str(uses) if uses.pools else "")
            left = limit.uses - wear.used if wear.left is None else wear.left
            self.counters.append(Counter(name, max(0, min(left, limit.uses))))
        elif loading:
            limit, sharing = Ability("", uses=1, restored="reload"), loading
            self.counters += [Counter(name, 0, box=True)] if wear.unloaded else []
        else:
            return abilities
        limited = []
        for each in abilities:
            if each in sharing:
                each = replace(each, uses=limit.uses, restored=limit.restored, recharge=limit.recharge)
                each = replace(each, pool="" if each.name == pool else pool, rolled_uses=limit.rolled_uses)
            limited.append(each)
        return limited

    def _deploying(self, name: str, thing: Deployable) -> Ability:
        usual_hp, usual_defence = (5, 10) if thing.drone else (int(10 * thing.size), 5)
        hp = int(evaluate(thing.hp or usual_hp, {"grit": self.grit}))
        hp = max(1, hp + int(self.bonuses.get("drone_hp" if thing.drone else "deployable_hp", 0)))
        values: dict[str, Value] = {
            "hp": hp,
            "hp_max": hp,
            "size": thing.size,
            "armor": thing.armor,
            "evasion": thing.evasion or usual_defence,
            "e_defense": thing.e_defense or usual_defence,
            "resist": thing.resist,
            "immune": thing.immune,
        }
        model = Combatant(
            "",
            thing.name[: limits.NAME_LENGTH],
            "deployable",
            "",
            values,
            marks=(Mark("", "invisible"),) if thing.invisible else (),
            attacks=tuple(replace(each, damage=fill(each.damage, {"grit": self.grit})) for each in thing.abilities),
            features=(Feature(thing.name, "Deployable", thing.text),) if thing.text else (),
        )
        return Ability(name, text=thing.text, cost=thing.cost, brings=(model,) * thing.count)


def _credited(rules: Traits | None, name: str) -> Traits | None:
    """So that each change gives the item's name as its reason."""
    if rules is None:
        return None
    reason = name.replace("{", "(").replace("}", ")")
    return replace(rules, name=name, rolls=tuple(replace(each, says=each.says or reason) for each in rules.rolls))
