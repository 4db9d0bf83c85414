import pytest
from hypothesis import given

from tablecompanion.core.model.commands import Use
from tablecompanion.core.model.state import Ability, Aim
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


def test_a_command_that_is_altered_after_its_preview_is_worked_out_again():
    table = Table("dnd5e", "add Ana")
    options = {"dc": 10}
    save = Use("", targets=(Aim(table["Ana"].id),), instead=Ability("Save", roll="dex-save", options=options))
    assert table.session.preview(save).raised[0].against == 10
    options["dc"] = 17
    assert table.session.dispatch(save).raised[0].against == 17
