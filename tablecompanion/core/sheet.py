"""A combatant as the rules leave it: every condition that holds, and every value with its reasons."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tablecompanion.core.effects import Remind
from tablecompanion.core.formula import evaluate, holds, identifier
from tablecompanion.core.pack import Condition, DamageChange, Pack, RollChange, Traits, Trigger
from tablecompanion.core.state import Combatant, Label, Mark, Value


@dataclass(frozen=True)
class Held:
    """A condition that holds, however many causes it has."""

    id: str
    spec: Condition
    count: int = 1
    marks: tuple[Mark, ...] = ()
    implied_by: tuple[str, ...] = ()
    derived: bool = False


@dataclass(frozen=True)
class Contribution:
    source: str
    change: str
    counted: bool


@dataclass(frozen=True)
class Sheet:
    combatant: Combatant
    pack: Pack
    held: dict[str, Held]
    base: dict[str, Value]
    values: dict[str, Value]
    reasons: dict[str, list[Contribution]]
    names: dict[str, object] = field(repr=False)

    def number(self, value: str) -> float:
        found = self.values.get(value)
        return found if isinstance(found, int | float) else 0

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


def derive(pack: Pack, combatant: Combatant) -> Sheet:
    base = {key: spec.default for key, spec in pack.values.items()} | pack.kinds[combatant.kind].defaults
    base |= combatant.values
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
    immune = stored.get(pack.damage.immune)
    held = _with_implied(pack, derived | _applied(pack, combatant), immune if isinstance(immune, tuple) else ())
    names: dict[str, object] = {identifier(key): each.count for key, each in held.items()}
    names |= {"name": combatant.name, f"is_{identifier(combatant.kind)}": 1, "out": combatant.out}
    base = dict(stored)
    names |= base
    for key, spec in pack.values.items():
        if spec.formula:
            names[key] = base[key] = evaluate(spec.formula, names)
    values, reasons = _changed(pack, combatant, held, base, names)
    return Sheet(combatant, pack, held, base, values, reasons, names | values)


def _applied(pack: Pack, combatant: Combatant) -> dict[str, Held]:
    grouped: dict[str, list[Mark]] = {}
    for mark in combatant.marks:
        grouped.setdefault(mark.condition, []).append(mark)
    held = {}
    for key, marks in grouped.items():
        label = marks[-1].label
        spec = _label_condition(label) if label else pack.conditions.get(key, Condition(name=key))
        held[key] = Held(key, spec, min(sum(mark.count for mark in marks), spec.stacks_to), tuple(marks))
    return held


def _with_implied(pack: Pack, direct: dict[str, Held], immune: tuple[str, ...]) -> dict[str, Held]:
    held, queue = dict(direct), list(direct.values())
    while queue:
        parent = queue.pop(0)
        for key in parent.spec.implies:
            if key in immune and not parent.spec.unpreventable:
                continue
            if key not in held:
                held[key] = Held(key, pack.conditions[key])
                queue.append(held[key])
            old = held[key]
            held[key] = Held(key, old.spec, old.count, old.marks, (*old.implied_by, parent.id), old.derived)
    return held


def _traits(pack: Pack, combatant: Combatant, held: dict[str, Held]) -> Iterator[tuple[Traits, Held | None]]:
    for each in held.values():
        yield each.spec, each
    yield pack.kinds[combatant.kind], None
    yield pack.everyone, None


def _changed(
    pack: Pack, combatant: Combatant, held: dict[str, Held], base: dict[str, Value], names: dict[str, object]
) -> tuple[dict[str, Value], dict[str, list[Contribution]]]:
    """Additions first, then multiplications, then caps, so that the order of conditions does not matter."""
    values = dict(base)
    reasons: dict[str, list[Contribution]] = {}
    changes = [
        (change, traits.name, names | {"count": each.count if each else 1})
        for traits, each in _traits(pack, combatant, held)
        for change in traits.values
    ]
    for operation in ("add", "multiply", "cap"):
        for change, source, scope in changes:
            formula, old = getattr(change, operation), values[change.value]
            if formula is None or not isinstance(old, int | float) or not holds(change.when, scope):
                continue
            operand = evaluate(formula, scope)
            new, words = {
                "add": (old + operand, f"{operand:+g}"),
                "multiply": (old * operand, f"×{operand:g}"),
                "cap": (min(old, operand), f"at most {operand:g}"),
            }[operation]
            values[change.value] = new if pack.values[change.value].type == "fraction" else math.floor(new)
            reasons.setdefault(change.value, []).append(Contribution(source, words, new != old))
    return values, reasons


def _label_condition(label: Label) -> Condition:
    rolls = []
    if label.edge:
        rolls.append(RollChange(tags=("attack", "check"), edge=label.edge))
    if label.edge_against:
        rolls.append(RollChange(tags=("attack",), on="against", edge=label.edge_against))
    moment: Literal["turn-start", "turn-end"] = "turn-start" if label.remind == "start" else "turn-end"
    return Condition(
        name=label.text,
        tags=("noun", "label"),
        rolls=tuple(rolls),
        damage=(DamageChange(types=label.resist, resist=True),) if label.resist else (),
        triggers=(Trigger(on=moment, effects=(Remind("{name}: {condition}"),)),) if label.remind else (),
    )
