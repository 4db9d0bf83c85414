"""The core's one entry: (encounter, command) -> (new encounter, events), or a refusal."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tablecompanion.core.base.dice import Roller
from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.odds import Odds
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.secrets import is_players_roll
from tablecompanion.core.fight import (
    ability_lists,
    action_lists,
    actions,
    budget,
    builds,
    clock,
    conditions,
    counters,
    damage,
    ids,
    last_hits,
    missions,
    overrides,
    pending_box,
    prompts,
    ranks,
    reactions,
    rolls,
    roster,
    showing,
    story,
    turns,
    uses,
)
from tablecompanion.core.fight.dangling import dangling
from tablecompanion.core.fight.durations import remind_of_idle_concentration
from tablecompanion.core.fight.perform import perform
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.settle import settle
from tablecompanion.core.model import commands
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.happenings import SentBySeat
from tablecompanion.core.model.state import Encounter


class Result(Struct, frozen=True):
    encounter: Encounter
    events: tuple[Event, ...]
    name: str
    would_roll: bool = False


def execute(rules: Rules, encounter: Encounter, command: commands.Command, roller: Roller | None) -> Result:
    """Without a roller this is a preview, which raises `NeedsDice` rather than roll."""
    play = Play(rules, encounter, roller, perform)
    name = _handle(play, command)
    _close_step(play, encounter)
    return Result(play.encounter, tuple(play.events), name, play.would_roll)


def run(rules: Rules, encounter: Encounter, work: Callable[[Play], object], roller: Roller | None) -> Result:
    """Like `execute`, for work that is no single command."""
    play = Play(rules, encounter, roller, perform)
    work(play)
    _follow_through(play)
    _close_step(play, encounter)
    return Result(play.encounter, tuple(play.events), "", play.would_roll)


def _close_step(play: Play, old: Encounter) -> None:
    story.close_step(play)
    last_hits.forget_stale(play, old)
    remind_of_idle_concentration(play, old)


def odds_of(rules: Rules, encounter: Encounter, command: commands.Roll, forced: bool = False) -> Odds:
    play = Play(rules, encounter, None, perform)
    play.forced = forced
    ids.check_in_encounter(play.pack, encounter, command)
    return rolls.checked_odds(play, command)[1]


def _handle(play: Play, command: commands.Command) -> str:
    ids.check_in_encounter(play.pack, play.encounter, command)
    name = _HANDLERS[type(command)](play, command)
    _follow_through(play)
    return name


def _follow_through(play: Play) -> None:
    settle(play)
    play.overriding = False
    uses.advance(play)
    settle(play)
    clock.resume(play)
    turns.keep_moving(play)
    missions.conclude(play)
    settle(play)


def _batch(play: Play, command: commands.Batch) -> str:
    name, holding = "", play.holding_dice
    for at, each in enumerate(command.commands, 1):
        # An answer names its prompt as a preview showed it, and a preview rolls nothing.
        play.holding_dice = holding or any(isinstance(later, _ANSWERS) for later in command.commands[at:])
        if isinstance(each, _ANSWERS):
            play.forced = False  # The GM overruled the deed, and not what its dice then meet.
        name = _handle(play, each)
    return command.name or name


_ANSWERS = (commands.Answer, commands.Skip, commands.RollRest)


def _roll_rest(play: Play, command: commands.RollRest) -> str:
    play.led_to[:] = command.prompts or [each.id for each in play.encounter.prompts]
    names = []
    while play.led_to:
        key = play.led_to.pop(0)
        prompt = next((each for each in play.encounter.prompts if each.id == key and each.dice.pools), None)
        if prompt and not (command.gm_only and is_players_roll(play.pack, play.encounter, prompt)):
            play.refill_budget()
            names.append(_handle(play, commands.Answer(key)))
    if not names:
        raise Refusal(f"No roll {'of the GM’s ' if command.gm_only else ''}is waiting")
    return names[0] if len(names) == 1 else f"{names[0]}, and {counted(len(names) - 1, 'more roll')}"


def _answer(play: Play, command: commands.Answer) -> str:
    """A stored prompt can outlive the part of the pack that it refers to."""
    for prompt in [each for each in play.encounter.prompts if command.prompt in ("", each.id)][:1]:
        is_stored = any(prompt.id == each.id for each in play.stored_prompts)
        if is_stored and (fault := next(dangling(play.rules, prompt), None)):
            raise PackFault(f"{prompt.title} can only be skipped, as the game has changed: {fault.partition(': ')[2]}")
    return prompts.answer(play, command)


def _finish(play: Play, command: commands.Finish) -> str:
    name = turns.finish(play, command)
    if deployed := tuple(each.id for each in play.encounter.combatants if play.pack.kinds[each.kind].passing):
        roster.remove(play, commands.Remove(deployed))
    return name


def _by_seat(play: Play, command: commands.BySeat) -> str:
    name = _handle(play, command.command)
    play.tell(SentBySeat(command.seat), secret=True)
    return name


def _force(play: Play, command: commands.Force) -> str:
    play.forced = True
    return _handle(play, command.command)


_HANDLERS: dict[type[commands.Command], Callable[[Play, Any], str]] = {
    commands.Batch: _batch,
    commands.Force: _force,
    commands.BySeat: _by_seat,
    commands.Add: roster.add,
    commands.Enter: roster.enter_copies,
    commands.HoldBack: roster.hold_back,
    commands.Deploy: roster.deploy,
    commands.Duplicate: roster.duplicate,
    commands.Remove: roster.remove,
    commands.Edit: overrides.edit,
    commands.Rebuild: builds.rebuild,
    commands.SetObjective: missions.set_objective,
    commands.AdjustMission: missions.adjust,
    commands.FormGroup: overrides.form_group,
    commands.EditScene: overrides.edit_scene,
    commands.ShowHealth: overrides.show_health,
    commands.ShowStatistics: showing.statistics,
    commands.Reverse: overrides.reverse,
    commands.Start: turns.start,
    commands.Next: turns.next_turn,
    commands.EnterPhase: turns.enter_phase,
    commands.GiveInitiative: turns.give_initiative,
    commands.Resolve: turns.resolve,
    commands.Shift: pending_box.shift,
    commands.TakePending: pending_box.take_pending,
    commands.Inflict: rolls.inflict,
    commands.PutAction: action_lists.put,
    commands.Finish: _finish,
    commands.Wait: clock.wait,
    commands.StopWaiting: clock.stop,
    commands.Reorder: ranks.reorder,
    commands.Give: conditions.give,
    commands.Take: conditions.take,
    commands.Amend: conditions.amend,
    commands.Damage: actions.deal_damage,
    commands.Heal: damage.heal,
    commands.Do: actions.do,
    commands.Roll: rolls.roll,
    commands.Use: uses.use,
    commands.Retarget: uses.retarget,
    commands.Overturn: uses.overturn,
    commands.DropUse: uses.drop,
    commands.React: reactions.react,
    commands.PutAbility: ability_lists.put,
    commands.DropAbility: ability_lists.drop,
    commands.SetBudget: budget.overwrite,
    commands.CountBudget: budget.count,
    commands.RollRest: _roll_rest,
    commands.Answer: _answer,
    commands.Skip: prompts.skip,
    commands.AutoRoll: prompts.set_auto_roll,
    commands.PutCounter: counters.put,
    commands.DropCounter: counters.drop,
}
