"""What holds for every form, in every game."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QPlainTextEdit
from shiboken6 import delete

from tablecompanion.core.model.commands import Edit
from tablecompanion.core.model.state import Ability
from tablecompanion.ui.controls.editors import Spin
from tablecompanion.ui.gm.forms.combatant_form import CombatantForm
from tablecompanion.ui.gm.forms.small_forms import SceneForm
from tests.table import SHELF, Table

GAMES = sorted(SHELF.folders)
KINDS = [(game, kind) for game in GAMES for kind in SHELF.pack(game).kinds]


def open_form(gm, key):
    gm.activate(gm.window)
    gm.keys(key)
    gm.activate(gm.form)
    return gm.form


def nudge(control):
    """Change a control as little as it can be changed. Returns whether it could be."""
    if isinstance(control, Spin):
        control.stepBy(1 if control.value() < control.maximum() else -1)
    elif isinstance(control, QCheckBox):
        control.click()
    elif isinstance(control, QComboBox):
        control.setCurrentIndex((control.currentIndex() + 1) % control.count())
    elif isinstance(control, QLineEdit):
        control.setText("1d6")
    elif isinstance(control, QPlainTextEdit):
        control.setPlainText("Other words")
    else:
        return False
    return True


def changes(old, new):
    found = {name for name in old.__struct_fields__ if name != "values" and getattr(old, name) != getattr(new, name)}
    return found | {key for key in old.values | new.values if old.values.get(key) != new.values.get(key)}


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_adding_untouched_is_the_typed_default_and_saving_untouched_changes_nothing(open_window, game, kind):
    gm, typed = open_window(f"new {game}; add First side=rivals"), Table(game, "add First side=rivals")
    form = gm.type_one_in()
    gm.type("Ana")
    gm.control("Kind", form).setCurrentText(SHELF.pack(game).kinds[kind].name)
    gm.keys(*["Tab"] * 14)  # Passing through a field must not fill it in.
    gm.press("Add", form)
    typed.do(f"add Ana kind={kind}")
    assert gm.encounter == typed.encounter
    gm.select("Ana")
    steps = gm.session.history.cursor
    gm.press("Save", open_form(gm, "F2"))
    gm.press("Save", open_form(gm, "Ctrl+E"))
    assert (gm.encounter, gm.session.history.cursor) == (typed.encounter, steps)


@pytest.mark.parametrize("game", ["mneme", "dnd5e"])
def test_a_character_made_in_the_form_rolls_initiative(open_window, game):
    gm = open_window(f"new {game}")
    gm.type_one_in()
    gm.type("Ana")
    gm.keys("Return")
    gm.activate(gm.window)
    gm.keys("Ctrl+Return")
    assert gm.prompts == ["Initiative"]


def test_a_blank_number_takes_what_is_typed_and_can_be_blanked_again(open_window):
    gm = open_window("new dnd5e; add Ana")
    gm.select("Ana")
    gm.keys("Ctrl+2")
    gm.control("Initiative", gm.view.inspector, Spin).setFocus()
    gm.keys("End")
    gm.type("14")
    gm.keys("Return")
    assert gm["Ana"].initiative == 14
    gm.keys("Ctrl+A", "Backspace", "Return")
    assert gm["Ana"].initiative is None


def test_what_a_form_cannot_show_exactly_is_left_alone(open_window):
    gm = open_window("new mneme; add Ana load=2.25")
    odd = Ability("Odd", "wrestle", bonus=150, damage="as the referee says")
    gm.session.dispatch(
        Edit((gm["Ana"].id,), note="one\r\ntwo\N{NO-BREAK SPACE}three", attacks=(odd,), shows_on_turn=True)
    )
    before = gm["Ana"].combatant
    gm.select("Ana")
    form = open_form(gm, "F2")
    gm.fill("Attack's name", "Even", form)
    gm.press("Save", form)
    assert gm["Ana"].combatant == replace(before, attacks=(replace(odd, name="Even"),))


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_changing_one_field_of_a_combatant_changes_one_thing(open_window, game, kind):
    gm = open_window(f"new {game}; add Ana kind={kind}")
    fight, specs, old = gm.window.fight, SHELF.pack(game).values, gm["Ana"].combatant
    details = {"name": "name", "side": "side", "secret": "secret", "alias": "alias", "tracked": "player_tracked"}
    details |= {"group": "group", "note": "note"}
    form = CombatantForm(fight, gm.window, old.id)
    for key in [*details, *(key for key in form.values.editors if not specs[key].spreads)]:
        delete(form)
        form = CombatantForm(fight, gm.window, old.id)
        control = getattr(form, key) if key in details else form.values.editors[key].control
        if not nudge(control.lineEdit() if key == "group" else control):
            continue
        assert form.send().ok, key
        # A value that is raised past its maximum takes it along.
        expected = {details[key]} if key in details else {key, specs[key].maximum} - {""}
        assert changes(old, gm.encounter.find(old.id)) == expected
        gm.do("undo")


@pytest.mark.parametrize("game", GAMES)
def test_changing_one_field_of_the_scene_changes_one_thing(open_window, game):
    gm = open_window(f"new {game}; add Ana")
    old = gm.encounter
    for key in ("title", "public_title", "note", *SHELF.pack(game).scene_values):
        form = SceneForm(gm.window.fight, gm.window)
        nudge(form.values[key].control if key in form.values else getattr(form, key))
        assert form.submit()
        assert changes(old, gm.encounter) - {"story", "told"} == {key}  # A condition that follows from it is told of.
        gm.do("undo")


@pytest.mark.parametrize("game", GAMES)
def test_the_short_forms_untouched_are_the_typed_defaults(open_window, game):
    gm, typed = open_window(f"new {game}; add Ana; keep Ana library"), Table(game, "add Ana; keep Ana library")
    gm.select("Ana")
    for key, words in (("Ctrl+L", "Marked"), ("Ctrl+B", "Ammo"), ("Ctrl+Shift+A", "Trick")):
        open_form(gm, key)
        gm.type(words)
        gm.keys("Return")
    gm.menu("Fight", "Let time pass", "Any length")
    gm.press("Wait", gm.form)
    gm.press("Add", open_form(gm, "Ctrl+Shift+N"))
    typed.do("label Ana Marked; counter Ana Ammo; ability Ana Trick; wait 1 hour; fetch Ana")
    assert gm.encounter == typed.encounter


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_each_action_untouched_on_the_sheet_is_the_typed_default(open_window, game, kind):
    setting = f"add Ana kind={kind}; add Foe side=enemies"
    gm, typed = open_window(f"new {game}; {setting}"), Table(game, setting)
    start = gm.session.history.cursor
    for key, action in SHELF.pack(game).actions.items():
        target = "Foe" if action.target == "required" else ""
        if action.roll or not typed.allows(f"do Ana {key} {target}"):
            continue
        gm.window.fight.take_action(gm["Ana"].id, key, target and gm[target].id)
        gm.view.planner.go()
        typed.do(f"do Ana {key} {target}")
        assert gm.encounter == typed.encounter, key
        for table in (gm, typed):
            while table.session.history.cursor > start:
                table.do("undo")


@pytest.mark.parametrize("game", GAMES)
def test_the_import_form_untouched_is_the_typed_default(open_window, qtbot, game, tmp_path):
    (path := tmp_path / "r.csv").write_text("Name,Side\nAna,enemies\nBo,enemies\n")
    gm = open_window(f"new {game}; add Ana")
    gm.window.workspace.import_from([path])
    qtbot.waitUntil(gm.form.ok.isEnabled)
    gm.press("Import", gm.form)
    assert gm.encounter == Table(game, f'add Ana; import "{path}"').encounter


@pytest.mark.parametrize("key", ["F2", "Ctrl+L", "Ctrl+B", "Ctrl+Shift+A"])
@pytest.mark.parametrize(
    "elsewhere", ["undo; add Moth", "new lancer; add Kite; add Moth", "undo; undo; undo; new lancer"]
)
def test_a_form_never_saves_onto_something_else(open_window, key, elsewhere):
    gm = open_window("new lancer; add Kite; add Ogre")
    gm.select("Ogre")
    form = open_form(gm, key)
    gm.type("Changed")
    gm.do(elsewhere)
    before = gm.session.history.campaign
    assert not form.submit()
    assert (gm.session.history.campaign, form.isVisible(), bool(form.message.text())) == (before, True, True)
    form.close()


def test_an_untouched_form_closes_when_its_combatant_goes(gm):
    gm.select("Brute")
    open_form(gm, "F2")
    gm.do("undo")
    assert not any(each.isVisible() for each in gm.window.findChildren(QDialog))


def test_a_half_filled_form_waits_for_its_encounter(gm):
    form = gm.type_one_in()
    gm.type("Rook")
    gm.do("title One; new mneme; encounter open One")
    gm.press("Add", form)
    assert gm.names[-1] == "Rook"


def test_a_half_written_house_rule_outlasts_its_encounter_and_goes_to_its_own_game(gm):
    gm.menu("Rules", "House rules")
    gm.press("New condition", gm.form)
    editor = next(each for each in gm.window.findChildren(QDialog) if each.windowTitle() == "A new condition")
    gm.activate(editor)
    gm.type("Rusty")
    gm.do("new mneme")
    assert not gm.window.close()
    gm.press("Save", editor)
    assert list(gm.session.history.campaign.house_rules) == ["lancer"]


def test_a_column_changed_while_the_game_is_being_changed_breaks_nothing(gm, qtbot, tmp_path):
    (path := tmp_path / "r.csv").write_text("Name,Evasion,Extra\nAna,9,3\n")
    gm.window.workspace.import_from([path])
    qtbot.waitUntil((form := gm.form).ok.isEnabled)
    column = gm.control("Column Extra", form)
    form.into.setCurrentText("A new Mneme encounter")
    column.setCurrentIndex(column.findData("heat"))
    qtbot.waitUntil(form.ok.isEnabled)
    gm.press("Import", form)
    assert (gm.encounter.game, gm.names) == ("mneme", ["Ana"])


def test_a_upp_fills_in_the_characteristics_that_were_left_in_the_form(open_window):
    gm = open_window("new mneme")
    form = gm.type_one_in()
    gm.type("Kit")
    gm.fill("Str", "11", form)
    gm.fill("UPP", "687B9C", form)
    gm.keys("Return")
    assert (gm["Kit"].str, gm["Kit"].dex, gm["Kit"].int, gm["Kit"].hp_max) == (6, 8, 11, 6 + 8 + 7)
