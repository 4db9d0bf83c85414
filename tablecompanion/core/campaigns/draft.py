"""The working copy of a campaign, on which one command runs."""

from collections.abc import Callable, Mapping
from typing import Unpack

from msgspec.structs import replace

from tablecompanion.core.base.dice import Roller
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns import party
from tablecompanion.core.campaigns.member_parts import Part, differences, part_names
from tablecompanion.core.campaigns.openings import with_later_choices
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight import engine
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.changes import CampaignChanges
from tablecompanion.core.model.commands import Command, Finish
from tablecompanion.core.model.event_parts import MemberChanges, PartyReason
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import Happening, PartyNotice, Reminded, Said
from tablecompanion.core.model.state import Campaign, Encounter

RulesOf = Callable[[str], Rules]


class Draft:
    def __init__(self, rules_of: RulesOf, campaign: Campaign, roller: Roller | None) -> None:
        self.rules_of, self.campaign, self.roller = rules_of, campaign, roller
        self.events: list[Event] = []
        self.would_roll = False

    @property
    def encounter(self) -> Encounter:
        if self.campaign.encounter is None:
            raise Refusal("No encounter is open")
        return self.campaign.encounter

    def edit(self, **changes: Unpack[CampaignChanges]) -> None:
        self.campaign = replace(self.campaign, **changes)

    def put(self, encounter: Encounter) -> None:
        self.edit(encounters=self.campaign.encounters | {encounter.id: encounter})

    def new_id(self) -> str:
        """Never used twice, so a new encounter cannot inherit a deleted one's log."""
        self.edit(last_id=str(max(map(int, (self.campaign.last_id or 0, *self.campaign.encounters))) + 1))
        return self.campaign.last_id

    def tell(self, happening: Happening) -> None:
        """Log something for the GM alone."""
        self.events.append(Event(happening.kind, audience="gm", happening=happening))

    def say(self, text: str, kind: str = "said") -> None:
        self.tell(Reminded(text) if kind == "reminder" else Said(text))

    def notice(self, reason: PartyReason, parts: Mapping[str, list[Part]], title: str = "") -> None:
        """Tell the GM about parts of party members, unless the GM can see none of them."""
        members = []
        for member, its_parts in parts.items():
            kept = self.campaign.party[member]
            if names := part_names(self.rules_of(kept.game).pack, its_parts):
                members.append(MemberChanges(kept.combatant.name, names))
        if members:
            self.tell(PartyNotice(reason, tuple(members), title))

    def as_if_ended(self, fight: Encounter) -> Encounter:
        """Without what lasts only for the scene, such as rolled initiative."""
        if not fight.turn.round:
            return fight
        return engine.execute(self.rules_of(fight.game), fight, Finish(), None).encounter

    def take(self, result: engine.Result, write_back: bool = True) -> str:
        before, after = self.encounter, result.encounter
        self.put(after)
        self.events += result.events
        self.would_roll |= result.would_roll
        if after.turn.round and not before.turn.round:
            self.edit(openings=self.campaign.openings | {before.id: before})
        elif _size(after) < _size(before) and (opening := self.campaign.openings.get(before.id)):
            # A reset brings back whoever has just left, and must bring their disguise with them.
            self.edit(openings=self.campaign.openings | {before.id: with_later_choices(opening, before)})
        if write_back and self.campaign.party:
            self._write_back(before, after)
        return result.name

    def _write_back(self, before: Encounter, after: Encounter) -> None:
        pack = self.rules_of(after.game).pack
        unranked = {key: party.without_rank(pack, kept) for key, kept in self.campaign.party.items()}
        if unranked != self.campaign.party:  # An earlier release let the party hold initiative.
            self.edit(party=unranked)
        if before.turn.round:
            leaving = party.members_in(self.campaign, before) - party.members_in(self.campaign, after)
            if leaving:
                self.hand_back(before, leaving)
            if not after.turn.round:
                self._warn_of_clashes(after, party.members_in(self.campaign, after))
        elif before.finished and not after.turn.round:
            self._warn_of_dead_ends(before, after)
        self.campaign = party.written_back(self.campaign, before, after)

    def hand_back(self, fight: Encounter, members: set[str]) -> None:
        """Give the party what a fight that goes on has done to some members so far."""
        ended = self.as_if_ended(fight)
        self._warn_of_clashes(ended, members)
        self.campaign = party.handed_back(self.campaign, ended, members)

    def _warn_of_clashes(self, ended: Encounter, members: set[str]) -> None:
        clashing = {key: parts for key, parts in party.clashing(self.campaign, ended).items() if key in members}
        self.notice("fights-clash", clashing)

    def _warn_of_dead_ends(self, before: Encounter, after: Encounter) -> None:
        was, now = party.copies_in(self.campaign, before), party.copies_in(self.campaign, after)
        moved_on = party.out_of_date(self.campaign, before).keys() & now.keys()
        self.notice("change-stays-behind", {key: differences(was[key], now[key]) for key in was if key in moved_on})

    def play(self, command: Command) -> str:
        rules, before = self.rules_of(self.encounter.game), self.encounter
        result = engine.execute(rules, before, command, self.roller)
        if before.finished and result.encounter.turn.round:
            # An old scene is being fought again, which takes the party as it is now.
            self.refresh_party()
            result = engine.execute(rules, self.encounter, command, self.roller)
        return self.take(result)

    def work(self, work: Callable[[Play], object], write_back: bool = True) -> None:
        self.take(engine.run(self.rules_of(self.encounter.game), self.encounter, work, self.roller), write_back)

    def refresh_party(self) -> None:
        self.work(lambda play: party.refresh(play, self.campaign), write_back=False)


def _size(encounter: Encounter) -> int:
    return len(encounter.combatants) + len(encounter.reserves)
