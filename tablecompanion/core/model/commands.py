"""Everything that can be asked of an encounter. `who` holds combatant ids."""

from msgspec import Struct

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.model.events import Reversal
from tablecompanion.core.model.objectives import Objective
from tablecompanion.core.model.state import (
    Ability,
    Aim,
    Combatant,
    Counter,
    End,
    Facts,
    Health,
    Label,
    OwnAction,
    Value,
)

Who = tuple[str, ...]
DamageParts = tuple[tuple[Dice, str], ...]
BEARER = "bearer"
"""As an end's anchor: whoever receives the condition."""


class Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True, omit_defaults=True):
    """As JSON, each has its class's name as its `type`."""


class Batch(Command, frozen=True):
    """Several commands as one step. The app rolls nothing unasked ahead of an answer in it.

    Without a `name`, it is named after the last.
    """

    commands: tuple[Command, ...]
    name: str = ""


class Force(Command, frozen=True):
    """The GM overrules the rules."""

    command: Command


class BySeat(Command, frozen=True):
    """A player has asked for it, from the seat of this name."""

    seat: str
    command: Command


class Add(Command, frozen=True):
    name: str
    kind: str = ""
    side: str = ""
    count: int = 1
    secret: bool = False
    player_tracked: bool = False
    note: str = ""
    templates: tuple[str, ...] = ()
    values: dict[str, Value] = {}
    acts_with: str = ""
    group: str = ""
    alias: str = ""
    shows_on_turn: bool = False
    mob: bool = False
    arrives: int = 0
    attacks: tuple[Ability, ...] = ()
    rolled: bool = False


class Enter(Command, frozen=True):
    """Bring in copies of a combatant that was made elsewhere. If `rolled`, each rolls the values that have dice."""

    model: Combatant
    count: int = 1
    rolled: bool = False


class HoldBack(Command, frozen=True):
    """Take combatants out of the fight, to wait for a round or, with a negative one, for the GM's call."""

    who: Who
    round: int


class Deploy(Command, frozen=True):
    """Bring reinforcements in now, or change their `round`, or `drop` them."""

    who: Who
    round: int | None = None
    drop: bool = False


class Duplicate(Command, frozen=True):
    who: Who


class Remove(Command, frozen=True):
    who: Who


class Edit(Command, frozen=True):
    """The GM's override. None leaves a field alone. If `capped`, raising a maximum along the way must be forced."""

    who: Who
    values: dict[str, Value] = {}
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
    attacks: tuple[Ability, ...] | None = None
    capped: bool = False
    boss: bool | None = None


class Rebuild(Command, frozen=True):
    """Change the tier, the templates or the optional parts. None leaves one alone."""

    who: Who
    tier: int | None = None
    templates: tuple[str, ...] | None = None
    options: tuple[str, ...] | None = None


class SetObjective(Command, frozen=True):
    """None drops the mission. If it `amends` the one under way, what has been scored stays."""

    objective: Objective | None
    amends: bool = False


class AdjustMission(Command, frozen=True):
    """Overwrite scores, clocks or the result. An empty `winner` makes it undecided again."""

    score: dict[str, int] = {}
    filled: dict[str, int] = {}
    winner: str | None = None


class FormGroup(Command, frozen=True):
    who: Who


class Reorder(Command, frozen=True):
    """Put a combatant before another in a ranked order, or with no `before` last."""

    who: str
    before: str = ""


class EditScene(Command, frozen=True):
    title: str | None = None
    note: str | None = None
    round: int | None = None
    values: dict[str, Value] = {}
    public_title: str | None = None


class ShowHealth(Command, frozen=True):
    side: str
    how: Health


class ShowStatistics(Command, frozen=True):
    """Put one combatant's statistics on the player display. With nobody, take them off."""

    who: str = ""


class AutoRoll(Command, frozen=True):
    kind: str
    on: bool


class Start(Command, frozen=True):
    """With `grouped`, the GM's namesakes roll for their place once. With `rolled`, the app rolls for the GM's side."""

    grouped: bool = False
    rolled: bool = False


class Next(Command, frozen=True):
    who: str = ""


class EnterPhase(Command, frozen=True):
    phase: str


class GiveInitiative(Command, frozen=True):
    side: str


class Resolve(Command, frozen=True):
    """Run the last phase, and end the round."""


class Finish(Command, frozen=True):
    pass


class Wait(Command, frozen=True):
    """`options` are among the pack's `wait_options`."""

    seconds: int
    options: tuple[str, ...] = ()


class StopWaiting(Command, frozen=True):
    pass


class Give(Command, frozen=True):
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


class Take(Command, frozen=True):
    """Clear a condition: all of it, a count of it, or one mark."""

    who: Who
    condition: str
    count: int | None = None
    mark: str = ""


class Amend(Command, frozen=True):
    """Change a condition that is held: every mark of it, or those listed. With `also`, its other ends stay."""

    who: Who
    condition: str
    marks: tuple[str, ...] = ()
    end: End | None = None
    count: int | None = None
    secret: bool | None = None
    origin: str | None = None
    also: bool = False


class Shift(Command, frozen=True):
    """Move a marker into the pending box, or out of it: all of it, or a count."""

    who: Who
    condition: str
    to_pending: bool
    count: int | None = None


class TakePending(Command, frozen=True):
    """Take some from the pending box, or with no count all."""

    who: Who
    condition: str
    count: int | None = None


class Inflict(Command, frozen=True):
    """The result of a diceless attack, as the table worked it out."""

    who: Who
    roll: str
    result: str
    attacker: str = ""


class PutAction(Command, frozen=True):
    who: Who
    action: OwnAction


class Damage(Command, frozen=True):
    """`attacker` makes it the result of that combatant's attack, which may spend conditions of the target's."""

    who: Who
    parts: DamageParts
    options: tuple[str, ...] = ()
    attacker: str = ""
    spend: tuple[str, ...] = ()
    fields: Facts = {}
    unresisted: tuple[str, ...] = ()


class Heal(Command, frozen=True):
    who: Who
    amount: Dice


class Do(Command, frozen=True):
    who: Who
    action: str
    target: str = ""
    options: Facts = {}
    spend: tuple[str, ...] = ()


class React(Command, frozen=True):
    """Take the last hit again, with one of the pack's reactions or one of the victim's own abilities."""

    who: str
    action: str = ""
    ability: str = ""


class PutAbility(Command, frozen=True):
    """It takes the place of the one with its name, or of the one that it `replaces`."""

    who: Who
    ability: Ability
    replaces: str = ""


class DropAbility(Command, frozen=True):
    who: Who
    name: str


class Use(Command, frozen=True):
    """Use the ability of that `name`, or this once play it as `instead`. With no name, `instead` is a plain roll.

    A plain check needs no `who`. If `public`, players see a save's number even when it comes from an enemy.
    """

    who: str
    name: str = ""
    targets: tuple[Aim, ...] = ()
    instead: Ability | None = None
    public: bool = False


class Retarget(Command, frozen=True):
    """Change a use whose tests are not all answered. Its answered rows stay as they are."""

    use: str
    targets: tuple[Aim, ...]
    instead: Ability | None = None


class RollRest(Command, frozen=True):
    """The app rolls these prompts, or with none listed all, and the rolls that they lead straight to."""

    prompts: tuple[str, ...] = ()
    gm_only: bool = False


class Overturn(Command, frozen=True):
    """Turn a target's hit into a miss or its failed save into a pass, or the reverse, before the damage is rolled."""

    use: str
    who: str


class DropUse(Command, frozen=True):
    """Call off what is left of a use. What it cost stays spent."""

    use: str


class SetBudget(Command, frozen=True):
    who: str
    slot: str
    left: int


class CountBudget(Command, frozen=True):
    side: str
    on: bool


class Roll(Command, frozen=True):
    """An attack on `other`, or a check; a check with an `other` is a save that they force.

    If `public`, players see the number to meet even when it comes from an enemy.
    """

    who: str
    roll: str
    other: str = ""
    bonus: int = 0
    edge: int = 0
    against: int | None = None
    options: Facts = {}
    spend: tuple[str, ...] = ()
    damage: DamageParts = ()
    damage_options: tuple[str, ...] = ()
    weapon: str = ""
    public: bool = False
    bonus_dice: Dice = Dice()


class Answer(Command, frozen=True):
    """Answer a prompt, the oldest by default. With no faces, total or outcome, the app rolls."""

    prompt: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None
    outcome: str = ""


class Skip(Command, frozen=True):
    prompt: str = ""


class PutCounter(Command, frozen=True):
    """Create or replace a counter of a combatant's, or with no `who` of the scene's."""

    who: str
    counter: Counter


class DropCounter(Command, frozen=True):
    who: str
    name: str


class Reverse(Command, frozen=True):
    reversal: Reversal
