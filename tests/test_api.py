"""The declared API. Its examples are in `docs/api.md`, which runs as a test too."""

import subprocess
import sys

import tablecompanion
from tests.api_listing import arguments

EXPORTED = {
    *("Campaign", "Combatant", "Encounter", "Event", "Pack", "PlayerView"),
    *("Command", "commands", "campaign_commands", "command_from_json", "command_to_json"),
    *("Refusal", "Reply", "Session", "StorageError"),
}
SESSION = {
    "__init__": ["self", "path", "seed", "shelf"],
    "close": ["self"],
    "complete": ["self", "text"],
    "dispatch": ["self", "command"],
    "player_view": ["self"],
    "preview": ["self", "command"],
}


def test_the_exported_names_are_the_declared_ones():
    assert set(tablecompanion.__all__) == EXPORTED
    assert {getattr(tablecompanion, name).__name__.rpartition(".")[2] for name in EXPORTED} == EXPORTED


def test_a_session_and_its_reply_keep_their_shape():
    assert {name: arguments(getattr(tablecompanion.Session, name)) for name in SESSION} == SESSION
    assert arguments(tablecompanion.Reply)[:6] == ["ok", "says", "events", "odds", "override", "raised"]


def test_the_package_loads_nothing_until_asked_and_a_session_never_loads_qt():
    code = (
        "import sys, tablecompanion; print('tablecompanion.core' in sys.modules); "
        "tablecompanion.Session().dispatch('new lancer'); print('PySide6' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False"]
