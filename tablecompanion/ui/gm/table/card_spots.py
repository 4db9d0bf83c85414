"""What pointing at a part of a card says, and what clicking it does."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tablecompanion.core.model.commands import Command, Edit, PutCounter
from tablecompanion.core.model.fields import read_field, whole_number
from tablecompanion.core.model.state import Counter
from tablecompanion.core.views.card_parts import Chip, Stat
from tablecompanion.core.views.cards import Card
from tablecompanion.models.fight import Fight
from tablecompanion.ui.cards.card_layout import Member, Number, Overflow, Pip, Spot, TurnPip
from tablecompanion.ui.controls.editors import add_keypad
from tablecompanion.ui.controls.widgets import Menu, tip
from tablecompanion.ui.gm.table import card_menus
from tablecompanion.ui.gm.table.chip_menus import fill_chip_menu


def turn_hint(card: Card, number: int) -> str:
    return tip(f"Start {card.name}'s turn" if number >= card.acted else "This turn is taken. Click to give it back")


def click_turn(fight: Fight, card: Card, number: int) -> None:
    if number >= card.acted:
        fight.give_turn(card.id)
    else:
        fight.send(Edit((card.id,), acted=card.acted - 1))


def _chip_title(chip: Chip) -> str:
    title = chip.name
    if chip.secret:
        title += " (secret)"
    if chip.pending:
        title += " (pending)"
    return title


def hint(card: Card, spot: Spot | None) -> str:
    match spot.part if spot else None:
        case TurnPip(number):
            return turn_hint(card, number)
        case Chip() as chip:
            return tip(_chip_title(chip), chip.effect, chip.why, chip.until)
        case Stat() as stat:
            return tip(f"{stat.name}: {stat.shown}", stat.why, "Double-click to overwrite")
        case Number(_, name, _):
            return tip(name, "Double-click to overwrite. +2 or -2 moves it")
        case Pip(pips, _):
            return tip(f"{pips.name}: {pips.left} of {pips.total}", "Double-click a pip to overwrite")
        case Counter() as counter:
            return tip(counter.name, "Click to change" if counter.box else "Click to overwrite. +2 or -2 moves it")
        case Member(member):
            return tip(
                member.name,
                *(f"{bar.name} {bar.now}/{bar.limit}" for bar in member.bars),
                *(chip.name for chip in member.chips),
            )
        case Overflow(names):
            return tip(*names)
    return tip(
        card.name,
        f"Players know it as {card.alias}" if card.alias else "",
        f"Acts on {card.acts_with}'s turn" if card.acts_with else "",
        card.note,
    )


def overwrites(spot: Spot) -> bool:
    return isinstance(spot.part, Number | Stat | Pip)


def on_click(fight: Fight, view: QWidget, card: Card, spot: Spot) -> Callable[[], None] | None:
    """Statistics answer only on a card that is already selected, so that selecting never overwrites one."""
    if isinstance(spot.part, Member | Overflow):
        return None  # The click selects the card, and the inspector then lists all that it has.
    if overwrites(spot) and fight.selected_ids != (card.id,):
        return None
    return lambda: _click(fight, view, card, spot)


def _click(fight: Fight, view: QWidget, card: Card, spot: Spot) -> None:
    below = view.mapToGlobal(spot.rect.bottomLeft().toPoint())
    match spot.part:
        case TurnPip(number):
            click_turn(fight, card, number)
        case Chip() as chip:
            fill_chip_menu(Menu(view), fight, card.id, chip).pop(below)
        case Pip(pips, number):
            fight.send(Edit((card.id,), {pips.value: number - 1 if number == pips.left else number}))
        case Counter(box=True) as counter:
            fight.send(PutCounter(card.id, replace(counter, value=1 - counter.value)))
        case Counter() as counter:
            _edit_counter(fight, view, card.id, spot.rect.toRect(), counter)
        case Number(value=key) | Stat(value=key):
            _edit_value(fight, view, card.id, spot.rect.toRect(), key)


def _edit_counter(fight: Fight, view: QWidget, who: str, over: QRect, counter: Counter) -> None:
    def recount(text: str) -> Command:
        base = counter.value if text.strip().startswith(("+", "-")) else 0
        return PutCounter(who, replace(counter, value=base + whole_number(text, counter.name)))

    InPlace(fight, view, who, over, name=counter.name, old=str(counter.value), read=recount)


def _edit_value(fight: Fight, view: QWidget, who: str, over: QRect, key: str) -> None:
    spec, sheet = fight.pack.values[key], fight.sheet(who)
    if sheet is None or spec.type == "words" or not spec.settable:
        card_menus.edit(fight, view, who)
        return

    def overwrite(text: str) -> Command:
        value, old = text.strip(), sheet.base[key]
        if value.startswith(("+", "-")) and spec.low >= 0 and isinstance(old, int):
            value = str(max(spec.low, old + whole_number(value, spec.name)))
        return Edit((who,), {key: read_field(spec, value, fight.pack)}, capped=True)

    InPlace(fight, view, who, over, name=spec.name, old=str(sheet.base[key]), read=overwrite)


class InPlace(QLineEdit):
    """An editor laid over a number. Enter or leaving it commits, and Escape does not."""

    def __init__(
        self, fight: Fight, view: QWidget, who: str, over: QRect, name: str, old: str, read: Callable[[str], Command]
    ) -> None:
        super().__init__(old, view)
        self.fight, self.old, self.read = fight, old, read
        self.done = False
        self._owner = fight.encounter.id, who
        fight.changed.connect(self._follow)
        self.setAccessibleName(name)
        self.setProperty("look", "small")
        self.setGeometry(min(max(0, over.center().x() - 36), view.width() - 72), over.center().y() - 12, 72, 24)
        add_keypad(self, self._commit)
        self.selectAll()
        self.show()
        self.setFocus()

    def _follow(self) -> None:
        """Once its card has gone, the same id could mean someone else."""
        encounter, who = self._owner
        if not self.fight.sheet(who) or self.fight.encounter.id != encounter:
            self._commit(keep=False)

    def _commit(self, keep: bool = True) -> None:
        if self.done:
            return
        self.done = True
        if self.hasFocus() and (view := self.parentWidget()):
            view.setFocus()
        self.hide()
        self.deleteLater()
        if keep and self.text().strip() not in ("", self.old):
            self.fight.send(lambda: self.read(self.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._commit(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._commit()
