"""All that the players' screen is told. Secrets are stripped first, and everything else is derived afterwards."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core import order
from tablecompanion.core.cards import bars_of, chips_of, stat_of
from tablecompanion.core.faces import Bar, Chip, Stat
from tablecompanion.core.formula import holds
from tablecompanion.core.pack import Colour
from tablecompanion.core.rules import Rules
from tablecompanion.core.state import PLAYERS, Combatant, Encounter, End, Mark, Turn


class PlayerCard(Struct, frozen=True):
    """The players' own side has `bars`; the others have a word for their `health`."""

    name: str
    side: str
    out: bool
    active: bool
    done: bool
    health: str
    bars: tuple[Bar, ...]
    chips: tuple[Chip, ...]
    stats: tuple[Stat, ...]
    colour: Colour


class PlayerView(Struct, frozen=True):
    title: str = ""
    round: int = 0
    active: str | None = None
    up_next: str | None = None
    cards: tuple[PlayerCard, ...] = ()


def player_view(rules: Rules, encounter: Encounter) -> PlayerView:
    public = _stripped(encounter)
    active = public.find(public.turn.active)
    cards = tuple(_card(rules, public, each) for each in order.in_order(rules, public))
    return PlayerView(
        public.title, public.turn.round, active.name if active else None, order.up_next(rules, public), cards
    )


def _stripped(encounter: Encounter) -> Encounter:
    visible = {each.id for each in encounter.combatants if not each.secret}

    def public(mark: Mark) -> Mark:
        unseen_source = mark.source and mark.source not in visible
        if unseen_source or (mark.end.anchor and mark.end.anchor not in visible):
            return replace(mark, source="", origin="", end=End())
        return mark

    def without_secrets(combatant: Combatant) -> Combatant:
        marks = tuple(public(mark) for mark in combatant.marks if not mark.secret)
        return combatant if marks == combatant.marks else replace(combatant, marks=marks)

    turn = encounter.turn
    return Encounter(
        encounter.id,
        encounter.game,
        encounter.title,
        tuple(without_secrets(each) for each in encounter.combatants if each.id in visible),
        Turn(turn.round, turn.shown_active, turn.shown_side),
        encounter.clock,
        values=encounter.values,
    )


def _card(rules: Rules, public: Encounter, combatant: Combatant) -> PlayerCard:
    sheet, own = rules.sheet(combatant), combatant.side == PLAYERS or rules.pack.open_table
    chips = chips_of(sheet, public)
    if not own:
        # The reason for a derived condition quotes the numbers behind it, and so may its count.
        chips = tuple(replace(chip, why="", count=0) if sheet.held[chip.id].derived else chip for chip in chips)
    if combatant.out:
        health = rules.pack.kinds[combatant.kind].out.capitalize()
    elif own or combatant.player_tracked:
        health = ""
    else:
        health = next((each.word for each in rules.pack.health_words if holds(each.when, sheet.names)), "")
    mover = order.leader_of(public, combatant) or combatant
    active = mover.id == public.turn.active
    done = not active and mover.acted >= order.turns_of(rules, public, mover)
    bars = bars_of(sheet) if own else ()
    stats = tuple(stat_of(sheet, key) for key in rules.pack.defences if rules.pack.open_table)
    return PlayerCard(
        combatant.name,
        combatant.side,
        combatant.out,
        active,
        done,
        health,
        bars,
        () if combatant.out else chips,
        stats,
        order.side_colour(public, combatant.side),
    )
