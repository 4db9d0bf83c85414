"""What a fight is for: the tables of a pack that describe a mission, and a mission under way.

`declarations` explains how keys are declared. An encounter stores its mission whole, so these are part of the campaign
format.
"""

from msgspec import Struct

from tablecompanion.core.model.declarations import Spec

DRAW = "draw"
"""As a winner: neither side."""

HIGHEST = "highest"
"""As a winner: whichever side has the highest score."""


def verdict_words(winner: str) -> str:
    if winner == DRAW:
        return "A draw"
    return f"The {winner} win" if winner else ""


class Finding(Spec, frozen=True):
    """One answer to a mission's question."""

    label: str
    """The words on its button. Example: `"2"`"""

    points: int = 0
    """What it adds to the score of the question's `side`. Example: `2`"""

    winner: str = ""
    """It ends the mission, with a win for this side or with a `draw`. Example: `"players"`"""


class Question(Spec, frozen=True):
    """Something that only the table can see, which the GM is asked as a round ends."""

    title: str
    """The question. Example: `"How many flags do the players hold?"`"""

    answers: tuple[Finding, ...]
    """Its answers. Example: `[{ label = "0" }, { label = "1", points = 1 }]`"""

    side: str = "players"
    """The side that gets the points. Example: `"enemies"`"""

    last: bool = False
    """It is asked only as the last round ends. Example: `true`"""


class Clock(Spec, frozen=True):
    """A row of segments that fills as something draws near. Players see it."""

    name: str
    """Its name. Example: `"Alarm"`"""

    size: int
    """How many segments it has, up to 24. Example: `4`"""

    each_round: bool = False
    """It gains a segment as each round ends. The GM can always move it by hand. Example: `true`"""

    winner: str = ""
    """Once it is full, the mission ends with a win for this side or with a `draw`. Example: `"enemies"`"""


class Objective(Spec, frozen=True):
    """A mission that the GM can give to an encounter. Players see all of it but its questions."""

    name: str
    """Its name. Example: `"Hold the flags"`"""

    text: str = ""
    """What the players must do, in a line or two. Example: `"Hold more flags than the enemy."`"""

    rounds: int = 0
    """It ends with this round. With 0, it has no limit. Example: `6`"""

    scores: dict[str, int] = {}
    """The sides that keep a score, each with the score that it starts on. Example: `{ players = 0, enemies = 0 }`"""

    clocks: tuple[Clock, ...] = ()
    """Its clocks. Example: `[{ name = "Alarm", size = 4 }]`"""

    questions: tuple[Question, ...] = ()
    """What is asked as a round ends, in order.
    Example: `[{ title = "Is the gate shut?", answers = [{ label = "No" }, { label = "Yes", winner = "players" }] }]`"""

    at_the_limit: str = ""
    """Who wins if the last round ends with nothing decided: a side, `draw`, or `highest` for the highest score.
    Without this or `needs`, the GM is asked. Example: `"enemies"`"""

    needs: int | None = None
    """At the limit, the players win if their score is at least this, and otherwise the enemies do. Example: `1`"""


class Mission(Struct, frozen=True, omit_defaults=True):
    """An objective under way. `filled` is by each clock's name, and `winner` is a side or `DRAW`."""

    objective: Objective
    score: dict[str, int] = {}
    filled: dict[str, int] = {}
    winner: str = ""
    closing: bool = False  # Its last round has ended, and it waits only for answers.
