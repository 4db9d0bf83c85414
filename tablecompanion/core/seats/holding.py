"""Which combatants and prompts are a seat's own."""

from msgspec import Struct

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import folded
from tablecompanion.core.derived import secrets
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Combatant, Encounter, Prompt


class Claim(Struct, frozen=True, omit_defaults=True):
    """A character, from one encounter to the next. Where each side is a player's, it is a whole `side`.

    `place` is its encounter's id and its own there, by which it is still known after a change of name. Other campaigns
    use the same ids, and Undo frees them, so it is good only for as long as the character stays in view.
    """

    name: str
    side: str = ""
    place: tuple[str, str] = ("", "")


def claims_in(pack: Pack, public: Encounter) -> list[Claim]:
    """All that a player could ask for."""
    playable = [each for each in public.combatants if secrets.is_open(pack, each.side)]
    if pack.open_table:
        return [Claim(f"The {side}", side) for side in dict.fromkeys(each.side for each in playable)]
    return [Claim(each.name, place=(public.id, each.id)) for each in playable if not pack.kinds[each.kind].passing]


def claim_on(pack: Pack, encounter: Encounter, who: str) -> Claim:
    combatant = encounter.find(who)
    if combatant is None or combatant.secret or not secrets.is_open(pack, combatant.side):
        raise Refusal("A seat is for a character of the players' that they can see")
    if pack.open_table:
        return Claim(f"The {combatant.side}", combatant.side)
    return Claim(combatant.public_name, place=(encounter.id, who))


def _is_claimed(pack: Pack, public: Encounter, combatant: Combatant, claim: Claim) -> bool:
    if claim.side:
        return pack.open_table and combatant.side == claim.side
    if claim.place[0] == public.id and public.find(claim.place[1]):
        return combatant.id == claim.place[1]
    return folded(combatant.name) == folded(claim.name)


def own_combatants(pack: Pack, public: Encounter, claims: tuple[Claim, ...]) -> list[Combatant]:
    """Whatever shares a character's turn on its side, such as a drone, goes with it."""
    playable = [each for each in public.combatants if secrets.is_open(pack, each.side)]
    own = [each for each in playable if any(_is_claimed(pack, public, each, claim) for claim in claims)]
    leaders = {(each.id, each.side) for each in own}
    return own + [each for each in playable if (each.acts_with, each.side) in leaders and each not in own]


def own_prompts(encounter: Encounter, public: Encounter, own: list[Combatant]) -> list[Prompt]:
    ids = {each.id for each in own}
    return [
        prompt
        for prompt in encounter.prompts
        if prompt.audience == "all" and prompt.cue and (prompt.roller or prompt.scope.actor) in ids
        if not prompt.scope.target or public.find(prompt.scope.target)
    ]
