"""The sheet: the right column while an ability, an action or initiative is being played."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QPushButton, QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived import order
from tablecompanion.core.derived.secrets import is_open
from tablecompanion.core.model.commands import DropUse
from tablecompanion.models import sheet_settings
from tablecompanion.models.planner import Planner, Worksheet
from tablecompanion.models.sheet_rows import with_forecast
from tablecompanion.session import Reply
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.editors import Spin
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.offers import Offer, Offers
from tablecompanion.ui.controls.widgets import (
    button,
    caption,
    chain_tabs,
    column,
    frame,
    holder,
    label,
    row,
    scrolling,
    set_look,
    tip,
)
from tablecompanion.ui.gm.panels.settings_grid import SettingsGrid
from tablecompanion.ui.gm.panels.sheet_row import RowWidget

PAGE, ANSWERED_PAGE, PLAIN_PAGE = 5, 8, 12
"""How many rows fit at a time: targets that are still to roll, targets that all have, and initiative."""
OPEN_ROWS = 3
MANY_SETTINGS = 8
MOST_TEXT, MOST_EXPECTED = 260, 8


def _opening(text: str) -> str:
    return text if len(text) <= MOST_TEXT else f"{text[:MOST_TEXT].rstrip()}…"


class UseSheet(QFrame):
    field_moved = Signal()
    """Another field now takes the digits."""
    left = Signal()
    """It had the keyboard, and has no field for it any more."""

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.planner, self.fight = planner, planner.fight
        self.rows: list[RowWidget] = []
        self._about: object = None
        self._current = self._stage = ""
        self._page: int | None = None
        """The page that the GM has turned to. Otherwise it is the current row's."""
        self._page_shown = 0
        self._answered: set[str] = set()
        self._last_entered: Spin | None = None
        self._refreshing = False
        self.title, self.text = label(look="title", wrap=True), label(look="muted", wrap=True)
        self.close_button = button("Cancel", planner.cancel, "link", hint="Esc")
        self.objection, self.expected = label(look="error", wrap=True), label(look="preview", wrap=True)
        self.cues = label(look="small", wrap=True)
        self.anyway = button("Do it anyway", self._overrule, "small")
        self.usual, self.rare = SettingsGrid(), SettingsGrid()
        self.unfold = button("More options", self.refresh, "link", hint="Change this one use")
        self.unfold.setCheckable(True)
        for grid in (self.usual, self.rare):
            grid.changed.connect(self.settle)
            grid.typed.connect(self._typed)
            self._listen_to(grid)
        self.invite, self.sides = label(look="small", wrap=True), Offers()
        self.list = column(gap=4)
        self.place = label(look="small")
        turning = [button(words, partial(self._turn, by), "link") for words, by in (("Earlier", -1), ("Later", 1))]
        for control in turning:
            control.setProperty(REPEATS, True)
        self.pager = holder(row(turning[0], self.place, turning[1], gap=3))
        settings = column(self.usual, row(self.pager, None, self.unfold), self.rare, gap=2)
        body = column(self.text, self.objection, row(self.anyway, None), settings, self.list, gap=5)
        for part in (self.expected, self.invite, self.sides, self.cues):
            body.addWidget(part)
        body.addStretch(1)
        body.setContentsMargins(0, 0, 2, 0)
        self.scroll_area = scrolling(holder(body))
        self.begin = button("Begin", self._go, "link", hint="Begin it now, and take the rolls as they come")
        self.drop = button("Call it off", self._drop, "link", hint="Drop the rolls that are left")
        self.roll_gm = button("Roll the GM's side", partial(self._roll, True), "main")
        self.roll_all = button("Roll the rest", partial(self._roll, False))
        self.go = button("Use", self._go, "main")
        top = row(self.title, self.begin, self.drop, self.close_button, gap=3, grow=self.title)
        buttons = row(None, self.roll_all, self.roll_gm, self.go, gap=4)
        frame(self, column(top, self.scroll_area, buttons, gap=5, grow=self.scroll_area))
        self.setProperty("look", "sheet")
        self.setAccessibleName("The sheet")
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    @property
    def field(self) -> QLineEdit | None:
        """Where a typed number goes. In a game with no dice, that is one of the numbers that settle it."""
        if self.fight.pack.has_dice:
            return self._row_field()
        return self._row_field() or self._next_number()

    def _next_number(self) -> QLineEdit | None:
        """The first, and once that has been entered, the one after it."""
        numbers = [number for grid in self._grids_in_view() for number in grid.numbers]
        if not numbers:
            return None
        at = numbers.index(self._last_entered) + 1 if self._last_entered in numbers else 0
        return numbers[at % len(numbers)].lineEdit()

    def _grids_in_view(self) -> list[SettingsGrid]:
        open_rows = [each for each in self.rows if not each.isHidden() and not each.more.isHidden()]
        return [self.usual, *(grid for each in open_rows for grid in (each.beside, each.settings))]

    def _listen_to(self, grid: SettingsGrid) -> None:
        grid.entered.connect(self.take_focus)
        grid.number_entered.connect(self._pass_on_from)

    def _pass_on_from(self, number: Spin) -> None:
        self._last_entered = number
        self.take_focus()

    def _row_field(self) -> QLineEdit | None:
        shown = [each for each in self.rows if not each.isHidden() and each.row.prompt]
        current = next((each for each in shown if each.row.key == self._current), shown[0] if shown else None)
        return current.field if current else None

    @property
    def main_button(self) -> QPushButton | None:
        return next((each for each in (self.roll_gm, self.roll_all, self.go) if not each.isHidden()), None)

    def refresh(self) -> None:
        sheet = self.planner.sheet
        if sheet is None or self._refreshing:
            return
        self._refreshing = True
        in_a_row = any(each.field.hasFocus() for each in self.rows)
        if sheet.key != self._about:
            self._about, self._current, self._page, self._answered = sheet.key, "", None, set()
            self._last_entered = None
            self.unfold.setChecked(False)
            for each in self.rows:
                each.field.clear()
        if (stage := sheet.use.stage if sheet.use else "") != self._stage:
            self._stage, self._current, self._answered = stage, "", set()
        self._show_heading(sheet)
        self._show_rows(sheet)
        self._show_buttons(sheet)
        self._refreshing = False
        if in_a_row:
            self.take_focus()
        self.field_moved.emit()

    def _show_heading(self, sheet: Worksheet) -> None:
        planner = self.planner
        self.title.setText(sheet.title)
        self.text.setToolTip(tip(sheet.text))
        expected = "\n".join(sheet.expected[:MOST_EXPECTED])
        if expected and not sheet.prompts:
            expected = f"When you click {sheet.verb}:\n{expected}"
        cues = "\n\n".join(_opening(each) for each in sheet.cues)
        lines = ((self.text, _opening(sheet.text)), (self.objection, sheet.objection), (self.cues, cues))
        for line, words in (*lines, (self.expected, expected), (self.invite, self._invitation(sheet))):
            line.setText(words)
            line.setVisible(bool(words))
        self.anyway.setVisible(bool(sheet.objection) and sheet.can_force)
        self.close_button.setText("Cancel" if planner.plan else "Hide")
        self.close_button.setAccessibleName(self.close_button.text())
        usual, rare = sheet_settings.offered(planner)
        self.usual.present(self.fight.pack, usual, sheet.key)
        self.rare.present(self.fight.pack, rare if self.unfold.isChecked() else {}, sheet.key)
        self.unfold.setVisible(bool(rare))
        sides = order.sides_of(self.fight.encounter) if planner.room is None and not planner.aims else []
        self.sides.present([Offer(f"All the {side}", partial(self._pick_side, side)) for side in sides[:3]])

    def _invitation(self, sheet: Worksheet) -> str:
        if self.planner.room is None:
            return "Click cards to add or remove targets."
        if self.planner.room and self.planner.aims:
            return "Click another card to change its target."
        if self.planner.room and sheet.action and sheet.action.target == "optional":
            return "Click a card, if it is for someone else."
        return "Click its target's card." if self.planner.room else ""

    def _pick_side(self, side: str) -> None:
        user = self.planner.plan.user if self.planner.plan else ""
        self.fight.select(c.id for c in self.fight.cards.rows if c.side == side and not c.out and c.id != user)

    def _find_current(self, sheet: Worksheet) -> None:
        """A row whose answer has been undone is the one that the next number is for."""
        waiting = [each for each in sheet.rows if each.prompt]
        undone = [each for each in waiting if each.key in self._answered]
        self._answered = {each.key for each in sheet.rows if each.result and not each.prompt}
        if undone or not any(each.key == self._current and (each.prompt or each.aim) for each in sheet.rows):
            called = undone or [each for each in waiting if each.by_player] or waiting or sheet.rows
            self._current, self._page = called[0].key if called else "", None

    def _show_rows(self, sheet: Worksheet) -> None:
        for_all = [each for each in sheet.rows if sheet.use and not each.target]  # The damage is on every page.
        paged = [each for each in sheet.rows if each not in for_all]
        keys = [each.key for each in paged]
        self._find_current(sheet)
        size = PLAIN_PAGE
        if sheet.use:
            size = PAGE if any(each.prompt or each.aim for each in paged) else ANSWERED_PAGE
        pages = max(1, -(-len(keys) // size))
        if self._page is not None:
            self._page_shown = self._page % pages
        else:
            self._page_shown = keys.index(self._current) // size if self._current in keys else 0
        page = self._page_shown
        shown = [with_forecast(self.fight, sheet.use, each) for each in paged[page * size : (page + 1) * size]]
        self.pager.setVisible(pages > 1)
        self.place.setText(f"{page * size + 1}–{page * size + len(shown)} of {len(keys)}")
        shown += for_all
        while len(self.rows) < len(shown):
            self.rows.append(made := RowWidget(self.planner, self.settle))
            made.chosen.connect(self._choose_row)
            for grid in (made.beside, made.settings):
                self._listen_to(grid)
            self.list.addWidget(made)
            chain_tabs(self.scroll_area.widget() or self)
        all_open = bool(sheet.use or sheet.action) and len(keys) <= self._room_for_open_rows()
        for widget, each in zip(self.rows, shown, strict=False):
            widget.present(each, all_open or each.key == self._current, sheet.key)
            widget.show()
        for widget in self.rows[len(shown) :]:
            widget.hide()

    def _room_for_open_rows(self) -> int:
        """With no dice, each row has more options of its own."""
        if len(self.usual.editors) > MANY_SETTINGS:
            return 1
        return OPEN_ROWS if self.fight.pack.has_dice else OPEN_ROWS - 1

    def _show_buttons(self, sheet: Worksheet) -> None:
        planner = self.planner
        rolls = [each for each in sheet.rows if each.prompt and each.prompt.dice.pools]
        user = self.fight.encounter.find(sheet.use.user) if sheet.use else None
        for_gm = any(not each.by_player for each in rolls)
        for_players = any(each.by_player for each in rolls) or bool(user and is_open(self.fight.pack, user.side))
        self.roll_gm.setVisible(for_gm)
        self.roll_all.setVisible(bool(rolls) and for_players)
        set_look(self.roll_all, "" if for_gm else "main")
        self.go.setVisible(planner.plan is not None and not rolls and not sheet.needs_target)
        self.go.setText(caption(sheet.verb, 30))
        self.go.setAccessibleName(sheet.verb)
        self.begin.setVisible(planner.plan is not None and any(each.by_player for each in rolls))
        self.drop.setVisible(planner.plan is None and sheet.use is not None)
        for control in (self.roll_gm, self.roll_all, self.go):
            control.setToolTip(with_own_keys("Ctrl+R") if control is self.main_button else "")

    def _turn(self, by: int) -> None:
        self._page = self._page_shown + by
        self.refresh()

    def _choose_row(self, key: str) -> None:
        if key != self._current:
            self._current = key
            self.refresh()

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        for each in self.rows:
            if each.field is now and not self._refreshing:
                self._choose_row(each.row.key)

    def take_focus(self) -> None:
        if field := self._row_field():
            field.setFocus()
            self.scroll_area.ensureWidgetVisible(field)
        else:
            self.left.emit()

    def outline(self, aimed: QWidget | None) -> None:
        for each in self.rows:
            each.aim_digits(each.field is aimed)
        for grid in self._grids_in_view():
            grid.outline(aimed)

    def _typed(self) -> None:
        """A plan follows each key. A use that has begun does not, as each change to it is a step."""
        if self.planner.plan:
            with suppress(Refusal):
                sheet_settings.apply(self.planner, self.usual.changes() | self.rare.changes())

    def settle(self) -> bool:
        """Take in whatever has been entered. If that cannot be read, say so."""
        if self._refreshing or self.planner.sheet is None:
            return True
        try:
            if changes := self.usual.changes() | self.rare.changes():
                sheet_settings.apply(self.planner, changes)
        except Refusal as fault:
            self.fight.replied.emit(Reply(False, (str(fault),)))
            return False
        for each in self.rows:
            each.settle()
        return True

    def _overrule(self) -> None:
        if plan := self.planner.plan:
            self.planner.revise(replace(plan, forced=True))

    def _go(self) -> None:
        if self.settle():
            self.planner.go()

    def _roll(self, gm_only: bool) -> None:
        if self.settle():
            self.planner.roll(gm_only)

    def _drop(self) -> None:
        if (sheet := self.planner.sheet) and sheet.use:
            self.fight.send(DropUse(sheet.use.id))
