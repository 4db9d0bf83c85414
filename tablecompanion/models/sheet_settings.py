"""What the top of the sheet lets the GM change for a whole use, and what each change does to it."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, parse_bonus
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.abilities import ability_named, ability_objection, extras_for, is_attack, user_rolls
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.damage_text import retyped, with_type
from tablecompanion.core.fight.rolls import hides_number
from tablecompanion.core.fight.uses import as_it_would_hit, roll_for
from tablecompanion.core.model.pack import Field
from tablecompanion.core.model.state import Ability, Aim, OpenUse, Value
from tablecompanion.core.views.ability_text import bonus_words, sentence
from tablecompanion.core.views.plans import blank_goal_words, goal_name, goal_option, is_on_each_row, roll_options
from tablecompanion.models.fight import Fight
from tablecompanion.models.planner import Planner

Settings = dict[str, tuple[Field, Value]]
"""Each with its present value. The app's own keys start with @, which no pack's can."""

DAMAGE, DAMAGE_TYPE, EXTRA = "@damage", "@type", "@extra:"


class Offered(NamedTuple):
    """The `rare` ones wait behind a link."""

    usual: Settings
    rare: Settings


def _flag(name: str, text: str = "") -> Field:
    return Field(name=name, type="flag", text=text)


def offered(planner: Planner) -> Offered:
    sheet, plan = planner.sheet, planner.plan
    if sheet and sheet.action and plan:
        return Offered({k: (f, plan.options.get(k, f.default)) for k, f in sheet.action.options.items()}, {})
    if sheet and sheet.use and sheet.use.stage == "dice" and not sheet.use.throws:
        return Offered(_hit_settings(planner.fight, sheet.use), {})
    if sheet is None or sheet.use is None or sheet.use.stage != "tests":
        return Offered({}, {})
    fight, use = planner.fight, sheet.use
    pack, ability = fight.pack, use.ability
    usual: Settings = {}
    rare: Settings = {}
    if pack.damage.types and (ability.damage or (ability.roll and not ability.heals)):
        _damage_settings(fight, ability, usual if ability.damage or ability.variable or use.improvised else rare, rare)
    usual |= _hit_settings(fight, use)
    if ability.roll in pack.rolls:
        fields = _roll_settings(fight, use)
        # A game whose options are the fight's own state, or that has no dice, is played through them.
        in_view = not pack.has_dice or any(field.value for field, _ in fields.values())
        for key, (field, value) in fields.items():
            (usual if in_view and not field.of_weapon else rare)[key] = (field, value)
        _number_settings(fight, use, usual, rare)
    if plan and plan.deed.who and not plan.deed.own and plan.deed.targets and not user_rolls(pack, ability):
        usual["@forced"] = (_flag(f"Forced by {fight.named((plan.deed.who,))}"), int(bool(plan.user)))
    if plan and ability.roll and hides_number(pack, fight.encounter, roll_for(pack, use.user, _bare(ability), Aim(""))):
        rare["@public"] = (_flag("Show players the number", "Otherwise it stays with you"), int(plan.public))
    return Offered(usual, rare)


def _hit_settings(fight: Fight, use: OpenUse) -> Settings:
    """Those that can wait until it has hit."""
    ability, user = use.ability, fight.sheet(use.user)
    settings: Settings = {}
    if len(ability.variable) > 1:
        typed = next((kind for kind in ability.damage.split() if kind in ability.variable), ability.variable[0])
        settings[DAMAGE_TYPE] = (Field(name="Type", type="choice", choices=ability.variable, default=typed), typed)
    if user is None:
        return settings
    ticked = {each.name for each in ability.extras}
    if any(each.with_edge for each in user.combatant.attacks):
        with suppress(Refusal):  # The sheet's heading says what is wrong with the roll.
            for row in use.rows:
                ticked |= {each.name for each in as_it_would_hit(user, fight.sheet(row.aim.who), use, row).extras}
    for extra in extras_for(user, ability):
        if not ability_objection(user, extra):
            name = f"{extra.name} +{extra.damage}" if extra.damage else extra.name
            chosen = extra.name in ticked
            settings[EXTRA + extra.name] = (_flag(name, f"{sentence(fight.pack, extra)} {extra.text}"), int(chosen))
    return settings


def _bare(ability: Ability) -> Ability:
    return Ability(ability.name, ability.roll)


def _damage_settings(fight: Fight, ability: Ability, usual: Settings, rare: Settings) -> None:
    deals = ability.roll in fight.pack.rolls and fight.pack.rolls[ability.roll].deals
    if deals:
        usual[DAMAGE] = (Field(name="Damage dice", type="text", text="If not the weapon's"), ability.damage)
        return
    hint = "Or call it later" if is_attack(fight.pack, ability) else "None"
    usual[DAMAGE] = (Field(name="Damage, once for all", type="text", text=hint), ability.damage)
    if ability.roll:
        saved = not is_attack(fight.pack, ability)
        half = (_flag(f"Half on a {'pass' if saved else 'miss'}"), int(ability.half))
        (usual if saved else rare)["@half"] = half
    for key, option in damage_options(fight.pack).items():
        if not option.action:
            rare[key] = (_flag(option.name, option.text), int(bool(ability.options.get(key))))


def _roll_settings(fight: Fight, use: OpenUse) -> Settings:
    user = fight.sheet(use.user)
    target = fight.sheet(use.rows[0].aim.who) if use.rows else None
    roller = user if user_rolls(fight.pack, use.ability) else target
    settings: Settings = {}
    for key, field in roll_options(fight.pack, use.ability, user, target).items():
        if not is_on_each_row(fight.pack, field, len(use.rows)) and key != goal_option(fight.pack, use.ability.roll):
            usual = roller.base[field.value] if field.value and roller else field.default
            settings[key] = (field, use.ability.options.get(key, usual))
    return settings


def _number_settings(fight: Fight, use: OpenUse, usual: Settings, rare: Settings) -> None:
    pack, ability = fight.pack, use.ability
    bonus = Field(name="Bonus", type="text", text="2, or 1d4" if pack.has_dice else "None")
    (usual if use.improvised and is_attack(pack, ability) else rare)["@bonus"] = (bonus, bonus_words(ability))
    if pack.has_dice:
        edge = Field(name=capital(pack.dice.edge_up), low=-9, high=9, text=f"For all. Below 0, {pack.dice.edge_down}")
        rare["@edge"] = (edge, ability.edge)
    if is_attack(pack, ability):
        return
    option = goal_option(pack, ability.roll)
    place = usual if use.improvised else rare
    if option and ability.against is None:
        place[option] = (pack.roll_options[option], ability.options.get(option, pack.roll_options[option].default))
    else:
        name, if_blank = goal_name(pack, ability.roll), blank_goal_words(pack, ability.roll)
        place["@against"] = (Field(name=name, optional=True, high=999, text=if_blank), ability.against)


def apply(planner: Planner, changes: dict[str, Value]) -> None:
    """It is refused if a bonus cannot be read."""
    sheet, plan = planner.sheet, planner.plan
    facts = {key: value for key, value in changes.items() if isinstance(value, int | float | str) and key[0] != "@"}
    if plan and plan.ability is None:
        planner.revise(replace(plan, options=plan.options | facts))
    if sheet is None or sheet.use is None:
        return
    ability = replace(sheet.use.ability, options=sheet.use.ability.options | facts)
    for key, value in changes.items():
        if key == DAMAGE:
            written = (plan and plan.deed.ability) or ability
            ability = replace(ability, damage=retyped(planner.fight.pack, written, str(value)))
        elif key == DAMAGE_TYPE:
            ability = with_type(planner.fight.pack, ability, str(value))
        elif key.startswith(EXTRA) and (user := planner.fight.encounter.find(sheet.use.user)):
            extra = ability_named(user, key.removeprefix(EXTRA))
            others = tuple(each for each in ability.extras if each.name != extra.name)
            ability = replace(ability, extras=(*others, extra) if value else others)
        elif key == "@half":
            ability = replace(ability, half=bool(value))
        elif key == "@against":
            ability = replace(ability, against=value if isinstance(value, int) else None)
        elif key == "@edge" and isinstance(value, int):
            ability = replace(ability, edge=value)
        elif key == "@bonus":
            ability = with_bonus(ability, str(value))
        elif key == "@public" and plan:
            planner.revise(replace(plan, public=bool(value)))
        elif key == "@forced" and plan:
            planner.revise(replace(plan, user=plan.deed.who if value else ""))
    planner.alter(ability)


def with_bonus(ability: Ability, text: str) -> Ability:
    bonus = parse_bonus(text) if text.strip() else Dice()
    return replace(ability, bonus=bonus.flat, bonus_dice=Dice(bonus.pools))
