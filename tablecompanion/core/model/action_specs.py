"""The tables of a pack that describe actions, rolls and damage. `declarations` explains how keys are declared."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tablecompanion.core.model.condition_rules import Requirement, RollChange, Stage
from tablecompanion.core.model.declarations import (
    Amount,
    DamageTypeId,
    DiceText,
    FormulaText,
    Key,
    KindIds,
    RollId,
    Sentence,
    Spec,
    ValueId,
    ValueIds,
)
from tablecompanion.core.model.dice_specs import Degree, PoolSpec
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.model.value_specs import Field


class DamageType(Spec, frozen=True):
    """A type of damage. Its id is its name on screen."""

    into: Annotated[str, Key(names="track")]
    """The track on which it lands, by that track's `value`. Example: `"hp"`"""
    skips: tuple[Stage, ...] = ()
    """Stages that do nothing to this type. Example: `["armor"]`"""
    marks: ValueId = ""
    """A value to which the damage taken is also added. Example: `"burn"`"""
    becomes: DamageTypeId = ""
    """It is taken as this other type, if `becomes_when` is true and the victim is not immune. Example: `"fire"`"""
    becomes_when: FormulaText = ""
    """When `becomes` applies, read for the victim. Without this, it always does. Example: `"heat_max == 0"`"""


class DamageOption(Spec, frozen=True):
    """A box that the GM can tick when dealing damage."""

    name: str
    """Its label. Example: `"Armor-piercing"`"""
    text: str = ""
    """Its tooltip. Example: `"Ignores armor"`"""
    skips: tuple[Stage, ...] = ()
    """Stages that do nothing when it is ticked. Example: `["armor"]`"""
    halves: bool = False
    """Halves the damage, in the `half` stage. Example: `true`"""
    action: Annotated[str, Key(names="action")] = ""
    """An action that the victim takes just before the damage lands, as a reaction. Example: `"brace"`"""


class DamageSpec(Spec, frozen=True):
    """How damage is reduced, and where it lands."""

    types: dict[str, DamageType] = {}
    """The types of damage. The first is the default, and healing mends its track. With none, the game has no
    damage. Example: `{ physical = { into = "hp" } }`"""
    stages: tuple[Stage, ...] = ()
    """The steps that damage goes through, in order. One that is left out never happens.
    Example: `["immunity", "armor", "resistance"]`"""
    options: dict[str, DamageOption] = {}
    """Boxes to tick when dealing damage. Example: `{ ap = { name = "AP", skips = ["armor"] } }`"""
    armor: ValueId = ""
    """The value that the `armor` stage subtracts. Example: `"armor"`"""
    shield: ValueId = ""
    """The value that takes damage first and is used up by it, in the `shield` stage. Example: `"temp_hp"`"""
    resist: ValueId = ""
    """A `words` value that lists the types that the `resistance` stage halves. Example: `"resistances"`"""
    immune: ValueId = ""
    """A `words` value that lists the types that the `immunity` stage stops, and conditions that cannot be applied.
    Example: `"immunities"`"""
    vulnerable: ValueId = ""
    """A `words` value that lists the types that the `multiply` stage doubles. Example: `"weaknesses"`"""
    rounding: Literal["up", "down"] = "up"
    """Which way halved damage is rounded. Example: `"down"`"""
    separate: bool = False
    """Armor counts against each amount that is entered. Otherwise it counts once against them all. Example: `true`"""
    fields: dict[str, Field] = {}
    """More for the GM to fill in with damage, which `damaged` triggers can read.
    Example: `{ ap = { name = "Piercing" } }`"""
    pierce: str = ""
    """The id of one of the `fields`, whose number is taken off the armor. Example: `"ap"`"""
    hint: str = "5, or 2d6"
    """The sample shown in the empty box for damage. Example: `"7, or 1d8+2"`"""

    halves_spread_extras: bool = False
    """The damage that an extra adds to a hit is halved when the attack has several targets. Example: `true`"""

    thresholds: ValueIds = ()
    """In the `thresholds` stage, damage becomes 1, and 1 more for each of these values that it reaches.
    Example: `["major", "severe"]`"""


class DiceSpec(Spec, frozen=True):
    """The dice of attacks and checks. An edge is one step of advantage, or below 0 of disadvantage."""

    base: str = "1d20"
    """The dice of every roll that has none of its own: up to 10, of up to 100 sides. `"0"` is no dice.
    Example: `"2d6"`"""
    edge_die: int = 0
    """Each edge rolls a die with this many sides, up to 20, and the highest is added or subtracted. With 0, any
    edge rolls one more base die and drops the worst, or the best. Example: `6`"""
    edge_up: str = "advantage"
    """The game's word for an edge that helps. Example: `"boon"`"""
    edge_down: str = "disadvantage"
    """The game's word for an edge that hinders. Example: `"bane"`"""
    recharge_die: int = 6
    """The sides of the die that is rolled to recharge a used ability. Example: `8`"""
    edges: Literal["net", "sign", "cancel"] = "net"
    """How edges combine. `net` adds them up. `sign` adds them up and keeps at most one. With `cancel`, one each way
    leaves none, however many there are, and otherwise one counts. Example: `"cancel"`"""
    crit: Literal["best-of-twice", "twice", "plain"] = "best-of-twice"
    """A critical hit rolls twice the damage dice. `twice` counts them all, and `best-of-twice` the higher half. With
    `plain` it rolls no more, which suits the `critical` damage stage. Example: `"twice"`"""
    save: str = "save"
    """The word after the name of a check that someone else forces, as in "Agility save". Example: `"test"`"""
    goal: str = "to the target number"
    """The words after a change to the number that a roll must meet, as in "+2 AC". Example: `"AC"`"""
    margin: str = ""
    """The game's word for how far a roll passed or failed. With one, a prompt takes that number as its answer.
    Example: `"Effect"`"""


class Goal(Spec, frozen=True):
    """A number that a roll must meet or beat."""

    value: ValueId = ""
    """The number is this value of the other party's. Example: `"defence"`"""
    number: Amount = 0
    """The number, if there is no `value` or no other party. Example: `10`"""
    when: FormulaText = ""
    """This goal is used only if this is true. Example: `"target_shielded"`"""


class Turning(Spec, frozen=True):
    """Has the target roll in place of the attacker, for a game in which players make all the rolls."""

    when: FormulaText
    """The attack is turned round if this is true. Example: `"is_monster and target_is_hero"`"""
    roll: RollId
    """The roll that the target makes. It gets the tag `against-<id of the attack>`. Example: `"defend"`"""


class Rerolling(Spec, frozen=True):
    """Has each of an attack's damage dice that shows 1 rolled again, for as long as it does."""

    name: str
    """The game's word for it. Example: `"Savage"`"""

    when: FormulaText = ""
    """It applies only if this is true. Example: `"savage"`"""

    effects: tuple[Effect, ...] = ()
    """What it costs the attacker. They read the number of dice as `count`.
    Example: `[{ do = "damage", parts = [{ amount = "count" }] }]`"""


class Row(Spec, frozen=True):
    """A row of a table, or one of a roll's `outcomes` or `results`. A roll uses `id`, `label`, `text` and `effects`."""

    id: str
    """Names it in typed commands, and for a `table` effect's `pick`. Example: `"graze"`"""
    label: str = ""
    """The words on its button and in the log. Example: `"A graze"`"""
    text: Sentence = ""
    """What it means, for the GM. Example: `"Slowed until its next turn"`"""
    low: int | None = None
    """The lowest total that gives this row. Without one, dice never give it. Example: `2`"""
    high: int | None = None
    """The highest total that gives this row. Without one, it is `low`. Example: `4`"""
    repeats: int = 1
    """At least this many of the dice must show the total, as with two 1s. Such a row wins over one that needs
    fewer. Example: `2`"""
    when: FormulaText = ""
    """The row is in the table only while this is true. Example: `"lives > 1"`"""
    case: str = ""
    """`when` in words, for the app's reference window. Example: `"2 or more lives left"`"""
    effects: tuple[Effect, ...] = ()
    """What happens when it comes up. Example: `[{ do = "apply", condition = "slowed" }]`"""


class RollSpec(Spec, frozen=True):
    """An attack, a check or a save."""

    name: str
    """Its name. Example: `"Melee attack"`"""
    goals: tuple[Goal, ...] = ()
    """The number to meet: the first of these whose `when` is true. With none, a roll that a rule calls for just
    gives a total. Example: `[{ value = "defence" }]`"""
    attack: bool = False
    """It needs a target, hits or misses, and can deal damage. Otherwise it is a check. Example: `true`"""
    listed: bool = True
    """With `false`, it is left out of the lists of rolls, and only rules and actions call for it. Example: `false`"""
    tags: tuple[str, ...] = ()
    """More tags, by which rules and options pick it. **Secrecy.** If a check has the tag `save` and nobody forces
    it, players are not shown the number to meet, unless the game has an `open_table`. Example: `["melee"]`"""
    modifiers: tuple[RollChange, ...] = ()
    """Changes that belong to the roll itself. Example: `[{ tags = ["attack"], bonus = "strength" }]`"""
    crit_at: int = 0
    """A hit with at least this total is critical. With 0, no total is. Example: `20`"""
    crit_when: FormulaText = ""
    """It can be critical only if this is true. Example: `"is_hero"`"""
    natural_crit: int = 0
    """If the dice show this, before bonuses, it is a critical hit whatever the goal. Example: `20`"""
    natural_miss: int = 0
    """If the dice show this, before bonuses, it fails whatever the goal. Example: `1`"""
    minimum_damage: Amount = 0
    """The least damage that the attack deals, hit or miss. Example: `2`"""
    aimed: bool = False
    """For a check: the other party is its target, as a patient is, and not someone who forces a save.
    Example: `true`"""
    preposition: str = "on"
    """The word between its name and its target's, as in "Thrust on Blue". Example: `"against"`"""
    deals: bool = False
    """The app does not deal the attack's damage on a hit. A procedure in `success` or `failure` does, and is told
    the `roll`, the `dice` and the `type`. Example: `true`"""
    turned: Turning | None = None
    """When the target rolls in place of the attacker. Example: `{ when = "is_monster", roll = "defend" }`"""
    success: tuple[Effect, ...] = ()
    """What happens on every success, or after any of its `results`.
    Example: `[{ do = "apply", on = "target", condition = "prone" }]`"""
    failure: tuple[Effect, ...] = ()
    """What happens on every failure. Example: `[{ do = "say", text = "{name} stumbles" }]`"""
    outcomes: tuple[Row, ...] = ()
    """More buttons on its prompt, beside success and failure. Example: `[{ id = "fumble", label = "Fumble" }]`"""
    results: tuple[Row, ...] = ()
    """Makes it a roll with no dice. These are its results from worst to best, and `grade` picks one.
    Example: `[{ id = "miss", label = "Miss" }, { id = "hit", label = "Hit" }]`"""
    grade: FormulaText = ""
    """With `results`, which need it: the position of the result, counted from 0. It reads `score` and `defence`,
    and must not fall as `score` rises. With `degrees`, it is any number to work out once the dice have fallen, which
    they then read as `grade`. Example: `"score >= defence"`"""
    stands_while: FormulaText = ""
    """Once this is false for the roller, a prompt that still waits for this roll is withdrawn. Example: `"dying"`"""

    rerolls: Rerolling | None = None
    """When 1s on its damage dice are rolled again. Example: `{ name = "Savage", when = "savage" }`"""

    dice: dict[str, PoolSpec] = {}
    """Its own dice, in place of the game's, in the order in which they are entered. An edge does nothing to them
    unless a formula reads `edge`. Example: `{ pool = { count = "skill", sides = 6, successes = 6 } }`"""
    total: FormulaText = ""
    """What its own `dice` come to, before bonuses. Without this, they are added up. Example: `"max(trait, wild)"`"""
    under: bool = False
    """It succeeds at or under the number to meet. A bonus then raises that number. Example: `true`"""
    degrees: tuple[Degree, ...] = ()
    """Its outcomes from best to worst, in place of a plain success and failure.
    Example: `[{ id = "fine", label = "Fine", counts_as = "success" }]`"""
    like: RollId = ""
    """Another roll, whose `dice`, `total`, `under`, `grade` and `degrees` it takes where it has none of its own.
    Example: `"attack"`"""

    @property
    def is_read_its_own_way(self) -> bool:
        return bool(self.dice or self.degrees or self.under)

    @property
    def has_effects(self) -> bool:
        return bool(self.success or self.failure or self.results or any(each.effects for each in self.degrees))

    def taking_from(self, model: "RollSpec") -> "RollSpec":
        return replace(
            self,
            dice=self.dice or model.dice,
            total=self.total or model.total,
            under=self.under or model.under,
            grade=self.grade or model.grade,
            degrees=self.degrees or model.degrees,
        )


class Slot(Spec, frozen=True):
    """One thing that a turn holds some of. The app counts it and warns, and never refuses."""

    name: str
    """Its name, as it reads after "has no". Example: `"quick action"`"""
    short: str = ""
    """A shorter name, for the strip above the board. Example: `"quick"`"""
    amount: Amount = 1
    """How many a combatant has. With 0, it does not have this slot. Example: `2`"""
    refills: Literal["own-turn", "any-turn"] = "own-turn"
    """It comes back as its owner's turn starts, or as anyone's does. Example: `"any-turn"`"""


class Cost(Spec, frozen=True):
    """What an action or an ability takes from the budget. Its id is also a tag of an ability that costs it."""

    name: str
    """Its name. Example: `"Full action"`"""
    slots: Annotated[dict[str, int], Key(names="slot")] = {}
    """How much it takes of each slot. Below 0, it gives that much. Example: `{ quick = 2 }`"""
    reaction: bool = False
    """It is for use outside one's own turn, so a card's menu puts it first. Example: `true`"""


class Action(Spec, frozen=True):
    """Something that a combatant can do."""

    name: str
    """The words on its button. Example: `"Shove"`"""
    group: str
    """The heading under which it is listed. It also counts as a tag. Example: `"quick"`"""
    text: str = ""
    """What it does, for its tooltip and the reference window. Example: `"Knock a foe down."`"""
    tags: tuple[str, ...] = ()
    """More tags, by which rules pick it. `passive` marks bookkeeping, which is never listed among the things that
    a combatant cannot do. A ban still needs `unless` to let it through. Example: `["movement"]`"""
    kinds: KindIds = ()
    """The only kinds that have it. With none, all do. Example: `["hero"]`"""
    target: Literal["none", "optional", "required"] = "none"
    """Whether it is aimed at another combatant. Example: `"required"`"""
    options: dict[str, Field] = {}
    """What the GM fills in first, for its formulas to read. Example: `{ dc = { name = "DC", default = 10 } }`"""
    requires: tuple[Requirement, ...] = ()
    """What must be true for it to be taken. Example: `[{ when = "ammo", says = "{name} has no ammo" }]`"""
    effects: tuple[Effect, ...] = ()
    """What happens, in order. Example: `[{ do = "apply", on = "target", condition = "prone" }]`"""
    while_out: bool = False
    """A combatant that is out of play can take it. Example: `true`"""
    roll: RollId = ""
    """The action is simply this attack, and its `effects` are not used. Example: `"melee"`"""
    administered: bool = False
    """If it is given a target, the target takes it instead, as with a dose of medicine. Example: `true`"""
    cost: Annotated[str, Key(names="cost")] = ""
    """What it takes from the budget. Without this, it is the first of its id, its group and its tags that is among
    the game's `costs`, or else nothing. Example: `"full"`"""
    per_round: Amount = 0
    """How often it can be taken from the start of one of its owner's turns to the next. With 0, there is no limit.
    As with the budget, the app warns and never refuses. Example: `1`"""
    attacks: int = 0
    """It pays for this many attacks in the same turn. Example: `2`"""
    weapons: Annotated[tuple[str, ...], Key(names="roll")] = ()
    """With `attacks`: the window offers it together with each weapon that makes one of these rolls.
    Example: `["melee"]`"""

    weapons_unless: tuple[str, ...] = ()
    """With `weapons`: leaves out those that have any of these tags. Example: `["slow"]`"""

    reveals: bool = False
    """Once it is taken, the window offers to show the players its target's statistics. Example: `true`"""

    replaces_attack: bool = False
    """It is paid for as one attack is, so it can be one of several that share a payment. Example: `true`"""


class Table(Spec, frozen=True):
    """A table to roll on, or a list to choose from. A `table` effect brings it up."""

    name: str
    """The title of its prompt. Example: `"Wounds"`"""
    rows: tuple[Row, ...]
    """Its rows, from best to worst. Example: `[{ id = "graze", label = "A graze", low = 1, high = 6 }]`"""
    dice: DiceText = ""
    """The dice to roll on it. Without any, it is a choice. Example: `"1d6"`"""
    text: Sentence = ""
    """More words for its prompt. Example: `"{lives} lives left"`"""
    attempts: Amount = 1
    """The dice are rolled this many times, and the best row stands. Example: `"1 + lucky"`"""
    once: bool = False
    """A combatant has only one prompt for it open at a time. Example: `true`"""
    stands_while: FormulaText = ""
    """Once this is false for the roller, a prompt that still waits for this table is withdrawn. Example: `"dying"`"""
