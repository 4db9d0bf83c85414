"""Fitting one of a game's ready-made abilities to whoever takes it."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.formula import evaluate, fill
from tablecompanion.core.derived.abilities import user_rolls
from tablecompanion.core.derived.ends import end_text, parse_end
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.designs import ReadyMade
from tablecompanion.core.model.effects import Apply, Tag
from tablecompanion.core.model.fitting import Fitting
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability, Rider

MODIFIER = "+{modifier}"
HIGHEST_LEVEL = 99


class Fit(Struct, frozen=True):
    """The taker's own numbers. Where there is no attack to take the `bonus`, it serves as the `modifier`."""

    against: int | None = None
    bonus: int = 0
    modifier: int | None = None
    level: int = 0


def fitting_of(pack: Pack, ready: ReadyMade) -> Fitting:
    return pack.fittings.get(ready.fitting, Fitting())


def usual_fit(taker: Sheet, ready: ReadyMade) -> Fit:
    """What the pack's formulas give this taker."""
    fitting = fitting_of(taker.pack, ready)

    def read(formula: str) -> int | None:
        return int(evaluate(formula, taker.names)) if formula else None

    model = _sets_the_number(taker, ready)
    return Fit(
        against=model.against if model else read(fitting.against),
        bonus=read(fitting.bonus) or 0,
        modifier=read(fitting.modifier),
        level=max(0, min(HIGHEST_LEVEL, read(fitting.level) or 0)),
    )


def _sets_the_number(taker: Sheet, ready: ReadyMade) -> Ability | None:
    """A number that the taker already has for its like wins over a formula, which knows nothing of class or gear."""
    known = [each for each in reversed(taker.combatant.attacks) if each.against]
    if fitting_of(taker.pack, ready).against:
        known = [each for each in known if set(each.tags) & set(ready.ability.tags)]
    return next(iter(known), None)


def why_usual(taker: Sheet, ready: ReadyMade) -> str:
    """Where the numbers of `usual_fit` come from. It is empty for an ability that takes none."""
    pack, ability = taker.pack, ready.ability
    forces_a_save = takes_number_to_meet(pack, ability)
    if forces_a_save and (model := _sets_the_number(taker, ready)):
        return f"The number to meet is that of its {model.name}."
    if forces_a_save or user_rolls(pack, ability) or takes_modifier(ability):
        return fill(fitting_of(pack, ready).text, taker.names)
    return ""


def at_level(ready: ReadyMade, level: int) -> Ability:
    limits.within(level, "The level", 0, HIGHEST_LEVEL)
    reached = [each for each in ready.at_level if each <= level]
    return ready.at_level[max(reached)] if reached else ready.ability


def takes_modifier(ability: Ability) -> bool:
    return MODIFIER in ability.damage + ability.heals


def takes_number_to_meet(pack: Pack, ability: Ability) -> bool:
    return _fitted_saves(pack, ability, 1) != ability


def fitted(pack: Pack, ready: ReadyMade, fit: Fit) -> Ability:
    ability, modifier = at_level(ready, fit.level), fit.modifier
    if user_rolls(pack, ability):
        ability = replace(ability, bonus=ability.bonus + fit.bonus)
    elif modifier is None:
        modifier = fit.bonus
    signed = f"{modifier:+}" if modifier else ""
    damage, heals = (each.replace(MODIFIER, signed) for each in (ability.damage, ability.heals))
    return _fitted_saves(pack, replace(ability, damage=damage, heals=heals), fit.against)


def _fitted_saves(pack: Pack, ability: Ability, against: int | None) -> Ability:
    """Every save that it forces and that has no number of its own."""
    if ability.roll and not user_rolls(pack, ability) and ability.against is None:
        ability = replace(ability, against=against)
    return replace(ability, riders=tuple(_fitted_rider(pack, each, against) for each in ability.riders))


def _fitted_rider(pack: Pack, rider: Rider, against: int | None) -> Rider:
    if rider.save and rider.against is None:
        rider = replace(rider, against=against)
    if not isinstance(rider.effect, Apply | Tag) or not rider.effect.until:
        return rider
    end = parse_end(rider.effect.until, lambda party: party, pack.round_seconds)
    if end.save is None or not end.save.roll or end.save.against is not None:
        return rider
    until = end_text(replace(end, save=replace(end.save, against=against)), pack.round_seconds)
    return replace(rider, effect=replace(rider.effect, until=until))
