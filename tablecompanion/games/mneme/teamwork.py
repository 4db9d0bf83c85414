"""What one character does for the rest: an ambush, tactics, and a dying wish."""

from tablecompanion.core.fight import conditions, ranks
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Give
from tablecompanion.core.model.effects import Adjust, Apply
from tablecompanion.core.model.state import Scope


def ambush(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    side = play.get(scope.actor).side
    for each in play.encounter.combatants:
        if not each.out:
            if each.acts_with and side == each.side != play.get(each.acts_with).side:
                ranks.share_turn(play, each.id, "")
            effect = Adjust("initiative", "12 + dex_dm") if each.side == side else Apply("unaware", until="round")
            play.run([effect], Scope(each.id))


def tactics(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    side = play.get(scope.actor).side
    for each in play.encounter.combatants:
        if each.side == side and not each.out:
            play.run(
                [Adjust("initiative", "initiative + margin", when="has_initiative")], Scope(each.id, facts=scope.facts)
            )


def pass_advantage(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    if held := play.sheet(scope.actor).held.get("future-advantage"):
        conditions.clear(play, scope.actor, held.id, count=1)
        conditions.land(play, scope.target, Give((scope.target,), held.id, note=held.marks[-1].note))
