"""A condition's rules in a few words, for a house rule that is given no text of its own."""

from collections.abc import Iterator

from tablecompanion.core import effects
from tablecompanion.core.odds import edge_words
from tablecompanion.core.pack import Condition, Pack, Trigger
from tablecompanion.core.words import capital, listed

_MOMENTS = {
    "turn-start": "as its turn starts",
    "turn-end": "as its turn ends",
    "round": "each round",
    "gain": "at first",
}


def summary(pack: Pack, key: str, spec: Condition) -> str:
    return " ".join(f"{capital(each)}." for each in _sentences(pack, key, spec) if each)


def _named(pack: Pack, tags: tuple[str, ...]) -> str:
    return listed(
        (named.name if (named := pack.actions.get(tag) or pack.rolls.get(tag)) else tag for tag in tags), "or"
    )


def _signed(amount: object) -> str:
    return f"{amount:+}" if isinstance(amount, int | float) else str(amount)


def _sentences(pack: Pack, key: str, spec: Condition) -> Iterator[str]:
    for value in spec.values:
        name, each = pack.values[value.value].name, " a stack" * value.per_stack
        yield f"{_signed(value.add)} {name}{each}" if value.add else ""
        yield f"{name} ×{value.multiply}" if value.multiply is not None else ""
        yield f"{name} at most {value.cap}" if value.cap is not None else ""
    for roll in spec.rolls:
        edge = f"+{edge_words(roll.edge, pack.dice)}" if isinstance(roll.edge, int) and roll.edge else ""
        what = listed(filter(None, (edge, _signed(roll.bonus) * bool(roll.bonus), "fails" * roll.fails)))
        yield what and f"{what} on {_named(pack, roll.tags)} rolls{' against it' * (roll.on == 'against')}"
    yield from (f"no {_named(pack, ban.tags) or 'actions'}" for ban in spec.forbids)
    yield from (f"cannot be the target of {_named(pack, ban.tags) or 'anything'}" for ban in spec.shields)
    for change in spec.damage:
        kinds = f"{listed(change.types)} damage".strip()
        yield f"resists {kinds}" if change.resist else f"{kinds} ×{change.multiply}" * (change.multiply != 1)
    for trigger in spec.triggers:
        yield from (_triggered(pack, key, trigger, effect) for effect in trigger.effects)


def _triggered(pack: Pack, key: str, trigger: Trigger, effect: effects.Effect) -> str:
    moment = _MOMENTS.get(trigger.on, "")
    match effect:
        case effects.Clear() if key in effect.conditions and trigger.on == "action":
            return f"ended by {_named(pack, trigger.tags) or 'any action'}"
        case effects.Hurt() if moment:
            amounts = (("+".join(str(x) for x in (each.dice, each.amount) if x), each.type) for each in effect.parts)
            options = [pack.damage.options[each].name for each in effect.options if each in pack.damage.options]
            return " ".join(["takes", listed(" ".join(each).strip() for each in amounts), *options, moment])
        case effects.Restore() if moment:
            return f"heals {effect.amount} {moment}"
    return ""
