import shutil
from xml.etree import ElementTree

import pytest

from tablecompanion.session import Session
from tablecompanion.storage.packs import Shelf
from tests.table import SHELF


@pytest.mark.parametrize("game", Shelf().folders)
def test_every_condition_has_a_drawing_of_its_own_made_of_plain_shapes(game):
    paths = [
        SHELF.folders[game] / "tokens" / f"{key}.svg"
        for key, each in SHELF.pack(game).conditions.items()
        if not each.hidden
    ]
    assert len({path.read_bytes() for path in paths}) == len(paths)
    tags = {node.tag.partition("}")[2] for path in paths for node in ElementTree.parse(path).iter()}
    assert tags <= {"svg", "g", "path", "circle", "ellipse", "rect", "line", "polygon", "polyline"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'implies = ["dizzy"]',
            'implies = ["dizy"]',
            'conditions.legless.implies: no condition is called "dizy". Did you mean dizzy?',
        ),
        ('name = "Dizzy"', 'name = "Dizzy"\nimplies = ["legless"]', "circle"),
        ("tipsy == 3", "tipsy ** 3", "may use only"),
        ("stacks_to", "stack_to", "stack_to"),
    ],
)
def test_a_fault_in_a_pack_is_named(tmp_path, old, new, message):
    file = shutil.copytree(SHELF.folders["brawl"], tmp_path / "brawl") / "game.toml"
    file.write_text(file.read_text().replace(old, new))
    reply = Session(shelf=Shelf([tmp_path])).dispatch("new brawl")
    assert not reply.ok
    assert message in reply.says[0]
