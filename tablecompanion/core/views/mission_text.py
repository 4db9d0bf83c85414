"""A mission as both screens show it."""

from msgspec import Struct

from tablecompanion.core.base.words import capital
from tablecompanion.core.model.objectives import Mission, verdict_words


class ClockFace(Struct, frozen=True):
    name: str
    filled: int
    size: int


class Briefing(Struct, frozen=True):
    """All that is public of a mission. `rounds` is 0 if it has no limit."""

    name: str
    text: str = ""
    rounds: int = 0
    scores: tuple[tuple[str, int], ...] = ()
    clocks: tuple[ClockFace, ...] = ()
    verdict: str = ""

    @property
    def score_words(self) -> str:
        return " – ".join(f"{capital(side)} {score}" for side, score in self.scores)


def briefing_of(mission: Mission) -> Briefing:
    objective = mission.objective
    return Briefing(
        objective.name,
        text=objective.text,
        rounds=objective.rounds,
        scores=tuple(mission.score.items()),
        clocks=tuple(ClockFace(each.name, mission.filled.get(each.name, 0), each.size) for each in objective.clocks),
        verdict=verdict_words(mission.winner),
    )


def round_words(number: int, limit: int) -> str:
    return f"Round {number} of {limit}" if number <= limit else f"Round {number}"
