import os

import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the user's campaigns and settings."""
    (folder := tmp_path / "data").mkdir()
    monkeypatch.setenv("TABLECOMPANION_DATA", str(folder))
    return folder


@pytest.fixture
def loopback_only(monkeypatch):
    """A test that shares does so on this computer alone, on any free port."""
    monkeypatch.setattr("tablecompanion.web.room.own_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("tablecompanion.web.room.USUAL_PORT", 0)


@pytest.fixture
def duel():
    """One default mech against one default NPC."""
    return Table("lancer", "add Kite; add Brute kind=npc")
