"""Spending an ability's uses and getting them back. What is left is kept in its owner's counter of the same name."""

from msgspec.structs import replace

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.derived.abilities import counter_name, counter_of, uses_left
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask, dice_words
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.happenings import UsesRestored
from tablecompanion.core.model.state import Ability, Combatant, Counter, Outcome, Prompt, Scope

AFTER_A_SCENE = ("scene", "turn", "round")
_AFTER_A_SHORT_REST = ("short-rest", "recharge", *AFTER_A_SCENE)
_ALSO_RESTORES = {"short-rest": _AFTER_A_SHORT_REST, "long-rest": ("reload", *_AFTER_A_SHORT_REST)}


def _leave(play: Play, who: str, ability: Ability, left: int) -> None:
    owner = play.get(who)
    old = counter_of(owner, ability) or Counter(counter_name(ability), box=ability.uses == 1, recharge=ability.recharge)
    counters = {each.name: each for each in (*owner.counters, replace(old, value=left))}
    play.change(who, counters=tuple(counters.values()))


def spend(play: Play, who: str, ability: Ability) -> None:
    if left := uses_left(play.get(who), ability):
        _leave(play, who, ability, left - 1)


def _due(owner: Combatant, occasions: tuple[str, ...]) -> tuple[str, ...]:
    """The names of those that have been used, and come back on one of these occasions."""
    kinds = {*occasions, *(each for occasion in occasions for each in _ALSO_RESTORES.get(occasion, ()))}
    limited = (each for each in owner.attacks if each.uses and each.restored in kinds)
    return tuple(dict.fromkeys(counter_name(each) for each in limited if (uses_left(owner, each) or 0) < each.uses))


def restore(play: Play, scope: Scope, occasions: tuple[str, ...]) -> None:
    if play.get(scope.actor).counters:
        refill(play, scope, _due(play.get(scope.actor), occasions))


def restore_one(play: Play, scope: Scope, occasions: tuple[str, ...]) -> None:
    names = _due(play.get(scope.actor), occasions)
    if len(names) > 1:
        answers = tuple(Outcome(name, name, effects=(RunProcedure("refill", (name,)),)) for name in names)
        ask(play, Prompt("", "choice", "Which one?", Scope(scope.actor), answers))
    else:
        refill(play, scope, names)


def refill_rolled(play: Play, scope: Scope, names: tuple[str, ...]) -> None:
    for ability in play.get(scope.actor).attacks:
        if counter_name(ability) in names and ability.uses:
            _leave(play, scope.actor, ability, max(0, min(ability.uses, scope.totals[0])))


def refill(play: Play, scope: Scope, names: tuple[str, ...]) -> None:
    abilities = [each for each in play.get(scope.actor).attacks if counter_name(each) in names and each.uses]
    for name, ability in {counter_name(each): each for each in abilities if each.rolled_uses}.items():
        dice = parse_amount(ability.rolled_uses)
        rolled = Outcome("rolled", low=-ANY, high=ANY, effects=(RunProcedure("refill-rolled", (name,)),))
        title = f"Uses of {name}"
        ask(play, Prompt("", "damage", title, Scope(scope.actor), (rolled,), dice=dice, detail=dice_words(dice)))
    abilities = [each for each in abilities if not each.rolled_uses]
    for ability in abilities:
        _leave(play, scope.actor, ability, ability.uses)
    if abilities:
        play.tell(UsesRestored(tuple(dict.fromkeys(map(counter_name, abilities)))), scope.actor, secret=True)
