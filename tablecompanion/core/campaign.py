"""Commands that reach beyond one encounter: (campaign, command) -> (new campaign, events), or a refusal."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from tablecompanion.core import engine, limits
from tablecompanion.core.commands import Command, Edit, Who
from tablecompanion.core.dice import Roller
from tablecompanion.core.events import Event
from tablecompanion.core.refusal import Refusal
from tablecompanion.core.rules import Rules
from tablecompanion.core.state import Campaign, Encounter

RulesOf = Callable[[str], Rules]


@dataclass(frozen=True)
class New(Command):
    game: str
    title: str = ""


@dataclass(frozen=True)
class Open(Command):
    encounter: str


@dataclass(frozen=True)
class SetPicture(Command):
    """A portrait for combatants, or with no `who` the curtain's picture. No `data` removes it."""

    who: Who
    data: bytes


@dataclass(frozen=True)
class Outcome:
    campaign: Campaign
    name: str
    events: tuple[Event, ...] = ()


def execute(rules_of: RulesOf, campaign: Campaign, command: Command, roller: Roller | None) -> Outcome:
    match command:
        case New():
            return _new(rules_of, campaign, command)
        case Open(key):
            rules_of(campaign.encounters[key].game)
            return Outcome(replace(campaign, open=key), f"Switch to {campaign.encounters[key].title}")
        case SetPicture(who, data):
            key = hashlib.sha256(data).hexdigest()[:20] if data else ""
            kept = replace(campaign, pictures=campaign.pictures | {key: data}) if data else campaign
            changed = (
                play(rules_of, kept, Edit(who, portrait=key), roller).campaign if who else replace(kept, curtain=key)
            )
            return Outcome(
                changed, f"{'Set' if data else 'Remove'} the {'portrait' if who else 'picture on the curtain'}"
            )
    return play(rules_of, campaign, command, roller)


def open_encounter(campaign: Campaign) -> Encounter:
    if campaign.encounter is None:
        raise Refusal("No encounter is open")
    return campaign.encounter


def with_encounter(campaign: Campaign, encounter: Encounter) -> Campaign:
    return replace(campaign, encounters=campaign.encounters | {encounter.id: encounter}, open=encounter.id)


def play(rules_of: RulesOf, campaign: Campaign, command: Command, roller: Roller | None) -> Outcome:
    encounter = open_encounter(campaign)
    result = engine.execute(rules_of(encounter.game), encounter, command, roller)
    return Outcome(with_encounter(campaign, result.encounter), result.name, result.events)


def _new(rules_of: RulesOf, campaign: Campaign, command: New) -> Outcome:
    pack, last = rules_of(command.game).pack, campaign.encounter
    number = max(map(int, campaign.encounters), default=0) + 1
    title = limits.clean_name(command.title or f"Encounter {number}", "A title")
    encounter = Encounter(str(number), command.game, title)
    if last and last.game == pack.id:
        encounter = replace(encounter, auto_roll=last.auto_roll, health=last.health)
    event = Event("new", facts={"title": title, "game": pack.name})
    return Outcome(with_encounter(campaign, encounter), f"New: {title}", (event,))
