"""A combatant's own list of actions, in a game whose actions have flags. Each change is a step of its own."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from tablecompanion.core.derived.own_actions import PASSIVE, actions_of
from tablecompanion.core.model.commands import PutAction
from tablecompanion.core.model.pack import Action
from tablecompanion.core.model.state import OwnAction
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import check_box, text_field
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import Clipped, Menu, button, chain_tabs, column, empty, remove_button, row


class ActionListForm(Form):
    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget, who: str) -> None:
        super().__init__(fight, parent, f"The actions of {fight.named((who,))}", "Done", subjects=(who,))
        self.who = who
        self.listed: dict[str, Action] = {}
        self.flags: dict[tuple[str, str], QCheckBox] = {}
        self.lines = column(gap=3)
        self.name = text_field("New action", "A new action's name")
        self.body.addLayout(self.lines)
        self.body.addLayout(row(self.name, button("Add action", self._add, "small"), grow=self.name))
        self.body.addStrut(420)
        self.cancel.hide()
        fight.changed.connect(self._refresh)
        self._refresh()

    def submit(self) -> bool:
        """Enter in the name's field adds that action, and the form stays."""
        if self.name.text().strip():
            self._add()
            return False
        self.accept()
        return True

    def _refresh(self) -> None:
        if self.objection() or (sheet := self.fight.sheet(self.who)) is None:
            return
        old, self.listed = (
            self.listed,
            {key: each for key, each in actions_of(sheet).items() if PASSIVE not in each.tags},
        )
        if list(old) != list(self.listed):
            self.flags = {}
            empty(self.lines)
            for key in self.listed:
                self.lines.addLayout(self._line(key))
            chain_tabs(self)
        for (key, flag), box in self.flags.items():
            with QSignalBlocker(box):
                box.setChecked(flag in self.listed[key].tags)

    def _line(self, key: str) -> QLayout:
        name, shown = self.listed[key].name, Clipped()
        shown.say(name)
        line = row(shown, gap=8, grow=shown)
        for flag, words in self.fight.pack.action_flags.items():
            self.flags[key, flag] = box = check_box(words)
            box.setAccessibleName(f"{name}: {words}")
            box.toggled.connect(partial(self._flag, key))
            line.addWidget(box)
        line.addWidget(remove_button(name, partial(self._put, OwnAction(name, removed=True))))
        return line

    def _add(self) -> None:
        if self.name.text().strip():
            if self._put(OwnAction(self.name.text())):
                self.name.clear()
            return
        menu, pack = Menu(self), self.fight.pack
        for key, action in pack.actions.items():
            if key not in self.listed and PASSIVE not in action.tags:
                flags = tuple(tag for tag in action.tags if tag in pack.action_flags)
                menu.offer(action.name, partial(self._put, OwnAction(action.name, flags)))
        menu.note("Or type a name first")
        menu.pop_under(self.name)

    def _flag(self, key: str, _: bool) -> None:
        flags = tuple(flag for (each, flag), box in self.flags.items() if each == key and box.isChecked())
        self._put(OwnAction(self.listed[key].name, flags))

    def _put(self, action: OwnAction) -> bool:
        reply = self.fight.send(PutAction((self.who,), action))
        self.report(reply)
        return reply.ok
