"""Pilots getting out of mechs and back in. A pilot on foot has a card, and shares the mech's turn."""

from msgspec.structs import replace

from tablecompanion.core.fight.creation import starting_values
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roster import enter
from tablecompanion.core.model.effects import Apply, Clear
from tablecompanion.core.model.state import Combatant, Scope


def pilot_of(play: Play, mech: str) -> str:
    return next((each.id for each in play.encounter.combatants if each.kind == "pilot" and each.acts_with == mech), "")


def _crew(play: Play, who: str) -> tuple[str, str]:
    """The mech and the pilot, starting from either. One that has no card is empty."""
    combatant = play.get(who)
    if combatant.kind != "pilot":
        return who, pilot_of(play, who)
    return (combatant.acts_with if play.encounter.find(combatant.acts_with) else ""), who


def dismount(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    mech, pilot = _crew(play, scope.actor)
    if pilot:
        play.run([Clear(("aboard",))], Scope(pilot))
    else:
        owner, grit = play.get(mech), int(play.sheet(mech).number("grit"))
        values = starting_values(play.pack, "pilot", {"grit": grit, "hp": 6 + max(grit, 0)})
        model = owner.carries[0] if owner.carries else Combatant("", "", "pilot", "", values)
        enter(
            play,
            replace(
                model,
                name=f"{owner.name}'s pilot",
                side=owner.side,
                acted=owner.acted,
                acts_with=mech,
                secret=owner.secret,
                alias=owner.alias and f"{owner.alias}'s pilot",
                player_tracked=owner.player_tracked,
            ),
        )
    if mech:
        play.run([Apply("empty-cockpit", when="not empty_cockpit")], Scope(mech))


def eject(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    mech, _ = _crew(play, scope.actor)
    if mech and mech != scope.actor and "ejected" in play.sheet(mech).held:
        play.forbid(f"{play.name(mech)} has Ejector Spent: no Eject")
    dismount(play, scope, words)
    if mech:
        play.run([Apply("ejected")], Scope(mech))


def mount(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    mech, pilot = _crew(play, scope.actor)
    if scope.target and play.get(scope.target).kind == "pilot":
        pilot = scope.target
    elif scope.target:
        mech = scope.target
    if not mech:
        return
    if play.get(mech).out:
        play.forbid(f"{play.name(mech)} is destroyed: no Mount")
    play.run([Clear(("empty-cockpit",))], Scope(mech))
    if pilot:
        play.change(pilot, acts_with=mech)
        play.run([Apply("aboard", when="not aboard")], Scope(pilot))
