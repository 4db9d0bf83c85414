"""What a release offered keeps working. `tests/api_listing.py` wrote each release's list, in a checkout of it."""

import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tablecompanion._moved import MOVED
from tests.api_listing import arguments

OFFERED = [
    pytest.param(*json.loads(line), id=f"{path.stem}:{json.loads(line)[0]}")
    for path in sorted((Path(__file__).parent / "releases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize(("module", "names"), OFFERED)
def test_every_name_is_still_there_with_its_arguments_in_order(module, names):
    loaded = import_module(f"tablecompanion.{module}")
    for name, old in names.items():
        now = arguments(reduce(getattr, name.split("."), loaded))
        old = [now[at] if each == "_" else each for at, each in enumerate(old)]  # One that was unused can gain a name.
        in_order = [each for each in old if not each.endswith("=")]
        assert (now[: len(in_order)], set(old) - set(now)) == (in_order, set()), name


def test_an_old_path_is_the_same_module_and_has_no_file_of_its_own():
    package = Path(import_module("tablecompanion").__file__).parent
    for old, new in MOVED.items():
        if ":" not in old:
            assert import_module(f"tablecompanion.{old}") is import_module(f"tablecompanion.{new}")
            assert not list(package.glob(old.replace(".", "/") + ".py"))


def test_each_form_of_import_finds_an_old_path_in_a_fresh_process():
    code = (
        "import tablecompanion.core.state; from tablecompanion.core import order; "
        "from tablecompanion.core.effects import Step; "
        "print(tablecompanion.core.state.PLAYERS, order.up_next.__name__, Step('acted').name)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["players", "up_next", "acted"]
