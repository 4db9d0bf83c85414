"""Which happenings are part of the players' story."""

from tablecompanion.core.model import happenings as was
from tablecompanion.core.model.objectives import verdict_words
from tablecompanion.core.model.story import Beat


def beat_of(happening: was.Happening | None, who: str, about: str) -> Beat | None:
    """Damage and answered rolls are left to `core.fight.story`, which needs more than their happenings hold.

    No end of a turn or of a condition is a beat, as a secret turn would show through it.
    """
    match happening:
        case was.Gained(condition) | was.Pending(condition) | was.Derived(condition):
            return Beat("gain", who, words=condition, about="pending" if isinstance(happening, was.Pending) else "")
        case was.Healed(amount, wasted):
            return Beat("heal", who, dealt=amount + wasted, taken=amount)
        case was.Defeated(state):
            return Beat("fall", who, words=state)
        case was.Revived():
            return Beat("rise", who)
        case was.Revealed():
            return Beat("appear", who)
        case was.Acted(name) | was.Used(name):
            return Beat("act", about, by=who, words=name)
        case was.Graded(_, outcome):
            return Beat("result", about or who, by=who if about else "", words=outcome)
        case was.Waited(seconds) if seconds:
            return Beat("wait", seconds=seconds)
        case was.Scored(side, points) if points > 0:
            return Beat("scene", words=f"The {side} score {points}")
        case was.MissionDecided(name, winner) if winner:
            return Beat("scene", words=f"{name}: {verdict_words(winner).lower()}")
    return None
