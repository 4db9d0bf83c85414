"""COMP/CON exports, versions 2 and 3, for Lancer: which kind a document is, and all that it holds."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.model.imports import ON_CALL, Arrival, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange.compcon import npc, pilot
from tablecompanion.exchange.compcon.library import Library
from tablecompanion.exchange.document import Node, parse_json

GAME = "lancer"


def _kind(node: Node) -> str:
    if not node.is_object:
        return ""
    tests = {
        "wrapper": "EXPORT_TYPE" in node or str(node["type"].value).endswith("_collection"),
        "group": "pilotData" in node,
        "encounter": node["itemType"].value == "Encounter",
        "NPC": "npcType" in node or (isinstance(node["class"].value, str) and "items" in node),
        "pilot": "callsign" in node,
        "v2 encounter": "npcs" in node,
    }
    return next((kind for kind, met in tests.items() if met), "")


def recognises(document: Node) -> bool:
    return bool(_kind(document.at(0) if document.is_list else document))


def _records(node: Node, depth: int = 0) -> Iterator[Node]:
    """The pilots, NPCs and encounters in a document, out of whatever wraps them."""
    inner = node["data"] if _kind(node) == "wrapper" else node["pilotData"] if _kind(node) == "group" else node
    if isinstance(inner.value, str):
        inner = replace(parse_json(node.source, inner.value), path=inner.path)
    if _kind(node) not in ("", "wrapper", "group"):
        yield node
    elif depth > 4 or not (inner.is_list or _kind(inner)):
        raise inner.fault("it is not a pilot, an NPC or an encounter")
    else:
        for each in inner if inner.is_list else [inner]:
            yield from _records(each, depth + 1)


def read(document: Node, pack: Pack, catalogue: Mapping[str, str]) -> Parcel:
    library, records = Library(catalogue), list(_records(document))
    if not records or len(records) > limits.IMPORT_ROWS:
        raise document.fault(f"it must hold from 1 to {limits.IMPORT_ROWS:,} pilots, NPCs or encounters")
    scenes = [each for each in records if _kind(each).endswith("encounter")]
    for each in records:
        if _kind(each) == "NPC" and "npcType" not in each:
            library.learn(each["id"].text, each)
    arrivals = [_actor(each, pack, library) for each in records if not scenes]
    for scene in scenes[:1]:
        arrivals += _placed(scene, pack, library) if _kind(scene) == "encounter" else _listed(scene, pack, library)
    if scenes[1:]:
        library.remarks.say(
            f"Only the first encounter is imported, and not {listed(s['name'].text for s in scenes[1:9])}"
        )
    kinds = [_kind(each).removeprefix("v2 ") for each in scenes[:1] or records]
    title, note = (scenes[0]["name"].text, _briefing(scenes[0], library)) if scenes else ("", "")
    return Parcel(
        document.source,
        f"{listed(counted(kinds.count(kind), kind) for kind in dict.fromkeys(kinds))} from COMP/CON",
        tuple(arrivals),
        tuple(library.remarks),
        title,
        note,
        catalogue=library.learned,
    )


def _actor(node: Node, pack: Pack, library: Library) -> Arrival:
    return (pilot.read if _kind(node) == "pilot" else npc.read)(node, pack, library)


def _briefing(scene: Node, library: Library) -> str:
    named = {
        key.capitalize(): scene[key]["name"] if scene[key].is_object else scene[key]
        for key in ("sitrep", "environment", "location")
    }
    texts = (scene[key].plain for key in ("note", "description", "gmDescription", "gmNotes", "narrativeNotes"))
    return library.remarks.note(
        "the encounter", *(f"{what}: {name.plain}" for what, name in named.items() if name), *texts
    )


def _placed(scene: Node, pack: Pack, library: Library) -> Iterator[Arrival]:
    for each in scene["combatants"]:
        if not _kind(actor := each.first("actor", "npc")):
            library.remarks.say(f"A {each['type'].text or 'combatant'} with no statistics is left out")
            continue
        arrival = _actor(actor, pack, library)
        yield replace(
            arrival,
            side=npc.side_named(each["side"]) or arrival.side,
            arrives=(max(0, each["reinforcementTurn"].number()) or ON_CALL) if each["reinforcement"] else 0,
            out=arrival.out or each["status"].text.upper() in ("DESTROYED", "ROUTED", "DISENGAGED"),
        )


def _listed(scene: Node, pack: Pack, library: Library) -> Iterator[Arrival]:
    """A version 2 encounter only refers to its NPCs."""
    for field, arrives in (("npcs", 0), ("reinforcements", ON_CALL)):
        for each in scene[field]:
            if not (known := library.find(each["id"].text)):
                raise each.fault("a version 2 encounter does not hold its NPCs. Import their files with it")
            arrival = npc.read(known, pack, library)
            yield replace(arrival, side=npc.side_named(each["side"]) or arrival.side, arrives=arrives, origin="")
