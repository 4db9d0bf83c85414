"""The strip above the board, while a roll or choice is waiting that is not on the sheet."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from tablecompanion.core.derived.ends import span_words
from tablecompanion.core.derived.secrets import is_players_roll
from tablecompanion.core.fight.answers import ANY, takes_total
from tablecompanion.core.fight.prompts import RANK, prompt_kinds
from tablecompanion.core.model import commands
from tablecompanion.core.model.state import Outcome, Prompt
from tablecompanion.language import narration
from tablecompanion.models.answer_words import invitation, outcome_hints, unfinished
from tablecompanion.models.planner import Planner
from tablecompanion.session import Reply
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.editors import add_keypad, margin_menu, text_field
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.offers import Offer, Offers
from tablecompanion.ui.controls.widgets import (
    Clipped,
    Menu,
    button,
    column,
    frame,
    holder,
    label,
    row,
    tip,
)
from tablecompanion.ui.drawing.paint import width_of
from tablecompanion.ui.drawing.theme import BODY, PAD
from tablecompanion.ui.gm.bars.turn_bar import HEIGHT

DICE_WIDTH, MORE_WIDTH = 130, 80
OUTCOME_MARGIN = 16


def reach(outcome: Outcome) -> str:
    """The totals that give an outcome."""
    low, high = outcome.low, outcome.high
    if low is None or high is None or low > high or outcome.label == str(low):
        return ""
    if outcome.repeats > 1:
        return f"{outcome.repeats}×{low}"
    if high == ANY:
        return f"{low}+"
    if low == -ANY:
        return ""
    return f"{low}–{high}" if low < high else str(low)


def _with_totals(outcome: Outcome) -> str:
    return f"{outcome.label}  {reach(outcome)}".strip()


class PromptBar(QFrame):
    answered = Signal()
    """The last prompt has gone while its field had the keyboard."""

    shown = Signal(bool)

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.planner, self.fight = planner, planner.fight
        fight = planner.fight
        self.prompt: Prompt | None = None
        self._compact, self._extra = False, 0
        self._cursor = 0
        self._known: tuple[Prompt, ...] = ()
        self.title, self.detail, self.place = Clipped("strong"), Clipped("muted"), label(look="small")
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        earlier = button("Previous", partial(self.turn_page, -1), "link", hint="The previous prompt")
        later = button("Next", partial(self.turn_page, 1), "link", hint=with_own_keys("The next prompt (Shift+F4)"))
        for control in (earlier, later):
            control.setProperty(REPEATS, True)
        self.pager = holder(row(earlier, self.place, later, gap=3))
        self.choices = Offers()
        self.to_sheet = button("Show the sheet", self._reopen, "link", hint="All of its rolls together")
        self.dice = text_field("Dice on the table")
        self.dice.setFixedWidth(DICE_WIDTH)
        self.dice.returnPressed.connect(self._enter_dice)
        add_keypad(self.dice, self._keyed, lambda: f"{self.dice.text()} ".lstrip())
        self.roll = button("Roll for me", self.roll_for_me, "main", hint=with_own_keys("The app rolls (Ctrl+R)"))
        self.more = button("Always roll…", self._offer_habit, "link", hint="Have the app roll these without asking")
        self.enter = button("Enter", self._enter_dice)
        self.dice.textChanged.connect(self._offer_enter)
        self.rolling = holder(row(self.dice, self.enter, self.roll, None, gap=4))
        self.stop = button("Stop waiting", partial(fight.send, commands.StopWaiting()), "flat")
        self.skip = button("Skip", self.skip_prompt, hint="Apply nothing")
        self.offers = offers = holder(row(self.choices, None))
        offers.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.title, self.detail, self.stop, self.to_sheet, self.more, self.pager, gap=10, grow=self.detail)
        self.answers = row(offers, row(self.rolling, self.skip, gap=4), gap=4, grow=offers)
        frame(self, column(top, self.answers, gap=2), down=4)
        self.setProperty("look", "asking")
        self.hide()
        fight.changed.connect(self.refresh)
        planner.changed.connect(self.refresh)

    def fit(self, compact: bool) -> None:
        self._compact = compact
        self.grow(self._extra)

    def grow(self, extra: int) -> None:
        """To the height of the strip whose place it takes. With the room, its answers get a line to themselves."""
        self._extra, stacked = extra, self._compact or extra > 0
        self.answers.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)
        self.setMinimumHeight(HEIGHT + extra)
        self.setMaximumHeight(2 * HEIGHT if self._compact else HEIGHT + extra)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def refresh(self) -> None:
        if not self.fight.is_open:
            return
        prompts = tuple(each for each in self.fight.encounter.prompts if not self.planner.shows(each))
        if not prompts and not self._known:
            return
        # What an answer leads to comes next, ahead of older prompts about others.
        new = [each for each in prompts if each not in self._known]
        self._known = prompts
        was, self._cursor = self._cursor, self.fight.session.history.cursor
        if new and self._cursor < was:
            self._show(new[0])  # Its answer has been undone, and the next one is meant for it.
        elif self.prompt in prompts:
            self._show(self.prompt)
        elif new:
            self._show(new[0])
        else:
            self._show(prompts[0] if prompts else None)

    def turn_page(self, by: int) -> None:
        if self.prompt:
            self._show(self._known[(self._known.index(self.prompt) + by) % len(self._known)])

    def _reopen(self) -> None:
        if self.prompt:
            self.planner.reopen(self.prompt)

    def _show(self, prompt: Prompt | None) -> None:
        if prompt != self.prompt:
            self.dice.clear()
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if prompt is None and self.window().focusWidget() is self.dice:
            self.answered.emit()  # Or Qt would hand the keyboard, and the next Enter, to some button.
        self.prompt = prompt
        self.shown.emit(prompt is not None)
        if prompt is None:
            return
        self._show_controls(prompt)
        self._show_prompt(prompt)
        if had_focus:
            self.dice.setFocus()

    def _show_controls(self, prompt: Prompt) -> None:
        self.pager.setVisible(len(self._known) > 1)
        self._offer_enter()
        self.roll.setVisible(bool(prompt.sides))
        self.more.setVisible(bool(prompt.sides) and not self._compact)
        self.to_sheet.setVisible(bool(prompt.use) or prompt.kind == RANK)
        left = self.fight.encounter.waiting
        self.stop.setVisible(bool(left))
        self.stop.setText(f"Stop waiting ({span_words(left, self.fight.pack.round_seconds)} to go)")

    def _by_player(self, prompt: Prompt) -> bool:
        return is_players_roll(self.fight.pack, self.fight.encounter, prompt)

    def _show_prompt(self, prompt: Prompt) -> None:
        who = self.fight.encounter.find(prompt.scope.actor)
        self.title.say(f"{who.name}: {prompt.title}" if who else prompt.title)
        self.detail.say("  ·  ".join(filter(None, (prompt.detail, narration.prompt_words(prompt)))))
        self.place.setText(f"{len(self._known)} waiting")
        words, hint = invitation(prompt, self._by_player(prompt))
        self.dice.setPlaceholderText(words)
        self.dice.setToolTip(tip(hint))
        with_totals = self._has_room_for_totals(prompt)
        offers = [self._outcome(prompt, option, with_totals) for option in prompt.options]
        margin = self.fight.pack.dice.margin
        if margin and prompt.against is not None:
            ask = partial(self._ask_margin, prompt.id, prompt.against, place=len(offers))
            offers.append(Offer(f"{margin}…", ask, hint=f"Give the {margin} that was called out"))
        self.choices.present(offers if prompt.sides or prompt.counts else self._fitted(offers))

    def _fitted(self, offers: list[Offer]) -> list[Offer]:
        """Names are never cut short. Those that find no room go into a menu."""
        room = self.width() - 2 * PAD
        if self.answers.direction() == QBoxLayout.Direction.LeftToRight:
            room -= self.rolling.sizeHint().width() + self.skip.sizeHint().width()
        ends = list(accumulate(width_of(each.shown[:40], BODY - 1) + OUTCOME_MARGIN + 4 for each in offers))
        if not ends or ends[-1] <= room:
            return offers
        count = sum(end <= room - MORE_WIDTH for end in ends)
        return [*offers[:count], Offer(f"{len(offers) - count} more…", partial(self._offer_rest, offers[count:]))]

    def _offer_rest(self, offers: list[Offer]) -> None:
        menu = Menu(self)
        for each in offers:
            menu.offer(each.shown, each.act)
        menu.pop_under(self.choices.buttons[len(self.choices.offers) - 1])

    def _offer_enter(self) -> None:
        self.enter.setVisible(bool(self.prompt and (self.prompt.each or self.dice.text())))

    def _ask_margin(self, prompt: str, against: int, place: int) -> None:
        def answer(margin: int) -> None:
            self.fight.send(commands.Answer(prompt, total=against + margin))

        margin_menu(self, self.fight.pack.dice.margin, answer).pop_under(self.choices.buttons[place])

    def _has_room_for_totals(self, prompt: Prompt) -> bool:
        """An outcome's name matters more than the totals that give it."""
        if self._compact:
            return False
        needed = sum(width_of(_with_totals(option), BODY - 1) + OUTCOME_MARGIN for option in prompt.options)
        return needed <= self.width() - self.rolling.sizeHint().width() - self.skip.sizeHint().width() - 2 * PAD

    def _outcome(self, prompt: Prompt, option: Outcome, with_totals: bool) -> Offer:
        answer = partial(self.fight.send, commands.Answer(prompt.id, outcome=option.id))
        hint = f"{_with_totals(option)}: {outcome_hints(prompt)[option.id]}".strip(": ")
        if not prompt.sides and not prompt.each and not prompt.counts:
            return Offer(option.label, answer, hint, f"{prompt.options.index(option) + 1}. {option.label}")
        return Offer(option.label, answer, hint, _with_totals(option) if with_totals else "")

    def _enter_dice(self) -> None:
        prompt, text = self.prompt, self.dice.text().strip()
        if prompt is None or not text:
            return
        if wanted := unfinished(text, prompt, self._by_player(prompt)):
            self.dice.setText(f"{text} ")
            self.fight.replied.emit(Reply(False, (wanted,)))
        else:
            from tablecompanion.language.roll_verbs import read_entry  # A launch does not wait for it.

            self.fight.send(partial(read_entry, text, prompt, takes_total(prompt, self._by_player(prompt))))

    def _keyed(self) -> None:
        """The keypad enters the last die at once, and a first number too high for a die, which is a total."""
        if not self.prompt or self.prompt.each:
            return
        *earlier, last = self.dice.text().split()
        sides = self.prompt.sides
        if len(earlier) + 1 >= len(sides) or int(last) > sides[len(earlier)]:
            self._enter_dice()
            self.dice.clear()

    def roll_for_me(self) -> None:
        self.fight.send(commands.Answer(self.prompt.id if self.prompt else ""))

    def skip_prompt(self) -> None:
        self.fight.send(commands.Skip(self.prompt.id if self.prompt else ""))

    def _offer_habit(self) -> None:
        if prompt := self.prompt:
            menu = Menu(self)
            habit = commands.Batch((commands.AutoRoll(prompt.kind, True), commands.Answer(prompt.id)))
            menu.offer(
                f"Roll now and from now on: {prompt_kinds(self.fight.pack)[prompt.kind]}",
                partial(self.fight.send, habit),
            )
            menu.pop_under(self.more)
