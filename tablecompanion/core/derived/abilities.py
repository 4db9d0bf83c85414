"""Which abilities a combatant has, how many uses each has left, and the rolls that they call for."""

from msgspec.structs import replace

from tablecompanion.core.base.words import folded, match
from tablecompanion.core.derived.budget import cost_of_ability
from tablecompanion.core.derived.odds import roll_tags
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.permissions import action_tags, ban_on, out_words
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.commands import React, Roll
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import FREE, Ability, Blow, Combatant, Counter

FOLLOW_UP = "follow-up"
"""Among the tags of an ability as it is played: it came free with another weapon."""

ABILITY = "ability-use"
"""The tag that every ability has."""


def counter_name(ability: Ability) -> str:
    return ability.pool or ability.name


def counter_of(owner: Combatant, ability: Ability) -> Counter | None:
    """The profiles of one weapon, such as "Mortar, Smoke", share the weapon's counter."""
    by_name = {folded(each.name): each for each in owner.counters}
    if counter := by_name.get(folded(counter_name(ability))):
        return counter
    return None if ability.uses or ability.item else by_name.get(folded(ability.name.partition(", ")[0]))


def uses_left(owner: Combatant, ability: Ability) -> int | None:
    """None is no limit."""
    counter = counter_of(owner, ability)
    if counter:
        return max(0, counter.value)
    return ability.uses or None


def abilities_of(owner: Combatant) -> tuple[Ability, ...]:
    """Its own, and then as plain text each box, and each feature that has a counter."""
    if not owner.counters:
        return owner.attacks
    taken = {counter_of(owner, each) for each in owner.attacks}
    texts = {folded(each.name): each.text for each in owner.features}
    others = [each for each in owner.counters if each not in taken and (each.box or folded(each.name) in texts)]
    return (*owner.attacks, *(Ability(each.name, text=texts.get(folded(each.name), ""), cost=FREE) for each in others))


def ability_named(owner: Combatant, name: str) -> Ability:
    return match(name, {each.name: each for each in abilities_of(owner)}, f"ability of {owner.name}'s")


def user_rolls(pack: Pack, ability: Ability) -> bool:
    """Whether its test is the user's roll, as an attack is, and not a save by each target."""
    spec = pack.rolls.get(ability.roll)
    return spec is not None and (spec.attack or spec.aimed)


def is_attack(pack: Pack, ability: Ability) -> bool:
    return ability.roll in pack.rolls and pack.rolls[ability.roll].attack


def needs_target(ability: Ability) -> bool:
    on_target = any(each.save or each.effect.on == "target" for each in ability.riders)
    return ability.targets != "self" and bool(ability.roll or ability.damage or ability.heals or on_target)


def ability_tags(sheet: Sheet, ability: Ability) -> set[str]:
    tags = {ABILITY, cost_of_ability(sheet, ability), *ability.tags}
    if is_attack(sheet.pack, ability):
        tags |= roll_tags(sheet.pack, Roll("", ability.roll, options=ability.options))
    elif ability.roll:
        tags.add("forces-save")
    return tags


def is_destroyed(owner: Sheet, ability: Ability) -> bool:
    return ability.destroyed or (ability.item or ability.name) in owner.lost


def is_repeat(owner: Combatant, ability: Ability) -> bool:
    """Whether it is about to make another of the attacks that one use of it gives."""
    return ability.attacks > 1 and ability.name in owner.follow_ups


def is_follow_up(owner: Combatant, ability: Ability) -> bool:
    """Whether it is a light weapon that is about to attack for free, and so without bonus damage."""
    return ability.follows and ability.name in owner.follow_ups


def follow_ups_to(owner: Sheet, ability: Ability) -> tuple[str, ...]:
    """The attacks that come free with this one: its own further attacks, and one by a light weapon on its mount."""
    beside = [each for each in owner.combatant.attacks if ability.mount and each.mount == ability.mount]
    light = [each for each in beside if each.follows and each.item != ability.item]
    repeats = [ability.name] * (ability.attacks - 1)
    return (*repeats, *(each.name for each in light if not ability_objection(owner, each)))


def extras_for(owner: Sheet, ability: Ability) -> list[Ability]:
    """What its user could add to a hit with it."""
    if not is_attack(owner.pack, ability):
        return []
    known_as = {ability.item, ability.mount, *ability_tags(owner, ability)}
    extras = [each for each in owner.combatant.attacks if not known_as.isdisjoint(each.adds_to)]
    if FOLLOW_UP in ability.tags or is_follow_up(owner.combatant, ability):
        return [each for each in extras if not each.damage]
    return extras


def with_edge_extras(owner: Sheet, ability: Ability) -> Ability:
    """As it is played once its roll has an edge."""
    earned = [each for each in extras_for(owner, ability) if each.with_edge and not ability_objection(owner, each)]
    extras = {each.name: each for each in (*ability.extras, *earned)}
    return replace(ability, extras=tuple(extras.values()))


def ability_objection(sheet: Sheet, ability: Ability) -> str | None:
    """Why one of its own abilities cannot be used, whatever the target."""
    owner = sheet.combatant
    if owner.out:
        return out_words(sheet)
    if is_destroyed(sheet, ability):
        return f"{owner.name}'s {ability.name} is destroyed"
    if uses_left(owner, ability) == 0 and not is_repeat(owner, ability):
        return f"{owner.name}'s {ability.name} {_why_spent(owner, ability)}"
    if ability.needs in sheet.pack.conditions and ability.needs not in sheet.held:
        return f"{owner.name}'s {ability.name} needs {sheet.pack.conditions[ability.needs].name}"
    if cause := ban_on(sheet, ability_tags(sheet, ability)):
        return f"{cause}: no {ability.name}"
    return None


def _why_spent(owner: Combatant, ability: Ability) -> str:
    if ability.pool not in ("", ability.item):
        return f"needs {ability.pool}, which is used up"
    counter = counter_of(owner, ability)
    if counter and counter.recharge:
        return "has not recharged"
    return "needs reloading" if ability.restored == "reload" else "has no uses left"


def reactions_to(victim: Sheet, blow: Blow) -> list[React]:
    """What it could do about a blow, as it stood before that landed. The pack's reactions are only for attacks."""
    who, reactions = victim.combatant.id, []
    for key in (option.action for option in victim.pack.damage.options.values()):
        action = actions_of(victim).get(key)
        if action and not blow.from_save and not ban_on(victim, action_tags(key, action)):
            reactions.append(React(who, action=key))
    for ability in victim.combatant.attacks:
        if ability.softens and not (ability.guards and blow.from_save) and not ability_objection(victim, ability):
            reactions.append(React(who, ability=ability.name))
    return reactions
