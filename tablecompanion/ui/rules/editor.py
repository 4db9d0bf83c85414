"""The form for one condition, beside a sample combatant on which it is tried as it is written."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns import house_rules
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.creation import unharmed
from tablecompanion.core.model.campaign_commands import SetRule
from tablecompanion.core.model.condition_rules import Condition, Trigger, rule_lists
from tablecompanion.core.model.declarations import Record, key_of
from tablecompanion.core.model.effects import Clear
from tablecompanion.core.packs.dry_run import try_out
from tablecompanion.core.views.cards import Card, token_of
from tablecompanion.core.views.condition_text import PackTerms, summary
from tablecompanion.language.narration import words
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.cards.card_layout import CardLayout
from tablecompanion.ui.cards.card_paint import paint_card
from tablecompanion.ui.controls.editors import Choice, Spin, text_field
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.rich_text import RichText, heading, span
from tablecompanion.ui.controls.widgets import Menu, button, column, holder, label, row, scrolling
from tablecompanion.ui.drawing.theme import BODY, theme
from tablecompanion.ui.rules.record_form import RecordList, control_for, field_rows
from tablecompanion.ui.rules.token_picker import TokenPicker

TRIAL_WIDTH = 290
TRIAL_LAG_MS = 120
TEXT_HINT = "What it does, in words for the players"


class _SampleCard(QWidget):
    card: Card | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_card(painter, self.card, CardLayout(self.card, self.width(), self.height()), selected=False)


class ConditionEditor(Form):
    """With no `key` the condition is new. It may then start from a quick label, which it replaces."""

    def __init__(
        self, fight: Fight, parent: QWidget, key: str = "", start: Condition | None = None, from_label: str = ""
    ) -> None:
        super().__init__(fight, parent, "Change a condition" if key else "A new condition", "Save")
        pack = fight.pack
        self.key = key
        self.from_label = from_label
        self.game = pack.id
        old = start or pack.conditions.get(key) or Condition(tray=True)
        old = replace(old, category=old.category or next(iter(pack.categories), ""))
        self.old = old
        # A new condition has no id until it has a name, so its own rules call it by a stand-in.
        self.own_id = key or house_rules.free_id(pack, "this condition")
        rules = Rules(replace(pack, conditions={self.own_id: replace(old, name="This condition")} | pack.conditions))
        self._edited = False
        self._lag = QTimer(self, singleShot=True, interval=TRIAL_LAG_MS)
        self._lag.timeout.connect(self.try_it)

        self.name = text_field("Name", "Its name", old.name)
        own_text = "" if old.text == summary(pack, key, old) else old.text
        self.text = text_field("Text", TEXT_HINT, own_text)
        self.text.setCursorPosition(0)
        self.token = TokenPicker(fight.session.shelf, old.art)
        self.basics = {field: control_for(rules, old, field, self._changed) for field in Condition.form}
        self.lists: dict[str, RecordList] = {}
        for field, kind in rule_lists().items():
            title = key_of(Condition, field).heading or kind.heading
            self.lists[field] = RecordList(rules, getattr(old, field), [kind], title=title)
        self.adder = button("Add a rule", partial(self._offer_rules, rules), art="add")
        self.area = scrolling(holder(column(*field_rows(self.basics.values()), *self.lists.values(), None, gap=4)))
        self.buttons.insertWidget(0, self.adder)
        self.area.setMinimumSize(620, 440)

        samples = {"": "A sample"} | {card.id: card.name for card in fight.cards.rows}
        self.sample = Choice("Try it on", samples, next(iter(fight.selected_ids), ""))
        self.count = Spin("Stacks to try", 1, 99, 1)
        self.card = _SampleCard()
        self.card.setFixedSize(TRIAL_WIDTH, 124)
        self.report_view = RichText("What it does")
        tried_on = row(label("Try it on", "muted"), self.sample, label("×", "muted"), self.count, grow=self.sample)
        trial = holder(column(tried_on, self.card, self.report_view))
        trial.setFixedWidth(TRIAL_WIDTH)

        identity = row(self.token, column(self.name, self.text))
        self.body.addLayout(row(column(identity, self.area), trial, gap=16))
        edits = (
            self.name.textChanged,
            self.text.textChanged,
            self.token.changed,
            self.sample.currentIndexChanged,
            self.count.valueChanged,
        )
        for signal in (*edits, *(each.changed for each in self.lists.values())):
            signal.connect(self._changed)
        self.token.refused.connect(lambda why: self.report(Reply(False, (why,))))
        self.try_it()

    def show(self) -> None:
        super().show()
        self.name.setFocus()

    def objection(self) -> str:
        """A house rule belongs to its game, so it can be saved from any encounter."""
        return ""

    @property
    def _rules(self) -> Rules:
        return self.fight.session.rules_of(self.game)

    @property
    def _is_home(self) -> bool:
        return not super().objection()

    def _changed(self) -> None:
        self._edited = True
        self.message.clear()
        self._lag.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._edited:
            self.report(Reply(False, ("Press Cancel to throw these changes away",)))
        else:
            super().keyPressEvent(event)

    def _offer_rules(self, rules: Rules) -> None:
        menu = Menu(self)
        terms = PackTerms(rules.pack)
        for field, kind in rule_lists().items():
            menu.offer(self.lists[field].title, partial(self._add, field, kind.starter(terms)))
        ended = menu.branch("Is ended by an action")
        group_names = dict.fromkeys(action.group for action in rules.pack.actions.values())
        groups = {name: ended.branch(name.capitalize()) for name in group_names}
        for key, action in rules.pack.actions.items():
            ending = Trigger(on="action", tags=(key,), effects=(Clear((self.own_id,)),))
            groups[action.group].offer(action.name, partial(self._add, "triggers", ending))
        menu.pop(self.adder.mapToGlobal(self.adder.rect().bottomLeft()))

    def _add(self, field: str, record: Record) -> None:
        self.lists[field].add(record)

    def command(self, name: str = "") -> SetRule:
        fields: dict[str, Any] = {field: control.read() for field, control in self.basics.items()}
        fields |= {field: each.get() for field, each in self.lists.items()}
        made = replace(
            self.old, name=self.name.text().strip() or name, text=self.text.text(), art=self.token.art, **fields
        )
        if made.holds_when and not made.because:
            made = replace(made, because="its condition is met")
        key = self.key or house_rules.free_id(self._rules.pack, made.name)
        made = house_rules.renamed(made, self.own_id, key)
        text = made.text.strip()
        if not text and not made.hidden:
            text = summary(self._rules.pack, key, made)
        from_label = self.from_label if self._is_home else ""
        return SetRule(key, replace(made, text=text), from_label, self.token.own, self.game)

    def try_it(self) -> None:
        fight = self.fight
        try:
            command = self.command("This condition")
            key, _, rules = house_rules.proposed(self._rules, fight.session.history.campaign, command)
            self.text.setPlaceholderText(rules.pack.conditions[key].text or TEXT_HINT)
            self.token.wear(token_of(rules.pack, key))
            chosen = fight.encounter.find(self.sample.key) if self._is_home else None
            sample = unharmed(rules.pack, chosen) if chosen else None
            trial = try_out(rules, key, self.count.number, sample)
        except Refusal as fault:
            self.report_view.present(span(str(fault), theme().inks["red"]))
            return
        self.card.card = trial.card
        self.card.update()
        sections = {"While it lasts": trial.facts}
        for what, events in trial.happenings.items():
            sections[what] = tuple(map(words, events))
        self.report_view.present("".join(_section(what, lines) for what, lines in sections.items() if lines))


def _section(title: str, lines: tuple[str, ...]) -> str:
    return heading(title) + "".join(f"<div>{span(line, size=BODY - 1)}</div>" for line in lines)
