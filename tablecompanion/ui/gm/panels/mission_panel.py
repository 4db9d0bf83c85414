"""The mission, under the initiative list: its scores and clocks to move by hand, and its result."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.model.commands import AdjustMission, SetObjective
from tablecompanion.core.model.objectives import DRAW, Mission, verdict_words
from tablecompanion.core.model.state import ENEMIES, PLAYERS
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.widgets import Clipped, Menu, button, chain_tabs, column, empty, label, row, tip
from tablecompanion.ui.gm import forms


def fill_mission_menu(menu: Menu, fight: Fight) -> None:
    menu.clear()
    if not fight.is_open:
        return
    mission, choosing = fight.encounter.mission, menu
    if mission:
        menu.offer("Change it…", lambda: forms.MissionForm(fight, menu.owner, mission.objective).show())
        results = menu.branch("Result")
        for winner in ("", *dict.fromkeys((PLAYERS, ENEMIES, *sides_of(fight.encounter))), DRAW):
            deciding = partial(fight.send, AdjustMission(winner=winner))
            results.offer(verdict_words(winner) or "Undecided", deciding, checked=winner == mission.winner)
        choosing = menu.branch("Another mission")
        menu.offer("No mission", partial(fight.send, SetObjective(None)))
    earlier = (
        each.mission for each in fight.session.history.campaign.encounters.values() if each.game == fight.pack.id
    )
    known = {each.objective.name: each.objective for each in earlier if each}
    for objective in (known | {each.name: each for each in fight.pack.objectives.values()}).values():
        choosing.offer(objective.name, partial(fight.send, SetObjective(objective))).setToolTip(tip(objective.text))
    choosing.addSeparator()
    choosing.offer("Write your own…", lambda: forms.MissionForm(fight, menu.owner).show())


class MissionPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self._shown: Mission | None = None
        self._numbers: list[QLabel] = []
        self.name = Clipped("strong")
        self.menu = button("Set…", self._offer, "link", hint="A round limit, scores, clocks and a result")
        self.menu.setAccessibleName("Mission")
        self.verdict, self.rows = label(look="preview"), column(gap=1)
        heading = row(label("MISSION", "heading"), self.name, self.menu, gap=5, grow=self.name)
        self.setLayout(column(heading, self.rows, self.verdict, gap=1))
        self.verdict.hide()
        fight.changed.connect(self._refresh)

    def _offer(self) -> None:
        menu = Menu(self)
        fill_mission_menu(menu, self.fight)
        menu.pop_under(self.menu)

    def _refresh(self) -> None:
        old, mission = self._shown, self.fight.encounter.mission if self.fight.is_open else None
        if mission == old:
            return
        self._shown = mission
        if not (old and mission and old.objective == mission.objective):
            self._build(mission)
        self.verdict.setText(verdict_words(mission.winner) if mission else "")
        self.verdict.setVisible(bool(self.verdict.text()))
        if mission:
            clocks = [f"{mission.filled[each.name]}/{each.size}" for each in mission.objective.clocks]
            for number, words in zip(self._numbers, [*map(str, mission.score.values()), *clocks], strict=True):
                number.setText(words)

    def _build(self, mission: Mission | None) -> None:
        empty(self.rows)
        self._numbers = []
        self.name.say(mission.objective.name if mission else "")
        self.menu.setText("More" if mission else "Set…")
        if mission:
            self.name.setToolTip(tip(mission.objective.name, mission.objective.text))
            for side in mission.score:
                self._add_row(capital(side), partial(self._score, side))
            for clock in mission.objective.clocks:
                self._add_row(clock.name, partial(self._tick, clock.name))
        chain_tabs(self)

    def _add_row(self, words: str, move: Callable[[int], None]) -> None:
        name, number, steps = Clipped(), label(look="strong"), []
        name.say(words)
        for sign, by in (("\N{MINUS SIGN}1", -1), ("+1", 1)):
            steps.append(step := button(sign, partial(move, by), "link", hint=f"{words} {by:+}"))
            step.setAccessibleName(f"{words} {by:+}")
            step.setProperty(REPEATS, True)
        self._numbers.append(number)
        self.rows.addLayout(row(name, number, *steps, gap=5, grow=name))

    def _score(self, side: str, by: int) -> None:
        if self._shown:
            self.fight.send(AdjustMission(score={side: self._shown.score[side] + by}))

    def _tick(self, clock: str, by: int) -> None:
        if self._shown:
            self.fight.send(AdjustMission(filled={clock: self._shown.filled[clock] + by}))
