"""Spending and refilling the turn's budget. It counts and warns, and never refuses."""

from tablecompanion.core.base import limits
from tablecompanion.core.derived.budget import allowances, cost_of_action, is_counted, is_used_up, slots_of, usual_cost
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import CountBudget, SetBudget
from tablecompanion.core.model.happenings import BudgetCounted, Overspent, ValueSet
from tablecompanion.core.model.pack import Action
from tablecompanion.core.model.state import Scope


def _is_counted(play: Play, who: str) -> bool:
    return is_counted(play.pack, play.encounter, play.get(who).side)


def pay(play: Play, who: str, cost: str) -> None:
    if not _is_counted(play, who):
        return
    for slot, needed in slots_of(play.pack, cost).items():
        has = allowances(play.sheet(who))[slot]
        if needed > has.left:
            play.tell(Overspent(play.name(who), play.pack.budget[slot].name, needed, has.left), secret=True)
        _leave(play, who, slot, max(0, has.left - needed))


def pay_more(play: Play, scope: Scope, costs: tuple[str, ...]) -> None:
    """For an action whose price depends on the moment."""
    for cost in costs:
        pay(play, scope.actor, cost)


def _leave(play: Play, who: str, slot: str, left: int) -> None:
    total = allowances(play.sheet(who))[slot].total
    play.change(who, spent=play.get(who).spent | {slot: total - left})


def pay_for_action(play: Play, who: str, key: str, action: Action) -> None:
    cost = cost_of_action(play.pack, key, action)
    if action.replaces_attack:
        pay_for_attack(play, who, cost)
    else:
        pay(play, who, cost)
    if not _is_counted(play, who):
        return
    if is_used_up(play.sheet(who), key, action):
        play.tell(Overspent(play.name(who), action.name, 1, 0), secret=True)
    elif action.per_round:
        play.change(who, limited_actions=(*play.get(who).limited_actions, key))
    if action.attacks:
        play.change(who, attacks_paid=action.attacks)


def pay_for_attack(play: Play, who: str, cost: str = "") -> None:
    """One at the usual cost may have been paid for already, or may pay for more."""
    sheet = play.sheet(who)
    if cost not in ("", usual_cost(sheet)):
        if 0 < (worth := _worth_in_attacks(sheet, cost)) <= sheet.combatant.attacks_paid:
            play.change(who, attacks_paid=sheet.combatant.attacks_paid - worth)
        else:
            pay(play, who, cost)
    elif sheet.combatant.attacks_paid:
        play.change(who, attacks_paid=sheet.combatant.attacks_paid - 1)
    elif _is_counted(play, who):
        pay(play, who, usual_cost(sheet))
        play.change(who, attacks_paid=max(0, int(sheet.number(play.pack.attacks_value)) - 1))


def _worth_in_attacks(sheet: Sheet, cost: str) -> int:
    """How many usual attacks cost the same, where both come out of the same slots. Otherwise 0."""
    own, usual = slots_of(sheet.pack, cost), slots_of(sheet.pack, usual_cost(sheet))
    return sum(own.values()) // max(1, sum(usual.values())) if own.keys() == usual.keys() else 0


def new_turn(play: Play, acting: list[str]) -> None:
    lasting = [key for key, slot in play.pack.budget.items() if slot.refills == "own-turn"]
    for each in play.encounter.combatants:
        if each.spent or each.attacks_paid or each.follow_ups:
            spent = {key: count for key, count in each.spent.items() if key in lasting and each.id not in acting}
            play.change(each.id, spent=spent, attacks_paid=0, follow_ups=())
        if each.limited_actions and each.id in acting:
            play.change(each.id, limited_actions=())


def overwrite(play: Play, command: SetBudget) -> str:
    name, old = play.pack.budget[command.slot].name, allowances(play.sheet(command.who))[command.slot].left
    limits.within(command.left, "What is left", 0, limits.TURNS)
    if command.left != old:
        _leave(play, command.who, command.slot, command.left)
        play.tell(ValueSet(name, str(old), str(command.left)), command.who, secret=True)
    return f"Set {name} of {play.name(command.who)}"


def count(play: Play, command: CountBudget) -> str:
    others = tuple(side for side in play.encounter.uncounted if side != command.side)
    play.edit(uncounted=others if command.on else (*others, command.side))
    play.tell(BudgetCounted(command.side, command.on), secret=True)
    return f"{'Count' if command.on else 'Stop counting'} the actions of the {command.side}"
