import pytest
from hypothesis import given, settings
from PySide6.QtTest import QAbstractItemModelTester

from tablecompanion.core.cards import card_of
from tablecompanion.core.order import as_listed
from tablecompanion.models.entries import EntriesModel, matching, reference_entries
from tablecompanion.models.fight import Fight
from tablecompanion.session import Session
from tests.random_play import GAMES, dice, random_line
from tests.table import SHELF


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=6)
@given(rng=dice)
def test_the_models_follow_random_play_under_the_model_tester(qapp, game, rng):
    fight = Fight(Session.demo(game, SHELF))
    for model in (fight.cards, fight.initiative, fight.log):
        QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    for _ in range(30):
        fight.send("undo" if rng.random() < 0.15 else random_line(fight.session, rng))
        rules, encounter = fight.session.fight
        assert fight.cards.rows == [card_of(rules, encounter, each) for each in as_listed(rules, encounter)]


def test_damage_signals_only_the_row_that_changed(qapp, duel):
    fight, rows = Fight(duel.session), []
    fight.cards.dataChanged.connect(lambda first, last: rows.append((first.row(), last.row())))
    duel.do("damage Brute 1")
    assert rows == [(1, 1)]


def test_removing_the_selected_card_selects_nobody_else(qapp, duel):
    fight = Fight(duel.session)
    fight.select([duel["Kite"].id])
    duel.do("remove Kite")
    assert fight.selected == ()


def test_the_reference_finds_a_condition_by_its_name_first(qtmodeltester):
    model = EntriesModel()
    model.show(matching(reference_entries(SHELF.pack("lancer")), "slowed"))
    qtmodeltester.check(model)
    assert [entry.name for entry in model.rows[:1]] == ["Slowed"]
    assert "Prone" in [entry.name for entry in model.rows]
