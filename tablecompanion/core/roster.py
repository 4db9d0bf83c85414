"""Combatants entering and leaving the encounter."""

from msgspec.structs import replace

from tablecompanion.core import limits, naming, order, prompts, ranks, turns
from tablecompanion.core.commands import Add, Duplicate, Remove
from tablecompanion.core.durations import remove_marks, retime
from tablecompanion.core.fields import checked, spread
from tablecompanion.core.pack import Pack
from tablecompanion.core.play import Play
from tablecompanion.core.refusal import Refusal, Unreadable
from tablecompanion.core.state import ENEMIES, PLAYERS, Combatant, End, Mark, Value
from tablecompanion.core.words import folded, listed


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


def side_named(play: Play, name: str) -> str:
    known = {folded(side): side for side in (*(each.side for each in play.encounter.combatants), PLAYERS, ENEMIES)}
    return known.get(folded(name), limits.clean_name(name, "A side"))


def group_named(play: Play, name: str) -> str:
    known = {folded(each.group): each.group for each in play.encounter.combatants if each.group}
    return name.strip() and known.get(folded(name), naming.clean(name))


def add(play: Play, command: Add) -> str:
    wanted = naming.clean(command.name)
    limits.within(command.count, "The number of combatants to add", 1, limits.COMBATANTS)
    kind = command.kind or next(iter(play.pack.kinds))
    group = group_named(play, command.group)
    mates = order.members_of(play.encounter, group)
    if mates and command.side and side_named(play, command.side) != mates[0].side:
        raise Refusal(f"{group} is on the side of the {mates[0].side}")
    model = Combatant(
        "",
        wanted,
        kind,
        side_named(play, command.side or (mates[0].side if mates else play.pack.kinds[kind].side)),
        starting_values(play.pack, kind, command.values, command.templates),
        secret=command.secret or command.shows_on_turn,
        shows_on_turn=command.shows_on_turn,
        alias=command.alias.strip() and naming.clean(command.alias),
        player_tracked=command.player_tracked,
        note=limits.clean_note(command.note),
        group=group,
        acted=mates[0].acted if mates else 0,
        acts_with=command.acts_with and (play.get(command.acts_with).acts_with or command.acts_with),
    )
    for _ in range(command.count):
        enter(play, model, several=command.count > 1)
    return f"Add {wanted}" + (f" ×{command.count}" if command.count > 1 else "")


def enter(play: Play, model: Combatant, several: bool = False) -> str:
    if len(play.encounter.combatants) >= limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants")
    name, family = naming.name_for(play, model.name, model.secret or bool(model.alias), several)
    combatant = replace(model, id=play.new_id("c"), name=name, family=family)
    if model.alias and not model.secret:
        combatant = replace(combatant, alias=naming.name_for(play, model.alias, False, several)[0])
    play.edit(combatants=(*play.encounter.combatants, combatant))
    naming.make_way(play, combatant)
    play.tell("added", combatant.id, side=combatant.side)
    ranks.arrive(play, combatant.id)
    return combatant.id


def duplicate(play: Play, command: Duplicate) -> str:
    """A copy has the original's statistics and counters, and none of its harm."""
    names = listed(map(play.name, command.who))
    for original in [play.get(who) for who in command.who]:
        specs = play.pack.values
        fresh = {key: original.values[spec.maximum] for key, spec in specs.items() if spec.maximum in original.values}
        fresh |= {track.value: 0 for track in play.pack.tracks if track.fills}
        fresh |= {spec.counts: 0 for spec in play.pack.conditions.values() if spec.counts}
        fresh |= {key: spec.start for key, spec in specs.items() if spec.hidden and spec.settable}
        counters = tuple(replace(each, value=1) if each.box else each for each in original.counters)
        copy = replace(original, values=original.values | fresh, marks=(), counters=counters, acted=0, out=False)
        enter(play, replace(copy, name=original.family or original.name, acts_with="", place=()))
    return f"Duplicate {names}"


def remove(play: Play, command: Remove) -> str:
    names = listed(map(play.name, command.who))
    for who in command.who:
        play.tell("removed", who)
        if play.encounter.turn.active == who:
            turns.close_turn(play)
        leave_play(play, who)
        play.edit(combatants=tuple(each for each in play.encounter.combatants if each.id != who))
    return f"Remove {names}"


def defeat(play: Play, who: str, because: str = "") -> None:
    if not play.get(who).out:
        play.change(who, out=True)
        play.tell("defeated", who, state=play.pack.kinds[play.get(who).kind].out, because=because)
        leave_play(play, who)


def leave_play(play: Play, who: str) -> None:
    """Untie everything that waits on a combatant who will take no more turns."""
    prompts.lapse(play, who)
    for each in play.encounter.combatants if play.get(who).secret else ():
        marks = (replace(mark, veiled=True) if who in (mark.source, mark.end.anchor) else mark for mark in each.marks)
        play.change(each.id, marks=tuple(marks))
    for each in play.encounter.combatants:
        if ties := [mark for mark in each.marks if mark.partner == who]:
            remove_marks(play, each.id, ties)
            for key in {mark.condition for mark in ties} - play.sheet(each.id).held.keys():
                play.tell("cleared", each.id, secret=ties[0].secret, condition=play.pack.conditions[key].name)

    def moved(bearer: str, mark: Mark) -> End:
        if bearer == who or not mark.end.turns:
            return mark.end
        name = play.sheet(bearer).holding(mark).spec.name
        play.tell(
            "retimed", bearer, secret=mark.secret, about=who, condition=name, anchor=play.name(who), edge=mark.end.kind
        )
        return replace(mark.end, anchor=bearer, turns=1)

    retime(play, {who}, moved)
