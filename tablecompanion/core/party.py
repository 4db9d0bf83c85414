"""The party. An encounter holds copies of its members, which are written back whenever no fight is under way."""

from msgspec.structs import replace

from tablecompanion.core.making import tied, untied
from tablecompanion.core.play import Play
from tablecompanion.core.state import Campaign, Combatant, Encounter, Kept


def kept_from(combatant: Combatant, encounter: Encounter) -> Kept:
    clock = 0 if combatant.arrives else encounter.clock  # A reinforcement's timers already stand still.
    lasting = replace(untied(combatant, clock), secret=False, shows_on_turn=False, group="", arrives=0)
    return Kept(encounter.game, lasting, encounter.id)


def written_back(campaign: Campaign, before: Encounter, after: Encounter) -> Campaign:
    """An old, finished encounter no longer speaks for a member who has moved on to another."""
    if after.turn.round:
        return campaign
    ending, written = bool(before.turn.round), {}
    unchanged = set() if ending or before.clock != after.clock else set(map(id, (*before.combatants, *before.reserves)))
    for each in (*after.combatants, *after.reserves):
        kept = campaign.party.get(each.member)
        if kept and id(each) not in unchanged and (ending or not after.finished or kept.last == after.id):
            written[each.member] = kept_from(each, after)
    return replace(campaign, party=campaign.party | written) if written else campaign


def overtaken(campaign: Campaign, ending: Encounter) -> list[str]:
    """The members of a fight that is ending whom another encounter has changed since it began."""
    opening = campaign.openings.get(ending.id, ending)
    kept = ((each, campaign.party.get(each.member)) for each in opening.combatants)
    return [each.name for each, now in kept if now and now.last != ending.id and now.combatant.values != each.values]


def refresh(play: Play, campaign: Campaign) -> None:
    """Bring an encounter that was prepared earlier up to date with the party."""
    play.overriding = True
    for each in (*play.encounter.combatants, *play.encounter.reserves):
        kept = campaign.party.get(each.member)
        if kept and kept.last != play.encounter.id and kept.combatant != kept_from(each, play.encounter).combatant:
            own = tuple(mark for mark in each.marks if mark.partner or mark.end.kind not in ("cleared", "time"))
            carried = ("values", "counters", "out", "attacks", "features", "portrait", "note", "actions", "origin")
            fields = {name: getattr(kept.combatant, name) for name in carried}
            if each.arrives:
                fresh = replace(each, marks=kept.combatant.marks, **fields)
                play.edit(reserves=tuple(fresh if other is each else other for other in play.encounter.reserves))
            else:
                play.change(each.id, marks=tied(play, kept.combatant.marks) + own, **fields)
