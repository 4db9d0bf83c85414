import subprocess
import sys

LAUNCH = """
import sys
from tablecompanion.ui import app
print([name for name in app._FOR_PLAY if f"tablecompanion.{name}" in sys.modules])
for name in app._FOR_PLAY:
    __import__(f"tablecompanion.{name}")
"""


def test_what_is_left_until_after_the_first_frame_exists_and_is_not_imported_sooner():
    assert subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, check=True).stdout == "[]\n"
