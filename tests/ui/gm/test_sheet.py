"""Setting a use up on the board and the sheet, and answering it there."""

import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from tablecompanion.ui.controls.editors import Choice
from tests.random_play import GAMES, demo_session, random_line
from tests.ui.driver import Gm

SETTING = """new lancer; add Kite grit=2 hp=20; add Moth hp=20 armor=2; add Wren hp=20 evasion=13; add Mortar kind=npc;
    ability Mortar Shell attack=ranged bonus=2 damage=6 type=explosive uses=2;
    ability Kite Rifle attack=ranged damage=1d6 type=kinetic; start; next Mortar"""


@pytest.fixture
def gm(open_window):
    return open_window(SETTING)


def test_each_card_shows_its_chance_and_a_second_click_drops_a_target(gm):
    gm.do("apply Wren invisible")
    gm.press("Shell")
    gm.target("Kite", "Moth", "Moth")
    # d20+2 against Evasion 8 is 15 in 20. Against 13 it is 10 in 20, and Invisible halves that.
    assert [list(gm.overlays(name)) for name in ("Kite", "Moth", "Wren")] == [["✓ 75%"], ["75%"], ["25%"]]


def test_nothing_is_spent_until_the_first_answer_and_escape_drops_it_all(gm):
    before = gm.session.history.campaign
    gm.press("Shell")
    gm.target("Kite", "Moth")
    gm.keys("Escape")
    assert (gm.session.history.campaign, gm.window.fight.selected_ids) == (before, (gm["Mortar"].id,))
    assert gm.view.side.shows_inspector


def test_each_row_has_its_own_cover_and_says_what_it_would_take(gm):
    gm.press("Shell")
    gm.target("Kite", "Moth")
    gm.control("Cover", gm.row("Moth"), Choice).setCurrentText("Hard")
    assert [gm.row(name).row.prompt.sides for name in ("Kite", "Moth")] == [[20], [20, 6, 6]]
    assert [gm.row(name).row.forecast for name in ("Kite", "Moth")] == ["A hit deals 6", "A hit deals 4 (-2 armor)"]


def test_rows_are_answered_in_any_order_and_can_change_until_then(gm):
    gm.press("Shell")
    gm.target("Kite", "Moth")
    gm.press("Hit", gm.row("Moth"))
    gm.control("Cover", gm.row("Kite"), Choice).setCurrentText("Soft")
    gm.target("Wren")
    assert [prompt.sides for prompt in gm.encounter.prompts] == [[20, 6], [20]]
    gm.press("Hit", gm.row("Wren"))
    gm.press("Miss", gm.row("Kite"))
    assert [gm[name].hp for name in ("Kite", "Moth", "Wren")] == [20, 16, 14]
    assert list(gm.overlays("Moth")) == ["Brace", "hit, took 4"]


def test_a_players_number_is_a_total_and_the_gms_is_the_die(gm):
    gm.press("Shell")
    gm.target("Kite")
    assert gm.row("Kite").field.placeholderText() == "d20"
    gm.enter("6")
    gm.do("next Kite")
    gm.press("Rifle")
    gm.target("Mortar")
    assert gm.row("Mortar").field.placeholderText() == "Total"
    gm.enter("7")
    assert (gm["Kite"].hp, gm["Mortar"].hp, gm.prompts) == (14, 10, [])


def test_players_see_their_roll_as_soon_as_it_is_aimed_and_never_the_gms_plan(gm):
    gm.window.player_screen.show_on(None)
    gm.activate(gm.window)
    gm.enter("force hull")
    gm.target("Kite")
    assert gm.window.players.view.rolls == ()
    gm.do("next Kite")
    gm.press("Rifle")
    gm.target("Mortar")
    assert gm.window.players.view.rolls == ("Kite: Rifle on Mortar. Roll d20 + 2",)
    gm.keys("Escape")
    assert gm.window.players.view.rolls == ()


def test_a_use_survives_a_restart_on_the_sheet(open_window, tmp_path):
    gm = open_window(SETTING, tmp_path / "c.tcamp")
    gm.press("Shell")
    gm.target("Kite", "Moth")
    gm.press("Hit", gm.row("Kite"))
    gm.window.close()
    gm = open_window("", tmp_path / "c.tcamp")
    assert gm.row("Kite").row.result == "Hit"
    gm.press("Hit", gm.row("Moth"))
    assert (gm["Kite"].hp, gm["Moth"].hp) == (14, 16)


def test_a_use_that_is_put_aside_blocks_nothing_and_comes_back(gm):
    gm.do("use Mortar Shell Kite,Moth")
    gm.keys("Escape")
    gm.select("Wren")
    gm.keys("F3")
    gm.enter("3")
    gm.press("Show the sheet")
    gm.press("Call it off")
    assert (gm["Wren"].hp, gm.prompts, gm.encounter.uses) == (17, [], ())


def test_a_spent_ability_is_dimmed_with_its_reason_and_can_be_overruled(gm):
    gm.do("counter Mortar Shell 0")
    assert "has no uses left" in gm.control("Shell").toolTip()
    gm.press("Shell")
    gm.target("Kite")
    gm.press("Hit")
    assert (gm["Kite"].hp, gm.message) == (20, "Mortar's Shell has no uses left")
    gm.press("Do it anyway")
    gm.press("Hit")
    assert gm["Kite"].hp == 14


def test_a_number_that_no_die_shows_spends_nothing(gm):
    gm.press("Shell")
    gm.target("Kite")
    gm.enter("21")
    assert ("1 to 20" in gm.message, gm["Mortar"].card.counters) == (True, ())
    gm.enter("12")
    assert gm["Kite"].hp == 14


def test_the_selection_is_a_first_guess_which_a_click_replaces(gm):
    gm.select("Kite")
    gm.press("Shell")
    assert gm.row("Kite")
    gm.target("Moth")
    assert [each.row.name for each in gm.sheet.rows if each.isVisible()] == ["Moth"]


def test_a_whole_use_by_keyboard(gm):
    gm.keys("Ctrl+U")
    gm.enter("she")
    gm.keys("Home", "Space", "Right", "Space")
    gm.enter("15")
    gm.enter("1")
    assert (gm["Kite"].hp, gm["Moth"].hp) == (14, 20)


def test_thirty_targets_are_one_step_and_a_page_of_rows(open_window):
    gm = open_window(
        "new lancer; add Kite; add Foe kind=npc count=30; ability Kite Nuke save=hull damage=3; start; next Kite"
    )
    steps = gm.session.history.cursor
    gm.press("Nuke")
    gm.press("All the enemies")
    assert gm.sheet.place.text() == "1–5 of 30"
    assert not gm.sheet.scroll_area.verticalScrollBar().isVisible()
    gm.press("Fail", gm.row("Foe 1"))
    assert (gm.session.history.cursor, len(gm.prompts)) == (steps + 1, 29)


def test_in_a_crowd_the_board_stays_on_the_results(open_window):
    gm = open_window(
        "new lancer; add Kite; add Foe kind=npc count=40; ability Kite Nuke save=hull damage=3; start; next Kite"
    )
    gm.press("Nuke")
    gm.press("All the enemies")
    gm.press("Roll the rest")
    assert [card.name for card in gm.window.fight.selected] == ["Kite"]
    assert gm.view.board.viewport().rect().contains(gm.card_point("Foe 40"))
    assert gm.message.startswith("Kite uses Nuke on 40 targets · ")
    assert gm.message.endswith("more lines are in the log")


def test_the_targets_of_a_use_with_no_roll_do_not_take_the_next_number(gm):
    gm.do("ability Mortar Glare inflicts=impaired")
    gm.press("Glare")
    gm.target("Kite", "Moth")
    gm.press("Use")
    assert [card.name for card in gm.window.fight.selected] == ["Mortar"]


def test_nor_do_those_of_a_use_that_is_called_off(gm):
    gm.press("Shell")
    gm.target("Kite", "Moth")
    gm.press("Miss", gm.row("Kite"))
    gm.press("Call it off")
    assert [card.name for card in gm.window.fight.selected] == ["Mortar"]


def test_four_targets_of_a_mneme_attack_are_all_in_view(open_window):
    gm = open_window(
        "new mneme; add Ana initiative=12; add Thug kind=npc initiative=5 count=4;"
        "ability Ana Rifle attack=ranged damage=3d6 targets=several; start"
    )
    gm.press("Rifle")
    gm.press("All the enemies")
    last = gm.row("Thug 4")
    assert last.visibleRegion().boundingRect() == last.rect()
    gm.click(last.detail)
    assert gm.control("Costly Failure", last).isVisible()


def test_the_key_that_finishes_a_use_does_not_also_roll_the_player_s_structure_check(gm):
    gm.do("set Kite hp=1; ability Mortar Ram damage=1d6 type=kinetic; use Mortar Ram Kite")
    gm.keys("Ctrl+R")
    assert [each.title for each in gm.encounter.prompts] == ["Structure check"]


def test_several_selected_cards_make_one_check_each(gm):
    gm.select("Kite", "Moth")
    gm.press("Act or roll…")
    gm.enter("hull")
    gm.press("Begin")
    assert gm.prompts == ["Hull save", "Hull save"]


def test_the_budget_is_shown_spent_by_a_click_and_can_be_left_uncounted(gm):
    gm.press("quick action: 2 left")
    gm.enter("boost")
    assert gm.control("quick action: 0 left")
    gm.menu("Fight", "Count the actions of", "The enemies")
    assert not any(each.isVisible() for each in gm.view.turn.slots.values())


def test_standing_up_is_put_forward_only_when_prone(gm):
    assert "Stand Up" not in gm.deeds
    gm.do("apply Mortar prone")
    gm.press("Stand Up")
    assert (gm["Mortar"].held, gm["Mortar"].combatant.spent) == (set(), {"move": 1})


def test_cards_keep_their_places_and_the_fallen_shrink_to_a_line(gm):
    gm.do("add Lark")
    assert [card.name for card in gm.window.fight.cards.rows] == ["Kite", "Moth", "Wren", "Mortar", "Lark"]
    gm.do("set Moth out=yes")
    assert not gm.view.board.isRowHidden(1)
    gm.press("End turn")
    assert gm.view.board.isRowHidden(1)
    gm.press("Moth: destroyed")
    gm.pick("Revive")
    assert not gm.view.board.isRowHidden(1)


def test_a_chips_menu_adds_a_save_and_a_tether_to_its_end(open_window):
    gm = open_window("new dnd5e; add Osk; add Orc kind=npc; apply Osk concentrating; apply Orc blinded until=1minute")
    gm.right_click("Orc")
    gm.pick("Blinded", "It passes a save", "Con save")
    gm.press("13", QApplication.activePopupWidget())
    gm.right_click("Orc")
    gm.pick("Blinded", "Another condition ends", "Concentrating on Osk")
    ends = "it passes the Con save (13) at the end of a turn, or Concentrating ends on Osk, or 1 minute from now"
    assert gm["Orc"].card.chips[0].until == f"Until {ends}"


def test_a_quick_label_takes_bonus_dice(gm):
    gm.select("Kite")
    gm.press("Quick label")
    gm.activate(gm.form)
    gm.type("Bless")
    gm.fill("Bonus", "1d4", gm.form)
    gm.press("Give", gm.form)
    assert gm.odds("attack Kite Mortar").dice.sides == [20, 4]


@pytest.mark.parametrize("game", GAMES)
def test_random_clicks_never_leave_a_roll_out_of_reach(game, open_window, qtbot):
    rng, gm = random.Random(game), Gm(demo_session(game))
    qtbot.addWidget(gm.window)
    for _ in range(8):
        gm.session.dispatch(random_line(gm.session, rng, ["ability"]))
    view = gm.view
    for _ in range(150):
        places = (view.turn, view.prompts, view.side.currentWidget())
        buttons = [b for place in places for b in place.findChildren(QAbstractButton) if b.isVisible()]
        gesture = rng.randrange(10)
        if gesture < 5 and buttons:
            gm.click(rng.choice(buttons))
        elif gesture < 8:
            gm.click(view.board.viewport(), QPoint(rng.randrange(780), rng.randrange(400)))
        elif gesture == 8 and view.digits.field and QApplication.focusWidget():
            gm.enter(str(rng.randint(1, 12)))
        else:
            gm.keys(rng.choice(["Escape", "Ctrl+Z", "Ctrl+R", "Ctrl+Return"]))
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in gm.window.findChildren(QDialog):
            dialog.close()
        gm.activate(gm.window)
        if gm.window.fight.is_open:
            reachable = view.prompts.isVisible() or view.planner.sheet is not None
            assert reachable or not gm.encounter.prompts


def test_among_twelve_cards_cover_is_in_view_beside_two_conditions(open_window):
    gm = open_window(
        "new mneme; add Thug kind=npc initiative=5 count=12; start;"
        "set Thug1 cover=partial; apply Thug1 flanked; apply Thug1 blind"
    )
    gm.settle()
    spots = gm.view.board.spots(gm.window.fight.cards.index_of(gm["Thug 1"].id))
    assert {("Flanked 1", ""), ("Blind", ""), ("Cover", "partial")} <= {(spot.words, spot.aside) for spot in spots}
