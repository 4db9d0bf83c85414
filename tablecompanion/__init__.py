"""Table Companion: a tabletop combat tracker that knows the rules. `docs/api.md` describes what is exported here."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from tablecompanion._moved import MovedModules

__version__ = "0.1.0"
__all__ = [
    "Campaign",
    "Combatant",
    "Command",
    "Encounter",
    "Event",
    "Pack",
    "PlayerView",
    "Refusal",
    "Reply",
    "Session",
    "StorageError",
    "campaign_commands",
    "command_from_json",
    "command_to_json",
    "commands",
]

sys.meta_path.append(MovedModules())

if TYPE_CHECKING:
    from tablecompanion.core.base.refusal import Refusal
    from tablecompanion.core.model import campaign_commands, commands
    from tablecompanion.core.model.commands import Command
    from tablecompanion.core.model.events import Event
    from tablecompanion.core.model.pack import Pack
    from tablecompanion.core.model.state import Campaign, Combatant, Encounter
    from tablecompanion.core.views.player_view import PlayerView
    from tablecompanion.language.command_json import command_from_json, command_to_json
    from tablecompanion.session import Reply, Session
    from tablecompanion.storage.campaign_file import StorageError
else:
    _HOMES = {
        "Campaign": "core.model.state",
        "Combatant": "core.model.state",
        "Command": "core.model.commands",
        "Encounter": "core.model.state",
        "Event": "core.model.events",
        "Pack": "core.model.pack",
        "PlayerView": "core.views.player_view",
        "Refusal": "core.base.refusal",
        "Reply": "session",
        "Session": "session",
        "StorageError": "storage.campaign_file",
        "command_from_json": "language.command_json",
        "command_to_json": "language.command_json",
    }

    def __getattr__(name: str) -> object:
        """Nothing is imported until it is asked for."""
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        if name in ("commands", "campaign_commands"):
            return import_module(f"{__name__}.core.model.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
