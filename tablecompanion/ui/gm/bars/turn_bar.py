"""The strip above the board: whose turn it is, what is left of it, what they can do, and who can go next."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.derived import turn_orders
from tablecompanion.core.derived.budget import allowances, is_counted
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.prompts import RANK
from tablecompanion.core.model.commands import SetBudget
from tablecompanion.core.views.deeds import MANY, Deed, put_forward
from tablecompanion.language import narration
from tablecompanion.models.planner import Planner
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.offers import Offer, Offers
from tablecompanion.ui.controls.widgets import Clipped, chain_tabs, column, empty, frame, holder, row, shortened
from tablecompanion.ui.drawing.paint import width_of
from tablecompanion.ui.drawing.theme import BODY
from tablecompanion.ui.gm.bars import turn_offers
from tablecompanion.ui.gm.bars.deed_buttons import DEED_HEIGHT, DeedButton, SlotButton, deed_width
from tablecompanion.ui.gm.table.card_menus import offer_turns

HEIGHT = 82
SECOND_LINE = DEED_HEIGHT + 3
BETWEEN = 5
NAME_MARGIN, LEAST_NAME = 17, 60
MORE = ("More…", "or type a name")


class DeedRow(QWidget):
    """As many deeds as fit, and then More. The buttons are placed by hand, which is quicker than a layout."""

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.planner, self.deeds = planner, list[Deed]()
        self.buttons: list[DeedButton] = []
        self.more = DeedButton()
        self.more.setParent(self)
        self.more.present(*MORE, with_own_keys("Every ability, action and roll (Ctrl+U)"))
        self.setFixedHeight(DEED_HEIGHT)
        planner.changed.connect(self._mark_chosen)

    def present(self, deeds: list[Deed]) -> None:
        if deeds != self.deeds:
            self.deeds = deeds
            self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        x, y, shown, last_line = 0, 0, 0, self.height() - DEED_HEIGHT
        for deed in self.deeds:
            aside = deed.why_not or deed.aside
            width = deed_width(deed.name, aside)
            if y < last_line and x + width > self.width():
                x, y = 0, y + SECOND_LINE
            if y >= last_line and x + width + BETWEEN + deed_width(*MORE) > self.width():
                break
            control = self._button(shown)
            control.present(deed.name, aside, f"{deed.barred}\n{deed.text}".strip(), bool(deed.barred))
            control.setGeometry(x, y, width, DEED_HEIGHT)
            control.show()
            x, shown = x + width + BETWEEN, shown + 1
        for control in self.buttons[shown:]:
            control.hide()
        if x + deed_width(*MORE) > self.width() and y < last_line:
            x, y = 0, y + SECOND_LINE
        self.more.setGeometry(x, y, deed_width(*MORE), DEED_HEIGHT)
        self._mark_chosen()

    def _button(self, at: int) -> DeedButton:
        if at == len(self.buttons):
            made = DeedButton()
            made.setParent(self)
            made.clicked.connect(partial(self._choose, at))
            self.buttons.append(made)
            for first, second in pairwise([self, *self.buttons, self.more]):
                QWidget.setTabOrder(first, second)
        return self.buttons[at]

    def _is_chosen(self, deed: Deed) -> bool:
        plan = self.planner.plan
        return plan is not None and (plan.deed.who, plan.deed.name, plan.deed.aside) == (
            deed.who,
            deed.name,
            deed.aside,
        )

    def _mark_chosen(self) -> None:
        for control, deed in zip(self.buttons, self.deeds, strict=False):
            control.mark(self._is_chosen(deed))

    def _choose(self, at: int, _: bool = False) -> None:
        if self._is_chosen(self.deeds[at]):
            self.planner.cancel()
        else:
            self.planner.fight.deed_chosen.emit(self.deeds[at])


class TurnBar(QFrame):
    grown = Signal(int)
    """It has gained or lost a second line, and is now this much taller than its least."""

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.planner, self.fight = planner, planner.fight
        self.who = ""
        """Whose deeds are on show: among those who share the turn, the last to be selected."""
        self.title, self.detail = Clipped("strong"), Clipped("muted")
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.slots: dict[str, SlotButton] = {}
        self.budget = row(gap=4)
        self.deeds, self.next, self.picks = DeedRow(planner), Offers(), Offers()
        self.deeds.more.clicked.connect(self.browse)
        self.between_turns = holder(row(self.picks, None))
        self.between_turns.setFixedHeight(DEED_HEIGHT)
        top = holder(row(self.title, self.budget, self.detail, self.next, gap=8, grow=self.detail))
        for part in (top, self.between_turns):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        frame(self, column(top, self.deeds, self.between_turns, gap=3, grow=top), down=4)
        self.setFixedHeight(HEIGHT)
        self.fight.changed.connect(self.refresh)
        self.fight.selection_changed.connect(self._follow_selection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def browse(self) -> None:
        self.fight.browsing.emit((self.who,), "")

    def _acting(self) -> str:
        selected = [card.id for card in self.fight.selected if card.active and not card.out]
        if len(selected) == 1 and not self.planner.picking:
            return selected[0]
        at = self.fight.cards.places.get(self.who)
        if at is not None and self.fight.cards.rows[at].active and not self.fight.cards.rows[at].out:
            return self.who
        active = self.fight.active
        if active and active.out:
            return next((card.id for card in self.fight.cards.rows if card.active and not card.out), active.id)
        return active.id if active else ""

    def _follow_selection(self) -> None:
        if self.fight.is_open and self._acting() != self.who:
            self.refresh()

    def refresh(self) -> None:
        fight = self.fight
        if not fight.is_open:
            return
        self._fit_height()
        self.who = self._acting()
        sheet, active = fight.sheet(self.who), fight.active
        title = narration.standing(fight.rules, fight.encounter)
        rolling = active is None and any(each.kind == RANK for each in fight.encounter.prompts)
        if rolling:
            title = "The first turn starts when everyone has rolled"
        elif sheet and active and (active.group or active.id != self.who):
            title = f"{title}: {sheet.combatant.name}"
        self.title.say(title if rolling else shortened(title, 40))
        side = turn_orders.up_next(fight.rules, fight.encounter)
        self.detail.say(_aside(sheet) if sheet else turn_offers.secrecy_warning(fight, side))
        self._show_budget(sheet)
        self.deeds.setVisible(sheet is not None)
        self.between_turns.setVisible(sheet is None)
        if sheet:
            self.deeds.present(put_forward(fight.rules, fight.encounter, sheet))
            taken = sum(each.sizeHint().width() + 4 for each in self.slots.values() if not each.isHidden())
            taken += int(width_of(_to_come(sheet), BODY))
            self._offer_turns(self.next, side, self.width() - width_of(self.title.text(), BODY, True) - taken - 50)
            self.picks.present(())
        elif rolling:
            self.picks.present(())
            self.next.present(())
        else:
            self._offer_turns(self.picks, side, self.width() - 30)
            self.next.present(())

    def _fit_height(self) -> None:
        """Where anyone has many abilities it keeps two lines for everyone, so that the cards never move."""
        crowded = any(len(each.attacks) > MANY for each in self.fight.encounter.combatants)
        extra = SECOND_LINE if crowded else 0
        if self.maximumHeight() != HEIGHT + extra:
            self.setFixedHeight(HEIGHT + extra)
            for part in (self.deeds, self.between_turns):
                part.setFixedHeight(DEED_HEIGHT + extra)
            self.grown.emit(extra)

    def _show_budget(self, sheet: Sheet | None) -> None:
        pack, has = self.fight.pack, {}
        if sheet and is_counted(pack, self.fight.encounter, sheet.combatant.side):
            has = {key: each for key, each in allowances(sheet).items() if each.total or each.left}
        if has and list(self.slots) != list(pack.budget):
            self._make_slots()
        for key, each in has.items():
            self.slots[key].present(pack.budget[key], each)
        for key, control in self.slots.items():
            control.setVisible(key in has)

    def _make_slots(self) -> None:
        """All at once, so that they stand in the game's order whichever is needed first."""
        empty(self.budget)
        self.slots = {key: SlotButton() for key in self.fight.pack.budget}
        for key, control in self.slots.items():
            control.clicked.connect(partial(self._spend, key))
            self.budget.addWidget(control)
        chain_tabs(self.title.parentWidget() or self)

    def _spend(self, slot: str, _: bool = False) -> None:
        has = self.slots[slot].has
        self.fight.send(SetBudget(self.who, slot, has.left - 1 if has.left else has.total))

    def _offer_turns(self, place: Offers, side: str | None, room: float) -> None:
        fight = self.fight
        ready = turn_orders.next_in_line(fight.rules, fight.encounter)
        lead = turn_offers.lead_in(fight, side, bool(ready))
        if place is self.next and lead:
            lead = "Next:"
        offers = [] if fight.encounter.turn.round else turn_offers.opening_offers(fight)
        if fight.encounter.finished:
            offers = [Offer("Summary and rests", fight.summing_up.emit), *offers]
            lead = "The scene is over."
        room -= width_of(lead, BODY) + sum(map(_width, offers))
        named = []
        for each in ready:
            offer = turn_offers.turn_offer(fight, each)
            room -= _width(offer)
            if room < (0 if each is ready[-1] else LEAST_NAME):
                break
            named.append(offer)
        offers += named
        if len(named) < len(ready):
            last = len(offers)
            offers.append(Offer(f"All {len(ready)}…", lambda: offer_turns(fight, place.buttons[last])))
        place.present(offers, lead)

    def take_focus(self) -> None:
        for control in (*self.next.buttons, *self.picks.buttons, *self.deeds.buttons):
            if control.isVisible():
                control.setFocus()
                return


def _to_come(sheet: Sheet) -> str:
    paid, free = sheet.combatant.attacks_paid, sheet.combatant.follow_ups
    if paid:
        return f"{counted(paid, 'attack')} to come"
    return f"Free attack: {listed(dict.fromkeys(free), 'or')}" if free else ""


def _aside(sheet: Sheet) -> str:
    return _to_come(sheet) or sheet.combatant.note


def _width(offer: Offer) -> float:
    return max(LEAST_NAME, width_of(offer.shown or offer.name, BODY - 1) + NAME_MARGIN)
