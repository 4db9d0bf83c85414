import re
from pathlib import Path

import pytest

import tablecompanion
from tablecompanion.storage.packs import Shelf


@pytest.mark.parametrize("layer", ["core", "models", "ui"])
def test_shared_code_names_no_game(layer):
    games = re.compile("|".join(Shelf().folders), re.IGNORECASE)
    files = (Path(tablecompanion.__file__).parent / layer).rglob("*.py")
    assert [path.name for path in files if games.search(path.read_text(encoding="utf-8"))] == []
