"""What a combatant may not do, and what may not be done to it."""

from collections.abc import Iterable

from tablecompanion.core.base.formula import Names, fill, holds
from tablecompanion.core.derived.formula_names import held_facts, names_for
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.pack import Action, Ban, Requirement


def action_tags(key: str, action: Action) -> set[str]:
    return {key, action.group, *action.tags}


def _bars(ban: Ban, tags: set[str], names: Names) -> bool:
    covered = not ban.tags or not tags.isdisjoint(ban.tags)
    return covered and tags.isdisjoint(ban.unless) and holds(ban.when, names)


def ban_on(actor: Sheet, tags: set[str], conditions_only: bool = False, target: Sheet | None = None) -> str | None:
    """The cause, if the actor may not do something with these tags."""
    for traits, held in actor.traits():
        for ban in traits.forbids:
            names = names_for(actor, target, held_facts(held, target)) if ban.when else actor.names
            if (held or not conditions_only) and _bars(ban, tags, names):
                return fill(ban.says, names) or (actor.cause(held) if held else traits.name)
    return None


def shield_of(target: Sheet, actor: Sheet | None, tags: set[str]) -> str | None:
    """The cause, if something with these tags may not be aimed at the target."""
    names = names_for(target, actor, {})
    for traits, held in target.traits():
        for ban in traits.shields:
            if _bars(ban, tags, names):
                return ": ".join(part for part in (held and target.cause(held), fill(ban.says, names)) if part)
    return None


def unmet(requirements: Iterable[Requirement], names: Names) -> str | None:
    return next((fill(each.says, names) for each in requirements if not holds(each.when, names)), None)


def out_words(sheet: Sheet) -> str:
    return f"{sheet.combatant.name} is {sheet.pack.kinds[sheet.combatant.kind].out}"


def wrong_kind(sheet: Sheet, what: str) -> str:
    return f"{what} is not for {sheet.combatant.name}, whose kind is {sheet.pack.kinds[sheet.combatant.kind].name}"


def objection(actor: Sheet, target: Sheet | None, tags: set[str], what: str) -> str | None:
    """Why the actor cannot do this to the target, as a refusal says it."""
    if cause := ban_on(actor, tags, target=target):
        return f"{cause}: no {what}"
    return shield_of(target, actor, tags) if target else None
