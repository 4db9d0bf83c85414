"""The window says what its controls do, in words that a GM knows and that fit."""

import pytest
from PySide6.QtWidgets import QCheckBox, QPushButton

from tablecompanion.ui.controls.editors import added_edge_words
from tests.random_play import GAMES
from tests.table import SHELF


def shown(gm, kind):
    gm.settle()
    return [each for each in gm.window.findChildren(kind) if each.isVisible()]


def demo(open_window, game):
    gm = open_window()
    gm.press(f"Try the {SHELF.pack(game).name} demo")
    gm.select(gm.names[-1])
    return gm


@pytest.mark.parametrize("game", GAMES)
def test_no_button_is_only_an_icon(open_window, game):
    gm = demo(open_window, game)
    for size in ((1366, 768), (960, 500)):
        gm.window.resize(*size)
        for tab in range(gm.view.inspector.tabs.count()):
            gm.view.inspector.tabs.setCurrentIndex(tab)
            assert [each.accessibleName() for each in shown(gm, QPushButton) if not each.text().strip()] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_top_bar_the_tray_and_the_damage_switches_are_whole_on_a_small_laptop(open_window, game):
    gm = demo(open_window, game)
    top = gm.window.workspace.top
    places = (top, gm.view.tray, gm.view.inspector.damage)
    controls = [*shown(gm, QPushButton), *shown(gm, QCheckBox)]
    checked = [each for each in controls if any(place.isAncestorOf(each) for place in places)]
    # A button may lose some of its padding before it loses any of its words.
    assert [each.text() for each in checked if each.sizeHint().width() - each.width() > 4] == []
    assert {top.library, top.redo, top.curtain, top.display} <= set(checked)


@pytest.mark.parametrize(
    ("game", "edge", "words"),
    [
        ("dnd5e", 0, "No extra Advantage"),
        ("dnd5e", 1, "Advantage"),
        ("dnd5e", -1, "Disadvantage"),
        ("mneme", 2, "Advantage ×2"),
        ("lancer", 0, "No extra accuracy"),
        ("lancer", -2, "+2 difficulty"),
    ],
)
def test_an_edge_is_worded_as_its_game_counts_it(game, edge, words):
    assert added_edge_words(edge, SHELF.pack(game).dice) == words


def test_the_curtain_button_says_which_way_it_goes(gm):
    gm.press("Curtain")
    assert gm.control("Lift curtain").text() == "Lift curtain"
    gm.press("Lift curtain")
    assert (gm.session.curtain, gm.control("Curtain").text()) == (None, "Curtain")


def test_a_player_can_keep_their_own_sheet(gm):
    gm.select("Kite")
    gm.press("More")
    gm.pick("Player keeps their own sheet")
    assert gm["Kite"].card.player_tracked


def test_a_limited_use_is_added_and_removed(gm):
    gm.select("Kite")
    gm.press("More")
    gm.pick("Counter or limited use")
    form = gm.form
    form.name.setText("Missiles")
    form.kind.setCurrentText("One use, Recharge 5+")
    gm.press("Add", form)
    assert [(each.box, each.recharge) for each in gm["Kite"].card.counters] == [(True, 5)]
    gm.view.inspector.tabs.setCurrentIndex(1)
    gm.press("Remove Missiles")
    assert gm["Kite"].card.counters == ()


def test_the_display_options_say_how_health_is_shown(gm):
    gm.press("Display options")
    gm.pick("Health of the enemies", "A bar without numbers")
    assert gm.encounter.health == {"enemies": "bar"}


def test_outcomes_drop_their_totals_before_their_names_are_cut(gm):
    gm.do("damage Kite 21; skip")
    for width, words in ((1280, "Glancing Blow"), (1920, "Glancing Blow  5–6")):
        gm.window.resize(width, 768)
        gm.settle()
        assert gm.control("Glancing Blow").text() == words
