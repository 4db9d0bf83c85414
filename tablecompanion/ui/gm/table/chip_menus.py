"""The menu of one condition on a card."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QCursor

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.ends import end_words, save_name, saves_of
from tablecompanion.core.derived.sheet import Held
from tablecompanion.core.model import commands
from tablecompanion.core.model.state import End, Mark, SaveEnd, Tether
from tablecompanion.core.views.card_parts import Chip
from tablecompanion.core.views.cards import mark_origin
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import number_menu
from tablecompanion.ui.controls.widgets import Menu
from tablecompanion.ui.gm.forms.end_choices import PLAIN, spans
from tablecompanion.ui.rules.menu import edit_condition


def fill_chip_menu(menu: Menu, fight: Fight, who: str, chip: Chip) -> Menu:
    sheet = fight.sheet(who)
    if sheet is None:
        return menu
    if fight.pack.pending_markers and chip.id in fight.pack.conditions:
        box = sheet.pending if chip.pending else sheet.held
        return _marker_items(menu, fight, who, chip, box[chip.id])
    held = sheet.held[chip.id]
    amend = partial(commands.Amend, (who,), chip.id)
    if held.marks or held.spec.counts:
        menu.offer(f"Clear {chip.name}", partial(fight.send, commands.Take((who,), chip.id)))
    for key in held.spec.offers:
        menu.offer(fight.pack.actions[key].name, partial(fight.take_action, who, key))
    if chip.count:
        counts = menu.branch(f"Count: {chip.count}")
        most = held.spec.stacks_to if held.marks else chip.count + 10
        for count in range(max(1, chip.count - 10), min(most, chip.count + 10) + 1):
            counts.offer(str(count), partial(fight.send, amend(count=count)), checked=count == chip.count)
    if len(held.marks) == 1:
        _mark_items(menu, fight, who, held.marks[0])
    else:
        for mark in held.marks:
            _source_branch(menu, fight, who, mark)
    if held.marks and held.marks[0].label:
        menu.offer("Make it a house rule…", partial(edit_condition, fight, menu.owner, chip.id, who))
    if not held.marks:
        menu.note(chip.why)
        for parent in held.implied_by:
            if sheet.held[parent].marks:
                menu.offer(f"Clear {sheet.held[parent].spec.name}", partial(fight.send, commands.Take((who,), parent)))
    return menu


def _source_branch(menu: Menu, fight: Fight, who: str, mark: Mark) -> None:
    """One of several applications of the same condition."""
    origin = mark_origin(fight.pack, mark, fight.encounter) or "Applied"
    _, until = end_words(mark.end, who, fight.encounter, fight.pack.round_seconds)
    branch = menu.branch(f"{origin}, until {until}")
    branch.offer("Clear just this", partial(fight.send, commands.Take((who,), mark.condition, mark=mark.id)))
    _mark_items(branch, fight, who, mark)


def _marker_items(menu: Menu, fight: Fight, who: str, chip: Chip, held: Held) -> Menu:
    """A marker on a console is counted and moved, and has no end of its own."""
    if not held.marks:
        menu.note(chip.why)
        return menu
    take = partial(commands.TakePending if chip.pending else commands.Take, (who,), chip.id)
    shift = partial(commands.Shift, (who,), chip.id, not chip.pending)
    other = "active" if chip.pending else "pending"
    if held.spec.stacks_to > 1:
        more = commands.Give((who,), chip.id, secret=chip.secret or fight.giving_secretly, active=not chip.pending)
        menu.offer("One more", partial(fight.send, more))
    if held.count > 1:
        menu.offer("One fewer", partial(fight.send, take(1)))
        menu.offer(f"Move one to {other}", partial(fight.send, shift(1)))
    menu.offer(f"Move to {other}", partial(fight.send, shift()))
    for mark in held.marks:
        if mark.note:
            menu.offer(
                f"Remove the one on {capital(mark.note)}",
                partial(fight.send, commands.Take((who,), chip.id, mark=mark.id)),
            )
    menu.offer(f"Remove all {chip.name}" if held.count > 1 else f"Remove {chip.name}", partial(fight.send, take()))
    if not chip.pending:
        for key in held.spec.offers:
            menu.offer(fight.pack.actions[key].name, partial(fight.take_action, who, key))
    return menu


def _save_items(menu: Menu, fight: Fight, mark: Mark, add: Callable[[End], object]) -> None:
    def ask_number(roll: str) -> None:
        number_menu(menu.owner, "Number to meet", lambda n: add(End(save=SaveEnd(roll, n)))).pop(QCursor.pos())

    if saves := saves_of(fight.pack):
        branch = menu.branch("It passes a save, at the end of its turn")
        for roll in saves:
            current = mark.end.save is not None and mark.end.save.roll == roll
            branch.offer(f"{save_name(fight.pack, roll)}…", partial(ask_number, roll), checked=current)


def _tether_items(menu: Menu, fight: Fight, who: str, mark: Mark, add: Callable[[End], object]) -> None:
    branch = menu.branch("Another condition ends")
    tethered = {(each.who, each.condition) for each in mark.end.tethers}
    for card in fight.cards.rows:
        for chip in card.chips:
            if chip.id in fight.pack.conditions and not card.out and (card.id, chip.id) != (who, mark.condition):
                end = End(tethers=(Tether(card.id, chip.id),))
                branch.offer(f"{chip.name} on {card.name}", partial(add, end), checked=(card.id, chip.id) in tethered)
    branch.setEnabled(not branch.isEmpty())


def _mark_items(menu: Menu, fight: Fight, who: str, mark: Mark) -> None:
    amend = partial(commands.Amend, (who,), mark.condition, (mark.id,))

    def ending(within: Menu, words: str, end: End) -> None:
        checked = end == (replace(mark.end, save=None, tethers=()) if end != End() else mark.end)
        within.offer(words, partial(fight.send, amend(end=end, also=end != End())), checked=checked)

    menu.addSeparator()
    menu.note("Lasts until")
    near = {each.id: each.name for each in (fight.encounter.find(who), fight.active) if each}
    for anchor, name in near.items():
        ending(menu, f"The end of {name}'s next turn", End("end", anchor, 1))
        ending(menu, f"The start of {name}'s next turn", End("start", anchor, 1))
    others = menu.branch("Another turn")
    for each in fight.encounter.combatants:
        if not each.out:
            branch = others.branch(each.name)
            for turns, which in ((1, "next turn"), (2, "second turn from now"), (3, "third turn from now")):
                ending(branch, f"The end of its {which}", End("end", each.id, turns))
                ending(branch, f"The start of its {which}", End("start", each.id, turns))
    later = menu.branch("Some time has passed")
    for words, end in spans(fight.pack.round_seconds).items():
        later.offer(words, partial(fight.send, amend(end=end, also=True)))
    _save_items(menu, fight, mark, lambda end: fight.send(amend(end=end, also=True)))
    _tether_items(menu, fight, who, mark, lambda end: fight.send(amend(end=end, also=True)))
    for words, end in PLAIN.items():
        ending(menu, words, end)
    menu.addSeparator()
    menu.offer("Secret", partial(fight.send, amend(secret=not mark.secret)), checked=mark.secret)
    for origin, name in fight.pack.origins.items():
        toggled = amend(origin="" if mark.origin == origin else origin)
        menu.offer(f"From {name.lower()}", partial(fight.send, toggled), checked=mark.origin == origin)
