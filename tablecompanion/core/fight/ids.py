"""Checking the ids in a command. A typed line has been matched already, but a form or a script may hold stale ones."""

from collections.abc import Collection, Iterable

from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import suggestion
from tablecompanion.core.derived.ends import check_end
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.prompts import prompt_kinds
from tablecompanion.core.model import campaign_commands as asks
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command, DamageParts
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Campaign, Encounter, End


def _need(what: str, known: Collection[str], *keys: str) -> None:
    for key in keys:
        if key not in known:
            raise Unreadable(f'No {what} is called "{key[:60]}"{suggestion(key, known)}')


def _need_present(encounter: Encounter, ids: Iterable[str]) -> None:
    present = {each.id for each in encounter.combatants}
    if not present.issuperset(ids):
        raise Unreadable("That combatant is no longer in the encounter")


def _need_someone(who: Collection[str]) -> None:
    if not who:
        raise Unreadable("Nobody is selected")


def check_in_encounter(pack: Pack, encounter: Encounter, command: Command) -> None:
    who = getattr(command, "who", "")
    if isinstance(command, commands.Deploy):
        if not {each.id for each in encounter.reserves}.issuperset(command.who):
            raise Unreadable("That reinforcement is no longer waiting")
    elif isinstance(who, tuple):
        _need_someone(who)
        _need_present(encounter, who)
    _need_present(encounter, filter(None, _others_in(command)))
    _check_in_pack(pack, command)


def _others_in(command: Command) -> tuple[str, ...]:
    """The combatants that a command names singly. Any of them can be left empty."""
    match command:
        case commands.Give():
            return command.source, command.partner, *_anchors(command.end)
        case commands.Amend():
            return _anchors(command.end)
        case commands.Use():
            return command.who, *(each.who or "nobody" for each in command.targets)
        case commands.Overturn() | commands.ShowStatistics():
            return (command.who,)
        case commands.Retarget():
            return tuple(each.who or "nobody" for each in command.targets)
        case commands.Damage() | commands.Inflict():
            return (command.attacker,)
        case commands.Do():
            return (command.target,)
        case commands.Roll():
            return command.who, command.other
        case commands.Reorder():
            return command.who, command.before
        case commands.Next() | commands.PutCounter() | commands.DropCounter() | commands.React() | commands.SetBudget():
            return (command.who,)
    return ()


def _anchors(end: End | None) -> tuple[str, ...]:
    if end is None:
        return ()
    return tuple(who for who in (end.anchor, *(each.who for each in end.tethers)) if who != commands.BEARER)


def _check_in_pack(pack: Pack, command: Command) -> None:
    if isinstance(command, commands.Give | commands.Amend) and command.end:
        check_end(pack, command.end)
    match command:
        case commands.Use() | commands.Retarget():
            _need("condition", pack.conditions, *(key for each in command.targets for key in each.spend))
        case commands.Do():
            _need("condition", pack.conditions, *command.spend)
        case commands.SetBudget():
            _need("part of a turn", pack.budget, command.slot)
        case commands.Add():
            _need("kind", pack.kinds, *filter(None, [command.kind]))
            _need("value", pack.values, *command.values)
        case commands.Enter():
            _need("kind", pack.kinds, command.model.kind)
        case commands.Edit():
            _need("value", pack.values, *command.values)
        case commands.EditScene():
            _need("value of the scene", pack.scene_values, *command.values)
        case commands.Give(label=None):
            _need("condition", pack.conditions, command.condition)
        case commands.Damage():
            _check_damage(pack, command.parts, command.options, command.spend)
            _need("damage type", pack.damage.types, *command.unresisted)
        case commands.Roll():
            _need("roll", pack.rolls, command.roll)
            _check_damage(pack, command.damage, command.damage_options, command.spend)
        case commands.Inflict():
            _need("roll", pack.rolls, command.roll)
            _need("result", [row.id for row in pack.rolls[command.roll].results], command.result)
        case commands.EnterPhase() if pack.phases:
            _need("phase", pack.phases, command.phase)
        case commands.AutoRoll():
            _need("kind of roll", prompt_kinds(pack), command.kind)
        case commands.Wait():
            _need("way to wait", pack.wait_options, *command.options)


def _check_damage(pack: Pack, parts: DamageParts, options: Iterable[str], spend: Iterable[str]) -> None:
    _need("damage type", pack.damage.types, *(kind for _, kind in parts if kind))
    _need("damage option", damage_options(pack), *options)
    _need("condition", pack.conditions, *spend)


def check_in_campaign(campaign: Campaign, command: Command) -> None:
    match command:
        case asks.MoveOn(encounter=""):
            pass
        case asks.MoveOn() | asks.Open() | asks.Rename() | asks.Copy() | asks.Reset() | asks.Delete():
            if command.encounter not in campaign.encounters:
                raise Unreadable("That encounter is no longer in the campaign")
        case asks.Fetch():
            _need_someone(command.entries)  # Its entries can be the game's classes, so it checks them itself.
        case asks.Forget():
            _need_someone(command.entries)
            if not (campaign.party.keys() | campaign.library.keys()).issuperset(command.entries):
                raise Unreadable("That one is no longer in the party or the library")
        case asks.Keep() if campaign.encounter:
            _need_someone(command.who)
            _need_present(campaign.encounter, command.who)
        case asks.Receive(parcels=()):
            raise Unreadable("There is nothing to import")
