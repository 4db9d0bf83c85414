"""Adding and editing a combatant, in a form that the pack describes."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.order import members_of, sides_of
from tablecompanion.core.fight.creation import starting_values
from tablecompanion.core.model.commands import Add, Command, Edit
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Combatant, Value
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, Spin, arrival_choice, check_box, text_field
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.values_grid import ValuesGrid
from tablecompanion.ui.controls.widgets import button, chain_tabs, label, row, tip
from tablecompanion.ui.gm.forms.attacks_editor import AttacksEditor

ON_TOP = "Applied on top of the numbers below, when it is added"
SECRECY = {"": "Shown to players", "secret": "Secret", "turn": "Secret until its first turn"}


def _secrecy_of(combatant: Combatant | None) -> str:
    if combatant is None or not combatant.secret:
        return ""
    return "turn" if combatant.shows_on_turn else "secret"


def roll_box(pack: Pack) -> QCheckBox:
    """Hidden in a game that rolls nothing for a new combatant."""
    rolled = [spec for spec in pack.values.values() if spec.rolled_from]
    hint = f"For each one, from its {listed(pack.values[spec.rolled_from].name for spec in rolled)}"
    box = check_box(f"Roll {listed(spec.name for spec in rolled)}", hint=hint)
    if not rolled:
        box.hide()
    return box


class CombatantForm(Form):
    """An edit sends only what was changed in the form, so play can go on while it is open."""

    def __init__(self, fight: Fight, parent: QWidget, who: str = "") -> None:
        self.old = old = fight.encounter.find(who)
        title, verb = (f"Edit {old.name}", "Save") if old else ("Add combatants", "Add")
        super().__init__(fight, parent, title, verb, subjects=(who,))
        self.pack = pack = fight.pack
        self.name = text_field("Name", "Name (the rest is optional)", old.name if old else "")
        self.kind = Choice("Kind", {key: kind.name for key, kind in pack.kinds.items()}, old.kind if old else "")
        self.kind.setEnabled(old is None)
        self.side = QComboBox()
        self.side.setAccessibleName("Side")
        self.side.setEditable(True)
        self.side.addItems(list(dict.fromkeys([PLAYERS, ENEMIES, *sides_of(fight.encounter)])))
        self.count = Spin("How many", 1, limits.COMBATANTS, 1)
        self.arrives = arrival_choice()
        self.secret = Choice("Players see it", SECRECY, _secrecy_of(old))
        self.secret.setMinimumWidth(195)
        self.alias = text_field("Name for players", "Another name for players", old.alias if old else "")
        hint = "The player records its damage and makes the rolls that follow. Turns and timers still run here"
        self.tracked = check_box("Player keeps their own sheet", bool(old and old.player_tracked), hint)
        self.templates = {key: check_box(each.name, hint=ON_TOP) for key, each in pack.templates.items()}
        self.values = ValuesGrid(columns=4)
        self.note = QPlainTextEdit(old.note if old else "")
        self.note.setAccessibleName("Note")
        self.note.setPlaceholderText("A note that only you see")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(44)
        first = row(self.name, self.kind, label("Side", "muted"), self.side, grow=self.name)
        self.kind.setMinimumWidth(100)
        self.side.setMinimumWidth(110)
        if old is None:
            first.addWidget(label("How many", "muted"))
            first.addWidget(self.count)
            first.addWidget(self.arrives)
            self.buttons.insertWidget(3, button("Add and keep open", self._add_another))
        self.body.addLayout(first)
        self.group = QComboBox()
        self.group.setAccessibleName(pack.group_name)
        self.group.setEditable(True)
        self.group.addItems(list(dict.fromkeys(["", *(each.group for each in fight.encounter.combatants)])))
        self.group.setCurrentText(old.group if old else "")
        self.group.setMinimumWidth(110)
        self.group.setToolTip(tip("Those with the same name here share one turn"))
        self.body.addLayout(row(self.secret, self.alias, label(pack.group_name, "muted"), self.group, grow=self.alias))
        self.roll = roll_box(pack)
        self.body.addLayout(row(self.tracked, self.roll, None, *self.templates.values(), gap=12))
        self.body.addWidget(self.values)
        self.body.setSpacing(5)
        self.attacks = AttacksEditor(fight, old.attacks if old else (), self._so_far)
        if any(roll.attack and roll.listed for roll in pack.rolls.values()):
            self.body.addWidget(self.attacks)
        self.body.addWidget(self.note)
        self.body.addStrut(710)
        self._added: dict[str, Value] = {}
        self._show_kind()
        self._details_shown = self._details()
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.group.currentTextChanged.connect(self._take_side)

    def _so_far(self) -> Combatant:
        values = dict(self.old.values) if self.old else {}
        for key, editor in self.values.editors.items():
            with suppress(Refusal):  # Saving the form says what is wrong with a field.
                if editor.edited:
                    values[key] = editor.get()
        return Combatant("", self.name.text(), self.kind.key, self.side.currentText(), values)

    def _take_side(self, group: str) -> None:
        if mates := members_of(self.fight.encounter, group):
            self.side.setCurrentText(mates[0].side)

    def _show_kind(self) -> None:
        pack, kind, old = self.pack, self.kind.key, self.old
        typed = self.values.edits()
        # A new combatant starts whole, so one number stands for both a value and its maximum.
        implied = set() if old else {spec.maximum for spec in pack.values.values()}
        self.values.build(pack, kind, implied | {key for key, spec in pack.values.items() if spec.advanced})
        fresh = {key: spec.start for key, spec in pack.values.items()} | starting_values(pack, kind, {})
        self.values.put(self.fight.rules.sheet(old).own() if old else fresh)
        # The numbers of one who has been added suit the next of that kind, and no other.
        self.values.enter({key: value for key, value in typed.items() if (key, value) not in self._added.items()})
        self._added = {}
        side = old.side if old else pack.kinds[kind].side
        self.side.setCurrentIndex(self.side.findText(side))
        self.side.setCurrentText(side)
        own = pack.values_of(kind)
        self.roll.setHidden(old is not None or not any(spec.rolled_from in own for spec in own.values()))
        for key, box in self.templates.items():
            kinds = pack.templates[key].kinds
            suits = not kinds or kind in kinds
            box.setHidden(old is not None or not suits)
        chain_tabs(self)

    def _details(self) -> dict[str, Any]:
        """The fields that adding and editing have in common, by the commands' names for them."""
        return {
            "name": self.name.text(),
            "side": self.side.currentText(),
            "note": self.note.toPlainText(),
            "secret": bool(self.secret.key),
            "shows_on_turn": self.secret.key == "turn",
            "player_tracked": self.tracked.isChecked(),
            "group": self.group.currentText(),
            "alias": self.alias.text(),
            "attacks": self.attacks.get(),
        }

    def command(self) -> Command:
        details = self._details()
        if self.old:
            changed = {key: value for key, value in details.items() if value != self._details_shown[key]}
            return Edit((self.old.id,), self.values.edits(), **changed)
        details["name"] = details["name"].strip() or self.kind.currentText()
        return Add(
            kind=self.kind.key,
            count=self.count.number,
            templates=tuple(key for key, box in self.templates.items() if box.isChecked() and not box.isHidden()),
            values=self.values.edits(),
            arrives=int(self.arrives.key),
            rolled=self.roll.isChecked(),
            **details,
        )

    def _add_another(self) -> None:
        reply = self.send()
        self.report(reply)
        if reply.ok:
            self.name.clear()
            self.alias.clear()
            self._added = self.values.edits()
            self.mark_untouched()
        self.name.setFocus()
