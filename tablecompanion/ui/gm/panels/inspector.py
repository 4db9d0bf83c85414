"""The panel for the selection: damage, and tabs for what applies now and for its numbers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from tablecompanion.core.base.words import listed
from tablecompanion.core.model.commands import Edit
from tablecompanion.core.views.cards import Card
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.values_grid import ValuesGrid
from tablecompanion.ui.controls.widgets import (
    Clipped,
    button,
    chain_tabs,
    column,
    frame,
    label,
    row,
    scrolling,
)
from tablecompanion.ui.gm.panels.counters_panel import CountersPanel
from tablecompanion.ui.gm.panels.damage_panel import DamagePanel
from tablecompanion.ui.gm.panels.now_panel import NowPanel
from tablecompanion.ui.gm.panels.results_panel import ResultsPanel
from tablecompanion.ui.gm.table import card_menus

NUMBERS_TAB = 3
"""Its number in users' settings, from when two more tabs came before it."""


class NumbersPanel(QWidget):
    """Every stored value, overwritten as it is edited."""

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.who = fight, ""
        self._built_for = (0, "")
        self.counters, self.values = CountersPanel(fight), ValuesGrid(columns=2)
        self.setLayout(column(self.counters, self.values, None, gap=0))

    def refresh(self, card: Card) -> None:
        if (sheet := self.fight.sheet(card.id)) is None:
            return
        if self._built_for != (id(sheet.pack), sheet.combatant.kind):
            self._built_for = (id(sheet.pack), sheet.combatant.kind)
            spreading = {key for key, spec in sheet.pack.values.items() if spec.spreads}
            self.values.build(sheet.pack, sheet.combatant.kind, without=spreading)
            for key, editor in self.values.editors.items():
                editor.changed.connect(partial(self._overwrite, key))
            chain_tabs(self)
        self.who = card.id
        self.values.put(sheet.own())
        self.counters.present(card.id, card.counters)

    def _overwrite(self, key: str) -> None:
        value, sheet = self.values.editors[key].get(), self.fight.sheet(self.who)
        if sheet and value != sheet.own()[key]:
            self.fight.send(Edit((self.who,), {key: value}))


def _title(cards: tuple[Card, ...]) -> str:
    if not cards:
        return "Nobody selected"
    return cards[0].name if len(cards) == 1 else f"{len(cards)} selected"


class Inspector(QFrame):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.covered = False
        """Whether the sheet has taken its place, so that it need not keep up."""
        self.name = Clipped("title")
        hint = with_own_keys("The selection's abilities, actions, checks and saves (Ctrl+Shift+U)")
        self.act = button("Act or roll…", lambda: fight.browsing.emit(fight.selected_ids, ""), "small", hint=hint)
        self.edit = button("Edit", lambda: card_menus.edit(fight, self, fight.selected_ids[0]), "link")
        self.more = button("More", self._show_menu, "link", hint="Everything else for the selection")
        self.damage, self.results = DamagePanel(fight), ResultsPanel(fight)
        self.now, self.numbers = NowPanel(fight), NumbersPanel(fight)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("About the selected combatant")
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.addTab(self.now, "Right now")
        self.tabs.addTab(scrolling(self.numbers), "Numbers")
        self.hint = label(look="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        top = row(self.name, self.act, self.edit, self.more, gap=3, grow=self.name)
        layout = column(top, self.damage, self.results, self.tabs, self.hint, gap=5, grow=self.tabs)
        layout.setStretchFactor(self.hint, 1)
        frame(self, layout)
        for signal in (fight.changed, fight.selection_changed, self.tabs.currentChanged):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        if self.covered or not self.fight.is_open:
            return
        cards = self.fight.selected
        one = cards[0] if len(cards) == 1 else None
        self.name.say(_title(cards))
        self.damage.setVisible(bool(cards and self.fight.pack.damage.types))
        self.results.setVisible(bool(cards))
        self.more.setVisible(bool(cards))
        self.edit.setVisible(one is not None)
        self.tabs.setVisible(one is not None)
        self.act.setVisible(bool(cards))
        self.hint.setVisible(one is None)
        if cards:
            self.damage.refresh()
        if one:
            pages = (self.now, self.numbers)
            pages[self.tabs.currentIndex()].refresh(one)
        elif cards:
            self.hint.setText(f"What you apply goes to {listed(card.name for card in cards[:30])}.")
        else:
            self.hint.setText(
                "Click a card to see what applies to it, and to act on it.\n\n"
                + with_own_keys("Ctrl+click, or drag across the board, to select several.")
            )
        self.results.refresh()

    def _show_menu(self) -> None:
        card_menus.card_menu(self.fight, self).pop_under(self.more)

    def tab_to_save(self) -> int:
        return NUMBERS_TAB if self.tabs.currentIndex() else 0

    def show_saved_tab(self, number: int) -> None:
        self.tabs.setCurrentIndex(1 if number == NUMBERS_TAB else 0)

    def open_tab(self, number: int) -> None:
        if self.fight.need_selection():
            self.tabs.setCurrentIndex(number)
            self.tabs.tabBar().setFocus()
