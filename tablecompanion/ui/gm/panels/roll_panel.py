"""An attack, check or save: its modifiers to read aloud, and then its exact chance."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.formula_names import names_for
from tablecompanion.core.derived.inference import likely_source
from tablecompanion.core.derived.odds import Modifier, Odds, options_for, spendable
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.rolls import hides_number
from tablecompanion.core.model.commands import Edit, Roll
from tablecompanion.core.model.state import Attack, Facts
from tablecompanion.core.views.cards import Card
from tablecompanion.language.fight_verbs import read_blow
from tablecompanion.language.narration import ladder_words, percent, roll_words
from tablecompanion.language.requests import AskOdds
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, EdgeStepper, Spin, check_box, text_field
from tablecompanion.ui.controls.field_editors import FieldEditor, facts_of, stacked_grid
from tablecompanion.ui.controls.rich_text import span
from tablecompanion.ui.controls.widgets import (
    Clipped,
    button,
    chain_tabs,
    column,
    empty,
    holder,
    label,
    row,
    rule,
    scrolling,
    tip,
)
from tablecompanion.ui.drawing.theme import BODY, HUGE, TITLE, theme
from tablecompanion.ui.gm.panels.damage_panel import DamagePanel


class RollPanel(QWidget):
    worked_out = Signal()

    def __init__(self, fight: Fight, switches: DamagePanel) -> None:
        super().__init__()
        self.fight, self.switches, self.who = fight, switches, ""
        self._deliberate = False
        self.body = column(gap=4)
        self.body.setContentsMargins(0, 6, 0, 0)
        self.setLayout(self.body)
        self._built = False
        fight.rebuilt.connect(partial(setattr, self, "_built", False))

    def _open(self) -> None:
        self._built = True
        empty(self.body)
        self.who = ""
        self._attacks: dict[str, Attack] = {}
        self._shared: Facts = {}
        """The options that belong to the effect and not to its roller, such as a save's number."""
        self._target, self._turn = "", ""
        self._source: str | None = None
        """Whom a save is against, once the GM has said so this turn."""
        if not self.fight.is_open:
            return
        pack = self.fight.pack
        self.rolls = {key: spec.name for key, spec in pack.rolls.items() if spec.listed}
        self.kind = Choice("Roll", self.rolls)
        self.other = Choice("Target")
        self.edge = EdgeStepper(pack.dice)
        self.bonus = Spin("Bonus", -99, 99)
        self.spend: dict[str, QCheckBox] = {k: check_box(f"Spend {pack.conditions[k].name}") for k in spendable(pack)}
        self.options: dict[str, FieldEditor] = {}
        self.option_rows = column()
        self.damage = text_field("Damage on a hit")
        self.modifiers, self.chance, self.summary = QLabel(), QLabel(), Clipped("muted", lines=2)
        for rich in (self.modifiers, self.chance):
            rich.setTextFormat(Qt.TextFormat.RichText)
        self.modifiers.setWordWrap(True)
        self.go = button("Roll", self._roll, "main")
        self.public = check_box("Show players the number", hint="Otherwise it stays with you")
        extras = column(*self.spend.values(), self.damage, self.option_rows, self.public, None, gap=4)
        self.body.addLayout(row(self.kind, self.other))
        adjust = row(self.edge, label("Bonus", "muted"), self.bonus, grow=self.edge)
        if self.fight.pack.has_dice:
            self.body.addLayout(adjust)
        else:
            extras.insertLayout(extras.count() - 1, adjust)
            self.edge.hide()
        # Each scrolls by itself, so that a new reason never moves the control that gave it.
        self.body.addWidget(scrolling(holder(extras)), 4)
        self.body.addWidget(rule())
        self.body.addWidget(scrolling(self.modifiers), 3)
        self.modifiers.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addLayout(row(self.chance, self.summary, self.go, gap=8, grow=self.summary))
        self.ladder = label(look="small", wrap=True)
        self.body.addWidget(self.ladder)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.other.activated.connect(self._note_pick)
        self.other.currentIndexChanged.connect(self._remember_other)
        self.damage.returnPressed.connect(self._roll)
        for signal in (self.other.currentIndexChanged, self.edge.changed, self.bonus.valueChanged):
            signal.connect(self._work_out)
        for box in self.spend.values():
            box.toggled.connect(self._work_out)
        self._show_kind()

    @property
    def _named(self) -> Attack | None:
        return self._attacks.get(self.kind.key)

    @property
    def _roll_key(self) -> str:
        return self._named.roll if self._named else self.kind.key

    @property
    def _attacking(self) -> bool:
        return self.fight.pack.rolls[self._roll_key].attack

    @property
    def picked(self) -> str:
        """The target, if the GM chose it and it is not just the first on the list."""
        return self.other.key if self._deliberate else ""

    def _note_pick(self) -> None:
        self._deliberate = True
        self.worked_out.emit()

    def _remember_other(self) -> None:
        if self._attacking:
            self._target = self.other.key
        else:
            self._source = self.other.key

    def _usual_other(self, fresh: bool, choices: dict[str, str]) -> str:
        if fresh:
            self._target = ""
        if self._turn != self.fight.encounter.turn.active:
            self._turn, self._source = self.fight.encounter.turn.active, None
        if self._attacking:
            return self._target
        if self._source is not None and self._source in choices:
            return self._source
        return likely_source(self.fight.pack, self.fight.encounter, self.who, self._roll_key)

    def _show_kind(self) -> None:
        if card := next((card for card in self.fight.cards.rows if card.id == self.who), None):
            self.refresh(card, again=True)

    def _show_options(self) -> None:
        """Only the options that matter to these two. Those that control a value show it as it stands."""
        pack, roller, other = self.fight.pack, self.fight.sheet(self.who), self.fight.sheet(self.other.key)
        names = names_for(roller, other, {})
        wanted = {key: field for key, field in options_for(pack, self._roll_key).items() if holds(field.when, names)}
        if wanted != {key: editor.field for key, editor in self.options.items()}:
            kept = self._shared | facts_of(self.options)
            empty(self.option_rows)
            self.options = {key: FieldEditor(field, pack) for key, field in wanted.items()}
            self.option_rows.addLayout(stacked_grid(self.options.values(), 3 if self.fight.pack.has_dice else 2))
            for key, editor in self.options.items():
                editor.put(kept.get(key, editor.field.default))
                editor.changed.connect(partial(self._option_changed, editor))
            chain_tabs(self)
        for editor in self.options.values():
            who, key = self._controlled_by(editor)
            if key and (sheet := self.fight.sheet(who)):
                editor.put(sheet.base[key])

    def _controlled_by(self, editor: FieldEditor) -> tuple[str, str]:
        value = editor.field.value
        return self.other.key if value.startswith("target_") else self.who, value.removeprefix("target_")

    def _option_changed(self, editor: FieldEditor) -> None:
        who, key = self._controlled_by(editor)
        if key and who:
            self.fight.send(Edit((who,), {key: editor.get()}))
        else:
            self._shared |= facts_of({key: each for key, each in self.options.items() if each.field.shared})
            self._work_out()

    def aim(self, target: str) -> None:
        if not self._attacking:
            self.kind.setCurrentIndex(0)
        self.other.setCurrentIndex(self.other.findData(target))
        self._note_pick()

    def refresh(self, card: Card, again: bool = False) -> None:
        if not self._built:
            self._open()
        if not self._roll_key or (sheet := self.fight.sheet(card.id)) is None:
            return
        pack, fresh, self.who = sheet.pack, card.id != self.who, card.id
        kept, was_attacking, old = self.kind.key, self._attacking, self._attacks
        self._attacks = {f"#{n}": each for n, each in enumerate(sheet.combatant.attacks) if each.roll in pack.rolls}
        names = {key: each.name for key, each in self._attacks.items()} | self.rolls
        self.kind.offer(names, "" if fresh and was_attacking and (self._attacks or old) else kept)
        deals = pack.rolls[self._roll_key].deals
        self.damage.setVisible(bool(pack.damage.types) and (self._attacking or deals))
        example = f"Damage on a hit: 2d6 {next(iter(pack.damage.types), '')}"
        self.damage.setPlaceholderText("Damage dice, if not the weapon's" if deals else example)
        others = [each for each in self.fight.cards.rows if each.id != card.id and not each.out]
        others.sort(key=lambda each: each.side == card.side)
        if self._attacking:
            choices = {each.id: f"on {each.name}" for each in others}
        else:
            choices = {"": "as a check"} | {
                each.id: f"{self.fight.pack.dice.save} against {each.name}" for each in others
            }
        self._deliberate &= not fresh and self.other.key in choices
        self.other.offer(choices, self._usual_other(fresh, choices))
        if fresh or old != self._attacks or (again and self._attacks):
            self._show_options()
            self._reset()
        self._work_out()

    def _reset(self) -> None:
        named = self._named or Attack("", "")
        with QSignalBlocker(self.edge), QSignalBlocker(self.bonus):
            self.edge.set(named.edge)
            self.bonus.setValue(named.bonus)
        self.damage.setText(named.damage)
        self.damage.setCursorPosition(0)
        self.kind.setToolTip(tip(named.text))
        for key, editor in self.options.items():
            editor.put((self._shared | named.options).get(key, editor.field.default))

    def _command(self, with_damage: bool = True) -> Roll:
        damage = self.damage.text() if with_damage and not self.damage.isHidden() else ""
        parts, typed = read_blow(damage, self.fight.pack) if damage.strip() else ((), ())
        built_in = self._named.options if self._named else {}
        switches = {*typed, *self.switches.ticked, *(key for key, on in built_in.items() if on)}
        return Roll(
            self.who,
            self._roll_key,
            self.other.key,
            bonus=self.bonus.number,
            edge=self.edge.value,
            options=facts_of({key: editor for key, editor in self.options.items() if not editor.field.value}),
            spend=tuple(key for key, box in self.spend.items() if box.isChecked()),
            damage=parts,
            damage_options=tuple(key for key in damage_options(self.fight.pack) if key in switches),
            weapon=self._named.name if self._named else "",
            public=self.public.isChecked() and not self.public.isHidden(),
        )

    def _work_out(self) -> None:
        if not self.who:
            return
        self._show_options()
        roll = self._command(with_damage=False)
        self.public.setVisible(hides_number(self.fight.pack, self.fight.encounter, roll))
        unspent = self.fight.session.preview(AskOdds(replace(roll, spend=()), forced=True)).odds
        on_offer = {each.spends for each in unspent.modifiers if each.optional} if unspent else set()
        for key, box in self.spend.items():
            box.setVisible(key in on_offer)
            with QSignalBlocker(box):
                box.setChecked(box.isChecked() and key in on_offer)
        roll = replace(roll, spend=tuple(key for key in roll.spend if key in on_offer))
        reply = self.fight.session.preview(AskOdds(roll))
        odds = reply.odds or self.fight.session.preview(AskOdds(roll, forced=True)).odds
        objection = "" if reply.ok else span(reply.says[0], theme().inks["red"], BODY - 1, True)
        self.modifiers.setText(objection + (_modifier_table(odds) if odds else ""))
        self._show_verdict(odds, reply.ok)
        self.worked_out.emit()

    def _show_verdict(self, odds: Odds | None, allowed: bool) -> None:
        colour = theme().inks["green" if allowed and odds and odds.chance else "grey"]
        if odds and odds.ladder:
            self.chance.setText(span(f"{odds.bonus} vs {odds.against}: {odds.ladder[0].label}", colour, TITLE, True))
        else:
            self.chance.setText(span(percent(odds.chance), colour, HUGE, True) if odds else "")
        self.summary.say(roll_words(odds) if odds and not odds.ladder else "")
        self.ladder.setVisible(bool(odds and odds.ladder[1:]))
        self.ladder.setText(" · ".join(ladder_words(odds)) if odds else "")
        self.go.setText("Roll" if odds and odds.roller else self._verb())
        self.go.setAccessibleName(self.go.text())

    def _verb(self) -> str:
        if self._attacking:
            return "Attack"
        return capital(self.fight.pack.dice.save) if self.other.key else "Check"

    def _roll(self) -> None:
        dealing = self.damage.isVisible() and bool(self.damage.text().strip())
        if self.fight.send(self._command).ok:
            if dealing and not self.fight.pack.rolls[self._roll_key].deals:
                self.switches.untick()
            for box in self.spend.values():
                box.setChecked(False)
            if not self.fight.pack.has_dice:
                self._reset()  # The tokens are spent, and the next attack has its own circumstances.
                self._work_out()


def _modifier_table(odds: Odds) -> str:
    t, small, rows = theme(), BODY - 1, []
    base = [Modifier(f"Its {odds.goal_name}", against=odds.goal)] if odds.ladder and odds.goal_name else []
    for each in sorted((*base, *odds.modifiers), key=lambda each: bool(odds.ladder and not each.bonus)):
        if each.counted:
            colour = t.inks["green" if each.helps else "red"]
            aside = ""
        else:
            colour = t.muted
            aside = ", if spent" if each.optional else ", which does not stack"
        source = span(each.source + aside, t.text if each.counted else t.muted, small)
        change = span(each.change(odds.spec), colour, small, True)
        rows.append(f'<tr><td style="padding-right:10px; white-space:pre">{change}</td><td>{source}</td></tr>')
    return f"<table>{''.join(rows)}</table>" if rows else span("No modifiers", t.muted, small)
