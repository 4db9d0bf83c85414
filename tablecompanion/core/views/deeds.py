"""All that the window can offer a combatant to do: its abilities, plain rolls and the game's actions."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.words import capital, counted, listed
from tablecompanion.core.derived.abilities import (
    abilities_of,
    ability_named,
    ability_objection,
    ability_tags,
    is_attack,
    reactions_to,
    user_rolls,
)
from tablecompanion.core.derived.budget import (
    allowances,
    can_afford,
    cost_of_ability,
    cost_of_action,
    is_reaction,
    is_used_up,
    usual_cost,
)
from tablecompanion.core.derived.ends import save_name, saves_of
from tablecompanion.core.derived.gear import cued
from tablecompanion.core.derived.inference import likely_attacker, likely_source, likely_target
from tablecompanion.core.derived.odds import modifiers_of
from tablecompanion.core.derived.order import members_of
from tablecompanion.core.derived.own_actions import PASSIVE, actions_of
from tablecompanion.core.derived.permissions import action_tags
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet, remembered
from tablecompanion.core.fight import last_hits
from tablecompanion.core.fight.actions import action_objection, on_offer
from tablecompanion.core.fight.rolls import roll_objection
from tablecompanion.core.model.commands import React, Roll
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.state import Ability, Encounter
from tablecompanion.core.views.ability_text import brief, cost_name, sentence

OWN_FIRST = 4
"""How many of its own abilities come before the actions that suit the moment."""


MANY = 6
"""With more abilities than this, they are sorted by how soon a turn needs them."""

MOST_CUED_TARGETS = 6


class Deed(Struct, frozen=True, kw_only=True):
    """An `ability`, which is `own` or a plain roll; or an `action`; or an action that pays for an attack.

    `targets` are a first guess, and `barred` is why it cannot be done just now.
    """

    who: str
    name: str
    group: str = ""
    aside: str = ""
    text: str = ""
    barred: str = ""
    ability: Ability | None = None
    own: bool = False
    action: str = ""
    targets: tuple[str, ...] = ()

    @property
    def why_not(self) -> str:
        """The heart of `barred`, short enough for a button: "Jammed", or "needs reloading"."""
        cause, _, _ = self.barred.partition(": no ")
        _, _, rest = cause.partition(f"{self.name} ")
        return (rest or cause.rpartition(" is ")[2]).removeprefix("is ")


def text_of(owner: Sheet, ability: Ability) -> str:
    return f"{sentence(owner.pack, ability, usual_cost(owner))} {ability.text}".strip()


def own_deeds(sheet: Sheet) -> list[Deed]:
    return [
        Deed(
            who=sheet.combatant.id,
            name=each.name,
            group="Abilities",
            aside=brief(sheet, each),
            text=text_of(sheet, each),
            barred=ability_objection(sheet, each) or "",
            ability=each,
            own=True,
        )
        for each in abilities_of(sheet.combatant)
        if not each.adds_to
    ]


def _plain_roll(sheet: Sheet, key: str, group: str) -> Deed:
    who, spec = sheet.combatant.id, sheet.pack.rolls[key]
    barred = roll_objection(Roll(who, key), sheet, None) or ""
    aside = cost_name(sheet.pack, usual_cost(sheet)).lower() if spec.attack else ""
    return Deed(who=who, name=spec.name, group=group, aside=aside, barred=barred, ability=Ability(spec.name, key))


@remembered
def plain_attacks(sheet: Sheet) -> list[Deed]:
    """An attack that is one of the game's actions is listed with those."""
    by_action = {each.roll for each in sheet.pack.actions.values()}
    keys = [key for key, spec in sheet.pack.rolls.items() if spec.attack and spec.listed and key not in by_action]
    return [_plain_roll(sheet, key, "Attacks") for key in keys]


def action_deed(sheet: Sheet, key: str, target: str = "") -> Deed:
    pack = sheet.pack
    action = actions_of(sheet).get(key) or pack.actions[key]
    if action.roll:
        return replace(_plain_roll(sheet, action.roll, capital(action.group)), name=action.name, text=action.text)
    target = target or likely_target(sheet, key)
    return Deed(
        who=sheet.combatant.id,
        name=action.name,
        group=capital(action.group),
        aside=cost_name(pack, cost_of_action(pack, key, action)).lower(),
        text=action.text,
        barred=action_objection(key, sheet, None, option_facts(action.options, {})) or "",
        action=key,
        targets=(target,) if target and action.target != "none" else (),
    )


def checks_by(rules: Rules, encounter: Encounter, rollers: tuple[str, ...]) -> list[Deed]:
    """On an enemy's turn, that enemy is taken to force them."""
    pack, deeds = rules.pack, []
    for key, name in saves_of(pack).items():
        source = likely_source(pack, encounter, rollers[0], key) and likely_attacker(encounter, rollers)
        title = name if "save" in pack.rolls[key].tags else f"{name} check"
        ability = Ability(name, key)
        deeds.append(Deed(who=source, name=title, group="Checks and saves", ability=ability, targets=rollers))
    return deeds


def _forced_saves(sheet: Sheet) -> list[Deed]:
    pack = sheet.pack
    saves = [key for key in saves_of(pack) if "save" in pack.rolls[key].tags] or list(saves_of(pack))
    return [
        Deed(
            who=sheet.combatant.id,
            name=f"Force {save_name(pack, key)}",
            group="On others",
            ability=Ability(save_name(pack, key), key),
        )
        for key in saves
    ]


def _with_weapons(sheet: Sheet, encounter: Encounter, key: str) -> list[Deed]:
    """An action such as Overwatch, once for each weapon. It starts out aimed at the enemy who is acting."""
    action, paying = actions_of(sheet)[key], action_deed(sheet, key)
    enemy = likely_attacker(encounter, (sheet.combatant.id,))

    def fitting(deeds: list[Deed]) -> list[Deed]:
        weapons = [each for each in deeds if each.ability and each.ability.roll in action.weapons]
        quick = [each for each in weapons if each.ability and each.ability.cost in ("", usual_cost(sheet))]
        return [each for each in quick if each.ability and set(action.weapons_unless).isdisjoint(each.ability.tags)]

    return [
        replace(
            each,
            name=f"{action.name}: {each.name}",
            group=paying.group,
            aside=each.aside if each.own else paying.aside,
            barred=paying.barred or each.barred,
            action=key,
            targets=(enemy,) if enemy else (),
        )
        for each in fitting(own_deeds(sheet)) or fitting(plain_attacks(sheet))
    ]


def every_deed(rules: Rules, encounter: Encounter, sheet: Sheet) -> list[Deed]:
    deeds = [*own_deeds(sheet), *plain_attacks(sheet)]
    for key, action in actions_of(sheet).items():
        armed = _with_weapons(sheet, encounter, key) if action.weapons else []
        deeds += armed or [action_deed(sheet, key)]
    deeds = _for_the_composite(rules, encounter, sheet, deeds)
    deeds += _forced_saves(sheet) + checks_by(rules, encounter, (sheet.combatant.id,))
    aimed = [key for key, spec in sheet.pack.rolls.items() if spec.listed and spec.aimed and not spec.attack]
    return deeds + [replace(_plain_roll(sheet, key, "Checks and saves"), aside="roll") for key in aimed]


def reaction_deeds(encounter: Encounter, sheet: Sheet) -> list[Deed]:
    """What it can do outside its turn, other than answer a hit."""
    pack = sheet.pack
    deeds = [
        each
        for each in own_deeds(sheet)
        if each.ability and not each.ability.softens and is_reaction(pack, cost_of_ability(sheet, each.ability))
    ]
    for key, action in actions_of(sheet).items():
        if action.weapons and is_reaction(pack, cost_of_action(pack, key, action)):
            deeds += _with_weapons(sheet, encounter, key)
    return deeds


def reactions_left(sheet: Sheet) -> str:
    """The part of its budget that is spent outside its turn."""
    pack = sheet.pack
    slots = {slot for cost in pack.costs.values() if cost.reaction for slot in cost.slots}
    has = {key: each for key, each in allowances(sheet).items() if key in slots and each.total}
    left = listed(counted(each.left, pack.budget[key].name) for key, each in has.items()) or "none"
    used = [action.name for key, action in actions_of(sheet).items() if is_used_up(sheet, key, action)]
    return f"{left}, and no {listed(used, 'or')} until its turn" if used else left


def _invited(rules: Rules, encounter: Encounter, sheet: Sheet) -> list[Deed]:
    """Help that an ally's condition calls for."""
    actor, deeds = sheet.combatant, []
    for ally in encounter.combatants:
        if ally.side != actor.side or ally.id == actor.id or ally.out:
            continue
        other = rules.sheet(ally)
        for key in _invitations(other):
            action = actions_of(sheet).get(key)
            if action and not action_objection(key, sheet, other, option_facts(action.options, {})):
                deeds.append(replace(action_deed(sheet, key, ally.id), aside=f"on {ally.name}"))
        if len(deeds) >= OWN_FIRST:
            break
    return deeds


@remembered
def _invitations(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys(key for held in sheet.held.values() for key in held.spec.invites))


@remembered
def _offered(sheet: Sheet) -> tuple[list[Deed], list[Deed]]:
    """Those that its conditions put forward, and those that the game always does."""
    pack = sheet.pack
    its_own = [key for key, each in actions_of(sheet).items() if pack.action_flags and PASSIVE not in each.tags]
    by_conditions = {key for held in sheet.held.values() for key in held.spec.offers}
    suiting = [key for key in on_offer(sheet) if key in by_conditions]
    usual = [key for key in dict.fromkeys([*its_own, *on_offer(sheet)]) if key not in suiting]
    return [action_deed(sheet, key) for key in suiting], [action_deed(sheet, key) for key in usual]


def _urgency(sheet: Sheet, deed: Deed) -> int:
    """Attacks come first, then whatever else the app plays, then what is only text, and last the reactions."""
    ability = deed.ability or Ability("")
    if is_reaction(sheet.pack, cost_of_ability(sheet, ability)):
        return 3
    if is_attack(sheet.pack, ability):
        return 0
    return 1 if ability.roll or ability.brings or ability.damage or ability.riders or ability.uses else 2


def _attacking_part(parts: list[Sheet], key: str) -> Sheet | None:
    """The first that can make this attack and has a bonus to it. Failing that, the first that comes nearest."""

    def fitness(part: Sheet) -> tuple[bool, bool]:
        modifiers = modifiers_of(Roll(part.combatant.id, part.pack.actions[key].roll), part, None)
        return any(each.bonus > 0 for each in modifiers), not action_deed(part, key).barred

    return max((each for each in parts if key in actions_of(each)), key=fitness, default=None)


def _for_the_composite(rules: Rules, encounter: Encounter, sheet: Sheet, deeds: list[Deed]) -> list[Deed]:
    """Each attack goes to a part that can make it, and says which."""
    if not (sheet.pack.composite_groups and sheet.combatant.group):
        return deeds
    others = [each for each in members_of(encounter, sheet.combatant.group) if each.id != sheet.combatant.id]
    parts = [sheet, *(rules.sheet(each) for each in others if not each.out)]
    attacks = {}
    for key, action in sheet.pack.actions.items():
        if action.roll and (part := _attacking_part(parts, key)):
            attacks[action.name] = replace(action_deed(part, key), aside=f"with {part.combatant.name}")
    in_place = [each if each.own else attacks.pop(each.name, each) for each in deeds]
    return [*in_place, *attacks.values()]


def put_forward(rules: Rules, encounter: Encounter, sheet: Sheet) -> list[Deed]:
    """For its turn, with the likeliest first. One that only answers a hit has its button on the card."""
    own = [each for each in own_deeds(sheet) if not (each.ability and each.ability.softens)]
    if not any(each.ability and is_attack(sheet.pack, each.ability) for each in own):
        own += plain_attacks(sheet)
    rare: list[Deed] = []
    if len(own) > MANY:
        own.sort(key=lambda each: _urgency(sheet, each))
        own, rare = [each for each in own if _urgency(sheet, each) < 2], [e for e in own if _urgency(sheet, e) >= 2]
    suiting, usual = _offered(sheet)
    usual = _for_the_composite(rules, encounter, sheet, usual)
    return [*own[:OWN_FIRST], *_invited(rules, encounter, sheet), *suiting, *own[OWN_FIRST:], *usual, *rare]


def given_up_for(user: Sheet, ability: Ability) -> list[str]:
    """The concentration that using it would end."""
    held = user.held.get(user.pack.concentration)
    if held is None or not ability.concentration:
        return []
    return [f"It ends the concentration on {mark.note or 'an earlier ability'}" for mark in held.marks]


def cues_for(user: Sheet | None, targets: list[Sheet], ability: Ability | None, action: str) -> list[str]:
    """What the features of those concerned say about a deed that is being played."""
    told = []
    if user:
        tags = ability_tags(user, ability) if ability else set()
        if taken := actions_of(user).get(action):
            tags |= action_tags(action, taken) - {"melee"}  # A weapon's talents do nothing for a Ram.
        elif ability and is_attack(user.pack, ability) and not user.combatant.follow_ups:
            tags |= {key for key, each in actions_of(user).items() if each.attacks and not each.weapons}
        told += [f"{each.name}: {each.text}" for each in cued(user, tags)]
    for target in targets[:MOST_CUED_TARGETS]:
        saving = ability is not None and not user_rolls(target.pack, ability)
        its_tags = [ability.roll] if ability and saving else ["targeted"]
        told += [f"{target.combatant.name}'s {each.name}: {each.text}" for each in cued(target, its_tags)]
    return told


def answers_to_hit(rules: Rules, encounter: Encounter, who: str, affordable: bool = False) -> dict[str, React]:
    """The reactions with which its last hit can be taken again, by name."""
    hit, victim = last_hits.hit_on(encounter, who), encounter.find(who)
    if hit is None or victim is None:
        return {}
    sheet, pack, answers = rules.sheet(last_hits.before(hit, victim)), rules.pack, {}
    for each in reactions_to(sheet, hit.blow):
        if each.action:
            name, cost = pack.actions[each.action].name, cost_of_action(pack, each.action, pack.actions[each.action])
        else:
            name, cost = each.ability, cost_of_ability(sheet, ability_named(victim, each.ability))
        if not affordable or can_afford(sheet, cost):
            answers[name] = each
    return answers
