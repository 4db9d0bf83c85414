"""What a card says over its name for the moment: its chance as a target, or what the last use did to it."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tablecompanion.core.derived.odds import chance_to_pass
from tablecompanion.core.model.commands import React
from tablecompanion.core.model.event_parts import TargetResult
from tablecompanion.core.model.happenings import FailedOutright, Graded, UseEnded
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.state import Aim, OpenUse, Prompt
from tablecompanion.core.views.deeds import answers_to_hit
from tablecompanion.core.views.plans import command_of
from tablecompanion.language.narration import percent
from tablecompanion.language.wording import result_words
from tablecompanion.models.planner import Planner
from tablecompanion.session import Reply


class Badge(NamedTuple):
    """With no `colour`, it is quiet. A narrow card shows the `shorter` words, if there are any."""

    words: str
    colour: Colour | None = None
    hint: str = ""
    shorter: str = ""

    @property
    def brief(self) -> str:
        """Its number, or else its first word."""
        words = self.words.split()
        return next((word for word in words if word[0].isdigit()), words[0])


class Badges(QObject):
    changed = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self.planner, self.fight = planner, planner.fight
        self.answers: dict[str, dict[str, React]] = {}
        """For each combatant that was just hit, its reactions by name."""
        self._results: dict[str, Badge] = {}
        self._so_far: dict[str, Badge] = {}
        """The results of the use that is still on the sheet."""
        self._chances: dict[str, Badge | None] = {}
        self._picked: dict[str, Aim] = {}
        self._asked_for: object = None
        planner.changed.connect(self._follow_plan)
        self.fight.changed.connect(self._follow_hits)
        self.fight.replied.connect(self._follow_results)

    @property
    def any_shown(self) -> bool:
        return bool(self.answers or self._results or self._so_far) or self.planner.picking

    def of(self, who: str) -> Badge | None:
        """A chance is worked out only when its card is drawn."""
        if who in self._so_far:
            return self._so_far[who]
        if not self.planner.picking:
            return self._results.get(who)
        picked = self._picked.get(who)
        if who not in self._chances:
            self._chances[who] = self._chance(picked or Aim(who))
        chance = self._chances[who]
        if picked and chance:
            return chance._replace(words=f"✓ {chance.words}", colour="blue")
        return Badge("✓", "blue") if picked else chance

    def _chance(self, aim: Aim) -> Badge | None:
        plan, sheet, target = self.planner.plan, self.planner.sheet, self.fight.encounter.find(aim.who)
        if plan is None and sheet and sheet.use:  # It has begun, and each target that is still to roll has its prompt.
            asked = next((row.prompt for row in sheet.rows if row.key == aim.who), None)
            return _chance_of(asked, aim.who, sheet.use.user) if asked else None
        if plan is None or target is None or target.out:
            return None
        command = command_of(replace(plan, aims=(aim,)))
        reply = self.fight.session.preview(command)
        if reply.override and (plan.forced or plan.deed.barred):
            reply = self.fight.session.preview(reply.override)
        if not reply.ok:
            return Badge("cannot", None, reply.says[0]) if reply.override else None
        return _chance_in(reply, aim.who, plan.user)

    def _follow_plan(self) -> None:
        """Picking one more target leaves the others' chances as they were."""
        plan, aims = self.planner.plan, self.planner.aims
        self._picked = {aim.who: aim for aim in aims}
        altered = tuple(aim for aim in aims if aim != Aim(aim.who))
        asked_for = (self.fight.encounter if self.fight.is_open else None, plan and replace(plan, aims=()), altered)
        if asked_for != self._asked_for:
            self._asked_for, self._chances = asked_for, {}
        if plan:
            self._results = {}
        sheet = self.planner.sheet
        self._so_far = _results_so_far(sheet.use) if sheet and sheet.use else {}
        self.changed.emit()

    def _follow_hits(self) -> None:
        fight, old = self.fight, self.answers
        hits = fight.encounter.hits if fight.is_open else ()
        self.answers = {hit.who: answers_to_hit(fight.rules, fight.encounter, hit.who, affordable=True) for hit in hits}
        if old != self.answers:
            self.changed.emit()

    def _follow_results(self, reply: Reply) -> None:
        """They stay until the next step that is not just the answer to a roll."""
        old = self._results
        if reply.ok and not (reply.events and reply.events[0].kind == "answered"):
            self._results = {}
        for happening in (event.happening for event in reply.events):
            if isinstance(happening, UseEnded):
                self._results = {each.who: _result_badge(each) for each in happening.results}
        if old != self._results:
            self.changed.emit()


def _result_badge(result: TargetResult) -> Badge:
    return Badge(result_words(result), "grey" if result.result in ("miss", "pass") else "red")


def _results_so_far(use: OpenUse) -> dict[str, Badge]:
    return {
        row.aim.who: _result_badge(TargetResult(row.aim.who, "", row.result, taken=row.taken, label=row.label))
        for row in use.rows
        if row.result
    }


def _chance_of(prompt: Prompt, target: str, user: str) -> Badge | None:
    """The chance that the user has its way, whoever rolls."""
    chance = chance_to_pass(prompt)
    if chance is None:
        return None
    if user and prompt.scope.actor == target:
        return Badge(f"{percent(1 - chance)} to fail", hint=prompt.detail, shorter=percent(1 - chance))
    return Badge(percent(chance), hint=prompt.detail)


def _chance_in(reply: Reply, target: str, user: str) -> Badge | None:
    if reply.raised and (badge := _chance_of(reply.raised[0], target, user)):
        return badge
    for happening in (event.happening for event in reply.events):
        if isinstance(happening, Graded):
            return Badge(happening.outcome)
        if isinstance(happening, FailedOutright):
            return Badge("fails", hint=happening.cause)
    return None
