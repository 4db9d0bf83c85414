"""Making a combatant: from a few values, or as a copy of one that lives elsewhere."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.derived.abilities import counter_name
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.fields import checked, spread
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Combatant, End, Mark, Value


def starting_values(
    pack: Pack, kind: str, given: dict[str, Value], templates: tuple[str, ...] = ()
) -> dict[str, Value]:
    """Every value is stored, so that a later change to the pack's defaults does not rewrite a fight."""
    own = {key: spec for key, spec in pack.values.items() if spec.of == "combatant" and not spec.spreads}
    values = {key: spec.start for key, spec in own.items() if spec.settable} | pack.kinds[kind].defaults
    bounded = {key: spec.maximum for key, spec in pack.values.items() if spec.maximum}

    def overlay(changes: dict[str, Value]) -> None:
        for key, maximum in bounded.items():
            if (key in changes) != (maximum in changes):
                values[key] = values[maximum] = changes.get(key, changes.get(maximum))
        values.update(changes)

    overlay(checked_values(pack, given))
    for template in (pack.templates[key] for key in templates):
        if template.kinds and kind not in template.kinds:
            raise Unreadable(f"The {template.name} template is not for the kind {pack.kinds[kind].name}")
        overlay({key: old + more for key, more in template.add.items() if isinstance(old := values[key], int | float)})
        overlay(template.set)
    for key, maximum in bounded.items():
        now, most = values[key], values[maximum]
        if isinstance(now, int | float) and isinstance(most, int | float):
            limits.within(now, pack.values[key].name, pack.values[key].low, most)
    return values


def checked_values(pack: Pack, values: dict[str, Value]) -> dict[str, Value]:
    coded: dict[str, Value] = {}
    for key, value in values.items():
        spec = pack.values[key]
        if not spec.settable:
            raise Unreadable(f"{spec.name} is worked out from other values and cannot be set")
        if spec.of == "scene":
            raise Unreadable(f"{spec.name} belongs to the whole scene")
        if spec.spreads and value:
            coded |= spread(spec, str(value))
    return coded | {key: checked(pack.values[key], v) for key, v in values.items() if not pack.values[key].spreads}


def with_rolled_values(play: Play, model: Combatant) -> Combatant:
    """One that has no dice for a value keeps its number. What its templates add is added to the roll."""
    values = dict(model.values)
    for key, spec in play.pack.values.items():
        if not (written := values.get(spec.rolled_from)):
            continue
        dice, sized = parse_amount(str(written)), spec.maximum or key
        total: float = dice.total(play.roll(dice))
        before, after = model.build.shifts.get(sized, (0, 0)) if model.build else (0, 0)
        if isinstance(before, int | float) and isinstance(after, int | float):
            total += after - before
        bounds = play.pack.values[sized]
        values[key] = values[sized] = max(bounds.low, min(bounds.high, total))
    return replace(model, values=values)


def check_values(pack: Pack, combatant: Combatant) -> None:
    """For one that was made elsewhere."""
    name = combatant.name
    for key, value in combatant.values.items():
        spec = pack.values.get(key)
        if (
            spec
            and value is not None
            and isinstance(value, int | float) != (spec.type in ("number", "fraction", "flag"))
        ):
            raise Unreadable(f"{name}'s {spec.name} cannot be {value!r}")
        if spec and isinstance(value, int | float):
            limits.within(value, f"{name}'s {spec.name}", spec.low, limits.NUMBER * 10)


def untied(combatant: Combatant, clock: int) -> Combatant:
    """As it can leave its encounter: with only its lasting conditions, and their timers as time remaining."""
    marks = tuple(
        replace(mark, id="", source="", since=mark.since - clock, end=_shifted(mark.end, -clock))
        for mark in combatant.marks
        if mark.end.travels and not mark.partner
    )
    stopwatches = shifted_stopwatches(combatant, -clock)
    rested = replace(combatant, acted=0, spent={}, limited_actions=(), attacks_paid=0, follow_ups=())
    return replace(rested, id="", marks=marks, stopwatches=stopwatches, acts_with="", place=())


def shifted_stopwatches(combatant: Combatant, seconds: int) -> dict[str, int]:
    return {name: started + seconds for name, started in combatant.stopwatches.items()}


def tied(play: Play, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    clock = play.encounter.clock
    return tuple(replace(m, id=play.new_id("m"), since=m.since + clock, end=_shifted(m.end, clock)) for m in marks)


def _shifted(end: End, seconds: int) -> End:
    return replace(end, at=end.at + seconds, place=()) if end.kind == "time" else end


def unharmed(pack: Pack, original: Combatant) -> Combatant:
    """A new combatant with the original's statistics and counters, and none of its harm."""
    specs = pack.values
    fresh = {key: original.values[spec.maximum] for key, spec in specs.items() if spec.maximum in original.values}
    fresh |= {track.value: 0 for track in pack.tracks if track.fills}
    fresh |= {spec.counts: 0 for spec in pack.conditions.values() if spec.counts}
    fresh |= {key: spec.start for key, spec in specs.items() if spec.hidden and spec.settable}
    limited = {counter_name(each) for each in original.attacks if each.uses}  # With no counter, it has every use.
    counters = tuple(replace(c, value=1) if c.box else c for c in original.counters if c.name not in limited)
    copy = replace(untied(original, 0), values=original.values | fresh, marks=(), counters=counters, out=False)
    return replace(copy, name=original.family or original.name, family="", member="", stopwatches={}, withdrawn=False)
