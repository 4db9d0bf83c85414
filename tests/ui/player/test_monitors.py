import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

MONITORS = [("Laptop", 0, 1366, 768), ("Television", 1366, 1920, 1080), ("PlayerScreen", 3286, 1280, 720)]


@pytest.mark.parametrize("count", [2, 3])
def test_placement_on_several_monitors(tmp_path, count):
    screens = [{"name": name, "x": x, "y": 0, "width": w, "height": h} for name, x, w, h in MONITORS[:count]]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("monitors.py")],
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        capture_output=True,
        text=True,
    )
    assert "3 passed" in done.stdout, done.stdout


def test_with_one_monitor_it_is_an_ordinary_window(gm):
    gm.press("Players")
    assert (gm.window.players.isVisible(), gm.window.players.isFullScreen()) == (True, False)
    assert gm.control("What the players see").height() > 0
