"""The working copy of a campaign, on which one command runs."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tablecompanion.core import engine, party
from tablecompanion.core.commands import Command
from tablecompanion.core.dice import Roller
from tablecompanion.core.events import Event
from tablecompanion.core.play import Play
from tablecompanion.core.refusal import Refusal
from tablecompanion.core.rules import Rules
from tablecompanion.core.state import Campaign, Encounter
from tablecompanion.core.words import listed

RulesOf = Callable[[str], Rules]


class Draft:
    def __init__(self, rules_of: RulesOf, campaign: Campaign, roller: Roller | None) -> None:
        self.rules_of, self.campaign, self.roller = rules_of, campaign, roller
        self.events: list[Event] = []

    @property
    def encounter(self) -> Encounter:
        if self.campaign.encounter is None:
            raise Refusal("No encounter is open")
        return self.campaign.encounter

    def edit(self, **changes: Any) -> None:
        self.campaign = replace(self.campaign, **changes)

    def put(self, encounter: Encounter) -> None:
        self.edit(encounters=self.campaign.encounters | {encounter.id: encounter})

    def new_id(self) -> str:
        """Never used twice, so a new encounter cannot inherit a deleted one's log."""
        self.edit(last_id=str(max(map(int, (self.campaign.last_id or 0, *self.campaign.encounters))) + 1))
        return self.campaign.last_id

    def say(self, text: str, kind: str = "said") -> None:
        self.events.append(Event(kind, facts={"text": text}, audience="gm"))

    def take(self, result: engine.Result, write_back: bool = True) -> str:
        before, after = self.encounter, result.encounter
        self.put(after)
        self.events += result.events
        if after.turn.round and not before.turn.round:
            self.edit(openings=self.campaign.openings | {before.id: before})
        if write_back and self.campaign.party:
            if before.turn.round and not after.turn.round and (names := party.overtaken(self.campaign, before)):
                self.say(
                    f"The party now has {listed(names)} as this fight left them, not as a later one did", "reminder"
                )
            self.campaign = party.written_back(self.campaign, before, after)
        return result.name

    def play(self, command: Command) -> str:
        return self.take(engine.execute(self.rules_of(self.encounter.game), self.encounter, command, self.roller))

    def work(self, work: Callable[[Play], object], write_back: bool = True) -> None:
        self.take(engine.run(self.rules_of(self.encounter.game), self.encounter, work, self.roller), write_back)
