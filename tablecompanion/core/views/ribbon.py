"""Who is next, for the players to count along."""

from itertools import groupby

from tablecompanion.core.derived import order, turn_orders
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.core.views.folding import stem_of
from tablecompanion.core.views.player_parts import Seat

MOST_SEATS = 14
SEATS_FOR_THE_SIDES = 6
"""Where sides take turns they share so many, so that a crowd cannot push the other side off the screen."""


def ribbon_of(rules: Rules, public: Encounter) -> tuple[Seat, ...]:
    """It starts with whoever is acting. Namesakes who follow each other share a seat."""
    if not public.turn.round:
        return ()
    active = public.find(public.turn.active)
    seats = []
    if active:
        seats.append(Seat(active.group or active.name, order.side_colour(public, active.side), "now", active.portrait))
    files = [(file, this_round) for file, this_round in _files(rules, public) if file]
    by_sides = not turn_orders.turn_order(rules.pack).runs_by_itself
    spare = SEATS_FOR_THE_SIDES
    for done, (file, this_round) in enumerate(files):
        runs = [list(run) for _, run in groupby(file, lambda each: (each.side, each.group or stem_of(each.name)))]
        kept_for_later = sum(min(len(later), spare // (len(files) - done)) for later, _ in files[done + 1 :])
        room = max(2, spare - kept_for_later) if by_sides and files[1:] else MOST_SEATS - len(seats)
        if by_sides and len(runs) > room:
            runs[room - 1 :] = [[each for run in runs[room - 1 :] for each in run]]
        for at, alike in enumerate(runs[:room]):
            seats.append(_seat(rules, public, alike, this_round, gap=not at and bool(seats)))
        spare -= len(runs)
    return tuple(seats)


def _files(rules: Rules, public: Encounter) -> list[tuple[list[Combatant], bool]]:
    """Each with whether its turns come in this round."""
    waiting = order.waiting(rules, public)
    if not turn_orders.turn_order(rules.pack).counts_turns:
        return []
    if rules.pack.rank_each_round:
        return [(waiting, True)]
    if turn_orders.turn_order(rules.pack).runs_by_itself:
        later = [each for each in order.in_order(rules, public) if each.acted and each.id != public.turn.active]
        return [(waiting, True), ([each for each in later if order.turns_of(rules, public, each)], False)]
    sides, first = order.sides_of(public), turn_orders.up_next(rules, public)
    start = sides.index(first) if first in sides else 0
    return [([each for each in waiting if each.side == side], True) for side in sides[start:] + sides[:start]]


def _seat(rules: Rules, public: Encounter, alike: list[Combatant], this_round: bool, gap: bool) -> Seat:
    first, count = alike[0], len(alike)
    if this_round:
        count = sum(order.turns_of(rules, public, each) - each.acted for each in alike)
    name = first.group or (stem_of(first.name) if alike[1:] else first.name)
    colour = order.side_colour(public, first.side)
    if any((each.group or stem_of(each.name)) != (first.group or stem_of(first.name)) for each in alike):
        return Seat("Others", colour, "waiting", count=count, gap=gap)
    return Seat(name, colour, "waiting" if this_round else "done", portrait=first.portrait, count=count, gap=gap)
