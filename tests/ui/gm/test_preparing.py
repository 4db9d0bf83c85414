"""Importing, the library and mobs, through the window."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from tablecompanion.ui.cards.card_layout import Member
from tablecompanion.ui.gm.files.handout import conditions_pdf
from tests.random_play import GAMES
from tests.table import SHELF
from tests.ui.driver import LEFT, PLAIN


def await_preview(gm, qtbot):
    qtbot.waitUntil(lambda: not gm.form.progress.isVisible())


def test_pasted_cells_are_previewed_corrected_and_imported_as_one_step(gm, qtbot):
    QGuiApplication.clipboard().setText("Name\tToughness\nZed\t14\nKite\t20\n")
    gm.keys("Ctrl+V")
    await_preview(gm, qtbot)
    column = gm.control("Column Toughness", gm.form)
    column.setCurrentIndex(column.findData("hp"))
    await_preview(gm, qtbot)
    gm.press("Players' characters join the party", gm.form)
    gm.press("Import", gm.form)
    assert (gm.names, gm["Zed"].hp, gm["Kite"].hp, gm["Zed"].card.in_party) == (
        ["Kite", "Moth", "Brute", "Zed"],
        14,
        20,
        True,
    )
    gm.press("Undo")
    assert (len(gm.names), gm.session.history.campaign.party) == (3, {})


def test_the_preview_can_pick_a_side_and_leave_out_bad_rows(gm, qtbot):
    QGuiApplication.clipboard().setText("Name\tHP\nGrunt\t4\nBoss\tlots\n")
    gm.keys("Ctrl+V")
    await_preview(gm, qtbot)
    assert not gm.form.ok.isEnabled()
    gm.press("Leave out the rows that cannot be read", gm.form)
    gm.control("Side", gm.form).setCurrentText("Enemies")
    gm.press("Import", gm.form)
    assert (gm.names[3:], gm["Grunt"].combatant.side, gm["Grunt"].structure) == (["Grunt"], "enemies", 1)
    assert "row 3" in gm.message


def test_a_dropped_file_that_cannot_be_read_says_so_and_cannot_be_imported(gm, qtbot, tmp_path):
    (tmp_path / "pilot.json").write_text('{"callsign": ')
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(tmp_path / "pilot.json")])
    gm.window.workspace.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    await_preview(gm, qtbot)
    assert (gm.form.ok.isEnabled(), "pilot.json" in gm.form.reading.failures[0]) == (False, True)


def test_a_mob_from_the_library_folds_to_one_card_whose_members_are_hit_apart(gm):
    gm.do("keep Brute library")
    gm.press("Library")
    gm.activate(window := gm.form)
    gm.type("bru")
    gm.control("How many", window).setValue(6)
    gm.press("As a mob", window)
    gm.press("Add", window)
    gm.press("Close", window)
    gm.activate(gm.window)
    assert [row.name for row in gm.window.fight.initiative.rows[-2:]] == ["Brute", "Brute mob ×6"]
    gm.click_part("Brute 1", lambda part: isinstance(part, Member) and part.card.name == "Brute 4")
    gm.type("5")
    gm.press("Kinetic")
    assert [gm[f"Brute {number}"].hp for number in range(1, 7)] == [20, 20, 20, 15, 20, 20]


def test_a_named_attack_fills_the_roll(gm):
    gm.select("Brute")
    gm.press("Edit")
    gm.activate(form := gm.form)
    gm.press("Add an attack", form)
    gm.type("Rifle")
    gm.fill("Attack's damage", "4 energy", form)
    gm.press("Save", form)
    gm.activate(gm.window)
    gm.right_click("Brute")
    gm.pick("Use", "Rifle")
    gm.target("Kite")
    gm.press("Hit")
    assert gm["Kite"].hp == 6


def test_reinforcements_can_be_brought_in_early(gm):
    gm.do("add Guard kind=npc arrives=3")
    gm.click(gm.control("Bring in"), QPoint(8, 8))
    assert "Guard" in gm.names


@pytest.mark.parametrize("game", GAMES)
def test_the_handout_is_a_pdf_with_a_picture_for_each_condition(qapp, game):
    pack = SHELF.pack(game)
    pdf = conditions_pdf(pack)
    assert pdf.startswith(b"%PDF")
    assert pdf.count(b"/Subtype /Image") >= sum(not each.hidden for each in pack.conditions.values())
