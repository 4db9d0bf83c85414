"""What the GM puts on the player display, by pointer and keys."""

from PySide6.QtGui import QColor, QImage

from tablecompanion.storage.settings import load_settings
from tablecompanion.ui.gm import display_controls
from tablecompanion.ui.gm.files import exports


def shown(gm):
    return gm.window.players.view


def option(gm, *path):
    gm.activate(gm.window)
    gm.press("Display options")
    gm.pick(*path)


def test_scan_offers_the_statistics_and_the_cards_menu_puts_them_away(gm):
    gm.press("Players")
    gm.activate(gm.window)
    gm.do("start; next Kite")
    gm.press("More…", gm.view.turn)
    gm.enter("scan")
    gm.target("Brute")
    gm.press("Show the players Brute's statistics")
    assert dict(shown(gm).dossier.numbers)["HP"] == "20/20"
    gm.right_click("Brute")
    gm.pick("Show the players its statistics")
    assert shown(gm).dossier is None


def test_the_gm_names_a_boss(gm):
    gm.do("add Imp kind=npc")
    gm.right_click("Imp")
    gm.pick("Show it as a boss")
    assert [(each.name, each.boss) for each in gm.players.others] == [("Imp", True), ("Brute", False)]


def test_a_picture_is_shown_and_put_away(gm, tmp_path, monkeypatch):
    image = QImage(800, 600, QImage.Format.Format_RGB32)
    image.fill(QColor(0, 200, 0))
    image.save(str(tmp_path / "map.png"))
    monkeypatch.setattr(display_controls, "ask_for_file", lambda *_: str(tmp_path / "map.png"))
    gm.press("Players")
    option(gm, "Show a picture")
    (place,) = (each.place for each in gm.window.players.pieces if each.content == shown(gm).picture)
    assert gm.window.players.grab().toImage().pixelColor(place.center()).green() > 180
    option(gm, "Put the picture away")
    assert shown(gm).picture == ""


def test_a_counter_is_made_public_in_its_form_and_hidden_by_its_box(gm):
    gm.press("Add a counter", gm.view.counters)
    gm.activate(gm.form)
    gm.type("Convoy")
    gm.press("Show it to the players", gm.form)
    gm.press("Add", gm.form)
    assert gm.players.bulletin == ("Convoy 0",)
    gm.press("Show Convoy to the players")
    assert gm.players.bulletin == ()


def test_the_timer_is_off_until_asked_for_and_knows_nothing_of_a_secret_turn(gm, monkeypatch):
    gm.press("Players")
    gm.do("add Spy kind=npc secret; start; next Kite")
    timer, starts = gm.window.players.timer, []
    assert (timer.reading(), timer.ticks.isActive()) == (None, False)
    monkeypatch.setattr(timer.ticks, "start", lambda: starts.append(shown(gm).active))
    option(gm, "Turn timer", "Count down from 1 minute")
    gm.do("damage Brute 1; next Spy; next Moth")
    assert (starts, load_settings().turn_timer) == (["Kite", "Moth"], 60)
    for gone, reading in ((18, ("0:42", False)), (75, ("0:00", True))):
        monkeypatch.setattr(timer, "seconds_gone", lambda gone=gone: gone)
        assert timer.reading() == reading


def test_undo_is_quiet(gm):
    gm.press("Players")
    gm.do("damage Kite 1; damage Moth 1")
    assert gm.window.players.highlighted == {"Moth"}
    gm.press("Undo")
    assert gm.window.players.highlighted == set()


def test_the_summary_is_exported_from_the_end_of_the_scene(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "ask_where", lambda *_: str(tmp_path / "summary.md"))
    gm.do("start; next Kite; damage Brute 7; finish")
    gm.press("Export the summary…")
    assert "| Kite | 7 | 0 | 0 |" in (tmp_path / "summary.md").read_text(encoding="utf-8")


def test_it_comes_back_behind_the_curtain_only_if_it_was_open(gm, open_window):
    gm.press("Players")
    gm.window.close()
    again = open_window("new lancer; add Kite")
    again.window.settings.display_was_on = load_settings().display_was_on
    again.window.bring_back_the_display()
    assert (again.window.player_screen.showing, shown(again).curtain) == (True, True)
    again.press("Players")
    assert load_settings().display_was_on is None
