import re
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QAction, QFontDatabase

from tablecompanion.ui.app import is_a_campaign
from tablecompanion.ui.controls import keys
from tablecompanion.ui.drawing.style import has_its_typeface

LAUNCH = """
import sys
from tablecompanion.ui import app
print([name for name in app._FOR_PLAY if f"tablecompanion.{name}" in sys.modules])
for name in app._FOR_PLAY:
    __import__(f"tablecompanion.{name}")
"""


def test_what_is_left_until_after_the_first_frame_exists_and_is_not_imported_sooner():
    assert subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_of_what_macos_says_to_open_only_a_campaign_that_exists_is_taken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("demo", "Friday.tcamp"):
        Path(name).touch()
    assert [is_a_campaign(Path(name)) for name in ("demo", "Gone.tcamp", "Friday.tcamp")] == [False, False, True]


def test_the_typeface_comes_with_the_app(gm):
    assert QFontDatabase.applicationFontFamilies(0) == ["Inter"] and has_its_typeface()


def test_on_a_mac_no_key_needs_fn_or_is_used_twice_and_hints_use_its_symbols(open_window, monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)
    actions = open_window("new lancer").window.findChildren(QAction)
    chords = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(chords) == len(set(chords)) and "Ctrl+H" not in chords
    assert [chord for chord in chords if re.search(r"F\d", chord)] == ["F1"]  # Help, which its menu also has.
    assert keys.with_own_keys("Show it (F9), or Ctrl+click") == "Show it (⇧⌘P), or ⌘-click"


def test_with_one_screen_the_gm_is_told_to_extend_and_not_mirror(gm):
    gm.press("Players")
    assert "Extend" in gm.message
