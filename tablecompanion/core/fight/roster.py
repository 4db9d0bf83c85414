"""Combatants entering and leaving the encounter."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.derived import order
from tablecompanion.core.derived.recipes import recipe_of
from tablecompanion.core.fight import builds, entrances, naming, prompts, ranks, turns
from tablecompanion.core.fight.ability_lists import checked_abilities
from tablecompanion.core.fight.creation import (
    shifted_stopwatches,
    starting_values,
    tied,
    unharmed,
    untied,
    with_rolled_values,
)
from tablecompanion.core.fight.durations import cut_tethers, remove_marks, retime
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Add, Deploy, Duplicate, Enter, HoldBack, Remove
from tablecompanion.core.model.happenings import Added, Cleared, Defeated, Removed, Reserved, ReservesHeldUp, Retimed
from tablecompanion.core.model.imports import ON_CALL
from tablecompanion.core.model.pack import Condition
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Combatant, End, Mark, Scope


def side_named(play: Play, name: str) -> str:
    known = {folded(side): side for side in (*(each.side for each in play.encounter.combatants), PLAYERS, ENEMIES)}
    return known.get(folded(name), limits.clean_name(name, "A side"))


def group_named(play: Play, name: str) -> str:
    known = {folded(each.group): each.group for each in play.encounter.combatants if each.group}
    return name.strip() and known.get(folded(name), naming.clean(name))


def free_group(play: Play, name: str) -> str:
    taken = {folded(each.group) for each in (*play.encounter.combatants, *play.encounter.reserves)}
    stem = f"{name[: limits.NAME_LENGTH - 9]} {play.pack.group_name.lower()}"
    return next(each for n in range(1, len(taken) + 2) if folded(each := f"{stem} {n}".removesuffix(" 1")) not in taken)


def add(play: Play, command: Add) -> str:
    wanted = naming.clean(command.name)
    limits.within(command.count, "The number of combatants to add", 1, limits.COMBATANTS)
    kind = command.kind or next(iter(play.pack.kinds))
    group = free_group(play, wanted) if command.mob else group_named(play, command.group)
    mates = order.members_of(play.encounter, group)
    if mates and command.side and side_named(play, command.side) != mates[0].side:
        raise Refusal(f"{group} is on the side of the {mates[0].side}")
    model = Combatant(
        "",
        wanted,
        kind,
        side_named(play, command.side or (mates[0].side if mates else play.pack.kinds[kind].side)),
        starting_values(play.pack, kind, command.values),
        secret=command.secret or command.shows_on_turn,
        shows_on_turn=command.shows_on_turn,
        alias=command.alias.strip() and naming.clean(command.alias),
        player_tracked=command.player_tracked,
        note=limits.clean_note(command.note),
        group=group,
        arrives=command.arrives,
        attacks=checked_abilities(play.pack, command.attacks),
        acted=mates[0].acted if mates else 0,
        acts_with=command.acts_with and (play.get(command.acts_with).acts_with or command.acts_with),
    )
    if command.templates:
        recipe = builds.altered(recipe_of(play.pack, model), tier=None, templates=command.templates, options=None)
        model = builds.rebuilt(play.pack, play.rules.designs, model, recipe)
    return enter_copies(play, Enter(model, command.count, command.rolled))


def enter_copies(play: Play, command: Enter) -> str:
    limits.within(command.count, "The number of combatants to add", 1, limits.COMBATANTS)
    model, several = replace(command.model, withdrawn=False), command.count > 1
    if not model.arrives:
        need_room(play, command.count)
    for _ in range(command.count):
        copy = with_rolled_values(play, model) if command.rolled else model
        if model.arrives:
            reserve(play, replace(copy, family=model.name if several else ""))
        else:
            enter(play, copy, several)
    return f"Add {model.name} ×{command.count}" if several else f"Add {model.name}"


def reserve(play: Play, model: Combatant) -> None:
    """A reinforcement gets its number only when it arrives."""
    limits.within(model.arrives, "The round of arrival", ON_CALL, 9999)
    limits.within(len(play.encounter.reserves) + 1, "The number of reinforcements", 0, limits.COMBATANTS)
    waiting = model if model.withdrawn else replace(model, id=play.new_id("c"))
    play.edit(reserves=(*play.encounter.reserves, waiting))
    play.tell(Reserved(model.name, round=model.arrives if model.arrives > 0 else None), secret=True)


def hold_back(play: Play, command: HoldBack) -> str:
    names = listed(map(play.name, command.who))
    for model in [play.get(who) for who in command.who]:
        _take_out(play, model.id, secret=True)
        waiting = untied(model, play.encounter.clock)
        reserve(play, replace(waiting, id=model.id, withdrawn=True, arrives=command.round or ON_CALL))
    return f"Hold back {names}"


def deploy(play: Play, command: Deploy) -> str:
    chosen = [each for each in play.encounter.reserves if each.id in command.who]
    if command.round is not None:
        limits.within(command.round, "The round of arrival", ON_CALL, 9999)
        moved = (replace(c, arrives=command.round or ON_CALL) if c in chosen else c for c in play.encounter.reserves)
        play.edit(reserves=tuple(moved))
        return "Change when reinforcements arrive"
    for each in chosen:
        play.edit(reserves=tuple(other for other in play.encounter.reserves if other.id != each.id))
        if not command.drop:
            _bring_in(play, each)
    return f"{'Drop' if command.drop else 'Bring in'} {listed(dict.fromkeys(each.name for each in chosen))}"


def _bring_in(play: Play, waiting: Combatant) -> None:
    """It keeps its id, and if it has been here before, its name."""
    need_room(play, 1)
    model = replace(waiting, arrives=0, withdrawn=False)
    taken = any(folded(each.name) == folded(model.name) for each in play.encounter.combatants)
    if not waiting.withdrawn or (taken and (model.secret or model.alias)):
        model = _named(play, replace(model, name=model.family or model.name), several=bool(model.family))
    _seat(play, model)


def reinforce(play: Play, scope: Scope, _: tuple[str, ...]) -> None:
    """Those for whom there is no room go on waiting."""
    due = [each.id for each in play.encounter.reserves if 0 < each.arrives <= play.encounter.turn.round]
    room = limits.COMBATANTS - len(play.encounter.combatants)
    deploy(play, Deploy(tuple(due[:room])))
    if len(due) > room:
        play.tell(ReservesHeldUp(len(due) - room, limits.COMBATANTS), secret=True)


def need_room(play: Play, count: int) -> None:
    if len(play.encounter.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS} combatants")


def enter(play: Play, model: Combatant, several: bool = False) -> str:
    need_room(play, 1)
    named = _named(play, model, several)
    return _seat(play, replace(named, id=play.new_id("c")))


def _named(play: Play, model: Combatant, several: bool) -> Combatant:
    hidden = model.secret or bool(model.alias)
    if hidden:
        naming.make_way(play, replace(model, id=""))  # First, so that the elder takes the A.
    name, family = naming.name_for(play, model.name, hidden, several)
    alias = model.alias
    if alias and not model.secret:
        alias = naming.name_for(play, alias, False, several)[0]
    return replace(model, name=name, family=family, alias=alias)


def _seat(play: Play, model: Combatant) -> str:
    stopwatches = shifted_stopwatches(model, play.encounter.clock)
    combatant = replace(model, marks=tied(play, model.marks), stopwatches=stopwatches)
    play.edit(combatants=(*play.encounter.combatants, combatant))
    naming.make_way(play, combatant)
    play.tell(Added(combatant.side), combatant.id)
    ranks.arrive(play, combatant.id)
    entrances.announce(play, combatant.id)
    return combatant.id


def duplicate(play: Play, command: Duplicate) -> str:
    names = listed(map(play.name, command.who))
    for original in [play.get(who) for who in command.who]:
        enter(play, unharmed(play.pack, original))
    return f"Duplicate {names}"


def remove(play: Play, command: Remove) -> str:
    names = listed(map(play.name, command.who))
    for who in command.who:
        _take_out(play, who)
    return f"Remove {names}"


def _take_out(play: Play, who: str, secret: bool = False) -> None:
    play.tell(Removed(), who, secret=secret)
    if play.encounter.turn.active == who:
        turns.close_turn(play)
    leave_play(play, who)
    play.edit(
        combatants=tuple(each for each in play.encounter.combatants if each.id != who),
        hits=tuple(hit for hit in play.encounter.hits if who not in (hit.who, hit.blow.source)),
    )


def defeat(play: Play, who: str, because: str = "") -> None:
    if not play.get(who).out:
        play.change(who, out=True)
        play.tell(Defeated(play.pack.kinds[play.get(who).kind].out, because), who)
        play.fire("defeated", Scope(who))
        leave_play(play, who)


def leave_play(play: Play, who: str) -> None:
    """Untie everything that waits on a combatant who will take no more turns."""
    prompts.lapse(play, who)
    _leave_uses(play, who)
    cut_tethers(play, who, all_of_them=True)
    if play.get(who).secret:
        _cover_tracks(play, who)
    for each in play.encounter.combatants:
        if ties := [mark for mark in each.marks if mark.partner == who]:
            remove_marks(play, each.id, ties)
            for key in {mark.condition for mark in ties} - play.sheet(each.id).held.keys():
                name = play.pack.conditions.get(key, Condition(name=key)).name
                play.tell(Cleared(name), each.id, secret=ties[0].secret)

    def moved(bearer: str, mark: Mark) -> End:
        if bearer == who or not mark.end.turns:
            return mark.end
        name = play.sheet(bearer).holding(mark).spec.name
        play.tell(Retimed(name, play.name(who), mark.end.kind), bearer, secret=mark.secret, about=who)
        return replace(mark.end, anchor=bearer, turns=1)

    retime(play, {who}, moved)


def _leave_uses(play: Play, who: str) -> None:
    """Its own uses end. It drops out of the others, unless they have done their damage."""
    going_on = []
    for use in play.encounter.uses:
        rows = use.rows
        if use.stage in ("tests", "dice"):
            rows = tuple(row for row in rows if row.aim.who != who)
        if use.user != who and (rows or not use.rows):
            going_on.append(replace(use, rows=rows))
    ids = {use.id for use in going_on}
    play.edit(uses=tuple(going_on))
    prompts.withdraw(play, lambda prompt: bool(prompt.use) and prompt.use not in ids)


def _cover_tracks(play: Play, who: str) -> None:
    """What a secret combatant did to others must not name it once it has gone."""
    for each in play.encounter.combatants:
        marks = (replace(mark, veiled=True) if mark.end.anchor == who else mark for mark in each.marks)
        marks = (replace(mark, source="", origin="") if mark.source == who else mark for mark in marks)
        play.change(each.id, marks=tuple(marks))
