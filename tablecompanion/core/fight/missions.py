"""A mission under way: its scores and clocks, its questions as each round ends, and its result."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import capital, folded, listed, match
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.prompts import ask, withdraw
from tablecompanion.core.model.commands import AdjustMission, SetObjective
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.happenings import ClockMoved, MissionDecided, ObjectiveSet, Scored
from tablecompanion.core.model.objectives import DRAW, HIGHEST, Clock, Finding, Mission, Objective, Question
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Outcome, Prompt, Scope

QUESTION = "objective"
"""The kind of prompt that a mission raises."""

LARGEST_CLOCK, MOST_PARTS, MOST_ANSWERS = 24, 8, 21


def check(objective: Objective) -> None:
    limits.clean_name(objective.name, "A mission's name")
    limits.clean_note(objective.text)
    limits.within(objective.rounds, "A round limit", 0, 9999)
    for what, parts in (("scores", objective.scores), ("clocks", objective.clocks), ("questions", objective.questions)):
        limits.within(len(parts), f"The number of {what}", 0, MOST_PARTS)
    for clock in objective.clocks:
        limits.clean_name(clock.name, "A clock's name")
        limits.within(clock.size, f"The size of {clock.name}", 1, LARGEST_CLOCK)
    if len({folded(each.name) for each in objective.clocks}) < len(objective.clocks):
        raise Unreadable("Two clocks have the same name")
    for question in objective.questions:
        _check_question(objective, question)
    if (objective.at_the_limit == HIGHEST or objective.needs is not None) and not objective.scores:
        raise Unreadable(f"{objective.name} is decided by its score, and keeps none")


def _check_question(objective: Objective, question: Question) -> None:
    if not question.title.strip():
        raise Unreadable("A question cannot be empty")
    limits.within(len(question.answers), "The number of answers", 1, MOST_ANSWERS)
    if any(each.points for each in question.answers) and question.side not in objective.scores:
        raise Unreadable(f'"{question.title[:60]}" gives points to the {question.side}, who keep no score')
    if question.last and not objective.rounds:
        raise Unreadable(f'"{question.title[:60]}" is for the last round, so the mission needs a round limit')


def check_under_way(mission: Mission) -> None:
    check(mission.objective)
    whole = fresh(mission.objective)
    if list(mission.score) != list(whole.score) or mission.filled.keys() != whole.filled.keys():
        raise Unreadable(f"the scores and clocks of {mission.objective.name} do not agree with its objective")


def fresh(objective: Objective) -> Mission:
    return Mission(objective, dict(objective.scores), {clock.name: 0 for clock in objective.clocks})


def set_objective(play: Play, command: SetObjective) -> str:
    old, objective = play.encounter.mission, command.objective
    if objective is None and old is None:
        raise Refusal("This encounter has no mission")
    if not (command.amends and objective):
        withdraw(play, lambda prompt: prompt.kind == QUESTION)
    if objective is None:
        play.edit(mission=None)
        play.tell(ObjectiveSet())
        return "Drop the mission"
    check(objective)
    mission = fresh(objective)
    if old and command.amends:
        mission = _carried_over(old, mission, play.encounter.turn.round)
    play.edit(mission=mission)
    if not (old and command.amends) or (old.objective.name, old.objective.rounds) != (objective.name, objective.rounds):
        play.tell(ObjectiveSet(objective.name, objective.rounds))
    return f"Mission: {objective.name}"


def _carried_over(old: Mission, new: Mission, this_round: int) -> Mission:
    """What has been scored stays. So does the result, unless the mission has been given more rounds."""
    scored = {side: score - old.objective.scores.get(side, 0) for side, score in old.score.items()}
    score = {side: start + scored.get(side, 0) for side, start in new.score.items()}
    filled = {clock.name: min(clock.size, old.filled.get(clock.name, 0)) for clock in new.objective.clocks}
    if old.objective.rounds < this_round <= new.objective.rounds:
        return replace(new, score=score, filled=filled)
    return replace(new, score=score, filled=filled, winner=old.winner, closing=old.closing)


def _under_way(play: Play) -> Mission:
    if play.encounter.mission is None:
        raise Refusal("This encounter has no mission")
    return play.encounter.mission


def adjust(play: Play, command: AdjustMission) -> str:
    mission = _under_way(play)
    for side, score in command.score.items():
        _set_score(play, match(side, {each: each for each in mission.score}, "side with a score"), score)
    if (
        _was_decided_by_its_score(play, mission)
        and (winner := _winner_at_the_limit(_under_way(play))) != mission.winner
    ):
        _end(play, winner)
    for name, filled in command.filled.items():
        _set_clock(play, match(name, {each.name: each for each in mission.objective.clocks}, "clock"), filled)
    if command.winner is not None:
        _end(play, command.winner)
        return f"Set the result of {mission.objective.name}"
    return f"Set {listed([*(f'the score of the {side}' for side in command.score), *command.filled])}"


def _was_decided_by_its_score(play: Play, mission: Mission) -> bool:
    """If so, a corrected score corrects the result."""
    encounter = play.encounter
    played = encounter.rounds_fought if encounter.finished else encounter.turn.round - 1
    return 0 < mission.objective.rounds <= played and "" != mission.winner == _winner_at_the_limit(mission)


def _set_score(play: Play, side: str, score: int) -> None:
    mission = _under_way(play)
    limits.within(score, "A score", -limits.NUMBER)
    if score != mission.score[side]:
        play.edit(mission=replace(mission, score=mission.score | {side: score}))
        play.tell(Scored(side, score - mission.score[side], score))


def _set_clock(play: Play, clock: Clock, filled: int) -> None:
    mission = _under_way(play)
    limits.within(filled, clock.name, 0, clock.size)
    if filled != mission.filled[clock.name]:
        play.edit(mission=replace(mission, filled=mission.filled | {clock.name: filled}))
        play.tell(ClockMoved(clock.name, filled, clock.size))
        if filled == clock.size and clock.winner and not mission.winner:
            _end(play, clock.winner)


def _end(play: Play, winner: str) -> None:
    """With no `winner`, it is undecided again."""
    mission = _under_way(play)
    play.edit(mission=replace(mission, winner=winner and limits.clean_name(winner, "A side"), closing=False))
    play.edit(prompts=tuple(each for each in play.encounter.prompts if each.kind != QUESTION))
    play.tell(MissionDecided(mission.objective.name, winner))


def end_round(play: Play) -> None:
    mission, number = play.encounter.mission, play.encounter.turn.round
    if mission is None or mission.winner or 0 < mission.objective.rounds < number:
        return
    last = number == mission.objective.rounds
    play.edit(mission=replace(mission, closing=last))
    for question in mission.objective.questions:
        if last or not question.last:
            _ask(play, question, f"As round {number} ends")
    for clock in mission.objective.clocks:
        if clock.each_round:
            _set_clock(play, clock, min(clock.size, mission.filled[clock.name] + 1))


def _ask(play: Play, question: Question, detail: str) -> None:
    outcomes = tuple(
        Outcome(
            each.label,
            each.label,
            f"{each.points:+} for the {question.side}" if each.points else "",
            effects=(RunProcedure("mission-answer", (question.side, str(each.points), each.winner)),),
        )
        for each in question.answers
    )
    ask(play, Prompt("", QUESTION, question.title, Scope(), outcomes, detail=detail, audience="gm"))


def take_answer(play: Play, _: Scope, words: tuple[str, ...]) -> None:
    side, points, winner = words
    mission = play.encounter.mission
    if mission and side in mission.score:
        _set_score(play, side, mission.score[side] + int(points))
    if mission and winner:
        _end(play, winner)


def conclude(play: Play) -> None:
    """Once the last round's questions are answered."""
    mission = play.encounter.mission
    if mission is None or not mission.closing or any(each.kind == QUESTION for each in play.encounter.prompts):
        return
    if winner := _winner_at_the_limit(mission):
        _end(play, winner)
        return
    play.edit(mission=replace(mission, closing=False))
    sides = dict.fromkeys([PLAYERS, ENEMIES, *sides_of(play.encounter)])
    answers = (*(Finding(label=capital(side), winner=side) for side in sides), Finding(label="A draw", winner=DRAW))
    _ask(play, Question(title=f"Who won {mission.objective.name}?", answers=answers), "The last round is over")


def _winner_at_the_limit(mission: Mission) -> str:
    objective = mission.objective
    if objective.needs is not None:
        return PLAYERS if mission.score.get(PLAYERS, 0) >= objective.needs else ENEMIES
    if objective.at_the_limit != HIGHEST:
        return objective.at_the_limit
    leaders = [side for side, score in mission.score.items() if score == max(mission.score.values())]
    return leaders[0] if len(leaders) == 1 else DRAW
