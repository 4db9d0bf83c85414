"""The arithmetic of natural healing, and of who can be cared for."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.state import Encounter

WOUNDED, SERIOUS, CRITICAL, DYING = 1, 2, 3, 4
REST, LIGHT, MODERATE = 0, 1, 2
POINT = 42
"""One point of damage, in units that every rate divides."""
THERAPY_DAYS = 3
INTENSIVE_MEDIC = 2
"""The Medic skill that intensive care takes. Care from outside has it."""

# How much of the medics' capacity a patient needs, by health state from Fit to Dying.
_CARE_NEEDED = (0, 1, 2, 4, 8)
# Days for one point, by health state and regimen: without care, and with it.
_DAYS: dict[tuple[int, int], tuple[float | None, float]] = {
    (WOUNDED, MODERATE): (None, 3),
    (WOUNDED, LIGHT): (2, 1),
    (WOUNDED, REST): (1, 0.5),
    (SERIOUS, LIGHT): (3, 2),
    (SERIOUS, REST): (2, 1),
    (CRITICAL, REST): (7, 3),
    (DYING, REST): (7, 3),
}


class Patient(Struct, frozen=True):
    """`limits` are the damage at which each state from Wounded to Dying begins."""

    harm: int
    progress: int
    limits: tuple[int, ...]
    regimen: int
    cared_for: bool
    awakened: bool
    climate: int

    @classmethod
    def of(cls, sheet: Sheet, cared_for: bool) -> "Patient":
        limits = (1, sheet.read("serious"), sheet.read("critical"), sheet.read("hp_max + 1"))
        return cls(
            harm=sheet.read("harm"),
            progress=sheet.read("progress"),
            limits=limits,
            regimen=sheet.read("activity"),
            cared_for=cared_for,
            awakened="awakened" in sheet.held,
            climate=sheet.read("climate"),
        )

    @property
    def state(self) -> int:
        return sum(self.harm >= limit for limit in self.limits)

    @property
    def days_a_point(self) -> float | None:
        """The unconscious rest, whatever their regimen. Heat or cold counts as activity for anyone."""
        resting = self.state == DYING or (self.state == CRITICAL and not self.awakened)
        activity = max(self.climate, REST if resting else self.regimen)
        without_care, with_care = _DAYS.get((self.state, activity), (None, None))
        return with_care if self.cared_for else without_care

    def after_a_day(self) -> "Patient":
        """The rate is read again after each point."""
        patient = self
        day_left = 1.0
        while day_left > 0 and (days_a_point := patient.days_a_point):
            to_next_point = days_a_point * (POINT - patient.progress) / POINT
            if to_next_point > day_left + 1e-9:  # The margin is for rounding.
                return replace(patient, progress=patient.progress + round(day_left / days_a_point * POINT))
            patient = replace(patient, harm=patient.harm - 1, progress=0)
            day_left -= to_next_point
        return patient

    def forecast(self) -> list[int] | None:
        """The days that it will spend in each state from Wounded to Dying, or None if it will never be fit."""
        days = [0, 0, 0, 0]
        patient = self
        while patient.harm:
            if not patient.days_a_point or sum(days) > 9999:
                return None
            days[patient.state - 1] += 1
            patient = patient.after_a_day()
        return days


def care_needed(sheet: Sheet) -> int:
    return _CARE_NEEDED[sheet.read("state")]


class Ward:
    """One side's medics and patients. If nobody is set to give care, it comes from outside and has no limit."""

    def __init__(self, rules: Rules, encounter: Encounter, side: str) -> None:
        self.members = [rules.sheet(each) for each in encounter.combatants if each.side == side and not each.out]
        self.limited = any(each.number("carer") for each in self.members)
        awake = (each for each in self.members if "unconscious" not in each.held)
        self.medics = sorted(
            (each for each in awake if each.number("carer") or not self.limited),
            key=lambda each: (-each.number("medic"), -each.number("edu_dm")),
        )

    def supervised(self, medic: Sheet) -> bool:
        best = self.medics[0]
        return medic.combatant.id != best.combatant.id and best.number("medic") >= 2

    def capacity(self, medic: Sheet) -> int:
        skill = medic.read("medic")
        if skill < 0:
            return 0
        alone: int = 8 * 2**skill
        return 2 * alone if self.supervised(medic) else alone

    @property
    def supply(self) -> int:
        return sum(map(self.capacity, self.medics))

    @staticmethod
    def drain(patient: Sheet) -> int:
        """What a patient takes of the medics' capacity. An AI sickbay tends the Dying by itself."""
        if patient.read("state") == DYING and patient.values["facility"] == "ai-sickbay":
            return 0
        return care_needed(patient)

    @property
    def demand(self) -> int:
        return sum(self.drain(each) for each in self.members if each.number("care"))

    def cared_for(self) -> set[str]:
        """The worst off are served first."""
        left = self.supply
        served = set()
        asking = [each for each in self.members if each.number("care")]
        for patient in sorted(asking, key=care_needed, reverse=True):
            if patient.read("state") == DYING and not self.gives_intensive_care:
                continue
            if not self.limited or self.drain(patient) <= left:
                left -= self.drain(patient)
                served.add(patient.combatant.id)
        return served

    @property
    def facility(self) -> str:
        return str(self.members[0].values["facility"])

    @property
    def gives_intensive_care(self) -> bool:
        skilled = any(medic.number("medic") >= INTENSIVE_MEDIC for medic in self.medics)
        return self.facility == "ai-sickbay" or not self.limited or skilled

    @property
    def keeps_the_dying_safe(self) -> bool:
        """Whether intensive care takes no daily roll."""
        return self.gives_intensive_care and self.facility != "none"
