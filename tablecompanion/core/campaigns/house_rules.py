"""A campaign's own conditions, and its changes to a game's."""

import re

import msgspec
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import capital, folded, listed
from tablecompanion.core.campaigns.draft import Draft
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.campaign_commands import SetRule
from tablecompanion.core.model.happenings import HouseRuleSet
from tablecompanion.core.model.pack import Condition, Pack
from tablecompanion.core.model.state import Campaign, Combatant
from tablecompanion.core.packs.dry_run import try_out
from tablecompanion.core.packs.references import faults_in


def house_of(campaign: Campaign, game: str) -> dict[str, Condition]:
    try:
        return msgspec.json.decode(campaign.house_rules.get(game, "{}"), type=dict[str, Condition])
    except msgspec.DecodeError as error:
        raise PackFault(f"The campaign's house rules cannot be read: {error}") from None


def in_force(house: dict[str, Condition]) -> dict[str, Condition]:
    """One that is switched off keeps its id, so that whatever refers to it still can, and does nothing."""
    return {
        key: Condition(name=c.name, category=c.category, hidden=True, off=True) if c.off else c
        for key, c in house.items()
    }


def with_house(rules: Rules, house: dict[str, Condition]) -> Rules:
    shipped = rules.shipped
    return Rules(replace(shipped, conditions=shipped.conditions | in_force(house)), rules.game, shipped=shipped)


def checked(rules: Rules, house: dict[str, Condition]) -> Rules:
    changed = with_house(rules, house)
    if fault := next(faults_in(changed, house), None):
        path, _, cause = fault.partition(": ")
        raise PackFault(f"{capital(re.sub(r'.*[.]|[][0-9]', '', path).replace('_', ' '))}: {cause}")
    return changed


def free_id(pack: Pack, name: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    stem = stem if stem[:1].isalpha() else f"rule-{stem}".rstrip("-")
    taken = set(map(folded, (*pack.conditions, *pack.values, "count", "name", "out", "target", "total")))
    return next(
        key for number in range(1, len(taken) + 2) if folded(key := f"{stem}-{number}".removesuffix("-1")) not in taken
    )


def renamed(condition: Condition, old: str, new: str) -> Condition:
    """The condition, with each mention of one id as another."""
    text = msgspec.json.encode(condition).replace(msgspec.json.encode(old), msgspec.json.encode(new))
    return msgspec.json.decode(text, type=Condition)


def proposed(rules: Rules, campaign: Campaign, command: SetRule) -> tuple[str, dict[str, Condition], Rules]:
    """The condition's id, the house rules with it, and the rules that they make."""
    house, new = house_of(campaign, rules.pack.id), command.condition
    key = command.key or free_id(rules.pack, new.name if new else "")
    if new is None or new == rules.shipped.conditions.get(key):
        house.pop(key, None)
    else:
        name = limits.clean_name(new.name)
        if any(folded(each.name) == folded(name) for other, each in rules.pack.conditions.items() if other != key):
            raise Refusal(f"There is already a condition called {name}")
        house[key] = replace(new, name=name, text=limits.clean_note(new.text))
    return key, house, checked(rules, house)


def set_rule(draft: Draft, command: SetRule) -> str:
    game = command.game or draft.encounter.game
    old = draft.rules_of(game)
    if command.condition is None and command.key not in old.pack.conditions:
        raise Refusal(f'No condition is called "{command.key[:60]}"')
    key, house, rules = proposed(old, draft.campaign, command)
    if key not in rules.pack.conditions:
        if bearers := _bearers(draft.campaign, game, key):
            raise Refusal(f"It is still on {listed(bearers[:5])}. Clear it first, or switch it off")
        _keep_from_returning(draft, game, key)
    if key in house and not house[key].off:
        try_out(rules, key, 1)
    others = {each: text for each, text in draft.campaign.house_rules.items() if each != game}
    draft.edit(house_rules=others | ({game: msgspec.json.encode(house).decode()} if house else {}))
    draft.edit(pictures=draft.campaign.pictures | command.pictures)
    if command.from_label and draft.campaign.encounter and draft.encounter.game == game:
        draft.rules_of = lambda _: rules
        draft.work(lambda play: _promote(play, command.from_label, key))
    name = (rules.pack.conditions.get(key) or old.pack.conditions[key]).name
    if key in house:
        draft.tell(HouseRuleSet(name, "switched off" if house[key].off else "saved"))
    else:
        draft.tell(HouseRuleSet(name, "removed"))
    return f"House rule: {name}"


def _bearers(campaign: Campaign, game: str, key: str) -> list[str]:
    fights = [fight for fight in campaign.encounters.values() if fight.game == game]
    everyone = [each for fight in fights for each in (*fight.combatants, *fight.reserves)]
    everyone += [each.combatant for each in (*campaign.party.values(), *campaign.library.values()) if each.game == game]
    return list(dict.fromkeys(each.name for each in everyone if any(mark.condition == key for mark in each.marks)))


def _keep_from_returning(draft: Draft, game: str, key: str) -> None:
    """A reset must not bring back a condition that no longer exists."""

    def without(combatant: Combatant) -> Combatant:
        return replace(combatant, marks=tuple(mark for mark in combatant.marks if mark.condition != key))

    openings, party = dict(draft.campaign.openings), dict(draft.campaign.party)
    for each in draft.campaign.openings.values():
        if each.game == game:
            present, waiting = tuple(map(without, each.combatants)), tuple(map(without, each.reserves))
            openings[each.id] = replace(each, combatants=present, reserves=waiting)
    for member, kept in draft.campaign.party.items():
        if kept.game == game and kept.before_last:
            party[member] = replace(kept, before_last=without(kept.before_last))
    draft.edit(openings=openings, party=party)


def _promote(play: Play, label: str, key: str) -> None:
    play.overriding = True
    for each in play.encounter.combatants:
        play.change(
            each.id,
            marks=tuple(replace(m, condition=key, label=None) if m.condition == label else m for m in each.marks),
        )
