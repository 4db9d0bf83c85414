"""From "Kite attacks" to the damage, by mouse."""

import pytest

from tablecompanion.core.fight.damage import FINAL


@pytest.fixture
def gm(open_window):
    gm = open_window("new lancer; add Kite; add Moth; add Brute kind=npc hp=20 armor=2; start; next Kite")
    gm.select("Brute")
    gm.click(gm.view.inspector.strike)
    return gm


@pytest.mark.parametrize("answer", ["choose hit", "choose crit", "roll 12"])
def test_damage_called_out_after_a_hit_goes_to_the_target(gm, answer):
    gm.press("Attack")
    gm.do(answer)
    gm.view.board.setFocus()
    gm.type("7")
    gm.keys("Return")
    assert (gm["Kite"].hp, gm["Brute"].hp) == (10, 20 - 7 + 2)


@pytest.mark.parametrize("lines", ["attack Kite Brute; choose miss", "do Kite ram Brute; choose hit"])
def test_the_attacker_stays_selected_if_no_damage_is_owed(gm, lines):
    gm.do(lines)
    assert gm.window.fight.selected_ids == (gm["Kite"].id,)


def test_an_attack_uses_up_the_damage_switches(gm):
    gm.press("AP")
    gm.fill("Damage on a hit", "6 kinetic")
    gm.press("Attack")
    gm.press("Hit")
    assert (gm["Brute"].hp, gm.control("AP").isChecked()) == (14, False)


def test_a_switch_does_not_outlast_the_turn(gm):
    gm.press("AP")
    gm.do("next Brute")
    assert not gm.control("AP").isChecked()


def test_refused_damage_stays_until_it_is_forced(gm):
    gm.select("Brute")
    gm.press("Brace")
    gm.fill("Amount", "8")
    gm.keys("Return")
    assert gm.control("Amount").text() == "8"
    gm.press("Do it anyway")
    assert (gm["Brute"].hp, gm.control("Amount").text()) == (20 - (8 - 2) // 2, "")


def test_an_exchange_leaves_the_switches_that_it_does_not_use(open_window):
    gm = open_window("new mneme; add Ana initiative=9; add Thug kind=npc initiative=5; start")
    gm.select("Thug")
    gm.click(gm.view.inspector.strike)
    gm.press(FINAL.name)
    gm.fill("Damage on a hit", "2d6")
    gm.press("Attack")
    assert gm.prompts
    assert gm.control(FINAL.name).isChecked()
