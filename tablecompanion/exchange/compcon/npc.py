"""An NPC, from an export or from a content pack's class."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.model.imports import Arrival
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Recipe, Value
from tablecompanion.exchange.compcon import condition
from tablecompanion.exchange.compcon.bonuses import add_bonuses, stats_in
from tablecompanion.exchange.compcon.condition import STATS
from tablecompanion.exchange.compcon.gear import WEAPONS, Gear
from tablecompanion.exchange.compcon.library import Library, id_of, name_in, origin_of
from tablecompanion.exchange.compcon.npc_designs import BARE, TIERS, clean_name, flags_of, heading_of
from tablecompanion.exchange.document import Node

__all__ = ["TIERS", "of_class", "read", "side_named"]
_ASKED = ("hp", "armor", "evasion", "e_defense", "heat_cap", "speed")


def side_named(side: Node) -> str:
    return {"enemy": ENEMIES, "ally": PLAYERS}.get(side.text.lower(), side.text.lower())


def _tier(node: Node, otherwise: int = 1) -> int:
    return node.number() if node.text in map(str, TIERS) else otherwise


def read(npc: Node, pack: Pack, library: Library) -> Arrival:
    name = npc["name"].text or library.name_of(npc["class"])
    tier = _tier(npc["tier"])
    if npc["tier"] and npc["tier"].text != str(tier):
        library.remarks.say(f"{name} has the tier “{npc['tier'].text[:20]}”, so its features use tier 1's numbers")
    if "npcType" in npc:  # Version 3.
        items = list(npc["features"])
        stats, now = _newer_stats(npc, items, tier, library)
        state = npc["combat_data"]
    else:
        items = list(npc["items"])
        stats, now = _older_stats(npc)
        state = npc
    unknown: tuple[str, ...] = ()
    if stats.get("hp", 0) <= 0:
        unknown = _ASKED
        stats, now = dict(BARE), {}
        library.remarks.say(f"{name} has no statistics in the file, and has the defaults until you give its numbers")
    sorts = [npc["tag"].text, *map(id_of, (npc["class"], *npc["templates"]))]
    arrival = _made(name, tier=tier, stats=stats, now=now, items=items, library=library, sorts=sorts)
    made_of = " ".join(library.name_of(each) for each in (*npc["templates"], npc["class"]) if each)
    texts = (npc[key].plain for key in ("subtitle", "description", "note"))
    arrival = replace(
        arrival,
        side=side_named(npc["side"]),
        note=library.remarks.note(name, f"Tier {tier} {made_of}", *texts),
        origin=origin_of(npc),
        unknown=unknown,
        recipe=_recipe(npc, items, tier, pack, library),
    )
    return condition.with_state(arrival, state, pack, library.remarks)


def _recipe(npc: Node, items: list[Node], tier: int, pack: Pack, library: Library) -> Recipe:
    """A template whose own pack is not here is taken to be the game's of that name."""
    templates = []
    for key in map(id_of, npc["templates"]):
        own = name_in(key).lower()
        templates.append(own if own in pack.templates and not library.find(key) else key)
    return Recipe(id_of(npc["class"]), tier, tuple(templates), options=tuple(map(library.name_of, items)))


def _older_stats(npc: Node) -> tuple[dict[str, float], dict[str, float]]:
    """Its statistics, and what they stand at now."""
    block = npc["stats"]
    bases = stats_in(block, STATS)
    bonuses = stats_in(block["bonuses"], STATS)
    overrides = stats_in(block["overrides"], STATS)
    stats = {key: overrides.get(key) or base + bonuses.get(key, 0) for key, base in bases.items()}
    now = condition.current_in(npc["currentStats"]) | {key: npc[key].number() for key in ("burn", "overshield")}
    return stats, now


def _newer_stats(
    npc: Node, items: list[Node], tier: int, library: Library
) -> tuple[dict[str, float], dict[str, float]]:
    """The export's maximums leave out its features' bonuses."""
    block = npc["combat_data"]["stats"]
    stats = stats_in(block["max"], STATS)
    now = condition.current_in(block["current"])
    if not stats.get("hp"):
        stats = stats_in(library.data_of(npc["class"])["stats"], STATS, tier)
        now = {}
    stats = BARE | {key: number for key, number in stats.items() if key != "repcap"}
    # Whatever is at its maximum before the bonuses is at its maximum after them.
    hp = now.get("hp", 0)
    unhurt = hp == stats.get("hp")
    now = {key: number for key, number in now.items() if number != stats.get(key)}
    add_bonuses(stats, map(library.data_of, items), tier, library.remarks)
    now["hp"] = stats["hp"] if unhurt else hp
    return stats, now


def _made(
    name: str,
    *,
    tier: int,
    stats: dict[str, float],
    now: dict[str, float],
    items: list[Node],
    library: Library,
    sorts: list[str],
) -> Arrival:
    """`sorts` say what it is: its tag or role, and the ids of its class and templates."""
    gear = Gear(tier, tech_attack=int(stats.get("tech_attack", 0)))
    unread, lost = 0, []
    for item in items:
        data = library.data_of(item)
        gear.tier = _tier(item["tier"], tier) if item.is_object else tier
        title = library.name_of(item)
        heading = heading_of(data)
        if not data:
            unread += 1
            for sort in sorts:  # The title was made from an id, which ends with its class or template.
                title = title.removesuffix(f" {name_in(sort)}")
            if item.is_object:
                data = item
        gear.add(title, heading, data)
        if item.is_object and item["destroyed"]:
            lost.append(("weapon-destroyed" if heading == WEAPONS else "system-destroyed", title[: limits.NAME_LENGTH]))
    if unread:
        library.remarks.say(
            f"{name}: {unread} of its features have only names. Import its .lcp pack with it for their text and attacks"
        )
    if gear.unapplied and now:
        library.remarks.say(f"{name}: shown as text, and not applied: {'; '.join(gear.unapplied)}")
    defences: dict[str, Value] = {"resist": tuple(gear.resist), "immune": tuple(gear.immune)}
    legendary = {"legendary": 1} if any(each.name.lower() == "legendary" for each in gear.features) else {}
    return Arrival(
        name,
        kind="npc",
        values=condition.values_of(stats, now) | {"tier": tier} | flags_of(sorts) | legendary | defences,
        attacks=tuple(gear.attacks),
        features=tuple(gear.features),
        counters=tuple(gear.counters),
        noted=tuple(lost),
    )


def of_class(entry: Node, features: list[Node], library: Library) -> list[Arrival]:
    """A class at each tier, with its base features. Players know it by the class's bare name."""
    arrivals = []
    for tier in TIERS:
        stats = BARE | stats_in(entry["stats"], set(STATS) - {"repcap"}, tier)
        add_bonuses(stats, map(library.data_of, features), tier, library.remarks)
        name = f"{entry['name'].text.title()[:50]} T{tier}"
        sorts = [entry["role"].text, entry["id"].text]
        made = _made(name, tier=tier, stats=stats, now={}, items=features, library=library, sorts=sorts)
        arrivals.append(replace(made, alias=clean_name(entry["name"].text), recipe=Recipe(entry["id"].text, tier)))
    return arrivals
