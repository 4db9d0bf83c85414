"""From a roll's odds to the prompt that asks for it, and what players are told of that."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, Pool
from tablecompanion.core.base.formula import holds
from tablecompanion.core.derived.degrees import ALWAYS, SUCCESSES
from tablecompanion.core.derived.odds import Modifier, Odds, roll_tags, work_out
from tablecompanion.core.derived.reasons import reasons_for_players
from tablecompanion.core.derived.secrets import as_known, is_open, secret_ids
from tablecompanion.core.fight import story
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import CONTESTED, ONWARD, RANK, ask, cue, dice_words
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.effects import Clear, Effect, Hurt
from tablecompanion.core.model.happenings import FailedOutright, Graded
from tablecompanion.core.model.state import Cue, Outcome, Prompt, Scope

Effects = tuple[Effect, ...]

PRIVATE_NUMBER = "private_number"
"""The fact that keeps a roll's number from the players."""


class Title(Struct, frozen=True):
    """A roll's title. Its target's name is held apart, as players may know the target by another."""

    words: str
    target: str = ""

    def __str__(self) -> str:
        return f"{self.words} {self.target}" if self.target else self.words


class Attempt(Struct, frozen=True):
    """A roll that is about to be asked for. `marks` are those that it would end."""

    command: Roll
    odds: Odds
    scope: Scope
    title: Title
    marks: tuple[str, ...] = ()


def title_of(play: Play, command: Roll, name: str = "") -> Title:
    spec = play.pack.rolls[command.roll]
    if command.other and (spec.attack or spec.aimed):
        return Title(f"{name or spec.name} {spec.preposition}", play.name(command.other))
    if not spec.listed or "save" in spec.tags:
        return Title(name or spec.name)
    return Title(name or f"{spec.name} {play.pack.dice.save if command.other else 'check'}")


def ask_total(play: Play, attempt: Attempt, effects: Effects) -> None:
    """A roll with no number to meet, such as initiative."""
    odds = attempt.odds
    prompt = Prompt(
        "",
        RANK if attempt.command.roll == play.pack.rank_roll else "check",
        str(attempt.title),
        attempt.scope,
        outcomes=(_any_total("rolled", odds, _spending(odds) + effects),),
        reading=odds.reading,
        dice=odds.dice,
        detail=dice_words(odds.dice),
        reasons=tuple(odds.reasons),
        cue=_cue(play, attempt, _as_players_see(play, attempt)),
    )
    ask(play, prompt)


def _any_total(key: str, odds: Odds, effects: Effects = ()) -> Outcome:
    return Outcome(key, low=-ANY, high=ANY, effects=effects, when=ALWAYS if odds.reading else "")


def ask_roll(play: Play, attempt: Attempt, success: Effects, failure: Effects, critical: Effects | None = None) -> None:
    """A roll that has no dice, or that fails outright, is settled at once.

    Unless told its `critical` effects, a critical hit has those of a success with the damage made critical.
    """
    command, odds, scope, title = attempt.command, attempt.odds, attempt.scope, str(attempt.title)
    spec = play.pack.rolls[command.roll]
    fails = _fails_outright(play, odds, command.who, title)
    if odds.ladder:
        row = next(each for each in spec.results if each.id == odds.result)
        play.tell(Graded(title, row.label, odds.bonus, odds.against), command.who, about=command.other)
        story.reveal_bids(play, command.who, command.options)
        play.run(_spending(odds) + row.effects + spec.success + failure, scope)
        return
    if fails:
        play.run(_spending(odds) + spec.failure + failure, scope)
        return
    make_outcomes = _own_outcomes if odds.reading else _outcomes
    outcomes = make_outcomes(play, attempt, success, failure, success if critical is None else critical)
    further = [Outcome(r.id, r.label, r.text, effects=_spending(odds) + r.effects + failure) for r in spec.outcomes]
    detail = f"{dice_words(odds.dice)} {odds.aim_words}".strip()
    if not spec.attack and spec.name not in title:
        detail = f"{spec.name}, {detail}"
    known = _as_players_see(play, attempt)
    if _always_crits(odds) and not _always_crits(known):
        scope = replace(scope, facts=scope.facts | {story.SECRET_CRITS: 1})
    prompt = Prompt(
        "",
        "attack" if spec.attack else "check",
        title,
        scope,
        outcomes=(*outcomes, *further),
        dice=odds.dice,
        against=odds.against if odds.has_goal else None,
        reading=odds.reading,
        detail=detail,
        reasons=tuple(odds.reasons),
        cue=_cue(play, attempt, known, _public_number(play, attempt, known)),
        stands_while=spec.stands_while,
        spendable=_spendable(odds),
        marks=attempt.marks,
    )
    if odds.flip:
        hit = next((each for each in reversed(outcomes) if each.result in SUCCESSES), outcomes[0])
        gate = _gate(prompt, odds.flip, hit=hit, miss=_bare_miss(outcomes, odds, spec.failure + failure))
        # Players who do not know of the flip are told only of the roll itself.
        prompt = replace(gate, cue=_gate_cue(play, attempt, gate, known) if known.flip else prompt.cue)
    ask(play, prompt)


def _outcomes(play: Play, attempt: Attempt, success: Effects, failure: Effects, critical: Effects) -> list[Outcome]:
    """From the best down: a crit if there can be one, then success and failure."""
    spec, odds = play.pack.rolls[attempt.command.roll], attempt.odds
    success, failure = _spending(odds) + spec.success + success, _spending(odds) + spec.failure + failure
    win, lose = ("hit", "miss") if spec.attack else ("pass", "fail")
    won = Outcome(win, win.capitalize(), low=odds.against, high=ANY, effects=success)
    lost = Outcome(lose, lose.capitalize(), low=-ANY, high=odds.against - 1, effects=failure, natural=spec.natural_miss)
    if not (spec.crit_at or spec.natural_crit) or not holds(spec.crit_when, play.names(attempt.scope)):
        return [won, lost]
    critical = _spending(odds) + spec.success + critical
    critical = tuple(replace(each, critical=True) if isinstance(each, Hurt) else each for each in critical)
    crit = Outcome("crit", "Crit", effects=critical, natural=spec.natural_crit)
    if spec.crit_at:
        crit_at = max(spec.crit_at, odds.against)
        crit = replace(crit, low=crit_at, high=ANY)
        won = replace(won, high=crit_at - 1)
    if _always_crits(odds):
        won = replace(won, effects=critical)
    return [crit, won, lost]


def _own_outcomes(play: Play, attempt: Attempt, success: Effects, failure: Effects, critical: Effects) -> list[Outcome]:
    """What an outcome does itself comes before what any success or failure does."""
    spec, odds = play.pack.rolls[attempt.command.roll], attempt.odds
    critical = tuple(
        replace(each, critical=True) if isinstance(each, Hurt) else each for each in spec.success + critical
    )
    success = critical if _always_crits(odds) and spec.attack else spec.success + success
    usual = {"crit": critical, "hit": success, "pass": success}
    return [
        replace(each, effects=_spending(odds) + each.effects + usual.get(each.result, spec.failure + failure))
        for each in odds.outcomes
    ]


def _bare_miss(outcomes: list[Outcome], odds: Odds, failure: Effects) -> Outcome:
    """A roll that is never made has none of its own outcomes, the worst of which may be a fumble."""
    if odds.reading is None:
        return outcomes[-1]
    return Outcome("miss", "Miss", effects=_spending(odds) + failure)


def _always_crits(odds: Odds) -> bool:
    return any(each.crits for each in odds.counted)


def _gate(prompt: Prompt, flip: Modifier, hit: Outcome, miss: Outcome) -> Prompt:
    """The die that comes before a roll, and can make it miss outright."""
    sides = flip.miss_one_in
    outcomes = (
        Outcome(ONWARD, "Roll the attack", low=2, high=sides),
        replace(hit, low=None, high=None),
        replace(miss, low=1, high=1, natural=0),
    )
    detail = f"{flip.source}: on a d{sides}, 1 misses outright"
    dice = Dice((Pool(1, sides),))
    gate = Prompt("", prompt.kind, prompt.title, prompt.scope, outcomes, dice=dice, detail=detail, follows=prompt)
    return replace(gate, spendable=prompt.spendable)


def ask_contest(play: Play, attempt: Attempt, versus: str, success: Effects, failure: Effects) -> None:
    """The initiator rolls, and then the defender must beat that total. Either prompt takes the result in a click."""
    odds, scope, title = attempt.odds, attempt.scope, str(attempt.title)
    defence = work_out(Roll(scope.target, versus), play.sheet(scope.target), None)
    spent = _spending(odds) + tuple(replace(each, on="target") for each in _spending(defence))
    success, failure = spent + success, spent + failure
    for who, own, result in ((scope.actor, odds, failure), (scope.target, defence, success)):
        if _fails_outright(play, own, who, title):
            play.run(result, scope)
            return
    defender, mine, theirs = play.name(scope.target), play.pack.rolls[attempt.command.roll], play.pack.rolls[versus]
    results = (
        Outcome("pass", f"{play.name(scope.actor)} wins", effects=success),
        Outcome("fail", f"{defender} wins", effects=failure),
    )
    reply = Prompt(
        "",
        "check",
        title,
        scope,
        outcomes=results,
        dice=defence.dice,
        reading=defence.reading,
        detail=f"{defender} rolls {theirs.name}, {dice_words(defence.dice)}",
        reasons=tuple(defence.reasons),
        audience="gm",
        roller=scope.target,
    )
    prompt = Prompt(
        "",
        "check",
        title,
        scope,
        outcomes=(*results, _any_total(CONTESTED, odds)),
        reading=odds.reading,
        dice=odds.dice,
        detail=f"{mine.name}, {dice_words(odds.dice)}, contested by {defender}'s {theirs.name}",
        reasons=tuple(odds.reasons),
        follows=reply,
        spendable=_spendable(odds),
        cue=_cue(play, attempt, _as_players_see(play, attempt)),
    )
    ask(play, prompt)


def _spendable(odds: Odds) -> tuple[str, ...]:
    return tuple(each.spends for each in odds.modifiers if each.optional and each.spends)


def _spending(odds: Odds) -> Effects:
    return tuple(
        Clear((each.spends,), count=1, on="self" if each.mine else "target") for each in odds.counted if each.spends
    )


def _fails_outright(play: Play, odds: Odds, who: str, title: str) -> bool:
    if odds.failure:
        play.tell(FailedOutright(title, odds.failure.source), who)
    return odds.failure is not None


def _cue(play: Play, attempt: Attempt, known: Odds, needs: int | None = None) -> Cue:
    command = attempt.command
    made = cue(play, attempt.title.words, attempt.scope, known.dice, needs, about=bool(attempt.title.target))
    if known.reading:
        made = replace(made, faces=() if known.reading.takes_total else tuple(known.dice.sides))
    if known.under:
        made = replace(made, dice=f"{made.dice}, {'low' if needs is None else f'{needs} or under'}", needs=None)
    if play.audience(command.who) != "all":
        return made
    parties = [play.get(who).public_name for who in (command.who, command.other) if who]
    veiled = _gist(known) != _gist(attempt.odds)
    return replace(made, reasons=reasons_for_players(play.pack, known.modifiers, *parties), veiled=veiled)


def _gist(odds: Odds) -> object:
    return odds.reading or odds.dice, odds.against, odds.flip and odds.flip.miss_one_in, _always_crits(odds)


def _gate_cue(play: Play, attempt: Attempt, gate: Prompt, known: Odds) -> Cue:
    made = cue(play, attempt.title.words, attempt.scope, gate.dice, about=bool(attempt.title.target))
    flips = [each for each in known.modifiers if each.miss_one_in]
    return replace(made, reasons=reasons_for_players(play.pack, flips))


def _as_players_see(play: Play, attempt: Attempt) -> Odds:
    secret, command = secret_ids(play.encounter), attempt.command
    parties = [play.get(who) for who in (command.who, command.other) if who]
    known = [as_known(each, secret) for each in parties]
    if known == parties:
        return attempt.odds
    other = play.rules.sheet(known[1]) if command.other else None
    return work_out(command, play.rules.sheet(known[0]), other, attempt.scope.facts)


def _public_number(play: Play, attempt: Attempt, known: Odds) -> int | None:
    """The number to meet, unless it would give away a statistic of the other party's."""
    command = attempt.command
    if not known.has_goal:
        return None
    if command.public:
        return known.against
    if attempt.scope.facts.get(PRIVATE_NUMBER):
        return None
    if command.other and not is_open(play.pack, play.get(command.other).side):
        spec, tags = play.pack.rolls[command.roll], roll_tags(play.pack, command)
        changes = (*spec.modifiers, *play.pack.everyone.rolls)
        private = any(change.private and tags.intersection(change.tags) for change in changes)
        if private or command.against is not None or any(goal.value for goal in spec.goals):
            return None
    return known.against
