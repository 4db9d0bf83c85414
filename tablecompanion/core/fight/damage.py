"""Damage through the pack's stages, and healing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Dice, Pool, parse_dice
from tablecompanion.core.base.formula import evaluate, fill, holds, identifier
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.permissions import out_words
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import last_hits, story
from tablecompanion.core.fight.answers import ANY
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask, cue, dice_words
from tablecompanion.core.model.commands import Heal
from tablecompanion.core.model.effects import Harm, Hurt
from tablecompanion.core.model.event_parts import DamagePart, DamageStep
from tablecompanion.core.model.fields import EVERYTHING
from tablecompanion.core.model.happenings import (
    DamageDelegated,
    Healed,
    HealingDelegated,
    Rolled,
    TookDamage,
    TookDamageElsewhere,
)
from tablecompanion.core.model.pack import DamageChange, DamageOption, Pack, Stage
from tablecompanion.core.model.state import Blow, Facts, Outcome, Prompt, Scope

FINAL = DamageOption(
    name="No modifiers",
    text="The amount is already worked out: no doubling and no reductions",
    skips=("immunity", "half", "multiply", "armor", "resistance", "critical", "weakness", "thresholds"),
)


def damage_options(pack: Pack) -> dict[str, DamageOption]:
    return pack.damage.options | {"final": FINAL} if pack.damage.types else {}


Amounts = list[tuple[int, str]]
Skipping = Literal["armor-skipped", "resistance-skipped"]


@dataclass
class _Part:
    """One amount on its way from what was `dealt` to what is taken."""

    dealt: int
    dealt_type: str
    amount: int
    type: str
    steps: list[DamageStep] = field(default_factory=list)
    immune: bool = False
    absorbed: int = 0

    def becomes(self, amount: int, why: DamageStep) -> None:
        self.amount = amount
        self.steps.append(why)

    def as_logged(self) -> DamagePart:
        return DamagePart(self.dealt, self.dealt_type, self.amount, self.type, tuple(self.steps))


class _Stages:
    """One source's damage on its way through the stages. Each stage is the method of its name."""

    def __init__(self, sheet: Sheet, blow: Blow) -> None:
        self.sheet, self.spec, self.unresisted = sheet, sheet.pack.damage, blow.unresisted
        amounts, options, fields = blow.amounts, blow.options, blow.fields
        self.pierce = int(fields.get(identifier(self.spec.pierce), 0))
        self.is_critical = bool(fields.get("critical"))
        self.options = [damage_options(sheet.pack)[key] for key in options]
        self.changes = [(change, traits.name) for traits, _ in sheet.traits() for change in traits.damage]
        self.parts = [_Part(dealt=amount, dealt_type=kind, amount=amount, type=kind) for amount, kind in amounts]
        for part in self.parts:
            kind = self.spec.types[part.type]
            unaffected = part.type in sheet.words(self.spec.immune)
            if kind.becomes and not unaffected and holds(kind.becomes_when, sheet.names):
                part.steps = [DamageStep("converted", kind.becomes)]
                part.type = kind.becomes
            for _ in range(blow.halvings if part.amount else 0):
                part.becomes(self._halved(part), DamageStep("halved"))
        for stage in self.spec.stages:
            getattr(self, stage)()
        if fields.get("least") and not any(part.amount or part.immune for part in self.parts):
            self.parts[0].becomes(int(fields["least"]), DamageStep("raised", number=int(fields["least"])))

    def _changes(self, part: _Part) -> list[tuple[DamageChange, str]]:
        return [(change, name) for change, name in self.changes if not change.types or part.type in change.types]

    def _reaching(self, stage: Stage, parts: Iterable[_Part], skipping: Skipping | None = None) -> list[_Part]:
        """The parts that a stage applies to. `skipping` is the step to note on those that get past it."""
        reaching = []
        for part in parts:
            if not part.amount or stage in self.spec.types[part.type].skips:
                continue
            skippers = [option.name for option in self.options if stage in option.skips]
            skippers += [name for change, name in self._changes(part) if stage in change.skips]
            if stage == "resistance" and part.dealt_type in self.unresisted:
                skippers.append("it passes resistance")
            if not skippers:
                reaching.append(part)
            elif skipping and FINAL not in self.options:
                part.steps.append(DamageStep(skipping, skippers[0]))
        return reaching

    def _resistance_of(self, part: _Part) -> str:
        if not {part.type, EVERYTHING}.isdisjoint(self.sheet.words(self.spec.resist)):
            return "resistance"
        return next((name for change, name in self._changes(part) if change.resist), "")

    def _halved(self, part: _Part) -> int:
        return (part.amount + (self.spec.rounding == "up")) // 2

    def immunity(self) -> None:
        for part in self._reaching("immunity", self.parts):
            if part.type in self.sheet.words(self.spec.immune):
                part.immune = True
                part.becomes(0, DamageStep("immune"))

    def half(self) -> None:
        if any(option.halves for option in self.options):
            for part in self._reaching("half", self.parts):
                part.becomes(self._halved(part), DamageStep("halved"))

    def multiply(self) -> None:
        for part in self._reaching("multiply", self.parts):
            if part.type in self.sheet.words(self.spec.vulnerable):
                part.becomes(part.amount * 2, DamageStep("vulnerable"))
            for change, name in self._changes(part):
                if change.multiply != 1:
                    part.becomes(part.amount * change.multiply, DamageStep("multiplied", name, change.multiply))

    def critical(self) -> None:
        if self.is_critical:
            for part in self._reaching("critical", self.parts):
                part.becomes(part.amount * 2, DamageStep("multiplied", "the critical hit", 2))

    def weakness(self) -> None:
        for part in self._reaching("weakness", self.parts):
            amounts = [(self.sheet.read(change.add), name) for change, name in self._changes(part)]
            for amount, name in (max([(0, ""), *amounts]), min([(0, ""), *amounts])):
                if amount:
                    cause = name or ("weakness" if amount > 0 else "resistance")
                    part.becomes(max(0, part.amount + amount), DamageStep("added", cause, amount))

    def thresholds(self) -> None:
        """A blow is measured whole, and all that it marks goes to its first part."""
        parts = self._reaching("thresholds", self.parts)
        whole = sum(part.amount for part in parts)
        marks = 1 + sum(whole >= self.sheet.number(key) > 0 for key in self.spec.thresholds)
        for part in parts:
            own = marks if part is parts[0] else 0
            part.becomes(own, DamageStep("thresholds", number=own))

    def armor(self) -> None:
        """Unless blows are separate, armor counts once, and goes first where it does most good."""
        left = int(self.sheet.number(self.spec.armor)) - self.pierce
        parts = self._reaching("armor", self.parts, "armor-skipped") if left > 0 else []
        for part in sorted(parts, key=lambda part: bool(self._resistance_of(part))):
            if used := min(left, part.amount):
                part.becomes(part.amount - used, DamageStep("armor", number=used))
                left -= 0 if self.spec.separate else used

    def resistance(self) -> None:
        for part in self._reaching("resistance", filter(self._resistance_of, self.parts), "resistance-skipped"):
            part.becomes(self._halved(part), DamageStep("resisted", self._resistance_of(part)))

    def shield(self) -> None:
        left = int(self.sheet.number(self.spec.shield))
        for part in self._reaching("shield", self.parts):
            if absorbed := min(left, part.amount):
                part.absorbed = absorbed
                part.steps.append(DamageStep("absorbed", self.sheet.pack.values[self.spec.shield].name, absorbed))
                left -= absorbed


def deal(
    play: Play,
    who: str,
    amounts: Amounts,
    options: Iterable[str] = (),
    source: str = "",
    marks: bool = True,
    fields: Facts | None = None,
) -> None:
    strike(play, who, Blow(tuple(amounts), tuple(options), source, marks, fields or {}))


def would_take(sheet: Sheet, blow: Blow) -> tuple[DamagePart, ...]:
    return tuple(part.as_logged() for part in _Stages(sheet, blow).parts)


def strike(play: Play, who: str, blow: Blow) -> int:
    """Return what was taken. Its `fields` reach the `damaged` triggers, and `least` gets past every reduction."""
    sheet = play.sheet(who)
    parts = _Stages(sheet, blow).parts
    taken = [(part.amount, part.type) for part in parts]
    logged = tuple(part.as_logged() for part in parts)
    hit, line = last_hits.about_to_land(play, who, blow), len(play.events)
    credit = story.struck(play, who, blow, logged)
    with play.reversible(who, f"{amount_words(taken)} to {sheet.combatant.name}"):
        if sheet.combatant.player_tracked:
            play.tell(TookDamageElsewhere(logged), who)
            facts: Facts = {"untracked": 1}
        else:
            play.tell(TookDamage(logged), who)
            facts = blow.fields | _land(play, sheet, parts, blow.marks)
            for kind in {kind for _, kind in blow.amounts}:
                facts[f"raw_{identifier(kind)}"] = sum(amount for amount, each in blow.amounts if each == kind)
        if not sheet.combatant.out and not all(part.immune for part in parts):
            play.fire("damaged", Scope(who, blow.source, facts | {"own": int(blow.source == who)}))
    total = sum(amount for amount, _ in taken)
    reversal = play.events[line].reversal
    if credit:
        story.note_close_call(play, credit)
    if reversal:
        play.events[line] = replace(play.events[line], reversal=replace(reversal, credit=credit))
    if hit and total:
        last_hits.keep(play, replace(hit, reversal=reversal.id if reversal else "", credit=credit))
    return total


def _land(play: Play, sheet: Sheet, parts: list[_Part], marks: bool) -> Facts:
    """Move the tracks. A track that counts down stops at 0, and what is left over is the `overflow`."""
    spec = play.pack.damage
    shifts: dict[str, int] = {}
    facts = {
        "taken": sum(part.amount for part in parts),
        "dealt": 0,
        "overflow": 0,
        "largest": max(part.amount - part.absorbed for part in parts),
    }
    for part in parts:
        kind, landed = spec.types[part.type], part.amount - part.absorbed
        moves = [(kind.into, landed if play.pack.track_of(kind.into).fills else -landed), (spec.shield, -part.absorbed)]
        for value, shift in [*moves, (kind.marks, part.amount if marks else 0)]:
            if value and shift:
                shifts[value] = shifts.get(value, 0) + shift
        for fact in ("dealt", f"dealt_{identifier(kind.into)}"):
            facts[fact] = facts.get(fact, 0) + landed
    for value, shift in shifts.items():
        new = int(sheet.number(value)) + shift
        facts["overflow"] += max(0, -new)
        play.store(sheet.combatant.id, **{value: max(0, min(new, 10 * limits.NUMBER))})
    return dict(facts)


def critical_dice(pack: Pack, dice: Dice) -> Dice:
    if pack.dice.crit == "plain":
        return dice
    kept = 2 if pack.dice.crit == "twice" else 1
    return Dice(tuple(Pool(2 * each.count, each.sides, kept * each.kept, each.sign) for each in dice.pools), dice.flat)


def hurt(play: Play, effect: Hurt, scope: Scope, victim: str) -> None:
    """Damage from a rule. Each part with dice is asked for in turn, and then all of it lands as one blow."""
    names = play.names(scope)
    need_tracks(play.pack)
    parts = [replace(part, amount=int(evaluate(part.amount, names))) for part in effect.parts or (Harm(),)]
    for index, part in enumerate(parts):
        if not part.dice:
            continue
        dice = parse_dice(fill(part.dice, names))
        dice = plain = Dice(dice.pools, dice.flat + int(part.amount))
        if effect.critical:
            dice = critical_dice(play.pack, dice)
        if play.get(victim).player_tracked and victim == scope.actor:
            play.tell(DamageDelegated(dice, part.type), victim)
            return
        parts[index] = Harm(part.type, "total")
        outcome = Outcome("rolled", low=-ANY, high=ANY, effects=(replace(effect, parts=tuple(parts), when=""),))
        title, shown = _damage_titles(play, effect, scope, victim, part.type)
        told = cue(play, shown, scope, dice, about=victim == scope.target)
        if effect.critical and story.is_secret_crit(play, scope):
            _, shown = _damage_titles(play, replace(effect, critical=False), scope, victim, part.type)
            told = replace(cue(play, shown, scope, plain, about=victim == scope.target), veiled=True)
        ask(play, Prompt("", "damage", title, scope, (outcome,), dice=dice, detail=dice_words(dice), cue=told))
        return
    amounts = merged(play.pack, [(int(part.amount), part.type) for part in parts])
    short = int(evaluate(effect.at_least, names)) - sum(amount for amount, _ in amounts)
    amounts[0] = (amounts[0][0] + max(0, short), amounts[0][1])
    deal(play, victim, amounts, effect.options, scope.actor, effect.marks, {"critical": int(effect.critical)})


def _damage_titles(play: Play, effect: Hurt, scope: Scope, victim: str, kind: str) -> tuple[str, str]:
    """A damage roll's title for the GM, and for the players one that names nobody."""
    what = kind.capitalize() or "Damage"
    title = f"{what} to {play.name(victim)}"
    if effect.critical:
        title += ", critical"
        what = f"Critical {what.lower()}"
    cause = f" ({scope.facts['condition']})" if "condition" in scope.facts else ""
    return title + cause, f"{what}{cause} to" if victim == scope.target else f"{what}{cause}"


def _by_type(amounts: Amounts) -> dict[str, list[int]]:
    grouped: dict[str, list[int]] = {}
    for amount, kind in amounts:
        grouped.setdefault(kind, []).append(amount)
    return grouped


def merged(pack: Pack, parts: Iterable[tuple[int, str]]) -> Amounts:
    amounts = [(max(0, amount), kind or next(iter(pack.damage.types))) for amount, kind in parts]
    return amounts if pack.damage.separate else [(sum(each), kind) for kind, each in _by_type(amounts).items()]


def amount_words(amounts: Amounts) -> str:
    return listed(f"{' + '.join(map(str, each))} {kind}" for kind, each in _by_type(amounts).items())


def rolled(play: Play, dice: Dice) -> int:
    faces = play.roll(dice)
    total = max(0, dice.total(faces))
    if faces:
        play.tell(Rolled(dice, tuple(faces), total), secret=True)
    return total


def need_tracks(pack: Pack) -> None:
    if not pack.damage.types:
        raise Refusal(f"{pack.name} has no damage to count or heal. Apply a result or a marker instead")


def heal(play: Play, command: Heal) -> str:
    amount = rolled(play, command.amount)
    for who in command.who:
        if play.get(who).out:
            raise Refusal(f"{out_words(play.sheet(who))}: revive it first")
        restore(play, who, amount)
    return f"Heal {listed(map(play.name, command.who))} by {amount}"


def restore(play: Play, who: str, amount: int) -> None:
    """Healing works on the track that the default type of damage harms."""
    need_tracks(play.pack)
    sheet = play.sheet(who)
    track = play.pack.track_of(next(iter(play.pack.damage.types.values())).into)
    if sheet.combatant.player_tracked:
        play.tell(HealingDelegated(amount), who)
        return
    now = int(sheet.number(track.value))
    healed = max(0, min(amount, now if track.fills else int(sheet.number(track.limit)) - now))
    with play.reversible(who, f"healing {sheet.combatant.name}"):
        play.store(who, **{track.value: now - healed if track.fills else now + healed})
        play.tell(Healed(healed, wasted=amount - healed), who)
        play.fire("healed", Scope(who, facts={"total": healed}))
