"""How combatants are listed, whose turn each shares, and who has a turn left."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter

from tablecompanion.core.base import limits
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet, remembered
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Combatant, Encounter, Place

_Listing = Callable[[Rules, Encounter], list[Combatant]]
_SIDE_COLOURS: dict[str, Colour] = {PLAYERS: "blue", ENEMIES: "red"}


def _kept(work: _Listing) -> _Listing:
    """Every panel asks for these after each command. The GM's roster and the players' are the two to keep."""

    @wraps(work)
    def recalled(rules: Rules, encounter: Encounter) -> list[Combatant]:
        known = rules.listings.setdefault(work, [])
        for roster, listing in known:
            if roster is encounter.combatants:
                return listing
        known[:] = [(encounter.combatants, listing := work(rules, encounter)), *known[:1]]
        return listing

    return recalled


def members_of(encounter: Encounter, group: str) -> list[Combatant]:
    return [each for each in encounter.combatants if each.group == group] if group else []


def leader_of(encounter: Encounter, combatant: Combatant) -> Combatant | None:
    """Whose turn this combatant shares, while that one is in play. A group goes with its first member."""
    if combatant.group:
        first = next((each for each in members_of(encounter, combatant.group) if not each.out), combatant)
        if first.id != combatant.id:
            return first
    leader = encounter.find(combatant.acts_with) if combatant.acts_with else None
    return leader if leader and not leader.out else None


def turns_of(rules: Rules, encounter: Encounter, combatant: Combatant) -> int:
    if combatant.out or ((combatant.group or combatant.acts_with) and leader_of(encounter, combatant)):
        return 0
    return _turns(rules.sheet(combatant)) if rules.pack.turns_value else 1


@remembered
def _turns(sheet: Sheet) -> int:
    return int(sheet.number(sheet.pack.turns_value))


def sides_of(encounter: Encounter) -> list[str]:
    return sorted(dict.fromkeys(map(attrgetter("side"), encounter.combatants)), key=lambda side: side != PLAYERS)


def side_colour(encounter: Encounter, side: str) -> Colour:
    """A side that is named for a colour has it. Others take the free colours, in the order that they joined."""
    if side in _SIDE_COLOURS:
        return _SIDE_COLOURS[side]
    sides = sides_of(encounter)
    every: tuple[Colour, ...] = ("blue", "red", "teal", "purple", "orange", "green")
    free = [colour for colour in every if colour not in map(_SIDE_COLOURS.get, sides)]
    for colour in free:
        if side.lower() == colour:
            return colour
    names = [each.lower() for each in sides]
    unclaimed = [colour for colour in free if colour not in names] or free
    others = [each for each in sides if each not in _SIDE_COLOURS and each.lower() not in free]
    return unclaimed[others.index(side) % len(unclaimed)]


def sort_key(rules: Rules, combatant: Combatant) -> Place:
    """Highest rank first, those with none last, and ties as they were added."""
    return combatant.place or (*_ranks(rules.sheet(combatant)), int(combatant.id[1:]))


@remembered
def _ranks(sheet: Sheet) -> list[float]:
    return [
        -rank if isinstance(rank := sheet.values[key], int | float) else limits.NUMBER for key in sheet.pack.rank_by
    ]


@_kept
def in_order(rules: Rules, encounter: Encounter) -> list[Combatant]:
    """By rank where the game has one, with those who share a turn after its owner; otherwise as they were added."""
    if not rules.pack.rank_by:
        return list(encounter.combatants)

    def key(combatant: Combatant) -> tuple[tuple[float, ...], bool]:
        leader = leader_of(encounter, combatant)
        return sort_key(rules, leader or combatant), leader is not None

    return sorted(encounter.combatants, key=key)


@_kept
def waiting(rules: Rules, encounter: Encounter) -> list[Combatant]:
    return [each for each in in_order(rules, encounter) if each.acted < turns_of(rules, encounter, each)]


@_kept
def as_listed(rules: Rules, encounter: Encounter) -> list[Combatant]:
    """The order on screen: by rank, or else side by side."""
    if rules.pack.rank_by:
        return in_order(rules, encounter)
    sides = sides_of(encounter)
    if not any(map(attrgetter("group"), encounter.combatants)):
        return [each for side in sides for each in encounter.combatants if each.side == side]
    return sorted(as_seated(rules, encounter), key=lambda each: sides.index(each.side))


@_kept
def as_seated(rules: Rules, encounter: Encounter) -> list[Combatant]:
    """As they joined, so that a newcomer moves nobody. A group sits together."""
    if not any(map(attrgetter("group"), encounter.combatants)):
        return list(encounter.combatants)
    firsts: dict[str, int] = {}
    places = {each.id: firsts.setdefault(each.group or each.id, at) for at, each in enumerate(encounter.combatants)}
    return sorted(encounter.combatants, key=lambda each: places[each.id])


def able(rules: Rules, encounter: Encounter) -> list[Combatant]:
    """Those with a turn left, or during the round's last turn, those with one in the next."""
    return waiting(rules, encounter) or [
        each for each in in_order(rules, encounter) if turns_of(rules, encounter, each)
    ]
