"""The end of a day: healing, intensive care and therapy."""

from tablecompanion.core.effects import Step, Test
from tablecompanion.core.play import Play
from tablecompanion.core.state import Scope
from tablecompanion.games.mneme.healing import DYING, THERAPY_DAYS, Patient, Ward
from tablecompanion.games.mneme.wounds import note_healing


def end_of_day(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    who, sheet = scope.actor, play.sheet(scope.actor)
    ward = Ward(play.rules, play.encounter, sheet.combatant.side)
    cared_for = who in ward.cared_for()
    play.store(who, exerted=0, overdid=0)
    if not sheet.read("harm"):
        _therapy(play, who)
    elif sheet.read("overdid"):
        play.store(who, progress=0)
        play.say(who, f"{sheet.combatant.name} did too much, and loses the progress made")
    elif sheet.read("state") < DYING or "stabilized" in sheet.held or (cared_for and ward.keeps_the_dying_safe):
        mend(play, scope, ("care",) * cared_for)
    elif cared_for and ward.medics:
        healed, slipped = Step("mend", ("care",), on="target"), Step("dying-roll", on="target")
        play.run([Test("medic", "Intensive care", "", (healed,), (slipped,))], Scope(ward.medics[0].combatant.id, who))
    elif sheet.read("care"):
        check_care(play, scope, ())


def check_care(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Intensive care that nobody can give must not hold off the Dying rolls."""
    who = scope.actor
    ward = Ward(play.rules, play.encounter, play.get(who).side)
    if who not in ward.cared_for() or not (ward.medics or ward.keeps_the_dying_safe):
        play.store(who, care=0)
        needs = "an AI sickbay, or a medic who is awake and has capacity to spare"
        play.tell("reminder", who, text=f"Nobody can give {play.name(who)} intensive care: it takes {needs}")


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
            play.tell("healed", who, amount=points)
    note_healing(play, scope, ())


def _therapy(play: Play, who: str) -> None:
    sheet = play.sheet(who)
    key = f"{sheet.values['therapy']}_damage"
    if sheet.number(key):
        mended, days = divmod(sheet.read("therapy_days") + 1, THERAPY_DAYS)
        play.store(who, therapy_days=days, **{key: sheet.read(key) - mended})
