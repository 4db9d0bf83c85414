"""What is typed on the sheet means what the GM meant, and none of it is lost."""

import pytest
from PySide6.QtCore import QPoint

CAVE = """new dnd5e; add Osk initiative=20 hp=40; add Tor initiative=15 hp=40 ac=16;
    add Orc kind=npc count=6 hp=40 initiative=5 legendary=3; set Orc1 resist=fire;
    ability Osk Fireball save=dex-save dc=15 damage=8d6 type=fire on-pass=half;
    ability Orc1 Sweep attack=melee bonus=2 damage=5; ability Orc1 Tail damage=1 cost=legendary; start"""


@pytest.fixture
def gm(open_window):
    return open_window(CAVE)


def test_a_number_typed_over_the_damage_keeps_its_type(gm):
    gm.press("Fireball")
    gm.target("Orc 1")
    gm.fill("Damage, once for all", "20")
    gm.press("Fail", gm.row("Orc 1"))
    assert gm["Orc 1"].hp == 40 - 10


def test_tab_enters_a_number_and_goes_to_the_next_row(gm):
    gm.press("Fireball")
    gm.target("Orc 2", "Orc 3")
    for number in ("19", "7", "20"):
        gm.type(number)
        gm.keys("Tab")
    assert (gm["Orc 2"].hp, gm["Orc 3"].hp) == (30, 20)


def test_the_gms_number_is_a_die_in_every_row(gm):
    gm.do("next Orc1; set Osk ac=16; apply Tor prone")
    gm.press("Sweep")
    gm.target("Osk", "Tor")
    gm.enter("15")
    gm.enter("15")
    assert gm.message.startswith("Now enter the d20")
    gm.enter("3")
    assert (gm["Osk"].hp, gm["Tor"].hp) == (35, 35)


def test_every_result_stays_in_view_for_the_damage_and_one_can_be_changed(gm):
    gm.press("Fireball")
    gm.target(*(f"Orc {number}" for number in range(1, 7)))
    for _ in range(6):
        gm.enter("2")
    gm.press("Make it a pass", gm.row("Orc 6"))
    assert [*gm.overlays("Orc 5"), *gm.overlays("Orc 6")] == ["failed", "passed"]
    gm.enter("28")
    assert (gm["Orc 5"].hp, gm["Orc 6"].hp) == (40 - 28, 40 - 14)


def test_undo_goes_on_past_the_answer_that_closed_the_sheet(gm):
    gm.press("Fireball")
    gm.target("Orc 2")
    gm.enter("2")
    gm.enter("28")
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert (gm["Orc 2"].hp, gm.prompts) == (40, [])


def test_a_cards_menu_says_how_many_legendary_uses_are_left(gm, qapp):
    gm.do("use Orc1 Tail Osk")
    gm.right_click("Orc 1")
    assert "Left: 1 reaction and 2 legendary uses" in [each.text() for each in qapp.activePopupWidget().actions()]
    gm.keys("Escape")


def test_the_budget_keeps_its_order_and_says_that_an_attack_is_to_come(open_window):
    gm = open_window("new lancer; add Kite; add Ogre kind=npc; start; apply Kite braced; next Kite; next Ogre")
    places = [gm.control(name).x() for name in ("move: 1 left", "quick action: 2 left", "reaction: 1 left")]
    assert places == sorted(places)
    gm.do("next Kite; do Kite barrage; attack Kite Ogre ranged; choose miss")
    assert gm.view.turn.detail.text() == "1 attack to come"


def test_a_brace_among_further_saves_stays_on_the_one_sheet(open_window):
    gm = open_window(
        """new lancer; add Kite hp=20; add Moth hp=20; add Ogre kind=npc; start; next Ogre;
        ability Ogre Flail attack=melee damage=8 then-save=hull inflicts=prone;
        use Ogre Flail Kite,Moth; roll 18; roll 18"""
    )
    gm.click(gm.view.board.viewport(), gm.overlays("Kite")["Brace"])
    assert gm.session.encounter.uses[0].rows[0].taken == 4
    gm.press("Pass", gm.row("Moth"))
    gm.press("Fail", gm.row("Kite"))
    assert (gm["Kite"].hp, "prone" in gm["Kite"], "prone" in gm["Moth"], gm.prompts) == (16, True, False, [])


def test_a_bid_typed_with_no_click_shows_in_the_result_at_once(open_window):
    gm = open_window("new entropic; add Ace attack=2 command=3; add Foe side=enemies defend=2; start; next Ace")
    gm.press("Attack", gm.view.turn)
    gm.target("Foe")
    assert gm.control("Attacker's real tokens").property("look") == "aimed"
    gm.type("2")
    assert gm.row("Foe").row.detail == "Attack 4 against defence 2"


EXCHANGE = """new mneme; add Kit initiative=5; add Boss kind=npc initiative=9 weapon=1d6;
    ability Boss Revolver attack=ranged damage=1d6+3 type=piercing; start"""


def test_a_negative_total_keeps_its_sign(open_window):
    gm = open_window(EXCHANGE)
    gm.press("Revolver")
    gm.target("Kit")
    gm.enter("-4")
    assert gm.row("Kit").row.target.total == -4


def test_a_minus_before_called_damage_is_just_that_damage(gm):
    gm.select("Orc 1")
    gm.enter("-5")
    assert gm["Orc 1"].hp == 35


def test_undoing_the_first_answer_brings_back_the_sheet_as_it_was_set_up(open_window):
    gm = open_window(EXCHANGE)
    gm.press("Revolver")
    gm.target("Kit")
    gm.control("Its cover").setCurrentIndex(1)
    gm.enter("5")
    gm.keys("Ctrl+Z")
    assert (gm.control("Its cover").key, gm.encounter.uses) == ("partial", ())
    gm.enter("6")
    assert (gm.row("Kit").row.target.total, gm["Kit"].damage) == (6, 0)


def test_redo_takes_that_sheet_away_again(gm):
    gm.press("Fireball")
    gm.target("Orc 1", "Orc 2")
    gm.enter("2")
    gm.press("Undo")
    gm.press("Redo")
    assert gm.view.planner.plan is None
    assert gm.row("Orc 1").row.target.result == "fail"


def test_undoing_a_turn_that_was_ended_by_mistake_brings_back_its_sheet(gm):
    gm.press("Fireball")
    gm.target("Orc 1", "Orc 2")
    gm.press("End turn")
    gm.press("Undo")
    assert [each.row.name for each in gm.sheet.rows if each.isVisible()] == ["Orc 1", "Orc 2"]


def test_a_click_on_a_settings_arrow_leaves_the_next_number_to_the_roll(open_window):
    gm = open_window(EXCHANGE + "; next")
    gm.press("Ranged attack")
    gm.target("Boss")
    aim = gm.control("Aim", gm.sheet)
    gm.click(aim, QPoint(aim.width() - 6, 6))
    gm.enter("12")
    assert (gm["Kit"].aim, gm.row("Boss").row.target.total) == (1, 12)


def test_the_number_after_a_bid_is_the_counter_bid(open_window):
    gm = open_window(
        "new entropic; add Ace attack=2 command=3; add Foe side=enemies defend=2 command=1; start; next Ace"
    )
    gm.press("Attack", gm.view.turn)
    gm.target("Foe")
    gm.enter("2")
    gm.enter("1")
    assert gm.row("Foe").row.detail == "Attack 4 against defence 3"


@pytest.mark.parametrize(("user", "victim", "total"), [("Kit", "Boss", "10"), ("Boss", "Kit", "5")])
def test_a_mneme_weapon_has_its_own_rate_of_attack_and_ap(open_window, user, victim, total):
    gm = open_window(f"{EXCHANGE}; set {victim} armor=3; ability {user} Bomb attack=ranged damage=7d3 roa=1")
    if user == "Kit":
        gm.press("End turn")
    gm.press("Bomb")
    gm.target(victim)
    gm.press("More options")
    gm.fill("AP", "2", gm.sheet)
    gm.keys("Return")
    gm.enter(total)
    gm.enter("4,6,5")
    assert gm[victim].damage == 6 - (3 - 2)
