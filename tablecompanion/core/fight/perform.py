"""Carrying out one effect."""

from typing import assert_never

from tablecompanion.core.base.dice import Dice, parse_bonus
from tablecompanion.core.base.formula import evaluate, fill
from tablecompanion.core.fight import (
    budget,
    conditions,
    counters,
    damage,
    limited_uses,
    missions,
    prompts,
    ranks,
    rerolls,
    riders,
    rolls,
    roster,
    saves_to_end,
    second_chances,
    use_damage,
    uses,
)
from tablecompanion.core.fight.play import Play, Procedure
from tablecompanion.core.model import effects
from tablecompanion.core.model.commands import Give
from tablecompanion.core.model.fields import shown
from tablecompanion.core.model.happenings import Said, ValueSet
from tablecompanion.core.model.state import Label, Mark, Outcome, Prompt, Scope


def _acted(play: Play, scope: Scope, tags: tuple[str, ...]) -> None:
    play.fire("action", Scope(scope.actor, scope.target), tags)


CORE_PROCEDURES: dict[str, Procedure] = {
    "acted": _acted,
    "ready": counters.ready,
    "reinforce": roster.reinforce,
    "restore-uses": limited_uses.restore,
    "restore-one": limited_uses.restore_one,
    "pay": budget.pay_more,
    "refill": limited_uses.refill,
    "refill-rolled": limited_uses.refill_rolled,
    "share-rank": ranks.share_rank,
    "shake-off": saves_to_end.shake_off,
    "use-result": uses.note_result,
    "use-pass": second_chances.take,
    "use-throw": use_damage.note_throw,
    "use-reroll": use_damage.note_reroll,
    "use-rerolled": rerolls.pay,
    "use-rider": riders.after_failed_save,
    "use-rider-saved": riders.after_passed_save,
    "mission-answer": missions.take_answer,
}
"""Open prompts store these names, so they are permanent."""


def perform(play: Play, effect: effects.Effect, scope: Scope) -> None:
    """Formulas read the scope as it is; `on` picks who is affected, and who rolls."""
    turned = scope.turned if effect.on == "target" else scope
    who, names = turned.actor, play.names(scope)
    if (who or effect.on == "target") and not play.encounter.find(who):
        return
    match effect:
        case effects.Apply():
            _apply(play, effect, scope, turned)
        case effects.Tag():
            _tag(play, effect, scope, who)
        case effects.Clear():
            _clear(play, effect, turned, None if effect.count is None else int(evaluate(effect.count, names)))
        case effects.Adjust():
            adjust(play, who, effect.value, effect.word or evaluate(effect.to, names), effect.silent)
        case effects.Hurt():
            damage.hurt(play, effect, scope, who)
        case effects.Restore():
            damage.restore(play, who, int(evaluate(effect.amount, names)))
        case effects.Defeat():
            roster.defeat(play, who, fill(effect.because, names))
        case effects.Remind():
            play.remind(who, fill(effect.text, names))
        case effects.Say():
            play.tell(Said(fill(effect.text, names)), who, about=turned.target)
        case effects.Consult():
            prompts.consult(play, effect, turned)
        case effects.Test():
            rolls.test(play, effect, turned)
        case effects.Choose():
            answers = tuple(Outcome(each.label, each.label, effects=each.effects) for each in effect.options)
            prompts.ask(play, Prompt("", "choice", effect.title, turned, answers))
        case effects.RunProcedure():
            (play.rules.procedures.get(effect.name) or CORE_PROCEDURES[effect.name])(play, turned, effect.words)
        case _:
            assert_never(effect)


def _apply(play: Play, effect: effects.Apply, scope: Scope, turned: Scope) -> None:
    who, names = turned.actor, play.names(scope)
    until = effect.until or play.pack.conditions[effect.condition].until
    end = conditions.default_end(play, until, scope.actor, int(evaluate(effect.turns, names)))
    count = int(evaluate(effect.count, names))
    source = scope.actor if scope.actor != who and not play.pack.sourceless_markers else ""
    command = Give(
        (who,),
        effect.condition,
        count,
        end=None if play.pack.conditions[effect.condition].gives else end,
        source=source,
        origin=effect.origin,
        partner=turned.target,
        note=fill(effect.note, names),
        active=effect.active,
        secret=play.hushed,
    )
    if play.get(who).out or count < 1:
        return
    if not play.forced and (cause := conditions.obstacle(play, who, command)):
        play.tell(Said(cause), who, secret=True)
    else:
        conditions.land(play, who, command)


def _tag(play: Play, effect: effects.Tag, scope: Scope, who: str) -> None:
    label = Label(
        effect.text,
        edge=effect.edge,
        edge_against=effect.edge_against,
        resist=effect.resist,
        bonus=parse_bonus(effect.bonus) if effect.bonus else Dice(),
        rolls=effect.rolls,
    )
    end, source = conditions.default_end(play, effect.until, scope.actor, 1), "" if scope.actor == who else scope.actor
    if not play.get(who).out:
        conditions.give(play, Give((who,), end=end, source=source, secret=play.hushed, label=label))


def _clear(play: Play, effect: effects.Clear, turned: Scope, count: int | None) -> None:
    who = turned.actor

    def chosen(mark: Mark) -> bool:
        tied = (not effect.shared or mark.partner == turned.target) and (not effect.caused or mark.source == who)
        return tied and effect.origin in ("", mark.origin)

    sourced = (each.id for each in play.encounter.combatants if any(mark.source == who for mark in each.marks))
    for bearer in list(sourced) if effect.caused else [who]:
        for key, held in play.sheet(bearer).held.items():
            if key in effect.conditions or effect.tagged in held.spec.tags or (effect.origin and held.marks):
                conditions.clear(play, bearer, key, chosen, count)


def adjust(play: Play, who: str, value: str, new: float | str, silent: bool = False) -> None:
    spec = play.pack.values[value]
    of_the_scene = spec.of == "scene" or (spec.of == "either" and not who)
    sheet = play.rules.scene_sheet if of_the_scene else play.sheet(who)
    if not isinstance(new, str):
        new = max(spec.low, min(new, sheet.number(spec.maximum) if spec.maximum else spec.high))
        new = new if spec.type == "fraction" else int(new)
    if new != sheet.base[value]:
        if of_the_scene:
            play.set_scene({value: new})
        else:
            play.store(who, **{value: new})
        if not silent and not sheet.combatant.player_tracked:
            change = ValueSet(spec.name, shown(spec, sheet.base[value]), shown(spec, new))
            play.tell(change, "" if of_the_scene else who, about=who if of_the_scene else "")
