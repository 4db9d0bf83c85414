"""A day of recovery: healing, intensive care and therapy. It is counted from the patient's latest wound."""

from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.effects import RunProcedure, Test
from tablecompanion.core.model.happenings import Healed, Reminded
from tablecompanion.core.model.state import Scope
from tablecompanion.games.mneme.healing import DYING, THERAPY_DAYS, Patient, Ward
from tablecompanion.games.mneme.wounds import note_healing

STOPWATCH = "wound"


def restart_day(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    who = scope.actor
    play.change(who, stopwatches=play.get(who).stopwatches | {STOPWATCH: play.encounter.clock})
    if play.encounter.turn.round:
        play.store(who, fought=1)


def start_day(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Harm that was typed in or imported has no time of its own, so its first day starts with the first wait."""
    who = scope.actor
    stopwatches = dict(play.get(who).stopwatches)
    if play.sheet(who).read("harm or stat_loss"):
        stopwatches.setdefault(STOPWATCH, play.encounter.clock)
    else:
        stopwatches.pop(STOPWATCH, None)
        play.store(who, fought=0)
    play.change(who, stopwatches=stopwatches)


def end_of_day(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    who, sheet = scope.actor, play.sheet(scope.actor)
    play.store(who, overdid=0, fought=0)
    if not sheet.read("harm"):
        _therapy(play, who)
    elif sheet.read("overdid"):
        play.store(who, progress=0)
        play.say(who, f"{sheet.combatant.name} did too much, and loses the progress made")
    elif sheet.read("fought"):
        play.say(who, f"{sheet.combatant.name} heals nothing on the day of a fight")
        _tend(play, who, heals=False)
    else:
        _tend(play, who, heals=True)
    start_day(play, scope, ())


def _tend(play: Play, who: str, heals: bool) -> None:
    sheet = play.sheet(who)
    ward = Ward(play.rules, play.encounter, sheet.combatant.side)
    cared_for = who in ward.cared_for()
    if sheet.read("state") < DYING or "stabilized" in sheet.held or (cared_for and ward.keeps_the_dying_safe):
        if heals:
            mend(play, Scope(who), ("care",) if cared_for else ())
    elif cared_for:
        # Care from outside has no card to roll, so the patient's player does.
        roller = Scope(ward.medics[0].combatant.id, who) if ward.limited else Scope(who, who)
        healed = (RunProcedure("mend", ("care",), on="target"),) if heals else ()
        slipped = (RunProcedure("dying-roll", on="target"),)
        play.run([Test("medic" if ward.limited else "outside-medic", "Intensive care", "", healed, slipped)], roller)
    elif sheet.read("care"):
        check_care(play, Scope(who), ())


def check_care(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Intensive care that nobody can give must not hold off the Dying rolls."""
    who = scope.actor
    if who not in Ward(play.rules, play.encounter, play.get(who).side).cared_for():
        play.store(who, care=0)
        needs = "an AI sickbay, or someone with Medic 2 who is awake and has capacity to spare"
        play.tell(Reminded(f"Nobody can give {play.name(who)} intensive care: it takes {needs}"), who)


def mend(play: Play, scope: Scope, care: tuple[str, ...]) -> None:
    who, sheet = scope.actor, play.sheet(scope.actor)
    before = Patient.of(sheet, bool(care))
    after = before.after_a_day()
    healed = before.harm - after.harm
    play.store(who, progress=after.progress)
    for track in sorted(("damage", "exhaustion"), key=lambda track: track != sheet.values["heal_first"]):
        if points := min(healed, sheet.read(track)):
            healed -= points
            play.store(who, **{track: sheet.read(track) - points})
            play.tell(Healed(points), who)
    note_healing(play, scope, ())


def _therapy(play: Play, who: str) -> None:
    sheet = play.sheet(who)
    key = f"{sheet.values['therapy']}_damage"
    if sheet.number(key):
        mended, days = divmod(sheet.read("therapy_days") + 1, THERAPY_DAYS)
        play.store(who, therapy_days=days, **{key: sheet.read(key) - mended})
