"""Attacks, checks, saves and contests: from the odds to a prompt."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablecompanion.core.base.formula import evaluate, holds, names_in
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.inference import likely_attacker
from tablecompanion.core.derived.odds import Odds, roll_fields, roll_tags, work_out
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.permissions import action_tags, objection, out_words
from tablecompanion.core.derived.secrets import is_open
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import budget
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.damage_text import harm_of
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roll_prompts import (
    PRIVATE_NUMBER,
    Attempt,
    Effects,
    ask_contest,
    ask_roll,
    ask_total,
    title_of,
)
from tablecompanion.core.model.commands import Inflict, Roll
from tablecompanion.core.model.effects import Harm, Hurt, RunProcedure, Test
from tablecompanion.core.model.fields import checked, option_facts
from tablecompanion.core.model.happenings import Graded, Uncounted
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Encounter, Scope


def acted(tags: set[str], on_target: bool = False) -> RunProcedure:
    """The effect that tells a combatant's conditions that its action has resolved."""
    return RunProcedure("acted", tuple(sorted(tags)), on="target" if on_target else "self")


def roll_objection(command: Roll, roller: Sheet, other: Sheet | None) -> str | None:
    spec = roller.pack.rolls[command.roll]
    if gone := next((each for each in (roller, other) if each and each.combatant.out), None):
        return out_words(gone)
    if not spec.attack:
        return None
    if other and roller.combatant.group == other.combatant.group != "":
        return f"{roller.combatant.name} and {other.combatant.name} are both part of {roller.combatant.group}"
    deeds = [(key, each) for key, each in actions_of(roller).items() if each.roll == command.roll]
    if not deeds and any(each.roll == command.roll for each in roller.pack.actions.values()):
        return f"{spec.name} is not on {roller.combatant.name}'s list"
    tags = roll_tags(roller.pack, command).union(*(action_tags(key, each) for key, each in deeds))
    return objection(roller, other, tags, spec.name.lower())


def checked_odds(play: Play, command: Roll) -> tuple[Roll, Odds]:
    """The roll that is in fact made, and its odds. It is refused wherever the roll itself would be."""
    spec = play.pack.rolls[command.roll]
    if spec.attack and command.other in ("", command.who):
        raise Unreadable(f"{play.name(command.who)} needs someone else to attack")
    _keep_settings(play, command)
    if cause := roll_objection(command, play.sheet(command.who), play.sheet_if_present(command.other)):
        play.forbid(cause)
    roller = ""
    if spec.turned and holds(spec.turned.when, play.names(Scope(command.who, command.other))):
        options = command.options | {f"against-{command.roll}": 1}
        command = replace(command, who=command.other, roll=spec.turned.roll, other=command.who, options=options)
        roller = play.name(command.who)
    odds = work_out(command, play.sheet(command.who), play.sheet(command.other) if command.other else None)
    for key in command.spend:
        if all(each.spends != key for each in odds.modifiers):
            raise Refusal(f"{play.name(command.who)} has no {play.pack.conditions[key].name} to spend on this roll")
    return command, replace(odds, roller=roller)


def hides_number(pack: Pack, encounter: Encounter, command: Roll) -> bool:
    """Whether the number for a save that the GM calls for is kept from the players. With no source, it is."""
    spec, source = pack.rolls[command.roll], encounter.find(command.other)
    if spec.attack or spec.aimed:
        return False
    if source is None:
        return "save" in spec.tags and not pack.open_table
    return not is_open(pack, source.side)


def _keep_settings(play: Play, command: Roll) -> None:
    for key, field in roll_fields(play.pack).items():
        who = command.other if field.value.startswith("target_") else command.who
        if field.value and key in command.options and who:
            play.store(who, **{field.value.removeprefix("target_"): checked(field, command.options[key])})


def prepare(play: Play, asked: Roll) -> Attempt:
    """It is refused if the rules forbid it."""
    command, odds = checked_odds(play, asked)
    facts = option_facts(play.pack.roll_options, command.options)
    if hides_number(play.pack, play.encounter, command):
        facts[PRIVATE_NUMBER] = 1
    if play.pack.rolls[command.roll].deals:
        dice, kind = command.damage[0] if command.damage else ("", "")
        facts |= {"roll": command.roll, "dice": str(dice), "type": kind}
    title = title_of(play, command, asked.weapon if asked.who == command.who else "")
    return Attempt(command, odds, Scope(command.who, command.other, facts), title)


def refuse_early_reactions(pack: Pack, options: Iterable[str]) -> None:
    for option in (damage_options(pack)[key] for key in options):
        if option.action:
            raise Refusal(f"{option.name} comes after the hit. Attack without it, and then choose {option.name}")


def roll(play: Play, asked: Roll) -> str:
    attempt = prepare(play, asked)
    command, scope = attempt.command, attempt.scope
    spec = play.pack.rolls[command.roll]
    if command.damage:
        refuse_early_reactions(play.pack, command.damage_options)
    success: Effects = ()
    failure: Effects = ()
    if not spec.deals and (command.damage or (spec.attack and evaluate(spec.minimum_damage, play.names(scope)))):
        floor = int(evaluate(spec.minimum_damage, play.names(scope)))
        parts = tuple(harm_of(dice, kind) for dice, kind in command.damage)
        success = (Hurt(parts, command.damage_options, floor, on="target"),) if parts else ()
        first = parts[0].type if parts else ""
        failure = (Hurt((Harm(first, floor),), command.damage_options, on="target"),) if floor else ()
    after: Effects = ()
    if play.pack.rolls[asked.roll].attack:
        budget.pay_for_attack(play, asked.who)
        after = (acted(roll_tags(play.pack, asked), on_target=asked.who != command.who),)
    elif command.other:
        after = (acted({"forces-save"}, on_target=True),)
    ask_roll(play, attempt, success + after, failure + after)
    return f"{attempt.title} ({play.name(command.who)})"


def inflict(play: Play, command: Inflict) -> str:
    spec = play.pack.rolls[command.roll]
    row = next(each for each in spec.results if each.id == command.result)
    attacker = command.attacker or likely_attacker(play.encounter, command.who)
    for who in command.who:
        play.tell(Graded(f"{spec.name} on {play.name(who)}", row.label), attacker, about=who)
        play.run(row.effects, Scope(attacker, who))
        for each in work_out(Roll("", command.roll, who), play.rules.nobody, play.sheet(who)).modifiers:
            if each.note:
                play.tell(Uncounted(each.source, each.note), who, secret=True)
    if attacker:
        play.fire("action", Scope(attacker), {"attack"})
    return f"{row.label}: {listed(map(play.name, command.who))}"


def test(play: Play, effect: Test, scope: Scope, after: Effects = ()) -> None:
    """A roll that a rule calls for. An action passes on the GM's edge and what they chose to spend."""
    spec = play.pack.rolls[effect.roll]
    edge, bonus = (int(scope.facts.get(key, 0)) for key in ("edge", "bonus"))
    against = None if effect.against is None else int(evaluate(effect.against, play.names(scope)))
    other = scope.target if spec.attack or spec.aimed else ""
    command = Roll(scope.actor, effect.roll, other, bonus=bonus, edge=edge, against=against, spend=scope.spend)
    odds = work_out(command, play.sheet(scope.actor), play.sheet_if_present(other), scope.facts)
    title = title_of(play, command, effect.title)
    scope = replace(scope, facts={key: fact for key, fact in scope.facts.items() if key not in ("edge", "bonus")})
    success, failure = effect.success + after, effect.failure + after
    if effect.against and any(name.startswith("target_") for name in names_in(effect.against)):
        target = play.encounter.find(scope.target)
        if target and not is_open(play.pack, target.side):
            scope = replace(scope, facts=scope.facts | {PRIVATE_NUMBER: 1})
    attempt = Attempt(command, odds, scope, title)
    if effect.versus:
        ask_contest(play, attempt, effect.versus, success, failure)
    elif not spec.goals and not spec.degrees and against is None:
        ask_total(play, attempt, success)
    else:
        ask_roll(play, attempt, success, failure)
