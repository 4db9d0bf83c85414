"""`docs/pack-reference.md` is complete, current and true to the types. `packaging/pack_reference.py` writes it."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace
from typing import get_type_hints

import msgspec
import pytest
import rtoml

from tablecompanion import pack_tools
from tablecompanion.core.model.declarations import walk
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.packs.references import names_read
from tablecompanion.session import Session
from tablecompanion.storage.folders import packs_folder
from tests.table import Table

ROOT = Path(__file__).parent.parent
reference = SimpleNamespace(**runpy.run_path(str(ROOT / "packaging" / "pack_reference.py")))
ANY_GAME = Pack(id="any", name="Any", turn_order="sides", values={}, kinds={})


def test_the_page_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run packaging/pack_reference.py"


def test_every_table_that_a_pack_can_hold_has_a_section():
    held = {kind for entry in reference.all_entries() for kind in reference.tables_in(entry.field.type)}
    assert held - set(reference.TITLES) == set(), "Add it to CHAPTERS"
    assert [kind for kind in reference.TITLES if not kind.__doc__] == []


@pytest.mark.parametrize("kind", reference.TITLES, ids=lambda kind: kind.__name__)
def test_every_key_has_a_meaning_and_an_example_of_its_type(kind):
    for _, field, meaning, example in reference.entries(kind):
        assert meaning.endswith(".") and example, field.name
        value = msgspec.convert(rtoml.loads(f"key = {example}")["key"], get_type_hints(kind)[field.name])
        assert value != reference.default_of(field), f"The example of {field.name} is only its default"
        texts = [(type(record), name, text) for _, record, name, text in walk(value, "") if text]
        for owner, name, text in [(kind, field.name, value), *texts]:
            if isinstance(text, str):
                names_read(ANY_GAME, owner, name, text)  # It refuses a formula, dice or an end that is malformed.


def test_the_pack_that_extends_a_game_plays_as_the_page_says():
    page = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
    folder = packs_folder() / "dazed-dnd"
    folder.mkdir(parents=True)
    (folder / "game.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert pack_tools.check(folder) == []
    table = Table("dazed-dnd", "add Ann; add Orc kind=npc; apply Ann dazed", session=Session())
    assert table.odds("attack Ann Orc").bonus == -2


@pytest.mark.parametrize("name", ["pack-reference.md", "packs.md", "writing-a-game.md", "dice.md", "house-rules.md"])
def test_links_lead_to_one_heading(name):
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    for target, fragment in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", text):
        headings = re.findall(r"^#+ (.+)", (ROOT / "docs" / (target or name)).read_text(encoding="utf-8"), re.MULTILINE)
        assert [reference.anchor(each) for each in headings].count(fragment) == 1, f"{target}#{fragment}"
