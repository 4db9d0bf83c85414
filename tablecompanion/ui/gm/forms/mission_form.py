"""Writing a mission of one's own, or changing the one under way."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.fight.missions import LARGEST_CLOCK, MOST_ANSWERS
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.objectives import DRAW, HIGHEST, Clock, Finding, Objective, Question
from tablecompanion.core.model.state import ENEMIES, PLAYERS
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, Spin, check_box, text_field
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, holder, label, remove_button, row

NEEDS = "@needs"
_WINNERS = {PLAYERS: "The players win", ENEMIES: "The enemies win", DRAW: "It is a draw"}
_AT_THE_LIMIT = {
    "": "Ask me who won",
    HIGHEST: "The higher score wins",
    NEEDS: "The players need a score of",
    **_WINNERS,
}
_ANSWERS = {
    "count players": "A number, scored by the players",
    "count enemies": "A number, scored by the enemies",
    "yes players": "Yes or no: on yes the players win",
    "yes enemies": "Yes or no: on yes the enemies win",
}


class _QuestionRow(QWidget):
    def __init__(self, old: Question | None, form: "MissionForm") -> None:
        super().__init__()
        self.old = old
        self.title = text_field("Question", "How many flags do the players hold?", old.title if old else "")
        kept = {"": f"As written: {', '.join(each.label for each in old.answers)}"} if old else {}
        self.answers, self.most = Choice("Its answer", kept | _ANSWERS), Spin("Up to", 1, MOST_ANSWERS - 1, 4)
        self.answers.setMinimumWidth(240)
        self.last = check_box("Last round only", bool(old and old.last))
        self.up_to = holder(row(label("up to", "muted"), self.most, gap=4))
        drop = remove_button("this question", partial(form.drop, self))
        self.setLayout(row(self.title, self.answers, self.up_to, self.last, drop, grow=self.title))
        self.answers.currentIndexChanged.connect(self._show_kind)
        self._show_kind()

    def _show_kind(self) -> None:
        self.up_to.setHidden(not self.answers.key.startswith("count"))

    def get(self) -> Question:
        title, last = self.title.text().strip(), self.last.isChecked()
        if self.old and not self.answers.key:
            return replace(self.old, title=title, last=last)
        kind, side = self.answers.key.split()
        if kind == "count":
            answers = tuple(Finding(label=str(count), points=count) for count in range(self.most.number + 1))
        else:
            answers = (Finding(label="No"), Finding(label="Yes", winner=side))
        return Question(title=title, answers=answers, side=side, last=last)


class _ClockRow(QWidget):
    def __init__(self, old: Clock, form: "MissionForm") -> None:
        super().__init__()
        self.title = text_field("Clock's name", "Alarm", old.name)
        self.segments = Spin("Segments", 1, LARGEST_CLOCK, old.size)
        self.each_round = check_box("Fills each round", old.each_round)
        ends = {key: f"When full: {words.lower()}" for key, words in _WINNERS.items()}
        self.winner = Choice("When it is full", {"": "When full: nothing ends"} | ends, old.winner)
        self.winner.setMinimumWidth(210)
        drop = remove_button("this clock", partial(form.drop, self))
        parts = (self.title, label("Segments", "muted"), self.segments, self.each_round, self.winner, drop)
        self.setLayout(row(*parts, grow=self.title))

    def get(self) -> Clock:
        name, each_round = self.title.text().strip(), self.each_round.isChecked()
        return Clock(name=name, size=self.segments.number, each_round=each_round, winner=self.winner.key)


class MissionForm(Form):
    def __init__(self, fight: Fight, parent: QWidget, old: Objective | None = None) -> None:
        super().__init__(fight, parent, "Change the mission" if old else "Write a mission", "Save")
        self.amends, old = old is not None, old or Objective(name="", rounds=6)
        self.name = text_field("Name", "Hold the bridge", old.name)
        self.text = text_field("What the players must do", "The players see this", old.text)
        self.rounds = Spin("Round limit", 0, 99, old.rounds)
        self.rounds.setSpecialValueText("none")
        at_the_limit = NEEDS if old.needs is not None else old.at_the_limit
        self.ending = Choice("When time is up", _AT_THE_LIMIT, at_the_limit)
        self.ending.setMinimumWidth(220)
        self.needs = Spin("Score needed", -999, 999, old.needs or 1)
        self.scores: dict[str, tuple[QCheckBox, Spin]] = {}
        scoring = row(gap=6)
        for side in dict.fromkeys((PLAYERS, ENEMIES, *sides_of(fight.encounter), *old.scores)):
            box = check_box(f"{capital(side)}, from", side in old.scores)
            self.scores[side] = box, Spin(f"First score of the {side}", -999, 999, old.scores.get(side, 0))
            scoring.addLayout(row(*self.scores[side], gap=3))
            scoring.addSpacing(10)
        scoring.addStretch(1)
        self.rows.addRow("Name", self.name)
        self.rows.addRow("What to do", self.text)
        self.rows.addRow(
            "Round limit", row(self.rounds, label("When time is up", "muted"), self.ending, self.needs, None)
        )
        self.rows.addRow("Keep a score for", scoring)
        self._rows: list[_QuestionRow | _ClockRow] = []
        self.questions, self.clocks = column(gap=3), column(gap=3)
        add_question = button("Add a question", lambda: self._add(_QuestionRow(None, self)), "flat", "add")
        add_clock = button("Add a clock", lambda: self._add(_ClockRow(Clock(name="", size=4), self)), "flat", "add")
        self.body.addLayout(row(label("AS EACH ROUND ENDS, ASK ME", "heading"), add_question, None))
        self.body.addLayout(self.questions)
        self.body.addLayout(row(label("CLOCKS, WHICH THE PLAYERS SEE", "heading"), add_clock, None))
        self.body.addLayout(self.clocks)
        self.body.addStrut(820)
        for question in old.questions:
            self._add(_QuestionRow(question, self))
        for clock in old.clocks:
            self._add(_ClockRow(clock, self))
        self.ending.currentIndexChanged.connect(self._show_result)
        self._show_result()

    def _show_result(self) -> None:
        self.needs.setHidden(self.ending.key != NEEDS)

    def _add(self, made: _QuestionRow | _ClockRow) -> None:
        self._rows.append(made)
        (self.clocks if isinstance(made, _ClockRow) else self.questions).addWidget(made)
        if self.isVisible():
            made.show()
            chain_tabs(self)
            made.title.setFocus()

    def drop(self, dropped: _QuestionRow | _ClockRow) -> None:
        self._rows.remove(dropped)
        dropped.hide()
        dropped.deleteLater()

    def command(self) -> Command:
        """A side that a question gives points to keeps a score, ticked or not."""
        questions = tuple(each.get() for each in self._rows if isinstance(each, _QuestionRow))
        scoring = {each.side for each in questions if any(answer.points for answer in each.answers)}
        scores = {
            side: start.number for side, (box, start) in self.scores.items() if box.isChecked() or side in scoring
        }
        objective = Objective(
            name=self.name.text().strip(),
            text=self.text.text().strip(),
            rounds=self.rounds.number,
            scores=scores,
            clocks=tuple(each.get() for each in self._rows if isinstance(each, _ClockRow)),
            questions=questions,
            at_the_limit="" if self.ending.key == NEEDS else self.ending.key,
            needs=self.needs.number if self.ending.key == NEEDS else None,
        )
        return commands.SetObjective(objective, amends=self.amends)
