"""From a plain attack to its damage, by mouse."""

import pytest


@pytest.fixture
def gm(open_window):
    return open_window("new lancer; add Kite; add Moth; add Brute kind=npc hp=20 armor=2; start; next Kite")


@pytest.mark.parametrize("answer", ["Hit", "Crit", "12"])
def test_damage_called_out_after_a_hit_goes_to_the_target(gm, answer):
    gm.press("Ranged attack")
    gm.target("Brute")
    if answer.isdigit():
        gm.enter(answer)
    else:
        gm.press(answer)
    gm.enter("7")
    assert (gm["Kite"].hp, gm["Brute"].hp) == (10, 20 - 7 + 2)


@pytest.mark.parametrize("lines", ["attack Kite Brute; choose miss", "do Kite ram Brute; choose hit"])
def test_the_attacker_stays_selected_if_no_damage_is_owed(gm, lines):
    gm.do(lines)
    assert gm.window.fight.selected_ids == (gm["Kite"].id,)


def test_a_plain_attack_takes_its_damage_and_switches_on_the_sheet(gm):
    gm.press("Ranged attack")
    gm.target("Brute")
    gm.press("More options")
    gm.press("AP")
    gm.fill("Damage, once for all", "6 kinetic")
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
