"""The campaign's encounters, party and library, as lists of two-line entries."""

from collections.abc import Callable, Mapping

from tablecompanion.core.base.words import counted, folded
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Kept
from tablecompanion.core.views.cards import bars_of
from tablecompanion.models.entries import Entry

MOST_LISTED = 300
"""A search narrows a longer library."""


def _stage(encounter: Encounter) -> str:
    if encounter.finished:
        return "finished"
    if encounter.turn.round:
        return f"round {encounter.turn.round}"
    return "not started"


def encounter_entries(campaign: Campaign, name_of: Callable[[str], str]) -> list[Entry]:
    def entry(each: Encounter) -> Entry:
        about = f"{name_of(each.game)} · {_stage(each)} · {counted(len(each.combatants), 'combatant')}"
        return Entry(each.id, each.title, group="open" if each.id == campaign.open else "", paragraphs=(about,))

    return [entry(campaign.encounters[key]) for key in sorted(campaign.encounters, key=int)]


def _matches(combatant: Combatant, query: str) -> bool:
    words = [combatant.name, combatant.kind, combatant.note]
    words += [attack.name for attack in combatant.attacks]
    words += [feature.name for feature in combatant.features]
    text = folded(" ".join(words))
    return all(folded(word) in text for word in query.split())


def _summary(combatant: Combatant, rules: Rules) -> str:
    sheet = rules.sheet(combatant)
    kind = rules.pack.kinds[combatant.kind]
    bars = bars_of(sheet)
    all_pips = [bar.pips for bar in bars if bar.pips]
    about = combatant.build.words if combatant.build else ""
    parts = [kind.out if combatant.out else about or kind.name]
    parts += [f"{bar.name} {bar.now}/{bar.limit}" for bar in bars]
    parts += [f"{pips.name} {pips.left}/{pips.total}" for pips in all_pips if pips.left < pips.total]
    parts += [held.spec.name for held in sheet.held.values() if not held.spec.hidden]
    parts += [attack.name for attack in combatant.attacks]
    return " · ".join(parts)


def kept_entries(shelf: Mapping[str, Kept], rules: Rules, query: str = "") -> list[Entry]:
    """`shelf` is the party or the library. The first release gave the argument that name."""
    found = {
        key: kept.combatant
        for key, kept in shelf.items()
        if kept.game == rules.pack.id and kept.combatant.kind in rules.pack.kinds and _matches(kept.combatant, query)
    }
    keys = sorted(found, key=lambda key: found[key].name.casefold())[:MOST_LISTED]
    return [Entry(key, found[key].name, group="", paragraphs=(_summary(found[key], rules),)) for key in keys]
