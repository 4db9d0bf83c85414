"""The recovery view: every patient's regimen, care and outlook, and what the medics can manage."""

from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.inference import left_behind
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.secrets import health_of
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.commands import Do, Remove, Wait
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.panels import Bulletin, Cell, Control, Grid, Meter, Panel, Press, Strip, Words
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
    waits = {"1 hour": 3600, "1 day": DAY, "1 week": 7 * DAY}
    if longest:
        waits["Until fit"] = longest * DAY
    wait_buttons = [Press(text, Wait(seconds)) for text, seconds in waits.items()]
    rows = tuple(
        (*_regimen(sheet, patient, ward), _chart(sheet, patient, days, longest), *_treatments(sheet, ward))
        for (sheet, patient), days in zip(patients, outlooks, strict=True)
    )
    therapy = "Therapy" if any(sheet.read("stat_loss") for sheet in ward.members) else ""
    medics = tuple(_medic(sheet, ward) for sheet in ward.members)
    return (
        Strip((Words("Let time pass"), *wait_buttons, None, Control("", "facility"))),
        Grid(("Patient", "Regimen", "Care", "", therapy, "Days until fit", "", ""), rows),
        Grid(("Medic", "Skill", "Trauma kit", "Gives care", "Capacity"), medics),
        Strip((_balance(ward), *_leaving(rules, encounter))),
    )


def bulletin(rules: Rules, public: Encounter) -> Bulletin:
    """Outside a fight, each patient's outlook. It follows from their numbers, so it is hidden with those."""
    if public.turn.round or health_of(rules.pack, public, PLAYERS) != "numbers":
        return Bulletin()
    ward, notes = Ward(rules, public, PLAYERS), {}
    cared_for = ward.cared_for()
    for sheet in ward.members:
        patient = Patient.of(sheet, sheet.combatant.id in cared_for)
        days = _outlook(sheet, patient)
        if days is None:
            notes[sheet.combatant.id] = _obstacle(sheet, patient)
        elif sum(days):
            notes[sheet.combatant.id] = f"Fit in {counted(sum(days), 'day')}"
    return Bulletin(notes=notes)


def _obstacle(sheet: Sheet, patient: Patient) -> str:
    if "bleeding" in sheet.held:
        return "Bleeding: needs First Aid"
    return "Needs intensive care" if patient.state == DYING else "Does not heal like this"


def _leaving(rules: Rules, encounter: Encounter) -> tuple[Cell, ...]:
    enemies = left_behind(rules.pack, encounter)
    if not enemies or not encounter.finished:
        return ()
    return None, Press("Leave the enemies behind", Remove(enemies), "Take them off the board")


def _outlook(sheet: Sheet, patient: Patient) -> list[int] | None:
    """Days of therapy, and then days in each state from Wounded to Dying. None if it will never be fit."""
    if "bleeding" in sheet.held or (patient.state == DYING and not patient.cared_for):
        return None
    days = patient.forecast()
    if days is None:
        return None
    if sheet.read("(overdid or fought) and harm"):
        days[patient.state - 1] += 1  # Today heals nothing.
    points = sheet.read(f"{sheet.values['therapy']}_damage")
    therapy_days = max(0, THERAPY_DAYS * points - sheet.read("therapy_days"))
    return [therapy_days, *days]


def _regimen(sheet: Sheet, patient: Patient, ward: Ward) -> tuple[Cell, ...]:
    who = sheet.combatant.id
    health = f"{_STATES[patient.state]}, {patient.harm} of {sheet.read('hp_max')}" if patient.state else "Fit"
    return (
        Words(sheet.combatant.name, health, strong=True),
        Control(who, "activity"),
        Control(who, "care"),
        _care(sheet, patient, ward),
        Control(who, "therapy") if sheet.read("stat_loss") else None,
    )


def _care(sheet: Sheet, patient: Patient, ward: Ward) -> Words:
    """The care that a patient needs, or why it is not given."""
    if sheet.read("care and harm") and not patient.cared_for:
        lacks_skill = patient.state == DYING and not ward.gives_intensive_care
        return Words("needs Medic 2" if lacks_skill else "no room", colour="red")
    if not patient.state:
        return Words("")
    return Words("", aside=f"{_CARE[patient.state]} ({care_needed(sheet)})")


def _chart(sheet: Sheet, patient: Patient, days: list[int] | None, longest: int) -> Cell:
    if days is None:
        return Words(_obstacle(sheet, patient), colour="red")
    colours: tuple[Colour, ...] = ("blue", *_COLOURS[1:])  # Therapy, and then Wounded to Dying.
    parts = tuple((each / longest, colour) for each, colour in zip(days, colours, strict=True) if each)
    if not parts:
        return Meter("Fit", ())
    worst_first = parts[::-1]
    return Meter(counted(sum(days), "day") + _pace(patient.days_a_point), worst_first)


def _pace(days_a_point: float | None) -> str:
    if not days_a_point:
        return ""
    if days_a_point <= 1:
        return f", at {1 / days_a_point:g} a day"
    return f", at 1 in {days_a_point:g} days"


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
    who = sheet.combatant.id
    capacity = Words("")
    if ward.limited and sheet in ward.medics:
        amount = ward.capacity(sheet)
        capacity = Words(f"{amount}, supervised" if ward.supervised(sheet) else str(amount))
    elif sheet.number("carer"):
        capacity = Words("Unconscious", colour="red")
    return Words(sheet.combatant.name), Control(who, "medic"), Control(who, "kit"), Control(who, "carer"), capacity


def _balance(ward: Ward) -> Words:
    dying = any("intensive-care" in each.held for each in ward.members)
    risk = "Intensive care takes a Medic roll each day." if dying and ward.facility == "none" else ""
    if not ward.limited:
        return Words(f"Care needed: {ward.demand}. Nobody here gives it, so it comes from outside.", risk)
    colour: Colour | None = "red" if ward.demand > ward.supply else None
    return Words(f"Care needed: {ward.demand} of {ward.supply}.", risk, colour)
