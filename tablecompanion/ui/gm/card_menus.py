"""The menus of a card and of a chip."""

from functools import partial

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from tablecompanion.core import commands
from tablecompanion.core.cards import Card, mark_origin
from tablecompanion.core.durations import end_words
from tablecompanion.core.faces import Chip
from tablecompanion.core.order import next_in_line
from tablecompanion.core.state import End, Mark
from tablecompanion.models.fight import Fight
from tablecompanion.ui.art import token_icon
from tablecompanion.ui.gm import giving
from tablecompanion.ui.gm.action_form import take_action
from tablecompanion.ui.gm.combatant_form import CombatantForm
from tablecompanion.ui.gm.editors import number_menu
from tablecompanion.ui.gm.small_forms import CounterForm, LabelForm
from tablecompanion.ui.widgets import Menu


def edit(fight: Fight, parent: QWidget, who: str) -> None:
    CombatantForm(fight, parent, who).show()


def offer_turns(fight: Fight, under: QWidget) -> None:
    menu = Menu(under)
    for each in next_in_line(fight.rules, fight.encounter):
        menu.offer(each.name, partial(fight.give_turn, each.id))
    if menu.isEmpty():
        menu.note("Nobody can act")
    menu.pop(under.mapToGlobal(under.rect().bottomLeft()))


def card_menu(fight: Fight, parent: QWidget) -> Menu:
    menu, cards, who = Menu(parent), fight.selected, fight.selected_ids
    if not cards:
        menu.offer("Add combatants…", lambda: CombatantForm(fight, parent).show())
        return menu
    if len(cards) == 1:
        _turn_items(menu, fight, cards[0])
        for chip in cards[0].chips:
            fill_chip_menu(menu.branch(chip.name, token_icon(chip.token)), fight, who[0], chip)
    else:
        clearing = menu.branch("Clear from all")
        for chip in {chip.id: chip for card in cards for chip in card.chips if not chip.token.hollow}.values():
            clearing.offer(chip.name, partial(fight.send, commands.Take(who, chip.id)), token_icon(chip.token))
        clearing.setEnabled(not clearing.isEmpty())
    giving.fill_give_menu(menu.branch("Give a condition"), fight, parent, who)
    menu.offer("Quick label…", lambda: LabelForm(fight, parent, who).show())
    menu.offer("Counter or box…", lambda: CounterForm(fight, parent, who).show())
    menu.addSeparator()
    secret, tracked, out = (all(getattr(card, name) for card in cards) for name in ("secret", "player_tracked", "out"))
    hiding = commands.Edit(who, secret=not secret)
    menu.offer("Reveal to the players" if secret else "Keep secret from the players", partial(fight.send, hiding))
    menu.offer(
        "Player tracks this", partial(fight.send, commands.Edit(who, player_tracked=not tracked)), checked=tracked
    )
    menu.offer("Revive" if out else "Mark as out", partial(fight.send, commands.Edit(who, out=not out)))
    menu.addSeparator()
    if len(cards) == 1:
        menu.offer("Edit…", partial(edit, fight, parent, who[0]))
    menu.offer("Duplicate", partial(fight.send, commands.Duplicate(who)))
    menu.offer("Remove", partial(fight.send, commands.Remove(who)))
    return menu


def _turn_items(menu: Menu, fight: Fight, card: Card) -> None:
    if card.turns and (card.acted < card.turns or not card.active):
        menu.offer(f"Start {card.name}'s turn", partial(fight.give_turn, card.id))
    if card.turns and card.acted:
        menu.offer("Give back a turn", partial(fight.send, commands.Edit((card.id,), acted=card.acted - 1)))
    if fight.pack.rank_by:
        _order_items(menu.branch("Place in the order"), fight, card)
    menu.addSeparator()


def _order_items(menu: Menu, fight: Fight, card: Card) -> None:
    menu.offer(f"Set {fight.pack.values[fight.pack.rank_by[0]].name}…", lambda: set_rank(fight, menu.owner, card.id))
    menu.offer("Earlier", partial(fight.nudge, card.id, -1))
    menu.offer("Later", partial(fight.nudge, card.id, 1))
    shared = menu.branch("On the turn of")
    owners = {each.id: each.name for each in fight.cards.rows if each.id != card.id and each.turns}
    for owner, name in ({"": "Nobody else"} | owners).items():
        sharing = commands.Edit((card.id,), acts_with=owner)
        shared.offer(
            name, partial(fight.send, sharing), checked=name == card.acts_with or not (owner or card.acts_with)
        )


def set_rank(fight: Fight, parent: QWidget, who: str) -> None:
    key = fight.pack.rank_by[0]
    menu = number_menu(parent, fight.pack.values[key].name, lambda rank: fight.send(commands.Edit((who,), {key: rank})))
    menu.pop(QCursor.pos())


def fill_chip_menu(menu: Menu, fight: Fight, who: str, chip: Chip) -> Menu:
    sheet = fight.sheet(who)
    if sheet is None:
        return menu
    held = sheet.held[chip.id]
    amend = partial(commands.Amend, (who,), chip.id)
    if held.marks or held.spec.counts:
        menu.offer(f"Clear {chip.name}", partial(fight.send, commands.Take((who,), chip.id)))
    for key in held.spec.offers:
        menu.offer(fight.pack.actions[key].name, partial(take_action, fight, menu.owner, who, key))
    if chip.count:
        counts = menu.branch(f"Count: {chip.count}")
        most = held.spec.stacks_to if held.marks else chip.count + 10
        for count in range(max(1, chip.count - 10), min(most, chip.count + 10) + 1):
            counts.offer(str(count), partial(fight.send, amend(count=count)), checked=count == chip.count)
    if len(held.marks) == 1:
        _mark_items(menu, fight, who, held.marks[0])
    for mark in held.marks if len(held.marks) > 1 else ():
        until = end_words(mark.end, who, fight.encounter, fight.pack.round_seconds)[1]
        branch = menu.branch(f"{mark_origin(fight.pack, mark, fight.encounter) or 'Applied'}, until {until}")
        branch.offer("Clear just this", partial(fight.send, commands.Take((who,), chip.id, mark=mark.id)))
        _mark_items(branch, fight, who, mark)
    if not held.marks:
        menu.note(chip.why)
    for parent in () if held.marks else held.implied_by:
        if sheet.held[parent].marks:
            menu.offer(f"Clear {sheet.held[parent].spec.name}", partial(fight.send, commands.Take((who,), parent)))
    return menu


def _mark_items(menu: Menu, fight: Fight, who: str, mark: Mark) -> None:
    amend = partial(commands.Amend, (who,), mark.condition, (mark.id,))

    def ending(within: Menu, words: str, end: End) -> None:
        within.offer(words, partial(fight.send, amend(end=end)), checked=end == mark.end)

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
    spans = menu.branch("Some time has passed")
    for words, end in giving.spans(fight.pack.round_seconds).items():
        spans.offer(words, partial(fight.send, amend(end=end)))
    for words, end in giving.PLAIN.items():
        ending(menu, words, end)
    menu.addSeparator()
    menu.offer("Secret", partial(fight.send, amend(secret=not mark.secret)), checked=mark.secret)
    for origin, name in fight.pack.origins.items():
        toggled = amend(origin="" if mark.origin == origin else origin)
        menu.offer(f"From {name.lower()}", partial(fight.send, toggled), checked=mark.origin == origin)
