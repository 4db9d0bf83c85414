"""All that a combatant can do, to be found by typing. What is barred is dimmed, with its reason."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from tablecompanion.core.base.words import folded
from tablecompanion.core.views.deeds import Deed, checks_by, every_deed
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import text_field
from tablecompanion.ui.controls.widgets import Clipped, button, column, frame, row, tip
from tablecompanion.ui.drawing.theme import SMALL, font, theme
from tablecompanion.ui.gm.table import ability_menus

NAME_WIDTH = 190


class DeedList(QFrame):
    closed = Signal()

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.who: tuple[str, ...] = ()
        self._deeds: list[Deed] = []
        self.title = Clipped("title")
        self.search = text_field("Find an ability, action or roll", "Type part of a name, then Enter")
        self.search.textChanged.connect(self._fill)
        self.items = QTreeWidget()
        self.search.returnPressed.connect(lambda: self._choose(self.items.currentItem()))
        self.items.setAccessibleName("Abilities, actions and rolls")
        self.items.setColumnCount(2)
        self.items.setHeaderHidden(True)
        self.items.setRootIsDecorated(False)
        self.items.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.items.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.items.setColumnWidth(0, NAME_WIDTH)
        self.items.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # Copies of a weapon differ at the end.
        self.items.itemClicked.connect(self._choose)
        self.new = button("New ability…", lambda: ability_menus.edit_ability(fight, self, self.who[0]), "small")
        self.own = button("Edit its actions…", lambda: ability_menus.edit_actions(fight, self, self.who[0]), "small")
        top = row(self.title, button("Close", self.closed.emit, "link", hint="Esc"), grow=self.title)
        frame(self, column(top, self.search, self.items, row(self.new, self.own, None), grow=self.items))

    def open_for(self, who: tuple[str, ...], typed: str) -> None:
        self.who = who
        self.search.setText(typed)
        self.refresh()
        self.search.setFocus()

    def refresh(self) -> None:
        fight = self.fight
        sheets = [sheet for sheet in map(fight.sheet, self.who) if sheet]
        if len(sheets) < len(self.who):
            self.closed.emit()
            return
        if len(sheets) == 1:
            self._deeds = every_deed(fight.rules, fight.encounter, sheets[0])
        else:
            self._deeds = checks_by(fight.rules, fight.encounter, self.who)
        self.title.say(fight.named(self.who))
        self.new.setVisible(len(sheets) == 1)
        self.own.setVisible(len(sheets) == 1 and bool(fight.pack.action_flags))
        self._fill()

    def _matches(self) -> list[int]:
        """With something typed, the names that start with it come first, and the barred last."""
        typed, deeds = folded(self.search.text().strip()), self._deeds
        if not typed:
            groups = list(dict.fromkeys(each.group for each in deeds))
            return sorted(range(len(deeds)), key=lambda at: groups.index(deeds[at].group))
        found = [at for at, each in enumerate(deeds) if typed in folded(each.name)]
        return sorted(found, key=lambda at: (not folded(deeds[at].name).startswith(typed), bool(deeds[at].barred)))

    def _fill(self) -> None:
        self.items.clear()
        muted, group, searching = QColor(theme().muted), "", bool(self.search.text().strip())
        for at in self._matches():
            deed = self._deeds[at]
            if deed.group != group and not searching:
                group = deed.group
                self._heading(group.upper())
            item = QTreeWidgetItem(self.items, [deed.name, deed.why_not or deed.aside])
            item.setData(0, Qt.ItemDataRole.UserRole, at)
            item.setFont(1, font(SMALL))
            for place in (0, 1):
                item.setToolTip(place, tip(deed.name, deed.barred, deed.text))
                if place or deed.barred:
                    item.setForeground(place, muted)
            if searching and self.items.currentItem() is None:
                self.items.setCurrentItem(item)
        if not self.items.topLevelItemCount():
            self._heading("Nothing has that name")

    def _heading(self, words: str) -> None:
        item = QTreeWidgetItem(self.items, [words])
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(0, font(SMALL, bold=True))
        item.setForeground(0, QColor(theme().inks["amber"]))
        item.setFirstColumnSpanned(True)

    def _choose(self, item: QTreeWidgetItem | None, _: int = 0) -> None:
        at = item.data(0, Qt.ItemDataRole.UserRole) if item else None
        if at is not None:
            self.closed.emit()
            self.fight.deed_chosen.emit(self._deeds[at])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search field keeps the keyboard, and passes the arrows on."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.items.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)
