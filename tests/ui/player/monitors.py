"""Placement on simulated monitors. Qt fixes its screens at start-up, so `test_monitors` runs this apart."""

from contextlib import contextmanager

import wakepy
from PySide6.QtCore import Qt


def screen(qapp, name):
    return next(each for each in qapp.screens() if each.name() == name)


def test_one_click_fills_the_remembered_monitor_and_takes_no_focus(qapp, gm):
    gm.press("Players")
    if len(qapp.screens()) > 2:
        assert not gm.window.players.isVisible()
        gm.pick("On Television")
        gm.press("Players")
        gm.press("Players")
    players = gm.window.players
    assert (players.isFullScreen(), players.geometry()) == (True, screen(qapp, "Television").geometry())
    assert players.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus


def test_unplugging_hides_the_display_and_plugging_in_brings_it_back(qapp, gm):
    television = screen(qapp, "Television")
    gm.window.player_screen.show_on(television)
    qapp.screenRemoved.emit(television)
    assert not gm.window.players.isVisible()
    gm.do("apply Kite prone")
    qapp.screenAdded.emit(television)
    assert (gm.window.players.isVisible(), gm.window.players.screen().name()) == (True, "Television")
    assert gm.window.players.view.cards[0].chips


def test_the_laptop_stays_awake_only_while_it_shows(qapp, gm, monkeypatch):
    held = []

    @contextmanager
    def presenting(**_):
        held.append(True)
        yield
        held.clear()

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    gm.window.player_screen.show_on(screen(qapp, "Television"))
    assert held == [True]
    gm.press("Players")
    assert held == []
