"""Saves for several targets, the end of a scene, and what the window says of the party and the disk."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from tablecompanion.ui.controls.editors import Spin


@pytest.fixture
def ambush(open_window):
    lines = "add Rat kind=npc initiative=1; add Lich kind=npc initiative=20; add Ana initiative=9; add Bo initiative=8"
    gm = open_window(f"new dnd5e; {lines}; start")
    gm.select("Ana")
    gm.press("Act or roll…")
    gm.enter("dex save")
    gm.control("DC", kind=Spin).setValue(17)
    return gm


def test_a_save_keeps_its_dc_from_target_to_target_and_is_against_whoever_is_acting(ambush):
    ambush.press("Begin")
    ambush.press("Hide")
    ambush.select("Bo")
    ambush.press("Act or roll…")
    ambush.enter("dex save")
    ambush.press("Begin")
    asked = [(each.scope.actor, each.against, each.scope.target) for each in ambush.encounter.prompts]
    assert asked == [(ambush[name].id, 17, ambush["Lich"].id) for name in ("Ana", "Bo")]
    assert ambush.players.rolls == ("Ana: Dex save. Roll d20", "Bo: Dex save. Roll d20")


def test_the_gm_can_show_a_saves_number(ambush):
    ambush.press("More options")
    ambush.press("Show players the number")
    ambush.press("Begin")
    assert ambush.players.rolls == ("Ana: Dex save. Roll d20, needs 17",)


def test_ending_the_scene_offers_to_leave_the_enemies_behind(open_window):
    gm = open_window("new mneme; add Ana initiative=5; add Thug kind=npc count=2; start")
    gm.menu("Fight", "End the scene")
    gm.press("Leave the enemies behind")
    assert gm.names == ["Ana"]


def test_the_clocks_form_books_hours_out_in_the_heat(open_window):
    gm = open_window("new mneme; add Ana; scene climate=difficult")
    gm.press("Game clock")
    gm.pick("Any length")
    gm.control("How long", gm.form).setValue(3)
    gm.press("Out in the heat or cold: the hours count as activity", gm.form)
    gm.press("Wait", gm.form)
    assert gm["Ana"].exerted == 3 * 2


def test_a_click_that_would_cost_the_party_a_change_asks_first(gm):
    gm.do("title One; keep Kite party; start; damage Kite 2; new lancer Two; start; damage Kite 5; finish")
    gm.do("encounter open One")
    gm.menu("Fight", "End the scene")
    assert (gm.round, "Kite (HP)" in gm.message) == (1, True)
    gm.press("Do it anyway")
    gm.keys("Ctrl+Shift+E")
    gm.press("Reset", window := gm.form)
    assert (gm.encounter.finished, "Kite (HP)" in window.message.text()) == (True, True)
    gm.press("Do it anyway", window)
    assert (gm.encounter.finished, gm["Kite"].hp) == (False, 10 - 5)


def test_a_long_link_in_the_note_wraps(gm):
    gm.do(f"note https://example.org/{'a1' * 80}")
    edit = gm.control("Edit note", gm.view, QAbstractButton)
    assert edit.visibleRegion().boundingRect().width() == edit.width()
    assert gm.view.note.height() > 3 * gm.view.note.fontMetrics().height()


def test_a_backups_folder_that_cannot_be_written_raises_a_banner_until_it_can(open_window, tmp_path, own_data_folder):
    (own_data_folder / "backups").write_text("in the way")
    gm = open_window("new lancer; add Kite hp=99", tmp_path / "c.tcamp")
    assert (gm.view.banner.isVisible(), "could not be backed up" in gm.view.notice.text()) == (True, True)
    (own_data_folder / "backups").unlink()
    gm.do("damage Kite 1;" * 10)
    assert not gm.view.banner.isVisible()
