"""An attack, check or save: its modifiers to read aloud, and then its exact chance."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from tablecompanion.core.cards import Card
from tablecompanion.core.commands import Roll
from tablecompanion.core.odds import Odds, options_for, spendable
from tablecompanion.core.prompts import dice_words
from tablecompanion.language.fight_verbs import read_damage
from tablecompanion.language.narration import percent
from tablecompanion.language.requests import AskOdds
from tablecompanion.models.fight import Fight
from tablecompanion.ui.gm.editors import Choice, EdgeStepper, FieldEditor, Spin, check_box, field_grid, text_field
from tablecompanion.ui.gm.rich import span
from tablecompanion.ui.theme import BODY, HUGE, theme
from tablecompanion.ui.widgets import Clipped, button, chain_tabs, column, empty, holder, label, row, scrolling


class RollPanel(QWidget):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.who = fight, ""
        self.body = column(gap=4)
        self.body.setContentsMargins(0, 6, 0, 0)
        self.setLayout(self.body)
        fight.opened.connect(self._open)
        self._open()

    def _open(self) -> None:
        empty(self.body)
        self.who = ""
        if not self.fight.is_open:
            return
        pack = self.fight.pack
        self.kind = Choice("Roll", {key: spec.name for key, spec in pack.rolls.items() if spec.listed})
        self.other = Choice("Target")
        self.edge = EdgeStepper(pack.dice)
        self.bonus = Spin("Bonus", -99, 99)
        self.spend: dict[str, QCheckBox] = {k: check_box(f"Spend {pack.conditions[k].name}") for k in spendable(pack)}
        self.options: dict[str, FieldEditor] = {}
        self.option_rows = column()
        self.damage = text_field("Damage on a hit", "Damage on a hit: 2d6 energy")
        self.modifiers, self.chance, self.summary = QLabel(), QLabel(), Clipped("muted", lines=2)
        for rich in (self.modifiers, self.chance):
            rich.setTextFormat(Qt.TextFormat.RichText)
        self.modifiers.setWordWrap(True)
        self.go = button("Roll", self._roll, "main")
        extras = column(self.modifiers, *self.spend.values(), self.option_rows, self.damage, None, gap=4)
        self.body.addLayout(row(self.kind, self.other))
        self.body.addLayout(row(self.edge, label("Bonus", "muted"), self.bonus, grow=self.edge))
        self.body.addWidget(scrolling(holder(extras)), 1)
        self.body.addLayout(row(self.chance, self.summary, self.go, gap=8, grow=self.summary))
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.damage.returnPressed.connect(self._roll)
        for signal in (self.other.currentIndexChanged, self.edge.changed, self.bonus.valueChanged):
            signal.connect(self._work_out)
        for box in self.spend.values():
            box.toggled.connect(self._work_out)
        self._show_kind()

    @property
    def _attacking(self) -> bool:
        return self.fight.pack.rolls[self.kind.key].attack

    def _show_kind(self) -> None:
        empty(self.option_rows)
        if not self.kind.key:
            return
        pack = self.fight.pack
        self.options = {key: FieldEditor(field, pack) for key, field in options_for(pack, self.kind.key).items()}
        flags = [editor for editor in self.options.values() if editor.field.type == "flag"]
        self.option_rows.addLayout(field_grid({k: e for k, e in self.options.items() if e not in flags}, 2))
        self.option_rows.addLayout(row(*flags, None, gap=12))
        for editor in self.options.values():
            editor.changed.connect(self._work_out)
        self.damage.setVisible(self._attacking)
        self.other.offer({}, "")
        chain_tabs(self)
        if card := next((card for card in self.fight.cards.rows if card.id == self.who), None):
            self.refresh(card)

    def aim(self, target: str) -> None:
        if not self._attacking:
            self.kind.setCurrentIndex(0)
        self.other.setCurrentIndex(self.other.findData(target))

    def refresh(self, card: Card) -> None:
        if not self.kind.key:
            return
        fresh, self.who = card.id != self.who, card.id
        others = [each for each in self.fight.cards.rows if each.id != card.id and not each.out]
        others.sort(key=lambda each: each.side == card.side)
        if self._attacking:
            choices = {each.id: f"on {each.name}" for each in others}
        else:
            choices = {"": "as a check"} | {each.id: f"save against {each.name}" for each in others}
        self.other.offer(choices, "" if fresh else self.other.key)
        if fresh:
            self._reset()
            self.damage.clear()
        self._work_out()

    def _reset(self) -> None:
        with QSignalBlocker(self.edge), QSignalBlocker(self.bonus):
            self.edge.set(0)
            self.bonus.setValue(0)
        for editor in self.options.values():
            editor.put(editor.field.default)

    def _command(self, with_damage: bool = True) -> Roll:
        damage = self.damage.text() if with_damage and self._attacking else ""
        return Roll(
            self.who,
            self.kind.key,
            self.other.key,
            self.bonus.number,
            self.edge.value,
            None,
            {k: value for k, editor in self.options.items() if isinstance(value := editor.get(), int | float | str)},
            tuple(key for key, box in self.spend.items() if box.isChecked()),
            read_damage(damage, self.fight.pack) if damage.strip() else (),
        )

    def _work_out(self) -> None:
        if not self.who:
            return
        other = self.fight.sheet(self.other.key)
        for key, box in self.spend.items():
            box.setVisible(bool(self._attacking and other and key in other.held))
            with QSignalBlocker(box):
                box.setChecked(box.isChecked() and not box.isHidden())
        roll = self._command(with_damage=False)
        reply = self.fight.session.preview(AskOdds(roll))
        odds = reply.odds or self.fight.session.preview(AskOdds(roll, forced=True)).odds
        objection = "" if reply.ok else span(reply.says[0], theme().inks["red"], BODY - 1, True)
        self.modifiers.setText(objection + (_modifier_table(odds) if odds else ""))
        self.chance.setText(
            span(percent(odds.chance), theme().inks["green" if reply.ok else "grey"], HUGE, True) if odds else ""
        )
        self.summary.say(f"{dice_words(odds.dice)} against {odds.goal_words}" if odds else "")
        self.go.setText("Attack" if self._attacking else "Save" if self.other.key else "Check")

    def _roll(self) -> None:
        if self.fight.send(self._command).ok:
            for box in self.spend.values():
                box.setChecked(False)


def _modifier_table(odds: Odds) -> str:
    t, small, rows = theme(), BODY - 1, []
    for each in odds.modifiers:
        colour = t.inks["green" if each.helps else "red"] if each.counted else t.muted
        aside = "" if each.counted else ", if spent" if each.optional else ", which does not stack"
        source = span(each.source + aside, t.text if each.counted else t.muted, small)
        rows.append(
            f'<tr><td width="96">{span(each.change(odds.spec), colour, small, True)}</td><td>{source}</td></tr>'
        )
    return f"<table>{''.join(rows)}</table>" if rows else span("No modifiers", t.muted, small)
