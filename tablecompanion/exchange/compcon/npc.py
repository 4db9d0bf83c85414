"""An NPC, from an export or from a content pack's class."""

from msgspec.structs import replace

from tablecompanion.core.model.imports import Arrival
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, PLAYERS
from tablecompanion.exchange.compcon import condition
from tablecompanion.exchange.compcon.bonuses import add_bonuses, stats_in
from tablecompanion.exchange.compcon.condition import STATS
from tablecompanion.exchange.compcon.gear import Gear
from tablecompanion.exchange.compcon.library import Library, id_of, name_in
from tablecompanion.exchange.document import Node

TIERS = (1, 2, 3)
_BARE: dict[str, float] = {"structure": 1, "stress": 1, "activations": 1, "armor": 0}
_FLAGS = {"grunt": "grunt", "ultra": "legendary", "monstrosity": "monstrosity", "biological": "biological"}


def side_named(side: Node) -> str:
    return {"enemy": ENEMIES, "ally": PLAYERS}.get(side.text.lower(), side.text.lower())


def _tier(node: Node, otherwise: int = 1) -> int:
    return node.number() if node.text in map(str, TIERS) else otherwise


def read(npc: Node, pack: Pack, library: Library) -> Arrival:
    name, tier, newer = npc["name"].text or library.name_of(npc["class"]), _tier(npc["tier"]), "npcType" in npc
    if npc["tier"] and npc["tier"].text != str(tier):
        library.remarks.say(f"{name} has the tier “{npc['tier'].text[:20]}”, so its features use tier 1's numbers")
    items = list(npc["features" if newer else "items"])
    stats, now = _newer_stats(npc, items, tier, library) if newer else _older_stats(npc)
    unknown = () if stats.get("hp", 0) > 0 else ("hp", "armor", "evasion", "e_defense", "heat_cap", "speed")
    if unknown:
        stats, now = dict(_BARE), {}
        library.remarks.say(f"{name} has no statistics in the file, and has the defaults until you give its numbers")
    arrival = _made(
        name, tier, stats, now, items, library, [npc["tag"].text, *map(id_of, (npc["class"], *npc["templates"]))]
    )
    made_of = " ".join(library.name_of(each) for each in (*npc["templates"], npc["class"]) if each)
    arrival = replace(
        arrival,
        side=side_named(npc["side"]),
        note=library.remarks.note(
            name, f"Tier {tier} {made_of}", *(npc[k].plain for k in ("subtitle", "description", "note"))
        ),
        origin=npc["id"].text and f"compcon:{npc['id'].text}",
        unknown=unknown,
    )
    return condition.with_state(arrival, npc["combat_data"] if newer else npc, pack, library.remarks)


def _older_stats(npc: Node) -> tuple[dict[str, float], dict[str, float]]:
    base, bonuses, overrides = (
        stats_in(each, STATS) for each in (npc["stats"], npc["stats"]["bonuses"], npc["stats"]["overrides"])
    )
    stats = {key: overrides.get(key) or number + bonuses.get(key, 0) for key, number in base.items()}
    return stats, condition.current_in(npc["currentStats"]) | {key: npc[key].number() for key in ("burn", "overshield")}


def _newer_stats(
    npc: Node, items: list[Node], tier: int, library: Library
) -> tuple[dict[str, float], dict[str, float]]:
    """The export's maximums leave out its features' bonuses."""
    block = npc["combat_data"]["stats"]
    stats, now = stats_in(block["max"], STATS), condition.current_in(block["current"])
    if not stats.get("hp"):
        stats, now = stats_in(library.data_of(npc["class"])["stats"], STATS, tier), {}
    stats = _BARE | {key: number for key, number in stats.items() if key != "repcap"}
    now = {key: number for key, number in now.items() if number != stats.get(key)} | {"hp": now.get("hp", 0)}
    whole = now["hp"] == stats.get("hp")
    add_bonuses(stats, map(library.data_of, items), tier, library.remarks)
    return stats, now | ({"hp": stats["hp"]} if whole else {})


def _made(
    name: str,
    tier: int,
    stats: dict[str, float],
    now: dict[str, float],
    items: list[Node],
    library: Library,
    sorts: list[str],
) -> Arrival:
    gear, unread = Gear(tier, int(stats.get("tech_attack", 0))), 0
    for item in items:
        data = library.data_of(item)
        gear.tier, unread = _tier(item["tier"], tier) if item.is_object else tier, unread + (not data)
        title = library.name_of(item)
        for sort in () if data else sorts:  # An id ends with its class or template.
            title = title.removesuffix(f" {name_in(sort)}")
        gear.add(title, f"{data['type'].text or 'Feature'}s", item if item.is_object and not data else data)
    if unread:
        library.remarks.say(
            f"{name}: {unread} of its features have only names. Import its .lcp pack with it for their text and attacks"
        )
    words = {word for each in sorts for word in name_in(each).lower().split()}
    values = (
        condition.values_of(stats, now) | {"tier": tier} | {flag: 1 for word, flag in _FLAGS.items() if word in words}
    )
    features = (*gear.features, *condition.sensors(stats))
    return Arrival(
        name, "npc", values=values, attacks=tuple(gear.attacks), features=features, counters=tuple(gear.counters)
    )


def of_class(entry: Node, features: list[Node], library: Library) -> list[Arrival]:
    """A class at each tier, with its base features."""
    arrivals = []
    for tier in TIERS:
        stats = _BARE | stats_in(entry["stats"], set(STATS) - {"repcap"}, tier)
        add_bonuses(stats, map(library.data_of, features), tier, library.remarks)
        name = f"{entry['name'].text.title()[:50]} T{tier}"
        arrivals.append(_made(name, tier, stats, {}, features, library, [entry["role"].text, entry["id"].text]))
    return arrivals
