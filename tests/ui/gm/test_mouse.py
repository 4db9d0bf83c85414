"""A fight through the real widgets, by mouse."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tablecompanion.core.views.card_parts import Chip
from tablecompanion.ui.cards.card_layout import Number, Pip, TurnPip


def turn_pip(part):
    return isinstance(part, TurnPip)


def chip(key):
    return lambda part: isinstance(part, Chip) and part.id == key


def test_from_the_welcome_view_to_a_destroyed_enemy(open_window):
    gm = open_window()
    gm.press("New Lancer encounter")
    for name, kind in (("Kite", "Mech"), ("Brute", "NPC")):
        gm.type_one_in()
        gm.activate(gm.form)
        gm.type(name)
        gm.control("Kind", gm.form).setCurrentText(kind)
        gm.press("Add", gm.form)
        gm.activate(gm.window)
    gm.click_part("Kite", turn_pip)
    assert (gm.round, gm.active, gm["Brute"].card.side) == (1, "Kite", "enemies")
    gm.select("Brute")
    gm.click_token("exposed")
    gm.type("5")
    gm.press("Energy")
    assert gm["Brute"].out
    gm.press("Undo")
    assert gm["Brute"].hp == 10
    gm.press("End turn")
    assert gm.active is None


def test_selecting_never_starts_a_turn_or_overwrites_a_number(gm):
    gm.press("Start")
    gm.click_part("Kite", lambda part: isinstance(part, Pip))
    assert (gm.active, gm["Kite"].structure, gm.window.fight.selected_ids) == (None, 4, (gm["Kite"].id,))


def test_numbers_and_pips_are_overwritten_in_place(gm):
    gm.select("Kite")
    gm.click_part("Kite", lambda part: isinstance(part, Pip) and part.number == 2)
    gm.click_part("Kite", lambda part: isinstance(part, Number) and part.value == "hp")
    gm.type("3")
    gm.keys("Return")
    assert (gm["Kite"].structure, gm["Kite"].hp) == (2, 3)


def test_a_new_chip_offers_its_end_and_its_menu_clears_it(gm):
    gm.click_part("Kite", turn_pip)
    gm.select("Brute", "Moth")
    gm.click_token("slowed")
    gm.press("Kite's next turn")
    assert {gm[name].card.chips[0].until for name in ("Brute", "Moth")} == {"Until the end of Kite's next turn"}
    gm.click_part("Moth", chip("slowed"))
    gm.pick("Secret")
    gm.click_part("Brute", chip("slowed"))
    gm.pick("Clear Slowed")
    assert (gm["Moth"].card.chips[0].secret, gm["Brute"].held) == (True, set())


def test_a_token_dropped_on_a_card_lands_there(gm):
    entries = gm.view.tray.tokens.entries
    gm.select("Kite")
    gm.drop(entries.mimeData([entries.index_of("jammed")]), gm.card_point("Brute"))
    assert (gm["Kite"].held, gm["Brute"].held) == (set(), {"jammed"})


def test_damage_from_the_attack_ends_hidden_and_spends_lock_on(gm):
    gm.do("start; next Kite; apply Kite hidden; apply Brute lock-on")
    gm.select("Brute")
    gm.press("Spend Lock On", gm.view.inspector.damage)
    gm.type("4 energy 2 burn")
    gm.press("Damage")
    assert (gm["Brute"].hp, gm["Brute"].held, gm["Kite"].held) == (14, {"burn"}, set())


def test_an_attack_shows_its_odds_and_takes_a_shouted_result(gm):
    gm.do("start; next Kite")
    gm.press("Ranged attack")
    gm.target("Brute")
    gm.press("Add accuracy")
    assert list(gm.overlays("Brute")) == ["✓ 82%"]  # 16.5 chances in 20
    gm.fill("Damage, once for all", "6")
    gm.press("Hit")
    assert gm["Brute"].hp == 14


def test_a_refusal_offers_to_do_it_anyway(gm):
    gm.do("apply Kite stunned")
    gm.select("Kite")
    gm.enter("overch")
    assert gm.message == "Kite is Stunned: no Overcharge"
    gm.press("Do it anyway")
    assert gm["Kite"].heat == 1


def test_a_log_line_is_reversed_alone(gm):
    gm.do("damage Kite 4; damage Kite 1")
    log, rows = gm.view.log, gm.window.fight.log
    gm.settle()
    line = log.visualRect(rows.index(len(rows.rows) - 2))
    gm.click(log.viewport(), QPoint(log.viewport().width() - 8, line.center().y()))
    assert gm["Kite"].hp == 9


def test_the_keypad_enters_real_dice(gm):
    gm.do("damage Kite 10")
    gm.view.prompts.dice.actions()[0].trigger()
    gm.press("5", QApplication.activePopupWidget())
    assert "impaired" in gm["Kite"]


def test_a_typo_in_place_does_not_raise_the_maximum_and_a_sign_moves_the_number(gm):
    gm.select("Kite")
    for typed, hp in (("99", 10), ("-3", 7)):
        gm.click_part("Kite", lambda part: isinstance(part, Number) and part.value == "hp")
        gm.type(typed)
        gm.keys("Return")
        assert (gm["Kite"].hp, gm["Kite"].hp_max) == (hp, 10)


def test_what_an_answer_leads_to_is_shown_before_older_prompts(gm):
    gm.do("damage Kite,Moth 10")
    gm.press("System Trauma")
    assert gm.view.prompts.title.text() == "Kite: System Trauma"


def test_the_next_turn_can_start_while_a_prompt_waits(gm):
    gm.do("start; set Kite burn=1; next Kite; next")
    gm.press("Next turn")
    gm.pick("Brute")
    assert (gm.active, gm.prompts) == ("Brute", ["Burn check"])


def test_an_action_shows_on_each_card_its_chance_or_that_it_cannot(gm):
    gm.do("add Rat kind=npc; set Brute size=3; apply Rat prone")
    gm.select("Kite")
    gm.enter("ram")
    assert [list(gm.overlays(name)) for name in ("Brute", "Rat", "Moth")] == [["cannot"], ["82%"], ["65%"]]
    gm.target("Rat")
    assert gm.row("Rat").reasons.text() == "Rat is Prone: +1 accuracy"
