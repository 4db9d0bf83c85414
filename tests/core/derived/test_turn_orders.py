import pytest

from tablecompanion.core.derived.turn_orders import next_in_line
from tests.table import Table


@pytest.mark.parametrize(
    ("game", "lines", "offered"),
    [
        ("lancer", "add A; add B; add X kind=npc; add Y kind=npc; start; next A; next", ["X", "Y"]),
        ("dnd5e", "add A initiative=1; add B initiative=9; add X kind=npc initiative=5; start", ["X"]),
        ("entropic", "add A side=red; add B side=red; add X side=blue; start; next A; next", ["B", "X"]),
    ],
)
def test_each_order_offers_those_who_can_go_next(game, lines, offered):
    assert [each.name for each in next_in_line(*Table(game, lines).session.fight)] == offered
