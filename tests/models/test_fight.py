from tablecompanion.models.entries import EntriesModel, matching, reference_entries
from tablecompanion.models.fight import Fight
from tests.table import SHELF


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
