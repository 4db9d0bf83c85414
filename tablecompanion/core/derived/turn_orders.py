"""The ways in which a round can pass from one combatant to the next. A pack's `turn_order` names one of them."""

from tablecompanion.core.derived import order
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.commands import Command, EnterPhase, Finish, Next, Resolve, Start
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Combatant, Encounter, Place

OPENING = Start(grouped=True, rolled=True)
"""How the window starts a fight: only the players are asked for initiative."""


class TurnOrder:
    """Its defaults are those of an order in which the GM picks who acts."""

    runs_by_itself = False
    """Whether the next turn starts as soon as one ends. The players' marker then never stands empty."""

    counts_turns = True
    """Whether a combatant has only so many turns in a round."""

    def next_in_line(self, rules: Rules, encounter: Encounter) -> list[Combatant]:
        """Those who should be offered the next turn."""
        raise NotImplementedError

    def side_up_next(self, rules: Rules, encounter: Encounter) -> str | None:
        return None

    def announced_next(self, rules: Rules, encounter: Encounter) -> str | None:
        """Who the players are told is next."""
        return self.side_up_next(rules, encounter)

    def place_of(self, rules: Rules, combatant: Combatant) -> Place:
        """Where its turn comes in every round. It is empty if that is not fixed."""
        return ()

    def looks_finished(self, rules: Rules, visible: Encounter) -> bool:
        """Whether players would expect a new round, given only the combatants that they can see."""
        return False


class Sides(TurnOrder):
    """The sides alternate, and each picks who goes."""

    def next_in_line(self, rules: Rules, encounter: Encounter) -> list[Combatant]:
        side = self.side_up_next(rules, encounter) or next(iter(order.sides_of(encounter)), None)
        return [each for each in order.able(rules, encounter) if each.side == side]

    def side_up_next(self, rules: Rules, encounter: Encounter) -> str | None:
        """The first side after the last to act that has a turn left, or that opens the next round."""
        if not encounter.turn.round:
            return None
        sides, last = order.sides_of(encounter), encounter.turn.last_side
        start = sides.index(last) + 1 if last in sides else 0
        ready = {each.side for each in order.able(rules, encounter)}
        return next((side for side in sides[start:] + sides[:start] if side in ready), None)

    def looks_finished(self, rules: Rules, visible: Encounter) -> bool:
        begun = any(each.acted for each in visible.combatants)
        return begun and not visible.turn.active and not order.waiting(rules, visible)


class Ranked(TurnOrder):
    """Everyone acts in order of initiative."""

    runs_by_itself = True

    def next_in_line(self, rules: Rules, encounter: Encounter) -> list[Combatant]:
        in_line = order.waiting if rules.pack.rank_each_round else order.able
        return in_line(rules, encounter)[:1] if encounter.turn.round else []

    def announced_next(self, rules: Rules, encounter: Encounter) -> str | None:
        in_line = self.next_in_line(rules, encounter)
        if in_line and encounter.find(encounter.turn.active):
            return in_line[0].group or in_line[0].name
        return None

    def place_of(self, rules: Rules, combatant: Combatant) -> Place:
        return order.sort_key(rules, combatant)


class Phased(TurnOrder):
    """In the phase that has turns, anyone who has not acted can go."""

    def next_in_line(self, rules: Rules, encounter: Encounter) -> list[Combatant]:
        return order.waiting(rules, encounter) if encounter.turn.round else []


class Free(Phased):
    """Anyone can go, any number of times. A round lasts until the GM ends it."""

    counts_turns = False


_BY_NAME: dict[str, TurnOrder] = {"sides": Sides(), "ranked": Ranked(), "phases": Phased(), "free": Free()}


def turn_order(pack: Pack) -> TurnOrder:
    return _BY_NAME[pack.turn_order]


def next_in_line(rules: Rules, encounter: Encounter) -> list[Combatant]:
    return turn_order(rules.pack).next_in_line(rules, encounter)


def up_next(rules: Rules, encounter: Encounter) -> str | None:
    return turn_order(rules.pack).side_up_next(rules, encounter)


def place_of_turn(rules: Rules, encounter: Encounter) -> Place:
    """Where in a fixed order the current turn began. It is empty between turns."""
    active = encounter.find(encounter.turn.active)
    if active is None:
        return ()
    return encounter.turn.place or turn_order(rules.pack).place_of(rules, active)


def has_come(rules: Rules, encounter: Encounter, place: Place, ignoring: str = "") -> bool:
    """Whether this round has reached a place. A turn that is taken early does not pass those who still wait."""
    current = place_of_turn(rules, encounter)
    if not current or current < place:
        return False
    others = (each for each in order.waiting(rules, encounter) if each.id != ignoring)
    return not any(order.sort_key(rules, each) <= place for each in others)


def onward(pack: Pack, encounter: Encounter) -> tuple[str, Command | None]:
    """The plain way on from here, with its name. With no command, someone has to be picked."""
    turn, phases = encounter.turn, list(pack.phases)
    if not turn.round:
        return "Start", OPENING
    if turn.active:
        return "End turn", Next()
    if encounter.mission and encounter.mission.winner:
        return "Finish", Finish()
    if turn.phase not in phases:
        return "Next turn", None
    later = phases[phases.index(turn.phase) + 1 :]
    if later:
        return pack.phases[later[0]].name, EnterPhase(later[0])
    return "Resolve", Resolve()
