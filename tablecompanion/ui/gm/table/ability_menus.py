"""The part of a card's menu that uses and edits its abilities."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablecompanion.core.derived.budget import is_counted
from tablecompanion.core.views.deeds import Deed, answers_to_hit, own_deeds, reaction_deeds, reactions_left
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.widgets import Menu, tip
from tablecompanion.ui.gm import forms

MOST_AT_THE_TOP = 6


def edit_ability(fight: Fight, parent: QWidget, who: str, name: str = "") -> None:
    forms.AbilityForm(fight, parent, who, name).show()


def offer_ready_made(fight: Fight, parent: QWidget, who: str) -> None:
    forms.LearnForm(fight, parent, (who,)).show()


def edit_actions(fight: Fight, parent: QWidget, who: str) -> None:
    forms.ActionListForm(fight, parent, who).show()


def _offer(menu: Menu, fight: Fight, deed: Deed) -> None:
    words = f"{deed.name} (barred)" if deed.barred else deed.name
    menu.offer(words, partial(fight.deed_chosen.emit, deed)).setToolTip(tip(deed.barred, deed.text))


def fill(menu: Menu, fight: Fight, who: str) -> None:
    """Reactions come first, as they are wanted in a hurry."""
    sheet = fight.sheet(who)
    if sheet is None:
        return
    for name, answer in answers_to_hit(fight.rules, fight.encounter, who).items():
        menu.offer(f"{name} against that hit", partial(fight.send, answer))
    reactions = reaction_deeds(fight.encounter, sheet)
    if reactions and is_counted(fight.pack, fight.encounter, sheet.combatant.side):
        menu.note(f"Left: {reactions_left(sheet)}")
    place = menu.branch("Reactions") if len(reactions) > MOST_AT_THE_TOP else menu
    for deed in reactions:
        _offer(place, fight, deed)
    using = menu.branch("Use")
    for deed in own_deeds(sheet):
        _offer(using, fight, deed)
    using.offer("Any action or roll…", partial(fight.browsing.emit, (who,), ""))
    editing = menu.branch("Abilities")
    editing.offer("New ability…", partial(edit_ability, fight, menu.owner, who))
    if fight.rules.ready_made:
        editing.offer("Ready-made abilities…", partial(offer_ready_made, fight, menu.owner, who))
    for ability in sheet.combatant.attacks:
        editing.offer(f"Edit {ability.name}…", partial(edit_ability, fight, menu.owner, who, ability.name))
    if fight.pack.action_flags:
        editing.offer("Edit its actions…", partial(edit_actions, fight, menu.owner, who))
    menu.addSeparator()
