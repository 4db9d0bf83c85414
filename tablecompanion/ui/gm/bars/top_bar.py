"""The top strip: menus, the encounter's name, the buttons used every turn, and whether all is saved."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenuBar, QSizePolicy

from tablecompanion.core.derived.turn_orders import onward
from tablecompanion.language.narration import standing
from tablecompanion.language.requests import Curtain, Redo, Undo
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.widgets import (
    Clipped,
    Menu,
    button,
    caption,
    frame,
    holder,
    label,
    row,
    set_look,
    tint,
    tip,
)
from tablecompanion.ui.gm.display_controls import fill_display_menu, fill_screens_menu
from tablecompanion.ui.gm.forms.combatant_form import CombatantForm
from tablecompanion.ui.gm.forms.small_forms import SceneForm
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.table.card_menus import offer_turns

UNDO_WIDTH = 176


class TopBar(QFrame):
    def __init__(self, fight: Fight, player_screen: PlayerScreen) -> None:
        super().__init__()
        self.fight, self.player_screen = fight, player_screen
        self.menus = QMenuBar()
        self.menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title = Clipped("title")
        self.round = button("", lambda: SceneForm(fight, self).show(), "flat", hint="Edit the title, round and note")
        self.undo = button("Undo", lambda: fight.send(Undo()), art="undo")
        self.compact = False
        self.redo = button("", lambda: fight.send(Redo()), art="redo", hint="Redo")
        for control in (self.undo, self.redo):
            control.setProperty(REPEATS, True)
        self.advance = button("End turn", self.move_on, "main", "arrow-right", "Ctrl+Enter")
        self.advance.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.advance.setFixedWidth(120)
        self.saved = label(look="small")
        self.players = button("Players", self.toggle_players, art="screen", hint="Show the player display (F9)")
        self.curtain = button("", self.toggle_curtain, art="curtain", hint="Curtain (F10)")
        self.display = button("", self._offer_display, "flat", "chevron-down", "Player display settings")
        for toggle in (self.players, self.curtain):
            toggle.setCheckable(True)
        self.adder = button("Add", self.add, art="add", hint="Add combatants (Ctrl+N)")
        self.library = button("", None, art="book", hint="The library, party and encounters")
        self.controls = holder(
            row(self.title, self.round, None, self.adder, self.library, self.undo, self.redo, self.advance)
        )
        keeps_room = self.controls.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.controls.setSizePolicy(keeps_room)
        frame(
            self,
            row(
                self.menus,
                self.controls,
                self.saved,
                row(self.players, self.curtain, self.display, gap=3),
                gap=10,
                grow=self.controls,
            ),
            6,
            6,
        )
        self.setProperty("look", "bar")
        fight.changed.connect(self.refresh)
        player_screen.changed.connect(self.refresh)

    def fit(self, compact: bool) -> None:
        """In a narrow window, most buttons keep only their icons."""
        self.compact = compact
        self.undo.setFixedWidth(self.redo.sizeHint().width() if compact else UNDO_WIDTH)
        self.adder.setText(" Add" * (not compact))
        self.refresh()

    def toggle_players(self) -> None:
        player_screen = self.player_screen
        if player_screen.showing or player_screen.unplugged:
            player_screen.window.closed.emit()
        elif player_screen.usual_screen() or not player_screen.other_screens():
            player_screen.show_on(player_screen.usual_screen())
        else:
            fill_screens_menu(menu := Menu(self), player_screen)
            menu.pop(self.players.mapToGlobal(self.players.rect().bottomLeft()))
        self.refresh()

    def toggle_curtain(self) -> None:
        self.fight.send(Curtain(self.fight.session.curtain is None))

    def _offer_display(self) -> None:
        fill_display_menu(menu := Menu(self), self.fight, self.player_screen)
        menu.pop(self.display.mapToGlobal(self.display.rect().bottomLeft()))

    def add(self) -> None:
        CombatantForm(self.fight, self).show()

    def move_on(self) -> None:
        if command := onward(self.fight.pack, self.fight.encounter)[1]:
            self.fight.send(command)
        else:
            offer_turns(self.fight, self.advance)

    def refresh(self) -> None:
        history = self.fight.session.history
        self.saved.setText("NOT SAVED" if history.trouble else "Saved" if history.path else "Not kept")
        self.saved.setToolTip(
            tip(history.trouble or str(history.path or "A scratch campaign. Campaign › Save a copy keeps it"))
        )
        set_look(self.saved, "error" if history.trouble else "small")
        down = self.fight.session.curtain is not None
        self.players.setChecked(self.player_screen.showing)
        self.players.setText(" Unplugged" if self.player_screen.unplugged else " Players" * (not self.compact))
        self.curtain.setChecked(down)
        if down != (self.curtain.property("look") == "main"):
            set_look(self.curtain, "main" * down)
            tint(self.curtain)
        self.controls.setVisible(self.fight.is_open)
        if not self.fight.is_open:
            return
        turn = self.fight.encounter.turn
        self.title.say(self.fight.encounter.title)
        stage = f"Round {turn.round}" if turn.round else standing(*self.fight.session.fight)
        self.round.setText(caption(stage if self.compact else f"{self.fight.pack.name} · {stage}"))
        self.advance.setText(caption(f"{onward(self.fight.pack, self.fight.encounter)[0]} "))
        for control, verb, name in ((self.undo, "Undo", history.undo_name), (self.redo, "Redo", history.redo_name)):
            control.setEnabled(bool(name))
            control.setToolTip(tip(f"{verb}: {name}" if name else ""))
        words = f" Undo: {history.undo_name}" * (not self.compact)
        self.undo.setText(
            caption(self.undo.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, UNDO_WIDTH - 48))
        )
