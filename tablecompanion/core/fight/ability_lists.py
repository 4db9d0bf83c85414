"""Checking abilities, and changing a combatant's list of them."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import checked_bonus, parse_amount, parse_bonus
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, listed, match, suggestion
from tablecompanion.core.derived.abilities import counter_name, counter_of, is_attack, user_rolls
from tablecompanion.core.derived.ends import check_end, parse_end, saves_of
from tablecompanion.core.fight.damage import need_tracks
from tablecompanion.core.fight.damage_text import damage_of
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import DropAbility, PutAbility
from tablecompanion.core.model.effects import Apply, Hurt, Tag
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.happenings import AbilityListed
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import FREE, Ability, Occasion, Rider

RIDER_ANCHORS = {"bearer": "bearer", "source": "source"}


def checked_abilities(pack: Pack, attacks: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """Enough for them to be kept. An imported one can hold damage that only its GM can read."""
    limits.within(len(attacks), "The number of abilities", 0, limits.ABILITIES)
    for ability in attacks:
        if ability.roll and ability.roll not in pack.rolls:
            raise Unreadable(f'{ability.name} needs one of the rolls of {pack.name}, not "{ability.roll}"')
        limits.within(ability.edge, "An edge", -limits.EDGE, limits.EDGE)
        limits.within(ability.uses, "The number of uses")
        limits.within(ability.attacks, "The number of attacks", 1, limits.TURNS)
        limits.within(ability.recharge, "A Recharge number", 0, pack.dice.recharge_die)
    return tuple(replace(each, name=limits.clean_name(each.name, "An ability's name")) for each in attacks)


def playable(pack: Pack, ability: Ability) -> Ability:
    """It is refused unless every part of it can be played."""
    (ability,) = checked_abilities(pack, (ability,))
    limits.within(ability.bonus, "A bonus", -limits.NUMBER)
    limits.within(ability.against or 0, "The number to meet")
    limits.clean_note(f"{ability.text}{ability.trigger}{ability.reach}")
    checked_bonus(ability.bonus_dice)
    option_facts(pack.roll_options, ability.options)
    damage_of(pack, ability)
    if ability.heals:
        need_tracks(pack)
        parse_amount(ability.heals)
    if ability.cost not in ("", FREE, *pack.costs):
        raise Unreadable(f'No cost is called "{ability.cost[:60]}"{suggestion(ability.cost, pack.costs)}')
    if ability.concentration and not pack.concentration:
        raise Unreadable(f"{pack.name} has no concentration")
    if ability.targets == "self" and user_rolls(pack, ability):
        raise Unreadable(f"{ability.name} is an attack, so it needs a target other than its user")
    for model in ability.brings:
        if model.kind not in pack.kinds:
            raise Unreadable(f'{model.name} is of the kind "{model.kind}", which {pack.name} lacks')
    if ability.needs and ability.needs not in pack.conditions:
        raise Unreadable(f'No condition is called "{ability.needs[:60]}"{suggestion(ability.needs, pack.conditions)}')
    if ability.rolled_uses:
        parse_amount(ability.rolled_uses)
    for kind in (*ability.variable, *ability.converts):
        match(kind, pack.damage.types, "damage type")
    for rider in ability.riders:
        _check_rider(pack, ability, rider)
    if ability.recharge:
        return replace(ability, uses=1, restored="recharge")
    return ability


def occasions_of(pack: Pack, ability: Ability) -> tuple[Occasion, ...]:
    if ability.adds_to:
        return ("hit", "crit", "use")
    if not ability.roll:
        return ("use",)
    return ("hit", "crit", "miss", "use") if is_attack(pack, ability) else ("fail", "pass", "use")


def save_to_repeat(pack: Pack, ability: Ability, rider: Rider) -> tuple[str, int | None]:
    """What a bare `save` means in a rider's end: the roll and its number."""
    if rider.save:
        return rider.save, rider.against
    return ("", None) if user_rolls(pack, ability) else (ability.roll, ability.against)


def _check_rider(pack: Pack, ability: Ability, rider: Rider) -> None:
    effect = rider.effect
    if rider.when not in occasions_of(pack, ability):
        raise Unreadable(f"{ability.name} has an effect on a {rider.when}, which its test cannot give")
    if rider.save and rider.save not in saves_of(pack):
        raise Unreadable(f'No save is called "{rider.save[:60]}"{suggestion(rider.save, saves_of(pack))}')
    limits.within(rider.against or 0, "The number to meet")
    if isinstance(effect, Tag):
        limits.clean_name(effect.text, "A label")
        parse_bonus(effect.bonus or "0")
    if isinstance(effect, Hurt):
        need_tracks(pack)
        for part in effect.parts:
            parse_amount(part.dice or "0")
    if isinstance(effect, Apply | Tag) and effect.until:
        end = parse_end(effect.until, lambda word: match(word, RIDER_ANCHORS, "party"), pack.round_seconds)
        if end.save and not end.save.roll:
            roll, _ = save_to_repeat(pack, ability, rider)
            if not roll:
                raise Unreadable(f"{ability.name} has no save of its own to repeat. Say which save ends it")
            end = replace(end, save=None)
        check_end(pack, end)


def _limit(ability: Ability) -> tuple[int, int]:
    """A creature's Recharge ability has its one use without saying so."""
    if ability.recharge:
        return 1, ability.recharge
    return ability.uses, 0


def set_all(play: Play, who: str, abilities: tuple[Ability, ...]) -> None:
    """One whose limit has changed starts afresh, and one that has gone takes its counter along."""
    old = {folded(counter_name(each)): _limit(each) for each in play.get(who).attacks if each.uses or each.recharge}
    new = {folded(counter_name(each)): _limit(each) for each in abilities if each.uses or each.recharge}
    counters = (each for each in play.get(who).counters if old.get(folded(each.name)) == new.get(folded(each.name)))
    play.change(who, attacks=checked_abilities(play.pack, abilities), counters=tuple(counters))


def put(play: Play, command: PutAbility) -> str:
    ability = playable(play.pack, command.ability)
    for who in command.who:
        owner, replaced = play.get(who), folded(command.replaces or ability.name)
        names = [folded(each.name) for each in owner.attacks]
        if replaced != folded(ability.name) and folded(ability.name) in names:
            raise Refusal(f"{owner.name} already has an ability called {ability.name}")
        abilities = list(owner.attacks)
        if replaced in names:
            at = names.index(replaced)
            _rename(play, who, at, ability.name)
            abilities[at] = ability
        else:
            abilities.append(ability)
        set_all(play, who, tuple(abilities))
        play.tell(AbilityListed(ability.name), who, secret=True)
    return f"Save {ability.name} ({listed(map(play.name, command.who))})"


def _rename(play: Play, who: str, at: int, name: str) -> None:
    """It keeps its uses, so a counter that goes by its name is renamed with it."""
    owner = play.get(who)
    old = owner.attacks[at]
    new = replace(old, name=name)
    counters = (replace(c, name=counter_name(new)) if c is counter_of(owner, old) else c for c in owner.counters)
    play.change(who, attacks=(*owner.attacks[:at], new, *owner.attacks[at + 1 :]), counters=tuple(counters))


def drop(play: Play, command: DropAbility) -> str:
    for owner in map(play.get, command.who):
        gone = match(command.name, {each.name: each for each in owner.attacks}, f"ability of {owner.name}'s")
        set_all(play, owner.id, tuple(each for each in owner.attacks if each is not gone))
        play.tell(AbilityListed(gone.name, removed=True), owner.id, secret=True)
    return f"Remove {gone.name} ({listed(map(play.name, command.who))})"
