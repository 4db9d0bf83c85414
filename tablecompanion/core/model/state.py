"""What a campaign stores. Everything is frozen, and whatever can be derived is left out."""

from typing import Literal

from msgspec import Struct

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.readings import Reading
from tablecompanion.core.model.condition_rules import Traits
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.model.objectives import Mission
from tablecompanion.core.model.story import Beat, Credit, Tally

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


class SaveEnd(Stored, frozen=True):
    """A save at the end of each of the bearer's turns. With no `against`, its source sets the number."""

    roll: str
    against: int | None = None
    name: str = ""  # The roll's, for sentences.


class Tether(Stored, frozen=True):
    """Lasts while someone has a condition, or with a `mark`, that one application of it."""

    who: str
    condition: str
    mark: str = ""
    name: str = ""  # The condition's, for sentences.


class End(Stored, frozen=True):
    """A timer, and perhaps a `save` and `tethers` as well. The first of them to come ends the mark.

    `turns` is how many of the anchor's turns have yet to start; `at` is a time on the game clock.
    A time that was set during a turn of a ranked order also waits, in its last round, for that turn's `place`.
    """

    kind: Literal["cleared", "start", "end", "turn", "round", "scene", "time"] = "cleared"
    anchor: str = ""
    turns: int = 0
    at: int = 0
    place: Place = ()
    save: SaveEnd | None = None
    tethers: tuple[Tether, ...] = ()

    @property
    def travels(self) -> bool:
        """Whether it still means something outside its encounter."""
        return self.kind in ("cleared", "time") and not self.tethers


class Label(Stored, frozen=True):
    """A GM's own condition, made on the spot."""

    text: str
    edge: int = 0
    edge_against: int = 0
    resist: tuple[str, ...] = ()
    remind: Literal["", "start", "end"] = ""
    bonus: Dice = Dice()
    rolls: tuple[str, ...] = ()  # The tags of the rolls that its edge and bonus apply to. With none, all.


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


Result = Literal["hit", "crit", "miss", "pass", "fail"]
Occasion = Literal["use", "hit", "crit", "miss", "pass", "fail"]
Restoring = Literal["long-rest", "short-rest", "reload", "recharge", "turn", "round", "scene", "never"]
Targets = Literal["several", "one", "self"]
Crits = Literal["none", "some", "all"]
Softening = Literal["", "half", "all"]
FREE = "free"
"""The cost that every game has."""


class Rider(Stored, frozen=True):
    """An effect of an ability. With a `save`, the target first makes that roll, and only a failure brings it."""

    when: Occasion
    effect: Effect
    save: str = ""
    against: int | None = None


class Ability(Stored, frozen=True):
    """A weapon, a system, a spell or a feature. Any part but its name can be missing.

    Its `roll` is an attack on each target, or a save by each, whose number is `against` or else the user's.
    `damage` is as a GM would type it (`2d6+1 energy 2 burn`), and `options` are the roll's or the damage's.
    The uses that it has left are the owner's counter of the same name, or that of its `pool`.
    """

    name: str
    roll: str = ""
    bonus: int = 0
    edge: int = 0
    damage: str = ""
    options: Facts = {}
    text: str = ""
    bonus_dice: Dice = Dice()
    against: int | None = None
    half: bool = False  # A miss or a passed save still takes half of the damage.
    unresisted: tuple[str, ...] = ()  # The types of its damage that pass resistance.
    heals: str = ""
    riders: tuple[Rider, ...] = ()
    cost: str = ""  # One of the pack's `costs`. Without one, the first.
    trigger: str = ""
    targets: Targets = "several"
    reach: str = ""
    uses: int = 0
    restored: Restoring = "long-rest"
    recharge: int = 0
    destroyed: bool = False
    concentration: bool = False
    softens: Softening = ""  # As a reaction, how much of the last hit it takes away.
    brings: "tuple[Combatant, ...]" = ()
    item: str = ""  # The weapon or system that it belongs to, and is destroyed with.
    mount: str = ""  # Where that is a weapon, the mount that holds it.
    pool: str = ""  # The counter whose uses it shares with others.
    tags: tuple[str, ...] = ()  # More tags, by which rules and cues pick it.
    attacks: int = 1  # How often it attacks for one payment.
    follows: bool = False  # It can attack for free after another weapon on its mount.
    variable: tuple[str, ...] = ()  # The types from which its first damage can be chosen.
    adds_to: tuple[str, ...] = ()  # It is an extra for a hit by an ability with any of these as its item or a tag.
    extras: "tuple[Ability, ...]" = ()  # As it is played, the extras that were chosen.
    expends_user: bool = False  # Its user leaves the fight once it is done, as a mine does.
    converts: tuple[str, ...] = ()  # As an extra, the types of the hit's damage that become its own type.
    needs: str = ""  # A condition without which its user cannot use it.
    rolled_uses: str = ""  # Dice that say how many of its uses come back.
    guards: int = 0  # As a reaction that softens, it adds this to what the attack had to meet, and needs it to miss.
    passes_saves: bool = False  # It is offered when its owner fails a save against a use, and makes that a pass.
    with_edge: bool = False  # As an extra, it is added unasked to a hit whose roll had an edge.


class Feature(Stored, frozen=True):
    """Rules text, which the app shows when anything with one of its `cues` as a tag comes up. It applies only `rules`.

    `kind` is a heading such as Trait or Reaction. With an `item`, it is part of that system, and is destroyed with it.
    """

    name: str
    kind: str = ""
    text: str = ""
    cues: tuple[str, ...] = ()
    rules: Traits | None = None
    item: str = ""


class Recipe(Stored, frozen=True):
    """The ids of a class and of templates, and the names of the optional parts that were taken from them."""

    design: str = ""
    tier: int = 1
    templates: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class Build(Stored, frozen=True):
    """How a combatant was put together, so that it can be taken apart again.

    `shifts` holds each value that its parts changed, before and after. `parts` names the abilities and features that
    they gave. `words` names its class and templates.
    """

    recipe: Recipe
    words: str = ""
    shifts: dict[str, tuple[Value, Value]] = {}
    parts: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()  # The names of its templates.


class Counter(Stored, frozen=True):
    """A named number, or a box that is ready (1) or used (0). A box may reset each round or on a roll."""

    name: str
    value: int = 0
    box: bool = False
    each_round: bool = False
    recharge: int = 0
    public: bool = False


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
    attacks: tuple[Ability, ...] = ()  # Its abilities, under the first release's name for them.
    features: tuple[Feature, ...] = ()
    origin: str = ""  # What identifies it in the file that it was imported from.
    member: str = ""  # The party member that it is a copy of.
    arrives: int = 0  # For a reinforcement, its round.
    withdrawn: bool = False  # A reinforcement that has been in the fight, and keeps its name for its return.
    stopwatches: dict[str, int] = {}  # When each was started, on the game clock. A time trigger can count from one.
    spent: dict[str, int] = {}  # Of each slot of its budget.
    limited_actions: tuple[str, ...] = ()  # Those with a `per_round` that it has taken since its turn started.
    attacks_paid: int = 0  # Attacks that an action has already paid for this turn.
    follow_ups: tuple[str, ...] = ()  # The abilities with which its last attack lets it attack for free.
    build: Build | None = None
    carries: "tuple[Combatant, ...]" = ()  # Those inside it, who get cards of their own if they get out.
    boss: bool | None = None  # Whether it stands out on the player display. With None, the display decides.

    @property
    def public_name(self) -> str:
        return self.alias or self.name


class Scope(Stored, frozen=True):
    """Whom effects are about, and the facts that their formulas can read."""

    actor: str = ""
    target: str = ""
    facts: Facts = {}
    totals: tuple[int, ...] = ()  # The answer to a prompt that takes several separate rolls.
    faces: tuple[int, ...] = ()  # The dice that answered a prompt, if they are known.
    spend: tuple[str, ...] = ()  # The conditions that the GM chose to spend on an action's roll.

    @property
    def turned(self) -> "Scope":
        return Scope(self.target, self.actor, self.facts, spend=self.spend)


class Outcome(Stored, frozen=True):
    """A result that a prompt can have. Without a label only dice reach it.

    Dice reach it by `when` if the prompt has a `reading`, and otherwise by `low` and `high`. Failing that, a click can.
    """

    id: str
    label: str = ""
    text: str = ""
    low: int | None = None
    high: int | None = None
    repeats: int = 1
    effects: tuple[Effect, ...] = ()
    natural: int = 0  # What the dice alone must show for it to come about whatever the total.
    when: str = ""
    counts_as: str = ""

    @property
    def result(self) -> str:
        """A named outcome is still a crit, a hit, a miss, a pass or a failure."""
        return self.counts_as or self.id


class Reason(Stored, frozen=True):
    """A modifier as players may read it. Its `sign` is 1 if it helps the roller, -1 if it harms, and otherwise 0."""

    change: str
    source: str = ""
    sign: int = 0


class Cue(Stored, frozen=True):
    """A prompt as players may see it, worked out without secrets. `about` follows the title with the target's name."""

    title: str
    dice: str
    needs: int | None = None
    about: bool = False
    reasons: tuple[Reason, ...] = ()
    asks: str = ""  # For a choice, what is to be chosen,
    choices: tuple[str, ...] = ()  # and from what.
    veiled: bool = False  # A secret makes the true roll another than this. Players are never told so.
    faces: tuple[int, ...] | None = None  # For a roll with its own dice: the sides of each, or none for a total.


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
    use: str = ""  # The open use that it is part of,
    row: str = ""  # and the target there that it is about.
    roller: str = ""  # Who rolls, if that is not the actor.
    spendable: tuple[str, ...] = ()  # The conditions that can be spent on it.
    marks: tuple[str, ...] = ()  # Those that it would end. It is withdrawn once they have gone.
    reading: Reading | None = None  # How its dice are read, if they are not just added up against a number.
    cards: tuple[str, ...] = ()  # The deck from which it deals.

    @property
    def sides(self) -> list[int]:
        return self.dice.sides * (self.each or self.attempts)

    @property
    def options(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.label]

    @property
    def counts(self) -> bool:
        """Whether it asks how many, so that its answers are numbers already."""
        return not self.sides and all(each.label.isdecimal() for each in self.options)


class Aim(Stored, frozen=True):
    """A target, with what applies to its roll alone."""

    who: str
    edge: int = 0
    options: Facts = {}
    spend: tuple[str, ...] = ()


class UseRow(Stored, frozen=True):
    """With no `result`, its test still waits or was skipped, or the ability has none."""

    aim: Aim
    result: Result | None = None
    total: int | None = None
    taken: int | None = None
    secret_crit: bool = False  # The players take it for a plain hit.
    label: str = ""  # The name of its outcome, where the roll has its own.
    margin: int | None = None  # How far its total was above the number to meet.


class Throw(Stored, frozen=True):
    """One answered roll for a use's damage or healing."""

    total: int
    faces: tuple[int, ...] = ()


class OpenUse(Stored, frozen=True):
    """An ability under way. It moves on whenever none of its prompts is waiting.

    An `improvised` one is a plain roll that belongs to nobody's list, and only such a check can lack a `user`.
    """

    id: str
    user: str
    ability: Ability
    rows: tuple[UseRow, ...]
    improvised: bool = False
    public: bool = False
    stage: Literal["tests", "dice", "effects", "again", "done"] = "tests"
    crits: Crits = "none"  # Among those who take its damage.
    throws: tuple[Throw, ...] = ()
    asked: int = 0  # How many throws have been asked for. One more than there are means that it was skipped.


class Blow(Stored, frozen=True):
    """Damage on its way to one combatant. It is halved `halvings` times before the game's own stages."""

    amounts: tuple[tuple[int, str], ...]
    options: tuple[str, ...] = ()
    source: str = ""
    marks: bool = True
    fields: Facts = {}
    unresisted: tuple[str, ...] = ()
    halvings: int = 0
    from_save: bool = False


class Hit(Stored, frozen=True):
    """A blow that can still be taken again with a reaction, and how things stood before it.

    `ties` are the marks on others that depended on its victim. `serial` is the encounter's, and tells later prompts.
    """

    who: str
    blow: Blow
    values: dict[str, Value]
    marks: tuple[Mark, ...]
    serial: int
    ties: tuple[tuple[str, Mark], ...] = ()
    reversal: str = ""
    use: OpenUse | None = None
    credit: Credit | None = None
    passed: tuple[str, ...] = ()  # The titles of the checks that it called for, and that came to nothing.


class Turn(Stored, frozen=True):
    """The `shown` fields are the players' marker, which ignores secret combatants.

    During a secret turn, `shown_round`, `shown_acted` and `shown_clock` keep the round, the turns taken and the time as
    players last saw them, and `shown_marks` holds each combatant's conditions that have run out since.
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
    shown_marks: dict[str, tuple[Mark, ...]] = {}
    shown_clock: int | None = None
    grouped: bool = False  # How the fight was started, for an order that is rolled again each round.
    rolled: bool = False
    tripped: tuple[str, ...] = ()  # The triggers that run once a round and have done so.
    overtaken: tuple[str, ...] = ()  # Those who were still rolling for their places when its first turn was given.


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
    uses: tuple[OpenUse, ...] = ()
    hits: tuple[Hit, ...] = ()
    uncounted: tuple[str, ...] = ()  # The sides whose budgets are not kept.
    mission: Mission | None = None
    rounds_fought: int = 0  # Once it is finished.
    fallen: tuple[str, ...] = ()  # Who was out when it finished. A rest may have brought them back since.
    story: tuple[Beat, ...] = ()
    told: int = 0  # How many steps have added to the story.
    tallies: dict[str, Tally] = {}
    spotlight: str = ""  # Whose statistics the players are being shown.
    picture: str = ""  # One that they are being shown.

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
    designs: dict[str, str] = {}  # Imported classes and templates as JSON, each under "game/id".

    @property
    def encounter(self) -> Encounter | None:
        return self.encounters.get(self.open)
