"""`pending_box` is shorthand for four keys, and each works alone."""

from pathlib import Path

import pytest

from tablecompanion.session import Session
from tablecompanion.storage.packs import Shelf
from tests.table import Table

BRAWL = (Path(__file__).parents[2] / "packs" / "brawl" / "game.toml").read_text(encoding="utf-8")
KEYS = ("pending_markers", "console_cards", "sourceless_markers", "composite_groups")


def behaviours(tmp_path, keys):
    (tmp_path / "brawl").mkdir()
    text = f'{keys}\n{BRAWL.replace("ranked", "phases")}\n[phases.act]\nname = "Act"\nturns = true\n'
    (tmp_path / "brawl" / "game.toml").write_text(text, encoding="utf-8")
    session = Session(shelf=Shelf([tmp_path]))
    arm = Table("brawl", "add Arm of=Golem; add Ana; apply Arm dizzy source=Ana", session=session)["Arm"]
    (mark,) = arm.combatant.marks
    seen = (mark.pending, arm.card.console, not mark.source, arm.card.title == "Golem · Arm")
    return {key for key, on in zip(KEYS, seen, strict=True) if on}


@pytest.mark.parametrize("key", KEYS)
def test_each_key_switches_on_one_behaviour(tmp_path, key):
    assert behaviours(tmp_path, f"{key} = true") == {key}


@pytest.mark.parametrize("key", KEYS)
def test_the_shorthand_gives_those_that_are_not_switched_off(tmp_path, key):
    assert behaviours(tmp_path, f"pending_box = true\n{key} = false") == set(KEYS) - {key}
