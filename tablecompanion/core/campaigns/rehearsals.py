"""What previews have worked out. Nearly every command is previewed first, and need not be worked out again."""

from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from tablecompanion.core.base.dice import Roller
from tablecompanion.core.campaigns.campaign import CampaignResult, execute
from tablecompanion.core.campaigns.draft import RulesOf
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.state import Campaign

MOST_KEPT = 64
"""Enough for a plan, and a chance on every card in view."""


class Rehearsals:
    """They hold for one state of the campaign, and for as long as its rules are not loaded again."""

    def __init__(self, rules_of: RulesOf, campaign: Campaign, worded: Callable[[Event], Event]) -> None:
        self.rules_of, self.campaign, self._worded = rules_of, campaign, worded
        self._kept: deque[tuple[str, CampaignResult]] = deque(maxlen=MOST_KEPT)

    def execute(self, command: Command, roller: Roller | None) -> CampaignResult:
        spelt_out = repr(command)  # The command itself can hold a dict that its sender changes later.
        for rehearsed, result in self._kept:
            if rehearsed == spelt_out:
                return result
        result = execute(self.rules_of, self.campaign, command, roller)
        result = replace(result, events=tuple(map(self._worded, result.events)))
        if roller is None and not result.would_roll:
            self._kept.appendleft((spelt_out, result))
        return result
