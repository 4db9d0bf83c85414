"""A campaign's encounters: making, opening, copying, resetting and deleting them."""

from msgspec.structs import replace

from tablecompanion.core import campaign_commands as asks
from tablecompanion.core import limits, party
from tablecompanion.core.draft import Draft
from tablecompanion.core.events import Event
from tablecompanion.core.refusal import Refusal
from tablecompanion.core.shelves import fetch
from tablecompanion.core.state import Encounter


def new(draft: Draft, command: asks.New) -> str:
    pack, last, key = draft.rules_of(command.game).pack, draft.campaign.encounter, draft.new_id()
    title = limits.clean_name(command.title or f"Encounter {len(draft.campaign.encounters) + 1}", "A title")
    encounter = Encounter(key, command.game, title)
    if last and last.game == pack.id:
        encounter = replace(encounter, auto_roll=last.auto_roll, health=last.health)
    draft.put(encounter)
    draft.edit(open=key)
    draft.events.append(Event("new", facts={"title": title, "game": pack.name}))
    members = [
        key for key, each in draft.campaign.party.items() if each.game == command.game and not each.combatant.out
    ]
    if members:
        fetch(draft, asks.Fetch(tuple(members)))
    if members and last and last.turn.round and any(each.member in members for each in last.combatants):
        draft.say(
            f"{last.title} is still under way. The party takes its harm from there once you end that scene", "reminder"
        )
    return f"New: {title}"


def open_encounter(draft: Draft, command: asks.Open) -> str:
    draft.edit(open=command.encounter)
    if not draft.encounter.turn.round and not draft.encounter.finished:
        draft.work(lambda play: party.refresh(play, draft.campaign), write_back=False)
    return f"Switch to {draft.encounter.title}"


def rename(draft: Draft, command: asks.Rename) -> str:
    title = limits.clean_name(command.title, "A title")
    draft.put(replace(draft.campaign.encounters[command.encounter], title=title))
    return f"Rename to {title}"


def copy(draft: Draft, command: asks.Copy) -> str:
    original, key = draft.campaign.encounters[command.encounter], draft.new_id()
    draft.put(replace(original, id=key, title=f"{original.title[: limits.NAME_LENGTH - 7]} (copy)"))
    if opening := draft.campaign.openings.get(original.id):
        draft.edit(openings=draft.campaign.openings | {key: replace(opening, id=key)})
    return f"Duplicate {original.title}"


def reset(draft: Draft, command: asks.Reset) -> str:
    now = draft.campaign.encounters[command.encounter]
    if (opening := draft.campaign.openings.get(now.id)) is None:
        raise Refusal(f"{now.title} has not been started, so there is nothing to reset")
    # Lines in the log refer to ids, which must not come round again.
    draft.put(
        replace(opening, title=now.title, note=now.note, serial=now.serial, reversed=now.reversed, finished=False)
    )
    if now.id == draft.campaign.open:
        draft.work(lambda play: party.refresh(play, draft.campaign), write_back=False)
        draft.say(f"{now.title} is reset to how it stood when the fight began")
    return f"Reset {now.title}"


def delete(draft: Draft, command: asks.Delete) -> str:
    campaign = draft.campaign
    rest, openings = (
        {k: v for k, v in each.items() if k != command.encounter} for each in (campaign.encounters, campaign.openings)
    )
    draft.edit(encounters=rest, openings=openings, open=campaign.open if campaign.open in rest else "")
    return f"Delete {campaign.encounters[command.encounter].title}"
