"""mypy, as the project sets it up, refuses the slips that it is relied on to catch."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import pytest

from tablecompanion.core.model import changes, state

ROOT = Path(__file__).parent.parent
SAMPLE = """\
from msgspec.structs import replace
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.happenings import Healed

def slips(play: Play) -> None:
    play.change("c1", acted=1)
    play.change("c1", actd=1)  # wrong
    play.change("c1", acted="yes")  # wrong
    play.edit(clok=6)  # wrong
    replace(play.encounter.turn, round=2)
    replace(play.encounter.turn, rond=2)  # wrong
    play.tell(Healed(amount=3), "c1")
    play.tell(Healed(amont=3), "c1")  # wrong
    play.tell("heeled")  # wrong
    play.tell("healed", amont=3)  # wrong
    print(play.events[0].kind == "heeled")  # wrong
    print("text" * play.forced)  # wrong
"""


def test_each_slip_fails_the_type_check(tmp_path):
    (tmp_path / "sample.py").write_text(SAMPLE)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, tmp_path / "sample.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(SAMPLE.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"sample.py:(\d+): error", report))) == wrong, report


@pytest.mark.parametrize("name", ["Combatant", "Turn", "Encounter", "Campaign"])
def test_every_field_can_be_changed_by_keyword(name):
    assert get_type_hints(getattr(changes, f"{name}Changes")) == get_type_hints(getattr(state, name))
