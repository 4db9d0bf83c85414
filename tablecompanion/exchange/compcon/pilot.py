"""A pilot, who arrives as their active mech under their callsign. Neither version stores its statistics."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from tablecompanion.core.base.words import listed
from tablecompanion.core.model.imports import Arrival
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Counter, Feature, Value
from tablecompanion.exchange.compcon import condition, core_book
from tablecompanion.exchange.compcon.bonuses import add_bonuses, stats_in
from tablecompanion.exchange.compcon.gear import CORE_POWER, SYSTEMS, Gear
from tablecompanion.exchange.compcon.items import Item
from tablecompanion.exchange.compcon.library import Library, id_of, name_in, origin_of
from tablecompanion.exchange.compcon.loadout import Loadout
from tablecompanion.exchange.document import Node

MOST_ARMOR = 4
_SKILLS = ("hull", "agility", "systems", "engineering")
_FRAME_DEFAULTS: dict[str, float] = {"structure": 4, "stress": 4, "size": 1}
_ASKED = (
    "hp",
    "armor",
    "evasion",
    "e_defense",
    "heat_cap",
    "repair_cap",
    "speed",
    "size",
    "tech_attack",
    "save_target",
)


def read(pilot: Node, pack: Pack, library: Library) -> Arrival:
    name = pilot["callsign"].text or pilot["name"].text
    grit = math.ceil(pilot["level"].number() / 2)
    mechs = list(pilot["mechs"])
    active = pilot["state"]["active_mech_id"].text
    on_foot = _on_foot(name, pilot, grit, library)
    if mechs:
        mech = next((each for each in mechs if each["id"].text == active), mechs[0])
        if len(mechs) > 1:
            library.remarks.say(f"{name} has {len(mechs)} mechs. The active one, {mech['name'].text}, is imported")
        arrival = condition.with_state(_in_mech(name, pilot, mech, grit, library), mech, pack, library.remarks)
        arrival = replace(arrival, carries=(on_foot,))
    else:
        library.remarks.say(f"{name} has no mech, and arrives on foot")
        arrival = condition.with_state(on_foot, pilot, pack, library.remarks)
    talents = ", ".join(f"{library.name_of(each)} {each['rank'].text}".strip() for each in pilot["talents"])
    lists = {"Talents": talents, "Core bonuses": ", ".join(map(library.name_of, pilot["core_bonuses"]))}
    return replace(
        arrival,
        features=(*arrival.features, *(Feature(title, "Pilot", text) for title, text in lists.items() if text)),
        note=library.remarks.note(name, ", ".join(filter(None, (pilot["name"].text, arrival.note)))),
        origin=origin_of(pilot),
    )


def _remark_on(name: str, loadout: Loadout) -> None:
    remarks = loadout.library.remarks
    if loadout.unknown:
        names = listed(dict.fromkeys(loadout.unknown))
        remarks.say(f"{name}: only the names of {names} are known. Import their .lcp pack with this file to play them")
    if loadout.gear.unapplied:
        remarks.say(f"{name}: shown as text, and not applied: {'; '.join(dict.fromkeys(loadout.gear.unapplied))}")


def _skills(pilot: Node) -> dict[str, float]:
    given = zip(_SKILLS, (each.number() for each in pilot["mechSkills"]), strict=False)
    return dict.fromkeys(_SKILLS, 0.0) | dict(given)


def _on_foot(name: str, pilot: Node, grit: int, library: Library) -> Arrival:
    loadout = pilot["loadout"] or pilot["loadouts"].at(pilot["active_index"].number())
    stats: dict[str, float] = {
        "pilot_hp": 6 + grit,
        "pilot_armor": 0,
        "pilot_evasion": 10,
        "pilot_edef": 10,
        "pilot_speed": 4,
    }
    add_bonuses(stats, map(library.data_of, loadout["armor"]), tier=1, remarks=library.remarks)
    hp = pilot["current_hp"].number()
    if not hp and pilot["stats"]["max"]["hp"]:
        hp = pilot["stats"]["current"]["hp"].number()
    carried = Loadout(library, Gear(grit=grit), played=bool(hp))
    carried.add_carried([*loadout["weapons"], *loadout["extendedWeapons"]], "Pilot weapons")
    carried.add_carried([*loadout["armor"], *loadout["gear"], *loadout["extendedGear"]], "Pilot gear")
    _remark_on(f"{name}, on foot", carried)
    stats = {key.removeprefix("pilot_"): number for key, number in stats.items()}
    return Arrival(
        name,
        "pilot",
        values=condition.values_of(stats | _skills(pilot), now={"hp": hp}) | {"grit": grit},
        attacks=tuple(carried.gear.attacks),
        features=tuple(carried.gear.features),
        counters=tuple(carried.gear.counters),
    )


def _in_mech(name: str, pilot: Node, mech: Node, grit: int, library: Library) -> Arrival:
    key = mech["frame"].text
    sheet = mech["loadouts"].at(mech["active_loadout_index"].number())
    frame = mech["frameData"] or library.find(key)
    now = _current(mech)
    systems = [each for field in ("systems", "integratedSystems") for each in sheet[field]]
    reserves = [each for each in pilot["reserves"] if not each["used"]]
    worn = [*pilot["core_bonuses"], *(each for each in systems if not each["destroyed"]), *reserves]
    sources = [*frame["traits"], *map(library.data_of, worn), *_talent_ranks(pilot, library)]
    base = stats_in(frame["stats"] or library.find(core_book.STAND_IN)["stats"], condition.STATS)
    stats = _derived(base, _skills(pilot), grit, key)
    add_bonuses(stats, sources, tier=1, remarks=library.remarks, base=base)
    stats |= _skills(pilot)  # A bonus to a skill is accuracy, which its item applies to each roll.
    stats["armor"] = min(MOST_ARMOR, stats["armor"])
    if not frame["stats"]:
        library.remarks.say(_about_unknown_frame(name, key, pilot))
        stats["hp"] = now.get("hp") or stats["hp"]
    gear = Gear(grit=grit, bonuses={"limited_bonus": stats["engineering"] // 2})
    loadout = Loadout(library, gear, played=any(now.get(each) for each in ("hp", "structure", "stress")))
    _fit_out(loadout, pilot, Node(mech.source, {"id": key, "data": mech["frameData"].value}), sheet)
    _remark_on(name, loadout)
    charged = mech.first("current_core_energy", "corePower") or not loadout.played
    return Arrival(
        name,
        "mech",
        values=condition.values_of(stats, now) | _traits(loadout) | {"grit": grit},
        attacks=tuple(gear.attacks),
        features=(*gear.features, *condition.sensors(stats)),
        counters=(Counter(CORE_POWER, value=1 if charged else 0, box=True), *gear.counters),
        noted=tuple(loadout.lost),
        note=f"in {mech['name'].text or 'a mech'} ({frame['name'].text or name_in(key)})",
        unknown=() if frame["stats"] else _ASKED,
    )


def _fit_out(loadout: Loadout, pilot: Node, frame: Node, sheet: Node) -> None:
    """Weapons come first, as they are what a turn most often needs."""
    library = loadout.library
    systems = [each for field in ("systems", "integratedSystems") for each in sheet[field]]
    reserves = [core_book.items().get(id_of(each)) for each in pilot["reserves"] if not each["used"]]
    standing = {
        "Frame": list((library.item_of(frame, loadout.gear.unapplied) or Item()).parts),
        "Core bonuses": [item for item in map(loadout.item, pilot["core_bonuses"]) if not item.fits],
        "Talents": _ranks_held(loadout, pilot),
        "Reserves": [each for each in reserves if each],
    }
    loadout.count_in([item for items in standing.values() for item in items])
    loadout.count_in([loadout.item(each) for each in systems if not each["destroyed"]])
    loadout.add_mounts(sheet)
    loadout.add_carried(systems, SYSTEMS)
    for heading, items in standing.items():
        for item in items:
            loadout.gear.add_item(item.name or "Trait", heading, item)


def _ranks_held(loadout: Loadout, pilot: Node) -> list[Item]:
    """An ability of a later rank replaces its namesake."""
    held = []
    for talent in pilot["talents"]:
        ranks = loadout.item(talent).parts[: talent["rank"].number()]
        for at, rank in enumerate(ranks, 1):
            later = {each.name for other in ranks[at:] for each in other.abilities}
            held.append(replace(rank, abilities=tuple(each for each in rank.abilities if each.name not in later)))
    return held


def _traits(loadout: Loadout) -> dict[str, Value]:
    gear = loadout.gear
    return {
        "structure_cost": 1 if gear.bonuses.get("cheap_struct") else 2,
        "capped_overcharge": int("capped_overcharge" in gear.bonuses),
        "nhp": int(loadout.has_nhp and "no_cascade" not in gear.bonuses),
        "resist": tuple(gear.resist),
        "immune": tuple(gear.immune),
    }


def _about_unknown_frame(name: str, key: str, pilot: Node) -> str:
    words = (
        f"{name} flies the {name_in(key)} ({key}), a frame that is not known here. "
        "An Everest's numbers stand in, and the HP that the sheet has left stands for its maximum. "
        "Give its own, or import its .lcp pack with this file"
    )
    packs = listed(each["LcpName"].text for each in pilot["brews"])
    return f"{words}. The sheet uses {packs}" if packs else words


def _derived(frame: dict[str, float], skills: dict[str, float], grit: int, key: str) -> dict[str, float]:
    hull, agility, systems, engineering = skills.values()
    added = {
        "hp": 2 * hull + (0 if key in core_book.NO_GRIT_IN_HP else grit),
        "repcap": hull // 2,
        "evasion": agility,
        "speed": agility // 2,
        "edef": systems,
        "tech_attack": systems,
        "heatcap": engineering,
        "save": grit,
        "armor": 0,
    }
    return _FRAME_DEFAULTS | frame | {stat: frame.get(stat, 0) + more for stat, more in added.items()} | skills


def _current(mech: Node) -> dict[str, float]:
    if "stats" in mech:
        return condition.current_in(mech["stats"]["current"]) if mech["stats"]["max"]["hp"] else {}
    fields = {key: f"current_{key}" for key in ("hp", "structure", "stress", "heat", "overcharge")}
    fields |= {"repcap": "current_repairs", "burn": "burn", "overshield": "overshield"}
    return {key: mech[field].number() for key, field in fields.items() if field in mech}


def _talent_ranks(pilot: Node, library: Library) -> Iterator[Node]:
    for talent in pilot["talents"]:
        yield from list(library.data_of(talent)["ranks"])[: talent["rank"].number()]
