"""The campaign's one entry: (campaign, command) -> (new campaign, events), or a refusal."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tablecompanion.core.base.dice import Roller
from tablecompanion.core.campaigns import encounters, house_rules, importing, library
from tablecompanion.core.campaigns.draft import Draft, RulesOf
from tablecompanion.core.fight import ids
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.commands import Command, Force
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.state import Campaign


class CampaignResult(Struct, frozen=True):
    """A preview is exactly what the command would do, unless the app `would_roll` one of its prompts unasked."""

    campaign: Campaign
    name: str
    events: tuple[Event, ...] = ()
    would_roll: bool = False


def execute(rules_of: RulesOf, campaign: Campaign, command: Command, roller: Roller | None) -> CampaignResult:
    draft, plain = Draft(rules_of, campaign, roller), command.command if isinstance(command, Force) else command
    ids.check_in_campaign(campaign, plain)
    name = _HANDLERS[type(plain)](draft, plain) if type(plain) in _HANDLERS else draft.play(command)
    return CampaignResult(draft.campaign, name, tuple(draft.events), draft.would_roll)


_HANDLERS: dict[type[Command], Callable[[Draft, Any], str]] = {
    asks.New: encounters.new,
    asks.Open: encounters.open_encounter,
    asks.MoveOn: encounters.move_on,
    asks.Rename: encounters.rename,
    asks.Copy: encounters.copy,
    asks.Reset: encounters.reset,
    asks.Delete: encounters.delete,
    asks.SetPicture: library.set_picture,
    asks.Keep: library.keep,
    asks.ShowPicture: library.show_picture,
    asks.Fetch: library.fetch,
    asks.Forget: library.forget,
    asks.SetRule: house_rules.set_rule,
    asks.Receive: importing.receive,
}
