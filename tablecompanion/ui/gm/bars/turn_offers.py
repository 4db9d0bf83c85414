"""Who can go next, as the strip above the board offers it."""

from functools import partial

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.turn_orders import OPENING
from tablecompanion.core.model.commands import Batch, Do
from tablecompanion.core.model.state import Combatant
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.offers import Offer
from tablecompanion.ui.controls.widgets import shortened


def lead_in(fight: Fight, next_side: str | None, anyone_ready: bool) -> str:
    """The words in front of the names."""
    if not fight.encounter.turn.round:
        return "Who goes first?" if anyone_ready else "Press Start when everyone is here."
    if next_side:
        return f"{capital(next_side)} next:"
    return "Next:" if anyone_ready else ""


def turn_offer(fight: Fight, combatant: Combatant) -> Offer:
    name = combatant.group or combatant.name
    return Offer(name, partial(fight.give_turn, combatant.id), hint=f"Start {name}'s turn", shown=shortened(name, 16))


def opening_offers(fight: Fight) -> list[Offer]:
    """The actions with which a side can start the fight."""
    first_of_each_side = {card.side: card for card in reversed(fight.cards.rows) if not card.out}
    offers = []
    for side, card in first_of_each_side.items():
        for key in fight.pack.openers:
            action = fight.pack.actions[key]
            opening = Batch((Do((card.id,), key), OPENING))
            offers.append(Offer(f"{capital(side)}: {action.name}", partial(fight.send, opening), hint=action.text))
    return offers


def secrecy_warning(fight: Fight, next_side: str | None) -> str:
    """The players' screen counts no secret turn, so it can expect the other side."""
    if not next_side or not any(card.secret for card in fight.cards.rows):
        return ""
    told = fight.session.player_view().up_next
    if told in (None, next_side):
        return ""
    return f"To keep a secret, the players' screen says: {told} next"
