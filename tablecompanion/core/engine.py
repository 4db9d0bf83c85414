"""The core's one entry: (encounter, command) -> (new encounter, events), or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tablecompanion.core import (
    actions,
    commands,
    conditions,
    counters,
    damage,
    overrides,
    prompts,
    rolls,
    roster,
    turns,
)
from tablecompanion.core.dice import Roller
from tablecompanion.core.events import Event
from tablecompanion.core.odds import Odds
from tablecompanion.core.perform import perform
from tablecompanion.core.play import Play
from tablecompanion.core.rules import Rules
from tablecompanion.core.sheet import Held, Sheet
from tablecompanion.core.state import Encounter, Scope


@dataclass(frozen=True)
class Result:
    encounter: Encounter
    events: tuple[Event, ...]
    name: str


def execute(rules: Rules, encounter: Encounter, command: commands.Command, roller: Roller | None) -> Result:
    """Without a roller this is a preview, which raises `NeedsDice` rather than roll."""
    play = Play(rules, encounter, roller, perform)
    name = _handle(play, command)
    return Result(play.encounter, tuple(play.events), name)


def odds_of(rules: Rules, encounter: Encounter, command: commands.Roll, forced: bool = False) -> Odds:
    play = Play(rules, encounter, None, perform)
    play.forced = forced
    return rolls.checked_odds(play, command)


def _handle(play: Play, command: commands.Command) -> str:
    name = _HANDLERS[type(command)](play, command)
    _settle(play)
    play.overriding = False
    turns.keep_moving(play)
    _settle(play)
    return name


def _batch(play: Play, command: commands.Batch) -> str:
    return [_handle(play, each) for each in command.commands][-1]


def _force(play: Play, command: commands.Force) -> str:
    play.forced = True
    return _handle(play, command.command)


def _settle(play: Play) -> None:
    """Log the implied and derived conditions that came and went, and fire the triggers of all that did."""
    while play.unsettled:
        play.spend_budget()
        who = next(iter(play.unsettled))
        old = play.unsettled.pop(who)
        if not play.encounter.find(who):
            continue
        before, after = play.rules.sheet(old), play.sheet(who)
        for key, held in before.held.items():
            if key not in after.held:
                if not held.marks and not held.spec.counts:
                    play.tell("cleared", who, secret=_is_secret(before, held), condition=held.spec.name)
                if not play.overriding:
                    play.fire("lose", Scope(who), only=held)
        for key, held in after.held.items():
            if key not in before.held:
                if not held.marks:
                    because = conditions.why_held(after, held)
                    play.tell("follows", who, secret=_is_secret(after, held), condition=held.spec.name, because=because)
                if not play.overriding:
                    play.fire("gain", Scope(who), only=held)


def _is_secret(sheet: Sheet, held: Held) -> bool:
    causes = [mark.secret for mark in held.marks] + [_is_secret(sheet, sheet.held[key]) for key in held.implied_by]
    return not held.derived and all(causes)


_HANDLERS: dict[type[commands.Command], Callable[[Play, Any], str]] = {
    commands.Batch: _batch,
    commands.Force: _force,
    commands.Add: roster.add,
    commands.Duplicate: roster.duplicate,
    commands.Remove: roster.remove,
    commands.Edit: overrides.edit,
    commands.EditScene: overrides.edit_scene,
    commands.Reverse: overrides.reverse,
    commands.Start: turns.start,
    commands.Next: turns.next_turn,
    commands.Finish: turns.finish,
    commands.Wait: turns.wait,
    commands.Give: conditions.give,
    commands.Take: conditions.take,
    commands.Amend: conditions.amend,
    commands.Damage: actions.deal_damage,
    commands.Heal: damage.heal,
    commands.Do: actions.do,
    commands.Roll: rolls.roll,
    commands.Answer: prompts.answer,
    commands.Skip: prompts.skip,
    commands.AutoRoll: prompts.set_auto_roll,
    commands.PutCounter: counters.put,
    commands.DropCounter: counters.drop,
}
