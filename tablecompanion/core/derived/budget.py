"""What a combatant has left of its turn, and what each thing costs."""

from msgspec import Struct

from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.pack import Action, Pack
from tablecompanion.core.model.state import FREE, Ability, Encounter


class Allowance(Struct, frozen=True):
    """`left` can pass `total`, once an action has given more."""

    left: int
    total: int


def allowances(sheet: Sheet) -> dict[str, Allowance]:
    totals = {key: sheet.read(slot.amount) for key, slot in sheet.pack.budget.items()}
    return {key: Allowance(max(0, total - sheet.combatant.spent.get(key, 0)), total) for key, total in totals.items()}


def is_counted(pack: Pack, encounter: Encounter, side: str) -> bool:
    return bool(pack.budget) and encounter.turn.round > 0 and side not in encounter.uncounted


def usual_cost(sheet: Sheet) -> str:
    """That of an attack."""
    return sheet.pack.kinds[sheet.combatant.kind].usual_cost or next(iter(sheet.pack.costs), FREE)


def cost_of_ability(sheet: Sheet, ability: Ability) -> str:
    return ability.cost or usual_cost(sheet)


def cost_of_action(pack: Pack, key: str, action: Action) -> str:
    return action.cost or next((each for each in (key, action.group, *action.tags) if each in pack.costs), FREE)


def is_used_up(sheet: Sheet, key: str, action: Action) -> bool:
    """Whether it has taken this action as often as a round allows."""
    limit = sheet.read(action.per_round)
    return limit > 0 and sheet.combatant.limited_actions.count(key) >= limit


def slots_of(pack: Pack, cost: str) -> dict[str, int]:
    return pack.costs[cost].slots if cost in pack.costs else {}


def is_reaction(pack: Pack, cost: str) -> bool:
    return cost in pack.costs and pack.costs[cost].reaction


def can_afford(sheet: Sheet, cost: str) -> bool:
    has = allowances(sheet)
    return all(needed <= has[slot].left for slot, needed in slots_of(sheet.pack, cost).items())
