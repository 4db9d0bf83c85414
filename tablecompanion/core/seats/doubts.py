"""Whether a seat's command can go ahead, or must wait for the GM because of something that the seat cannot know."""

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight import engine
from tablecompanion.core.fight.play import NeedsDice
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.state import Encounter
from tablecompanion.core.seats.ruling import Ruling
from tablecompanion.core.views.player_view import PlayerView, player_view


def _tried(rules: Rules, encounter: Encounter, command: Command) -> Encounter | None:
    """None if it comes to a roll of the app's, which a trial cannot make."""
    try:
        return engine.execute(rules, encounter, command, None).encounter
    except NeedsDice:
        return None


def _seen(rules: Rules, encounter: Encounter | None) -> PlayerView | None:
    return player_view(rules.at(encounter), encounter) if encounter else None


def doubt_about(rules: Rules, encounter: Encounter, ruling: Ruling) -> str:
    """Why the GM must settle it, in words for the GM alone. It is empty if nothing is in the way."""
    if ruling.doubt:
        return ruling.doubt
    try:
        after = _tried(rules, encounter, ruling.command)
    except Refusal as refusal:
        return str(refusal)
    parties = [each for each in map(encounter.find, ruling.parties) if each]
    hidden = {each.id: tuple(mark for mark in each.marks if not mark.secret) for each in parties}
    if all(hidden[each.id] == each.marks for each in parties):
        return ""
    plain = tuple(replace(each, marks=hidden[each.id]) if each.id in hidden else each for each in encounter.combatants)
    try:
        same = _seen(rules, after) == _seen(rules, _tried(rules, replace(encounter, combatants=plain), ruling.command))
    except Refusal:
        same = False
    return "" if same else "A secret condition changes what comes of it"
