"""The starter games in the window, and starting a game of one's own."""

import pytest

from tablecompanion.session import Session
from tablecompanion.storage.folders import packs_folder
from tests.random_play import demo_session
from tests.table import SHELF
from tests.ui.driver import Gm


@pytest.fixture
def demo(open_window, qtbot):
    def opened(game):
        gm = Gm(demo_session(game))
        qtbot.addWidget(gm.window)
        return gm

    return opened


@pytest.mark.parametrize("game", SHELF.starters)
def test_a_round_is_played_by_pointer_and_keys_with_the_display_on(demo, game):
    gm = demo(game)
    gm.window.player_screen.show_on(None)
    gm.activate(gm.window)
    for _ in gm.names:
        me = gm[gm.active].combatant
        gm.press(me.attacks[0].name if me.attacks else "Attack", gm.view.turn)
        gm.target(next(each.name for each in gm.encounter.combatants if each.side != me.side and not each.out))
        told = gm.players.told
        while gm.players.told == told or gm.encounter.uses:
            gm.keys("Ctrl+R")
        assert gm.window.players.view.story[-1].words
        gm.keys("Ctrl+Return")
        if gm.round > 1:
            return
        waiting = [each.name for each in gm.encounter.combatants if not each.acted and not each.out]
        if gm.active is None:
            gm.select(next(name for name in waiting if name != me.name))
            gm.keys("Ctrl+T")
    gm.press("End the round")
    assert gm.round == 2


def test_exploding_dice_are_entered_on_the_sheet_one_after_another(demo):
    gm = demo("exploding")
    gm.do("next; next")
    gm.press("Pistol", gm.view.turn)
    gm.target("Osk")
    gm.enter("6 2")
    assert gm.dice == [6]
    gm.enter("3")
    assert gm.row("Osk").row.result == "Raise (9)"


def test_real_cards_are_typed_into_the_sheet(open_window):
    gm = open_window("new exploding; add Wren; add Osk")
    gm.keys("Ctrl+Return")
    gm.enter("qh")
    gm.enter("10s")
    assert (gm.active, [card.rank for card in gm.window.fight.cards.rows]) == ("Wren", ["QH", "10S"])


def test_every_outcome_has_a_button_with_room_for_its_name(demo):
    gm = demo("duality")
    gm.press("Blade", gm.view.turn)
    gm.target("Briar")
    buttons = [each for line in gm.row("Briar").long_outcomes for each in line.buttons if each.isVisible()]
    assert [each.width() >= each.fontMetrics().horizontalAdvance(each.accessibleName()) for each in buttons] == [
        True
    ] * 5


def test_a_pool_of_the_scenes_stays_in_view_and_is_changed_there(demo):
    gm = demo("duality")
    gm.control("Fear").setFocus()
    gm.keys("Up")
    assert gm.players.bulletin == ("Fear 3",)
    gm.do("check Wren trait; roll 1 2")
    assert gm.control("Fear").value() == 4


def test_start_your_own_game_copies_a_starter_and_opens_it(open_window, qtbot):
    gm = Gm(Session())
    qtbot.addWidget(gm.window)
    gm.menu("Rules", "Start your own game")
    form = gm.form
    gm.activate(form)
    gm.fill("Name", "Night Watch", form)
    gm.control("Start from", form).setFocus()
    gm.type("Perc")
    gm.press("Make it", form)
    assert (gm.encounter.game, gm.session.fight[0].pack.rolls["skill"].under) == ("night-watch", True)
    assert (packs_folder() / "night-watch" / "game.toml").is_file()
