"""The procedures particular to one game. A game that is data alone needs no entry here."""

from importlib import import_module

from tablecompanion.core.derived.rules import Game

_CLASSES = {"lancer": "Lancer", "mneme": "Mneme", "entropic": "Entropic"}


def game_named(key: str) -> Game | None:
    """Only the game that is played is imported."""
    return getattr(import_module(f"{__name__}.{key}"), _CLASSES[key])() if key in _CLASSES else None
