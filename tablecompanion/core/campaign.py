"""The campaign's one entry: (campaign, command) -> (new campaign, events), or a refusal."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tablecompanion.core import campaign_commands as asks
from tablecompanion.core import encounters, house_rules, ids, importing, shelves
from tablecompanion.core.commands import Command, Force
from tablecompanion.core.dice import Roller
from tablecompanion.core.draft import Draft, RulesOf
from tablecompanion.core.events import Event
from tablecompanion.core.state import Campaign


class Outcome(Struct, frozen=True):
    campaign: Campaign
    name: str
    events: tuple[Event, ...] = ()


def execute(rules_of: RulesOf, campaign: Campaign, command: Command, roller: Roller | None) -> Outcome:
    draft, plain = Draft(rules_of, campaign, roller), command.command if isinstance(command, Force) else command
    ids.check_in_campaign(campaign, plain)
    name = _HANDLERS[type(plain)](draft, plain) if type(plain) in _HANDLERS else draft.play(command)
    return Outcome(draft.campaign, name, tuple(draft.events))


_HANDLERS: dict[type[Command], Callable[[Draft, Any], str]] = {
    asks.New: encounters.new,
    asks.Open: encounters.open_encounter,
    asks.Rename: encounters.rename,
    asks.Copy: encounters.copy,
    asks.Reset: encounters.reset,
    asks.Delete: encounters.delete,
    asks.SetPicture: shelves.set_picture,
    asks.Keep: shelves.keep,
    asks.Fetch: shelves.fetch,
    asks.Forget: shelves.forget,
    asks.SetRule: house_rules.set_rule,
    asks.Receive: importing.receive,
}
