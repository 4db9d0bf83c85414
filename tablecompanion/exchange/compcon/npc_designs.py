"""A content pack's NPC classes and templates, as designs for the builder."""

import re

from tablecompanion.core.base import limits
from tablecompanion.core.model.designs import Design, Part, Tier
from tablecompanion.core.model.state import Feature, Value
from tablecompanion.exchange.compcon.bonuses import add_bonuses, stats_in
from tablecompanion.exchange.compcon.condition import IDS, STATS
from tablecompanion.exchange.compcon.gear import SYSTEMS, Gear
from tablecompanion.exchange.compcon.library import Library, name_in
from tablecompanion.exchange.document import Node, Remarks

TIERS = (1, 2, 3)
BARE: dict[str, float] = {"structure": 1, "stress": 1, "activations": 1, "armor": 0}

_FLAGS = {
    "grunt": ("grunt",),
    "ultra": ("legendary", "ultra"),
    "monstrosity": ("monstrosity",),
    "biological": ("biological",),
}
_ASIDES = re.compile(r"\s*(?:\[[^\]]*\]|\([^)]*\))")


def clean_name(title: str) -> str:
    """A pack's own marks, as in "WITCH [K]", are nothing for the players to see."""
    name = _ASIDES.sub("", title).strip() or title
    return (name.title() if name.isupper() or name.islower() else name)[:50]


def flags_of(sorts: list[str]) -> dict[str, Value]:
    """`sorts` say what it is: its tag or role, and the ids of its class and templates."""
    words = {word for each in sorts for word in name_in(each).lower().split()}
    return {flag: 1 for word, flags in _FLAGS.items() if word in words for flag in flags}


def heading_of(feature: Node) -> str:
    kind = feature["type"].text or "Feature"
    return kind if kind == "Tech" else f"{kind}s"


def _own_ids(stats: dict[str, float]) -> dict[str, float]:
    return {IDS[key].removesuffix("_max"): number for key, number in stats.items() if key in IDS}


def _changes(feature: Node, tier: int) -> tuple[dict[str, float], dict[str, Value], list[str]]:
    """What it adds and what it fixes, told apart by how two different NPCs would fare."""
    remarks = Remarks()
    low, high = dict.fromkeys(STATS, 0.0), dict.fromkeys(STATS, 1.0)
    for stats in (low, high):
        add_bonuses(stats, [feature], tier, remarks)
    fixed: dict[str, Value] = dict(_own_ids({key: low[key] for key in STATS if low[key] == high[key]}))
    added = _own_ids({key: low[key] for key in STATS if low[key] and low[key] != high[key]})
    if feature["name"].text.lower() == "legendary":
        fixed["legendary"] = 1
    return added, fixed, remarks


def _part(name: str, feature: Node, tier: int, optional: bool) -> Part:
    gear, heading = Gear(tier), heading_of(feature)
    gear.add(name, heading, feature)
    shown = gear.features[0] if gear.features else Feature(name)
    added, fixed, remarks = _changes(feature, tier)
    return Part(
        name[: limits.NAME_LENGTH],
        kind=heading,
        optional=optional,
        system=heading == SYSTEMS,
        text=shown.text,
        cues=shown.cues,
        add=added,
        set=fixed,
        gain={key: tuple(words) for key, words in (("resist", gear.resist), ("immune", gear.immune)) if words},
        rules=shown.rules,
        abilities=tuple(gear.attacks),
        remarks=(*remarks, *(f"Not applied: {each}" for each in gear.unapplied)),
    )


def design_of(entry: Node, base: list[Node], optional: list[Node], library: Library, source: str) -> Design:
    """An entry with no statistics is a template."""
    title, is_class = entry["name"].text, "stats" in entry
    flags = flags_of([entry["role"].text, entry["id"].text, f"x_{title}"])
    tiers = []
    for tier in TIERS:
        parts = [
            _part(library.name_of(each), library.data_of(each), tier, optional=is_optional)
            for features, is_optional in ((base, False), (optional, True))
            for each in features
        ]
        if is_class:
            stats = BARE | stats_in(entry["stats"], set(STATS) - {"repcap"}, tier)
            tiers.append(Tier({**_own_ids(stats), **flags}, tuple(parts)))
        else:
            marker = [Part(clean_name(title), kind="Templates", set=flags)] if flags else []
            tiers.append(Tier(parts=(*marker, *parts)))
    return Design(
        clean_name(title) or "Unnamed",
        tuple(tiers),
        kind="npc",
        template=not is_class,
        title=title if _ASIDES.search(title) else "",
        source=source,
        role=entry["role"].text.capitalize(),
    )
