"""The short forms: a quick label, a counter, a wait, and the encounter's own details."""

from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, parse_bonus
from tablecompanion.core.derived.ends import time_units
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import EVERYTHING, for_scene
from tablecompanion.core.model.pack import Field
from tablecompanion.core.model.state import Counter, End, Label
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, EdgeStepper, Spin, check_box, text_field
from tablecompanion.ui.controls.field_editors import FieldEditor
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import row
from tablecompanion.ui.gm.forms.end_choices import PLAIN, quick_ends, spans

_REMINDERS: dict[Literal["", "start", "end"], str] = {
    "": "None",
    "start": "At the start of its turn",
    "end": "At the end of its turn",
}


class LabelForm(Form):
    def __init__(self, fight: Fight, parent: QWidget, who: tuple[str, ...]) -> None:
        super().__init__(fight, parent, f"Quick label for {fight.named(who)}", "Give", subjects=who)
        self.who = who
        self.text = text_field("Text", "A talent, a system, anything")
        turns = {words: end for words, end in quick_ends(fight, who).items() if end.anchor}
        ends = {"It is cleared": End()} | {f"End of {words}": end for words, end in turns.items()}
        ends |= {f"Start of {words}": End("start", end.anchor, 1) for words, end in turns.items()}
        ends |= PLAIN | spans(fight.pack.round_seconds)
        self.ends = list(ends.values())
        self.end = Choice("Lasts until", {words: words for words in ends})
        self.edge = EdgeStepper(fight.pack.dice, "on its rolls")
        self.edge_against = EdgeStepper(fight.pack.dice, "on attacks against it")
        self.bonus = text_field("Bonus", "2, or 1d4")
        rolls = {"": "On all of its rolls", "attack": "On its attacks", "save": "On its saves"}
        self.rolls = Choice(
            "Which rolls", rolls | {"attack,save": "On its attacks and saves", "check": "On checks and saves"}
        )
        resists = Field(name="Resists", type="words", default=(), tags=("damage-types", EVERYTHING))
        self.resist = FieldEditor(resists, fight.pack)
        self.remind = Choice("Reminder", {str(key): words for key, words in _REMINDERS.items()})
        self.secret = check_box("Secret", fight.giving_secretly)
        self.rows.addRow("Text", self.text)
        self.rows.addRow("Lasts until", self.end)
        self.rows.addRow("Bonus", row(self.bonus, self.rolls, grow=self.rolls))
        self.rolls.setMinimumWidth(190)
        self.rows.addRow("On those rolls", self.edge)
        self.rows.addRow("On attacks against it", self.edge_against)
        self.rows.addRow("Resists", self.resist)
        for control in (self.edge, self.edge_against):
            self.rows.setRowVisible(control, fight.pack.has_dice)
        self.rows.setRowVisible(self.resist, "resistance" in fight.pack.damage.stages)
        self.rows.addRow("Reminder", self.remind)
        self.rows.addRow("", self.secret)

    def command(self) -> Command:
        resist = self.resist.get()
        made = Label(
            text=self.text.text(),
            edge=self.edge.value,
            edge_against=self.edge_against.value,
            resist=resist if isinstance(resist, tuple) else (),
            bonus=parse_bonus(self.bonus.text()) if self.bonus.text().strip() else Dice(),
            rolls=tuple(filter(None, self.rolls.key.split(","))),
            remind=list(_REMINDERS)[self.remind.currentIndex()],
        )
        return commands.Give(
            self.who, end=self.ends[self.end.currentIndex()], secret=self.secret.isChecked(), label=made
        )


class CounterForm(Form):
    """For each of `who`. An empty id is the scene."""

    def __init__(self, fight: Fight, parent: QWidget, who: tuple[str, ...]) -> None:
        super().__init__(fight, parent, f"Counter or limited use for {fight.named(who)}", "Add", subjects=who)
        self.who = who
        self.name = text_field("Name", "Ammunition, a clock, a limited system")
        die = fight.pack.dice.recharge_die
        kinds = {"count": "A number that goes up and down", "box": "One use", "round": "One use each round"}
        self.kind = Choice("Kind", kinds | {str(n): f"One use, Recharge {n}+" for n in range(die, 1, -1)})
        self.start = Spin("Starts at", -limits.NUMBER, limits.NUMBER)
        self.kind.currentIndexChanged.connect(lambda: self.start.setEnabled(self.kind.key == "count"))
        self.rows.addRow("Name", self.name)
        self.rows.addRow("Kind", self.kind)
        self.rows.addRow("Starts at", self.start)
        self.public = check_box("Show it to the players")
        self.rows.addRow("", self.public)

    def command(self) -> Command:
        name, kind = self.name.text(), self.kind.key
        if kind == "count":
            counter = Counter(name, self.start.number)
        else:
            recharge = int(kind) if kind.isdigit() else 0
            counter = Counter(name, value=1, box=True, each_round=kind == "round", recharge=recharge)
        counter = replace(counter, public=self.public.isChecked())
        return commands.Batch(tuple(commands.PutCounter(each, counter) for each in self.who))


class WaitForm(Form):
    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(fight, parent, "Let time pass", "Wait")
        self.units = time_units(fight.pack.round_seconds)
        self.number = Spin("How long", 1, 9999, 1)
        self.number.selectAll()
        self.unit = Choice("Unit of time", {unit: unit for unit in reversed(self.units)}, "hours")
        self.options = {key: check_box(words) for key, words in fight.pack.wait_options.items()}
        self.rows.addRow("How long", row(self.number, self.unit, grow=self.unit))
        for box in self.options.values():
            self.rows.addRow(box)

    def command(self) -> Command:
        ticked = tuple(key for key, box in self.options.items() if box.isChecked())
        return commands.Wait(self.number.number * self.units[self.unit.key], ticked)


class SceneForm(Form):
    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(fight, parent, "This encounter", "Save")
        old = fight.encounter
        self.title = text_field("Title", words=old.title)
        self.round = Spin("Round", min(1, old.turn.round), 9999, old.turn.round)
        self.note = QPlainTextEdit(old.note)
        self.note.setAccessibleName("Note")
        self.note.setPlaceholderText("Only you see this. It is here when you come back")
        self.note.setTabChangesFocus(True)
        self.rows.addRow("Title", self.title)
        self.public_title = text_field("Title for players", "The same", old.public_title)
        self.rows.addRow("Title for players", self.public_title)
        self.rows.addRow("Round", self.round)
        self.rows.addRow("Note", self.note)
        self.values = {key: FieldEditor(for_scene(spec), fight.pack) for key, spec in fight.pack.scene_values.items()}
        for key, editor in self.values.items():
            editor.put(old.values.get(key, editor.field.default))
            self.rows.addRow("" if editor.field.type == "flag" else editor.field.name, editor)
        self._details_shown = self._details()

    def _details(self) -> dict[str, Any]:
        return {
            "title": self.title.text(),
            "public_title": self.public_title.text(),
            "note": self.note.toPlainText(),
            "round": self.round.number,
        }

    def command(self) -> Command:
        changed = {key: value for key, value in self._details().items() if value != self._details_shown[key]}
        values = {key: editor.get() for key, editor in self.values.items() if editor.edited}
        return commands.EditScene(values=values, **changed)
