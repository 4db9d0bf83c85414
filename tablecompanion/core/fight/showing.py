"""Putting one combatant's statistics before the players."""

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import ShowStatistics
from tablecompanion.core.model.happenings import StatisticsShown


def statistics(play: Play, command: ShowStatistics) -> str:
    """They take the place of any picture."""
    if not command.who:
        play.edit(spotlight="")
        play.tell(StatisticsShown(), secret=True)
        return "Put the statistics away"
    name = play.name(command.who)
    if play.get(command.who).secret:
        raise Refusal(f"{name} is secret. Reveal it to the players first")
    play.edit(spotlight=command.who, picture="")
    play.tell(StatisticsShown(name), secret=True)
    return f"Show {name}'s statistics"
