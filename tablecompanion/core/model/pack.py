"""The vocabulary in which a pack describes a game. `docs/packs.md` is the guide to it."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import force_setattr

from tablecompanion.core.base.formula import Formula
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.model.state import PLAYERS, Value

Moment = Literal[
    "gain",
    "grow",
    "round",
    "phase",
    "resolution",
    "defeated",
    "revived",
    "wait",
    "lose",
    "expire",
    "turn-start",
    "turn-end",
    "scene-end",
    "action",
    "damaged",
    "healed",
    "overwritten",
    "time",
]
Stage = Literal["immunity", "half", "multiply", "armor", "resistance", "shield"]
Colour = Literal["red", "orange", "amber", "green", "teal", "blue", "purple", "grey"]
Shape = Literal["circle", "octagon", "square", "hexagon", "shield"]


class Spec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _FieldSwitches(Spec, frozen=True, kw_only=True):
    """Keyword-only, so that they do not shift the arguments of `ValueSpec`."""

    shared: bool = False
    private: bool = False


class Field(_FieldSwitches, frozen=True):
    """Something that the GM can fill in: a combatant's value, or an option of an action or roll.

    `labels` name the `choices`, and formulas read a choice as its number in `scores`. An option with a `value` is a
    control for that value, or with `target_` in front for the other party's. The window shows a roll's option only
    `when` it matters, and keeps a `shared` one from roller to roller. An action with a `private` option does not show
    players the number that its roll must meet.
    """

    name: str
    text: str = ""
    type: Literal["number", "fraction", "flag", "choice", "words", "condition", "dice", "text"] = "number"
    default: Value = 0
    low: int = 0
    high: int = 999_999
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    scores: tuple[float, ...] = ()
    tags: tuple[str, ...] = ()
    optional: bool = False
    value: str = ""
    when: str = ""


class ValueSpec(Field, frozen=True):
    """`maximum` names the value that bounds this one. A value with a `formula` is read-only, unless it is `optional`.

    A value of the `scene` holds for everyone; with `either`, a combatant can have its own instead. One that `spreads`
    is never stored: each of its characters is a digit of the `alphabet` for one of those values.
    """

    short: str = ""
    group: str = ""
    maximum: str = ""
    formula: str = ""
    kinds: tuple[str, ...] = ()
    of: Literal["combatant", "scene", "either"] = "combatant"
    shows: str = ""
    hidden: bool = False
    advanced: bool = False
    quiet: bool = False  # Left off a card while it is 0.
    spreads: tuple[str, ...] = ()
    alphabet: str = ""

    @property
    def start(self) -> Value:
        return None if self.optional else self.default

    @property
    def settable(self) -> bool:
        return self.optional or not self.formula


class Track(Spec, frozen=True):
    """A bar on a card. One that `fills` counts harm up from 0; the others count down. `ticks` are thresholds."""

    value: str
    limit: str
    colour: Colour = "green"
    fills: bool = False
    pips: str = ""
    ticks: tuple[str, ...] = ()


class ValueChange(Spec, frozen=True):
    value: str
    add: Formula | None = None
    multiply: Formula | None = None
    cap: Formula | None = None
    per_stack: bool = False  # `add` counts once for each stack.
    when: str = ""


class RollChange(Spec, frozen=True):
    """A modifier for rolls with any of `tags`. Within a `group`, only the strongest counts each way."""

    tags: tuple[str, ...]
    on: Literal["mine", "against"] = "mine"
    when: str = ""
    says: str = ""
    bonus: Formula = 0
    edge: Formula = 0
    against: Formula = 0
    per_stack: bool = False
    fails: bool = False
    miss_one_in: int = 0
    group: str = ""
    crits: bool = False
    optional: bool = False
    spent: bool = False
    private: bool = False  # It comes from a statistic of the other party's.
    note: str = ""


class DamageChange(Spec, frozen=True):
    types: tuple[str, ...] = ()
    multiply: int = 1
    resist: bool = False
    skips: tuple[Stage, ...] = ()


class Ban(Spec, frozen=True):
    """Bars actions that have any of `tags` and none of `unless`. With no tags it bars all the rest."""

    tags: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    when: str = ""
    says: str = ""


class Requirement(Spec, frozen=True):
    when: str
    says: str


class Trigger(Spec, frozen=True):
    """A `time` trigger runs `every` span, counted from when its condition was applied, or else from day 1.

    With `since`, it counts from when a procedure last started the combatant's stopwatch of that name.
    """

    on: Moment
    effects: tuple[Effect, ...]
    tags: tuple[str, ...] = ()
    when: str = ""
    every: str = ""
    since: str = ""


class Traits(Spec, frozen=True):
    """Rules that hold for whoever has them: by a condition, by kind, or for everyone."""

    name: str = ""
    values: tuple[ValueChange, ...] = ()
    rolls: tuple[RollChange, ...] = ()
    damage: tuple[DamageChange, ...] = ()
    forbids: tuple[Ban, ...] = ()
    shields: tuple[Ban, ...] = ()
    immune: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class Condition(Traits, frozen=True):
    category: str = ""
    text: str = ""
    detail: str = ""
    ending: str = ""
    tags: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    holds_when: str = ""
    because: str = ""
    counts: str = ""
    gives: tuple[Effect, ...] = ()
    implies: tuple[str, ...] = ()
    unpreventable: bool = False
    pairs_with: str = ""
    requires: tuple[Requirement, ...] = ()
    exempt_when: str = ""
    stacks_to: int = 1
    until: str = ""
    turns: Formula = 1
    origin: str = ""
    tray: bool = False
    at_once: bool = False  # Its token, clicked, passes the pending box.
    asks: str = ""
    offers: tuple[str, ...] = ()
    hidden: bool = False
    variants: tuple[str, ...] = ()
    art: str = ""
    off: bool = False


class Kind(Traits, frozen=True):
    side: str = "players"
    defaults: dict[str, Value] = {}
    out: str = "out"
    rolls_rank: bool = True


class Template(Spec, frozen=True):
    """An adjustment that can be laid over a new combatant."""

    name: str
    kinds: tuple[str, ...] = ()
    add: dict[str, int] = {}
    set: dict[str, Value] = {}


class Category(Spec, frozen=True):
    name: str
    shape: Shape
    colour: Colour


class DamageType(Spec, frozen=True):
    """Lands on the track of the value `into`, and adds to the value `marks` if there is one."""

    into: str
    skips: tuple[Stage, ...] = ()
    marks: str = ""
    becomes: str = ""
    becomes_when: str = ""


class DamageOption(Spec, frozen=True):
    name: str
    text: str = ""
    skips: tuple[Stage, ...] = ()
    halves: bool = False
    action: str = ""


class DamageSpec(Spec, frozen=True):
    """The first type is the default. `armor`, `shield`, `resist` and `immune` name values.

    With `separate`, each amount is a blow of its own, with armor against each. `pierce` names one of the `fields`.
    """

    types: dict[str, DamageType] = {}
    stages: tuple[Stage, ...] = ()
    options: dict[str, DamageOption] = {}
    armor: str = ""
    shield: str = ""
    resist: str = ""
    immune: str = ""
    vulnerable: str = ""
    rounding: Literal["up", "down"] = "up"
    separate: bool = False
    fields: dict[str, Field] = {}
    pierce: str = ""
    hint: str = "5, or 2d6"


class DiceSpec(Spec, frozen=True):
    """With an `edge_die`, each net edge adds one and the highest counts; without, a die is added and one dropped.

    Edges add up to a `net` number, to its `sign`, or `cancel` as soon as there is one each way. A `base` of 0
    is no dice. A game with a word for the `margin` takes that as an answer to a roll.
    """

    base: str = "1d20"
    edge_die: int = 0
    edge_up: str = "advantage"
    edge_down: str = "disadvantage"
    recharge_die: int = 6
    edges: Literal["net", "sign", "cancel"] = "net"
    crit: Literal["best-of-twice", "twice"] = "best-of-twice"
    save: str = "save"
    goal: str = "to the target number"
    margin: str = ""


class Goal(Spec, frozen=True):
    """The number that a roll must meet: a `value` of the other party's, or a fixed `number`."""

    value: str = ""
    number: Formula = 0
    when: str = ""


class Turning(Spec, frozen=True):
    """`when` it holds, the target makes this `roll` against the attacker instead, tagged `against-<attack>`."""

    when: str
    roll: str


class RollSpec(Spec, frozen=True):
    """A roll with no `goals` just gives a total. One that is `aimed` has a target without being an attack.

    One that `deals` its own damage is told its `roll`, `dice` and `type`. `outcomes` are further results to click.
    One with `results` takes no dice: its `grade`, from its `score` and the `defence`, is the index of its result.
    """

    name: str
    goals: tuple[Goal, ...] = ()
    attack: bool = False
    listed: bool = True
    tags: tuple[str, ...] = ()
    modifiers: tuple[RollChange, ...] = ()
    crit_at: int = 0
    crit_when: str = ""
    natural_crit: int = 0
    natural_miss: int = 0
    minimum_damage: Formula = 0
    aimed: bool = False
    preposition: str = "on"  # Between its name and its target's.
    deals: bool = False
    turned: Turning | None = None
    success: tuple[Effect, ...] = ()
    failure: tuple[Effect, ...] = ()
    outcomes: "tuple[Row, ...]" = ()
    results: "tuple[Row, ...]" = ()
    grade: str = ""
    stands_while: str = ""  # A formula. Once it is false for the roller, a waiting prompt is withdrawn.


class Action(Spec, frozen=True):
    """One with a `roll` is simply that attack. One tagged `passive` is bookkeeping more than a deed."""

    name: str
    group: str
    text: str = ""
    tags: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    target: Literal["none", "optional", "required"] = "none"
    options: dict[str, Field] = {}
    requires: tuple[Requirement, ...] = ()
    effects: tuple[Effect, ...] = ()
    while_out: bool = False
    roll: str = ""
    administered: bool = False  # With a target, it is the target that takes it.


class Row(Spec, frozen=True):
    """`case` puts `when` into words for the reference."""

    id: str
    label: str = ""
    text: str = ""
    low: int | None = None
    high: int | None = None
    repeats: int = 1
    when: str = ""
    case: str = ""
    effects: tuple[Effect, ...] = ()


class Table(Spec, frozen=True):
    """Rows run from best to worst. With no `dice` it is a choice. `once` keeps one open at a time."""

    name: str
    rows: tuple[Row, ...]
    dice: str = ""
    text: str = ""
    attempts: Formula = 1
    once: bool = False
    stands_while: str = ""  # As for a roll.


class HealthWord(Spec, frozen=True):
    word: str
    when: str = ""


class Phase(Spec, frozen=True):
    """Combatants take their turns in the phase with `turns`. Another can show one of the game's panels."""

    name: str
    turns: bool = False
    panel: str = ""


class Pack(Spec, frozen=True):
    id: str
    name: str
    turn_order: Literal["sides", "ranked", "phases"]
    values: dict[str, ValueSpec]
    kinds: dict[str, Kind]
    damage: DamageSpec = DamageSpec()
    text: str = ""
    notice: str = ""
    extends: str = ""
    round_seconds: int = 6
    turns_value: str = ""
    rank_by: tuple[str, ...] = ()
    rank_roll: str = ""
    clock: bool = False
    openers: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    phases: dict[str, Phase] = {}
    resolution: tuple[Effect, ...] = ()
    pending_box: bool = False
    open_table: bool = False
    group_name: str = "Mob"
    action_flags: dict[str, str] = {}
    dice: DiceSpec = DiceSpec()
    tracks: tuple[Track, ...] = ()
    defences: tuple[str, ...] = ()
    health_words: tuple[HealthWord, ...] = ()
    templates: dict[str, Template] = {}
    origins: dict[str, str] = {}
    everyone: Traits = Traits()
    categories: dict[str, Category] = field(
        default_factory=lambda: {"condition": Category(name="Conditions", shape="circle", colour="red")}
    )
    conditions: dict[str, Condition] = {}
    rolls: dict[str, RollSpec] = {}
    roll_options: dict[str, Field] = {}
    actions: dict[str, Action] = {}
    tables: dict[str, Table] = {}
    notes: dict[str, tuple[str, ...]] = {}
    wait_options: dict[str, str] = {}
    idle_when: str = ""
    pending_markers: bool | None = None
    console_cards: bool | None = None
    sourceless_markers: bool | None = None
    composite_groups: bool | None = None

    def __post_init__(self) -> None:
        """`pending_box` is shorthand for whichever of these four the pack leaves out."""
        for key in ("pending_markers", "console_cards", "sourceless_markers", "composite_groups"):
            if getattr(self, key) is None:
                force_setattr(self, key, self.pending_box)

    def values_of(self, kind: str) -> dict[str, ValueSpec]:
        own = ((key, spec) for key, spec in self.values.items() if spec.of != "scene" and not spec.hidden)
        return {key: spec for key, spec in own if not spec.kinds or kind in spec.kinds}

    @property
    def game(self) -> str:
        """The game whose procedures and file formats it uses."""
        return self.extends or self.id

    @property
    def has_dice(self) -> bool:
        return "d" in self.dice.base.lower()

    @property
    def scene_values(self) -> dict[str, ValueSpec]:
        return {key: spec for key, spec in self.values.items() if spec.of != "combatant"}

    @property
    def givable(self) -> list[str]:
        """The conditions that the GM can apply."""
        return [key for key, spec in self.conditions.items() if not spec.hidden and (spec.gives or not spec.holds_when)]

    def kind_on(self, side: str) -> str:
        """The kind to assume for someone on the players' side, or on any other."""
        fitting = (key for key, kind in self.kinds.items() if (kind.side == PLAYERS) == (side == PLAYERS))
        return next(fitting, next(iter(self.kinds)))

    def track_of(self, value: str) -> Track:
        return next(track for track in self.tracks if track.value == value)
