"""Add: one search over the party, the library and the game's classes, with the builder beside it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns.library import as_fetched
from tablecompanion.core.model.campaign_commands import Fetch
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.state import Combatant
from tablecompanion.models.fight import Fight
from tablecompanion.models.finder import findable, found_as
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Spin, arrival_choice, check_box, text_field
from tablecompanion.ui.controls.entry_list import EntryList
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import button, column, holder, label, row
from tablecompanion.ui.gm.forms.builder import Builder
from tablecompanion.ui.gm.forms.combatant_form import CombatantForm

_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
NOTHING_FOUND = "Nothing matches. Press Enter to type in one of this name."


def open_add(fight: Fight, parent: QWidget) -> None:
    """With nothing to search, straight to the form for typing one in."""
    if findable(fight.session.history.campaign, fight.rules, fight.encounter, ""):
        AddForm(fight, parent).show()
    else:
        CombatantForm(fight, parent).show()


class AddForm(Form):
    """It stays open, as a fight needs several kinds."""

    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget, entry: str = "") -> None:
        super().__init__(fight, parent, "Add combatants", "Add")
        self.cancel.setText("Close")
        self.cancel.setAccessibleName("Close")
        self.search = text_field("Search", "Search the party, the library and the classes")
        self.found, self.builder = EntryList("Found", NOTHING_FOUND), Builder(fight.rules)
        self.name = text_field("Name")
        self.count, self.arrives = Spin("How many", 1, limits.COMBATANTS, 1), arrival_choice()
        self.mob, self.secret = check_box("As a mob"), check_box("Secret")
        self._shown = ""
        left = holder(column(self.search, self.found, grow=self.found))
        left.setFixedWidth(310)
        self.builder.setMinimumSize(560, 470)
        self.body.addLayout(row(left, self.builder, gap=14, grow=self.builder), 1)
        details = (label("How many", "muted"), self.count, label("Name", "muted"), self.name)
        self.body.addLayout(row(*details, self.arrives, self.mob, self.secret, gap=8, grow=self.name))
        self.keep = button("Keep in the library", self._keep, hint="A library entry is changed, unless you rename it")
        self.buttons.insertWidget(0, button("Type one in…", self._type_in, hint="A combatant with numbers of your own"))
        self.buttons.insertWidget(1, self.keep)
        self.search.textChanged.connect(self._find)
        self.search.installEventFilter(self)
        self.found.selectionModel().selectionChanged.connect(self._pick)
        self.found.doubleClicked.connect(self.submit)
        self.builder.changed.connect(self._show_block)
        self.name.textEdited.connect(self._show_block)
        self._find()
        if entry:
            key, tier = found_as(fight.session.history.campaign, fight.rules, entry)
            self.found.setCurrentIndex(self.found.entries.index_of(key))
            self.builder.set_tier(tier)

    def show(self) -> None:
        super().show()
        QWidget.setTabOrder(self.search, self.count)  # So that a name, Tab, a count and Enter add them.

    def _find(self) -> None:
        fight = self.fight
        self.found.present(findable(fight.session.history.campaign, fight.rules, fight.encounter, self.search.text()))
        if self.search.hasFocus():
            self.found.setCurrentIndex(self.found.entries.index(0))
        self._pick()

    def _fetched(self, command: Fetch) -> Combatant:
        return as_fetched(self.fight.rules, self.fight.session.history.campaign, command.entries[0], command).combatant

    def _pick(self) -> None:
        """A class starts at the tier of the last one, as a fight's enemies usually share theirs."""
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
            combatant = self._fetched(self._fetch())
        except Refusal as fault:
            self.builder.show_block(None, str(fault) if self._shown else "")
            self.name.setPlaceholderText("")
        else:
            self.builder.show_block(combatant)
            self.name.setPlaceholderText(combatant.name)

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
        )

    def command(self) -> Command:
        return self._fetch()

    def submit(self) -> bool:
        if not self._shown:
            self._type_in()
            return False
        reply = self.send()
        self._tell(reply)
        if reply.ok:
            self._shown = ""  # The next starts without this one's templates.
            self.count.setValue(1)
            self._find()
            self.search.selectAll()
            self.search.setFocus()
        return reply.ok

    def _keep(self) -> None:
        self._tell(self.fight.send(self._at_home(partial(replace, self._fetch(), to_library=True))))
        self._find()

    def _tell(self, reply: Reply) -> None:
        self.report(replace(reply, says=(f"Done: {self.fight.session.history.undo_name}",)) if reply.ok else reply)

    def _type_in(self) -> None:
        form = CombatantForm(self.fight, self)
        form.name.setText("" if self._shown else self.search.text().strip())
        self.close()
        form.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The search keeps the keyboard, and passes the arrows on."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ARROWS:
            self.found.keyPressEvent(event)
            return True
        return False
