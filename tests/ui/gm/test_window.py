import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from tablecompanion.core.model.campaign_commands import SetPicture
from tablecompanion.storage.settings import load_settings
from tablecompanion.ui.app import first_window
from tablecompanion.ui.drawing.pictures import for_keeping
from tablecompanion.ui.gm.table import card_spots
from tests.random_play import GAMES
from tests.table import SHELF

HOSTILE = "<b>D&D</b><img src=x>"


def test_a_name_full_of_markup_stays_text(gm):
    gm.do(f'add "{HOSTILE}" note="{HOSTILE}"; title {HOSTILE}')
    gm.select(HOSTILE)
    gm.click_token("prone")
    assert gm.window.windowTitle() == f"{HOSTILE} – Table Companion"
    assert HOSTILE in gm.view.inspector.now.toPlainText()
    assert HOSTILE in QTextDocumentFragment.fromHtml(card_spots.hint(gm[HOSTILE].card, None)).toPlainText()
    assert "D&&D" in gm.window.menus.undo.text()
    labels = [each for each in gm.window.findChildren(QLabel) if "<img src=x>" in each.text()]
    assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("game", GAMES)
def test_twelve_combatants_fit_a_small_laptop(open_window, game):
    gm = open_window(f"new {game}; add Ally count=4; add Foe side=enemies count=8")
    gm.select("Foe 8")
    assert (gm.window.width(), gm.window.height()) == (1366, 768)
    assert gm.view.board.verticalScrollBar().maximum() == gm.view.initiative.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_tab_paints_for_every_combatant_of_a_demo_in_both_themes(open_window, game):
    gm = open_window()
    gm.press(f"Try the {SHELF.pack(game).name} demo")
    for name in gm.names:
        gm.select(name)
        for tab in range(gm.view.inspector.tabs.count()):
            gm.keys(f"Ctrl+{tab + 1}")
    dark = gm.window.grab().toImage().pixelColor(2, 400)
    gm.keys("Ctrl+Shift+L")
    assert dark.lightness() < 60 < 200 < gm.window.grab().toImage().pixelColor(2, 400).lightness()


def test_reopening_shows_the_turn_the_prompt_the_log_and_the_note(open_window, qtbot, tmp_path):
    first = open_window("new lancer; note Mind the bridge; add Kite; start; next Kite; damage Kite 11", tmp_path / "c")
    first.window.close()
    window = first_window(load_settings(), None, "")
    qtbot.addWidget(window)
    view = window.workspace.view
    assert (window.fight.active.name, view.prompts.title.text()) == ("Kite", "Kite: Structure check")
    assert view.note.text() == "Mind the bridge"
    assert "Kite takes 11 kinetic" in [row.text for row in window.fight.log.rows]


def test_the_player_display_follows_the_fight(gm):
    gm.press("Players")
    gm.do("start; next Kite")
    assert (gm.window.players.isVisible(), gm.window.players.view.active) == (True, "Kite")


def test_compact_is_in_the_campaign_menu_and_the_cards_do_without_a_dropped_portrait(open_window, tmp_path):
    gm = open_window("new lancer; add Kite", tmp_path / "c.tcamp")
    for colour in ("red", "blue"):
        (face := QImage(8, 8, QImage.Format.Format_RGB32)).fill(colour)
        gm.window.fight.send(SetPicture(who=(gm["Kite"].id,), data=for_keeping(face, 8)))
    gm.menu("Campaign", "Compact")
    assert "would lose 1 unused picture" in gm.form.message.text()
    gm.press("Compact", gm.form)
    assert "1 unused picture" in gm.message
    gm.window.player_screen.show_on(None)
    gm.do("undo")
    assert gm["Kite"].card.portrait == gm.players.party[0].portrait == ""


def test_enter_after_a_first_encounters_name_moves_on_to_the_games(open_window):
    gm = open_window("")
    gm.fill("Encounter title", "Ambush")
    gm.keys("Return", "Return")
    assert gm.encounter.title == "Ambush"
