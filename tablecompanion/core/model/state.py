"""What a campaign stores. Everything is frozen, and whatever can be derived is left out."""

from typing import Literal

from msgspec import Struct

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.model.effects import Effect

Value = int | float | str | tuple[str, ...] | None
Facts = dict[str, int | float | str]
Audience = Literal["gm", "outline", "all"]
"""Who may learn of something. With `outline`, players learn that it happened but get no numbers."""

Health = Literal["numbers", "bar", "word", "nothing"]

Place = tuple[float, ...]
"""A position in a ranked order. Lower places act first."""

PLAYERS, ENEMIES = "players", "enemies"


class Stored(Struct, frozen=True, omit_defaults=True):
    pass


class End(Stored, frozen=True):
    """`turns` is how many of the anchor's turns have yet to start; `at` is a time on the game clock.

    A time that was set during a turn of a ranked order also waits, in its last round, for that turn's `place`.
    """

    kind: Literal["cleared", "start", "end", "turn", "round", "scene", "time"] = "cleared"
    anchor: str = ""
    turns: int = 0
    at: int = 0
    place: Place = ()


class Label(Stored, frozen=True):
    """A GM's own condition, made on the spot."""

    text: str
    edge: int = 0
    edge_against: int = 0
    resist: tuple[str, ...] = ()
    remind: Literal["", "start", "end"] = ""


class Mark(Stored, frozen=True):
    """One application of a condition or label. The two halves of a mutual condition share an id."""

    id: str
    condition: str
    count: int = 1
    end: End = End()
    source: str = ""
    origin: str = ""
    partner: str = ""
    secret: bool = False
    label: Label | None = None
    since: int = 0
    note: str = ""
    pending: bool = False
    veiled: bool = False  # Its anchor left play while secret.


class OwnAction(Stored, frozen=True):
    """A combatant's own version of one of the pack's actions, or one that the pack lacks."""

    name: str
    flags: tuple[str, ...] = ()
    removed: bool = False


class Attack(Stored, frozen=True):
    """`damage` is as a GM would type it (`2d6+1 energy 2 burn`), and `options` are the roll's or the damage's."""

    name: str
    roll: str
    bonus: int = 0
    edge: int = 0
    damage: str = ""
    options: Facts = {}
    text: str = ""


class Feature(Stored, frozen=True):
    """Rules text that the app shows and does not apply. `kind` is a heading such as Trait or Reaction."""

    name: str
    kind: str = ""
    text: str = ""


class Counter(Stored, frozen=True):
    """A named number, or a box that is ready (1) or used (0). A box may reset each round or on a roll."""

    name: str
    value: int = 0
    box: bool = False
    each_round: bool = False
    recharge: int = 0


class Combatant(Stored, frozen=True):
    id: str
    name: str
    kind: str
    side: str
    values: dict[str, Value]
    marks: tuple[Mark, ...] = ()
    counters: tuple[Counter, ...] = ()
    acted: int = 0
    acts_with: str = ""
    secret: bool = False
    out: bool = False
    player_tracked: bool = False
    note: str = ""
    family: str = ""  # The name without its letter, while a secret twin waits for its number.
    place: Place = ()  # Overrides its rank, once it has been dragged.
    group: str = ""  # The name of the larger whole whose one turn it shares.
    actions: dict[str, OwnAction] = {}
    alias: str = ""
    shows_on_turn: bool = False
    portrait: str = ""
    attacks: tuple[Attack, ...] = ()
    features: tuple[Feature, ...] = ()
    origin: str = ""  # What identifies it in the file that it was imported from.
    member: str = ""  # The party member that it is a copy of.
    arrives: int = 0  # For a reinforcement, its round.
    withdrawn: bool = False  # A reinforcement that has been in the fight, and keeps its name for its return.
    stopwatches: dict[str, int] = {}  # When each was started, on the game clock. A time trigger can count from one.

    @property
    def public_name(self) -> str:
        return self.alias or self.name


class Scope(Stored, frozen=True):
    """Whom effects are about, and the facts that their formulas can read."""

    actor: str = ""
    target: str = ""
    facts: Facts = {}
    totals: tuple[int, ...] = ()  # The answer to a prompt that takes several separate rolls.

    @property
    def turned(self) -> "Scope":
        return Scope(self.target, self.actor, self.facts)


class Outcome(Stored, frozen=True):
    """A result that a prompt can have. Without a label only dice reach it; without `low` only a click does."""

    id: str
    label: str = ""
    text: str = ""
    low: int | None = None
    high: int | None = None
    repeats: int = 1
    effects: tuple[Effect, ...] = ()
    natural: int = 0  # What the dice alone must show for it to come about whatever the total.


class Cue(Stored, frozen=True):
    """A prompt as players may see it, worked out without secrets. `about` follows the title with the target's name."""

    title: str
    dice: str
    needs: int | None = None
    about: bool = False


class Prompt(Stored, frozen=True):
    """A roll or choice that the fight is owed. `follows` is its second half, if it has one.

    With `each`, it takes that many separate totals of its dice, or as many as the table gives.
    """

    id: str
    kind: str
    title: str
    scope: Scope
    outcomes: tuple[Outcome, ...]
    dice: Dice = Dice()
    attempts: int = 1
    against: int | None = None
    detail: str = ""
    reasons: tuple[str, ...] = ()
    follows: "Prompt | None" = None
    audience: Audience = "all"
    each: int = 0
    cue: Cue | None = None
    stands_while: str = ""  # A formula. Once it is false for the actor, the prompt is withdrawn.

    @property
    def sides(self) -> list[int]:
        return self.dice.sides * (self.each or self.attempts)

    @property
    def options(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.label]


class Turn(Stored, frozen=True):
    """The `shown` fields are the players' marker, which ignores secret combatants.

    During a secret turn, `shown_round` and `shown_acted` keep the round and the turns taken as players last saw them.
    """

    round: int = 0
    active: str = ""
    last_side: str = ""
    shown_active: str = ""
    shown_side: str = ""
    phase: str = ""
    initiative: str = ""
    shown_round: int = 0
    shown_acted: dict[str, int] = {}
    place: Place = ()  # Where in a ranked order the turn began, wherever its owner has been moved since.


class Encounter(Stored, frozen=True):
    id: str
    game: str
    title: str
    combatants: tuple[Combatant, ...] = ()
    turn: Turn = Turn()
    clock: int = 0
    prompts: tuple[Prompt, ...] = ()
    counters: tuple[Counter, ...] = ()
    note: str = ""
    auto_roll: tuple[str, ...] = ()
    reversed: tuple[str, ...] = ()
    serial: int = 0
    values: dict[str, Value] = {}
    waiting: int = 0  # The seconds left of a wait that a prompt has interrupted.
    health: dict[str, Health] = {}  # How each side's health is shown to the players, where the GM has said.
    reserves: tuple[Combatant, ...] = ()
    finished: bool = False
    public_title: str = ""
    wait_options: tuple[str, ...] = ()  # Those of the wait that was interrupted.
    resets: int = 0

    def find(self, who: str) -> Combatant | None:
        if not who:
            return None
        for each in self.combatants:
            if each.id == who:
                return each
        return None


class Kept(Stored, frozen=True):
    """A party member or library entry. Its timers hold the time remaining. `last` is the encounter that wrote it."""

    game: str
    combatant: Combatant
    last: str = ""
    before_last: Combatant | None = None  # As it was before the fight in `last`, until anything else changes it.
    in_fights: dict[str, Combatant] = {}  # For each fight under way, the member as that fight received it.
    per_fight: tuple[str, ...] = ()  # The values that each encounter has for itself, such as rolled initiative.


class Campaign(Stored, frozen=True):
    encounters: dict[str, Encounter] = {}
    open: str = ""
    pictures: dict[str, bytes] = {}
    curtain: str = ""  # The curtain's picture.
    party: dict[str, Kept] = {}
    library: dict[str, Kept] = {}
    openings: dict[str, Encounter] = {}  # Each encounter as it stood when its fight began.
    catalogue: dict[str, str] = {}
    house_rules: dict[str, str] = {}  # For each game, the conditions that it adds or changes, as JSON.
    last_id: str = ""

    @property
    def encounter(self) -> Encounter | None:
        return self.encounters.get(self.open)
