import json

import pytest

from tests.exchange.samples import core_pilot
from tests.table import Table


@pytest.fixture
def importing(tmp_path):
    """Write a file, and give the line that imports it."""

    def line(content, name=""):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path = tmp_path / (name or ("roster.csv" if text is content else "sheet.json"))
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return f'import "{path}"'

    return line


@pytest.fixture
def flying(importing):
    """A table with Kite in a mech of the core book, and an Ogre to shoot at."""

    def table(*mounts, **details):
        made = Table("lancer", "add Ogre kind=npc hp=60 evasion=10 e_defense=6 heat_cap=30")
        made.preview = made.do(importing(core_pilot(*mounts, **details)))
        return made

    return table
