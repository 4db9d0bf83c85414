"""The panels of an open encounter, and how they sit together."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget, QWidget

from tablecompanion.models.badges import Badges
from tablecompanion.models.fight import Fight
from tablecompanion.models.planner import Planner
from tablecompanion.session import Reply
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.controls.widgets import Clipped, button, column, frame, holder, label, row, scrolling
from tablecompanion.ui.drawing.theme import GAP
from tablecompanion.ui.gm import forms
from tablecompanion.ui.gm.bars.phase_bar import PhaseBar
from tablecompanion.ui.gm.bars.prompt_bar import PromptBar
from tablecompanion.ui.gm.bars.scene_bar import SceneBar
from tablecompanion.ui.gm.bars.turn_bar import TurnBar
from tablecompanion.ui.gm.digits import Digits
from tablecompanion.ui.gm.display_controls import Thumbnail
from tablecompanion.ui.gm.panels.counters_panel import CountersPanel
from tablecompanion.ui.gm.panels.game_panel import GamePanel
from tablecompanion.ui.gm.panels.inspector import Inspector
from tablecompanion.ui.gm.panels.log_view import LogView
from tablecompanion.ui.gm.panels.mission_panel import MissionPanel
from tablecompanion.ui.gm.panels.rating_panel import RatingPanel
from tablecompanion.ui.gm.panels.reserves_panel import ReservesPanel
from tablecompanion.ui.gm.panels.side_column import SideColumn
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.table.board import Board
from tablecompanion.ui.gm.table.fallen import Fallen
from tablecompanion.ui.gm.table.initiative import Initiative
from tablecompanion.ui.gm.table.tray import Tray

if TYPE_CHECKING:
    from tablecompanion.ui.gm.panels.aftermath_page import AftermathPage

UNSAVED = "Play on: a copy rescues everything."
NO_BACKUPS = "The campaign itself is saved."
LEFT_WIDTH, COMPACT_LEFT_WIDTH, RIGHT_WIDTH = 200, 170, 334


def _stacked(upper: QWidget, lower: QWidget, sizes: list[int]) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Vertical)
    splitter.addWidget(upper)
    splitter.addWidget(lower)
    splitter.setHandleWidth(GAP)
    splitter.setChildrenCollapsible(False)
    splitter.setSizes(sizes)
    return splitter


class FightView(QWidget):
    def __init__(self, fight: Fight, player_screen: PlayerScreen) -> None:
        super().__init__()
        self.fight = fight
        self.initiative, self.counters = Initiative(fight), CountersPanel(fight)
        self.note = label(look="muted", wrap=True)
        self.planner = Planner(fight, self)
        self.turn, self.prompts = TurnBar(self.planner), PromptBar(self.planner)
        self.board, self.fallen, self.tray = Board(Badges(self.planner)), Fallen(fight), Tray(fight)
        self.inspector, self.log = Inspector(fight), LogView(fight)
        self.scene = SceneBar(fight)
        self.table = holder(column(self.board, self.fallen, self.tray, gap=0, grow=self.board))
        self.pages = QStackedWidget()
        self.pages.addWidget(self.table)
        edit = button("Edit note", self.edit_scene, "link", hint="Edit the title, round and note")
        self.mission = MissionPanel(fight)
        note = row(label("NOTE", "heading"), None, edit)
        self.rating = RatingPanel(fight)
        notes = column(self.mission, self.rating, ReservesPanel(fight), note, self.note, self.counters, None, gap=4)
        order = frame(
            QFrame(),
            column(label(" INITIATIVE", "heading"), PhaseBar(fight, self), self.initiative, self.scene, gap=2),
            6,
        )
        scene = frame(QFrame(), column(Thumbnail(player_screen, self), scrolling(holder(notes)), gap=2), 8, 5)
        log = frame(QFrame(), column(label("LOG", "heading"), self.log, gap=2), down=6)
        self.notice = Clipped("strong", lines=2)
        self.rescue = button("Save a copy…", None, "main")
        self.banner = frame(QFrame(), row(self.notice, self.rescue, grow=self.notice), down=3)
        self.banner.setProperty("look", "alarm")
        centre = column(self.banner, self.turn, self.prompts, self.pages, grow=self.pages)
        self.splitters = {
            "left": _stacked(order, scene, [470, 200]),
            "right": _stacked(self.inspector, log, [520, 150]),
        }
        self.left = holder(column(self.splitters["left"]))
        self.side = SideColumn(self.planner, self.inspector, self.splitters["right"])
        self.side.setFixedWidth(RIGHT_WIDTH)
        self.setLayout(row(self.left, centre, self.side, grow=centre))
        self.digits = Digits(self.prompts, self.side, self._rest_keyboard, self)
        self.turn.grown.connect(self.prompts.grow)
        self.prompts.shown.connect(self._show_strip)
        self.prompts.answered.connect(self._rest_keyboard)
        self.side.left.connect(self._rest_keyboard)
        self.board.confirmed.connect(self.roll_for_me)
        self.board.typed.connect(self.browse)
        fight.deed_chosen.connect(self._begin_picking)
        self.inspector.damage.finished.connect(self._rest_keyboard)
        self.scene.panel_chosen.connect(self._show_panel)
        fight.changed.connect(self._show_scene)
        fight.replied.connect(self._follow_the_end)
        fight.summing_up.connect(self.show_aftermath)

    @cached_property
    def panel(self) -> GamePanel:
        """It is made on first use, so that a launch does not wait for it."""
        made = GamePanel(self.fight)
        self.pages.addWidget(made)
        return made

    @cached_property
    def aftermath(self) -> "AftermathPage":
        """It is made on first use, so that a launch does not wait for it."""
        from tablecompanion.ui.gm.panels.aftermath_page import AftermathPage

        made = AftermathPage(self.fight)
        made.closed.connect(self.show_board)
        self.pages.addWidget(made)
        return made

    def show_aftermath(self) -> None:
        self.show_board()
        self.pages.setCurrentWidget(self.aftermath)
        self.aftermath.begin()
        self._rest_keyboard()

    def _follow_the_end(self, reply: Reply) -> None:
        if any(event.kind == "finished" for event in reply.events):
            self.show_aftermath()
        elif self._shows_aftermath() and not self._has_ended():
            self.show_board()

    def _shows_aftermath(self) -> bool:
        page = self.pages.currentWidget()
        return page is not self.table and not isinstance(page, GamePanel)

    def _has_ended(self) -> bool:
        return self.fight.is_open and self.fight.encounter.finished

    def fit(self, compact: bool) -> None:
        self.left.setFixedWidth(COMPACT_LEFT_WIDTH if compact else LEFT_WIDTH)
        self.prompts.fit(compact)
        self.tray.fit(compact)

    def save_layout(self, settings: Settings) -> None:
        settings.layout |= {name: bytes(each.saveState().data()) for name, each in self.splitters.items()}
        settings.inspector_tab = self.inspector.tab_to_save()

    def restore_layout(self, settings: Settings) -> None:
        for name, each in self.splitters.items():
            each.restoreState(settings.layout.get(name, b""))
        self.inspector.show_saved_tab(settings.inspector_tab)

    def _show_panel(self, name: str) -> None:
        if name or isinstance(self.pages.currentWidget(), GamePanel):
            self.panel.name = name
            self.panel.refresh()
        page, focus = self.panel if name else self.table, self.window().focusWidget()
        leaving = page is not self.pages.currentWidget() and focus is not None and self.pages.isAncestorOf(focus)
        self.pages.setCurrentWidget(page)
        if leaving:
            self._rest_keyboard()  # Or Qt would hand the keyboard, and the next Enter, to some button.

    def _rest_keyboard(self) -> None:
        page = self.pages.currentWidget()
        if page is None or page is self.table:
            self.board.setFocus()
        else:
            page.setFocus()

    def _show_strip(self, prompting: bool) -> None:
        """The two take the same room, so that the cards stay where they are."""
        if prompting == self.prompts.isHidden():
            if self.turn.isAncestorOf(self.window().focusWidget() or self):
                self._rest_keyboard()
            leaving, coming = (self.turn, self.prompts) if prompting else (self.prompts, self.turn)
            leaving.hide()  # First, or both would show for a moment and the whole board would be painted twice.
            coming.show()

    def _begin_picking(self) -> None:
        if self.planner.picking and not self.planner.aims:
            self.scene.show_panel("")
        self._rest_keyboard()

    def browse(self, typed: str = "") -> None:
        """What the acting combatant can do, or between turns the selection."""
        if who := (self.turn.who,) if self.turn.who else self.fight.need_selection():
            self.fight.browsing.emit(who, typed)

    def browse_selection(self) -> None:
        if who := self.fight.need_selection():
            self.fight.browsing.emit(who, "")

    def roll_for_me(self) -> None:
        if not self.side.press_main():
            self.prompts.roll_for_me()

    def take_answer(self) -> None:
        if field := self.side.field:
            field.setFocus()
        elif self.prompts.prompt:
            self.prompts.dice.setFocus()
        else:
            self.turn.take_focus()

    def enter_damage(self) -> None:
        self.side.show_inspector()
        if self.fight.need_selection():
            self.inspector.damage.start_typing()

    def show_board(self) -> None:
        self.scene.show_panel("")
        self.board.setFocus()

    def _show_scene(self) -> None:
        if self.fight.is_open:
            session = self.fight.session
            history = session.history
            if history.trouble:
                self.notice.say(f"Not saved: {history.trouble}. {UNSAVED}")
            elif history.backup_trouble:
                self.notice.say(f"{history.backup_trouble}. {NO_BACKUPS} {session.notice}".strip())
            else:
                self.notice.say(session.notice)
            self.rescue.setVisible(bool(history.trouble or history.backup_trouble))
            self.banner.setVisible(bool(self.notice.text()))
            self.note.setText(self.fight.encounter.note or "Anything to remember next time?")
            self.counters.present("", self.fight.encounter.counters)

    def edit_scene(self) -> None:
        forms.SceneForm(self.fight, self).show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape, if no panel wanted it, closes the sheet, drops a half-typed number and returns to the board."""
        if event.key() == Qt.Key.Key_Escape:
            self.inspector.damage.amount.clear()
            self.prompts.dice.clear()
            in_a_phase = self.fight.is_open and self.fight.encounter.turn.phase
            if isinstance(self.pages.currentWidget(), GamePanel) and not self.planner.sheet and not in_a_phase:
                self.show_board()
            self.side.step_back()
            self._rest_keyboard()
        else:
            super().keyPressEvent(event)
