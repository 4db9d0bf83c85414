"""A roll's modifiers, each with its reason, and the exact chance that they give."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import (
    Dice,
    Pool,
    chance_to_meet,
    checked_bonus,
    parse_bonus,
    parse_dice,
)
from tablecompanion.core.base.formula import Names, evaluate, fill, holds, names_in
from tablecompanion.core.base.readings import Reading
from tablecompanion.core.derived import degrees
from tablecompanion.core.derived.formula_names import held_facts, names_for
from tablecompanion.core.derived.sheet import Held, Sheet
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.pack import DiceSpec, Field, Goal, Pack, RollChange, RollSpec
from tablecompanion.core.model.state import Facts, Outcome, Prompt


class Modifier(Struct, frozen=True):
    """`spends` is the condition that using it ends; an `optional` one counts only if the roller chooses it."""

    source: str
    bonus: int = 0
    edge: int = 0
    against: int = 0
    fails: bool = False
    miss_one_in: int = 0
    group: str = ""
    counted: bool = True
    optional: bool = False
    spends: str = ""
    mine: bool = True
    note: str = ""
    private: bool = False
    crits: bool = False
    condition: str = ""  # The condition that it comes from, if any.
    dice: Dice = Dice()

    def change(self, dice: DiceSpec) -> str:
        parts = [
            self.dice.pools and signed_dice(self.dice),
            self.bonus and f"{self.bonus:+}",
            self.edge and f"+{edge_words(self.edge, dice)}",
            self.against and f"{self.against:+} {dice.goal}",
            self.fails and "fails outright",
            self.miss_one_in and f"{1 / self.miss_one_in:.0%} to miss outright",
            self.crits and "a hit is critical",
            self.note,
        ]
        return ", ".join(part for part in parts if part)

    @property
    def helps(self) -> bool:
        return self.strength > 0

    @property
    def strength(self) -> float:
        return self.bonus + self.edge - self.against + sum(self.dice.bounds) / 2


def signed_dice(dice: Dice) -> str:
    return str(dice) if str(dice).startswith("-") else f"+{dice}"


def edge_words(edge: int, dice: DiceSpec) -> str:
    return f"{abs(edge)} {dice.edge_up if edge > 0 else dice.edge_down}"


class Rung(Struct, frozen=True):
    """A result of a diceless roll, and how many more points would reach it."""

    id: str
    label: str
    short_by: int


class Odds(Struct, frozen=True, dict=True):
    spec: DiceSpec
    modifiers: tuple[Modifier, ...]
    goal: int
    goal_name: str
    roller: str = ""  # Set when the target rolls in the attacker's place.
    naturals: tuple[int, int] = (0, 0)  # What always hits, and what never does.
    ladder: tuple[Rung, ...] = ()  # A diceless roll's result, and then each better one within reach.
    under: bool = False
    reading: Reading | None = None  # For a roll with its own dice or outcomes, which are then in `outcomes`.
    outcomes: tuple[Outcome, ...] = ()
    has_goal: bool = True

    @property
    def result(self) -> str | None:
        return self.ladder[0].id if self.ladder else None

    @cached_property
    def counted(self) -> list[Modifier]:
        return [each for each in self.modifiers if each.counted]

    @property
    def bonus(self) -> int:
        return sum(each.bonus for each in self.counted)

    @cached_property
    def edge(self) -> int:
        edges = [each.edge for each in self.counted]
        if self.spec.edges == "cancel":
            return any(edge > 0 for edge in edges) - any(edge < 0 for edge in edges)
        most = 1 if self.spec.edges == "sign" else limits.EDGE
        return max(-most, min(most, sum(edges)))

    @cached_property
    def against(self) -> int:
        harder = sum(each.against for each in self.counted)
        return self.goal + self.bonus - harder if self.under else self.goal + harder

    @property
    def failure(self) -> Modifier | None:
        return next((each for each in self.counted if each.fails), None)

    @property
    def flip(self) -> Modifier | None:
        return next((each for each in self.counted if each.miss_one_in), None)

    @cached_property
    def dice(self) -> Dice:
        if self.reading:
            return self.reading.dice
        base, sign = parse_dice(self.spec.base), 1 if (self.edge > 0) != self.under else -1
        pools = base.pools
        if self.edge and self.spec.edge_die:
            pools += (Pool(abs(self.edge), self.spec.edge_die, 1, sign),)
        elif self.edge and pools:
            pools = (Pool(pools[0].count + 1, pools[0].sides, sign * pools[0].count), *pools[1:])
        dice = Dice(pools, base.flat + self.bonus)
        for each in self.counted:
            if each.dice.pools:
                dice = dice.plus(each.dice)
        return dice

    @property
    def chance(self) -> float | None:
        """None only for a roll's own dice, if their exact odds would be slow."""
        if self.failure:
            return 0.0
        if self.ladder:
            return float(self.bonus >= self.against)
        if self.reading:
            chance = degrees.chance_to_succeed(self.reading, self.outcomes)
        else:
            chance = chance_to_meet(self.dice, self.against, *self.naturals)
        if chance and self.flip:
            chance *= 1 - 1 / self.flip.miss_one_in
        return chance

    @property
    def chances(self) -> dict[str, float] | None:
        """Of each of its own outcomes, by id, once it comes to the dice."""
        return degrees.chances_of(self.reading, self.outcomes) if self.reading and not self.failure else None

    @property
    def goal_words(self) -> str:
        return f"{self.goal_name} {self.against}".strip()

    @property
    def aim_words(self) -> str:
        """What follows its dice, as in "against AC 15"."""
        if not self.has_goal:
            return ""
        return f"{'at or under' if self.under else 'against'} {self.goal_words}"

    @property
    def reasons(self) -> list[str]:
        return [self._reason(each) for each in self.modifiers]

    def _reason(self, modifier: Modifier) -> str:
        reason = f"{modifier.source}: {modifier.change(self.spec)}"
        if modifier.counted:
            return reason
        return f"{reason} if spent" if modifier.optional else f"{reason} (does not stack)"


def chance_to_pass(prompt: Prompt) -> float | None:
    """None if it has no number to meet. A die that comes first, and can make the roll miss, counts too."""
    if prompt.reading:
        can_fail = any(each.when and each.result in ("miss", "fail") for each in prompt.outcomes)
        return degrees.chance_to_succeed(prompt.reading, prompt.outcomes) if can_fail else None
    if prompt.against is not None:
        naturals = {each.id: each.natural for each in prompt.outcomes}
        return chance_to_meet(prompt.dice, prompt.against, naturals.get("crit", 0), naturals.get("miss", 0))
    if prompt.follows and (then := chance_to_pass(prompt.follows)) is not None:
        return then * (1 - 1 / prompt.sides[0])
    return None


def roll_tags(pack: Pack, command: Roll) -> set[str]:
    spec = pack.rolls[command.roll]
    kinds = {"attack" if spec.attack else "check"}
    if command.other and not spec.attack and not spec.aimed:
        kinds.add("save")
    for key, value in command.options.items():
        if value == 1 and not (key in pack.roll_options and pack.roll_options[key].value):
            kinds.add(key)
    return {command.roll, *kinds, *spec.tags}


def roll_fields(pack: Pack) -> dict[str, Field]:
    """A roll's options. One that controls a value takes that value's type and choices."""
    fields = dict(pack.roll_options)
    for key, each in pack.roll_options.items():
        if each.value:
            controlled = pack.values[each.value.removeprefix("target_")]
            fields[key] = replace(controlled, name=each.name, tags=each.tags, value=each.value, when=each.when)
    return fields


def options_for(pack: Pack, roll: str) -> dict[str, Field]:
    tags = roll_tags(pack, Roll("", roll))
    return {key: option for key, option in roll_fields(pack).items() if not tags.isdisjoint(option.tags)}


def spendable(pack: Pack, on: tuple[str, ...] = ("mine", "against")) -> list[str]:
    """The conditions that a roller may choose to spend: its own, or the target's."""
    return [key for key, spec in pack.conditions.items() if any(c.optional and c.on in on for c in spec.rolls)]


def modifiers_of(command: Roll, roller: Sheet, other: Sheet | None) -> tuple[Modifier, ...]:
    """Quicker than `work_out`, where the chances are not wanted."""
    return _modifiers(command, roller, other, _facts_of(roller.pack, command, {}))


def _modifiers(command: Roll, roller: Sheet, other: Sheet | None, facts: Facts) -> tuple[Modifier, ...]:
    pack = roller.pack
    tags = roll_tags(pack, command)
    sources: list[tuple[Sequence[RollChange], Sheet, Held | None]] = [
        (pack.rolls[command.roll].modifiers, roller, None)
    ]
    for sheet, side in ((roller, "mine"), (other, "against")):
        if sheet:
            for traits, held in sheet.traits():
                sources.append(([change for change in traits.rolls if change.on == side], sheet, held))
    modifiers = []
    for changes, sheet, held in sources:
        if fitting := [change for change in changes if not tags.isdisjoint(change.tags)]:
            facing = other if sheet is roller else roller
            names = names_for(sheet, facing, facts | held_facts(held, facing))
            for change in fitting:
                if holds(change.when, names) and _does_something(change, names):
                    modifiers.append(_modifier(change, sheet, held, names, command.spend))
    added = checked_bonus(command.bonus_dice)
    source = command.weapon or "Added by the GM"
    if command.bonus or command.edge or added != Dice():
        modifiers.append(Modifier(source, command.bonus + added.flat, command.edge, dice=Dice(added.pools)))
    return _strongest([each for each in modifiers if each.change(pack.dice)])


def _facts_of(pack: Pack, command: Roll, given: Facts) -> Facts:
    save = int("save" in roll_tags(pack, command))
    return option_facts(pack.roll_options, command.options) | given | {"save": save}


def work_out(command: Roll, roller: Sheet, other: Sheet | None, facts: Facts | None = None) -> Odds:
    """`facts` are those of the rule that calls for the roll."""
    pack, spec = roller.pack, roller.pack.rolls[command.roll]
    limits.within(command.edge, "An edge", -limits.EDGE, limits.EDGE)
    limits.within(command.bonus, "A bonus", -limits.NUMBER)
    facts = _facts_of(pack, command, facts or {})
    effective, names = _modifiers(command, roller, other, facts), names_for(roller, other, facts)
    goal, goal_name = _goal(spec, other, names) if command.against is None else (command.against, "")
    odds = Odds(
        pack.dice, effective, goal, goal_name, naturals=(spec.natural_crit, spec.natural_miss), under=spec.under
    )
    if spec.is_read_its_own_way:
        names = {**names, "edge": odds.edge}
        reading = degrees.reading_of(spec, odds.dice, odds.against, names)
        has_goal = bool(spec.goals) or command.against is not None
        return replace(odds, reading=reading, outcomes=degrees.outcomes_of(spec, names), has_goal=has_goal)
    return replace(odds, ladder=_ladder(spec, odds, names)) if spec.results else odds


def _goal(spec: RollSpec, other: Sheet | None, names: Names) -> tuple[int, str]:
    goal = next((each for each in spec.goals if holds(each.when, names)), Goal())
    if goal.value and other:
        causes = [each.source for each in other.reasons.get(goal.value, []) if each.counted]
        name = other.pack.values[goal.value].name
        if causes:
            name += f" ({', '.join(causes)})"
        return int(other.number(goal.value)), name
    return int(evaluate(goal.number, names)), ""


def _ladder(spec: RollSpec, odds: Odds, names: Names) -> tuple[Rung, ...]:
    if odds.failure:
        return (Rung(spec.results[0].id, spec.results[0].label, 0),)
    known = {name: names[name] for name in names_in(spec.grade) if name in names} | {"defence": odds.against}
    grades = _grades(spec.grade, len(spec.results), odds.bonus, tuple(known.items()))
    return tuple(Rung(spec.results[grade].id, spec.results[grade].label, more) for more, grade in grades)


@lru_cache(maxsize=512)
def _grades(formula: str, count: int, score: int, known: tuple[tuple[str, object], ...]) -> tuple[tuple[int, int], ...]:
    """Each grade within reach, after how much more it takes. Grades never fall as the score rises, so it bisects."""

    def grade(more: int) -> int:
        return max(0, min(count - 1, int(evaluate(formula, dict(known, score=score + more)))))

    firsts = {bisect_left(range(limits.NUMBER), wanted, key=grade) for wanted in range(grade(0), count)}
    return tuple((more, grade(more)) for more in sorted(firsts) if more < limits.NUMBER)


def _does_something(change: RollChange, names: Names) -> bool:
    """Most come to 0 on any one roll, and wording them is the slow part."""
    if change.dice or change.fails or change.miss_one_in or change.crits or change.note:
        return True
    return any(amount and evaluate(amount, names) for amount in (change.bonus, change.edge, change.against))


def _modifier(change: RollChange, sheet: Sheet, held: Held | None, names: Names, spend: tuple[str, ...]) -> Modifier:
    times = held.count if held and change.per_stack else 1
    return Modifier(
        fill(change.says, names) or (sheet.cause(held) if held else sheet.combatant.name),
        bonus=int(evaluate(change.bonus, names)) * times,
        edge=int(evaluate(change.edge, names)) * times,
        against=int(evaluate(change.against, names)) * times,
        fails=change.fails,
        miss_one_in=change.miss_one_in,
        group=change.group,
        condition=held.id if held else "",
        counted=not change.optional or (held is not None and held.id in spend),
        optional=change.optional,
        spends=held.id if held and (change.spent or change.optional) else "",
        mine=change.on == "mine",
        note=fill(change.note, names),
        private=change.private,
        crits=change.crits,
        dice=parse_bonus(change.dice) if change.dice else Dice(),
    )


def _strongest(modifiers: list[Modifier]) -> tuple[Modifier, ...]:
    """Within a group one modifier counts each way. The losers stay, for the explanation."""
    winners: dict[tuple[str, bool], Modifier] = {}
    for each in sorted(modifiers, key=lambda each: -abs(each.strength)):
        winners.setdefault((each.group, each.helps), each)
    return tuple(
        each if not each.group or winners[each.group, each.helps] is each else replace(each, counted=False)
        for each in modifiers
    )
