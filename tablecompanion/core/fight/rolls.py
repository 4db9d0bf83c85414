"""Attacks, checks, saves and contests: from the odds to a prompt."""

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.formula import evaluate, holds, names_in
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.inference import likely_attacker
from tablecompanion.core.derived.odds import Odds, roll_fields, roll_tags, work_out
from tablecompanion.core.derived.own_actions import actions_of
from tablecompanion.core.derived.permissions import action_tags, objection, out_words
from tablecompanion.core.derived.secrets import as_known, is_open, secret_ids
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ANY, CONTESTED, ONWARD, RANK, ask, cue, dice_words
from tablecompanion.core.model.commands import Inflict, Roll
from tablecompanion.core.model.effects import Clear, Effect, Harm, Hurt, RunProcedure, Test
from tablecompanion.core.model.fields import checked, option_facts
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Encounter, Outcome, Prompt, Scope

Effects = tuple[Effect, ...]

PRIVATE_NUMBER = "private_number"
"""The fact that keeps a roll's number from the players."""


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


def roll(play: Play, asked: Roll) -> str:
    command, odds = checked_odds(play, asked)
    spec = play.pack.rolls[command.roll]
    scope = Scope(command.who, command.other, option_facts(play.pack.roll_options, command.options))
    for option in (damage_options(play.pack)[key] for key in command.damage_options if command.damage):
        if option.action:
            raise Refusal(f"{option.name} comes after the hit. Attack without damage, then deal it with {option.name}")
    if hides_number(play.pack, play.encounter, command):
        scope = replace(scope, facts=scope.facts | {PRIVATE_NUMBER: 1})
    success: Effects = ()
    failure: Effects = ()
    if spec.deals:
        dice, kind = command.damage[0] if command.damage else ("", "")
        scope = replace(scope, facts=scope.facts | {"roll": command.roll, "dice": str(dice), "type": kind})
    elif command.damage or (spec.attack and evaluate(spec.minimum_damage, play.names(scope))):
        floor = int(evaluate(spec.minimum_damage, play.names(scope)))
        parts = tuple(
            Harm(kind, 0, str(dice)) if dice.pools else Harm(kind, dice.flat) for dice, kind in command.damage
        )
        success = (Hurt(parts, command.damage_options, floor, on="target"),) if parts else ()
        first = parts[0].type if parts else ""
        failure = (Hurt((Harm(first, floor),), command.damage_options, on="target"),) if floor else ()
    after: Effects = ()
    if play.pack.rolls[asked.roll].attack:
        after = (acted(roll_tags(play.pack, asked), on_target=asked.who != command.who),)
    elif command.other:
        after = (acted({"forces-save"}, on_target=True),)
    title = _title(play, command, asked.weapon if asked.who == command.who else "")
    _prompt(play, command, odds, scope, title, success + after, failure + after)
    return f"{title} ({play.name(command.who)})"


def inflict(play: Play, command: Inflict) -> str:
    spec = play.pack.rolls[command.roll]
    row = next(each for each in spec.results if each.id == command.result)
    attacker = command.attacker or likely_attacker(play.encounter, command.who)
    for who in command.who:
        play.tell("result", attacker, about=who, title=f"{spec.name} on {play.name(who)}", outcome=row.label)
        play.run(row.effects, Scope(attacker, who))
        for each in work_out(Roll("", command.roll, who), play.rules.nobody, play.sheet(who)).modifiers:
            if each.note:
                play.tell("reminder", who, secret=True, text=f"{each.source}: did you count {each.note}?")
    if attacker:
        play.fire("action", Scope(attacker), {"attack"})
    return f"{row.label}: {listed(map(play.name, command.who))}"


def _title(play: Play, command: Roll, name: str = "") -> str:
    spec = play.pack.rolls[command.roll]
    if command.other and (spec.attack or spec.aimed):
        return f"{name or spec.name} {spec.preposition} {play.name(command.other)}"
    if not spec.listed or "save" in spec.tags:
        return name or spec.name
    return name or f"{spec.name} {play.pack.dice.save if command.other else 'check'}"


def test(play: Play, effect: Test, scope: Scope, after: Effects = ()) -> None:
    """A roll that a rule calls for. An action passes on the GM's edge and what they chose to spend."""
    spec = play.pack.rolls[effect.roll]
    edge, bonus = (int(scope.facts.get(key, 0)) for key in ("edge", "bonus"))
    spend = tuple(str(scope.facts.get("spend", "")).split())
    against = None if effect.against is None else int(evaluate(effect.against, play.names(scope)))
    other = scope.target if spec.attack or spec.aimed else ""
    command = Roll(scope.actor, effect.roll, other, bonus, edge, against, spend=spend)
    odds = work_out(command, play.sheet(scope.actor), play.sheet_if_present(other), scope.facts)
    title = _title(play, command, effect.title)
    scope = replace(scope, facts={key: fact for key, fact in scope.facts.items() if key not in ("edge", "bonus")})
    success, failure = effect.success + after, effect.failure + after
    if effect.against and any(name.startswith("target_") for name in names_in(effect.against)):
        target = play.encounter.find(scope.target)
        if target and not is_open(play.pack, target.side):
            scope = replace(scope, facts=scope.facts | {PRIVATE_NUMBER: 1})
    if effect.versus:
        _contest(play, command, effect.versus, odds, scope, title, success, failure)
    elif not spec.goals and against is None:
        outcome = Outcome("rolled", low=-ANY, high=ANY, effects=_spending(odds) + success)
        kind, detail = RANK if effect.roll == play.pack.rank_roll else "check", dice_words(odds.dice)
        ask(play, Prompt("", kind, title, scope, (outcome,), odds.dice, detail=detail, reasons=tuple(odds.reasons)))
    else:
        _prompt(play, command, odds, scope, title, success, failure)


def _spending(odds: Odds) -> Effects:
    return tuple(
        Clear((each.spends,), count=1, on="self" if each.mine else "target") for each in odds.counted if each.spends
    )


def _fails_outright(play: Play, odds: Odds, who: str, title: str) -> bool:
    if odds.failure:
        play.tell("auto-failed", who, title=title, cause=odds.failure.source)
    return odds.failure is not None


def _prompt(
    play: Play, command: Roll, odds: Odds, scope: Scope, title: str, success: Effects, failure: Effects
) -> None:
    spec = play.pack.rolls[command.roll]
    if odds.ladder:
        row = next(each for each in spec.results if each.id == odds.result)
        _fails_outright(play, odds, command.who, title)
        play.tell(
            "result",
            command.who,
            about=command.other,
            title=title,
            score=odds.bonus,
            against=odds.against,
            outcome=row.label,
        )
        play.run(_spending(odds) + row.effects + spec.success + failure, scope)
        return
    further = [Outcome(r.id, r.label, r.text, effects=_spending(odds) + r.effects + failure) for r in spec.outcomes]
    success, failure = _spending(odds) + spec.success + success, _spending(odds) + spec.failure + failure
    if _fails_outright(play, odds, command.who, title):
        play.run(failure, scope)
        return
    win, lose = ("hit", "miss") if spec.attack else ("pass", "fail")
    outcomes = [
        Outcome(win, win.capitalize(), low=odds.against, high=ANY, effects=success),
        Outcome(lose, lose.capitalize(), low=-ANY, high=odds.against - 1, effects=failure),
    ]
    outcomes[1] = replace(outcomes[1], natural=spec.natural_miss)
    if (spec.crit_at or spec.natural_crit) and holds(spec.crit_when, play.names(scope)):
        critical = tuple(replace(each, critical=True) if isinstance(each, Hurt) else each for each in success)
        crit = Outcome("crit", "Crit", effects=critical, natural=spec.natural_crit)
        if spec.crit_at:
            crit_at = max(spec.crit_at, odds.against)
            crit, outcomes[0] = replace(crit, low=crit_at, high=ANY), replace(outcomes[0], high=crit_at - 1)
        if any(each.crits for each in odds.counted):
            outcomes[0] = replace(outcomes[0], effects=critical)
        outcomes.insert(0, crit)
    kind = "attack" if spec.attack else "check"
    named = spec.attack or spec.name in title
    detail = f"{'' if named else f'{spec.name}, '}{dice_words(odds.dice)} against {odds.goal_words}"
    prompt = Prompt(
        "", kind, title, scope, (*outcomes, *further), odds.dice, 1, odds.against, detail, tuple(odds.reasons)
    )
    prompt = replace(prompt, stands_while=spec.stands_while)
    known = _as_players_see(play, command, scope)
    prompt = replace(prompt, cue=cue(play, title, scope, known.dice, _public_number(play, command, scope, known)))
    if flip := odds.flip:
        sides = flip.miss_one_in
        gate = (
            Outcome(ONWARD, "Roll the attack", low=2, high=sides),
            replace(outcomes[-2], low=None, high=None),
            replace(outcomes[-1], low=1, high=1, natural=0),
        )
        detail = f"{flip.source}: on a d{sides}, 1 misses outright"
        prompt = Prompt("", kind, title, scope, gate, Dice((Pool(1, sides),)), detail=detail, follows=prompt)
        prompt = prompt if known.flip else replace(prompt, cue=prompt.follows and prompt.follows.cue)
    ask(play, prompt)


def _as_players_see(play: Play, command: Roll, scope: Scope) -> Odds:
    secret = secret_ids(play.encounter)
    roller, *other = (play.rules.sheet(as_known(play.get(who), secret)) for who in (command.who, command.other) if who)
    return work_out(command, roller, next(iter(other), None), scope.facts)


def _public_number(play: Play, command: Roll, scope: Scope, odds: Odds) -> int | None:
    """The number to meet, unless it would give away a statistic of the other party's."""
    if command.public:
        return odds.against
    if scope.facts.get(PRIVATE_NUMBER):
        return None
    if command.other and not is_open(play.pack, play.get(command.other).side):
        spec, tags = play.pack.rolls[command.roll], roll_tags(play.pack, command)
        changes = (*spec.modifiers, *play.pack.everyone.rolls)
        private = any(change.private and tags.intersection(change.tags) for change in changes)
        if private or command.against is not None or any(goal.value for goal in spec.goals):
            return None
    return odds.against


def _contest(
    play: Play, command: Roll, versus: str, odds: Odds, scope: Scope, title: str, success: Effects, failure: Effects
) -> None:
    """The initiator rolls, and then the defender must beat that total. Either prompt takes the result in a click."""
    defence = work_out(Roll(scope.target, versus), play.sheet(scope.target), None)
    theirs = tuple(replace(each, on="target") for each in _spending(defence))
    success, failure = _spending(odds) + theirs + success, _spending(odds) + theirs + failure
    for who, own, result in ((scope.actor, odds, failure), (scope.target, defence, success)):
        if _fails_outright(play, own, who, title):
            play.run(result, scope)
            return
    results = (
        Outcome("pass", f"{play.name(scope.actor)} wins", effects=success),
        Outcome("fail", f"{play.name(scope.target)} wins", effects=failure),
    )
    detail = f"{play.name(scope.target)} rolls {play.pack.rolls[versus].name}, {dice_words(defence.dice)}"
    reply = Prompt(
        "", "check", title, scope, results, defence.dice, detail=detail, reasons=tuple(defence.reasons), audience="gm"
    )
    outcomes = (*results, Outcome(CONTESTED, low=-ANY, high=ANY))
    mine, other = (play.pack.rolls[key].name for key in (command.roll, versus))
    detail = f"{mine}, {dice_words(odds.dice)}, contested by {play.name(scope.target)}'s {other}"
    prompt = Prompt("", "check", title, scope, outcomes, odds.dice, 1, None, detail, tuple(odds.reasons), reply)
    ask(play, replace(prompt, cue=cue(play, title, scope, _as_players_see(play, command, scope).dice)))
