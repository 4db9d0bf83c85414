"""A campaign's encounters: making, opening, copying, resetting and deleting them."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns import party
from tablecompanion.core.campaigns.draft import Draft
from tablecompanion.core.campaigns.library import fetch, keep
from tablecompanion.core.campaigns.member_parts import Part, differences, lasting_differences
from tablecompanion.core.campaigns.openings import with_later_choices
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.event_parts import MemberChanges
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import Begun, PartyNotice, WasReset
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Encounter


def new(draft: Draft, command: asks.New) -> str:
    pack, last, key = draft.rules_of(command.game).pack, draft.campaign.encounter, draft.new_id()
    title = limits.clean_name(command.title or f"Encounter {len(draft.campaign.encounters) + 1}", "A title")
    encounter = Encounter(key, command.game, title)
    if last and last.game == pack.id:
        encounter = replace(encounter, auto_roll=last.auto_roll, health=last.health)
    draft.put(encounter)
    draft.edit(open=key)
    draft.events.append(Event(Begun.kind, happening=Begun(title, pack.name)))
    members = [
        key for key, each in draft.campaign.party.items() if each.game == command.game and not each.combatant.out
    ]
    if members:
        fetch(draft, asks.Fetch(tuple(members)))
    _mention_paused_fights(draft)
    return f"New: {title}"


def _mention_paused_fights(draft: Draft) -> None:
    here = party.members_in(draft.campaign, draft.encounter)
    for other in draft.campaign.encounters.values():
        if other.turn.round and here & party.members_in(draft.campaign, other):
            draft.tell(PartyNotice("fight-paused", title=other.title))


def open_encounter(draft: Draft, command: asks.Open) -> str:
    draft.edit(open=command.encounter)
    campaign, encounter = draft.campaign, draft.encounter
    if encounter.turn.round:
        changed = {
            member: lasting_differences(party.as_received(campaign, encounter, member), kept.combatant)
            for member, kept in campaign.party.items()
            if member in party.members_in(campaign, encounter)
        }
        draft.notice("changed-during-fight", changed)
    elif encounter.finished:
        draft.notice("changed-after-scene", party.out_of_date(campaign, encounter))
    else:
        draft.refresh_party()
        _mention_paused_fights(draft)
    return f"Switch to {encounter.title}"


def move_on(draft: Draft, command: asks.MoveOn) -> str:
    last = draft.encounter
    if last.prompts:
        raise Refusal(f"Something is still waiting. Answer or skip it first: {last.prompts[0].title}")
    staying = [each for each in last.combatants if each.side == PLAYERS and not each.out and not each.acts_with]
    pack = draft.rules_of(last.game).pack
    allies = {pack.kind_on(ENEMIES)} - {pack.kind_on(PLAYERS)}  # An NPC who fought beside them is no new member.
    if newcomers := tuple(each.id for each in staying if not each.member and each.kind not in allies):
        keep(draft, asks.Keep(newcomers, in_party=True))
    if not command.encounter:
        return new(draft, asks.New(last.game))
    coming = [
        each.member for each in draft.encounter.combatants if each.member in draft.campaign.party and not each.out
    ]
    name = open_encounter(draft, asks.Open(command.encounter))
    here = party.members_in(draft.campaign, draft.encounter)
    if (absent := tuple(each for each in coming if each not in here)) and draft.encounter.game == last.game:
        fetch(draft, asks.Fetch(absent))
    return name


def rename(draft: Draft, command: asks.Rename) -> str:
    title = limits.clean_name(command.title, "A title")
    draft.put(replace(draft.campaign.encounters[command.encounter], title=title))
    return f"Rename to {title}"


def copy(draft: Draft, command: asks.Copy) -> str:
    original, key = draft.campaign.encounters[command.encounter], draft.new_id()
    title = f"{original.title[: limits.NAME_LENGTH - 7]} (copy)"
    draft.put(replace(original, id=key, title=title, finished=False))
    if original.turn.round:
        for member in party.members_in(draft.campaign, original):
            kept, received = draft.campaign.party[member], party.as_received(draft.campaign, original, member)
            lent = replace(kept, in_fights=kept.in_fights | {key: received})
            draft.edit(party=draft.campaign.party | {member: lent})
    if opening := draft.campaign.openings.get(original.id):
        draft.edit(openings=draft.campaign.openings | {key: replace(opening, id=key)})
    return f"Duplicate {original.title}"


def reset(draft: Draft, command: asks.Reset) -> str:
    now = draft.campaign.encounters[command.encounter]
    if (opening := draft.campaign.openings.get(now.id)) is None:
        raise Refusal(f"{now.title} has not been started, so there is nothing to reset")
    opening = with_later_choices(opening, now)
    _take_back_from_party(draft, now, opening)
    # Lines in the log refer to ids, which must not come round again.
    draft.put(replace(opening, serial=now.serial, reversed=now.reversed, finished=False, resets=now.resets + 1))
    draft.edit(openings=draft.campaign.openings | {now.id: opening})
    showing = draft.campaign.encounter
    if showing and not showing.turn.round and not showing.finished:
        draft.refresh_party()
    if now.id == draft.campaign.open:
        draft.tell(WasReset(now.title))
    return f"Reset {now.title}"


def _take_back_from_party(draft: Draft, fight: Encounter, opening: Encounter) -> None:
    """Each member is as before the fight, under its present name, unless it has moved on."""
    lost, at_opening = _not_handed_back(draft, fight), party.copies_in(draft.campaign, opening)
    here = party.copies_in(draft.campaign, fight)
    members, moved_on = {}, []
    for member, kept in draft.campaign.party.items():
        now = kept.combatant
        if earlier := party.before_fight(kept, fight.id):
            lost[member] = [*lost.get(member, []), *lasting_differences(earlier, now)]
            kept = replace(kept, combatant=replace(earlier, name=now.name, alias=now.alias), before_last=None)
        elif fight.finished and member in at_opening and lasting_differences(at_opening[member], now):
            moved_on.append(now.name)
        if fight.turn.round and member in here:
            received = party.as_received(draft.campaign, fight, member)
            kept = party.with_new_names(kept, received, here[member])
            if here[member].name not in (received.name, kept.combatant.name):
                lost[member].append(("name", ""))
        members[member] = party.released(kept, fight.id)
    draft.notice("reset-takes-back", lost, fight.title)
    if moved_on:
        draft.tell(PartyNotice("cannot-go-back", tuple(map(MemberChanges, moved_on)), fight.title))
    draft.edit(party=members)


def _not_handed_back(draft: Draft, fight: Encounter, names_too: bool = False) -> dict[str, list[Part]]:
    """What a fight under way has done to each member, which the party does not have yet."""
    if not fight.turn.round:
        return {}
    compare = differences if names_too else lasting_differences
    copies = party.copies_in(draft.campaign, draft.as_if_ended(fight))
    return {member: compare(party.as_received(draft.campaign, fight, member), copy) for member, copy in copies.items()}


def delete(draft: Draft, command: asks.Delete) -> str:
    campaign, doomed = draft.campaign, draft.campaign.encounters[command.encounter]
    draft.notice("deleted-unfinished", _not_handed_back(draft, doomed, names_too=True), doomed.title)
    draft.edit(party={member: party.released(kept, doomed.id) for member, kept in campaign.party.items()})
    rest = {key: each for key, each in campaign.encounters.items() if key != doomed.id}
    openings = {key: each for key, each in campaign.openings.items() if key != doomed.id}
    draft.edit(encounters=rest, openings=openings, open=campaign.open if campaign.open in rest else "")
    return f"Delete {campaign.encounters[command.encounter].title}"
