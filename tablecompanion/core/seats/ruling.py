"""Turning what a seat asks into a command, or refusing it.

A refusal here follows from the public facts alone. Whatever else stands in a request's way is for the GM to see.
"""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, check_faces
from tablecompanion.core.base.readings import every_throw
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived import secrets
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.damage_text import damage_of, retyped, with_type
from tablecompanion.core.fight.prompts import dice_words
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import checked
from tablecompanion.core.model.pack import Field
from tablecompanion.core.model.state import Ability, Aim, Combatant, Encounter, Facts, Prompt
from tablecompanion.core.seats import asks, offers, view
from tablecompanion.core.views.cards import bars_of
from tablecompanion.core.views.plans import Plan, command_of

NOT_YOURS = "That is not your character"
NO_TARGET = "You see nobody of that name"
TOO_LATE = "The fight has moved on. Look again"


class Ruling(Struct, frozen=True):
    """`words` say it to the GM. With a `doubt`, a secret is involved, and the GM must settle it.

    `sealed` is a roll's option that the target's player has yet to give, and `parties` are all whom it concerns.
    """

    command: Command
    words: str
    parties: tuple[str, ...] = ()
    doubt: str = ""
    sealed: str = ""


def on_answer(encounter: Encounter, prompt: Prompt, ask: asks.Answer) -> Ruling:
    takes, numbers = view.way_to_answer(prompt), ask.numbers
    command, said = commands.Answer(prompt.id), "the app rolls"
    if takes == "choice" and (ask.choice or not prompt.cards):
        choices = view.choices_in(encounter, prompt)
        if ask.choice not in choices:
            raise Refusal("Pick one of the choices")
        command, said = replace(command, outcome=ask.choice), choices[ask.choice]
    elif numbers:
        if takes == "faces":
            check_faces(view.faces_asked(prompt), numbers)
        elif takes == "total" and len(numbers) > 1:
            raise Refusal("Enter one number: your total")
        if prompt.kind == "damage" and min(numbers) < 0:
            raise Refusal("Damage cannot be less than 0")
        command = replace(command, total=numbers[0]) if takes == "total" else replace(command, faces=numbers)
        said = ", ".join(map(str, numbers))
    doubt = ""
    if prompt.cue and prompt.cue.veiled:
        doubt = f"A secret changes this roll to {prompt.detail}. Allow it as it is, or answer it yourself"
    elif command.total is not None and _is_beyond_its_dice(prompt, command.total):
        doubt = f"{dice_words(prompt.dice)} cannot come to that by itself"
    return Ruling(command, f"{prompt.title}: {said}", doubt=doubt)


def _is_beyond_its_dice(prompt: Prompt, total: int) -> bool:
    """It may be a bonus that the app has never heard of, or a slip of the thumb."""
    if prompt.reading is None:
        low, high = prompt.dice.bounds
        return not low <= total <= max(0, high)
    throws = every_throw(prompt.reading)
    return throws is not None and all(numbers["total"] != total for numbers, _ in throws)


def on_character(
    rules: Rules, encounter: Encounter, public: Encounter, own: list[Combatant], ask: asks.OfCharacter
) -> Ruling:
    me = next((each for each in own if each.name == ask.who), None)
    if me is None:
        raise Refusal(NOT_YOURS)
    if isinstance(ask, asks.Deed | asks.TakeTurn | asks.EndTurn) and ask.turn != secrets.turn_seen(public):
        raise Refusal(TOO_LATE)
    match ask:
        case asks.Deed():
            return _on_deed(rules, public, rules.sheet(me), ask)
        case asks.TakeTurn() | asks.EndTurn():
            return _on_turn(rules, encounter, public, me, ask)
        case asks.React():
            if (reaction := offers.reactions_of(rules, encounter, public, me.id).get(ask.reaction)) is None:
                raise Refusal(TOO_LATE)
            return Ruling(reaction, f"{me.name}: {ask.reaction}", (me.id,))
        case asks.Condition():
            return _on_condition(rules.sheet(me), ask)
    return _on_health(rules.sheet(me), ask)


def _on_turn(
    rules: Rules, encounter: Encounter, public: Encounter, me: Combatant, ask: asks.TakeTurn | asks.EndTurn
) -> Ruling:
    doubt = "That would end a turn that the players cannot see" if encounter.turn.active != public.turn.active else ""
    if isinstance(ask, asks.TakeTurn):
        if not view.can_take_turn(rules, public, me):
            raise Refusal(f"{me.name} cannot take a turn just now")
        if encounter.turn.round != public.turn.round:
            doubt = doubt or "A secret combatant has yet to act in this round"
        return Ruling(commands.Next(me.id), f"{me.name} takes the turn", doubt=doubt)
    if not view.is_acting(public, me):
        raise Refusal(f"It is not {me.name}'s turn")
    return Ruling(commands.Next(), f"{me.name} ends the turn", doubt=doubt)


def _on_condition(sheet: Sheet, ask: asks.Condition) -> Ruling:
    me = sheet.combatant
    if ask.held:
        if ask.condition not in view.givable(sheet.pack):
            raise Refusal("The game has no such condition")
        return Ruling(
            commands.Give((me.id,), ask.condition),
            f"{me.name} gains {sheet.pack.conditions[ask.condition].name}",
            (me.id,),
        )
    held = sheet.held.get(ask.condition)
    if held is None or not held.marks or held.spec.hidden:
        raise Refusal(f"{me.name} has no such condition to clear")
    # One by one, so that a secret one of the same kind stays.
    taking = tuple(commands.Take((me.id,), ask.condition, mark=mark.id) for mark in held.marks)
    return Ruling(commands.Batch(taking), f"{me.name} clears {held.spec.name}", (me.id,))


def _on_health(sheet: Sheet, ask: asks.Harm | asks.Mend | asks.SetTrack) -> Ruling:
    me, pack = sheet.combatant, sheet.pack
    limits.within(ask.amount, "An amount")
    if isinstance(ask, asks.SetTrack):
        most = {bar.value: limits.NUMBER if pack.track_of(bar.value).fills else bar.limit for bar in bars_of(sheet)}
        most |= {bar.pips.value: bar.pips.total for bar in bars_of(sheet) if bar.pips}
        if ask.track not in most:
            raise Refusal(f"{me.name} has no such track")
        name = pack.values[ask.track].name
        limits.within(ask.amount, name, 0, most[ask.track])
        command = commands.Edit((me.id,), {ask.track: ask.amount}, capped=True)
        return Ruling(command, f"{me.name}'s {name} becomes {ask.amount}", (me.id,))
    if not pack.damage.types or (isinstance(ask, asks.Harm) and ask.kind not in ("", *pack.damage.types)):
        raise Refusal("The game has no such damage")
    if isinstance(ask, asks.Mend):
        return Ruling(commands.Heal((me.id,), Dice(flat=ask.amount)), f"{me.name} heals {ask.amount}", (me.id,))
    harm = commands.Damage((me.id,), ((Dice(flat=ask.amount), ask.kind),))
    return Ruling(harm, f"{me.name} takes {ask.amount} {ask.kind}".strip(), (me.id,))


def _on_deed(rules: Rules, public: Encounter, sheet: Sheet, ask: asks.Deed) -> Ruling:
    me, deed = sheet.combatant, offers.deeds_of(rules, public, sheet).get(ask.deed)
    if deed is None:
        raise Refusal(f"{me.name} cannot do that")
    if deed.barred:
        raise Refusal(deed.barred)
    seen = {each.name: each for each in view.targets_in(public, {me.side})}
    if not seen.keys() >= set(ask.targets):
        raise Refusal(NO_TARGET)
    targets = [seen[name] for name in dict.fromkeys(ask.targets)]
    least, most = view.target_counts(sheet, deed)
    sealed = offers.sealed_by_the_target(rules.pack, deed.ability)
    if len(targets) < least:
        raise Refusal(f"{deed.name} needs a target")
    if most is not None and len(targets) > most:
        raise Refusal(f"{deed.name} takes {'one target' if most else 'no target'}")
    settings = _checked_settings(offers.settings_of(rules, public, sheet, deed), ask.settings)
    options: Facts = {key: value for key, value in settings.items() if not key.startswith("@")}
    edge, spent = int(settings.get(offers.EDGE, 0)), _ticked(settings, offers.SPEND)
    aims = tuple(
        Aim(each.id, edge, spend=tuple(key for key in spent if key in sheet.held or key in rules.sheet(each).held))
        for each in targets
    )
    ability = deed.ability and _as_set(rules, deed.ability, options, settings)
    plan = Plan(deed=deed, user=me.id, ability=ability, aims=aims, options=options, roll=Aim("", edge))
    on = f" on {listed(each.name for each in targets)}" if targets else ""
    return Ruling(
        command_of(plan), f"{me.name}: {deed.name}{on}", (me.id, *(each.id for each in targets)), sealed=sealed
    )


def with_sealed(ruling: Ruling, field: Field, amount: int) -> Ruling:
    """Both numbers are now known, and go in together."""
    checked(field, amount)

    def filled(command: Command) -> Command:
        if isinstance(command, commands.Batch):
            return replace(command, commands=tuple(map(filled, command.commands)))
        if isinstance(command, commands.Use) and command.instead:
            options = command.instead.options | {ruling.sealed: amount}
            return replace(command, instead=replace(command.instead, options=options))
        return command

    return replace(ruling, command=filled(ruling.command), sealed="")


def _checked_settings(offered: dict[str, Field], given: dict[str, int | str]) -> dict[str, int | str]:
    """Those that are as they were offered are left out."""
    for key, value in given.items():
        field = offered.get(key)
        if field is None or isinstance(value, int) != (field.type in ("number", "flag")):
            raise Refusal(TOO_LATE)
        if (field.type == "choice" and value not in field.choices) or (field.type == "flag" and value not in (0, 1)):
            raise Refusal(f"{field.name} cannot be that")
        checked(field, value)
    return {key: value for key, value in given.items() if value != offered[key].default}


def _ticked(settings: dict[str, int | str], prefix: str) -> list[str]:
    return [key.removeprefix(prefix) for key, value in settings.items() if key.startswith(prefix) and value]


def _as_set(rules: Rules, ability: Ability, options: Facts, settings: dict[str, int | str]) -> Ability:
    extras = tuple(map(Ability, _ticked(settings, offers.EXTRA)))
    ability = replace(ability, options=ability.options | options, extras=extras)
    if offers.DAMAGE in settings:
        ability = replace(ability, damage=retyped(rules.pack, ability, str(settings[offers.DAMAGE])))
        damage_of(rules.pack, ability)
    if offers.DAMAGE_TYPE in settings:
        ability = with_type(rules.pack, ability, str(settings[offers.DAMAGE_TYPE]))
    return ability
