"""What a campaign keeps for later: its party, its library and its pictures."""

from msgspec.structs import replace

from tablecompanion.core import campaign_commands as asks
from tablecompanion.core import party, roster
from tablecompanion.core.commands import Edit, Enter
from tablecompanion.core.draft import Draft
from tablecompanion.core.making import unharmed
from tablecompanion.core.naming import family_of
from tablecompanion.core.play import Play
from tablecompanion.core.refusal import Refusal
from tablecompanion.core.state import Combatant, Kept
from tablecompanion.core.words import folded, listed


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


def shelve(draft: Draft, game: str, models: list[Combatant]) -> None:
    """An entry of the same name is replaced."""
    library = dict(draft.campaign.library)
    known = {folded(each.combatant.name): key for key, each in library.items() if each.game == game}
    for model in models:
        key = known[folded(model.name)] = known.get(folded(model.name)) or draft.new_id()
        library[key] = Kept(game, replace(model, secret=False, shows_on_turn=False, group="", arrives=0))
    draft.edit(library=library)


def keep(draft: Draft, command: asks.Keep) -> str:
    encounter = draft.encounter
    chosen = [each for each in encounter.combatants if each.id in command.who]
    if command.in_party:
        keys = {each.id: each.member if each.member in draft.campaign.party else draft.new_id() for each in chosen}
        linked = {each.id: replace(each, member=keys[each.id]) for each in chosen}
        draft.put(replace(encounter, combatants=tuple(linked.get(each.id, each) for each in encounter.combatants)))
        draft.edit(
            party=draft.campaign.party | {each.member: party.kept_from(each, encounter) for each in linked.values()}
        )
    else:
        pack = draft.rules_of(encounter.game).pack
        shelve(draft, encounter.game, [replace(unharmed(pack, each), name=family_of(each)) for each in chosen])
    name = f"Keep {listed(each.name for each in chosen)} in the {'party' if command.in_party else 'library'}"
    draft.say(name.replace("Keep", "Kept", 1))
    return name


def fetch(draft: Draft, command: asks.Fetch) -> str:
    entries = [(draft.campaign.party | draft.campaign.library)[key] for key in command.entries]

    def bring(play: Play) -> None:
        for entry in entries:
            model = replace(entry.combatant, secret=command.secret, arrives=command.arrives)
            if entry.game != play.pack.id:
                raise Refusal(f"{model.name} belongs to another game")
            present = {each.member for each in (*play.encounter.combatants, *play.encounter.reserves)}
            if model.member and (command.count > 1 or model.member in present):
                raise Refusal(f"{model.name} can be in an encounter only once")
            group = roster.free_group(play, model.name) if command.mob else ""
            roster.enter_copies(play, Enter(replace(model, group=group), command.count))

    draft.work(bring, write_back=False)
    return f"Add {listed(each.combatant.name for each in entries)}" + f" ×{command.count}" * (command.count > 1)


def forget(draft: Draft, command: asks.Forget) -> str:
    shelves = draft.campaign.party, draft.campaign.library
    names = listed((shelves[0] | shelves[1])[key].combatant.name for key in command.entries)
    members, library = ({k: v for k, v in each.items() if k not in command.entries} for each in shelves)
    draft.edit(party=members, library=library)
    return f"Forget {names}"
