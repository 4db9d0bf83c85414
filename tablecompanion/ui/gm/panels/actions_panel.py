"""A combatant's actions as buttons. One that is barred says why, and can still be forced."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QPushButton, QSizePolicy, QWidget

from tablecompanion.core.derived.own_actions import PASSIVE, actions_of
from tablecompanion.core.fight.actions import action_objection
from tablecompanion.core.model.commands import PutAction
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.pack import Action
from tablecompanion.core.model.state import OwnAction
from tablecompanion.core.views.cards import Card
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import check_box, text_field
from tablecompanion.ui.controls.widgets import (
    Menu,
    button,
    chain_tabs,
    column,
    empty,
    label,
    remove_button,
    row,
    set_look,
    tip,
)
from tablecompanion.ui.gm.forms.action_form import take_action

COLUMNS = 3


class ActionsPanel(QWidget):
    """In a game whose actions have flags, each combatant's list can be edited here."""

    roll_chosen = Signal()

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.actions_shown: dict[str, Action] = {}
        self.buttons: dict[str, QPushButton] = {}
        self.flags: dict[tuple[str, str], QCheckBox] = {}
        self._built_for: object = None
        self.groups = column(gap=3)
        self.setLayout(self.groups)

    def refresh(self, card: Card) -> None:
        if (sheet := self.fight.sheet(card.id)) is None:
            return
        self.actions_shown = actions_of(sheet)
        if (shape := (id(sheet.pack), list(self.actions_shown))) != self._built_for:
            self._built_for = shape
            self._build()
        for key, control in self.buttons.items():
            action = self.actions_shown[key]
            cause = action_objection(key, sheet, None, option_facts(action.options, {}))
            set_look(control, "barred" if cause else "small")
            control.setToolTip(tip(f"{action.name}: {action.text}", cause or ""))
        for (key, flag), box in self.flags.items():
            with QSignalBlocker(box):
                box.setChecked(flag in self.actions_shown[key].tags)

    def _build(self) -> None:
        self.buttons, self.flags = {}, {}
        empty(self.groups)
        actions = self.actions_shown
        editable = [key for key in actions if self.fight.pack.action_flags and PASSIVE not in actions[key].tags]
        self.groups.addSpacing(2)
        for key in editable:
            self.groups.addLayout(self._editable_row(key))
        if self.fight.pack.action_flags:
            self.groups.addLayout(self._adder())
        for group, keys in groupby((key for key in actions if key not in editable), lambda key: actions[key].group):
            grid = QGridLayout()
            grid.setSpacing(3)
            for index, key in enumerate(keys):
                grid.addWidget(self._button(key), *divmod(index, COLUMNS))
            for place in range(COLUMNS):
                grid.setColumnStretch(place, 1)
            self.groups.addSpacing(2)
            self.groups.addWidget(label(group.upper(), "heading"))
            self.groups.addLayout(grid)
        self.groups.addStretch(1)
        chain_tabs(self)

    def _button(self, key: str) -> QPushButton:
        self.buttons[key] = control = button(self.actions_shown[key].name, partial(self._take, key), "small")
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return control

    def _editable_row(self, key: str) -> QLayout:
        name, control = self.actions_shown[key].name, self._button(key)
        line = row(control, gap=5, grow=control)
        for flag, words in self.fight.pack.action_flags.items():
            self.flags[key, flag] = box = check_box(words)
            box.setAccessibleName(f"{name}: {words}")
            box.setProperty("look", "small")
            box.toggled.connect(partial(self._flag, key))
            line.addWidget(box)
        line.addWidget(remove_button(name, partial(self._put, OwnAction(name, removed=True))))
        return line

    def _adder(self) -> QLayout:
        name = text_field("New action", "A new action's name")

        def add() -> None:
            if name.text().strip():
                self._put(OwnAction(name.text()))
                return
            menu = Menu(self)
            for key, action in self.fight.pack.actions.items():
                if key not in self.actions_shown:
                    flags = tuple(tag for tag in action.tags if tag in self.fight.pack.action_flags)
                    menu.offer(action.name, partial(self._put, OwnAction(action.name, flags)))
            menu.note("Or type a name first")
            menu.pop(name.mapToGlobal(name.rect().bottomLeft()))

        name.returnPressed.connect(add)
        return row(name, button("Add action", add, "small"), grow=name)

    def _flag(self, key: str, _: bool) -> None:
        flags = tuple(flag for (each, flag), box in self.flags.items() if each == key and box.isChecked())
        self._put(OwnAction(self.actions_shown[key].name, flags))

    def _put(self, action: OwnAction) -> None:
        self.fight.send(PutAction(self.fight.selected_ids, action))

    def _take(self, key: str) -> None:
        if self.actions_shown[key].roll:
            self.roll_chosen.emit()
        else:
            take_action(self.fight, self, self.fight.selected_ids[0], key)
