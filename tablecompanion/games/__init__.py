"""The procedures particular to one game. A game that is data alone needs no entry here."""

from tablecompanion.core.rules import Game
from tablecompanion.games.entropic import Entropic
from tablecompanion.games.lancer import Lancer
from tablecompanion.games.mneme import Mneme

GAMES: dict[str, Game] = {"lancer": Lancer(), "mneme": Mneme(), "entropic": Entropic()}
