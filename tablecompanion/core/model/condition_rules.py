"""Conditions, and the kinds of rule of which they are made.

Each kind of rule is one class, declared as `declarations` explains, and a key of `Traits` that holds a list of them.
Summaries and the editor list the kinds in the order in which they stand here.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal, Self, get_args, get_type_hints

from msgspec import Struct

from tablecompanion.core.base.formula import Formula
from tablecompanion.core.base.words import listed
from tablecompanion.core.model.declarations import (
    ActionIds,
    ActionTags,
    Amount,
    ConditionId,
    ConditionIds,
    EndText,
    FormulaText,
    Key,
    KindIds,
    OptionalAmount,
    OriginId,
    Sentence,
    Spec,
    Terms,
    ValueId,
)
from tablecompanion.core.model.effects import Clear, Effect

Stage = Literal["immunity", "half", "multiply", "armor", "resistance", "shield", "critical", "weakness", "thresholds"]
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
    "enter",
]


class MomentWords(Struct, frozen=True):
    label: str
    """In the editor."""
    clause: str
    """In a summary."""
    meaning: str
    """In the reference."""


MOMENTS: dict[Moment, MomentWords] = {
    "gain": MomentWords("When it is gained", "at first", "The condition starts to hold."),
    "grow": MomentWords("When its count rises", "when its count rises", "The condition gains stacks."),
    "lose": MomentWords("When it is lost", "when this ends", "The condition stops holding."),
    "expire": MomentWords("When it runs out", "when this runs out", "The condition reaches the end set for it."),
    "turn-start": MomentWords("Start of the bearer's turn", "as its turn starts", "The bearer's turn starts."),
    "turn-end": MomentWords(
        "End of the bearer's turn", "as its turn ends", "The bearer's turn ends, before conditions run out with it."
    ),
    "round": MomentWords("Start of each round", "each round", "A round starts."),
    "phase": MomentWords("Start of a phase", "as a phase starts", "A phase starts. `tags` can name the phases."),
    "resolution": MomentWords("At resolution", "at resolution", "A round of phases is resolved."),
    "scene-end": MomentWords("End of the scene", "as the scene ends", "The GM ends the scene."),
    "action": MomentWords(
        "After an action", "after any action", "The bearer's action or attack is settled. `tags` can say which."
    ),
    "damaged": MomentWords(
        "After damage", "after damage", "The bearer is dealt damage, even 0, unless it is immune to all of it."
    ),
    "healed": MomentWords("After healing", "after healing", "The bearer is healed."),
    "overwritten": MomentWords(
        "When the GM edits a number",
        "when a number is overwritten",
        "The GM sets one of the bearer's values by hand. `tags` can name the values.",
    ),
    "defeated": MomentWords("When taken out of play", "when it leaves play", "The bearer is taken out of play."),
    "revived": MomentWords("When revived", "when it is revived", "The bearer is brought back into play."),
    "wait": MomentWords("When a wait begins", "when a wait begins", "The GM starts to let game time pass."),
    "enter": MomentWords(
        "On entering a fight",
        "as it enters a fight",
        "The fight starts, or the bearer joins it later, or is rebuilt during it.",
    ),
    "time": MomentWords("As game time passes", "as time passes", "The duration in `every` has passed again."),
}
_MOMENT_LABELS: dict[str, str] = {moment: words.label for moment, words in MOMENTS.items()}
_PERIODS = {"": "–", "1round": "Round", "1minute": "Minute", "10minutes": "10 minutes", "1hour": "Hour", "1day": "Day"}


def signed(amount: Formula) -> str:
    return f"+({amount})" if isinstance(amount, str) else f"{amount:+}"


def _only_if(words: str, *formulas: str) -> str:
    tests = " and ".join(filter(None, formulas))
    return f"{words} if {tests}" if words and tests else words


class Rule(Spec, frozen=True):
    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        """What it does, with no capital and no full stop. `under` is the key of the list that holds it."""
        raise NotImplementedError


class ValueChange(Rule, frozen=True):
    """Changes one of the bearer's numbers for as long as the rule holds.

    Of all the changes to a value, additions come first, then multiplications, then caps. They never take a stored value
    below its `low`.
    """

    value: ValueId
    """The value to change. Example: `"speed"`"""
    add: OptionalAmount = None
    """Adds this much. Example: `-2`"""
    multiply: OptionalAmount = None
    """Multiplies by this. The result is rounded down, unless the value is a `fraction`. Example: `0.5`"""
    cap: OptionalAmount = None
    """The value can be no higher than this. Example: `5`"""
    per_stack: bool = False
    """`add` counts once for each stack of the condition. Example: `true`"""
    when: FormulaText = ""
    """The change applies only while this is true. Example: `"count >= 3"`"""
    group: str = ""
    """Additions in the same group do not stack: only the highest above 0 and the lowest below 0 count.
    Example: `"status"`"""

    heading = "Changes a value"
    form = {
        "value": "Value",
        "add": "Add",
        "multiply": "Multiply by",
        "cap": "At most",
        "when": "Only when",
        "per_stack": "Add it for each stack",
    }

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(terms.first("defence") or terms.first("value"))

    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        name = terms.name("value", self.value)
        parts = []
        if self.add:
            addition = f"{signed(self.add)} {name}"
            parts.append(f"{addition} a stack" if self.per_stack else addition)
        if self.multiply is not None:
            parts.append(f"{name} ×{self.multiply}")
        if self.cap is not None:
            parts.append(f"{name} at most {self.cap}")
        yield _only_if(listed(parts), self.when)


class RollChange(Rule, frozen=True):
    """Changes the bearer's rolls, or rolls against the bearer. A roll's own `modifiers` take the same keys."""

    tags: Annotated[tuple[str, ...], Key(holds="roll tags")]
    """It applies to a roll that has any of these. Example: `["attack"]`"""
    on: Annotated[Literal["mine", "against"], Key(choices={"mine": "Its own", "against": "Those against it"})] = "mine"
    """Whether it changes the bearer's own rolls, or those made against the bearer. Example: `"against"`"""
    when: FormulaText = ""
    """It applies only if this is true. Example: `"not target_prone"`"""
    says: Sentence = ""
    """The reason shown beside it, in place of one such as "Ogre is Prone". Example: `"{name}'s Strength"`"""
    bonus: Amount = 0
    """Is added to the roll's total. Example: `2`"""
    edge: Amount = 0
    """Steps of advantage, or below 0 of disadvantage. The game's `dice` say what a step does. Example: `-1`"""
    against: Amount = 0
    """Is added to the number that the roll must meet. Example: `2`"""
    per_stack: bool = False
    """`bonus`, `edge` and `against` count once for each stack of the condition. Example: `true`"""
    fails: bool = False
    """The roll fails, and no dice are asked for. Example: `true`"""
    miss_one_in: int = 0
    """A die with this many sides, from 2 to 100, is rolled first. On a 1 the roll misses outright. Example: `2`"""
    group: str = ""
    """Changes in the same group do not stack: only the strongest that helps and the strongest that hinders count.
    Example: `"cover"`"""
    crits: bool = False
    """Any hit deals critical damage, if the roll can be critical at all. Example: `true`"""
    optional: bool = False
    """It counts only if the roller chooses to spend the condition, which then loses a stack. Example: `true`"""
    spent: bool = False
    """The condition loses a stack each time that this counts in a roll. Example: `true`"""
    private: bool = False
    """**Secrecy.** It reveals a statistic of the other party's, so the player display leaves it out of what it
    says about hitting a combatant. In a roll's `modifiers` or in `everyone`, it also hides the number to meet,
    unless the other party is on the players' side or the game has an `open_table`. Example: `true`"""
    note: Sentence = ""
    """Words shown with the roll's modifiers, for something that the table must apply. Example: `"half range"`"""
    dice: Annotated[str, Key(holds="bonus dice")] = ""
    """Dice that are added to the roll, or with a minus taken from it. Example: `"1d4"`"""

    heading = "Changes a roll"
    form = {
        "on": "Whose rolls",
        "tags": "Which rolls",
        "edge": "{edge_up} (+) or {edge_down} (−)",
        "bonus": "Add to the roll",
        "dice": "Add these dice",
        "against": "Add to the number needed",
        "miss_one_in": "Misses 1 time in",
        "when": "Only when",
        "fails": "Always fails",
        "crits": "Hits are critical",
        "optional": "Roller may spend it",
        "spent": "Lasts one roll",
        "per_stack": "For each stack",
    }

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(("attack",))

    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        changes = self._changes(terms)
        if not changes:
            return
        words = f"{listed(changes)} on {terms.any_of(self.tags)} rolls"
        if self.on == "against":
            words += " against it"
        if self.optional:
            words = f"can be spent for {words}"
        elif self.spent:
            words += ", once"
        yield _only_if(words, self.when)

    def _changes(self, terms: Terms) -> list[str]:
        changes = []
        if isinstance(self.edge, str) or self.edge:
            changes.append(terms.edge(self.edge))
        if self.bonus:
            changes.append(signed(self.bonus))
        if self.against:
            changes.append(f"{signed(self.against)} to the number needed")
        if changes and self.per_stack:
            changes[-1] += " a stack"
        if self.dice:
            changes.append(self.dice if self.dice.startswith(("+", "-")) else f"+{self.dice}")
        if self.fails:
            changes.append("fails")
        if self.miss_one_in:
            changes.append(f"misses 1 time in {self.miss_one_in}")
        if self.crits:
            changes.append("hits are critical")
        return changes


class Ban(Rule, frozen=True):
    """Bars actions and attacks: under `forbids` the bearer's own, and under `shields` those aimed at the bearer."""

    tags: ActionTags = ()
    """Bars whatever has any of these. With none, it bars everything. Example: `["attack"]`"""
    unless: ActionTags = ()
    """Still allows whatever has any of these. Example: `["move", "passive"]`"""
    when: FormulaText = ""
    """The ban holds only while this is true. Example: `"hostile"`"""
    says: Sentence = ""
    """The reason given when something is refused. Example: `"{name} is tied up"`"""

    heading = "Forbids actions"
    form = {"tags": "Actions (none means all)", "unless": "Except", "when": "Only when", "says": "Reason shown"}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls(("attack",))

    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        barred = terms.any_of(self.tags)
        words = f"no {barred or 'actions'}"
        if under == "shields":
            words = f"cannot be the target of {barred or 'anything'}"
        if self.unless:
            words += f" but {terms.any_of(self.unless)}"
        yield _only_if(words, self.when)


class DamageChange(Rule, frozen=True):
    """Changes the damage that the bearer takes."""

    types: Annotated[tuple[str, ...], Key(names="damage type")] = ()
    """The types that it changes. With none, it changes all. Example: `["fire"]`"""
    multiply: int = 1
    """Multiplies the damage, in the `multiply` stage. Example: `2`"""
    resist: bool = False
    """Halves the damage, in the `resistance` stage. Two resistances halve it only once. Example: `true`"""
    skips: tuple[Stage, ...] = ()
    """Stages that do nothing for the bearer. Example: `["armor"]`"""
    add: Amount = 0
    """Is added to the damage, in the `weakness` stage. Only the highest above 0 and the lowest below 0 count.
    Example: `5`"""

    heading = "Changes damage taken"
    form = {
        "types": "Types (none means all)",
        "multiply": "Multiply by",
        "add": "Add, for a weakness",
        "skips": "Ignores",
        "resist": "Resists it",
    }

    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        damage = f"{listed(self.types)} damage".strip()
        parts = []
        if self.resist:
            parts.append(f"resists {damage}")
        if self.multiply != 1:
            parts.append(f"{damage} ×{self.multiply}")
        if self.add:
            parts.append(f"takes {signed(self.add)} {damage}")
        if self.skips:
            parts.append(f"no {listed(self.skips, 'or')} against {damage}")
        yield listed(parts)


class Trigger(Rule, frozen=True):
    """Makes effects happen at some moment."""

    on: Annotated[Moment, Key(choices=_MOMENT_LABELS)]
    """When it runs. Example: `"turn-start"`"""
    effects: tuple[Effect, ...]
    """What happens, in order. Example: `[{ do = "heal", amount = 2 }]`"""
    tags: Annotated[tuple[str, ...], Key(holds="action tags", only_on=("action", "phase", "overwritten"))] = ()
    """For `action`, `phase` and `overwritten`: it runs only for an action with any of these tags, or for a phase
    or a value with one of these ids. Example: `["attack"]`"""
    when: FormulaText = ""
    """It runs only if this is true. Example: `"hp == 0"`"""
    every: Annotated[str, Key(holds="duration", choices=_PERIODS, only_on=("time",))] = ""
    """For `time`, which needs it: how often it runs. The count starts when its condition was applied, or else at
    the start of day 1. Example: `"1hour"`"""
    since: str = ""
    """For `time`: counts instead from when a procedure last started the bearer's stopwatch of this name, or from
    the start of day 1 if none has. Example: `"wound"`"""
    once_a_round: bool = False
    """After it has run for a bearer, it does not run for that one again until the next round. Example: `true`"""

    heading = "Does something at a moment"
    form = {
        "on": "Moment",
        "when": "Only when",
        "tags": "After these actions",
        "every": "Every",
        "once_a_round": "At most once a round",
        "effects": "Effect",
    }

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls("turn-start", ())

    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        for effect in self.effects:
            if self.on == "action" and effect == Clear((terms.own_id,), when=effect.when):
                yield _only_if(f"ended by {terms.any_of(self.tags) or 'any action'}", self.when, effect.when)
            elif phrase := effect.phrase(terms):
                limit = ", once a round" if self.once_a_round else ""
                yield _only_if(f"{phrase} {self._clause(terms)}{limit}", self.when, effect.when)

    def _clause(self, terms: Terms) -> str:
        if self.on == "time" and self.every:
            unit = self.every.lstrip("0123456789")
            return f"every {self.every.removesuffix(unit)} {unit.strip()}"
        if self.on == "action" and self.tags:
            return f"after {terms.any_of(self.tags)}"
        if self.on == "phase" and self.tags:
            return f"as the {terms.any_of(self.tags)} phase starts"
        return MOMENTS[self.on].clause


class Requirement(Rule, frozen=True):
    """Something that must be true before a condition can be applied, or an action taken."""

    when: FormulaText
    """What must be true. Example: `"not flying"`"""
    says: Sentence
    """The refusal, if it is not. Example: `"{name} is in the air"`"""

    heading = "Can be given only if"
    form = {"when": "This is true", "says": "If not, say"}

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        return cls("", "")

    def sentences(self, terms: Terms, under: str) -> Iterator[str]:
        yield _only_if("can be given only", self.when)


class Traits(Spec, frozen=True):
    """The rules of a condition, of a kind, or of `everyone`. The bearer is the combatant that has them."""

    name: str = ""
    """The name on screen, also given as the reason for what its rules do. A condition needs one. Example: `"Prone"`"""
    values: tuple[ValueChange, ...] = ()
    """Changes to the bearer's numbers. Example: `[{ value = "speed", multiply = 0.5 }]`"""
    rolls: tuple[RollChange, ...] = ()
    """Changes to its rolls, and to rolls against it. Example: `[{ tags = ["attack"], edge = -1 }]`"""
    damage: tuple[DamageChange, ...] = ()
    """Changes to the damage that it takes. Example: `[{ types = ["fire"], resist = true }]`"""
    forbids: tuple[Ban, ...] = ()
    """What it cannot do. Example: `[{ tags = ["attack"] }]`"""
    shields: Annotated[tuple[Ban, ...], Key(heading="Cannot be the target of")] = ()
    """What cannot be aimed at it. An origin as a tag keeps off conditions from that origin.
    Example: `[{ tags = ["ranged"] }]`"""
    immune: ConditionIds = ()
    """Conditions that cannot be applied to it. Example: `["poisoned"]`"""
    triggers: tuple[Trigger, ...] = ()
    """What happens to it, and when. Example: `[{ on = "turn-end", effects = [{ do = "heal", amount = 1 }] }]`"""


class Condition(Traits, frozen=True):
    """A state that a combatant can be in. It shows as a token, and as a chip on the bearer's card."""

    category: Annotated[str, Key(names="category")] = ""
    """Gives its token a shape and a colour. Every condition needs one. Example: `"harm"`"""
    text: str = ""
    """What it does, in a line or two that the GM and the players read. Example: `"Half speed."`"""
    detail: str = ""
    """A further paragraph, for the app's reference window. Example: `"Standing up takes a move."`"""
    ending: str = ""
    """How it ends, shown in place of "Until cleared". It is only words. Example: `"Until it stands up"`"""
    tags: tuple[str, ...] = ()
    """Words by which a `clear` effect or a value's choices can pick it. With `noun`, the log says "has" and not
    "is". **Secrecy.** With `health`, the player display leaves it off a side whose health is not shown at all.
    Example: `["noun", "poison"]`"""
    kinds: KindIds = ()
    """The only kinds that can have it. With none, all can. Example: `["monster"]`"""
    holds_when: FormulaText = ""
    """The condition holds by itself while this is true. It cannot then be applied by hand, unless it has `gives`.
    Example: `"hp <= hp_max // 2"`"""
    because: Sentence = ""
    """With `holds_when`: the reason shown for it. Example: `"it has {hp} HP left"`"""
    counts: ValueId = ""
    """With `holds_when`: the value that is shown as its count. Clearing the condition sets that value to 0.
    Example: `"burn"`"""
    gives: tuple[Effect, ...] = ()
    """Applying the condition runs these and does not place it. They read the amount as `count`.
    Example: `[{ do = "adjust", value = "burn", to = "burn + count" }]`"""
    implies: ConditionIds = ()
    """Conditions that hold for as long as this one does. Example: `["slowed"]`"""
    unpreventable: bool = False
    """What it `implies` holds even if the bearer is immune. Example: `true`"""
    pairs_with: ConditionId = ""
    """Makes it one of a pair: the other party gets this condition, and the two end together. Example: `"grappling"`"""
    requires: tuple[Requirement, ...] = ()
    """What must be true for it to be applied. Example: `[{ when = "not flying", says = "{name} is in the air" }]`"""
    exempt_when: FormulaText = ""
    """While it is true, the condition cannot be applied. Unlike `requires`, it gives no refusal, and the other half
    of a pair still lands. Example: `"size > target_size"`"""
    stacks_to: int = 1
    """The most stacks that one combatant can have. Example: `3`"""
    until: EndText = ""
    """When it ends, if no other end is given. Without this, it lasts until it is cleared. Example: `"end:bearer"`"""
    turns: Amount = 1
    """Multiplies `until` when the GM applies it: with 2, `end:bearer` is the second next turn. Example: `2`"""
    origin: OriginId = ""
    """Where it comes from, if no other origin is given. Example: `"magic"`"""
    tray: bool = False
    """Puts it among the tray's common tokens. If no condition has this, all are common. Example: `true`"""
    at_once: bool = False
    """In a game with `pending_markers`, a click on its token skips the pending box. Example: `true`"""
    asks: str = ""
    """A click on its token asks this question, and the answer is its count. Example: `"How much burn?"`"""
    offers: ActionIds = ()
    """Actions offered on its chip, and on the bearer's turn. Example: `["stand-up"]`"""
    hidden: bool = False
    """It has no token, chip or entry in the reference window, and its rules still work. Example: `true`"""
    variants: tuple[str, ...] = ()
    """Notes that formulas can read: if `wounded` is applied with the note `arm`, `wounded_arm` is 1.
    Example: `["arm", "leg"]`"""
    art: str = ""
    """Its token, in place of `tokens/<id>.svg`: another of the pack's by id, or another game's as `game/id`.
    Example: `"flame"`"""
    off: bool = False
    """It is switched off, so it cannot be applied or implied. The House rules window sets this. Example: `true`"""
    invites: ActionIds = ()
    """Actions offered to the bearer's allies on their turns, aimed at the bearer. Example: `["first-aid"]`"""

    destroys: bool = False
    """If it is applied with the name of one of the bearer's weapons or systems as its note, that one does nothing
    while it holds. Example: `true`"""

    highest_stands: bool = False
    """When it is applied again, the higher count stands. Otherwise the counts add up. Example: `true`"""

    wards: tuple[str, ...] = ()
    """An ability deals the bearer no damage if its name contains any of these. Example: `["Magic Missile"]`"""

    form = {
        "category": "Category",
        "stacks_to": "Stacks to",
        "highest_stands": "The higher count stands, and counts do not add",
        "until": "Lasts until",
        "implies": "Also gives",
        "immune": "Makes immune to",
        "holds_when": "Applies by itself when",
        "tray": "Show among the common tokens",
    }

    def sentences(self, terms: Terms) -> Iterator[str]:
        if self.holds_when:
            yield f"holds while {self.holds_when}"
        if self.implies:
            yield f"also {terms.conditions(self.implies)}"
        if self.immune:
            yield f"immune to {terms.conditions(self.immune)}"
        if self.wards:
            yield f"takes no damage from {listed(self.wards, 'or')}"
        for key in rule_lists():
            for rule in getattr(self, key):
                yield from rule.sentences(terms, key)


@cache
def rule_lists() -> dict[str, type[Rule]]:
    """Each key of a condition that holds rules, with their kind."""
    hints = get_type_hints(Condition)
    return {key: kind for kind in Rule.__subclasses__() for key, hint in hints.items() if kind in get_args(hint)}
