"""A game turn of consoles and markers, by mouse."""

import pytest
from PySide6.QtTest import QTest

from tablecompanion.core.views.card_parts import Chip
from tests.ui.driver import LEFT, PLAIN


@pytest.fixture
def gm(open_window):
    return open_window(
        "new entropic; add Blue move=5 attack=3 defend=2 command=2; add Red side=enemies defend=2 command=1"
    )


def box(gm, name, pending):
    return gm.view.board.boxes(gm.window.fight.cards.index_of(gm[name].id))[pending].center().toPoint()


def test_a_whole_game_turn(gm):
    gm.press("Start")
    assert gm.view.pages.currentWidget() is gm.view.panel
    gm.control("Who holds the initiative").setCurrentIndex(1)
    gm.press("Blue")
    gm.press("Overshoot")
    gm.press("Attack")
    gm.target("Red")
    gm.press("Obscured")
    assert (gm.row("Red").row.detail, gm.row("Red").row.result) == ("Attack 3 against defence 3", "Stunned")
    gm.press("Attack", gm.sheet)
    gm.press("Damaged")
    gm.press("Resolution phase")
    gm.press("Resolve and end the turn")
    gm.press("Defend 2")
    gm.press("− Stun")
    assert (gm.round, gm["Red"].defend, gm["Red"].count("stun"), gm["Blue"].held) == (2, 0, 2, set())


def test_markers_are_dropped_dragged_and_counted(gm):
    entries, viewport = gm.view.tray.tokens.entries, gm.view.board.viewport()
    gm.settle()
    gm.drop(entries.mimeData([entries.index_of("painted")]), box(gm, "Red", pending=False))
    gm.click_token("stun")
    gm.click_part("Red", lambda part: isinstance(part, Chip) and part.pending)
    gm.pick("One more")
    spots = gm.view.board.spots(gm.window.fight.cards.index_of(gm["Red"].id))
    start = next(spot for spot in spots if isinstance(spot.part, Chip) and spot.part.pending).rect.center().toPoint()
    QTest.mousePress(viewport, LEFT, PLAIN, start)
    QTest.mouseMove(viewport, box(gm, "Red", pending=False))
    QTest.mouseRelease(viewport, LEFT, PLAIN, box(gm, "Red", pending=False))
    assert (gm["Red"].held, gm["Red"].count("stun")) == ({"painted", "stun", "overstunned"}, 2)


def test_a_models_actions_are_edited_in_its_list(gm):
    gm.do("apply Blue stun count=3 active")
    gm.select("Blue")
    gm.press("Act or roll…")
    gm.press("Edit its actions…")
    gm.press("Cloak: Common", gm.form)
    gm.press("Done", gm.form)
    gm.activate(gm.window)
    gm.fill("Find an ability, action or roll", "cloak")
    gm.keys("Return")
    assert "cloaked" in gm["Blue"]


def test_a_result_goes_to_the_selected_model(gm):
    gm.select("Blue")
    gm.press("Stunned")
    assert (list(gm["Blue"].sheet.pending), list(gm["Red"].sheet.pending)) == (["stun"], [])


def test_a_clicked_cloak_is_active_at_once(gm):
    gm.select("Blue")
    gm.click_token("cloaked")
    assert "cloaked" in gm["Blue"]


@pytest.mark.parametrize("waypoints", [0, 1])
def test_only_a_model_with_waypoints_is_offered_to_miss_them(gm, waypoints):
    gm.do(f"set Blue waypoints={waypoints}; start; next Blue")
    assert ("Overshoot" in gm.deeds, "Miss Waypoints" in gm.deeds) == (True, bool(waypoints))


@pytest.mark.parametrize("hull", ["", "action Hull Attack remove"])
def test_a_composite_attacks_with_the_part_that_can(gm, hull):
    gm.do(f"add Hull of=Tank move=4 defend=4; add Turret of=Tank attack=5; {hull}; start; next Tank")
    gm.select("Hull")
    gm.press("Attack")
    assert not gm.sheet.objection.isVisible()
    gm.target("Red")
    assert gm.row("Red").row.detail == "Attack 5 against defence 2"
    gm.press("Attack", gm.sheet)
    assert list(gm["Red"].sheet.pending) == ["destroyed"]


def test_a_selected_part_that_can_attack_does_so_itself(gm):
    gm.do("add Turret of=Tank attack=5; add Sponson of=Tank attack=2; start; next Tank")
    gm.select("Sponson")
    gm.press("Attack")
    gm.target("Red")
    assert gm.row("Red").row.detail == "Attack 2 against defence 2"


@pytest.mark.parametrize(
    ("field", "who", "cap"), [("Attacker's real tokens", "Blue", 4), ("Defender's real tokens", "Red", 2)]
)
def test_the_sheet_warns_of_a_bid_above_twice_the_models_command(gm, field, who, cap):
    gm.do("start; next Blue")
    gm.press("Attack")
    gm.target("Red")
    gm.fill(field, str(cap))
    assert "can hold only" not in gm.sheet.expected.text()
    gm.fill(field, str(cap + 1))
    assert f"{who} bids {cap + 1} real tokens, but can hold only {cap}" in gm.sheet.expected.text()


def test_the_sheet_warns_of_a_boost_above_that_cap_and_lets_it_stand(gm):
    gm.do("apply Red burning count=5 active; start; next Red")
    gm.press("Extinguish")
    gm.fill("Real tokens", "3")
    assert "Red adds 3 real tokens, but can hold only 2" in gm.sheet.expected.text()
    gm.press("Extinguish", gm.sheet)
    assert gm["Red"].count("burning") == 5 - (1 + 3)


def test_a_composites_attack_that_is_found_by_typing_goes_to_the_part_that_can(gm):
    gm.do("add Hull of=Tank move=4 defend=4; add Turret of=Tank attack=5; start; next Tank")
    gm.select("Hull")
    gm.keys("Ctrl+U")
    gm.enter("attack")
    assert gm.view.planner.aims == ()
    gm.target("Red")
    assert gm.row("Red").row.detail == "Attack 5 against defence 2"


def test_undo_returns_to_the_prompt_whose_answer_it_takes_back(gm):
    gm.do("start; apply Blue,Red damaged; resolve")
    first = gm.view.prompts.prompt
    gm.enter("1")
    assert gm.view.prompts.prompt.scope.actor != first.scope.actor
    gm.press("Undo")
    assert gm.view.prompts.prompt == first
