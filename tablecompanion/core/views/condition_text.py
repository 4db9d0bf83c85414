"""A condition's rules in a few words, for a house rule that is given no text of its own."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from tablecompanion.core.base.formula import Formula
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.derived.odds import edge_words
from tablecompanion.core.model import effects
from tablecompanion.core.model.pack import Ban, Condition, DamageChange, Moment, Pack, RollChange, Trigger, ValueChange

_MOMENTS: dict[Moment, str] = {
    "turn-start": "as its turn starts",
    "turn-end": "as its turn ends",
    "round": "each round",
    "gain": "at first",
    "grow": "when its count rises",
    "lose": "when this ends",
    "expire": "when this runs out",
    "phase": "as a phase starts",
    "resolution": "at resolution",
    "scene-end": "as the scene ends",
    "action": "after any action",
    "damaged": "after damage",
    "healed": "after healing",
    "overwritten": "when a number is overwritten",
    "defeated": "when it leaves play",
    "revived": "when it is revived",
    "wait": "when a wait begins",
    "time": "as time passes",
}


def summary(pack: Pack, key: str, spec: Condition) -> str:
    return " ".join(f"{capital(each)}." for each in _sentences(pack, key, spec) if each)


def _sentences(pack: Pack, key: str, spec: Condition) -> Iterator[str]:
    if spec.holds_when:
        yield f"holds while {spec.holds_when}"
    if spec.implies:
        yield f"also {_conditions(pack, spec.implies)}"
    if spec.immune:
        yield f"immune to {_conditions(pack, spec.immune)}"
    for value in spec.values:
        yield _if(_value_change(pack, value), value.when)
    for roll in spec.rolls:
        yield _if(_roll_change(pack, roll), roll.when)
    for ban in spec.forbids:
        yield _if(f"no {_covered(pack, ban, 'actions')}", ban.when)
    for ban in spec.shields:
        yield _if(f"cannot be the target of {_covered(pack, ban, 'anything')}", ban.when)
    for change in spec.damage:
        yield _damage_change(change)
    for trigger in spec.triggers:
        for effect in trigger.effects:
            yield _if(_triggered(pack, key, trigger, effect), trigger.when, effect.when)
    for requirement in spec.requires:
        yield _if("can be given only", requirement.when)


def _if(words: str, *formulas: str) -> str:
    tests = " and ".join(filter(None, formulas))
    return f"{words} if {tests}" if words and tests else words


def _named(pack: Pack, tags: tuple[str, ...]) -> str:
    names = {key: each.name for table in (pack.phases, pack.rolls, pack.actions) for key, each in table.items()}
    return listed((names.get(tag, tag) for tag in tags), "or")


def _conditions(pack: Pack, keys: Iterable[str]) -> str:
    return listed(pack.conditions[key].name if key in pack.conditions else "this" for key in keys)


def _signed(amount: Formula) -> str:
    return f"+({amount})" if isinstance(amount, str) else f"{amount:+}"


def _covered(pack: Pack, ban: Ban, everything: str) -> str:
    words = _named(pack, ban.tags) or everything
    return f"{words} but {_named(pack, ban.unless)}" if ban.unless else words


def _value_change(pack: Pack, change: ValueChange) -> str:
    name, parts = pack.values[change.value].name, []
    if change.add:
        parts.append(f"{_signed(change.add)} {name}{' a stack' if change.per_stack else ''}")
    if change.multiply is not None:
        parts.append(f"{name} ×{change.multiply}")
    if change.cap is not None:
        parts.append(f"{name} at most {change.cap}")
    return listed(parts)


def _roll_change(pack: Pack, change: RollChange) -> str:
    parts = []
    if isinstance(change.edge, str):
        parts.append(f"{_signed(change.edge)} {pack.dice.edge_up}")
    elif change.edge:
        parts.append(f"+{edge_words(int(change.edge), pack.dice)}")
    if change.bonus:
        parts.append(_signed(change.bonus))
    if change.against:
        parts.append(f"{_signed(change.against)} to the number needed")
    if parts and change.per_stack:
        parts[-1] += " a stack"
    if change.fails:
        parts.append("fails")
    if change.miss_one_in:
        parts.append(f"misses 1 time in {change.miss_one_in}")
    if change.crits:
        parts.append("hits are critical")
    if not parts:
        return ""
    words = f"{listed(parts)} on {_named(pack, change.tags)} rolls"
    if change.on == "against":
        words += " against it"
    if change.optional:
        return f"can be spent for {words}"
    return f"{words}, once" if change.spent else words


def _damage_change(change: DamageChange) -> str:
    damage, parts = f"{listed(change.types)} damage".strip(), []
    if change.resist:
        parts.append(f"resists {damage}")
    if change.multiply != 1:
        parts.append(f"{damage} ×{change.multiply}")
    if change.skips:
        parts.append(f"no {listed(change.skips, 'or')} against {damage}")
    return listed(parts)


def _triggered(pack: Pack, key: str, trigger: Trigger, effect: effects.Effect) -> str:
    if trigger.on == "action" and effect == effects.Clear((key,), when=effect.when):
        return f"ended by {_named(pack, trigger.tags) or 'any action'}"
    words = _effect(pack, key, effect)
    return words and f"{words} {_moment(pack, trigger)}"


def _moment(pack: Pack, trigger: Trigger) -> str:
    if trigger.on == "time" and trigger.every:
        unit = trigger.every.lstrip("0123456789")
        return f"every {trigger.every.removesuffix(unit)} {unit.strip()}"
    if trigger.on == "action" and trigger.tags:
        return f"after {_named(pack, trigger.tags)}"
    if trigger.on == "phase" and trigger.tags:
        return f"as the {_named(pack, trigger.tags)} phase starts"
    return _MOMENTS[trigger.on]


def _effect(pack: Pack, key: str, effect: effects.Effect) -> str:
    words = _deed(pack, key, effect)
    return f"the other party {words}" if words and effect.on == "target" else words


def _deed(pack: Pack, key: str, effect: effects.Effect) -> str:
    match effect:
        case effects.Apply():
            return f"gains {_conditions(pack, [effect.condition])}"
        case effects.Clear():
            lost = _conditions(pack, effect.conditions) or effect.tagged or "conditions"
            return f"loses {lost}" if effect.count is None else f"loses {effect.count} of {lost}"
        case effects.Adjust():
            return f"has {pack.values[effect.value].name} set to {effect.word or effect.to}"
        case effects.Hurt():
            options = [pack.damage.options[each].name for each in effect.options if each in pack.damage.options]
            return " ".join(["takes", listed(map(_harm, effect.parts)), *options])
        case effects.Restore():
            return f"heals {effect.amount}"
        case effects.Defeat():
            return "leaves play"
        case effects.Consult():
            return f"rolls on {pack.tables[effect.table].name}" if effect.table in pack.tables else ""
        case effects.Test():
            return _test(pack, key, effect)
        case effects.Choose():
            return f"chooses {listed((each.label for each in effect.options), 'or')}"
        case effects.Remind() | effects.Say() | effects.RunProcedure():
            return ""  # Players read the summary, and a reminder is the GM's own.
        case _:
            assert_never(effect)


def _harm(part: effects.Harm) -> str:
    amount = "+".join(str(each) for each in (part.dice, part.amount) if each)
    return f"{amount} {part.type}".strip()


def _test(pack: Pack, key: str, test: effects.Test) -> str:
    words = f"rolls {_named(pack, (test.roll,))}"
    if test.against is not None:
        words += f" against {test.against}"
    for result, following in (("success", test.success), ("failure", test.failure)):
        if deeds := listed(filter(None, (_effect(pack, key, each) for each in following))):
            words += f" (on a {result}, {deeds})"
    return words
