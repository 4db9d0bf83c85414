import pytest
from hypothesis import given

from tests.random_play import EVERYTHING, GAMES, demo_session, dice, random_line
from tests.table import Table


@pytest.mark.parametrize("game", GAMES)
@given(rng=dice)
def test_a_command_does_the_same_whether_or_not_it_was_previewed(game, rng):
    previewing, plain = demo_session(game), demo_session(game)
    for _ in range(30):
        line = random_line(previewing, rng, (*EVERYTHING, "auto"))
        previewing.preview(line)
        assert previewing.dispatch(line) == plain.dispatch(line), line
        assert previewing.history.campaign == plain.history.campaign


def test_a_roll_that_the_app_makes_unasked_is_still_made_after_a_preview():
    table = Table("lancer", "add Ada; add Foe kind=npc; auto attack")
    assert table.session.preview("attack Ada Foe").raised
    table.do("attack Ada Foe")
    assert not [each for each in table.encounter.prompts if each.kind == "attack"]
