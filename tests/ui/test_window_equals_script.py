"""The same random fight, once with no window and once in the real one, which is looked at from every side."""

import random

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tablecompanion.core.views.deeds import every_deed
from tablecompanion.ui.gm.table.card_menus import card_menu
from tests.random_play import EVERYTHING, GAMES, demo_session, random_line
from tests.ui.driver import Gm

WINDOWS = ("F2", "Ctrl+N", "Ctrl+E", "Ctrl+L", "Ctrl+B", "Ctrl+P", "Ctrl+Shift+E", "Ctrl+Shift+N", "Ctrl+H", "Ctrl+F")
WINDOWS += ("Ctrl+Shift+A",)


def look_around(gm, rng, step):
    """Everything that a GM can open without meaning to change the fight."""
    fight = gm.window.fight
    for toggle in gm.view.scene.toggles.values():
        if not toggle.isChecked():
            toggle.click()
    gm.view.show_board()
    gm.view.side.show_inspector()
    if not fight.cards.rows:
        return
    who = rng.choice(fight.cards.rows).id
    fight.select([who])
    for tab in range(gm.view.inspector.tabs.count()):
        gm.view.inspector.tabs.setCurrentIndex(tab)
    gm.view.inspector.tabs.setCurrentIndex(step % gm.view.inspector.tabs.count())
    if fight.pack.damage.types:
        gm.view.inspector.damage.amount.setText("3")
        gm.view.inspector.damage.amount.clear()
    card_menu(fight, gm.view).deleteLater()
    gm.view.browse_selection()
    aimed = [each for each in every_deed(fight.rules, fight.encounter, fight.sheet(who)) if each.ability]
    fight.deed_chosen.emit(rng.choice(aimed))
    fight.select(card.id for card in rng.sample(fight.cards.rows, min(2, len(fight.cards.rows))))
    gm.settle()
    gm.view.side.show_inspector()
    if step < len(WINDOWS):
        gm.activate(gm.window)
        gm.keys(WINDOWS[step])
        for each in gm.window.findChildren(QDialog):
            each.close()
        gm.activate(gm.window)


@pytest.mark.parametrize("game", GAMES)
def test_the_window_gives_the_fight_that_a_script_gives(game, open_window, qtbot):
    rng, script = random.Random(game), demo_session(game)
    gm = Gm(demo_session(game))
    qtbot.addWidget(gm.window)
    gm.window.player_screen.show_on(None)
    bar = gm.window.workspace.commands.line
    for step in range(45):
        line = random_line(script, rng, EVERYTHING)
        look_around(gm, rng, step)
        assert gm.session.history.campaign == script.history.campaign, f"looking around before {line}"
        bar.clear()
        QTest.keyClicks(bar, line)
        bar.returnPressed.emit()
        gm.settle()
        script.dispatch(line)
        assert gm.session.history.campaign == script.history.campaign, line
        assert gm.window.players.view == script.player_view(), line
    assert script.history.cursor > len(script.shelf.demo(game)) // 2 + 10
