"""The campaign's encounters, party and library, as lists of two-line entries."""

from collections.abc import Callable, Mapping

from tablecompanion.core.base.words import counted, folded
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Campaign, Encounter, Kept
from tablecompanion.core.views.cards import bars_of
from tablecompanion.models.entries import Entry

MOST_LISTED = 300
"""A search narrows a longer library."""


def encounter_entries(campaign: Campaign, name_of: Callable[[str], str]) -> list[Entry]:
    def entry(each: Encounter) -> Entry:
        stage = "finished" if each.finished else f"round {each.turn.round}" if each.turn.round else "not started"
        about = f"{name_of(each.game)} · {stage} · {counted(len(each.combatants), 'combatant')}"
        return Entry(each.id, each.title, "open" * (each.id == campaign.open), (about,))

    return [entry(campaign.encounters[key]) for key in sorted(campaign.encounters, key=int)]


def kept_entries(shelf: Mapping[str, Kept], rules: Rules, query: str = "") -> list[Entry]:
    def found(kept: Kept) -> bool:
        each = kept.combatant
        text = folded(
            " ".join(
                (each.name, each.kind, each.note, *(a.name for a in each.attacks), *(f.name for f in each.features))
            )
        )
        return (
            kept.game == rules.pack.id
            and each.kind in rules.pack.kinds
            and all(folded(w) in text for w in query.split())
        )

    def entry(key: str) -> Entry:
        each = shelf[key].combatant
        sheet, kind = rules.sheet(each), rules.pack.kinds[each.kind]
        parts = (
            kind.out if each.out else kind.name,
            *(f"{bar.name} {bar.now}/{bar.limit}" for bar in bars_of(sheet)),
            *(f"{p.name} {p.left}/{p.total}" for bar in bars_of(sheet) if (p := bar.pips) and p.left < p.total),
            *(held.spec.name for held in sheet.held.values() if not held.spec.hidden),
            *(attack.name for attack in each.attacks),
        )
        return Entry(key, each.name, "", (" · ".join(parts),))

    keys = sorted(
        (key for key, kept in shelf.items() if found(kept)), key=lambda key: shelf[key].combatant.name.casefold()
    )
    return [entry(key) for key in keys[:MOST_LISTED]]
