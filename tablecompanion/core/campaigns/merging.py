"""Taking in what an importer has read."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight import missions, naming, roster
from tablecompanion.core.fight.ability_lists import checked_abilities
from tablecompanion.core.fight.conditions import LABEL
from tablecompanion.core.fight.creation import check_values, checked_values, starting_values, unharmed, untied
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Enter
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Build, Combatant, Encounter, Label, Mark, Value
from tablecompanion.core.packs.references import faults_of


def made(pack: Pack, arrival: Arrival) -> Combatant:
    kind = arrival.kind or next(iter(pack.kinds))
    marks = [Mark("", key, count, secret=key in arrival.secret_marks) for key, count in arrival.conditions.items()]
    marks += [
        Mark("", LABEL + folded(text), label=Label(text), secret=text in arrival.secret_marks)
        for text in arrival.labels
    ]
    marks += [Mark("", key, note=note) for key, note in arrival.noted]
    return Combatant(
        "",
        naming.clean(arrival.name),
        kind,
        arrival.side or pack.kinds[kind].side,
        starting_values(pack, kind, arrival.values),
        marks=tuple(marks),
        counters=arrival.counters,
        secret=arrival.secret,
        alias=arrival.alias and naming.clean(arrival.alias),
        out=arrival.out,
        note=limits.clean_note(arrival.note),
        group=arrival.group,
        attacks=checked_abilities(pack, arrival.attacks),
        features=arrival.features,
        origin=arrival.origin,
        arrives=arrival.arrives,
        build=Build(arrival.recipe) if arrival.recipe else None,
        carries=tuple(made(pack, each) for each in arrival.carries),
    )


def models_in(pack: Pack, parcel: Parcel) -> list[Enter]:
    if parcel.encounter:
        check_whole(pack, parcel.encounter, parcel.source)
        clock = parcel.encounter.clock
        return [Enter(untied(each, clock)) for each in (*parcel.encounter.combatants, *parcel.encounter.reserves)]
    models = []
    for arrival in parcel.arrivals:
        try:
            models.append(Enter(made(pack, arrival), arrival.count))
        except Refusal as fault:
            raise Unreadable(f"{parcel.source}, {arrival.name}: {fault}") from None
    return models


def unknown_in(parcel: Parcel) -> list[tuple[str, ...]]:
    """For each of its models, the values that the file could not give."""
    if parcel.encounter:
        return [()] * (len(parcel.encounter.combatants) + len(parcel.encounter.reserves))
    return [each.unknown for each in parcel.arrivals]


def update_of(pack: Pack, old: Combatant, new: Combatant, parcel: Parcel, index: int) -> Combatant:
    """What `old` becomes, when `new` is the parcel's model at that index."""
    unknown = unknown_in(parcel)[index]
    stated = parcel.arrivals[index].stated if parcel.arrivals else ()
    if parcel.columns:
        given = set(checked_values(pack, parcel.arrivals[index].values))
        given |= {key for key, spec in pack.values.items() if spec.maximum in given}
        given |= {pack.values[key].maximum for key in given}
        unknown = tuple(key for key in pack.values if key not in given)
    fresh = updated(pack, old, new, unknown)
    fresh = replace(fresh, **{field: getattr(new, field) for field in stated if field != "note"})
    if "note" in stated and new.note not in fresh.note:
        fresh = replace(fresh, note=limits.clean_note(f"{fresh.note}\n{new.note}"))
    held = {mark.condition for mark in old.marks}
    hidden = {mark.condition for mark in new.marks if mark.secret}
    marks = [replace(mark, secret=True) if mark.condition in hidden else mark for mark in old.marks]
    marks += [mark for mark in new.marks if mark.condition not in held]
    # A file can always hide more. Only a roster's own "no" reveals.
    return replace(fresh, marks=tuple(marks), secret=fresh.secret or new.secret, alias=new.alias or old.alias)


def already_here(models: list[Enter], present: Iterable[Combatant]) -> list[list[Combatant]]:
    """For each model, those whom it would update. A model with a count updates up to that many of its name."""
    free, found = list(present), []
    for each in models:
        same = [other for other in free if _is_same(each, other)][: each.count]
        found.append(same)
        free = [other for other in free if other not in same]
    return found


def _is_same(entering: Enter, other: Combatant) -> bool:
    model = entering.model
    if model.arrives and not other.arrives:
        return False  # A reinforcement is one more of its kind.
    if other.origin and model.origin:
        return other.origin == model.origin
    return folded(model.name) == folded(naming.family_of(other) if entering.count > 1 else other.name)


def twins(models: list[Enter], present: Iterable[Combatant]) -> list[Combatant | None]:
    """For each model, the first of those who are `already_here`."""
    return [same[0] if same else None for same in already_here(models, present)]


def admit(play: Play, entering: Enter) -> None:
    model = entering.model
    side, group = roster.side_named(play, model.side), roster.group_named(play, model.group)
    roster.enter_copies(play, Enter(replace(model, side=side, group=group), entering.count))


def updated(pack: Pack, old: Combatant, new: Combatant, unknown: tuple[str, ...] = ()) -> Combatant:
    """The file's statistics, with the harm that play has done unless the file shows harm of its own."""
    whole = unharmed(pack, new).values
    values = dict(new.values)
    for key, spec in pack.values.items():
        was, most, now = old.values.get(key), old.values.get(spec.maximum), values.get(key)
        if now is None or spec.advanced:
            values |= {key: was} if key in old.values else {}
        elif now != whole[key] or not isinstance(was, int) or not isinstance(now, int):
            continue
        elif isinstance(most, int):
            values[key] = max(min(was, 1), now - (most - was))
        elif _is_harm(pack, key):
            values[key] = was
    kept = {*unknown, *(pack.values[key].maximum for key in unknown)}
    values |= {key: value for key, value in old.values.items() if key in kept}
    counters = tuple({each.name: each for each in (*new.counters, *old.counters)}.values())
    return replace(
        old,
        values=values,
        counters=counters,
        attacks=new.attacks or old.attacks,
        features=new.features or old.features,
        note=old.note or new.note,
        origin=new.origin or old.origin,
        build=new.build or old.build,
        carries=new.carries or old.carries,
    )


def _is_harm(pack: Pack, key: str) -> bool:
    counted = any(spec.counts == key for spec in pack.conditions.values())
    return counted or pack.values[key].hidden or any(track.value == key and track.fills for track in pack.tracks)


def check_whole(pack: Pack, encounter: Encounter, source: str) -> None:
    """An encounter from elsewhere must hold together before any rule relies on it."""
    ids = [each.id for each in encounter.combatants]
    everyone = (*encounter.combatants, *encounter.reserves)
    numbers = [int(found[1]) for each in everyone if (found := re.fullmatch(r"c([0-9]{1,9})", each.id))]
    ties = {encounter.turn.active, *(who for p in encounter.prompts for who in (p.scope.actor, p.scope.target))}
    ties |= {mark.partner for each in encounter.combatants for mark in each.marks}
    ties |= {use.user for use in encounter.uses} | {hit.who for hit in encounter.hits}
    try:
        limits.within(len(ids), "The number of combatants", 0, limits.COMBATANTS)
        limits.clean_name(encounter.title, "A title")
        if len(set(numbers)) < len(everyone) or max(numbers, default=0) > encounter.serial or ties - {"", *ids}:
            raise Unreadable("its combatants' ids do not agree")
        if encounter.turn.phase not in ("", *pack.phases) or encounter.values.keys() - pack.values.keys():
            raise Unreadable(f"it has a phase or setting that {pack.name} lacks")
        for each in everyone:
            _check_combatant(pack, each)
        checked_abilities(pack, tuple(use.ability for use in encounter.uses))
        if encounter.mission:
            missions.check_under_way(encounter.mission)
    except Refusal as fault:
        raise Unreadable(f"{source}: {fault}") from None


def _check_combatant(pack: Pack, combatant: Combatant) -> None:
    name = limits.clean_name(combatant.name)
    if combatant.kind not in pack.kinds:
        raise Unreadable(f'{name} is of the kind "{combatant.kind}", which {pack.name} lacks')
    checked_abilities(pack, combatant.attacks)
    if fault := next(faults_of(Rules(pack), combatant.features), None):
        raise Unreadable(f"A feature of {name}'s does not fit {pack.name}: {fault.partition(': ')[2]}")
    check_values(pack, combatant)
    for inside in combatant.carries:
        _check_combatant(pack, inside)


def on_side(pack: Pack, arrival: Arrival, side: str) -> Arrival:
    return replace(arrival, side=side, kind=pack.kind_on(side), stated=(*arrival.stated, "side"))


def with_answers(pack: Pack, arrival: Arrival, told: dict[str, Value]) -> Arrival:
    """A number that the GM gives replaces the stand-in for it, and for its maximum or the value under it."""
    paired = {key for key, spec in pack.values.items() if spec.maximum in told} | {pack.values[k].maximum for k in told}
    values = {key: value for key, value in arrival.values.items() if key not in paired}
    return replace(arrival, values=values | told, unknown=() if told else arrival.unknown)
