"""Everything that can be asked of an encounter. `who` holds combatant ids."""

from dataclasses import dataclass, field

from tablecompanion.core.dice import Dice
from tablecompanion.core.events import Reversal
from tablecompanion.core.state import Attack, Combatant, Counter, End, Facts, Health, Label, OwnAction, Value

Who = tuple[str, ...]
DamageParts = tuple[tuple[Dice, str], ...]
BEARER = "bearer"
"""As an end's anchor: whoever receives the condition."""


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Batch(Command):
    """Several commands as one step, named after the last."""

    commands: tuple[Command, ...]


@dataclass(frozen=True)
class Force(Command):
    """The GM overrules the rules."""

    command: Command


@dataclass(frozen=True)
class Add(Command):
    name: str
    kind: str = ""
    side: str = ""
    count: int = 1
    secret: bool = False
    player_tracked: bool = False
    note: str = ""
    templates: tuple[str, ...] = ()
    values: dict[str, Value] = field(default_factory=dict)
    acts_with: str = ""
    group: str = ""
    alias: str = ""
    shows_on_turn: bool = False
    mob: bool = False
    arrives: int = 0
    attacks: tuple[Attack, ...] = ()


@dataclass(frozen=True)
class Enter(Command):
    """Bring in copies of a combatant that was made elsewhere."""

    model: Combatant
    count: int = 1


@dataclass(frozen=True)
class HoldBack(Command):
    """Take combatants out of the fight, to wait for a round or, with a negative one, for the GM's call."""

    who: Who
    round: int


@dataclass(frozen=True)
class Deploy(Command):
    """Bring reinforcements in now, or change their `round`, or `drop` them."""

    who: Who
    round: int | None = None
    drop: bool = False


@dataclass(frozen=True)
class Duplicate(Command):
    who: Who


@dataclass(frozen=True)
class Remove(Command):
    who: Who


@dataclass(frozen=True)
class Edit(Command):
    """The GM's override. None leaves a field alone. If `capped`, raising a maximum along the way must be forced."""

    who: Who
    values: dict[str, Value] = field(default_factory=dict)
    name: str | None = None
    side: str | None = None
    note: str | None = None
    secret: bool | None = None
    out: bool | None = None
    player_tracked: bool | None = None
    acted: int | None = None
    acts_with: str | None = None
    group: str | None = None
    alias: str | None = None
    shows_on_turn: bool | None = None
    portrait: str | None = None
    attacks: tuple[Attack, ...] | None = None
    capped: bool = False


@dataclass(frozen=True)
class Reorder(Command):
    """Put a combatant before another in a ranked order, or with no `before` last."""

    who: str
    before: str = ""


@dataclass(frozen=True)
class EditScene(Command):
    title: str | None = None
    note: str | None = None
    round: int | None = None
    values: dict[str, Value] = field(default_factory=dict)
    public_title: str | None = None


@dataclass(frozen=True)
class ShowHealth(Command):
    side: str
    how: Health


@dataclass(frozen=True)
class AutoRoll(Command):
    kind: str
    on: bool


@dataclass(frozen=True)
class Start(Command):
    pass


@dataclass(frozen=True)
class Next(Command):
    who: str = ""


@dataclass(frozen=True)
class EnterPhase(Command):
    phase: str


@dataclass(frozen=True)
class GiveInitiative(Command):
    side: str


@dataclass(frozen=True)
class Resolve(Command):
    """Run the last phase, and end the round."""


@dataclass(frozen=True)
class Finish(Command):
    pass


@dataclass(frozen=True)
class Wait(Command):
    seconds: int


@dataclass(frozen=True)
class StopWaiting(Command):
    pass


@dataclass(frozen=True)
class Give(Command):
    """Apply a condition or a label. An end in game time counts from now, and `active` passes the pending box."""

    who: Who
    condition: str = ""
    count: int = 1
    end: End | None = None
    source: str = ""
    origin: str = ""
    partner: str = ""
    secret: bool = False
    label: Label | None = None
    note: str = ""
    active: bool = False


@dataclass(frozen=True)
class Take(Command):
    """Clear a condition: all of it, a count of it, or one mark."""

    who: Who
    condition: str
    count: int | None = None
    mark: str = ""


@dataclass(frozen=True)
class Amend(Command):
    """Change a condition that is held: every mark of it, or those listed."""

    who: Who
    condition: str
    marks: tuple[str, ...] = ()
    end: End | None = None
    count: int | None = None
    secret: bool | None = None
    origin: str | None = None


@dataclass(frozen=True)
class Shift(Command):
    """Move a marker into the pending box, or out of it: all of it, or a count."""

    who: Who
    condition: str
    to_pending: bool
    count: int | None = None


@dataclass(frozen=True)
class TakePending(Command):
    """Take some from the pending box, or with no count all."""

    who: Who
    condition: str
    count: int | None = None


@dataclass(frozen=True)
class Inflict(Command):
    """The result of a diceless attack, as the table worked it out."""

    who: Who
    roll: str
    result: str
    attacker: str = ""


@dataclass(frozen=True)
class PutAction(Command):
    who: Who
    action: OwnAction


@dataclass(frozen=True)
class Damage(Command):
    """`attacker` makes it the result of that combatant's attack, which may spend conditions of the target's."""

    who: Who
    parts: DamageParts
    options: tuple[str, ...] = ()
    attacker: str = ""
    spend: tuple[str, ...] = ()
    fields: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Heal(Command):
    who: Who
    amount: Dice


@dataclass(frozen=True)
class Do(Command):
    who: Who
    action: str
    target: str = ""
    options: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Roll(Command):
    """An attack on `other`, or a check; a check with an `other` is a save that they force."""

    who: str
    roll: str
    other: str = ""
    bonus: int = 0
    edge: int = 0
    against: int | None = None
    options: Facts = field(default_factory=dict)
    spend: tuple[str, ...] = ()
    damage: DamageParts = ()
    damage_options: tuple[str, ...] = ()
    weapon: str = ""


@dataclass(frozen=True)
class Answer(Command):
    """Answer a prompt, the oldest by default. With no faces, total or outcome, the app rolls."""

    prompt: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None
    outcome: str = ""


@dataclass(frozen=True)
class Skip(Command):
    prompt: str = ""


@dataclass(frozen=True)
class PutCounter(Command):
    """Create or replace a counter of a combatant's, or with no `who` of the scene's."""

    who: str
    counter: Counter


@dataclass(frozen=True)
class DropCounter(Command):
    who: str
    name: str


@dataclass(frozen=True)
class Reverse(Command):
    reversal: Reversal
