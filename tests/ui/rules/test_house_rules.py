"""The condition editor, through the window."""

from typing import get_args

import pytest
from PySide6.QtWidgets import QLabel
from shiboken6 import delete

from tablecompanion import pack_tools
from tablecompanion.core.model.condition_rules import rule_lists
from tablecompanion.core.model.effects import Effect
from tablecompanion.core.views.card_parts import Chip
from tablecompanion.session import Session
from tablecompanion.ui.rules.editor import ConditionEditor
from tests.table import Table

SPOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><circle cx="32" cy="32" r="9"/></svg>'


def open_menu(gm, *path):
    gm.keys("Alt+R")
    gm.pick(*path)
    gm.activate(gm.form)
    return gm.form


@pytest.fixture
def corroded(open_window, tmp_path):
    gm = open_window("new lancer; add Kite armor=2; add Brute kind=npc", tmp_path / "c")
    form = open_menu(gm, "New condition")
    gm.type("Corroded")
    gm.fill("Stacks to", "3", form)
    (tmp_path / "spot.svg").write_text(SPOT)
    form.token.use_file(tmp_path / "spot.svg")
    gm.press("Add a rule", form)
    gm.pick("Changes a value")
    gm.control("Value", form).setCurrentText("Armor")
    gm.fill("Add", "-1", form)
    gm.press("Add it for each stack", form)
    gm.press("Add a rule", form)
    gm.pick("Does something")
    gm.press("Effect", form)
    gm.pick("Deal damage")
    gm.press("Options", form)
    gm.pick("AP")
    gm.press("Add a rule", form)
    gm.pick("Is ended by", "Full", "Stabilize")
    form.try_it()
    assert "Sample takes 1 kinetic" in form.report_view.toPlainText()
    gm.press("Save", form)
    gm.activate(gm.window)
    return gm


def test_a_condition_made_in_the_editor_is_automatic_on_both_screens_and_after_a_restart(corroded, tmp_path):
    corroded.select("Kite")
    corroded.click_token("corroded")
    assert corroded["Kite"].armor == 1
    corroded.do("apply Kite corroded count=5")
    assert [(chip.name, chip.count) for chip in corroded.players.cards[0].chips] == [("Corroded", 3)]
    text = "-1 Armor a stack. Takes 1 kinetic AP as its turn starts. Ended by Stabilize."
    assert corroded.players.cards[0].chips[0].effect == text
    corroded.window.close()
    again = Table(path=tmp_path / "c")
    again.do("clear Kite corroded count=2; start; next Kite")
    assert (again["Kite"].armor, again["Kite"].hp) == (1, 9)
    again.do("do Kite stabilize cool")
    assert (again["Kite"].armor, "corroded" in again["Kite"]) == (2, False)


def test_house_rules_export_as_a_pack_with_their_token(corroded, tmp_path):
    pack_tools.export_house_rules(corroded.session, tmp_path / "rust")
    pack_tools.install(tmp_path / "rust")
    other = Table("rust", "add Kite armor=3; apply Kite corroded count=2; damage Kite 12", session=Session())
    assert (other["Kite"].armor, other.prompts) == (1, ["Structure check"])
    assert b"circle" in other.session.shelf.drawing("rust", "corroded")


def test_a_quick_label_is_promoted_with_its_rules(gm):
    gm.do("label Kite Marked edge-against=1")
    gm.click_part("Kite", lambda part: isinstance(part, Chip))
    gm.pick("Make it a house rule")
    gm.press("Save", gm.form)
    gm.do("apply Moth marked")
    assert (gm["Kite"].held, gm.odds("attack Brute Moth").edge) == ({"marked"}, 1)


def test_a_built_in_condition_is_switched_off_and_put_back(gm):
    window = open_menu(gm, "House rules")
    gm.fill("Search the conditions", "slowed", window)
    gm.press("Switch off", window)
    gm.do("apply Kite prone")
    assert (gm["Kite"].held, "switched off" in gm.refusal("apply Moth slowed")) == ({"prone"}, True)
    gm.press("Remove", window)
    assert gm["Kite"].held == {"prone", "slowed"}


def test_opening_and_saving_any_condition_unchanged_makes_no_house_rule(open_window):
    for game in ("lancer", "mneme", "entropic", "dnd5e"):
        gm = open_window(f"new {game}")
        for key, spec in gm.window.fight.pack.conditions.items():
            editor = ConditionEditor(gm.window.fight, gm.window, key)
            assert editor.command().condition == spec
            delete(editor)


def test_every_kind_of_rule_and_effect_is_offered_and_fits_the_width_of_the_form(gm):
    form = open_menu(gm, "New condition")
    gm.press("Add a rule", form)
    gm.pick("Does something")
    for effect in get_args(Effect):
        if effect.heading:
            gm.press("Effect", form)
            gm.pick(effect.heading)
    for rules in form.lists.values():
        gm.press("Add a rule", form)
        gm.pick(rules.title)
    made = form.command().condition
    assert [key for key in rule_lists() if not getattr(made, key)] == []
    assert form.area.widget().minimumSizeHint().width() <= form.area.viewport().width()


def test_each_effect_of_a_roll_says_which_result_brings_it(gm):
    editor = ConditionEditor(gm.window.fight, gm.window, "burn")
    titles = {each.text() for each in editor.findChildren(QLabel)}
    assert {"On a success: Clear conditions", "On a failure: Deal damage"} <= titles


def test_a_rule_that_cannot_work_says_why_and_keeps_the_form(gm):
    form = open_menu(gm, "New condition")
    gm.type("Odd")
    gm.fill("Applies by itself when", "hp / armor", form)
    gm.press("Save", form)
    assert (form.isVisible(), "divide by zero" in form.message.text()) == (True, True)
