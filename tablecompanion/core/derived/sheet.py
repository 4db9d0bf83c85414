"""A combatant as the rules leave it: every condition that holds, and every value with its reasons."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import wraps
from typing import Any, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.formula import LARGEST, Formula, evaluate, fill, holds, identifier
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.model.effects import Remind
from tablecompanion.core.model.fields import EVERYTHING, blank_words, readable
from tablecompanion.core.model.pack import Condition, DamageChange, Pack, RollChange, Traits, Trigger, ValueChange
from tablecompanion.core.model.state import Combatant, Label, Mark, Value

MISSING = "The game no longer has this condition, so it does nothing."

T = TypeVar("T")
_Change = tuple[ValueChange, str, int]
"""A change, the name of its source, and the source's count."""


class Held(Struct, frozen=True):
    """A condition that holds, however many causes it has."""

    id: str
    spec: Condition
    count: int = 1
    marks: tuple[Mark, ...] = ()
    implied_by: tuple[str, ...] = ()
    derived: bool = False


class Contribution(Struct, frozen=True):
    source: str
    change: str
    counted: bool


class Sheet(Struct, frozen=True):
    combatant: Combatant
    pack: Pack
    held: dict[str, Held]
    base: dict[str, Value]
    values: dict[str, Value]
    reasons: dict[str, list[Contribution]]
    names: dict[str, object]
    memo: dict[object, Any] = {}
    """What has been worked out from it. Sheets of the same `likeness` share it."""

    @property
    def as_target(self) -> dict[str, object]:
        return _as_target(self)

    def number(self, value: str) -> float:
        found = self.values.get(value)
        return found if isinstance(found, int | float) else 0

    @property
    def pending(self) -> dict[str, Held]:
        return _applied(self.pack, self.combatant, True)

    @property
    def lost(self) -> set[str]:
        """The names of its destroyed weapons and systems."""
        return _lost(self.held)

    def holding(self, mark: Mark) -> Held:
        return (self.pending if mark.pending else self.held)[mark.condition]

    def own(self) -> dict[str, Value]:
        """Values as a form shows them: None where the scene or a formula decides."""
        specs, stored = self.pack.values, self.combatant.values
        return self.base | {key: stored.get(key) for key, spec in specs.items() if blank_words(spec)}

    def read(self, formula: Formula) -> int:
        return int(evaluate(formula, self.names))

    def words(self, value: str) -> tuple[str, ...]:
        found = self.values.get(value)
        return found if isinstance(found, tuple) else ()

    def traits(self) -> Iterator[tuple[Traits, Held | None]]:
        return _traits(self.pack, self.combatant, self.held)

    def cause(self, held: Held) -> str:
        """For example "Ogre is Slowed, being Prone"."""
        through = "" if held.marks or held.derived else f", being {self.held[held.implied_by[0]].spec.name}"
        verb = "has" if "noun" in held.spec.tags else "is"
        return f"{self.combatant.name} {verb} {held.spec.name}{through}"


def remembered(work: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """For a function that reads nothing of a combatant's beyond its `likeness`."""

    @wraps(work)
    def recalled(sheet: Sheet) -> T:
        if work not in sheet.memo:
            sheet.memo[work] = work(sheet)
        return cast(T, sheet.memo[work])

    return recalled


def likeness(combatant: Combatant) -> tuple[object, ...]:
    """All that a sheet depends on. The ids stay unique for as long as a sheet keeps its combatant alive."""
    c = combatant
    return c.id, id(c.values), c.marks, c.name, c.kind, c.side, c.out, c.player_tracked, id(c.actions), id(c.features)


@remembered
def _as_target(sheet: Sheet) -> dict[str, object]:
    return {f"target_{key}": value for key, value in sheet.names.items()}


def derive(pack: Pack, combatant: Combatant, scene: Mapping[str, Value]) -> Sheet:
    base = {key: spec.start for key, spec in pack.values.items()} | pack.kinds[combatant.kind].defaults | dict(scene)
    shared = {key: base[key] for key, spec in pack.values.items() if spec.of == "scene"}
    base |= {key: value for key, value in combatant.values.items() if value is not None}
    base |= shared  # The first release could leave a combatant with a copy of its own.
    sheet = _sheet(pack, combatant, base, {})
    if combatant.player_tracked:
        return sheet
    # What holds by itself reads the values as applied conditions leave them, and may then change them further.
    derived = {
        key: Held(key, spec, int(sheet.number(spec.counts)) or 1, derived=True)
        for key, spec in pack.conditions.items()
        if spec.holds_when and (not spec.kinds or combatant.kind in spec.kinds) and holds(spec.holds_when, sheet.names)
    }
    return _sheet(pack, combatant, base, derived) if derived else sheet


def _sheet(pack: Pack, combatant: Combatant, stored: dict[str, Value], derived: dict[str, Held]) -> Sheet:
    """Values are worked out in the pack's order, so a formula reads those above it as conditions leave them."""
    direct, immunities = derived | _applied(pack, combatant, False), stored.get(pack.damage.immune)
    immune = {
        *(immunities if isinstance(immunities, tuple) else ()),
        *(k for each in direct.values() for k in each.spec.immune),
    }
    held = _with_implied(pack, direct, immune)
    names: dict[str, object] = {identifier(key): each.count for key, each in held.items() if not each.spec.off}
    names |= {identifier(f"{h.id}_{m.note}"): 1 for h in held.values() for m in h.marks if m.note in h.spec.variants}
    names |= {"name": combatant.name, f"is_{identifier(combatant.kind)}": 1, "out": combatant.out}
    for key, spec in pack.values.items():
        names.update(readable(key, spec, stored[key]))
    changes: dict[str, list[_Change]] = {}
    for traits, each in _traits(pack, combatant, held):
        for change in traits.values:
            changes.setdefault(change.value, []).append((change, traits.name, each.count if each else 1))
    base, values, reasons = dict(stored), dict(stored), {}
    for key, spec in pack.values.items():
        if spec.formula and not (spec.optional and stored[key] is not None):
            names[key] = base[key] = values[key] = evaluate(spec.formula, names)
        if key in changes and isinstance(old := base[key], int | float):
            new, steps = _changed(old, spec.type == "fraction", changes[key], names)
            if not spec.formula and new < spec.low <= old:
                new, steps = spec.low, [*steps, Contribution("the rules", f"at least {spec.low}", True)]
            if steps:
                names[key], values[key], reasons[key] = new, new, steps
    return Sheet(combatant, pack, held=held, base=base, values=values, reasons=reasons, names=names)


def _applied(pack: Pack, combatant: Combatant, pending: bool) -> dict[str, Held]:
    grouped: dict[str, list[Mark]] = {}
    for mark in combatant.marks:
        if mark.pending == pending:
            grouped.setdefault(mark.condition, []).append(mark)
    held = {}
    for key, marks in grouped.items():
        label = marks[-1].label
        count = sum(mark.count for mark in marks)
        spec = label_condition(label) if label else pack.conditions.get(key)
        spec = spec or Condition(name=capital(key), text=MISSING, stacks_to=count)
        if spec.highest_stands:
            count = max(mark.count for mark in marks)
        held[key] = Held(key, spec, min(count, spec.stacks_to), tuple(marks))
    return held


def _with_implied(pack: Pack, direct: dict[str, Held], immune: set[str]) -> dict[str, Held]:
    held, queue = dict(direct), list(direct.values())
    while queue:
        parent = queue.pop(0)
        for key in parent.spec.implies:
            if pack.conditions[key].off or (key in immune and not parent.spec.unpreventable):
                continue
            if key not in held:
                held[key] = Held(key, pack.conditions[key])
                queue.append(held[key])
            old = held[key]
            held[key] = replace(old, implied_by=(*old.implied_by, parent.id))
    return held


def _lost(held: dict[str, Held]) -> set[str]:
    return {mark.note for each in held.values() if each.spec.destroys for mark in each.marks if mark.note}


def _traits(pack: Pack, combatant: Combatant, held: dict[str, Held]) -> Iterator[tuple[Traits, Held | None]]:
    for each in held.values():
        yield each.spec, each
    if pack.conditions:  # The stand-in for a missing game has none, and runs no rules.
        for feature in combatant.features:
            if feature.rules and feature.item not in _lost(held):
                yield feature.rules, None
    yield pack.kinds[combatant.kind], None
    yield pack.everyone, None


def _changed(
    number: float, fraction: bool, changes: list[_Change], names: dict[str, object]
) -> tuple[float, list[Contribution]]:
    """Additions, then multiplications from the largest down, then caps, so the order of conditions does not matter."""
    steps = []
    scoped = [(*each, names | {"count": each[2]}) for each in changes]
    for operation in ("add", "multiply", "cap"):
        operands = [
            (evaluate(formula, scope) * (count if change.per_stack and operation == "add" else 1), source, change.group)
            for change, source, count, scope in scoped
            if (formula := getattr(change, operation)) is not None and holds(change.when, scope)
        ]
        counted_in: set[tuple[str, bool]] = set()
        for operand, source, group in sorted(operands, reverse=True):
            if group and operation == "add":
                rivals = (other for other, _, its in operands if its == group and (other > 0) == (operand > 0))
                if (group, operand > 0) in counted_in or abs(operand) < max(map(abs, rivals)):
                    steps.append(Contribution(source, f"{operand:+g}", False))
                    continue
                counted_in.add((group, operand > 0))
            new, words = {
                "add": (number + operand, f"{operand:+g}"),
                "multiply": (number * operand, f"×{Fraction(operand).limit_denominator(100)}"),
                "cap": (min(number, operand), f"at most {operand:g}"),
            }[operation]
            new = max(-LARGEST, min(LARGEST, new if fraction else math.floor(round(new, 6))))
            steps.append(Contribution(source, words, new != number))
            number = new
    return number, steps


def label_condition(label: Label) -> Condition:
    rolls = []
    if label.edge or label.bonus != Dice():
        dice = str(Dice(label.bonus.pools)) if label.bonus.pools else ""
        tags = label.rolls or ("attack", "check")
        rolls.append(RollChange(tags=tags, edge=label.edge, bonus=label.bonus.flat, dice=dice))
    if label.edge_against:
        rolls.append(RollChange(tags=("attack",), on="against", edge=label.edge_against))
    moment: Literal["turn-start", "turn-end"] = "turn-start" if label.remind == "start" else "turn-end"
    resisted = () if EVERYTHING in label.resist else label.resist
    return Condition(
        name=label.text,
        tags=("noun", "label"),
        rolls=tuple(rolls),
        damage=(DamageChange(types=resisted, resist=True),) if label.resist else (),
        triggers=(Trigger(on=moment, effects=(Remind("{name}: {condition}"),)),) if label.remind else (),
    )


def why_held(sheet: Sheet, held: Held) -> str:
    if held.derived:
        return fill(held.spec.because, sheet.names)
    return f"it comes with {listed(sheet.held[parent].spec.name for parent in held.implied_by)}"
