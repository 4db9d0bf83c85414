"""What can happen, as facts. An `Event` holds one, and `language.wording` puts it into words.

Combatants, conditions and values appear by the names that they had at the time. These are stored, so a class's name and
fields are part of the campaign format.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Literal, Union

from msgspec import Struct
from msgspec.structs import astuple

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.model.event_parts import (
    DamagePart,
    Difference,
    Ending,
    EventKind,
    MemberChanges,
    PartyReason,
    Remnant,
    TargetResult,
)
from tablecompanion.core.model.state import Counter, Health, Stored


class Happening(Stored, frozen=True, tag=True):
    kind: ClassVar[EventKind]
    """The sentence that tells it. Several can share one."""


# The encounter and its turns


class Begun(Happening, frozen=True):
    kind = "new"
    title: str
    game: str


class Retitled(Happening, frozen=True):
    kind = "retitled"
    title: str


class WasReset(Happening, frozen=True):
    kind = "said"
    title: str


class RoundBegan(Happening, frozen=True):
    kind = "round"
    round: int


class PhaseBegan(Happening, frozen=True):
    kind = "phase"
    phase: str


class InitiativeGiven(Happening, frozen=True):
    """With no `side`, nobody holds it."""

    kind = "initiative"
    side: str = ""


class TurnBegan(Happening, frozen=True):
    """`who` is the group's name, for one that shares a turn."""

    kind = "turn"
    who: str


class TurnEnded(Happening, frozen=True):
    kind = "turn-end"
    who: str


class NobodyActing(Happening, frozen=True):
    kind = "nobody"


class SceneEnded(Happening, frozen=True):
    kind = "finished"


class Waited(Happening, frozen=True):
    """`now` is the game clock, in a game that shows one."""

    kind = "waited"
    seconds: int
    round_seconds: int
    now: int | None = None


class WaitInterrupted(Happening, frozen=True):
    """With no `prompt`, it stopped because so much had happened."""

    kind = "interrupted"
    seconds_left: int
    round_seconds: int
    prompt: str = ""


class WaitCalledOff(Happening, frozen=True):
    kind = "said"


class ChangedOverTime(Happening, frozen=True):
    kind = "over-time"
    changes: tuple[Difference, ...]


class HealthShown(Happening, frozen=True):
    kind = "said"
    side: str
    how: Health


class StatisticsShown(Happening, frozen=True):
    """With no `name`, they are put away."""

    kind = "said"
    name: str = ""


class ObjectiveSet(Happening, frozen=True):
    """With no `name`, the mission is dropped."""

    kind = "said"
    name: str = ""
    rounds: int = 0


class Scored(Happening, frozen=True):
    kind = "said"
    side: str
    points: int
    score: int


class ClockMoved(Happening, frozen=True):
    kind = "said"
    name: str
    filled: int
    size: int


class MissionDecided(Happening, frozen=True):
    """With no `winner`, it is undecided again."""

    kind = "said"
    name: str
    winner: str = ""


# Combatants


class Added(Happening, frozen=True):
    kind = "added"
    side: str


class Removed(Happening, frozen=True):
    kind = "removed"


class Reserved(Happening, frozen=True):
    """With no `round`, it is on call."""

    kind = "reserved"
    name: str
    round: int | None = None


class ReservesHeldUp(Happening, frozen=True):
    kind = "reminder"
    count: int
    limit: int


class ReserveUpdated(Happening, frozen=True):
    kind = "said"
    name: str


class Updated(Happening, frozen=True):
    kind = "updated"
    changes: tuple[Difference, ...] = ()


class Rebuilt(Happening, frozen=True):
    """`words` name its class and templates."""

    kind = "said"
    name: str
    words: str = ""
    changes: tuple[Difference, ...] = ()


class Renamed(Happening, frozen=True):
    kind = "renamed"
    was: str


class Aliased(Happening, frozen=True):
    kind = "aliased"
    alias: str


class Concealed(Happening, frozen=True):
    kind = "concealed"


class Revealed(Happening, frozen=True):
    kind = "revealed"
    was: str = ""


class GapInNumbers(Happening, frozen=True):
    kind = "reminder"
    name: str


class Noted(Happening, frozen=True):
    kind = "noted"


class ValueSet(Happening, frozen=True):
    kind = "set"
    value: str
    old: str
    new: str


class HandedOver(Happening, frozen=True):
    kind = "handed-over"


class TakenBack(Happening, frozen=True):
    kind = "taken-back"


class Reordered(Happening, frozen=True):
    """With no `before`, it goes last."""

    kind = "reordered"
    before: str = ""


class TurnShared(Happening, frozen=True):
    """With no `owner`, it takes its own turn again."""

    kind = "reordered"
    owner: str = ""


class Defeated(Happening, frozen=True):
    kind = "defeated"
    state: str
    because: str = ""


class Revived(Happening, frozen=True):
    kind = "revived"


class ActionListed(Happening, frozen=True):
    kind = "repertoire"
    action: str
    flags: tuple[str, ...] = ()
    removed: bool = False


class CounterSet(Happening, frozen=True):
    kind = "counter"
    counter: Counter


class CounterRemoved(Happening, frozen=True):
    kind = "counter"
    name: str


class BoxesReadied(Happening, frozen=True):
    kind = "counter"
    names: tuple[str, ...]


# Conditions


class Gained(Happening, frozen=True):
    """A `noun` is something that one has, and any other condition something that one is."""

    kind = "gained"
    condition: str
    noun: bool = False
    count: int = 1
    partner: str = ""
    until: Ending | None = None
    note: str = ""


class Pending(Happening, frozen=True):
    kind = "pending"
    condition: str
    count: int = 1


class AlreadyHeld(Happening, frozen=True):
    kind = "already"
    condition: str


class Derived(Happening, frozen=True):
    kind = "follows"
    condition: str
    because: str


class Implied(Happening, frozen=True):
    kind = "implied"
    conditions: tuple[str, ...]


class Cleared(Happening, frozen=True):
    kind = "cleared"
    condition: str


class ClearedSeveral(Happening, frozen=True):
    kind = "cleared-all"
    conditions: tuple[str, ...]


class Expired(Happening, frozen=True):
    kind = "expired"
    condition: str


class Outlasted(Happening, frozen=True):
    kind = "outlasted"
    condition: str


class Stays(Happening, frozen=True):
    """With no `because`, another source remains."""

    kind = "stays"
    condition: str
    because: str = ""


class Recounted(Happening, frozen=True):
    kind = "recounted"
    condition: str
    count: int


class Amended(Happening, frozen=True):
    """None is for what was left alone, and an empty `origin` is no special one."""

    kind = "amended"
    condition: str
    until: Ending | None = None
    secret: bool | None = None
    origin: str | None = None


class Retimed(Happening, frozen=True):
    kind = "retimed"
    condition: str
    anchor: str
    edge: str


class EndIgnored(Happening, frozen=True):
    kind = "reminder"
    condition: str


class Shifted(Happening, frozen=True):
    kind = "shifted"
    condition: str
    count: int
    to_pending: bool


class PendingRecounted(Happening, frozen=True):
    kind = "pending-count"
    condition: str
    count: int


# Damage, actions and rolls


class TookDamage(Happening, frozen=True):
    kind = "damaged"
    parts: tuple[DamagePart, ...]


class TookDamageElsewhere(Happening, frozen=True):
    kind = "damaged-elsewhere"
    parts: tuple[DamagePart, ...]


class Healed(Happening, frozen=True):
    kind = "healed"
    amount: int
    wasted: int = 0


class Acted(Happening, frozen=True):
    kind = "did"
    action: str
    target: str = ""


class Used(Happening, frozen=True):
    kind = "did"
    ability: str
    targets: tuple[str, ...] = ()


class UseEnded(Happening, frozen=True):
    kind = "outcome"
    ability: str
    results: tuple[TargetResult, ...]


class Overturned(Happening, frozen=True):
    kind = "said"
    ability: str
    name: str
    result: str


class UseCalledOff(Happening, frozen=True):
    kind = "said"
    ability: str


class AbilityListed(Happening, frozen=True):
    kind = "repertoire"
    ability: str
    removed: bool = False


class UsesRestored(Happening, frozen=True):
    kind = "counter"
    names: tuple[str, ...]


class Retaken(Happening, frozen=True):
    """The last hit is taken back, to land again after a reaction."""

    kind = "said"
    name: str
    reaction: str


class HitCancelled(Happening, frozen=True):
    kind = "said"
    name: str
    reaction: str


class HitStands(Happening, frozen=True):
    """A reaction was not enough to make the attack miss."""

    kind = "said"
    name: str
    reaction: str


class AttacksLeft(Happening, frozen=True):
    kind = "reminder"
    name: str
    ability: str
    count: int


class Overspent(Happening, frozen=True):
    kind = "reminder"
    name: str
    slot: str
    needed: int
    left: int


class BudgetCounted(Happening, frozen=True):
    kind = "said"
    side: str
    on: bool


class Rolled(Happening, frozen=True):
    kind = "rolled"
    dice: Dice
    faces: tuple[int, ...]
    total: int


class Prompted(Happening, frozen=True):
    kind = "asked"
    title: str
    detail: str = ""


class Answered(Happening, frozen=True):
    """`totals` are those that were given: none for a called outcome, and several for separate rolls.

    `target` is the id of whoever an attack was aimed at.
    """

    kind = "answered"
    title: str
    outcome: str = ""
    outcome_id: str = ""
    totals: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    against: int | None = None
    target: str = ""


class Graded(Happening, frozen=True):
    """The result of a roll with no dice."""

    kind = "result"
    title: str
    outcome: str
    score: int | None = None
    against: int | None = None


class FailedOutright(Happening, frozen=True):
    kind = "auto-failed"
    title: str
    cause: str


class Skipped(Happening, frozen=True):
    kind = "skipped"
    title: str


class Lapsed(Happening, frozen=True):
    kind = "lapsed"
    title: str


class Delegated(Happening, frozen=True):
    kind = "delegated"
    title: str


class DamageDelegated(Happening, frozen=True):
    kind = "delegated"
    dice: Dice
    damage_type: str


class HealingDelegated(Happening, frozen=True):
    kind = "delegated"
    amount: int


class Uncounted(Happening, frozen=True):
    """A modifier that players who work out a result themselves may have missed."""

    kind = "reminder"
    source: str
    note: str


class AutoRollOn(Happening, frozen=True):
    kind = "auto-roll"
    rolls: str


class AutoRollOff(Happening, frozen=True):
    kind = "manual-roll"
    rolls: str


# The GM's last word


class Forced(Happening, frozen=True):
    kind = "forced"
    cause: str


class SentBySeat(Happening, frozen=True):
    kind = "said"
    seat: str


class Reversed(Happening, frozen=True):
    kind = "reversed"
    what: str


class NotReversed(Happening, frozen=True):
    kind = "unreversed"
    remnants: tuple[Remnant, ...]


# The campaign


class KeptForLater(Happening, frozen=True):
    kind = "said"
    names: tuple[str, ...]
    in_party: bool


class Imported(Happening, frozen=True):
    kind = "said"
    source: str
    description: str


class HouseRuleSet(Happening, frozen=True):
    kind = "said"
    name: str
    change: Literal["saved", "removed", "switched off"]


class PartyNotice(Happening, frozen=True):
    """`title` is that of the encounter that it concerns."""

    kind = "reminder"
    reason: PartyReason
    members: tuple[MemberChanges, ...] = ()
    title: str = ""


# Words that a pack, a game's own procedure or an imported file supplies


class Cued(Happening, frozen=True):
    kind = "reminder"
    name: str
    feature: str
    text: str


class Said(Happening, frozen=True):
    kind = "said"
    text: str


class Reminded(Happening, frozen=True):
    kind = "reminder"
    text: str


def texts_in(facts: object) -> Iterator[str]:
    """Every piece of text in a happening, however deep."""
    if isinstance(facts, str):
        yield facts
    elif isinstance(facts, Struct):
        yield from texts_in(astuple(facts))
    elif isinstance(facts, dict):
        yield from texts_in(tuple(facts.values()))
    elif isinstance(facts, tuple):
        for each in facts:
            yield from texts_in(each)


if TYPE_CHECKING:
    AnyHappening = Happening
else:
    AnyHappening = Union[tuple(Happening.__subclasses__())]  # noqa: UP007  # What msgspec needs in order to read one.
