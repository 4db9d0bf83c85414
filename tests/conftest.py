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
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)
    return folder


@pytest.fixture
def duel():
    """One default mech against one default NPC."""
    return Table("lancer", "add Kite; add Brute kind=npc")
