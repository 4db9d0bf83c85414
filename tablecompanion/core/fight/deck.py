"""Dealing the cards that order a round."""

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import match
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Answer


def card_for(play: Play, cards: tuple[str, ...], command: Answer) -> int:
    """Its place in the deck, counted from 1. Once every card is out, any can be dealt again."""
    held = {each.values.get(key) for each in play.encounter.combatants for key in play.pack.rank_by[:1]}
    places = range(1, len(cards) + 1)
    free = [place for place in places if place not in held] or list(places)
    if command.outcome:
        place = match(command.outcome, dict(zip(cards, places, strict=True)), "card")
    elif command.faces or command.total is not None:
        place = command.faces[0] if command.total is None else command.total
        limits.within(place, "A card's place in the deck", 1, len(cards))
    else:
        (drawn,) = play.roll(Dice((Pool(1, len(free)),)))
        return free[drawn - 1]
    if place not in free:
        raise Refusal(f"{cards[place - 1]} has already been dealt in this round")
    return place
