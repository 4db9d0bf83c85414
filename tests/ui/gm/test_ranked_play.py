"""A ranked order, an exchange and the recovery view, by mouse."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tablecompanion.core.views.card_parts import Chip, Stat
from tests.ui.driver import LEFT, PLAIN


@pytest.fixture
def gm(open_window):
    return open_window(
        "new mneme; add Ana initiative=9; add Doc initiative=7 medic=2; add Thug kind=npc initiative=5; start"
    )


def test_dragging_reorders_initiative(gm):
    view, model = gm.view.initiative, gm.window.fight.initiative
    gm.settle()
    start, end = view.visualRect(model.index(2)).center(), view.visualRect(model.index(1)).topLeft() + QPoint(40, 2)
    QTest.mousePress(view.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, end)
    assert [row.name for row in model.rows] == ["Ana", "Thug", "Doc"]


def test_an_exchange_remembers_cover_and_takes_its_damage_rolls_together(gm):
    gm.press("Ranged attack")
    gm.target("Thug")
    gm.control("Its cover").setCurrentText("Mostly")
    gm.press("Hit")
    for total in "53":
        gm.row("Thug").field.actions()[0].trigger()
        gm.press(total, QApplication.activePopupWidget())
    gm.press("Enter")
    assert gm["Thug"].damage == 8
    gm.press("End turn")
    gm.press("Ranged attack")
    gm.target("Thug")
    assert gm.control("Its cover").currentText() == "Mostly"


def test_a_lost_turn_offers_on_the_brink(gm):
    gm.do("apply Doc bound")
    gm.press("End turn")
    gm.press("Grant Advantage")
    gm.target("Ana")
    assert "advantage" in gm["Ana"]


def test_the_recovery_view_treats_a_patient_and_passes_a_week(gm):
    gm.do("damage Ana 12")
    gm.press("Recovery")
    gm.press("First Aid", gm.view.panel)
    gm.press("Pass")
    gm.control("Regimen of Ana").setCurrentText("Full rest")
    gm.press("Receives care of Ana")
    gm.press("1 week")
    # First Aid heals 1, and the day of the fight nothing. Then 1 a day while Serious, and 2 a day after that.
    assert gm["Ana"].damage == 12 - 1 - 5 - 2


def test_escape_leaves_the_recovery_view_for_the_board(gm):
    gm.press("Recovery")
    assert not gm.view.board.isVisible()
    gm.keys("Esc")
    assert gm.view.board.isVisible() and not gm.view.scene.toggles["Recovery"].isChecked()


def test_the_recovery_view_sums_up_a_wait_until_it_is_undone(gm):
    def shown():
        gm.settle()
        return " ".join(each.text() for each in gm.view.panel.findChildren(QLabel) if each.isVisible())

    gm.do("set Ana damage=8 activity=rest")
    gm.press("Recovery")
    gm.press("1 week")
    assert "AFTER 7 DAYS" in shown()
    assert "Damage 8 → 3" in shown()
    gm.press("1 day")
    assert "AFTER 1 DAY" in shown()
    gm.do("undo; undo")
    assert "AFTER" not in shown()


def test_the_scene_sets_the_terrain_for_everyone(gm):
    gm.press("Scene")
    gm.control("Terrain", gm.form).setCurrentText("Knee-deep water")
    gm.press("Save", gm.form)
    assert "1 (1.5 m)" in [stat.shown for stat in gm.window.fight.cards.rows[2].defences]


def test_a_called_out_effect_answers_a_roll(gm):
    gm.do("damage Ana 6; do Doc first-aid Ana")
    gm.press("Effect…")
    gm.press("4", QApplication.activePopupWidget())
    assert gm["Ana"].damage == 6 - 4


@pytest.mark.parametrize("keyed", [["11"], ["5", "4"]])
def test_the_keypad_takes_dice_or_a_total(gm, keyed):
    gm.do("damage Ana 6; do Doc first-aid Ana")
    for number in keyed:
        gm.view.prompts.dice.actions()[0].trigger()
        gm.press(number, QApplication.activePopupWidget())
    assert gm["Ana"].damage == 6 - (11 - 8)


DUEL = "new mneme; add Ana initiative=9; add Thug kind=npc initiative=5; start"


def test_only_whoever_rolls_an_attack_can_be_reckless(open_window):
    gm = open_window(DUEL)
    gm.press("Ranged attack")
    gm.target("Thug")
    assert gm.control("Reckless")
    gm.do("next")
    gm.press("Ranged attack")
    gm.target("Ana")
    assert {"reckless", "at-any-cost"}.isdisjoint(gm.sheet.usual.editors)


def test_cover_stays_on_the_card_beside_stance_and_aim(open_window):
    gm = open_window(DUEL)

    def on_card(name):
        gm.settle()
        spots = gm.view.board.spots(gm.window.fight.cards.index_of(gm[name].id))
        parts = [each.part for each in spots if isinstance(each.part, Chip | Stat)]
        return {f"{each.name} {each.shown}" if isinstance(each, Stat) else each.name for each in parts}

    bare = on_card("Thug")
    gm.do("attack Ana Thug cover=mostly concealment=partial stance=crouched; skip; set Thug aim=2")
    assert {"Cover mostly", "Concealment partial", "Crouched", "Aiming"} <= on_card("Thug")
    assert not any("Cover" in words or "Concealment" in words for words in bare)
