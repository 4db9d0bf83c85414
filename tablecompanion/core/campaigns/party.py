"""The party. An encounter holds copies of its members.

Outside a fight, a change to a copy reaches the party at once. A fight hands its changes back when it ends, or when
the member leaves it. Only the parts that changed are written, so other encounters' changes stand beside them.
"""

from collections.abc import Collection

from msgspec.structs import replace

from tablecompanion.core.campaigns.member_parts import Part, clashes, lasting_differences, merged
from tablecompanion.core.fight import naming, ranks
from tablecompanion.core.fight.creation import shifted_stopwatches, tied, untied
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Kept


def kept_from(combatant: Combatant, encounter: Encounter) -> Kept:
    clock = 0 if combatant.arrives else encounter.clock  # A reinforcement's timers already stand still.
    lasting = replace(
        untied(combatant, clock),
        name=combatant.family or combatant.name,
        family="",
        secret=False,
        shows_on_turn=False,
        group="",
        arrives=0,
        withdrawn=False,
    )
    return Kept(encounter.game, lasting, encounter.id)


def copies_in(campaign: Campaign, encounter: Encounter) -> dict[str, Combatant]:
    """The encounter's members by their keys, each as the party would keep it."""
    everyone = (*encounter.combatants, *encounter.reserves)
    return {
        each.member: _blanked(kept_from(each, encounter).combatant, campaign.party[each.member].per_fight)
        for each in everyone
        if each.member in campaign.party
    }


def _blanked(member: Combatant, keys: Collection[str]) -> Combatant:
    return replace(member, values=member.values | dict.fromkeys(keys)) if keys else member


def without_rank(pack: Pack, kept: Kept) -> Kept:
    """Rolled initiative belongs to one fight, so the party never holds it."""
    if kept.per_fight or kept.game != pack.id or not ranks.is_rolled(pack, kept.combatant):
        return kept
    keys = pack.rank_by[:1]
    before_last = kept.before_last and _blanked(kept.before_last, keys)
    return replace(kept, combatant=_blanked(kept.combatant, keys), before_last=before_last, per_fight=keys)


def members_in(campaign: Campaign, encounter: Encounter) -> set[str]:
    return {each.member for each in (*encounter.combatants, *encounter.reserves)} & campaign.party.keys()


def as_received(campaign: Campaign, fight: Encounter, member: str) -> Combatant:
    """The member as a fight under way received it. A fight that an earlier version began has only its opening."""
    kept = campaign.party[member]
    if fight.id in kept.in_fights:
        return kept.in_fights[fight.id]
    return copies_in(campaign, campaign.openings.get(fight.id, Encounter("", "", ""))).get(member, kept.combatant)


def _with(campaign: Campaign, written: dict[str, Kept]) -> Campaign:
    return replace(campaign, party=campaign.party | written) if written else campaign


def written_back(campaign: Campaign, before: Encounter, after: Encounter) -> Campaign:
    """The party after one step of an encounter."""
    if after.turn.round and not before.turn.round:
        return lent(campaign, before, members_in(campaign, before), starting=True)
    if after.turn.round:
        return lent(campaign, after, members_in(campaign, after) - members_in(campaign, before))
    if before.turn.round:
        return handed_back(campaign, after, members_in(campaign, after))
    return _edited(campaign, before, after)


def lent(campaign: Campaign, fight: Encounter, members: Collection[str], starting: bool = False) -> Campaign:
    """The party, with a note of how a fight has received some of its members."""
    if not members:
        return campaign
    written = {}
    for member, copy in copies_in(campaign, fight).items():
        if member in members:
            kept = campaign.party[member]
            if starting and kept.last == fight.id:
                kept = replace(kept, before_last=None)  # A reset will go back only as far as this start.
            written[member] = replace(kept, in_fights=kept.in_fights | {fight.id: copy})
    return _with(campaign, written)


def handed_back(campaign: Campaign, ended: Encounter, members: Collection[str]) -> Campaign:
    """The party with what a fight has done to some of its members."""
    written = {}
    for member, copy in copies_in(campaign, ended).items():
        if member in members:
            kept = campaign.party[member]
            written[member] = replace(
                released(kept, ended.id),
                combatant=merged(as_received(campaign, ended, member), copy, kept.combatant),
                last=ended.id,
                before_last=before_fight(kept, ended.id) or kept.combatant,
            )
    return _with(campaign, written)


def released(kept: Kept, fight: str) -> Kept:
    return replace(kept, in_fights={key: copy for key, copy in kept.in_fights.items() if key != fight})


def with_new_names(kept: Kept, received: Combatant, copy: Combatant) -> Kept:
    """The member with any name or alias that a fight has given it, unless it has been renamed elsewhere too."""
    member = kept.combatant
    if copy.name != received.name and ("name", "") not in clashes(received, copy, member):
        member = replace(member, name=copy.name)
    if copy.alias and copy.alias != received.alias:
        member = replace(member, alias=copy.alias)
    return replace(kept, combatant=member)


def before_fight(kept: Kept, fight: str) -> Combatant | None:
    """The member without what a fight did to it, unless it has moved on since."""
    return kept.before_last if kept.last == fight else None


def _edited(campaign: Campaign, before: Encounter, after: Encounter) -> Campaign:
    """An old, finished encounter no longer speaks for a member who has moved on."""
    earlier, written = copies_in(campaign, before), {}
    left_behind = out_of_date(campaign, before) if before.finished else {}
    for member, copy in copies_in(campaign, after).items():
        was, kept = earlier.get(member, copy), campaign.party[member]
        if copy != was and member not in left_behind:
            kept = replace(kept, combatant=merged(was, copy, kept.combatant))
            if lasting_differences(was, copy):
                kept = replace(kept, last=after.id, before_last=None)
            written[member] = kept
    return _with(campaign, written)


def out_of_date(campaign: Campaign, encounter: Encounter) -> dict[str, list[Part]]:
    """The members that the party now holds otherwise, with the parts that differ."""
    copies = copies_in(campaign, encounter).items()
    found = {member: lasting_differences(copy, campaign.party[member].combatant) for member, copy in copies}
    return {member: parts for member, parts in found.items() if parts}


def clashing(campaign: Campaign, ending: Encounter) -> dict[str, list[Part]]:
    """The members of a fight, with the parts that both it and another encounter have changed since it began."""
    found = {
        member: clashes(as_received(campaign, ending, member), copy, campaign.party[member].combatant)
        for member, copy in copies_in(campaign, ending).items()
    }
    return {member: parts for member, parts in found.items() if parts}


def overtaken(campaign: Campaign, ending: Encounter) -> list[str]:
    """The names of those who are `clashing`."""
    return [campaign.party[member].combatant.name for member in clashing(campaign, ending)]


def within_maximums(pack: Pack, member: Combatant) -> Combatant:
    """A merge can pair one encounter's value with another's lower maximum."""
    capped = {}
    for key, spec in pack.values.items():
        now, most = member.values.get(key), member.values.get(spec.maximum)
        if isinstance(now, int | float) and isinstance(most, int | float) and now > most:
            capped[key] = most
    return replace(member, values=member.values | capped) if capped else member


def refresh(play: Play, campaign: Campaign) -> None:
    """Bring an encounter's copies up to date with the party."""
    play.overriding = True
    for each in (*play.encounter.combatants, *play.encounter.reserves):
        if each.member not in campaign.party:
            continue
        kept = without_rank(play.pack, campaign.party[each.member])
        member = within_maximums(play.pack, kept.combatant)
        member = replace(member, values=member.values | {key: each.values.get(key) for key in kept.per_fight})
        if member == kept_from(each, play.encounter).combatant:
            continue
        if each.arrives:
            fresh = replace(_carried(each, member), name=member.name, alias=member.alias or each.alias)
            play.edit(reserves=tuple(fresh if other.id == each.id else other for other in play.encounter.reserves))
        else:
            _refresh_present(play, play.get(each.id), member)


def _carried(copy: Combatant, member: Combatant) -> Combatant:
    return replace(
        copy,
        kind=member.kind,
        values=member.values,
        marks=member.marks,
        counters=member.counters,
        stopwatches=member.stopwatches,
        out=member.out,
        player_tracked=member.player_tracked,
        attacks=member.attacks,
        features=member.features,
        portrait=member.portrait,
        note=member.note,
        actions=member.actions,
        origin=member.origin,
        build=member.build,
        carries=member.carries,
    )


def _refresh_present(play: Play, copy: Combatant, member: Combatant) -> None:
    if _carried(member, kept_from(copy, play.encounter).combatant) != member:
        own = tuple(mark for mark in copy.marks if mark.partner or not mark.end.travels)
        marks, stopwatches = tied(play, member.marks) + own, shifted_stopwatches(member, play.encounter.clock)
        play.put(replace(_carried(copy, member), marks=marks, stopwatches=stopwatches))
    if member.alias and member.alias != copy.alias:
        naming.set_alias(play, copy.id, member.alias)
    if member.name not in (copy.name, copy.family):
        naming.take_name(play, copy.id, member.name)
