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


def test_a_use_that_waits_for_its_click_says_so_and_is_not_dropped_in_silence(gm):
    gm.do("ability Osk Blink targets=self uses=1")
    gm.press("Blink")
    assert gm.sheet.expected.text() == "When you click Use:\nOsk uses Blink"
    gm.press("End turn")
    assert gm.message.startswith("Osk: Blink was not carried out")


@pytest.mark.parametrize(("total", "hp"), [("=14", 40), ("=25", 40 - 5)])
def test_shield_can_follow_a_passed_concentration_save_which_is_not_asked_again(open_window, total, hp):
    gm = open_window(
        """new dnd5e; add Osk hp=40 ac=13 initiative=1; add Orc kind=npc initiative=9; learn Osk Shield;
        ability Orc Axe attack=melee damage=5; apply Osk concentrating; start"""
    )
    gm.press("Axe")
    gm.target("Osk")
    gm.enter(total)
    gm.enter("15")
    gm.click(gm.view.board.viewport(), gm.overlays("Osk")["Shield"])
    assert (gm["Osk"].hp, "concentrating" in gm["Osk"], gm.prompts) == (hp, True, [])


def test_the_gm_is_reminded_when_a_spell_holds_nobody_any_more(gm):
    gm.do("ability Osk Hold save=wis-save dc=14 inflicts=paralyzed concentration; use Osk Hold Orc1,Orc2")
    gm.do("choose fail; choose fail; clear Orc1 paralyzed")
    assert "affects nobody" not in gm.message
    gm.do("clear Orc2 paralyzed")
    assert "Hold affects nobody now. If it is over, clear Concentrating" in gm.message


def test_the_players_are_told_that_a_hit_on_the_paralyzed_is_critical(gm):
    gm.do("ability Osk Sword attack=melee damage=1d8; apply Orc2 paralyzed")
    gm.press("Sword")
    gm.target("Orc 2")
    gm.enter("15")
    assert gm.players.story[-1].words == "Osk crits Orc 2 with Sword"


def test_the_players_are_not_shown_the_dc_to_escape_a_grapple(gm):
    gm.do("set Orc1 str=24; do Orc1 grapple Tor force; choose fail")  # 8 + 7 + 2.
    assert [chip.name for chip in gm.players.party[1].chips] == ["Grappled"]
    assert "17" not in str(gm.players.party[1].chips)
    assert "17" in gm.window.fight.cards.rows[1].chips[0].note


def test_the_forecast_for_a_crit_counts_the_dice_that_all_share(open_window):
    gm = open_window(
        """new lancer; add Kite; add Foe kind=npc count=2 hp=20;
        ability Kite Mortar attack=ranged damage=1d6+1 type=explosive; start; next Kite"""
    )
    gm.press("Mortar")
    gm.target("Foe 1", "Foe 2")
    for total in ("15", "21", "5"):
        gm.enter(total)
    assert (gm.row("Foe 1").row.forecast, gm.row("Foe 2").row.forecast) == ("Takes 5", "Takes 5–7")


def test_a_card_names_as_many_conditions_as_fit_before_it_shows_a_counter(open_window):
    gm = open_window(
        """new dnd5e; add Mage count=24; counter Mage1 Slots 3; apply Mage1 concentrating;
        apply Mage1 frightened; apply Mage1 poisoned; apply Mage1 deafened; apply Mage1 blinded; apply Mage1 charmed"""
    )
    gm.settle()
    words = [spot.words for spot in gm.view.board.spots(gm.window.fight.cards.index_of(gm["Mage 1"].id))]
    assert "Concentrating" in words
    assert "Slots" not in words


def test_a_sheet_that_was_brought_back_and_cancelled_stays_away(gm):
    gm.press("Fireball")
    gm.target("Orc 1")
    gm.enter("2")
    gm.keys("Ctrl+Z", "Escape")
    gm.do("damage Orc2 3")
    gm.press("Undo")
    assert gm.view.planner.sheet is None


def test_with_two_targets_each_counter_bid_follows_in_turn(open_window):
    gm = open_window(
        "new entropic; add Ace attack=2 command=3; add Foe side=enemies defend=2 command=1 count=2; start; next Ace"
    )
    gm.press("Attack", gm.view.turn)
    gm.target("Foe 1", "Foe 2")
    for bid in "312":
        gm.enter(bid)
    assert [gm.row(f"Foe {n}").row.detail for n in (1, 2)] == [f"Attack 5 against defence {n}" for n in (3, 4)]


def test_a_further_undo_lets_go_of_the_targets_with_their_sheet(gm):
    gm.do("damage Orc6 1")
    gm.press("Fireball")
    gm.target("Orc 1", "Orc 2")
    gm.enter("2")
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert (gm.view.planner.sheet, [card.name for card in gm.window.fight.selected]) == (None, ["Osk"])


def test_undoing_a_use_with_no_roll_brings_back_its_targets(gm):
    gm.do("ability Osk Glare inflicts=frightened")
    gm.press("Glare")
    gm.target("Orc 1", "Orc 2")
    gm.press("Use")
    gm.press("Undo")
    assert [each.row.name for each in gm.sheet.rows if each.isVisible()] == ["Orc 1", "Orc 2"]


def test_the_gm_is_reminded_when_everyone_saves_against_a_spell(gm):
    gm.do("ability Osk Hold save=wis-save dc=14 inflicts=paralyzed concentration")
    gm.press("Hold")
    gm.target("Orc 1")
    gm.press("Pass", gm.row("Orc 1"))
    assert "Hold affects nobody now" in gm.message


def test_a_condition_that_lasts_while_another_does_says_which(gm):
    gm.do("apply Tor grappled; apply Tor restrained until=while:Tor:grappled")
    assert [chip.note for chip in gm.window.fight.cards.rows[1].chips if chip.id == "restrained"] == ["while Grappled"]
