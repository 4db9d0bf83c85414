"""Giving a combatant the game's ready-made abilities, such as spells and weapons."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived.abilities import user_rolls
from tablecompanion.core.derived.ready_made import (
    Fit,
    fitted,
    fitting_of,
    takes_modifier,
    takes_number_to_meet,
    usual_fit,
    why_usual,
)
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.ability_lists import playable
from tablecompanion.core.model.commands import Command, PutAbility
from tablecompanion.core.model.designs import ReadyMade
from tablecompanion.core.model.state import Ability
from tablecompanion.core.views.ability_text import sentence
from tablecompanion.models.entries import Entry, matching
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Choice, OptionalSpin, Spin, text_field
from tablecompanion.ui.controls.entry_list import EntryList
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.rich_text import RichText, lines, span
from tablecompanion.ui.controls.widgets import column, holder, label, row
from tablecompanion.ui.drawing.theme import TITLE, theme

NOTHING_FOUND = "Nothing matches. New ability… in the card's menu lets you write your own."


class LearnForm(Form):
    """It stays open and keeps the numbers that were typed, as a caster takes several.

    With `keep`, it saves nothing itself, and `draft` gives the taker as its own form has it so far.
    """

    keeps_work = False

    def __init__(
        self,
        fight: Fight,
        parent: QWidget,
        who: tuple[str, ...],
        keep: Callable[[Ability], object] | None = None,
        draft: Callable[[], Sheet] | None = None,
    ) -> None:
        title = f"Ready-made abilities for {fight.named(who)}" if who else "Ready-made abilities"
        super().__init__(fight, parent, title, "Add", subjects=who)
        self.cancel.setText("Close")
        self.cancel.setAccessibleName("Close")
        self.who, self.pack, self._keep = who, fight.pack, keep
        self._draft = draft
        self._typed: dict[tuple[Spin, str], float] = {}
        """Each stands in for one formula, so that a sword's bonus is not carried over to a spell."""
        self._entries_offered = [self._entry(key, each) for key, each in fight.rules.ready_made.items()]
        self.search = text_field("Search", "Search by name, group or what it does")
        self.found, self.block = EntryList("Found", NOTHING_FOUND), RichText("What it does")
        self.against, self.level = OptionalSpin("Number to meet", 999, None), Choice("Level")
        self.bonus, self.modifier = Spin("Attack bonus", -99, 99), Spin("Added to its dice", -99, 99)
        self.name = text_field("Name")
        self.level.setMinimumWidth(130)
        fields = (self.against, self.bonus, self.modifier, self.level, self.name)
        self.lines = {each: holder(row(label(each.accessibleName(), "muted"), None, each)) for each in fields}
        left = holder(column(self.search, self.found, grow=self.found))
        left.setFixedWidth(310)
        self.block.setMinimumSize(340, 250)
        self.why = label(look="small", wrap=True)
        right = column(self.block, *self.lines.values(), self.why, gap=4, grow=self.block)
        self.body.addLayout(row(left, right, gap=14, grow=right), 1)
        self.found.take_arrows_from(self.search)
        self.search.textChanged.connect(self._find)
        self.found.selectionModel().selectionChanged.connect(self._pick)
        self.found.doubleClicked.connect(self.submit)
        for field in (self.against, self.bonus, self.modifier):
            field.valueChanged.connect(partial(self._note_typed, field))
        self.level.currentIndexChanged.connect(self._show_block)
        self._find()

    def show(self) -> None:
        super().show()
        QWidget.setTabOrder(self.search, self.against)
        QWidget.setTabOrder(self.against, self.bonus)
        QWidget.setTabOrder(self.bonus, self.modifier)

    def _entry(self, key: str, ready: ReadyMade) -> Entry:
        ability = fitted(self.pack, ready, Fit())
        return Entry(key, ability.name, ready.group, (sentence(self.pack, ability), ability.text))

    def _taker(self) -> Sheet | None:
        if self._draft:
            return self._draft()
        return self.fight.sheet(self.who[0]) if self.who else None

    def _formula_for(self, field: Spin) -> str:
        fitting = fitting_of(self.pack, self._chosen() or ReadyMade(Ability("")))
        return {self.against: fitting.against, self.bonus: fitting.bonus, self.modifier: fitting.modifier}[field]

    def _note_typed(self, field: Spin, value: float) -> None:
        self._typed[field, self._formula_for(field)] = value
        if field is self.against and self.against.given is None and self._formula_for(field):
            del self._typed[field, self._formula_for(field)]  # A blank goes back to the taker's own.
            self._offer_numbers()
        self._show_block()

    def _offer_numbers(self) -> Fit:
        ready, taker = self._chosen() or ReadyMade(Ability("")), self._taker()
        usual = usual_fit(taker, ready) if taker else Fit()
        against = self.against.minimum() if usual.against is None else usual.against
        for field, number in ((self.against, against), (self.bonus, usual.bonus), (self.modifier, usual.modifier or 0)):
            with QSignalBlocker(field):
                field.setValue(self._typed.get((field, self._formula_for(field)), number))
        self.why.setText(why_usual(taker, ready) if taker else "")
        return usual

    def _chosen(self) -> ReadyMade | None:
        return self.fight.rules.ready_made.get(next(iter(self.found.chosen), ""))

    def _find(self) -> None:
        self.found.present(matching(self._entries_offered, self.search.text()))
        self.found.setCurrentIndex(self.found.entries.index(0))
        self._pick()

    def _pick(self) -> None:
        ready = self._chosen() or ReadyMade(Ability(""))
        levels = {str(level): f"{level} or more" for level in sorted(ready.at_level)}
        usual = self._offer_numbers()
        reached = max((level for level in ready.at_level if level <= usual.level), default=0)
        self.level.offer({"0": "The lowest"} | levels, str(reached))
        self.name.clear()
        self.name.setPlaceholderText(ready.ability.name)
        self.lines[self.against].setVisible(takes_number_to_meet(self.pack, ready.ability))
        self.lines[self.bonus].setVisible(user_rolls(self.pack, ready.ability))
        self.lines[self.modifier].setVisible(takes_modifier(ready.ability))
        self.lines[self.level].setVisible(bool(levels))
        self._show_block()

    def ability(self) -> Ability:
        if (ready := self._chosen()) is None:
            raise Refusal("Choose one from the list")
        fit = Fit(self.against.given, self.bonus.number, modifier=self.modifier.number, level=int(self.level.key))
        ability = fitted(self.pack, ready, fit)
        return playable(self.pack, replace(ability, name=self.name.text().strip() or ability.name))

    def _show_block(self) -> None:
        try:
            ability = self.ability()
        except Refusal as fault:
            self.block.present(span(str(fault), theme().muted))
            return
        title, words = span(ability.name, size=TITLE, bold=True), span(sentence(self.pack, ability))
        self.block.present(lines(title, words, span(ability.text, theme().muted)))

    def command(self) -> Command:
        return PutAbility(self.who, self.ability())

    def _hand_over(self, keep: Callable[[Ability], object]) -> Reply:
        try:
            keep(self.ability())
        except Refusal as fault:
            return Reply(False, (str(fault),))
        return Reply(True, ())

    def submit(self) -> bool:
        reply = self._hand_over(self._keep) if self._keep else self.send()
        self.report(replace(reply, says=(f"Added {self.ability().name}",)) if reply.ok else reply)
        if reply.ok:
            self.search.selectAll()
            self.search.setFocus()
        return reply.ok
