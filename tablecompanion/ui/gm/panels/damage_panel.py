"""Damage and healing for the selection: a number, then Enter or a click on its type."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.derived.inference import likely_attacker
from tablecompanion.core.derived.odds import spendable
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.model.commands import Command, Heal
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Choice, add_keypad, check_box, text_field
from tablecompanion.ui.controls.field_editors import FieldEditor, facts_of
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.widgets import (
    button,
    caption,
    chain_tabs,
    column,
    empty,
    keep_room_when_hidden,
    label,
    row,
    tip,
)

TYPE_BUTTONS = 6
"""A game with more types than this gets a list of them."""


class DamagePanel(QWidget):
    previewed = Signal(object)
    finished = Signal()

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self._aimed: object = None
        self._turn: object = None
        self._refused = False
        self.amount = text_field("Amount", "5, or 2d6")
        self.amount.setToolTip(tip("A number or dice, with any types and options, as in a typed damage command"))
        self.amount.returnPressed.connect(self.deal)
        self.amount.textChanged.connect(self._preview)
        add_keypad(self.amount, keep=self._kept)
        self.types, self.switches, self.attack = row(gap=3), row(gap=6), row(gap=6)
        self.options: dict[str, QCheckBox] = {}
        self.spend: dict[str, QCheckBox] = {}
        self.fields: dict[str, FieldEditor] = {}
        self.from_attack = check_box("From the attack", hint="Whatever ends when the attacker attacks will end")
        self.from_attack.toggled.connect(self._offer_spending)
        self.mix = button(
            "Mix", None, "link", hint="Several types in one hit: enter a number, click its type, and repeat"
        )
        self.mix.setCheckable(True)
        first = row(self.amount, button("Damage", self.deal), button("Heal", self.heal), gap=4, grow=self.amount)
        self.setLayout(
            column(
                first,
                self.types,
                row(self.switches, None, self.mix, gap=0),
                row(self.from_attack, self.attack, None),
                gap=4,
            )
        )
        keep_room_when_hidden(self.from_attack)
        fight.rebuilt.connect(self._open)
        fight.replied.connect(self._heard)
        self._open()

    def _open(self) -> None:
        for layout in (self.types, self.switches, self.attack):
            empty(layout)
        if not self.fight.is_open:
            return
        pack = self.fight.pack
        self.type = Choice("Type of damage", {kind: kind.capitalize() for kind in pack.damage.types})
        if len(pack.damage.types) > TYPE_BUTTONS:
            self.types.addWidget(self.type)
            self.type.currentIndexChanged.connect(self._preview)
            self.type.activated.connect(self._return_to_amount)
        else:
            for kind in pack.damage.types:
                deal = button(kind.capitalize(), partial(self._typed, kind), "small", hint=f"Deal it as {kind}")
                self.types.addWidget(deal)
        self.options = {key: check_box(each.name, hint=each.text) for key, each in damage_options(pack).items()}
        self.spend = {key: check_box(f"Spend {pack.conditions[key].name}") for key in spendable(pack, ("against",))}
        self.fields = {key: FieldEditor(field, pack) for key, field in pack.damage.fields.items()}
        for editor in self.fields.values():
            if editor.field.type == "flag":
                self.switches.addLayout(row(editor))
            else:
                self.switches.addLayout(row(label(editor.field.name, "muted"), editor, gap=4))
            editor.setMinimumWidth(108 if editor.field.type == "choice" else 0)
            editor.changed.connect(self._preview)
        self.mix.setVisible(not pack.damage.separate and len(pack.damage.types) <= TYPE_BUTTONS)
        # A list or a number fills the first row, so the switches then go on the second.
        crowded = any(field.type != "flag" for field in pack.damage.fields.values())
        options_row = self.attack if crowded else self.switches
        for layout, boxes in ((options_row, self.options), (self.attack, self.spend)):
            for box in boxes.values():
                layout.addWidget(box)
                box.toggled.connect(self._preview)
        chain_tabs(self)

    def refresh(self) -> None:
        """Damage to an enemy of the acting combatant is taken to come from its attack."""
        active = self.fight.active
        acting = active.id if active else None
        selected = self.fight.selected_ids
        turn = (self.fight.encounter.turn.round, acting)
        if turn != self._turn:
            self._turn = turn
            self._clear()
        offered = acting is not None and acting not in selected
        self.from_attack.setVisible(offered)
        if (acting, selected) != self._aimed:
            self._aimed = (acting, selected)
            self.from_attack.setChecked(offered and bool(likely_attacker(self.fight.encounter, selected)))
        if active:
            self.from_attack.setText(f"From {caption(active.name, 12)}'s attack")
        self._offer_spending()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.options.items() if box.isChecked())

    def untick(self) -> None:
        for box in self.options.values():
            box.setChecked(False)

    def _offer_spending(self) -> None:
        held = {chip.id for card in self.fight.selected for chip in card.chips}
        for key, box in self.spend.items():
            box.setVisible(self.from_attack.isChecked() and key in held)
            box.setChecked(box.isChecked() and not box.isHidden())
        self._preview()

    def _return_to_amount(self) -> None:
        """Once a type is picked for an amount, Enter deals the damage."""
        if self.amount.text():
            self.amount.setFocus()

    def _kept(self) -> str:
        """What the keypad adds a number to. Where blows are separate, each number is one more."""
        text = self.amount.text()
        return f"{text},".lstrip(",") if self.fight.pack.damage.separate else re.sub(r"\S*$", "", text)

    def invite(self, takes_digits: bool) -> None:
        hint = self.fight.pack.damage.hint if self.fight.is_open else ""
        self.amount.setPlaceholderText(f"Type {hint}" if takes_digits else with_own_keys("Click here, or F3"))

    def start_typing(self, text: str = "") -> None:
        if self.isVisible():
            self.amount.setFocus()
            self.amount.setText(text)

    def _text(self) -> str:
        if not self.amount.text().strip():
            raise Unreadable("Enter the amount first")
        return self.amount.text()

    def _command(self, kind: str = "") -> Command:
        """What is typed adds to what is ticked, and wins where they differ."""
        typed = self.fight.session.read_damage(self._text(), self.fight.selected_ids, kind or self.type.key)
        active = self.fight.active
        return replace(
            typed,
            options=tuple(key for key in self.options if key in self.ticked or key in typed.options),
            attacker=typed.attacker or (active.id if active and self.from_attack.isChecked() else ""),
            spend=tuple(key for key, box in self.spend.items() if box.isChecked() or key in typed.spend),
            fields=facts_of(self.fields) | typed.fields,
        )

    def _preview(self) -> None:
        if self.amount.text().strip() and self.fight.selected:
            self.previewed.emit(self.fight.session.preview(self._command))

    def _typed(self, kind: str) -> None:
        if self.mix.isChecked() and self.amount.text().strip():
            self.start_typing(f"{self.amount.text().strip()} {kind} ")
        else:
            self.deal(kind)

    def deal(self, kind: str = "") -> None:
        self._send(partial(self._command, kind))

    def heal(self) -> None:
        self._send(lambda: Heal(self.fight.selected_ids, parse_amount(self._text())))

    def _send(self, read: Callable[[], Command]) -> None:
        if not self.fight.need_selection():
            return
        reply = self.fight.send(read)
        self._refused = not reply.ok
        if reply.ok:
            self._clear()
            self.finished.emit()
        else:
            self.amount.setFocus()

    def _heard(self, reply: Reply) -> None:
        """Refused damage stays for mending, until it is forced or play goes on without it."""
        if self._refused and reply.ok:
            self._refused = False
            self._clear()

    def _clear(self) -> None:
        self.amount.clear()
        self.untick()
        for box in (self.mix, *self.spend.values()):
            box.setChecked(False)
        self.type.setCurrentIndex(0)
        for editor in self.fields.values():
            editor.put(editor.field.default)
