"""What a campaign keeps for later: its party, its library and its pictures."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.campaigns import party
from tablecompanion.core.campaigns.draft import Draft
from tablecompanion.core.derived.recipes import recipe_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight import builds, naming, roster
from tablecompanion.core.fight.creation import unharmed
from tablecompanion.core.fight.naming import family_of
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model.commands import Edit, Enter
from tablecompanion.core.model.designs import Design
from tablecompanion.core.model.happenings import KeptForLater
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Kept, Recipe


def picture_key(data: bytes) -> str:
    import hashlib  # A launch does not wait for it.

    return hashlib.sha256(data).hexdigest()[:20]


def set_picture(draft: Draft, command: asks.SetPicture) -> str:
    key = picture_key(command.data) if command.data else ""
    if key:
        draft.edit(pictures=draft.campaign.pictures | {key: command.data})
    if command.who:
        draft.play(Edit(command.who, portrait=key))
    else:
        draft.edit(curtain=key)
    return f"{'Set' if key else 'Remove'} the {'portrait' if command.who else 'picture on the curtain'}"


def show_picture(draft: Draft, command: asks.ShowPicture) -> str:
    key = picture_key(command.data) if command.data else ""
    draft.put(replace(draft.encounter, picture=key, spotlight=""))
    if key:
        draft.edit(pictures=draft.campaign.pictures | {key: command.data})
    return "Show a picture" if key else "Put the picture away"


def add_to_library(draft: Draft, game: str, models: list[Combatant]) -> None:
    """An entry of the same name is replaced."""
    library = dict(draft.campaign.library)
    known = {folded(each.combatant.name): key for key, each in library.items() if each.game == game}
    for model in models:
        key = known[folded(model.name)] = known.get(folded(model.name)) or draft.new_id()
        library[key] = Kept(game, replace(model, secret=False, shows_on_turn=False, group="", arrives=0))
    draft.edit(library=library)


def keep(draft: Draft, command: asks.Keep) -> str:
    encounter = draft.as_if_ended(draft.encounter)
    chosen = [each for each in encounter.combatants if each.id in command.who]
    if command.in_party:
        _write_now(draft, {each.member for each in chosen} & draft.campaign.party.keys())
        for each in chosen:
            if each.member not in draft.campaign.party:
                _enrol(draft, each, encounter)
    else:
        pack = draft.rules_of(encounter.game).pack
        add_to_library(draft, encounter.game, [replace(unharmed(pack, each), name=family_of(each)) for each in chosen])
    names = tuple(each.name for each in chosen)
    draft.tell(KeptForLater(names, command.in_party))
    return f"Keep {listed(names)} in the {'party' if command.in_party else 'library'}"


def _write_now(draft: Draft, members: set[str]) -> None:
    """Those who are members already become what they are in this encounter."""
    encounter = draft.encounter
    if encounter.turn.round:
        draft.hand_back(encounter, members)
        draft.campaign = party.lent(draft.campaign, draft.as_if_ended(encounter), members)
        return
    stale = {key: parts for key, parts in party.out_of_date(draft.campaign, encounter).items() if key in members}
    draft.notice("old-scene-replaces", stale)
    for member in stale:
        kept, copy = draft.campaign.party[member], party.copies_in(draft.campaign, encounter)[member]
        older = replace(copy, name=kept.combatant.name, alias=kept.combatant.alias)
        kept = replace(kept, combatant=older, last=encounter.id, before_last=None)
        draft.edit(party=draft.campaign.party | {member: kept})


def _enrol(draft: Draft, newcomer: Combatant, ended: Encounter) -> None:
    key, encounter = draft.new_id(), draft.encounter
    linked = tuple(replace(each, member=key) if each.id == newcomer.id else each for each in encounter.combatants)
    draft.put(replace(encounter, combatants=linked))
    kept, opening = party.kept_from(replace(newcomer, member=key), ended), draft.campaign.openings.get(encounter.id)
    fought = encounter.turn.round or encounter.finished
    if fought and opening and (fresh := opening.find(newcomer.id)):
        kept = replace(kept, before_last=party.kept_from(replace(fresh, member=key), opening).combatant)
    kept = party.without_rank(draft.rules_of(encounter.game).pack, kept)
    if encounter.turn.round:
        kept = replace(kept, in_fights={encounter.id: kept.combatant})
    draft.edit(party=draft.campaign.party | {key: kept})


def as_fetched(rules: Rules, campaign: Campaign, key: str, command: asks.Fetch) -> Kept:
    """A party member, a library entry or a class, as the command would have it."""
    pack, entry = rules.pack, campaign.party.get(key) or campaign.library.get(key)
    changes = command.tier, command.templates, command.options
    if entry is None and (key not in rules.designs or rules.designs[key].template):
        raise Unreadable("That one is no longer in the party or the library")
    if entry is None:
        entry = Kept(pack.id, builds.from_design(pack, rules.designs, builds.altered(Recipe(key), *changes)))
    elif entry.game != pack.id:
        raise Refusal(f"{entry.combatant.name} belongs to another game")
    elif (recipe := builds.altered(old := recipe_of(pack, entry.combatant), *changes)) != old:
        entry = replace(entry, combatant=builds.rebuilt(pack, rules.designs, entry.combatant, recipe))
    if command.name.strip():
        entry = replace(entry, combatant=replace(entry.combatant, name=naming.clean(command.name)))
    return entry


def add_designs(draft: Draft, game: str, designs: Mapping[str, Design]) -> None:
    if designs:
        stored = {f"{game}/{key}": msgspec.json.encode(each).decode() for key, each in designs.items()}
        draft.edit(designs=draft.campaign.designs | stored)


def designs_of(stored: Mapping[str, str], game: str) -> dict[str, Design]:
    own = {key.partition("/")[2]: text for key, text in stored.items() if key.partition("/")[0] == game}
    return {key: msgspec.json.decode(text, type=Design) for key, text in own.items()}


def _refuse_to_replace_another(campaign: Campaign, key: str, new: Kept) -> None:
    """Only the entry that it was built from gives way to it."""
    for other, kept in campaign.library.items():
        if other != key and kept.game == new.game and folded(kept.combatant.name) == folded(new.combatant.name):
            raise Refusal(f"The library already has one called {kept.combatant.name}. Give this one another name")


def fetch(draft: Draft, command: asks.Fetch) -> str:
    rules = draft.rules_of(draft.encounter.game)
    entries = [as_fetched(rules, draft.campaign, key, command) for key in command.entries]
    names = listed(each.combatant.name for each in entries)
    if command.to_library:
        for key, entry in zip(command.entries, entries, strict=True):
            _refuse_to_replace_another(draft.campaign, key, entry)
        add_to_library(draft, rules.pack.id, [replace(each.combatant, member="") for each in entries])
        draft.tell(KeptForLater(tuple(each.combatant.name for each in entries), in_party=False))
        return f"Keep {names} in the library"

    def bring(play: Play) -> None:
        for entry in entries:
            model = party.within_maximums(play.pack, entry.combatant)
            model = replace(model, secret=command.secret, arrives=command.arrives)
            present = {each.member for each in (*play.encounter.combatants, *play.encounter.reserves)}
            if model.member and (command.count > 1 or model.member in present):
                raise Refusal(f"{model.name} can be in an encounter only once")
            group = roster.free_group(play, model.name) if command.mob else ""
            roster.enter_copies(
                play, Enter(replace(model, group=group), command.count, command.rolled and not model.member)
            )

    draft.work(bring)
    return f"Add {names} ×{command.count}" if command.count > 1 else f"Add {names}"


def forget(draft: Draft, command: asks.Forget) -> str:
    everyone = draft.campaign.party | draft.campaign.library
    names = listed(everyone[key].combatant.name for key in command.entries)
    members = {key: each for key, each in draft.campaign.party.items() if key not in command.entries}
    library = {key: each for key, each in draft.campaign.library.items() if key not in command.entries}
    draft.edit(party=members, library=library)
    for encounter in draft.campaign.encounters.values():
        if any(each.member in command.entries for each in encounter.combatants):
            freed = (replace(c, member="") if c.member in command.entries else c for c in encounter.combatants)
            draft.put(replace(encounter, combatants=tuple(freed)))
    return f"Forget {names}"
