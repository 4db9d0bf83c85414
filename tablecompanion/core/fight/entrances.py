"""The moment at which a combatant first faces its foes."""

from tablecompanion.core.derived import order
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.state import Scope


def announce(play: Play, who: str) -> None:
    """Those who share another's turn, as a drone does, are not counted as foes."""
    newcomer, encounter = play.get(who), play.encounter
    waits_for_it = any(each.on == "enter" for traits, _ in play.sheet(who).traits() for each in traits.triggers)
    if not waits_for_it or not encounter.turn.round or newcomer.out:
        return
    others = [each for each in encounter.combatants if each.side != newcomer.side and not each.out]
    foes = sum(1 for each in others if each.group or order.turns_of(play.rules, encounter, each))
    play.fire("enter", Scope(who, facts={"foes": foes}))
