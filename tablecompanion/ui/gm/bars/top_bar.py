"""The top strip: menus, the encounter's name, the buttons used every turn, and whether all is saved."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenuBar, QSizePolicy

from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.turn_orders import onward
from tablecompanion.core.views.mission_text import round_words
from tablecompanion.language.narration import standing
from tablecompanion.language.requests import Curtain, Redo, Undo
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.widgets import (
    Clipped,
    Menu,
    button,
    caption,
    column,
    frame,
    holder,
    keep_room_when_hidden,
    label,
    row,
    set_look,
    tip,
)
from tablecompanion.ui.gm import forms
from tablecompanion.ui.gm.display_controls import fill_display_menu, fill_screens_menu
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.table.card_menus import offer_turns

UNDO_WIDTH, COMPACT_UNDO_WIDTH = 160, 58
SHARE_HINT = "Show the fight on phones, tablets and TVs on your Wi-Fi"
ONE_SCREEN = "There is one screen. If a TV mirrors it, the players see your window too: set the displays to Extend"
CURTAIN_HINT = with_own_keys("Hide the fight from the players, or show it again (F10)")


class TopBar(QFrame):
    def __init__(self, fight: Fight, player_screen: PlayerScreen) -> None:
        super().__init__()
        self.fight, self.player_screen = fight, player_screen
        self.menus = QMenuBar()
        self.menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title = Clipped("strong")
        self.title.setContentsMargins(3, 0, 0, 0)
        self.round = button(
            "", lambda: forms.SceneForm(fight, self).show(), "link", hint="Edit the title, round and note"
        )
        self.undo = button("Undo", lambda: fight.send(Undo()))
        self.compact = False
        self.redo = button("Redo", lambda: fight.send(Redo()))
        for control in (self.undo, self.redo):
            control.setProperty(REPEATS, True)
        self.advance = button("End turn", self.move_on, "main", "arrow-right", with_own_keys("Ctrl+Enter"))
        self.advance.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.advance.setFixedWidth(120)
        self.saved = label(look="small")
        self.players = button("Players", self.toggle_players, hint=with_own_keys("Show the player display (F9)"))
        self.curtain = button("Curtain", self.toggle_curtain, hint=CURTAIN_HINT)
        self.display = button("Display options", self._offer_display, "link", hint="What the players see, and where")
        self.share = button("Share", self.open_sharing, hint=SHARE_HINT)
        for toggle in (self.players, self.curtain, self.share):
            toggle.setCheckable(True)
        self.adder = button("Add", self.add, hint=with_own_keys("Add combatants (Ctrl+N)"))
        self.library = button("Library", None, hint="The library, party and encounters")
        heading = column(self.title, row(self.round, None), gap=0)
        self.controls = holder(row(heading, self.adder, self.library, self.undo, self.redo, self.advance, grow=heading))
        keep_room_when_hidden(self.controls)
        for_players = row(self.players, self.share, self.curtain, self.display, gap=3)
        frame(
            self, row(self.menus, self.controls, self.saved, for_players, gap=10, grow=self.controls), across=6, down=3
        )
        self.setProperty("look", "bar")
        fight.changed.connect(self.refresh)
        player_screen.changed.connect(self.refresh)
        player_screen.shared.changed.connect(self._show_sharing)
        self._show_sharing()

    def open_sharing(self) -> None:
        forms.open_sharing(self.fight, self.player_screen.shared, self)
        self._show_sharing()

    def _show_sharing(self) -> None:
        status = self.player_screen.shared.status
        here = status.watching + sum(bool(each.here) for each in status.guests)
        dropped = [each.name for each in status.guests if each.was_here and not each.here]
        self.share.setChecked(status.on)
        self.share.setText(f"Sharing: {here}" if status.on else "Share")
        if dropped:
            self.share.setText(f"{len(dropped)} dropped")
        self.share.setToolTip(tip(f"Dropped: {listed(dropped)}" if dropped else SHARE_HINT))

    def fit(self, compact: bool) -> None:
        """A narrow window leaves the less used buttons to the menus."""
        self.compact = compact
        self.undo.setFixedWidth(COMPACT_UNDO_WIDTH if compact else UNDO_WIDTH)
        for control in (self.library, self.redo, self.display):
            control.setVisible(not compact)
        self.refresh()

    def toggle_players(self) -> None:
        player_screen = self.player_screen
        if player_screen.showing or player_screen.unplugged:
            player_screen.window.closed.emit()
        elif player_screen.usual_screen() or not player_screen.other_screens():
            player_screen.show_on(player_screen.usual_screen())
            if not player_screen.other_screens():
                self.fight.replied.emit(Reply(True, (ONE_SCREEN,)))
        else:
            menu = Menu(self)
            fill_screens_menu(menu, player_screen)
            menu.pop_under(self.players)
        self.refresh()

    def toggle_curtain(self) -> None:
        self.fight.send(Curtain(self.fight.session.curtain is None))

    def _offer_display(self) -> None:
        menu = Menu(self)
        fill_display_menu(menu, self.fight, self.player_screen)
        menu.pop_under(self.display)

    def add(self) -> None:
        forms.open_add(self.fight, self)

    def move_on(self) -> None:
        _, command = onward(self.fight.pack, self.fight.encounter)
        if command:
            self.fight.send(command)
        else:
            offer_turns(self.fight, self.advance)

    def refresh(self) -> None:
        self._show_saving()
        self._show_player_screen()
        self.controls.setVisible(self.fight.is_open)
        if self.fight.is_open:
            self._show_encounter()
            self._show_history()

    def _show_saving(self) -> None:
        history = self.fight.session.history
        if history.trouble:
            words = "NOT SAVED"
            hint = history.trouble
        elif history.path:
            words = "Saved"
            hint = str(history.path)
        else:
            words = "Temporary"
            hint = "A scratch campaign. Campaign › Save a copy keeps it"
        self.saved.setText(words)
        self.saved.setToolTip(tip(hint))
        set_look(self.saved, "error" if history.trouble else "small")

    def _show_player_screen(self) -> None:
        self.players.setChecked(self.player_screen.showing)
        self.players.setText("Unplugged" if self.player_screen.unplugged else "Players")
        down = self.fight.session.curtain is not None
        self.curtain.setChecked(down)
        self.curtain.setText("Lift curtain" if down else "Curtain")
        self.curtain.setAccessibleName(self.curtain.text())
        set_look(self.curtain, "main" if down else "")

    def _show_encounter(self) -> None:
        encounter = self.fight.encounter
        self.title.say(encounter.title)
        stage = standing(self.fight.rules, encounter)
        if encounter.turn.round:
            stage = round_words(encounter.turn.round, encounter.mission.objective.rounds if encounter.mission else 0)
        self.round.setText(caption(stage if self.compact else f"{self.fight.pack.name} · {stage}"))
        next_step, _ = onward(self.fight.pack, encounter)
        self.advance.setText(caption(f"{next_step} "))
        self.advance.setAccessibleName(next_step)

    def _show_history(self) -> None:
        history = self.fight.session.history
        for control, verb, name in ((self.undo, "Undo", history.undo_name), (self.redo, "Redo", history.redo_name)):
            control.setEnabled(bool(name))
            control.setToolTip(tip(f"{verb}: {name}" if name else ""))
        words = f"Undo: {history.undo_name}" if history.undo_name and not self.compact else "Undo"
        fitting = self.undo.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, UNDO_WIDTH - 20)
        self.undo.setText(caption(fitting))
