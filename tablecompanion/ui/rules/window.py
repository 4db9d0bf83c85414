"""The list of a game's conditions, from which each is added, changed, switched off or put back."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tablecompanion import pack_tools
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns.house_rules import house_of
from tablecompanion.core.model.campaign_commands import SetRule
from tablecompanion.core.model.pack import Condition
from tablecompanion.core.views.cards import token_of
from tablecompanion.models.entries import Entry, matching
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import text_field
from tablecompanion.ui.controls.entry_list import EntryList
from tablecompanion.ui.controls.file_dialogs import ask_where
from tablecompanion.ui.controls.widgets import Clipped, button, column, fit_screen, row, set_look
from tablecompanion.ui.rules.editor import ConditionEditor


class HouseRules(QDialog):
    def __init__(self, fight: Fight, parent: QWidget) -> None:
        super().__init__(parent)
        self.fight = fight
        self.setWindowTitle(f"House rules for {fight.pack.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = text_field("Search the conditions", "Search")
        self.list = EntryList("Conditions", "Nothing matches.")
        self.message = Clipped("muted")
        self.change = button("Change", self._edit)
        self.switch = button("Switch off", self._toggle)
        self.drop = button("Remove", lambda: fight.send(SetRule(self.list.chosen[0], None)))
        actions = row(
            button("New condition", self._new, "main", "add"),
            self.change,
            self.switch,
            self.drop,
            None,
            button("Export as a pack…", self._export),
        )
        layout = column(self.search, self.list, actions, self.message, gap=8)
        layout.setContentsMargins(14, 14, 14, 10)
        self.setLayout(layout)
        fit_screen(self, 680, 540)
        for signal in (fight.rebuilt, self.search.textChanged):
            signal.connect(self._fill)
        self.list.selectionModel().selectionChanged.connect(self._follow_choice)
        self.list.activated.connect(self._edit)
        fight.opened.connect(self.close)
        fight.replied.connect(self._report)
        self._fill()

    def _conditions(self) -> tuple[dict[str, Condition], dict[str, Condition]]:
        """Those of the house, and then all of them, with any that are switched off as they would be if on."""
        house = house_of(self.fight.session.history.campaign, self.fight.pack.id)
        return house, dict.fromkeys(house, Condition()) | self.fight.rules.shipped.conditions | house

    def _fill(self) -> None:
        if not self.fight.is_open:
            return
        house, every = self._conditions()
        entries = []
        for key, spec in every.items():
            if not spec.hidden:
                token = token_of(self.fight.pack, key, hollow=spec.off)
                entries.append(Entry(key, spec.name, self._standing(key, house, spec), (spec.text,), token))
        self.list.present(matching(entries, self.search.text()))
        self._follow_choice()

    def _standing(self, key: str, house: dict[str, Condition], spec: Condition) -> str:
        """How a condition differs from the game's own."""
        if spec.off:
            return "off"
        if key not in house:
            return ""
        if key in self.fight.rules.shipped.conditions:
            return "changed"
        return "house rule"

    def _follow_choice(self) -> None:
        house, every = self._conditions()
        key = next(iter(self.list.chosen), "")
        off = key in every and every[key].off
        self.change.setEnabled(bool(key) and not off)
        self.switch.setEnabled(bool(key))
        self.switch.setText("Switch on" if off else "Switch off")
        self.drop.setEnabled(key in house)
        self.drop.setText("Put back" if key in self.fight.rules.shipped.conditions else "Remove")

    def _new(self) -> None:
        ConditionEditor(self.fight, self).show()

    def _edit(self) -> None:
        if self.change.isEnabled():
            ConditionEditor(self.fight, self, self.list.chosen[0]).show()

    def _toggle(self) -> None:
        _, every = self._conditions()
        key = self.list.chosen[0]
        spec = every[key]
        self.fight.send(SetRule(key, replace(spec, off=not spec.off)))

    def _export(self) -> None:
        if name := ask_where(self, f"{self.fight.pack.id}-house-rules"):
            try:
                folder = pack_tools.export_house_rules(self.fight.session, Path(name))
            except Refusal as fault:
                self._report(Reply(False, (str(fault),)))
            else:
                self._report(Reply(True, (f"Wrote the folder {folder}",)))

    def _report(self, reply: Reply) -> None:
        self.message.say(" · ".join(reply.says))
        set_look(self.message, "muted" if reply.ok else "error")
