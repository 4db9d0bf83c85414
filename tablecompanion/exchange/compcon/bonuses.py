"""Bonuses to statistics, and numbers that depend on an NPC's tier."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tablecompanion.exchange.document import Node, Remarks

_ALSO_CALLED = {
    "evade": "evasion",
    "sensor": "sensor_range",
    "sensorRange": "sensor_range",
    "saveTarget": "save",
    "techAttack": "tech_attack",
    "repairCapacity": "repcap",
    "agi": "agility",
    "sys": "systems",
    "eng": "engineering",
}
_BY_TIER = re.compile(r"\{([^{}/]{1,20})/([^{}/]{1,20})/([^{}/]{1,20})\}")
LARGEST_SIZE = 3


def stat_named(key: str) -> str:
    return _ALSO_CALLED.get(key, key)


def at_tier(node: Node, tier: int) -> Node:
    """A number that is given once, as a list by tier, or as 1/2/3."""
    if node.is_list:
        return at_tier(node.at(tier - 1), 1)
    if isinstance(node.value, str):
        by_tier = node.value.strip("{}").split("/")
        if len(by_tier) == 3:
            return replace(node, value=by_tier[tier - 1])
    return node


def worded_at_tier(text: str, tier: int) -> str:
    return _BY_TIER.sub(lambda found: found[tier], text)


def stats_in(block: Node, wanted: Iterable[str], tier: int = 1) -> dict[str, float]:
    """Those of a block's statistics that are wanted, by their usual names."""
    if block and not block.is_object:
        raise block.fault("it should be an object")
    keys = [key for key in block.value if stat_named(key) in wanted] if isinstance(block.value, dict) else []
    return {stat_named(key): at_tier(block[key], tier).fraction() for key in keys if key in block}


def add_bonuses(
    stats: dict[str, float], sources: Iterable[Node], tier: int, remarks: Remarks, base: dict[str, float] | None = None
) -> None:
    """`replace` swaps a statistic's `base`, and `overwrite` fixes its result."""
    fixed: dict[str, float] = {}
    bases = dict(base or stats)
    for source in sources:
        for key, flat in stats_in(source["bonus"], stats, tier).items():
            stats[key] += flat
        fixed |= stats_in(source["override"], stats, tier)
        for bonus in source["bonuses"]:
            key = stat_named(bonus["id"].text)
            amount = at_tier(bonus["val"], tier)
            stat = key.removesuffix("_pct")
            if stat not in stats or "accuracy" in bonus:  # Its item applies accuracy to each roll.
                continue
            is_percentage = key != stat
            if key == "activations_pct":  # An Ultra's turn against a crowd, which the rules give it.
                continue
            if is_percentage or not amount.is_number:
                what = f"{stat} from {source['name'].text or 'an item'}"
                remarks.say(f"A bonus to {what} is not a plain number, and is not counted")
            elif bonus["overwrite"]:
                fixed[key] = amount.fraction()
            elif bonus["replace"]:
                stats[key] += amount.fraction() - bases.get(key, 0)
                bases[key] = amount.fraction()
            elif key == "size":
                stats[key] = max(stats[key], min(LARGEST_SIZE, int(stats[key]) + amount.fraction()))
            else:
                stats[key] += amount.fraction()
    stats.update(fixed)
