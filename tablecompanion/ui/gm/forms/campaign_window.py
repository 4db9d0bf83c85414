"""The campaign beyond the open fight: its encounters, its party and its library."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.commands import Command
from tablecompanion.language import narration
from tablecompanion.language.requests import Undo
from tablecompanion.models.campaign_lists import encounter_entries, kept_entries
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Spin, arrival_choice, check_box, text_field
from tablecompanion.ui.controls.entry_list import EntryList
from tablecompanion.ui.controls.widgets import (
    Clipped,
    Menu,
    Part,
    button,
    chain_tabs,
    column,
    fit_screen,
    holder,
    label,
    row,
    set_look,
)
from tablecompanion.ui.gm.forms import ENCOUNTERS, PARTY
from tablecompanion.ui.gm.forms.add_form import AddForm


class CampaignWindow(QDialog):
    def __init__(self, fight: Fight, parent: QWidget, tab: int) -> None:
        super().__init__(parent)
        self.fight = fight
        self.setWindowTitle("Campaign")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.tabs, self.message = QTabWidget(), Clipped("muted", lines=2)
        self.tabs.setAccessibleName("Campaign")
        self.tabs.addTab(self._encounters(), "Encounters")
        self.tabs.addTab(self._party(), "Party")
        self.tabs.addTab(self._library(), "Library")
        self.tabs.setCurrentIndex(tab)
        self.undo = button("Undo", partial(fight.send, Undo()), art="undo")
        self._override: Command | None = None
        self.anyway = button("Do it anyway", self._insist)
        bottom = row(self.message, self.anyway, self.undo, button("Close", self.close), grow=self.message)
        layout = column(self.tabs, bottom, gap=10)
        layout.setContentsMargins(14, 10, 14, 12)
        self.setLayout(layout)
        self.anyway.hide()
        fit_screen(self, 760, 500)
        fight.changed.connect(self._refresh)
        fight.replied.connect(self._report)
        self.tabs.currentChanged.connect(self._refresh)
        self._refresh()
        (self.encounters, self.party, self.search)[tab].setFocus()

    def _page(self, *parts: Part) -> QWidget:
        page = holder(column(*parts))
        page.setContentsMargins(0, 8, 0, 0)
        chain_tabs(page)
        return page

    def _on(self, entries: EntryList, make: Callable[[tuple[str, ...]], Command]) -> Callable[[], object]:
        def act() -> None:
            if entries.chosen:
                self.fight.send(make(entries.chosen))
            else:
                self._report(Reply(False, ("Pick one from the list first",)))

        return act

    def _insist(self) -> None:
        if self._override:
            self.fight.send(self._override)

    def _encounters(self) -> QWidget:
        self.encounters = listed = EntryList("Encounters", "No encounters yet. Press New.")
        self.title = text_field("Title", "A title, for Rename or New")
        self.new = button("New", self._offer_games, art="add")
        opening = self._on(listed, lambda keys: asks.Open(keys[0]))
        renaming = self._on(listed, lambda keys: asks.Rename(keys[0], self.title.text()))
        listed.activated.connect(opening)
        actions = row(
            button("Open", opening, "main"),
            button("Duplicate", self._on(listed, lambda keys: asks.Copy(keys[0]))),
            button("Reset", self._on(listed, lambda keys: asks.Reset(keys[0])), hint="Back to how it stood at Start"),
            button("Delete", self._on(listed, lambda keys: asks.Delete(keys[0])), hint="Undo brings it back"),
            self.title,
            button("Rename", renaming),
            self.new,
            grow=self.title,
        )
        return self._page(listed, actions)

    def _offer_games(self) -> None:
        menu = Menu(self)
        for pack in self.fight.session.packs():
            menu.offer(pack.name, partial(self.fight.send, asks.New(pack.id, self.title.text().strip())))
        menu.pop_under(self.new)

    def _party(self) -> QWidget:
        advice = "The party joins each new encounter. To add to it, choose Keep › In the party in a card's menu."
        self.party = listed = EntryList("Party", advice, several=True)
        adding = self._on(listed, asks.Fetch)
        listed.activated.connect(adding)
        return self._page(
            listed,
            row(
                button("Add to the encounter", adding, "main"),
                None,
                button("Remove from the party", self._on(listed, asks.Forget)),
            ),
        )

    def _library(self) -> QWidget:
        advice = "Nothing here matches. Import into the library, or choose Keep › In the library in a card's menu."
        self.library = listed = EntryList("Library", advice, several=True)
        self.search = text_field("Search the library", "Search by name, kind, note, attack or trait")
        self.count, self.arrives = Spin("How many", 1, limits.COMBATANTS, 1), arrival_choice()
        self.mob, self.secret = check_box("As a mob"), check_box("Secret")

        def fetch(keys: tuple[str, ...]) -> Command:
            return asks.Fetch(
                keys, self.count.number, self.mob.isChecked(), self.secret.isChecked(), int(self.arrives.key)
            )

        adding = self._on(listed, fetch)
        for signal in (listed.activated, self.search.returnPressed):
            signal.connect(adding)
        self.search.textChanged.connect(self._refresh)
        options = (label("How many", "muted"), self.count, self.arrives, self.mob, self.secret)
        actions = row(
            button("Add", adding, "main"),
            *options,
            None,
            button("Tier and templates…", self._build, hint="Change it, to add it or to keep it so"),
            button("Forget", self._on(listed, asks.Forget), hint="Remove from the library"),
            gap=8,
        )
        return self._page(self.search, listed, actions)

    def _build(self) -> None:
        if self.fight.is_open:
            AddForm(self.fight, self, next(iter(self.library.chosen), "")).show()
            self.close()

    def _refresh(self) -> None:
        session, tab = self.fight.session, self.tabs.currentIndex()
        campaign = session.history.campaign
        if tab == ENCOUNTERS:
            self._list_encounters()
        elif not self.fight.is_open:
            (self.party if tab == PARTY else self.library).present([])
            self.message.say("Open an encounter to see its game's party and library")
        elif tab == PARTY:
            self.party.present(kept_entries(campaign.party, self.fight.rules))
        else:
            self.library.present(kept_entries(campaign.library, self.fight.rules, self.search.text()))
        self.undo.setEnabled(bool(session.history.undo_name))

    def _list_encounters(self) -> None:
        """An encounter that was just added is picked. If the list is new or has shrunk, the open one is."""
        campaign = self.fight.session.history.campaign
        names = {pack.id: pack.name for pack in self.fight.session.packs()}
        entries = self.encounters.entries
        before, now = len(entries.rows), len(campaign.encounters)
        self.encounters.present(encounter_entries(campaign, lambda game: names.get(game, f"{game} (not installed)")))
        if 0 < before < now:
            self.encounters.setCurrentIndex(entries.index(now - 1))
        elif before != now:
            self.encounters.setCurrentIndex(entries.index_of(campaign.open))

    def _report(self, reply: Reply) -> None:
        notices = [narration.words(event) for event in reply.events if event.kind in narration.NOTICES]
        if notices:
            self._say(" · ".join(notices), "preview")
        elif reply.ok:
            self._say(self.fight.session.history.undo_name, "muted")
        else:
            self._say(reply.says[0], "error")
        self._override = reply.override
        self.anyway.setVisible(reply.override is not None)
        if reply.ok:
            self.title.clear()

    def _say(self, words: str, look: str) -> None:
        self.message.say(words)
        set_look(self.message, look)
