"""Add: one search over the party, the library and the game's creatures, with the builder beside it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.core.campaigns.library import as_fetched
from tablecompanion.core.model.campaign_commands import Fetch
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.state import Combatant
from tablecompanion.core.views.rating import rated
from tablecompanion.models.entries import Entry
from tablecompanion.models.fight import Fight
from tablecompanion.models.finder import MOST_FOUND, Finder, found_as
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Choice, Spin, arrival_choice, check_box, text_field
from tablecompanion.ui.controls.entry_list import EntryList
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import Clipped, button, column, holder, label, row
from tablecompanion.ui.gm.forms.builder import Builder
from tablecompanion.ui.gm.forms.combatant_form import CombatantForm, roll_box

NOTHING_FOUND = "Nothing matches. Press Enter to type in one of this name."
FILTERS_ACROSS, MOST_FILTERS = 2, 4
SCREENFUL, LAG_MS = 30, 50


def _finder(fight: Fight) -> Finder:
    return Finder(fight.session.history.campaign, fight.rules, fight.encounter)


def _hidden_by(chosen: dict[str, str], count: int) -> str:
    filters = listed(f"{heading}: {choice}" for heading, choice in chosen.items())
    return f"Nothing matches under {filters}. With no filter, the search finds {count:,}."


def open_add(fight: Fight, parent: QWidget) -> None:
    """With nothing to search, straight to the form for typing one in."""
    finder = _finder(fight)
    if finder.rows:
        AddForm(fight, parent, finder=finder).show()
    else:
        CombatantForm(fight, parent).show()


class AddForm(Form):
    """It stays open, as a fight needs several kinds."""

    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget, entry: str = "", finder: Finder | None = None) -> None:
        super().__init__(fight, parent, "Add combatants", "Add")
        self.cancel.setText("Close")
        self.cancel.setAccessibleName("Close")
        self.finder, self._indexed = finder or _finder(fight), self._searched()
        self.search = text_field("Search", "A name, and perhaps a count: guard 3")
        self.found, self.builder = EntryList("Found", NOTHING_FOUND), Builder(fight.rules)
        self.tally, self.rating = label(look="small"), Clipped("muted")
        self.name = text_field("Name")
        self.count, self.arrives = Spin("How many", 1, limits.COMBATANTS, 1), arrival_choice()
        self.mob, self.secret = check_box("As a mob"), check_box("Secret")
        self.roll = roll_box(fight.pack)
        self._shown, self._count_typed = "", False
        left = holder(column(self.search, self._filter_grid(), self.found, self.tally, gap=4, grow=self.found))
        left.setFixedWidth(310)
        self.builder.setMinimumSize(560, 470)
        self.body.addLayout(row(left, self.builder, gap=14, grow=self.builder), 1)
        details = (label("How many", "muted"), self.count, label("Name", "muted"), self.name, self.arrives)
        self.body.addLayout(row(*details, self.roll, self.mob, self.secret, gap=8, grow=self.name))
        self.body.addWidget(self.rating)
        self.rating.setHidden(fight.pack.rating is None)
        self.keep = button("Keep in the library", self._keep, hint="A library entry is changed, unless you rename it")
        self.buttons.insertWidget(0, button("Type one in…", self._type_in, hint="A combatant with numbers of your own"))
        self.buttons.insertWidget(1, self.keep)
        self.lag = QTimer(self, singleShot=True, interval=LAG_MS)
        """A key shows a screenful of names at once. The rest, and the stat block, follow a moment behind."""
        self.lag.timeout.connect(self._find)
        self.search.textChanged.connect(self._find_typed)
        self.found.take_arrows_from(self.search)
        self.found.selectionModel().selectionChanged.connect(self._pick)
        self.found.doubleClicked.connect(self.submit)
        self.builder.changed.connect(self._show_block)
        self.name.textEdited.connect(self._show_block)
        self.count.valueChanged.connect(self._show_rating)
        fight.changed.connect(self._follow_campaign)
        self._model: Combatant | None = None
        self._find()
        if entry:
            key, tier = found_as(fight.session.history.campaign, fight.rules, entry)
            self._find(first=key)
            self.builder.set_tier(tier)

    def _filter_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        self.filters: dict[str, Choice] = {}
        for at, (heading, choices) in enumerate(list(self.finder.filters().items())[:MOST_FILTERS]):
            offered = {"": f"{heading}: any"}
            offered |= {each: f"{heading} {each}" if each[:1].isdigit() else each for each in choices}
            self.filters[heading] = made = Choice(heading, offered)
            made.currentIndexChanged.connect(lambda: self._find())
            grid.addWidget(made, *divmod(at, FILTERS_ACROSS))
        return grid

    def _searched(self) -> object:
        """All that the finder was made from."""
        campaign, encounter = self.fight.session.history.campaign, self.fight.encounter
        here = {each.member for each in (*encounter.combatants, *encounter.reserves) if each.member}
        return campaign.party, campaign.library, campaign.designs, here

    def _follow_campaign(self) -> None:
        if self.objection():
            return
        if self._searched() != self._indexed:
            self.finder, self._indexed = _finder(self.fight), self._searched()
            self._find()
        self._show_rating()

    def show(self) -> None:
        super().show()
        QWidget.setTabOrder(self.search, self.count)  # So that a name, Tab, a count and Enter add them.

    def _find_typed(self) -> None:
        _, count = self.finder.count_in(self.search.text())
        if count or self._count_typed:
            self.count.setValue(count or 1)
        self._count_typed = count is not None
        self.lag.start()
        first_found = self._matches(SCREENFUL)
        if first_found == self.found.entries.rows[:SCREENFUL]:  # Most keys of a word change nothing in view.
            self.found.setCurrentIndex(self.found.entries.index(0))
        else:
            self.found.start_over(first_found)

    def _find(self, first: str = "") -> None:
        self.lag.stop()
        found = self._matches()
        if first:
            found.sort(key=lambda each: each.id != first)
            self.found.start_over(found[:MOST_FOUND])
        else:
            self.found.present(found[:MOST_FOUND])
        self.tally.setText(f"{len(found):,} found" + (f", the first {MOST_FOUND} shown" if found[MOST_FOUND:] else ""))
        self._pick()

    def _matches(self, most: int | None = None) -> list[Entry]:
        query, _ = self.finder.count_in(self.search.text())
        chosen = {heading: each.key for heading, each in self.filters.items() if each.key}
        found = self.finder.search(query, chosen, most)
        hidden = len(self.finder.search(query, {})) if chosen and not found else 0
        self.found.when_empty = _hidden_by(chosen, hidden) if hidden else NOTHING_FOUND
        if not found:
            self.found.viewport().update()  # An empty list that stays empty does not repaint by itself.
        return found

    def _fetched(self, command: Fetch) -> Combatant:
        return as_fetched(self.fight.rules, self.fight.session.history.campaign, command.entries[0], command).combatant

    def _pick(self) -> None:
        """A class starts at the tier of the last one, as a fight's enemies usually share theirs."""
        if self.lag.isActive():
            return
        key = next(iter(self.found.chosen), "")
        if key != self._shown or not key:
            self._shown = key
            self.name.clear()
            is_class = key in self.fight.rules.designs
            self.builder.start_from(
                self._fetched(Fetch((key,))) if key else None, self.builder.recipe.tier if is_class else 0
            )
            self._show_block()

    def _show_block(self) -> None:
        self.keep.setEnabled(bool(self._shown))
        try:
            self._model, fault = self._fetched(self._fetch()), ""
        except Refusal as refusal:
            self._model, fault = None, str(refusal) if self._shown else ""
        self.builder.show_block(self._model, fault)
        self.name.setPlaceholderText(self._model.name if self._model else "")
        self._show_rating()

    def _show_rating(self) -> None:
        encounter = self.fight.encounter
        coming = [self._model] * int(self.count.value()) if self._model else []
        found = rated(self.fight.rules, (*encounter.combatants, *encounter.reserves, *coming))
        lead = "With these added, " if coming else ""
        self.rating.say(f"{lead}{found.verdict}. {found.detail}" if found else "")

    def _fetch(self) -> Fetch:
        recipe = self.builder.recipe
        return Fetch(
            (self._shown,),
            count=self.count.number,
            mob=self.mob.isChecked(),
            secret=self.secret.isChecked(),
            arrives=int(self.arrives.key),
            tier=recipe.tier,
            templates=recipe.templates,
            options=recipe.options,
            name=self.name.text(),
            rolled=self.roll.isChecked(),
        )

    def command(self) -> Command:
        return self._fetch()

    def submit(self) -> bool:
        if self.lag.isActive():
            self._find()
        if not self._shown:
            self._type_in()
            return False
        reply = self.send()
        self._tell(reply)
        if reply.ok:
            self._shown = ""  # The next starts without this one's templates.
            self.search.setText(self.finder.count_in(self.search.text())[0])
            self.count.setValue(1)
            self._find()
            self.search.selectAll()
            self.search.setFocus()
        return reply.ok

    def _keep(self) -> None:
        self._tell(self.fight.send(self._at_home(partial(replace, self._fetch(), to_library=True))))

    def _tell(self, reply: Reply) -> None:
        self.report(replace(reply, says=(f"Done: {self.fight.session.history.undo_name}",)) if reply.ok else reply)

    def _type_in(self) -> None:
        form = CombatantForm(self.fight, self)
        form.name.setText("" if self._shown else self.finder.count_in(self.search.text())[0].strip())
        form.count.setValue(self.count.number)
        self.close()
        form.show()
