"""System Trauma: losing a real mount or system, and paying to have it back."""

from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.gear import Equipment, equipment_of
from tablecompanion.core.fight import conditions
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask
from tablecompanion.core.model.commands import Give
from tablecompanion.core.model.effects import Apply, Consult, RunProcedure
from tablecompanion.core.model.state import Outcome, Prompt, Scope

WEAPON_LOST, SYSTEM_LOST = "weapon-destroyed", "system-destroyed"


def _losable(play: Play, who: str, weapons: bool) -> dict[str, list[Equipment]]:
    """What one result would destroy, by its name. Gear that is out of uses is no valid pick."""
    intact = [each for each in equipment_of(play.sheet(who)) if not each.lost and bool(each.mount) == weapons]
    picks: dict[str, list[Equipment]] = {}
    for each in intact:
        picks.setdefault(each.mount or each.name, []).append(each)
    return {name: gear for name, gear in picks.items() if not all(each.spent for each in gear)}


def lose_gear(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    """With none of the kind that was rolled, it loses the other kind, and with neither it takes a Direct Hit."""
    who, weapons = scope.actor, words == ("weapon",)
    if not equipment_of(play.sheet(who)):  # Its gear is on paper, so a token stands for whatever the table picks.
        play.run([Apply(WEAPON_LOST if weapons else SYSTEM_LOST)], scope)
        return
    if not _losable(play, who, weapons):
        weapons = not weapons
    picks = _losable(play, who, weapons)
    answers = []
    for name, gear in picks.items():
        names = tuple(each.name for each in gear)
        effect = RunProcedure("wreck", (WEAPON_LOST if weapons else SYSTEM_LOST, *names))
        answers.append(Outcome(name, listed(names), name, effects=(effect,)))
    if not answers:
        play.say(who, f"{play.name(who)} has nothing left to lose, which makes it a Direct Hit")
        play.run([Consult("structure", pick="direct-hit")], scope)
    elif len(answers) == 1:
        play.run(answers[0].effects, scope)
    else:
        title = f"Which {'mount' if weapons else 'system'} is destroyed?"
        ask(play, Prompt("", "choice", title, Scope(who), tuple(answers), detail="Its owner picks"))


def wreck(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    condition, *names = words
    for name in names:
        if name not in play.sheet(scope.actor).lost:
            conditions.land(play, scope.actor, Give((scope.actor,), condition, note=name))


def mend(play: Play, scope: Scope, words: tuple[str, ...]) -> None:
    """Repairs so many of one kind. If that is not all of them and they have names, the owner picks one at a time."""
    condition, count, *picked = words
    who, left = scope.actor, int(count)
    if picked:
        conditions.clear(play, who, condition, lambda mark: mark.note in picked)
    held = play.sheet(who).held.get(condition)
    if held is None or not left:
        return
    names = [mark.note for mark in held.marks if mark.note]
    if left >= held.count or not names:
        conditions.clear(play, who, condition, count=left)
        return
    rest = (condition, str(left - 1))
    answers = tuple(Outcome(name, name, effects=(RunProcedure("mend", (*rest, name)),)) for name in names)
    ask(play, Prompt("", "choice", "Which is repaired?", Scope(who), answers))
