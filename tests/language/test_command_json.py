import pytest
from hypothesis import given

from tablecompanion import Refusal, command_from_json, command_to_json
from tablecompanion.core.model.commands import Batch, Force, Next, Start
from tablecompanion.language import verbs
from tablecompanion.language.line import Context
from tests.random_play import EVERYTHING, GAMES, demo_session, dice, random_line


@pytest.mark.parametrize("game", GAMES)
@given(rng=dice)
def test_a_fight_sent_as_json_is_the_fight_that_was_typed(game, rng):
    typed, sent = demo_session(game), demo_session(game)
    for _ in range(20):
        line = random_line(typed, rng, EVERYTHING)
        if typed.dispatch(line).ok:
            command = verbs.parse(line, Context((game,), *sent.fight, sent.history.campaign))
            assert sent.dispatch(command_from_json(command_to_json(command))).ok, line
        assert sent.history.campaign == typed.history.campaign, line


def test_commands_inside_commands_keep_their_classes():
    nested = Force(Batch((Start(), Next("c1"))))
    assert command_from_json(command_to_json(nested)) == nested


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"type": "Strat"}', "Start"),
        ('{"type": "Next", "whom": "c1"}', "whom"),
        ("[]", "no command"),
        ("{", "no command"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        command_from_json(text)
