"""An import as one step."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import counted, folded
from tablecompanion.core.campaigns import merging
from tablecompanion.core.campaigns.draft import Draft
from tablecompanion.core.campaigns.encounters import new
from tablecompanion.core.campaigns.library import add_designs, add_to_library, keep
from tablecompanion.core.fight import builds, missions, overrides
from tablecompanion.core.fight.ability_lists import checked_abilities
from tablecompanion.core.fight.creation import tied, unharmed
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.commands import Edit, Enter, SetObjective
from tablecompanion.core.model.fields import value_changes
from tablecompanion.core.model.happenings import Imported, Reminded, ReserveUpdated, Updated
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import PLAYERS, Combatant

LONGEST_REMARK = 400
"""In the log. The preview has shown each in full."""
LARGEST_FIGHT = 60
"""A file with more different opponents than this is a book of them, and not one fight."""


def side_of(pack: Pack, arrival: Arrival) -> str:
    return arrival.side or pack.kinds[arrival.kind or next(iter(pack.kinds))].side


def is_bestiary(pack: Pack, parcel: Parcel) -> bool:
    """Whether it is meant for the library. One with sides of its own is a battle, for as long as it fits in one."""
    if len(parcel.arrivals) > limits.COMBATANTS:
        return True
    has_players = any(side_of(pack, each) == PLAYERS for each in parcel.arrivals if each.side or each.kind)
    return len(parcel.arrivals) > LARGEST_FIGHT and not has_players


def need_room_for(models: list[Enter], here: Sequence[Combatant]) -> None:
    """For a preview. Those who would update a namesake take no room."""
    updates = merging.already_here(models, here)
    coming = sum(each.count - len(same) for each, same in zip(models, updates, strict=True) if not each.model.arrives)
    _need_room(sum(not each.arrives for each in here), coming)


def _need_room(present: int, coming: int) -> None:
    if present + coming > limits.COMBATANTS:
        raise Refusal(
            f"An encounter holds at most {limits.COMBATANTS} combatants, and this would make {present + coming:,}. "
            "Import them into the library, and add those that you need from there"
        )


def receive(draft: Draft, command: asks.Receive) -> str:
    game, first = command.game or draft.encounter.game, command.parcels[0]
    pack = draft.rules_of(game).pack
    if faulty := next((each for each in command.parcels if each.faults), None):
        raise Unreadable("; ".join(faulty.faults[:3]))
    rules = draft.rules_of(game)
    designs = {key: each for parcel in command.parcels for key, each in parcel.designs.items()}

    def built(model: Combatant) -> Combatant:
        if model.build is None or model.build.words:
            return model
        return builds.as_built(pack, {**rules.designs, **designs}, model, model.build.recipe)

    entering = [each for parcel in command.parcels for each in merging.models_in(pack, parcel)]
    models = [replace(each, model=built(each.model)) for each in entering]
    shelved = [built(merging.made(pack, arrival)) for parcel in command.parcels for arrival in parcel.shelved]
    add_designs(draft, game, designs)
    if command.to_library:
        if command.game and not draft.campaign.open:
            new(draft, asks.New(game))  # The library is reached from an encounter.
        add_to_library(draft, game, [unharmed(pack, each.model) for each in models])
    elif command.game and first.encounter and len(command.parcels) == 1:
        draft.put(replace(first.encounter, id=(key := draft.new_id())))
        draft.edit(open=key)
    else:
        if command.game:
            new(draft, asks.New(game, first.title[: limits.NAME_LENGTH]))
        _admit(draft, command, models)
    add_to_library(draft, game, shelved)
    for parcel in command.parcels:
        draft.edit(
            catalogue=draft.campaign.catalogue | parcel.catalogue, pictures=parcel.pictures | draft.campaign.pictures
        )
        draft.tell(Imported(parcel.source, parcel.description))
        for remark in parcel.remarks:
            draft.tell(Reminded(remark if len(remark) <= LONGEST_REMARK else f"{remark[:LONGEST_REMARK]}…"))
    return f"Import {first.source if len(command.parcels) == 1 else counted(len(command.parcels), 'file')}"


def _admit(draft: Draft, command: asks.Receive, models: list[Enter]) -> None:
    before = {each.id for each in draft.encounter.combatants}
    touched: list[str] = []
    places = [(parcel, at) for parcel in command.parcels for at in range(len(merging.unknown_in(parcel)))]

    def bring(play: Play) -> None:
        play.overriding = True
        here = merging.already_here(models, (*play.encounter.combatants, *play.encounter.reserves))
        updated = [[] if at in command.doubled else same for at, same in enumerate(here)]
        added = [replace(each, count=each.count - len(same)) for each, same in zip(models, updated, strict=True)]
        _need_room(len(play.encounter.combatants), sum(each.count for each in added if not each.model.arrives))
        for entering, same, place in zip(added, updated, places, strict=True):
            for old in same:
                _update(play, old, update_of(play.pack, old, entering.model, *place))
                touched.append(old.id)
            if entering.count:
                merging.admit(play, entering)
        notes = [play.encounter.note, *(each.note for each in command.parcels if each.note not in play.encounter.note)]
        play.edit(note="\n\n".join(filter(None, notes)))
        for parcel in command.parcels:
            if parcel.encounter and parcel.encounter.mission and not play.encounter.mission:
                missions.set_objective(play, SetObjective(parcel.encounter.mission.objective))

    draft.work(bring)
    arrived = [each for each in draft.encounter.combatants if each.id not in before or each.id in touched]
    if command.join_party and (players := tuple(c.id for c in arrived if c.side == PLAYERS and not c.member)):
        keep(draft, asks.Keep(players, in_party=True))


def update_of(pack: Pack, old: Combatant, new: Combatant, parcel: Parcel, index: int) -> Combatant:
    """A roster has columns for an attack or two, so it leaves alone the abilities that it does not name."""
    fresh = merging.update_of(pack, old, new, parcel, index)
    if not parcel.columns or not new.attacks:
        return fresh
    by_name = {folded(each.name): each for each in (*old.attacks, *new.attacks)}
    return replace(fresh, attacks=checked_abilities(pack, tuple(by_name.values())))


def _update(play: Play, old: Combatant, fresh: Combatant) -> None:
    if old.arrives:
        play.edit(reserves=tuple(fresh if each.id == old.id else each for each in play.encounter.reserves))
        play.tell(ReserveUpdated(old.name), secret=True)
        return
    marks = tuple(mark for mark in fresh.marks if mark.id) + tied(play, tuple(m for m in fresh.marks if not m.id))
    # What players could notice changes as it does by hand, so that numbering and the log follow.
    details = Edit((old.id,), side=fresh.side, secret=fresh.secret, out=fresh.out, group=fresh.group, alias=fresh.alias)
    overrides.edit(play, details)
    play.change(
        old.id,
        kind=fresh.kind,
        values=fresh.values,
        counters=fresh.counters,
        attacks=fresh.attacks,
        features=fresh.features,
        note=fresh.note,
        origin=fresh.origin,
        build=fresh.build,
        carries=fresh.carries,
    )
    if fresh.marks != old.marks:
        play.change(old.id, marks=marks)
    play.tell(Updated(value_changes(play.pack, old, fresh)), old.id, secret=True)
