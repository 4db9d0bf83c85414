"""A day's activity, and the exhaustion of going past it."""

import math

from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.effects import Harm, Hurt, RunProcedure, Test
from tablecompanion.core.model.state import PLAYERS, Scope

LEVELS = ("rest", "light", "moderate", "strenuous", "intense")
"""An hour at each level is worth its index in hours of light activity."""
_LOAD_LEVELS = (1, 2, 3, 4, 3, 4)


def exert(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """The level is the worst of the task, the load and the climate. A rest sets the load down."""
    sheet, task = play.sheet(scope.actor), int(scope.facts["level"])
    level = max(task, sheet.read("climate"), _LOAD_LEVELS[sheet.read("burden")] if task else 0)
    _book(play, scope.actor, float(scope.facts["hours"]), level)


def psionics(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    _book(play, scope.actor, int(scope.facts["points"]), LEVELS.index("moderate"))


def expose(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """An hour of a wait out in heat or cold. The unconscious make no effort, and enemies are not followed."""
    sheet = play.sheet(scope.actor)
    if sheet.combatant.side == PLAYERS and "unconscious" not in sheet.held:
        _book(play, scope.actor, 1, sheet.read("climate"), quietly=True)


def _book(play: Play, who: str, hours: float, level: int, quietly: bool = False) -> None:
    sheet = play.sheet(who)
    name, before, limit = sheet.combatant.name, sheet.number("exerted"), 2 * sheet.read("end")
    total = before + hours * level
    play.store(who, exerted=int(total) if total == int(total) else total)
    if not quietly:
        play.say(who, f"{name} books {hours:g} h of {LEVELS[level]} activity: {total:g} of {limit} light hours today")
    if hours and level > sheet.read("activity"):
        play.store(who, overdid=1)
        if sheet.read("harm and not overdid"):
            play.remind(who, f"That is more than {name}'s regimen: no healing today")
    over = {"hour": max(0, math.floor(before - limit)), "last": math.floor(total - limit)}
    next_hour(play, Scope(who, facts=dict(over)), ())


def next_hour(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """One roll for each hour over, asked in turn so that each feels the last. Passing out ends them."""
    hour, last = int(scope.facts["hour"]) + 1, int(scope.facts["last"])
    if hour <= last and "unconscious" not in play.sheet(scope.actor).held:
        onward, tire = RunProcedure("next-hour"), Hurt((Harm("exhaustion", "1 + (-margin) // 3"),))
        title = f"Exhaustion, hour {hour} of {last} over"
        roll = Test("stamina", title, success=(onward,), failure=(tire, onward), against=6 + hour)
        play.run([roll], Scope(scope.actor, facts={"hour": hour, "last": last}))
