"""What follows when a mech runs out of HP or passes its heat cap."""

from tablecompanion.core.fight import cues
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roster import defeat
from tablecompanion.core.model.effects import Apply, Clear, Consult, Remind, RunProcedure, Test
from tablecompanion.core.model.state import Scope
from tablecompanion.games.lancer.pilots import pilot_of


def lose_structure(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Each time HP runs out costs a structure, and what is left of the damage comes off a fresh track."""
    who, sheet = scope.actor, play.sheet(scope.actor)
    hp_max, structure = int(sheet.number("hp_max")), int(sheet.number("structure"))
    further, carried = divmod(int(scope.facts["overflow"]), hp_max)
    if 1 + further >= structure:
        play.store(who, structure=0)
        defeat(play, who)
        if sheet.combatant.kind == "mech":
            pilot = "" if "empty-cockpit" in sheet.held else ". The pilot can dismount"
            play.run([Remind("{name}'s wreck is hard cover and difficult terrain" + pilot)], scope)
        return
    play.store(who, hp=hp_max - carried)
    for left in range(structure - 1, structure - 2 - further, -1):
        play.store(who, structure=left)
        hp = f", and {hp_max - carried} HP" if left == structure - 1 - further else ""
        play.say(who, f"{sheet.combatant.name} loses a structure: {left} left{hp}")
        _check(play, who, "monstrosity" if sheet.number("monstrosity") else "structure")


def overheat(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Each time heat passes the cap costs a stress and takes the cap off the track, which never leaves it at 0."""
    who, sheet = scope.actor, play.sheet(scope.actor)
    name, cap, stress = sheet.combatant.name, int(sheet.number("heat_cap")), int(sheet.number("stress"))
    if sheet.combatant.kind == "npc" and sheet.number("stress_max") <= 1:
        play.store(who, heat=cap)
        play.say(who, f"{name} overheats")
        play.run([Apply("exposed")], Scope(who))
        return
    losses, heat = divmod(int(sheet.number("heat")) - 1, cap)
    play.store(who, heat=heat + 1)
    for left in range(stress - 1, max(stress - losses, 0) - 1, -1):
        play.store(who, stress=left)
        remaining = heat + 1 + cap * (left - stress + losses)
        play.say(who, f"{name} overheats and loses a stress: {left} left, and {remaining} heat")
        if left:
            _check(play, who, "overheat")
        else:
            play.run([Apply("meltdown")], Scope(who))


def _check(play: Play, who: str, table: str) -> None:
    stay_up = Test("agility", "Agility check to keep flying", failure=(RunProcedure("fall"),), when="flying")
    cues.remind(play, who, ("overheat",) if table == "overheat" else ("structure",))
    play.run([Consult(table), Consult("cascade", when="nhp and not out"), stay_up], Scope(who))


def fall(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    play.run([Clear(("flying",)), Remind("{name} falls: 3 kinetic AP for every 3 spaces, up to 9")], scope)


def melt_down(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    who = scope.actor
    pilot = pilot_of(play, who)
    aboard = "aboard" in play.sheet(pilot).held if pilot else "empty-cockpit" not in play.sheet(who).held
    play.run([Clear(("meltdown", "reactor-failing"))], scope)
    play.store(who, hp=0, structure=0)
    defeat(play, who, "reactor meltdown")
    if pilot and aboard:
        defeat(play, pilot, "reactor meltdown")
    blast = "{name} explodes and leaves no wreck. Burst 2: 4d6 explosive, halved on an Agility save"
    play.run([Remind(blast + (". The pilot inside dies" if aboard else ""))], scope)
