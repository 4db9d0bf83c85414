"""A combatant's actions as buttons. One that is barred says why, and can still be forced."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from tablecompanion.core.actions import action_objection, actions_of
from tablecompanion.core.cards import Card
from tablecompanion.core.fields import option_facts
from tablecompanion.core.sheet import Sheet
from tablecompanion.models.fight import Fight
from tablecompanion.ui.gm.action_form import take_action
from tablecompanion.ui.widgets import button, chain_tabs, column, empty, label, set_look, tip

COLUMNS = 3


class ActionsPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.buttons: dict[str, QPushButton] = {}
        self._built_for = ("", "")
        self.groups = column(gap=3)
        self.setLayout(self.groups)

    def refresh(self, card: Card) -> None:
        if (sheet := self.fight.sheet(card.id)) is None:
            return
        if self._built_for != (sheet.pack.id, sheet.combatant.kind):
            self._build(sheet)
        for key, control in self.buttons.items():
            action = sheet.pack.actions[key]
            cause = action_objection(key, sheet, None, option_facts(action.options, {}))
            set_look(control, "barred" if cause else "small")
            control.setToolTip(tip(f"{action.name}: {action.text}", cause or ""))

    def _build(self, sheet: Sheet) -> None:
        self._built_for, self.buttons = (sheet.pack.id, sheet.combatant.kind), {}
        empty(self.groups)
        actions = actions_of(sheet)
        for group, keys in groupby(actions, lambda key: actions[key].group):
            grid = QGridLayout()
            grid.setSpacing(3)
            for index, key in enumerate(keys):
                self.buttons[key] = control = button(actions[key].name, partial(self._take, key), "small")
                control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(control, *divmod(index, COLUMNS))
            for place in range(COLUMNS):
                grid.setColumnStretch(place, 1)
            self.groups.addSpacing(4)
            self.groups.addWidget(label(group.upper(), "heading"))
            self.groups.addLayout(grid)
        self.groups.addStretch(1)
        chain_tabs(self)

    def _take(self, key: str) -> None:
        take_action(self.fight, self, self.fight.selected_ids[0], key)
