"""Reading the commands that set a mission and keep its score."""

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.fields import whole_number
from tablecompanion.core.model.objectives import DRAW, HIGHEST, Clock, Mission, Objective
from tablecompanion.core.model.state import ENEMIES, PLAYERS
from tablecompanion.language import options as opt
from tablecompanion.language.line import Line, typed


def objective(line: Line) -> Command:
    """With a round limit, a name that the game does not have is the GM's own mission."""
    known = line.rules.pack.objectives
    line.offer([*known, "none"])
    name = line.text("mission's name")
    found = line.options(opt.joined(opt.numbers("rounds"), opt.flags(["scored"]), opt.texts("text")))
    if name.lower() == "none":
        return commands.SetObjective(None)
    if "rounds" in found and folded(name) not in map(folded, known):
        chosen = Objective(name=name)
    else:
        try:
            chosen = match(name, known, "mission")
        except Unreadable as fault:
            raise Unreadable(f"{str(fault).rstrip('?')}. For one of your own, add rounds=N") from None
    chosen = replace(chosen, rounds=found.get("rounds", chosen.rounds), text=found.get("text", chosen.text))
    if "scored" in found and not chosen.scores:
        chosen = replace(chosen, scores={PLAYERS: 0, ENEMIES: 0}, at_the_limit=HIGHEST)
    return commands.SetObjective(chosen)


def _mission(line: Line) -> Mission:
    if line.encounter.mission is None:
        raise Refusal("This encounter has no mission. Give it one with: objective NAME")
    return line.encounter.mission


def _number(word: str, now: int, what: str) -> int:
    return (now if word.startswith(("+", "-")) else 0) + whole_number(word, what)


def score(line: Line) -> Command:
    mission = _mission(line)
    sides = (PLAYERS, ENEMIES, *sides_of(line.encounter), *mission.score)
    side = line.pick("side", {each: each for each in sides} | {DRAW: DRAW, "nobody": ""})
    if side == DRAW:
        return commands.AdjustMission(winner=DRAW)
    word = line.text("score")
    if word.lower() in ("win", "wins"):
        return commands.AdjustMission(winner=side)
    return commands.AdjustMission(score={side: _number(word, mission.score.get(side, 0), "A score")})


def clock(line: Line) -> Command:
    mission = _mission(line)
    line.offer(map(typed, mission.filled))
    name, word = line.text("clock's name"), line.text("number")
    found = line.options(opt.numbers("size"))
    if "size" not in found:
        name = match(name, {each: each for each in mission.filled}, "clock")
        return commands.AdjustMission(filled={name: _number(word, mission.filled[name], name)})
    clocks = {each.name: each for each in mission.objective.clocks}
    clocks[name] = replace(clocks.get(name, Clock(name=name, size=1)), size=found["size"])
    amended = commands.SetObjective(replace(mission.objective, clocks=tuple(clocks.values())), amends=True)
    moved = commands.AdjustMission(filled={name: _number(word, mission.filled.get(name, 0), name)})
    return commands.Batch((amended, moved))
