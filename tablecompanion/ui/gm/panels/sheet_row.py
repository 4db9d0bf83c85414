"""One row of the sheet: a target's roll, its outcomes, what it would take, and the options that are its own."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from tablecompanion.core.fight.answers import takes_total
from tablecompanion.core.model.commands import Answer, Command, Overturn, Skip
from tablecompanion.core.model.pack import Field
from tablecompanion.core.model.state import Prompt
from tablecompanion.language.roll_verbs import read_entry
from tablecompanion.models.answer_words import invitation, outcome_hints, unfinished
from tablecompanion.models.planner import Planner
from tablecompanion.models.sheet_rows import SheetRow, own_settings
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import EdgeStepper, add_keypad, margin_menu, text_field
from tablecompanion.ui.controls.offers import Offer, Offers
from tablecompanion.ui.controls.widgets import (
    Clipped,
    button,
    column,
    frame,
    holder,
    keep_room_when_hidden,
    label,
    row,
    set_look,
    tip,
)
from tablecompanion.ui.drawing.paint import width_of
from tablecompanion.ui.drawing.theme import BODY
from tablecompanion.ui.gm.panels.settings_grid import SettingsGrid

SHORT_LABEL, MOST_BESIDE = 5, 4
FIELD_WIDTH, WIDE_FIELD = 78, 120
LINE_WIDTH, BUTTON_MARGIN = 300, 16
SPEND = "@spend:"


class RowWidget(QFrame):
    """It is reused for one target after another, as making one is slow."""

    chosen = Signal(str)

    def __init__(self, planner: Planner, settle: Callable[[], bool]) -> None:
        """`settle` takes in whatever is half typed at the top of the sheet, and says whether it could."""
        super().__init__()
        self.planner, self._settle = planner, settle
        self.row = SheetRow(key="", name="")
        self.name, self.result = Clipped("strong"), label(look="strong")
        self.field = text_field("")
        self.field.returnPressed.connect(self._enter)
        add_keypad(self.field, self._keyed, self._kept)
        self.outcomes, self._long_lines = Offers(least_width=0), column(gap=2)
        self.long_part = holder(self._long_lines)
        self._has_short_outcomes = self._has_long_outcomes = False
        self.long_outcomes: list[Offers] = []
        self.detail, self.reasons = label(look="small", wrap=True), label(look="small", wrap=True)
        self.forecast = label(look="forecast", wrap=True)
        self.overturn = button("", self._overturn, "link", hint="Change this result, before the damage lands")
        self.edge = EdgeStepper(planner.fight.pack.dice, brief=True)
        self.edge.changed.connect(self._alter)
        self.beside, self.settings = SettingsGrid(), SettingsGrid()
        for grid in (self.beside, self.settings):
            grid.changed.connect(self._alter)
        self.skip = button("Skip", partial(self._answer, lambda prompt: Skip(prompt.id)), "link", hint="Apply nothing")
        self.more = holder(column(self.reasons, row(self.edge, None, self.beside), self.settings, gap=2))
        first = row(self.name, self.overturn, self.result, self.field, self.outcomes, gap=3, grow=self.name)
        frame(
            self,
            column(
                first,
                row(self.detail, self.skip, gap=2, grow=self.detail),
                self.forecast,
                self.long_part,
                self.more,
                gap=1,
            ),
            across=6,
            down=4,
        )
        self.setProperty("look", "row")

    def present(self, shown: SheetRow, opened: bool, about: object) -> None:
        old, self.row = self.row, shown
        if shown != old:
            self._show_row(old)
        # A closed row leaves out its rarer outcomes, so that more rows fit.
        self.long_part.setVisible(self._has_long_outcomes and (opened or not self._has_short_outcomes))
        self.more.setVisible(opened and bool(shown.reasons or shown.aim))
        keep_room_when_hidden(self.skip, opened and shown.prompt is not None)  # No row moves as the use begins.
        self.skip.setVisible(opened and shown.prompt is not None and self.planner.plan is None)
        if opened:
            self._show_more(about)

    def _show_row(self, old: SheetRow) -> None:
        shown, prompt = self.row, self.row.prompt
        if (shown.key, prompt and prompt.title) != (old.key, old.prompt and old.prompt.title) or prompt is None:
            self.field.clear()
        self.name.say(shown.name)
        self.result.setText(shown.result)
        for line, words in ((self.detail, shown.detail), (self.forecast, shown.forecast)):
            line.setText(words)
            line.setVisible(bool(words))
        self.overturn.setVisible(shown.otherwise is not None)
        if shown.otherwise:
            self.overturn.setText(f"Make it a {shown.otherwise}")
            self.overturn.setAccessibleName(self.overturn.text())
        self.setToolTip(tip(*shown.reasons))
        self.field.setVisible(prompt is not None)
        offers = self._offers(prompt) if prompt else []
        short = [each for each in offers if len(each.name) <= SHORT_LABEL]
        keeps_together = prompt is not None and (prompt.reading is not None or not prompt.sides) and short != offers
        beside = short if len(short) <= MOST_BESIDE and not keeps_together else []
        self._has_short_outcomes, self._has_long_outcomes = bool(beside), beside != offers
        self.outcomes.present(beside)
        self._show_below([each for each in offers if each not in beside])
        if prompt:
            words, hint = invitation(prompt, shown.by_player)
            self.field.setAccessibleName(f"{shown.name}: {words}")
            self.field.setPlaceholderText(words)
            self.field.setToolTip(tip(hint))
            is_narrow = prompt.options and not prompt.counts and (beside or len(prompt.sides) < 3)
            self.field.setFixedWidth(FIELD_WIDTH if is_narrow else WIDE_FIELD)

    def _show_below(self, offers: list[Offer]) -> None:
        """On as many lines as their names need."""
        lines: list[list[Offer]] = []
        room = 0.0
        for offer in offers:
            wide = width_of(offer.shown or offer.name, BODY - 1) + BUTTON_MARGIN
            if wide > room:
                lines.append([])
                room = LINE_WIDTH
            lines[-1].append(offer)
            room -= wide
        while len(self.long_outcomes) < len(lines):
            self.long_outcomes.append(Offers(least_width=28))
            self._long_lines.addWidget(self.long_outcomes[-1])
        for at, line in enumerate(self.long_outcomes):
            line.present(lines[at] if at < len(lines) else [])
            line.setVisible(at < len(lines))

    def _offers(self, prompt: Prompt) -> list[Offer]:
        def call(outcome: str) -> None:
            self._answer(lambda prompt: Answer(prompt.id, outcome=outcome))

        hints = outcome_hints(prompt)
        offers = [Offer(each.label, partial(call, each.id), hints[each.id]) for each in prompt.options]
        if prompt.sides or prompt.each:
            offers.reverse()  # The worst result comes first.
        elif not prompt.counts:
            offers = [each._replace(shown=f"{number}. {each.name}") for number, each in enumerate(offers, 1)]
        margin = self.planner.fight.pack.dice.margin
        if margin and prompt.against is not None:
            offers.append(Offer(f"{margin}…", partial(self._ask_margin, margin), f"Give the {margin} that was called"))
        if prompt.each:
            offers.append(Offer("Enter", self._enter, "Take the totals that are in the field"))
        return offers

    def _overturn(self) -> None:
        if (sheet := self.planner.sheet) and sheet.use:
            self.planner.fight.send(Overturn(sheet.use.id, self.row.key))

    def _ask_margin(self, word: str) -> None:
        def give(margin: int) -> None:
            self._answer(lambda prompt: Answer(prompt.id, total=(prompt.against or 0) + margin))

        margin_menu(self, word, give).pop_under(self.field)

    def _show_more(self, about: object) -> None:
        fight, shown, sheet = self.planner.fight, self.row, self.planner.sheet
        self.reasons.setText(" · ".join(shown.reasons))
        self.reasons.setVisible(bool(shown.reasons))
        self.edge.setVisible(shown.aim is not None and fight.pack.has_dice)
        settings = {}
        if shown.aim:
            self.edge.dice = fight.pack.dice
            with QSignalBlocker(self.edge):
                self.edge.set(shown.aim.edge)
            if sheet and sheet.use:
                settings = own_settings(fight, sheet.use, shown.aim)
            for key in shown.prompt.spendable if shown.prompt else shown.aim.spend:
                spend = Field(name=f"Spend {fight.pack.conditions[key].name}", type="flag")
                settings[SPEND + key] = (spend, int(key in shown.aim.spend))
        lists = {key: each for key, each in settings.items() if each[0].type != "flag"}
        beside = lists if len(lists) == 1 else {}  # A lone one, such as cover, needs no line of its own.
        self.beside.present(fight.pack, beside, (about, shown.key))
        self.settings.present(
            fight.pack, {k: each for k, each in settings.items() if k not in beside}, (about, shown.key)
        )

    def _alter(self) -> None:
        if (aim := self.row.aim) is None:
            return
        spend, options = set(aim.spend), dict(aim.options)
        for key, value in (self.beside.changes() | self.settings.changes()).items():
            if key.startswith(SPEND):
                spend ^= {key.removeprefix(SPEND)}
            elif isinstance(value, int | float | str):
                options[key] = value
        altered = replace(aim, edge=self.edge.value, options=options, spend=tuple(sorted(spend)))
        if altered != aim:
            self.planner.set_aim(altered)

    def settle(self) -> None:
        if self.more.isVisible():
            self._alter()

    def aim_digits(self, aimed: bool) -> None:
        set_look(self.field, "aimed" if aimed else "")

    def _answer(self, read: Callable[[Prompt], Command]) -> bool:
        if self._settle() and (prompt := self.row.prompt):
            return self.planner.answer(partial(read, prompt))
        return False

    def _enter(self) -> None:
        text, by_player = self.field.text().strip(), self.row.by_player
        if not text or self.row.prompt is None:
            return
        if wanted := unfinished(text, self.row.prompt, by_player):
            self.field.setText(f"{text} ")
            self.planner.fight.replied.emit(Reply(False, (wanted,)))
        elif self._answer(lambda prompt: read_entry(text, prompt, takes_total(prompt, by_player))):
            self.field.clear()
        else:
            self.field.selectAll()  # The next number replaces what was refused.

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab enters a number as Enter does, and so goes on to the next row."""
        if forward and self.field.hasFocus() and self.field.text().strip():
            self._enter()
            return True
        return super().focusNextPrevChild(forward)

    def _kept(self) -> str:
        prompt, text = self.row.prompt, self.field.text()
        if prompt and prompt.each:
            return f"{text},".lstrip(",")
        return f"{text.strip()} " if prompt and unfinished(text, prompt, self.row.by_player) else ""

    def _keyed(self) -> None:
        if self.row.prompt and not self.row.prompt.each:
            self._enter()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self.row.key)
