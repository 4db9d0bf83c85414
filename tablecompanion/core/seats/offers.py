"""What a seat is offered to do, and the settings that go with each. All of it comes from the public facts."""

from msgspec.structs import replace

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.abilities import ability_objection, extras_for, is_attack, user_rolls
from tablecompanion.core.derived.odds import options_for, spendable
from tablecompanion.core.derived.own_actions import PASSIVE, actions_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.secrets import as_known
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.actions import rolled_by, roller_of
from tablecompanion.core.model.commands import React
from tablecompanion.core.model.fields import choices_of
from tablecompanion.core.model.pack import Action, Field, Pack
from tablecompanion.core.model.state import Ability, Encounter
from tablecompanion.core.views.deeds import Deed, answers_to_hit, every_deed
from tablecompanion.core.views.plans import goal_option

EDGE, DAMAGE, DAMAGE_TYPE, EXTRA, SPEND = "@edge", "@damage", "@type", "@extra:", "@spend:"
"""The app's own settings start with @, which no pack's can."""
_ENTERED = ("number", "flag", "choice", "condition", "dice", "text")


def deeds_of(rules: Rules, public: Encounter, sheet: Sheet) -> dict[str, Deed]:
    """By name. Checks, saves that it forces for no stated reason, and rests are the GM's to call for."""
    deeds: dict[str, Deed] = {}
    for deed in every_deed(rules, public, sheet):
        action = action_of(sheet, deed)
        if (
            deed.own
            or (deed.ability and is_attack(rules.pack, deed.ability))
            or (action and deed.action not in rules.pack.rests and PASSIVE not in action.tags)
        ):
            deeds.setdefault(deed.name, deed)
    return deeds


def action_of(sheet: Sheet, deed: Deed) -> Action | None:
    return None if deed.ability else actions_of(sheet).get(deed.action)


def sealed_by_the_target(pack: Pack, ability: Ability | None) -> str:
    """The option of its roll that the target's player gives in secret, if there is one."""
    fields = options_for(pack, ability.roll) if ability and ability.roll else {}
    return next((key for key, field in fields.items() if field.sealed == "target"), "")


def settings_of(rules: Rules, public: Encounter, sheet: Sheet, deed: Deed) -> dict[str, Field]:
    pack, action = rules.pack, action_of(sheet, deed)
    fields: dict[str, Field] = {}
    if action:
        fields = {key: field for key, field in action.options.items() if not field.private}
    elif deed.ability:
        fields = _ability_settings(rules, public, sheet, deed.ability, deed.own)
    if action:
        rolls = bool(rolled_by(action)) and roller_of(action, sheet, None) is sheet
    else:
        rolls = deed.ability is not None and user_rolls(pack, deed.ability)
    if rolls and pack.has_dice:
        fields[EDGE] = Field(name=f"Extra {pack.dice.edge_up}", text=f"Below 0, {pack.dice.edge_down}", low=-9, high=9)
    bids_first = sorted(fields.items(), key=lambda each: not each[1].sealed)
    return {key: _with_choices(rules, field) for key, field in bids_first if field.type in _ENTERED}


def _with_choices(rules: Rules, field: Field) -> Field:
    if field.type != "condition":
        return field
    choices = {"": "Nothing"} | choices_of(field, rules.pack)
    return replace(field, type="choice", choices=tuple(choices), labels=tuple(choices.values()), default="")


def _ability_settings(rules: Rules, public: Encounter, sheet: Sheet, ability: Ability, own: bool) -> dict[str, Field]:
    pack, fields = rules.pack, {}
    if user_rolls(pack, ability):
        for key, field in options_for(pack, ability.roll).items():
            its_own = not field.value.startswith("target_") and field.sealed != "target"
            if its_own and key != goal_option(pack, ability.roll) and holds(field.when, sheet.names):
                now = sheet.base[field.value] if field.value else field.default
                fields[key] = replace(field, default=ability.options.get(key, now))
        held = {key for each in public.combatants if each.marks for key in rules.sheet(each).held}
        for key in (key for key in spendable(pack) if key in held):
            fields[SPEND + key] = Field(name=f"Spend {pack.conditions[key].name}", type="flag")
        if not own and pack.damage.types:
            fields[DAMAGE] = Field(name="Damage", type="text", text="Such as 1d6+2", default="")
    if len(ability.variable) > 1:
        labels = tuple(map(capital, ability.variable))
        fields[DAMAGE_TYPE] = Field(
            name="Type", type="choice", choices=ability.variable, labels=labels, default=ability.variable[0]
        )
    for extra in extras_for(sheet, ability):
        if not ability_objection(sheet, extra):
            fields[EXTRA + extra.name] = Field(name=f"{extra.name} {extra.damage}".strip(), type="flag")
    return fields


def reactions_of(rules: Rules, encounter: Encounter, public: Encounter, who: str) -> dict[str, React]:
    """Against its last hit, as far as the conditions that it knows of allow."""
    victim, hit = encounter.find(who), next((each for each in encounter.hits if each.who == who), None)
    if victim is None or hit is None:
        return {}
    known = replace(hit, marks=as_known(replace(victim, marks=hit.marks), set()).marks)
    return answers_to_hit(rules, replace(public, hits=(known,)), who, affordable=True)
