"""Random play through the Qt models and a real file, against a plain list of the states that it has been in."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test
from PySide6.QtTest import QAbstractItemModelTester

from tablecompanion.core.derived.order import as_listed
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.views.cards import card_of
from tablecompanion.core.views.player_view import player_view
from tablecompanion.language.narration import words
from tablecompanion.models.fight import Fight
from tablecompanion.session import Session
from tests.random_play import GAMES, random_line, with_other_secrets
from tests.table import SHELF

seeds = st.integers(0, 10**6).map(random.Random)


class Evening(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.path = Path(self.folder.name) / "c.tcamp"
        Session.demo(game, SHELF).history.save_copy(self.path)
        self.open()
        self.states, self.at = [self.fight.session.history.campaign], 0

    def open(self):
        self.fight = Fight(Session(self.path, seed=3, shelf=SHELF))
        for model in (self.fight.cards, self.fight.initiative, self.fight.log):
            QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)

    def teardown(self):
        self.fight.session.close()
        self.folder.cleanup()

    @rule(rng=seeds)
    def play(self, rng):
        history = self.fight.session.history
        for _ in range(4):
            cursor = history.cursor
            self.fight.send(random_line(self.fight.session, rng))
            if history.cursor > cursor:
                self.at += 1
                self.states[self.at :] = [history.campaign]

    @precondition(lambda self: self.at)
    @rule()
    def undo(self):
        assert self.fight.send("undo").ok
        self.at -= 1

    @rule()
    def redo(self):
        possible = self.at + 1 < len(self.states)
        assert self.fight.send("redo").ok == possible
        self.at += possible

    @rule()
    def reload(self):
        self.fight.session.close()
        self.open()

    @rule(rng=seeds)
    def other_secrets_change_nothing_for_players(self, rng):
        rules, encounter = self.fight.session.fight
        assert player_view(rules, with_other_secrets(rules, encounter, rng)) == self.fight.session.player_view()

    @invariant()
    def everything_shows_the_state_as_if_worked_out_afresh(self):
        session = self.fight.session
        rules, encounter = session.fight
        fresh = Rules(rules.pack, rules.game).at(encounter)
        assert (session.history.campaign, session.history.trouble) == (self.states[self.at], "")
        assert self.fight.cards.rows == [card_of(fresh, encounter, each) for each in as_listed(fresh, encounter)]
        assert session.player_view() == player_view(fresh, encounter)
        logged = [
            each.event for each in session.history.log_page(None, 20) if each.event.kind not in ("turn-end", "nobody")
        ]
        assert [row.text for row in self.fight.log.rows[-5:]] == list(map(words, logged[-5:]))


@pytest.mark.parametrize("game", GAMES)
def test_an_evening_of_random_play(qapp, game):
    run_state_machine_as_test(lambda: Evening(game), settings=settings(max_examples=6, stateful_step_count=25))
