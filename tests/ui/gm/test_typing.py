"""Where typed digits go, and where the second half of a double click does not."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tablecompanion.core.model.state import Counter

PLACES = ["F5", "F6", "F7", "F8", "Ctrl+K", "Ctrl+1", "Ctrl+2"]


def outlined(gm):
    fields = gm.window.findChildren(QLineEdit)
    return [each.accessibleName() for each in fields if each.isVisible() and each.property("look") == "aimed"]


@pytest.fixture
def dying(open_window):
    return open_window("new dnd5e; add Wren initiative=9; add Dax hp=20 initiative=5; start; damage Dax 20; next")


def test_digits_go_to_a_waiting_prompt_and_otherwise_to_damage_from_every_panel(dying):
    for place in PLACES:
        dying.keys(place)
        assert outlined(dying) == ["Dice on the table"], place
        dying.enter("14")
        assert (dying["Dax"].count("death-success"), dying["Dax"].count("death-failure")) == (1, 0), place
        dying.select("Wren")
        dying.keys(place)
        assert outlined(dying) == ["Amount"], place
        dying.enter("3")
        assert dying["Wren"].hp == 7, place
        dying.keys("Ctrl+Z", "Ctrl+Z")


def test_a_field_that_was_left_with_the_keyboard_gives_way_to_the_roll(gm):
    gm.do("start; next Kite")
    gm.press("Ranged attack")
    gm.fill("Bonus", "1")
    gm.target("Brute")
    assert outlined(gm) == ["Brute: Total"]
    gm.enter("14")
    assert (gm.prompts, gm.window.fight.selected[0].name) == ([], "Brute")
    gm.enter("6")
    assert (gm["Kite"].hp, gm["Brute"].hp) == (10, 14)


def test_damage_can_still_be_dealt_while_a_prompt_waits(dying):
    dying.select("Wren")
    dying.keys("F3")
    assert outlined(dying) == ["Amount"]
    dying.enter("4")
    assert (dying["Wren"].hp, dying.prompts, outlined(dying)) == (6, ["Death save"], ["Dice on the table"])


def test_a_choice_takes_the_number_of_its_answer(open_window):
    gm = open_window("new entropic; add Tank move=3 attack=2; start; apply Tank damaged; resolve")
    number = [each.id for each in gm.encounter.prompts[0].options].index("attack") + 1
    gm.enter("14")
    assert "from 1 to 4" in gm.message
    gm.keys("Escape")
    gm.enter(str(number))
    assert (gm["Tank"].attack, gm["Tank"].move) == (0, 3)


def test_enter_presses_no_button_after_a_view_takes_the_boards_place(open_window):
    gm = open_window("new mneme; add Ana damage=3")
    gm.keys("F5")
    gm.press("Recovery")
    before = gm.encounter
    gm.keys("Return")
    assert (gm.encounter, QApplication.focusWidget()) == (before, gm.view.panel)


def test_a_counter_on_an_unselected_card_takes_the_number(gm):
    gm.do("counter Brute Ammo 5")
    for text, left in (("2", 2), ("+4", 6)):
        gm.select("Kite")
        gm.click_part("Brute", lambda part: isinstance(part, Counter))
        gm.enter(text)
        assert (gm["Brute"].card.counters[0].value, gm["Brute"].hp) == (left, 20)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("lancer", "11 kinetic ap"),
        ("lancer", "5 energy 2 burn final"),
        ("mneme", "5,3 slashing at=head ap=1"),
        ("dnd5e", "9 force"),
        ("dnd5e", "9 fire half"),
    ],
)
def test_the_damage_box_reads_what_the_command_bar_does(open_window, game, words):
    gm = open_window(f"new {game}; add Foe kind=npc hp_max=30 {'immune=force' if game == 'dnd5e' else 'armor=2'}")
    gm.do(f"damage Foe {words}")
    typed = gm.encounter
    gm.do("undo")
    gm.select("Foe")
    gm.enter(words)
    assert (gm.encounter, gm.control("Amount").text()) == (typed, "")


def test_refused_damage_does_not_linger_into_the_next_step(gm):
    gm.select("Brute")
    gm.enter("5 nonsense")
    assert gm.control("Amount").text() == "5 nonsense"
    gm.press("Start")
    assert (gm.control("Amount").text(), gm.message) == ("", "Round 1")


def test_home_selects_the_only_card(open_window):
    gm = open_window("new lancer; add Kite")
    gm.keys("F5", "Home")
    assert gm.window.fight.selected_ids == (gm["Kite"].id,)


def test_a_double_click_on_any_button_above_the_board_takes_one_step(open_window):
    """Each of these leaves another button in its place."""
    gm = open_window("new lancer; add Kite; add Moth; add Brute kind=npc; add Rook kind=npc; start")
    for setting, name in (
        ("box Kite Gun used recharge=5", "Kite"),
        ("skip; attack Kite Brute; attack Kite Rook", "Miss"),
        ("attack Kite Brute", "Roll for me"),
        ("attack Kite Brute", "Skip"),
        ("skip", "End turn"),
    ):
        gm.do(setting)
        steps = gm.session.history.cursor
        gm.double_click(gm.control(name))
        assert (gm.session.history.cursor, QApplication.activePopupWidget()) == (steps + 1, None), name


def test_a_double_click_on_a_pip_or_a_log_line_takes_one_step(gm):
    gm.do("start; damage Kite 1; damage Kite 2")
    gm.settle()
    log, order = gm.view.log, gm.view.initiative
    line = log.visualRect(gm.window.fight.log.index(len(gm.window.fight.log.rows) - 1))
    row = order.visualRect(gm.window.fight.initiative.index_of(gm["Kite"].id))
    for view, rect in ((log, line), (order, row)):
        steps, point = gm.session.history.cursor, rect.center()
        point.setX(view.viewport().width() - 10)
        gm.double_click(view.viewport(), point)
        assert gm.session.history.cursor == steps + 1


def test_a_list_opens_and_is_picked_from_again_and_again(gm):
    gm.do("start; next Kite")
    gm.press("Ranged attack")
    gm.target("Brute")
    kind = gm.control("Cover")
    for row in (1, 2, 0):
        gm.click(kind)
        kind.view().setCurrentIndex(kind.model().index(row, 0))
        QTest.keyClick(kind.view(), Qt.Key.Key_Return)
        assert kind.currentIndex() == row


def test_a_double_click_opens_one_form_and_turns_a_switch_once(gm):
    gm.double_click(gm.control("Give secretly"))
    gm.select("Kite")
    gm.double_click(gm.control("Edit"))
    gm.activate(gm.form)
    assert (gm.window.fight.giving_secretly, gm.form.windowTitle(), outlined(gm)) == (True, "Edit Kite", [])


def test_enter_deals_the_damage_after_its_type_is_picked(dying):
    dying.select("Wren")
    dying.keys("F3")
    dying.type("6")
    dying.control("Type of damage").setFocus()
    dying.keys("F", "Return")
    assert dying["Wren"].hp == 4


def test_undo_takes_both_clicks_and_a_card_still_opens_its_form(gm):
    gm.do("damage Kite 1; damage Kite 2")
    gm.double_click(gm.control("Undo"))
    assert gm["Kite"].hp == 10
    gm.double_click(gm.view.board.viewport(), gm.card_point("Moth"))
    assert gm.form.windowTitle() == "Edit Moth"
