"""The strip above the board: the roll or choice that is waiting, or else whose turn it is."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from tablecompanion.core.derived import turn_orders
from tablecompanion.core.derived.ends import span_words
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.prompts import prompt_kinds
from tablecompanion.core.model import commands
from tablecompanion.core.model.state import Outcome, Prompt
from tablecompanion.language import narration
from tablecompanion.language.fight_verbs import read_entry
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.double_clicks import REPEATS
from tablecompanion.ui.controls.editors import add_keypad, number_menu, text_field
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
    set_look,
    tip,
)
from tablecompanion.ui.drawing.paint import width_of
from tablecompanion.ui.drawing.theme import BODY, PAD
from tablecompanion.ui.gm.bars import turn_offers
from tablecompanion.ui.gm.table.card_menus import offer_turns

HEIGHT = 66
NAMES_OFFERED, NAME_WIDTH = 8, 86
DICE_WIDTH, CHOICE_WIDTH = 156, 122
OUTCOME_MARGIN = 16
MARGINS = range(-10, 15)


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

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.prompt: Prompt | None = None
        self._compact = False
        self._known: tuple[Prompt, ...] = ()
        self.title, self.detail, self.place = Clipped("strong"), Clipped("muted"), label(look="small")
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        earlier = button("Previous", partial(self.turn_page, -1), "link", hint="The previous prompt")
        later = button("Next", partial(self.turn_page, 1), "link", hint="The next prompt (Shift+F4)")
        for control in (earlier, later):
            control.setProperty(REPEATS, True)
        self.pager = holder(row(earlier, self.place, later, gap=3))
        self.deeds, self.choices = Offers(), Offers()
        self.dice = text_field("Dice on the table")
        self.dice.returnPressed.connect(self._enter_dice)
        add_keypad(self.dice, self._keyed, lambda: f"{self.dice.text()} ".lstrip())
        self.roll = button("Roll for me", self.roll_for_me, "main", hint="The app rolls (Ctrl+R)")
        self.more = button("Always roll…", self._offer_habit, "link", hint="Have the app roll these without asking")
        self.enter = button("Enter", self._enter_dice)
        self.dice.textChanged.connect(self._offer_enter)
        self.rolling = holder(row(self.dice, self.enter, self.roll, None, gap=4))
        self.stop = button("Stop waiting", partial(fight.send, commands.StopWaiting()), "flat")
        self.skip = button("Skip", self.skip_prompt, hint="Apply nothing")
        self.offers = offers = holder(row(self.deeds, self.choices, None, gap=12))
        offers.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.title, self.detail, self.stop, self.more, self.pager, gap=10, grow=self.detail)
        self.answers = row(offers, row(self.rolling, self.skip, gap=4), gap=4, grow=offers)
        frame(self, column(top, self.answers, gap=2), down=4)
        fight.changed.connect(self.refresh)

    def fit(self, compact: bool) -> None:
        self._compact = compact
        self.answers.setDirection(QBoxLayout.Direction.TopToBottom if compact else QBoxLayout.Direction.LeftToRight)
        self.setMinimumHeight(HEIGHT)
        self.setMaximumHeight(2 * HEIGHT if compact else HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() // NAME_WIDTH != event.oldSize().width() // NAME_WIDTH:
            self.refresh()

    def refresh(self) -> None:
        if not self.fight.is_open:
            return
        prompts = self.fight.encounter.prompts
        # What an answer leads to comes next, ahead of older prompts about others.
        new = [each for each in prompts if each not in self._known]
        self._known = prompts
        if self.prompt in prompts:
            self._show(self.prompt)
        elif new:
            self._show(new[0])
        else:
            self._show(prompts[0] if prompts else None)

    def turn_page(self, by: int) -> None:
        if self.prompt:
            prompts = self.fight.encounter.prompts
            self._show(prompts[(prompts.index(self.prompt) + by) % len(prompts)])

    def _show(self, prompt: Prompt | None) -> None:
        if prompt != self.prompt:
            self.dice.clear()
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        if prompt is None and self.window().focusWidget() is self.dice:
            self.answered.emit()  # Or Qt would hand the keyboard, and the next Enter, to some button.
        self.prompt = prompt
        self._show_controls(prompt)
        if prompt is None:
            self._show_turn()
            return
        self._show_prompt(prompt)
        if had_focus:
            self.take_focus()

    def _show_controls(self, prompt: Prompt | None) -> None:
        set_look(self, "asking" if prompt else "panel")
        self.pager.setVisible(len(self.fight.encounter.prompts) > 1)
        self.rolling.setVisible(prompt is not None)
        self._offer_enter()
        rolled = bool(prompt and prompt.sides)
        self.roll.setVisible(rolled)
        self.more.setVisible(rolled and not self._compact)
        left = self.fight.encounter.waiting
        self.stop.setVisible(bool(left))
        self.stop.setText(f"Stop waiting ({span_words(left, self.fight.pack.round_seconds)} to go)")
        self.skip.setVisible(prompt is not None)

    def _show_prompt(self, prompt: Prompt) -> None:
        prompts = self.fight.encounter.prompts
        who = self.fight.encounter.find(prompt.scope.actor)
        self.title.say(f"{who.name}: {prompt.title}" if who else prompt.title)
        self.detail.say("  ·  ".join(filter(None, (prompt.detail, narration.prompt_words(prompt)))))
        self.place.setText(f"{prompts.index(prompt) + 1} of {len(prompts)}")
        self._invite(prompt)
        self.deeds.hide()
        with_totals = self._has_room_for_totals(prompt)
        offers = [self._outcome(prompt, option, with_totals) for option in prompt.options]
        margin = self.fight.pack.dice.margin
        if margin and prompt.against is not None:
            ask = partial(self._ask_margin, prompt.id, prompt.against, place=len(offers))
            offers.append(Offer(f"{margin}…", ask, hint=f"Give the {margin} that was called out"))
        self.choices.present(offers)

    def _invite(self, prompt: Prompt) -> None:
        hint = tip("Each die, largest first, then Enter.", "=17 gives the total, bonuses included.")
        if prompt.each:
            words = "Type totals: 5,3,7" if prompt.kind == "damage" else "Type a number"
        elif len(prompt.sides) > 1:
            words = "Dice or total"
        elif prompt.sides:
            words = f"Type your d{prompt.sides[0]}"
        else:
            words = f"Type 1 to {len(prompt.options)}"
            hint = tip("The number of an answer, then Enter.")
        self.dice.setPlaceholderText(words)
        self.dice.setToolTip(hint)
        self.dice.setFixedWidth(DICE_WIDTH if prompt.sides or prompt.each else CHOICE_WIDTH)

    def _offer_enter(self) -> None:
        self.enter.setVisible(bool(self.prompt and (self.prompt.each or self.dice.text())))

    def _ask_margin(self, prompt: str, against: int, place: int) -> None:
        def answer(margin: int) -> None:
            self.fight.send(commands.Answer(prompt, total=against + margin))

        number_menu(self, self.fight.pack.dice.margin, answer, MARGINS).pop_under(self.choices.buttons[place])

    def _has_room_for_totals(self, prompt: Prompt) -> bool:
        """An outcome's name matters more than the totals that give it."""
        if self._compact:
            return False
        needed = sum(width_of(_with_totals(option), BODY - 1) + OUTCOME_MARGIN for option in prompt.options)
        return needed <= self.width() - self.rolling.sizeHint().width() - self.skip.sizeHint().width() - 2 * PAD

    def _outcome(self, prompt: Prompt, option: Outcome, with_totals: bool) -> Offer:
        answer = partial(self.fight.send, commands.Answer(prompt.id, outcome=option.id))
        hint = f"{_with_totals(option)}: {option.text}".strip(": ")
        if not prompt.sides and not prompt.each:
            return Offer(option.label, answer, hint, f"{prompt.options.index(option) + 1}. {option.label}")
        return Offer(option.label, answer, hint, _with_totals(option) if with_totals else "")

    def _show_turn(self) -> None:
        fight = self.fight
        side = turn_orders.up_next(fight.rules, fight.encounter)
        ready = turn_orders.next_in_line(fight.rules, fight.encounter)
        self.title.say(narration.standing(fight.rules, fight.encounter))
        self.detail.say(fight.active.note if fight.active else turn_offers.secrecy_warning(fight, side))

        deeds = turn_offers.action_offers(fight, self)
        self.deeds.present(deeds)
        self.deeds.setVisible(bool(deeds))

        offers = [] if fight.encounter.turn.round else turn_offers.opening_offers(fight)
        room = max(2, min(NAMES_OFFERED, self.width() // NAME_WIDTH - 1) - len(deeds) * 3 // 2)
        if len(ready) <= room:
            offers += [turn_offers.turn_offer(fight, each) for each in ready]
        else:
            offers += [turn_offers.turn_offer(fight, each) for each in ready[: room - 1]]
            last = len(offers)
            offers.append(Offer(f"All {len(ready)}…", lambda: offer_turns(fight, self.choices.buttons[last])))
        self.choices.present(offers, turn_offers.lead_in(fight, side, bool(ready)))

    def take_focus(self) -> None:
        if self.prompt:
            self.dice.setFocus()
        elif shown := [each for each in (*self.deeds.buttons, *self.choices.buttons) if each.isVisible()]:
            shown[0].setFocus()

    def _enter_dice(self) -> None:
        if self.prompt and self.dice.text().strip():
            self.fight.send(partial(read_entry, self.dice.text(), self.prompt))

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
