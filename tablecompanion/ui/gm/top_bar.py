"""The top strip: menus, the encounter's name, the buttons used every turn, and whether all is saved."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenuBar, QSizePolicy

from tablecompanion.core.order import onward
from tablecompanion.language.requests import Redo, Undo
from tablecompanion.models.fight import Fight
from tablecompanion.ui.gm.card_menus import offer_turns
from tablecompanion.ui.gm.combatant_form import CombatantForm
from tablecompanion.ui.gm.small_forms import SceneForm
from tablecompanion.ui.widgets import Clipped, button, caption, frame, holder, label, row, set_look, tip

UNDO_WIDTH = 215


class TopBar(QFrame):
    def __init__(self, fight: Fight, toggle_players: Callable[[], None]) -> None:
        super().__init__()
        self.fight = fight
        self.menus = QMenuBar()
        self.menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title = Clipped("title")
        self.round = button("", lambda: SceneForm(fight, self).show(), "flat", hint="Edit the title, round and note")
        self.undo = button("Undo", lambda: fight.send(Undo()), art="undo")
        self.undo.setFixedWidth(UNDO_WIDTH)
        self.redo = button("", lambda: fight.send(Redo()), art="redo", hint="Redo")
        self.advance = button("End turn", self.move_on, "main", "arrow-right", "Ctrl+Enter")
        self.advance.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.advance.setFixedWidth(120)
        self.saved = label(look="small")
        self.players = button("Player display", toggle_players, art="screen")
        self.players.setCheckable(True)
        add = button("Add", self.add, art="add", hint="Add combatants (Ctrl+N)")
        self.controls = holder(row(self.title, self.round, None, add, self.undo, self.redo, self.advance))
        keeps_room = self.controls.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.controls.setSizePolicy(keeps_room)
        frame(self, row(self.menus, self.controls, self.saved, self.players, gap=12, grow=self.controls), 6, 6)
        self.setProperty("look", "bar")
        fight.changed.connect(self.refresh)

    def add(self) -> None:
        CombatantForm(self.fight, self).show()

    def move_on(self) -> None:
        if command := onward(self.fight.pack, self.fight.encounter)[1]:
            self.fight.send(command)
        else:
            offer_turns(self.fight, self.advance)

    def refresh(self) -> None:
        history = self.fight.session.history
        self.saved.setText("NOT SAVED" if history.trouble else "Saved" if history.path else "Scratch: not saved")
        self.saved.setToolTip(tip(history.trouble or str(history.path or "Campaign › Save a copy keeps it")))
        set_look(self.saved, "error" if history.trouble else "small")
        self.controls.setVisible(self.fight.is_open)
        if not self.fight.is_open:
            return
        turn = self.fight.encounter.turn
        self.title.say(self.fight.encounter.title)
        self.round.setText(
            caption(f"{self.fight.pack.name} · {f'Round {turn.round}' if turn.round else 'Not started'}")
        )
        self.advance.setText(caption(f"{onward(self.fight.pack, self.fight.encounter)[0]} "))
        for control, verb, name in ((self.undo, "Undo", history.undo_name), (self.redo, "Redo", history.redo_name)):
            control.setEnabled(bool(name))
            control.setToolTip(tip(f"{verb}: {name}" if name else ""))
        words = f" Undo: {history.undo_name}"
        self.undo.setText(
            caption(self.undo.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, UNDO_WIDTH - 48))
        )
