"""The other party to a blow, a token or an action, when the GM has named only one side of it."""

from collections.abc import Iterable

from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.commands import Give, Who
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import Acted, Answered, Used, UseEnded
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, Combatant, Encounter


def _sides_of(encounter: Encounter, who: Who) -> set[str]:
    return {each.side for each in map(encounter.find, who) if each}


def likely_attacker(encounter: Encounter, who: Who) -> str:
    """The acting combatant, if they are all its enemies."""
    active = encounter.find(encounter.turn.active)
    return active.id if active and active.side not in _sides_of(encounter, who) else ""


def likely_source(pack: Pack, encounter: Encounter, who: str, roll: str) -> str:
    """A save on an enemy's turn is against that enemy. Where a game has rolls just for saves, no other roll is one."""
    saves = [key for key, spec in pack.rolls.items() if "save" in spec.tags]
    if saves and roll not in saves:
        return ""
    return likely_attacker(encounter, (who,))


def likely_gift(pack: Pack, encounter: Encounter, who: Who, condition: str) -> Give | None:
    """The acting combatant is the source. None if the condition is mutual and its other party must be asked for."""
    if not pack.conditions[condition].pairs_with:
        source = "" if encounter.turn.active in who else encounter.turn.active
        return Give(who, condition, source=source, active=pack.conditions[condition].at_once)
    if len(who) == len(_sides_of(encounter, who)) == 2:
        return Give(who[:1], condition, partner=who[1])
    attacker = likely_attacker(encounter, who)
    return Give(who, condition, source=attacker, partner=attacker) if attacker else None


def likely_target(actor: Sheet, action: str) -> str:
    """An action that a mutual condition offers is aimed at that condition's other party."""
    offering = (held for held in actor.held.values() if action in held.spec.offers)
    return next((mark.partner for held in offering for mark in held.marks if mark.partner), "")


def left_behind(pack: Pack, encounter: Encounter) -> Who:
    """Those who would not come along once the scene is over. Where both sides are players', that is nobody."""
    if pack.open_table:
        return ()
    return tuple(each.id for each in encounter.combatants if each.side == ENEMIES and not each.member)


def owed_damage(before: Encounter, after: Encounter, events: tuple[Event, ...]) -> str:
    return next(iter(all_owed_damage(after, events)), "")


def all_owed_damage(after: Encounter, events: tuple[Event, ...]) -> Who:
    """Those just hit by an attack that did nothing to them, because its damage is still to be called out."""
    done_something = any(event.is_any("damaged", "damaged-elsewhere", "gained") for event in events)
    if done_something or any(prompt.use or prompt.kind == "damage" for prompt in after.prompts):
        return ()
    hit: list[str] = []
    for happening in (event.happening for event in events):
        if isinstance(happening, Answered) and happening.target and happening.outcome_id in ("hit", "crit"):
            hit.append(happening.target)
        elif isinstance(happening, UseEnded):
            hit += [each.who for each in happening.results if each.result in ("hit", "crit")]
    return tuple(dict.fromkeys(hit))


def use_is_over(before: Encounter, after: Encounter, events: tuple[Event, ...]) -> bool:
    """Whether a use has just ended, been called off or been undone. One with no rolls ends as it begins."""
    if len(after.uses) < len(before.uses):
        return True
    began = any(isinstance(event.happening, Used | UseEnded) for event in events)
    return began and len(after.uses) == len(before.uses)


def revealed_by(pack: Pack, encounter: Encounter, events: Iterable[Event]) -> Combatant | None:
    """The target of an action such as Scan, if one has just been taken."""
    revealing = {action.name for action in pack.actions.values() if action.reveals}
    for event in events:
        if isinstance(event.happening, Acted) and event.happening.action in revealing:
            name = event.happening.target
            return next((each for each in encounter.combatants if each.name == name and not each.secret), None)
    return None
