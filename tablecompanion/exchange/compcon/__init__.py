"""COMP/CON exports, versions 2 and 3, for Lancer: which kind a document is, and all that it holds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.model.imports import ON_CALL, Arrival, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange.compcon import npc, pilot
from tablecompanion.exchange.compcon.library import Library
from tablecompanion.exchange.document import Node, parse_json

GAME = "lancer"

_Kind = Literal["", "wrapper", "group", "encounter", "v2 encounter", "npc", "pilot"]
_ENCOUNTERS: tuple[_Kind, ...] = ("encounter", "v2 encounter")
_NOUNS: dict[_Kind, str] = {"encounter": "encounter", "v2 encounter": "encounter", "npc": "NPC", "pilot": "pilot"}
"""The kinds that are imported, in words. The other kinds only hold these."""
_DEEPEST = 4


def _kind(node: Node) -> _Kind:
    if not node.is_object:
        return ""
    if "EXPORT_TYPE" in node or str(node["type"].value).endswith("_collection"):
        return "wrapper"
    if "pilotData" in node:
        return "group"
    if node["itemType"].value == "Encounter":
        return "encounter"
    if "npcType" in node or (isinstance(node["class"].value, str) and "items" in node):
        return "npc"
    if "callsign" in node and any(key in node for key in ("name", "level", "mechs")):
        return "pilot"
    if "npcs" in node:
        return "v2 encounter"
    return ""


def recognises(document: Node) -> bool:
    return bool(_kind(document.at(0) if document.is_list else document))


def _records(node: Node, depth: int = 0) -> Iterator[Node]:
    """The pilots, NPCs and encounters in a document, out of whatever wraps them."""
    if _kind(node) in _NOUNS:
        yield node
        return
    inner = _unwrapped(node)
    if depth > _DEEPEST or not (inner.is_list or _kind(inner)):
        raise inner.fault("it is not a pilot, an NPC or an encounter")
    for each in inner if inner.is_list else [inner]:
        yield from _records(each, depth + 1)


def _unwrapped(node: Node) -> Node:
    inner = node
    if _kind(node) == "wrapper":
        inner = node["data"]
    elif _kind(node) == "group":
        inner = node["pilotData"]
    if isinstance(inner.value, str):  # Some exports hold their contents as JSON inside a string.
        return replace(parse_json(node.source, inner.value), path=inner.path)
    return inner


def read(document: Node, pack: Pack, catalogue: Mapping[str, str]) -> Parcel:
    library = Library(catalogue)
    records = list(_records(document))
    if not records or len(records) > limits.IMPORT_ROWS:
        raise document.fault(f"it must hold from 1 to {limits.IMPORT_ROWS:,} pilots, NPCs or encounters")
    for each in records:
        if _kind(each) == "npc" and "npcType" not in each:  # A version 2 encounter will refer to it.
            library.learn(each["id"].text, each)
    scenes = [each for each in records if _kind(each) in _ENCOUNTERS]
    if not scenes:
        arrivals = tuple(_actor(each, pack, library) for each in records)
        return Parcel(
            document.source,
            _described(records),
            arrivals=arrivals,
            remarks=tuple(library.remarks),
            catalogue=library.learned,
        )

    scene, *others = scenes
    read_combatants = _placed if _kind(scene) == "encounter" else _referred_to
    arrivals = tuple(read_combatants(scene, pack, library))
    if others:
        names = listed(each["name"].text for each in others[:8])
        library.remarks.say(f"Only the first encounter is imported, and not {names}")
    return Parcel(
        document.source,
        _described([scene]),
        arrivals=arrivals,
        title=scene["name"].text,
        note=_briefing(scene, library),
        remarks=tuple(library.remarks),  # After the briefing, which may add one.
        catalogue=library.learned,
    )


def _described(records: list[Node]) -> str:
    counts = Counter(_NOUNS[_kind(each)] for each in records)
    return f"{listed(counted(count, noun) for noun, count in counts.items())} from COMP/CON"


def _actor(node: Node, pack: Pack, library: Library) -> Arrival:
    if _kind(node) == "pilot":
        return pilot.read(node, pack, library)
    return npc.read(node, pack, library)


def _briefing(scene: Node, library: Library) -> str:
    lines = []
    for key in ("sitrep", "environment", "location"):
        name = scene[key]["name"] if scene[key].is_object else scene[key]
        if name:
            lines.append(f"{key.capitalize()}: {name.plain}")
    lines += [scene[key].plain for key in ("note", "description", "gmDescription", "gmNotes", "narrativeNotes")]
    return library.remarks.note("the encounter", *lines)


def _placed(scene: Node, pack: Pack, library: Library) -> Iterator[Arrival]:
    for each in scene["combatants"]:
        actor = each.first("actor", "npc")
        if not _kind(actor):
            library.remarks.say(f"A {each['type'].text or 'combatant'} with no statistics is left out")
            continue
        arrival = _actor(actor, pack, library)
        yield replace(
            arrival,
            side=npc.side_named(each["side"]) or arrival.side,
            arrives=_round_of_arrival(each),
            out=arrival.out or each["status"].text.upper() in ("DESTROYED", "ROUTED", "DISENGAGED"),
        )


def _round_of_arrival(combatant: Node) -> int:
    if not combatant["reinforcement"]:
        return 0
    turn = combatant["reinforcementTurn"].number()
    return turn if turn > 0 else ON_CALL


def _referred_to(scene: Node, pack: Pack, library: Library) -> Iterator[Arrival]:
    """A version 2 encounter only refers to its NPCs."""
    for field, arrives in (("npcs", 0), ("reinforcements", ON_CALL)):
        for each in scene[field]:
            known = library.find(each["id"].text)
            if not known:
                raise each.fault("a version 2 encounter does not hold its NPCs. Import their files with it")
            arrival = npc.read(known, pack, library)
            yield replace(arrival, side=npc.side_named(each["side"]) or arrival.side, arrives=arrives, origin="")
