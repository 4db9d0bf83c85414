"""The recovery view: every patient's regimen, care and outlook, and what the medics can manage."""

from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.inference import left_behind
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.commands import Do, Remove, Wait
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.panels import Cell, Control, Grid, Meter, Panel, Press, Strip, Words
from tablecompanion.core.model.state import PLAYERS, Encounter
from tablecompanion.games.mneme.healing import DYING, SERIOUS, THERAPY_DAYS, Patient, Ward, care_needed

DAY = 86_400
_STATES = ("Fit", "Wounded", "Serious", "Critical", "Dying")
_COLOURS: tuple[Colour, ...] = ("green", "amber", "orange", "red", "purple")
_CARE = ("", "light", "moderate", "serious", "intensive")


def panel(rules: Rules, encounter: Encounter) -> Panel:
    ward = Ward(rules, encounter, PLAYERS)
    if not ward.members:
        return (Strip((Words("Add the party to plan its recovery."),)),)
    cared_for = ward.cared_for()
    patients = [(sheet, Patient.of(sheet, sheet.combatant.id in cared_for)) for sheet in ward.members]
    outlooks = [_outlook(sheet, patient) for sheet, patient in patients]
    longest = max((sum(days) for days in outlooks if days), default=0)
    waits = {"1 hour": 3600, "1 day": DAY, "1 week": 7 * DAY} | ({"Until fit": longest * DAY} if longest else {})
    rows = tuple(
        (*_regimen(sheet, patient, ward), _chart(sheet, patient, days, longest), *_treatments(sheet, ward))
        for (sheet, patient), days in zip(patients, outlooks, strict=True)
    )
    therapy = "Therapy" if any(sheet.read("stat_loss") for sheet in ward.members) else ""
    return (
        Strip((Words("Let time pass"), *(Press(k, Wait(v)) for k, v in waits.items()), None, Control("", "facility"))),
        Grid(("Patient", "Regimen", "Care", "", therapy, "Days until fit", "", ""), rows),
        Grid(("Medic", "Skill", "Trauma kit", "Gives care", "Capacity"), tuple(_medic(m, ward) for m in ward.members)),
        Strip((_balance(ward), *_leaving(rules, encounter))),
    )


def _leaving(rules: Rules, encounter: Encounter) -> tuple[Cell, ...]:
    enemies = left_behind(rules.pack, encounter)
    if not enemies or not encounter.finished:
        return ()
    return None, Press("Leave the enemies behind", Remove(enemies), "Take them off the board")


def _outlook(sheet: Sheet, patient: Patient) -> list[int] | None:
    """Days of therapy, and then days in each state from Wounded to Dying."""
    unkept = patient.state == DYING and not patient.cared_for
    days = None if unkept or "bleeding" in sheet.held else patient.forecast()
    points = sheet.read(f"{sheet.values['therapy']}_damage")
    lost_day = bool(sheet.read("(overdid or fought) and harm"))
    if days and lost_day:
        days[patient.state - 1] += 1
    return days and [max(0, THERAPY_DAYS * points - sheet.read("therapy_days")), *days]


def _regimen(sheet: Sheet, patient: Patient, ward: Ward) -> tuple[Cell, ...]:
    who, state = sheet.combatant.id, patient.state
    health = f"{_STATES[state]}, {patient.harm} of {sheet.read('hp_max')}" if state else "Fit"
    unserved = sheet.read("care and harm") and not patient.cared_for
    lack = "needs Medic 2" if state == DYING and not ward.gives_intensive_care else "no room"
    return (
        Words(sheet.combatant.name, health, strong=True),
        Control(who, "activity"),
        Control(who, "care"),
        Words(lack, colour="red") if unserved else Words("", f"{_CARE[state]} ({care_needed(sheet)})" * bool(state)),
        Control(who, "therapy") if sheet.read("stat_loss") else None,
    )


def _chart(sheet: Sheet, patient: Patient, days: list[int] | None, longest: int) -> Cell:
    if days is None:
        if "bleeding" in sheet.held:
            return Words("Bleeding: needs First Aid", colour="red")
        return Words("Needs intensive care" if patient.state == DYING else "Does not heal like this", colour="red")
    rate = patient.days_a_point
    pace = "" if not rate else f", at {1 / rate:g} a day" if rate <= 1 else f", at 1 in {rate:g} days"
    colours: tuple[Colour, ...] = ("blue", *_COLOURS[1:])
    parts = tuple((each / longest, colour) for each, colour in zip(days, colours, strict=True) if each)
    return Meter(counted(sum(days), "day") + pace if parts else "Fit", parts[::-1])


def _treatments(sheet: Sheet, ward: Ward) -> tuple[Cell, Cell]:
    who = sheet.combatant.id
    others = [each.combatant for each in ward.medics if each.combatant.id != who]
    medic = others[0] if others else sheet.combatant
    aid = Press("First Aid", Do((medic.id,), "first-aid", who), f"By {medic.name}")
    surgery = Press("Surgery", Do((medic.id,), "surgery", who), f"By {medic.name}")
    return (
        aid if sheet.read("damage > treated or bleeding or dying") else None,
        surgery if others and sheet.read("state") >= SERIOUS else None,
    )


def _medic(sheet: Sheet, ward: Ward) -> tuple[Cell, ...]:
    who, capacity = sheet.combatant.id, Words("")
    if ward.limited and sheet in ward.medics:
        capacity = Words(str(ward.capacity(sheet)) + ", supervised" * ward.supervised(sheet))
    elif sheet.number("carer"):
        capacity = Words("Unconscious", colour="red")
    return Words(sheet.combatant.name), Control(who, "medic"), Control(who, "kit"), Control(who, "carer"), capacity


def _balance(ward: Ward) -> Words:
    dying = any("intensive-care" in each.held for each in ward.members)
    risk = "Intensive care takes a Medic roll each day." if dying and ward.facility == "none" else ""
    if not ward.limited:
        return Words(f"Care needed: {ward.demand}. Nobody here gives it, so it comes from outside.", risk)
    return Words(f"Care needed: {ward.demand} of {ward.supply}.", risk, "red" if ward.demand > ward.supply else None)
