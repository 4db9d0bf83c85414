"""Who is behind a blow or a token, when the GM has named only those who take it."""

from tablecompanion.core.commands import Give, Who
from tablecompanion.core.pack import Pack
from tablecompanion.core.state import Encounter


def _sides_of(encounter: Encounter, who: Who) -> set[str]:
    return {each.side for each in map(encounter.find, who) if each}


def likely_attacker(encounter: Encounter, who: Who) -> str:
    """The acting combatant, if they are all its enemies."""
    active = encounter.find(encounter.turn.active)
    return active.id if active and active.side not in _sides_of(encounter, who) else ""


def likely_gift(pack: Pack, encounter: Encounter, who: Who, condition: str) -> Give | None:
    """The acting combatant is the source. None if the condition is mutual and its other party must be asked for."""
    if not pack.conditions[condition].pairs_with:
        return Give(who, condition, source=encounter.turn.active * (encounter.turn.active not in who))
    if len(who) == len(_sides_of(encounter, who)) == 2:
        return Give(who[:1], condition, partner=who[1])
    attacker = likely_attacker(encounter, who)
    return Give(who, condition, source=attacker, partner=attacker) if attacker else None
