"""The menu of a card, or of several."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from tablecompanion.core.derived.recipes import has_choices, recipe_of
from tablecompanion.core.derived.secrets import is_open
from tablecompanion.core.derived.turn_orders import next_in_line
from tablecompanion.core.model import commands
from tablecompanion.core.model.campaign_commands import Keep, SetPicture
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.views.cards import Card
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import number_menu
from tablecompanion.ui.controls.file_dialogs import ask_for_file
from tablecompanion.ui.controls.widgets import Menu
from tablecompanion.ui.drawing.art import token_icon
from tablecompanion.ui.drawing.pictures import BACKDROP, FILES, PORTRAIT, for_keeping
from tablecompanion.ui.gm import forms
from tablecompanion.ui.gm.table import ability_menus, giving
from tablecompanion.ui.gm.table.chip_menus import fill_chip_menu


def edit(fight: Fight, parent: QWidget, who: str) -> None:
    forms.CombatantForm(fight, parent, who).show()


def choose_picture(fight: Fight, parent: QWidget, who: tuple[str, ...]) -> None:
    """A portrait, or with nobody the curtain's picture."""
    if name := ask_for_file(parent, "Choose a picture", FILES):
        fight.send(lambda: SetPicture(who, for_keeping(Path(name), PORTRAIT if who else BACKDROP)))


def offer_turns(fight: Fight, under: QWidget) -> None:
    menu = Menu(under)
    for each in next_in_line(fight.rules, fight.encounter):
        menu.offer(each.group or each.name, partial(fight.give_turn, each.id))
    if menu.isEmpty():
        menu.note("Nobody can act")
    menu.pop_under(under)


def card_menu(fight: Fight, parent: QWidget) -> Menu:
    menu, cards, who = Menu(parent), fight.selected, fight.selected_ids
    if not cards:
        menu.offer("Add combatants…", lambda: forms.open_add(fight, parent))
        return menu
    if len(cards) == 1:
        ability_menus.fill(menu, fight, who[0])
        _turn_items(menu, fight, cards[0])
        for chip in cards[0].chips:
            name = f"{chip.name} (pending)" if chip.pending else chip.name
            fill_chip_menu(menu.branch(name, token_icon(chip.token)), fight, who[0], chip)
    else:
        menu.offer("A check or save from each…", partial(fight.browsing.emit, who, ""))
        _clearing_items(menu.branch("Clear from all"), fight, cards)
    giving.fill_give_menu(menu.branch("Give a condition"), fight, parent, who)
    menu.offer("Quick label…", lambda: forms.LabelForm(fight, parent, who).show())
    menu.offer("Counter or limited use…", lambda: forms.CounterForm(fight, parent, who).show())
    menu.addSeparator()
    _secrecy_items(menu, fight, cards)
    if len(cards) == 1 and not cards[0].secret and not is_open(fight.pack, cards[0].side):
        _display_items(menu, fight, cards[0])
    menu.offer("Portrait…", partial(choose_picture, fight, parent, who))
    if any(card.portrait for card in cards):
        menu.offer("Remove the portrait", partial(fight.send, SetPicture(who, b"")))
    tracked = all(card.player_tracked for card in cards)
    menu.offer(
        "Player keeps their own sheet",
        partial(fight.send, commands.Edit(who, player_tracked=not tracked)),
        checked=tracked,
    )
    out = all(card.out for card in cards)
    menu.offer("Revive" if out else "Mark as out of the fight", partial(fight.send, commands.Edit(who, out=not out)))
    menu.addSeparator()
    if len(cards) == 1:
        menu.offer("Edit…", partial(edit, fight, parent, who[0]))
    if _built_alike(fight, who):
        menu.offer("Tier and templates…", lambda: forms.BuildForm(fight, parent, who).show())
    keeping = menu.branch("Keep")
    keeping.offer("In the party", partial(fight.send, Keep(who, True)), checked=all(card.in_party for card in cards))
    keeping.offer("In the library", partial(fight.send, Keep(who, False)))
    _group_items(menu, fight, cards)
    later = menu.branch("Hold back as a reinforcement")
    later.offer("On call", partial(fight.send, commands.HoldBack(who, ON_CALL)))
    for number in range(fight.encounter.turn.round + 1, fight.encounter.turn.round + 9):
        later.offer(f"Until round {number}", partial(fight.send, commands.HoldBack(who, number)))
    menu.offer("Duplicate", partial(fight.send, commands.Duplicate(who)))
    menu.offer("Remove", partial(fight.send, commands.Remove(who)))
    return menu


def _built_alike(fight: Fight, who: tuple[str, ...]) -> bool:
    """Whether the builder has anything to offer them, and can offer them all the same."""
    chosen = [each for each in map(fight.encounter.find, who) if each]
    if len({(each.kind, recipe_of(fight.pack, each)) for each in chosen}) != 1:
        return False
    return has_choices(fight.pack, fight.rules.designs, chosen[0])


def _clearing_items(menu: Menu, fight: Fight, cards: tuple[Card, ...]) -> None:
    who = tuple(card.id for card in cards)
    chips = [chip for card in cards for chip in card.chips]
    clearable = {chip.id: chip for chip in chips if not chip.token.hollow and not chip.pending}
    for chip in clearable.values():
        menu.offer(chip.name, partial(fight.send, commands.Take(who, chip.id)), token_icon(chip.token))
    menu.setEnabled(bool(clearable))


def _secrecy_items(menu: Menu, fight: Fight, cards: tuple[Card, ...]) -> None:
    who = tuple(card.id for card in cards)
    secret = all(card.secret for card in cards)
    words = "Reveal to the players" if secret else "Keep secret from the players"
    menu.offer(words, partial(fight.send, commands.Edit(who, secret=not secret)))
    until_turn = all(card.shows_on_turn for card in cards)
    toggled = commands.Edit(who, secret=True, shows_on_turn=not until_turn)
    menu.offer("Secret until its first turn", partial(fight.send, toggled), checked=until_turn)


def _display_items(menu: Menu, fight: Fight, card: Card) -> None:
    shown = fight.encounter.spotlight == card.id
    showing = commands.ShowStatistics("" if shown else card.id)
    menu.offer("Show the players its statistics", partial(fight.send, showing), checked=shown)
    combatant = fight.encounter.find(card.id)
    seen = {each.name: each.boss for each in fight.session.player_view().others}
    boss = combatant is not None and seen.get(combatant.public_name, bool(combatant.boss))
    menu.offer("Show it as a boss", partial(fight.send, commands.Edit((card.id,), boss=not boss)), checked=boss)


def _group_items(menu: Menu, fight: Fight, cards: tuple[Card, ...]) -> None:
    who = tuple(card.id for card in cards)
    word = fight.pack.group_name.lower()
    group = cards[0].group
    if group and not cards[0].composite:
        verb = "Fold" if group in fight.unfolded else "Unfold"
        menu.offer(f"{verb} {group}", partial(fight.toggle_fold, group))
    if any(card.group for card in cards):
        menu.offer(f"Leave the {word}", partial(fight.send, commands.Edit(who, group="")))
    elif len(cards) > 1:
        menu.offer(f"Form a {word}", partial(fight.send, commands.FormGroup(who)))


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
    combatant = fight.encounter.find(card.id)
    current = combatant.acts_with if combatant and card.acts_with else ""
    owners = {each.id: each.name for each in fight.cards.rows if each.id != card.id and each.turns}
    for owner, name in ({"": "Nobody else"} | owners).items():
        sharing = commands.Edit((card.id,), acts_with=owner)
        shared.offer(name, partial(fight.send, sharing), checked=owner == current)


def set_rank(fight: Fight, parent: QWidget, who: str) -> None:
    key = fight.pack.rank_by[0]
    menu = number_menu(parent, fight.pack.values[key].name, lambda rank: fight.send(commands.Edit((who,), {key: rank})))
    menu.pop(QCursor.pos())
