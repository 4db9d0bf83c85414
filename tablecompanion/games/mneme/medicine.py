"""First Aid, surgery and drugs."""

from tablecompanion.core.fight import clock, conditions, damage
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask
from tablecompanion.core.model.commands import Amend
from tablecompanion.core.model.effects import Apply, Clear, RunProcedure, Test
from tablecompanion.core.model.state import End, Outcome, Prompt, Scope

SURGERY_MINUTES = 30


def first_aid(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """It heals once for each set of new wounds, and can stop Bleeding or stabilize any number of times."""
    who = scope.target or scope.actor
    if play.sheet(who).read("damage > treated") or play.get(who).player_tracked:
        damage.restore(play, who, max(1, int(scope.facts["margin"])))
        play.store(who, treated=play.sheet(who).read("damage"))
    else:
        play.say(who, f"{play.name(who)} has no new wounds to treat")
    ended = Clear(("bleeding", "stunned", "stabilized"))
    play.run([ended, Apply("stabilized", turns="max(1, end)", when="dying")], Scope(who))


def work_on_aid(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    if held := play.sheet(scope.actor).held.get("treating"):
        left = held.marks[-1].end.at - play.encounter.clock - int(scope.facts["margin"]) * play.pack.round_seconds
        if left > 0:
            conditions.amend(play, Amend((scope.actor,), "treating", end=End("time", at=left)))
        else:
            finish_aid(play, scope, ())


def finish_aid(play: Play, scope: Scope, role: tuple[str, ...]) -> None:
    """`role` says which party the actor was, once the task has already run out."""
    who, other, held = scope.actor, scope.target, play.sheet(scope.actor).held
    if not role:
        key = "treating" if "treating" in held else "being-treated"
        other, role = held[key].marks[-1].partner, ("medic" if key == "treating" else "patient",)
        conditions.clear(play, who, key)
    play.run([Test("first-aid")], Scope(other, who) if other and role == ("patient",) else Scope(who, other))


def surgery(play: Play, scope: Scope, told: tuple[str, ...]) -> None:
    patient, effect = scope.target, int(scope.facts["total" if told else "margin"])
    if scope.facts["shouted"] and effect >= 0:
        outcome = Outcome("rolled", low=-ANY, high=ANY, effects=(RunProcedure("surgery", ("effect",)),))
        ask(play, Prompt("", "check", "Surgery's Effect", scope, (outcome,), detail="By how much did it pass?", each=1))
        return
    fail_effect = max(0, -effect - max(0, play.sheet(scope.actor).read("medic")))
    minutes = SURGERY_MINUTES * max(1, fail_effect)
    play.say(patient, f"The surgery on {play.name(patient)} takes {minutes} minutes")
    if effect >= 0:
        damage.restore(play, patient, 2 * effect)
    elif 2 * fail_effect > play.sheet(patient).read("end"):
        damage.deal(play, patient, damage.merged(play.pack, [(2 * fail_effect, "")]), ["final"], fields={"internal": 1})
    if scope.facts["timed"]:
        clock.let_pass(play, 60 * minutes)


def dose(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    withdrawal = Apply("withdrawal", turns="-margin")
    resist = Test("survival", "Resist craving", failure=(withdrawal,), when="craving")
    play.run([Apply("doses-this-month"), resist], Scope(scope.actor))
