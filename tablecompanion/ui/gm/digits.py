"""Where a number goes when it is typed outside any field: to the sheet, a waiting prompt, or the selection's damage."""

from collections.abc import Callable
from functools import partial
from string import digits

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import TextField
from tablecompanion.ui.controls.widgets import set_look
from tablecompanion.ui.gm.bars.prompt_bar import PromptBar
from tablecompanion.ui.gm.panels.side_column import SideColumn


class Digits(QObject):
    """Each digit is a shortcut of the window, so it acts alike in every panel. Its field is outlined."""

    def __init__(self, prompts: PromptBar, side: SideColumn, rest_keyboard: Callable[[], None], view: QWidget) -> None:
        super().__init__(view)
        fight = prompts.fight
        self.fight, self.prompts, self.side, self.view = fight, prompts, side, view
        self.damage = side.inspector.damage
        self._rest_keyboard = rest_keyboard
        self._prompt = self._turn = ""
        for key in (*digits, "=", "-"):
            QShortcut(QKeySequence(key), view).activated.connect(partial(self._type, key))
        fight.changed.connect(self._follow_fight)
        fight.selection_changed.connect(self._outline)
        side.changed.connect(self._outline)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._outline)

    @property
    def field(self) -> QLineEdit | None:
        if not self.fight.is_open:
            return None
        if self.side.field:
            return self.side.field
        if self.prompts.prompt:
            return self.prompts.dice
        if self.side.shows_inspector and self.fight.selected and self.fight.pack.damage.types:
            return self.damage.amount
        return None

    def _type(self, key: str) -> None:
        if key == "-" and self.field is self.damage.amount:
            return  # Only a roll can be negative. Here, -5 means 5 damage.
        if field := self.field:
            field.setFocus()
            field.setText("")
            field.insert(key)
        elif not self.side.shows_inspector:
            self.fight.replied.emit(Reply(False, ("No roll is waiting yet. Click a target's card, or press Esc",)))
        elif self.fight.pack.damage.types:
            self.fight.need_selection()

    def _editing(self) -> QWidget | None:
        """The field that has the keyboard, if it would keep a digit."""
        focus = self.view.window().focusWidget()
        if isinstance(focus, TextField) and focus.passes_digits:
            return None
        return focus if isinstance(focus, QLineEdit | QAbstractSpinBox) else None

    def _follow_fight(self) -> None:
        """A field that was left with the keyboard must not take the number for a new prompt or a new turn."""
        prompt = self.prompts.prompt.id if self.prompts.prompt else ""
        if self.fight.is_open:
            prompt += "".join(each.id for each in self.fight.encounter.prompts if each.cards)
        turn = self.fight.encounter.turn.active if self.fight.is_open else ""
        if (prompt, turn) != (self._prompt, self._turn):
            self._prompt, self._turn = prompt, turn
            if (editing := self._editing()) and editing is not self.field and self.view.isAncestorOf(editing):
                self._rest_keyboard()
            if self.field and any(each.cards for each in self.fight.encounter.prompts):
                self.field.setFocus()  # A card's name can start with a letter, which would otherwise search.
        self._outline()

    def _outline(self) -> None:
        aimed = self._editing() or self.field
        if QApplication.activeWindow() not in (None, self.view.window()):
            aimed = None  # A form has the keyboard.
        for field in (self.prompts.dice, self.damage.amount):
            set_look(field, "aimed" if field is aimed else "")
        self.side.outline(aimed)
        self.damage.invite(self.damage.amount is aimed)
