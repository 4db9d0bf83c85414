"""The top level of a pack, and every kind of table that it can hold.

`declarations` explains how keys are declared. `docs/pack-reference.md` is generated from them.
"""

from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import force_setattr

from tablecompanion.core.model.action_specs import (
    Action,
    Cost,
    DamageOption,
    DamageSpec,
    DamageType,
    DiceSpec,
    Goal,
    RollSpec,
    Row,
    Slot,
    Table,
    Turning,
)
from tablecompanion.core.model.condition_rules import (
    Ban,
    Condition,
    DamageChange,
    Moment,
    Requirement,
    RollChange,
    Stage,
    Traits,
    Trigger,
    ValueChange,
)
from tablecompanion.core.model.declarations import (
    ActionIds,
    ConditionId,
    FormulaText,
    Key,
    RollId,
    Spec,
    ValueId,
    ValueIds,
)
from tablecompanion.core.model.display import Display
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.model.fitting import Fitting
from tablecompanion.core.model.objectives import Objective
from tablecompanion.core.model.rating import Rating
from tablecompanion.core.model.state import PLAYERS
from tablecompanion.core.model.value_specs import Colour, Field, HealthWord, Settings, Template, Track, ValueSpec

__all__ = [
    "Action",
    "Ban",
    "Category",
    "Colour",
    "Condition",
    "Cost",
    "DamageChange",
    "DamageOption",
    "DamageSpec",
    "DamageType",
    "DiceSpec",
    "Field",
    "Goal",
    "HealthWord",
    "Kind",
    "Moment",
    "Pack",
    "Phase",
    "Requirement",
    "RollChange",
    "RollSpec",
    "Row",
    "Shape",
    "Slot",
    "Spec",
    "Stage",
    "Table",
    "Template",
    "Track",
    "Traits",
    "Trigger",
    "Turning",
    "ValueChange",
    "ValueSpec",
]  # fmt: skip

Shape = Literal["circle", "octagon", "square", "hexagon", "shield"]


class Kind(Traits, frozen=True):
    """A sort of combatant, such as a hero or a monster. Its rules hold for every combatant of that kind."""

    side: str = "players"
    """The side that a new one joins: `players`, `enemies` or any other name. Example: `"enemies"`"""
    defaults: Settings = {}
    """What its values start as, in place of each value's own `default`. Example: `{ hp = 4, hp_max = 4 }`"""
    out: str = "out"
    """The word for one that is out of play. Example: `"slain"`"""
    rolls_rank: bool = True
    """With `false`, it does not make the game's `rank_roll`, and keeps its rank between fights. Example: `false`"""
    usual_cost: Annotated[str, Key(names="cost")] = ""
    """What its attacks and abilities cost, in place of the first of the game's `costs`. Example: `"full"`"""

    passing: bool = False
    """It is something that others deploy. It leaves as the scene ends. Example: `true`"""

    inherits: ValueIds = ()
    """When an ability brings one in, it takes these values from the user, unless it has its own.
    Example: `["skill"]`"""


class Category(Spec, frozen=True):
    """A family of conditions, whose tokens have the same frame."""

    name: str
    """Its name. Example: `"Harm"`"""
    shape: Shape
    """The frame's shape. Example: `"octagon"`"""
    colour: Colour
    """The frame's colour. Example: `"purple"`"""


class Phase(Spec, frozen=True):
    """One part of a round."""

    name: str
    """Its name. Example: `"Movement"`"""
    turns: bool = False
    """Combatants take their turns in this phase. One phase must have it. Example: `true`"""
    panel: str = ""
    """A panel that takes the board's place in this phase. Only the games that come with the app have panels, so a
    pack must extend one. Example: `"Command"`"""


class Pack(Spec, frozen=True):
    """The keys that stand at the top of a pack's files."""

    id: str
    """The name of the pack's folder. Example: `"duel"`"""
    name: str
    """The game's name on screen. Example: `"Duel"`"""
    turn_order: Literal["sides", "ranked", "phases", "free"]
    """With `sides`, the sides alternate and each picks who goes. With `ranked`, everyone acts in the order of
    `rank_by`. With `phases`, each round runs through `phases`. With `free`, anyone acts, any number of times,
    until the GM ends the round. Example: `"ranked"`"""
    values: dict[str, ValueSpec]
    """The numbers that a combatant has. Example: `{ hp = { name = "HP", default = 10 } }`"""
    kinds: dict[str, Kind]
    """The sorts of combatant. A game needs at least one. Example: `{ hero = { name = "Hero" } }`"""
    damage: DamageSpec = DamageSpec()
    """How damage works. Example: `{ types = { physical = { into = "hp" } } }`"""
    text: str = ""
    """A line about the game, for the welcome screen. Example: `"Swordplay on 2d6."`"""
    notice: str = ""
    """A credit or licence notice, shown in About and on the printed handout. Example: `"Rules by A. Author."`"""
    extends: str = ""
    """The id of a game that comes with the app, to start from. An entry in one of your tables is added to that
    game's, or replaces the whole entry with its id. Any other key replaces that game's. Example: `"base-game"`"""
    round_seconds: int = 6
    """How many seconds of game time a round takes. Example: `10`"""
    turns_value: ValueId = ""
    """The value that says how many turns a combatant has in a round. Without it, each has one. Example: `"turns"`"""
    rank_by: ValueIds = ()
    """For a `ranked` order, which needs it: the values to sort by, highest first. Later ones break ties.
    Example: `["initiative", "agility"]`"""
    rank_roll: RollId = ""
    """A roll whose total fills in the first of `rank_by` for each fight. Make that value `optional`: only those
    who have it blank are asked to roll. Example: `"initiative"`"""
    clock: bool = False
    """Shows the game clock. Example: `true`"""
    openers: ActionIds = ()
    """Actions offered to each side before the fight. Taking one starts it. Example: `["ambush"]`"""
    offers: ActionIds = ()
    """Actions offered to anyone who can take them, on their turn. Example: `["aim"]`"""
    phases: dict[str, Phase] = {}
    """For a `phases` order: the phases of a round, in order.
    Example: `{ plan = { name = "Plan" }, act = { name = "Act", turns = true } }`"""
    resolution: tuple[Effect, ...] = ()
    """What happens once when a round of phases is resolved, to no combatant in particular. With none, every
    pending marker becomes active. Example: `[{ do = "remind", text = "Check morale" }]`"""
    pending_box: bool = False
    """Shorthand: it is the default of `pending_markers`, `console_cards`, `sourceless_markers` and
    `composite_groups`. Example: `true`"""
    open_table: bool = False
    """**Secrecy.** Players see every side's health, statistics and rolls, and not only their own. Whatever the GM
    marks as secret stays secret. Example: `true`"""
    group_name: str = "Mob"
    """The game's word for several combatants that share a turn. Example: `"Squad"`"""
    action_flags: dict[str, str] = {}
    """Tags that the GM can tick on a combatant's actions, each with its label. With any, each combatant's list of
    actions can be edited. Example: `{ loud = "Makes noise" }`"""
    dice: DiceSpec = DiceSpec()
    """The dice of attacks and checks. Example: `{ base = "2d6" }`"""
    tracks: tuple[Track, ...] = ()
    """The bars on a card. Example: `[{ value = "hp", limit = "hp_max" }]`"""
    defences: ValueIds = ()
    """The values shown on a card beside its bars. Example: `["defence", "speed"]`"""
    health_words: tuple[HealthWord, ...] = ()
    """**Secrecy.** What players see in place of an enemy's bars, unless the GM shows them more or less.
    Example: `[{ word = "Hurt", when = "hp < hp_max" }, { word = "Unhurt" }]`"""
    templates: dict[str, Template] = {}
    """Adjustments for a new combatant. Example: `{ elite = { name = "Elite", add = { hp = 10 } } }`"""
    origins: dict[str, str] = {}
    """Where a condition can come from, each with its label. Rules can bar or clear conditions by their origin.
    Example: `{ magic = "A spell" }`"""
    everyone: Traits = Traits()
    """Rules that always hold for every combatant.
    Example: `{ triggers = [{ on = "damaged", when = "hp == 0", effects = [{ do = "defeat" }] }] }`"""
    categories: dict[str, Category] = field(
        default_factory=lambda: {"condition": Category(name="Conditions", shape="circle", colour="red")}
    )
    """The families of conditions. Example: `{ harm = { name = "Harm", shape = "circle", colour = "red" } }`"""
    conditions: dict[str, Condition] = {}
    """The game's conditions. Example: `{ prone = { name = "Prone", category = "harm" } }`"""
    rolls: dict[str, RollSpec] = {}
    """Its attacks, checks and saves. Example: `{ climb = { name = "Climb", goals = [{ number = 10 }] } }`"""
    roll_options: dict[str, Field] = {}
    """What the GM can fill in for a roll. A flag that is ticked also counts as a tag of the roll.
    Example: `{ flanking = { name = "Flanking", type = "flag", tags = ["attack"] } }`"""
    actions: dict[str, Action] = {}
    """What combatants can do. Example: `{ hide = { name = "Hide", group = "quick" } }`"""
    tables: dict[str, Table] = {}
    """Tables to roll on or choose from. Example: `{ loot = { name = "Loot", rows = [{ id = "gold" }] } }`"""
    notes: dict[str, tuple[str, ...]] = {}
    """Pages for the app's reference window: each title, with its paragraphs.
    Example: `{ Falling = ["1d6 damage for each 3 m."] }`"""
    wait_options: dict[str, str] = {}
    """Boxes that the GM can tick when letting time pass, each with its label. During that wait, `time` triggers
    read a ticked id as 1. Example: `{ outdoors = "Out in the cold" }`"""
    idle_when: FormulaText = ""
    """In a `ranked` order, a combatant's turn passes by itself while this is true, unless the turn raises a prompt
    or everyone is idle. Secret conditions do not count. Example: `"unconscious"`"""
    pending_markers: bool | None = None
    """A condition that is applied waits in a pending box, and does nothing until the round is resolved or the GM
    makes it active. Without this key, it follows `pending_box`. Example: `true`"""
    console_cards: bool | None = None
    """Each card is drawn as a console, with boxes for its pending and active markers. Without this key, it follows
    `pending_box`. Example: `true`"""
    sourceless_markers: bool | None = None
    """A condition does not record who gave it, so it is the same marker whoever placed it. Without this key, it
    follows `pending_box`. Example: `true`"""
    composite_groups: bool | None = None
    """A group is one model made of named parts, and never folds into one card. Without this key, it follows
    `pending_box`. Example: `true`"""
    budget: dict[str, Slot] = {}
    """What a turn holds. With none, nothing is counted. Example: `{ action = { name = "action", amount = 2 } }`"""
    costs: dict[str, Cost] = {}
    """What actions and abilities can take from the `budget`. An attack or an ability costs the first, unless it says
    otherwise. Example: `{ action = { name = "Action", slots = { action = 1 } } }`"""
    attacks_value: ValueId = ""
    """The value that says how many attacks one payment of the first cost is good for. Example: `"attacks"`"""
    concentration: ConditionId = ""
    """The condition that an ability with concentration gives its user. What the ability inflicts ends with it.
    Example: `"concentrating"`"""

    objectives: dict[str, Objective] = {}
    """Ready-made missions. Example: `{ siege = { name = "Siege", rounds = 5, at_the_limit = "players" } }`"""

    supplies: ValueIds = ()
    """Values that are kept in view at the foot of a card. Example: `["arrows"]`"""

    rests: ActionIds = ()
    """Actions that the whole party can take together once a scene has ended, the shortest first.
    Example: `["camp"]`"""

    tier_value: ValueId = ""
    """The value that holds a combatant's tier. Its `high` is the highest tier. Example: `"tier"`"""

    rating: Rating | None = None
    """How hard an encounter is. The GM sees it while preparing one.
    Example: `{ worth = "hp_max", bands = [{ name = "Fair", each = "hp_max" }, { name = "Hard" }] }`"""

    filter_by: ValueIds = ()
    """Values by which the search in Add can be narrowed. Example: `["rank"]`"""

    display: Display = Display()
    """The look of the player display. Example: `{ accent = "teal", backdrop = "stars" }`"""

    fittings: dict[str, Fitting] = {}
    """Ways to work out the numbers of a ready-made ability, which names one as its `fitting`.
    Example: `{ blade = { bonus = "skill + strength", modifier = "strength" } }`"""

    rank_each_round: bool = False
    """The `rank_roll` is made, or the `rank_deck` dealt, afresh for each round before anyone acts. Example: `true`"""

    rank_deck: tuple[str, ...] = ()
    """Cards to deal in place of a `rank_roll`, lowest first. No two combatants get the same one. The first of
    `rank_by` holds the card's place in this list. Example: `["Fool", "Knight", "Queen"]`"""

    pools: ValueIds = ()
    """**Secrecy.** Numbers of the scene's that stay in view, for the GM and the players alike. Example: `["doom"]`"""

    each_round: tuple[Effect, ...] = ()
    """What happens once as each round starts, to no combatant in particular.
    Example: `[{ do = "adjust", value = "doom", to = "doom + 1" }]`"""

    def __post_init__(self) -> None:
        """A roll's `like` and the game's `pending_box` are shorthand for keys that the pack leaves out."""
        for key, roll in self.rolls.items():
            if roll.like in self.rolls:
                self.rolls[key] = roll.taking_from(self.rolls[roll.like])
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
    def asks_for_rank(self) -> bool:
        return bool(self.rank_roll or self.rank_deck)

    def rank_words(self, rank: object) -> str:
        if isinstance(rank, int) and 1 <= rank <= len(self.rank_deck):
            return self.rank_deck[rank - 1]
        return "" if rank is None else str(rank)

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
