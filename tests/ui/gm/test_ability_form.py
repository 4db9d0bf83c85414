"""Writing and changing an ability in its form."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QLineEdit, QPlainTextEdit

from tablecompanion.core.model.commands import PutAbility
from tablecompanion.core.model.effects import Apply, Remind
from tablecompanion.core.model.state import Ability, Rider
from tablecompanion.ui.controls.editors import Choice, Spin
from tablecompanion.ui.gm.forms.ability_form import AbilityForm
from tests.random_play import GAMES
from tests.table import Table


def open_form(gm, owner, item="New ability"):
    gm.right_click(owner)
    gm.pick("Abilities", item)
    gm.activate(gm.form)
    return gm.form


def choose(gm, name, words):
    choice = gm.control(name, gm.form, Choice)
    choice.setCurrentIndex(next(at for at in range(choice.count()) if choice.itemText(at).startswith(words)))


def test_a_spell_written_in_the_form_is_the_typed_one(open_window):
    gm = open_window("new dnd5e; add Osk")
    form = open_form(gm, "Osk")
    gm.type("Hold")
    choose(gm, "Roll", "Wis save")
    gm.fill("DC", "14", form)
    gm.press("Add an effect", form)
    choose(gm, "Condition", "Paralyzed")
    choose(gm, "Until", "until it passes the save")
    gm.press("Concentration", form)
    choose(gm, "Limit", "Restored by Long Rest")
    assert form.message.text() == (
        "Wis save (14). On a failure, the target gains Paralyzed until it passes the save at the end of a turn. "
        "It takes concentration. 1 use, restored by Long Rest."
    )
    gm.press("Save", form)
    line = "ability Osk Hold save=wis-save dc=14 inflicts=paralyzed until=save concentration uses=1"
    assert gm.encounter == Table("dnd5e", f"add Osk; {line}").encounter


def test_a_weapon_with_recharge_self_heat_and_a_further_save_goes_to_all_namesakes(open_window):
    gm = open_window("new lancer; add Raider kind=npc count=2")
    form = open_form(gm, "Raider 1")
    gm.type("Cannon")
    choose(gm, "Roll", "Ranged attack")
    gm.fill("Bonus", "2", form)
    gm.fill("Damage", "6 kinetic", form)
    gm.press("AP", form)
    choose(gm, "Limit", "Recharge 5+")
    gm.press("Add an effect", form)
    choose(gm, "Condition", "Prone")
    choose(gm, "Further save", "with a further Hull")
    gm.press("Add an effect", form)
    second = form.riders.rows[1]
    second.when.setCurrentText("On use")
    second.deed.setCurrentText("the user takes")
    gm.fill("Its damage", "3 heat", second)
    gm.press("Save", form)
    line = "attack=ranged bonus=2 damage=6 type=kinetic ap recharge=5 inflicts=prone then-save=hull self-heat=3"
    assert (
        gm.encounter == Table("lancer", f"add Raider kind=npc count=2; ability Raider1,Raider2 Cannon {line}").encounter
    )


RICH = Ability(
    "Odd",
    "ranged",
    bonus=150,
    damage="2d6 energy",
    options={"smart": 1, "cover": "soft"},
    riders=(Rider("hit", Apply("prone", until="end3:source", note="hard", on="target")), Rider("miss", Remind("Duck"))),
    uses=3,
)


def test_saving_untouched_changes_nothing_and_one_field_changes_one_thing(gm):
    gm.session.dispatch(PutAbility((gm["Kite"].id,), RICH))
    fields = {
        "name": "name",
        "cost": "cost",
        "targets": "targets",
        "reach": "reach",
        "damage": "damage",
        "half": "half",
    }
    fields |= {"heals": "heals", "uses": "uses", "limit": "restored", "broken": "destroyed", "trigger": "trigger"}
    fields |= {"softens": "softens", "text": "text", "brings": "brings", "roll": "roll", "": ""}
    for name, field in fields.items():
        form = AbilityForm(gm.window.fight, gm.window, gm["Kite"].id, "Odd")
        control = getattr(form, name, None)
        if isinstance(control, Spin):
            control.stepBy(1)
        elif isinstance(control, QCheckBox):
            control.click()
        elif isinstance(control, QComboBox):
            control.setCurrentIndex(control.currentIndex() + 1)
        elif isinstance(control, QLineEdit):
            control.setText("1d6")
        elif isinstance(control, QPlainTextEdit):
            control.setPlainText("Other words")
        assert form.submit(), name
        (new,) = gm["Kite"].combatant.attacks
        assert {each for each in RICH.__struct_fields__ if getattr(new, each) != getattr(RICH, each)} == {field} - {""}
        gm.do("undo")


def test_a_change_made_while_the_form_is_open_is_kept_and_so_are_the_uses_left(gm):
    gm.do("ability Kite Gun damage=3 uses=3; use Kite Gun Brute")
    form = open_form(gm, "Kite", "Edit Gun")
    gm.fill("Name", "Cannon", form)
    (old,) = gm["Kite"].combatant.attacks
    gm.session.dispatch(PutAbility((gm["Kite"].id,), replace(old, destroyed=True)))
    gm.press("Save", form)
    assert gm["Kite"].combatant.attacks == (replace(old, name="Cannon", destroyed=True),)
    assert [(each.name, each.value) for each in gm["Kite"].card.counters] == [("Cannon", 2)]


@pytest.mark.parametrize(("field", "text", "cause"), [("Damage", "2d6 cheese", "cheese"), ("Healing", "lots", "lots")])
def test_a_part_that_cannot_be_read_is_named_and_the_form_stays(gm, field, text, cause):
    form = open_form(gm, "Kite")
    gm.type("Gun")
    gm.fill(field, text, form)
    gm.press("Save", form)
    assert (cause in form.message.text(), form.isVisible(), gm["Kite"].combatant.attacks) == (True, True, ())
    form.close()


def test_an_ability_is_removed_from_its_form(gm):
    gm.do("ability Kite Gun")
    gm.press("Remove it", open_form(gm, "Kite", "Edit Gun"))
    assert gm["Kite"].combatant.attacks == ()


def test_a_new_combatants_row_opens_the_full_form(gm):
    gm.type_one_in()
    gm.activate(adding := gm.form)
    gm.type("Rook")
    gm.press("Add an attack", adding)
    gm.type("Gun")
    gm.press("More…", adding)
    form = next(each for each in gm.window.findChildren(QDialog) if isinstance(each, AbilityForm))
    form.limit.setCurrentText("Restored by reloading")
    gm.press("Keep", form)
    gm.press("Add", adding)
    assert gm["Rook"].combatant.attacks == (Ability("Gun", "ranged", uses=1, restored="reload"),)


def test_the_last_number_typed_is_kept_though_its_field_was_never_left(open_window):
    gm = open_window("new dnd5e; add Osk; ability Osk Hold save=wis-save uses=1")
    for field, number in (("DC", "15"), ("Uses", "12")):
        gm.right_click("Osk")
        gm.pick("Abilities", "Edit Hold")
        gm.activate(gm.form)
        gm.fill(field, number, gm.form)
        gm.press("Save", gm.form)
        gm.activate(gm.window)
    (hold,) = gm["Osk"].combatant.attacks
    assert (hold.against, hold.uses) == (15, 12)


def test_the_short_row_of_a_save_takes_the_number_to_meet_and_no_bonus(open_window):
    gm = open_window("new dnd5e; add Osk; weapon Osk Hold melee bonus=5")
    gm.select("Osk")
    gm.press("Edit", gm.view.inspector)
    gm.activate(gm.form)
    gm.control("Kind of attack", gm.form).setCurrentText("Wis save")
    gm.fill("Number to meet", "15", gm.form)
    gm.press("Save", gm.form)
    (hold,) = gm["Osk"].combatant.attacks
    assert (hold.roll, hold.against, hold.bonus) == ("wis-save", 15, 0)


def test_a_form_that_grows_keeps_its_buttons_on_the_screen(open_window, qtbot):
    gm = open_window("new dnd5e; add Osk")
    gm.right_click("Osk")
    gm.pick("Abilities", "New ability")
    for _ in range(12):
        gm.press("Add an effect", gm.form)
    room = gm.form.screen().availableGeometry()
    qtbot.waitUntil(lambda: gm.form.ok.mapToGlobal(gm.form.ok.rect().bottomLeft()).y() <= room.bottom())
    gm.fill("Name", "Curse", gm.form)
    gm.press("Save", gm.form)
    assert len(gm["Osk"].combatant.attacks[0].riders) == 12


def test_an_effect_that_was_added_before_the_roll_waits_for_its_failure(open_window):
    gm = open_window("new lancer; add Kite")
    form = open_form(gm, "Kite")
    gm.press("Add an effect", form)
    choose(gm, "Condition", "Prone")
    choose(gm, "Roll", "Agility save")
    assert "On a failure, the target gains Prone" in form.message.text()
    assert form.if_blank.text() == "Blank is the user's Save Target"
    choose(gm, "When", "On use")
    choose(gm, "Roll", "Hull save")
    assert "On use, the target gains Prone" in form.message.text()


def test_the_sentence_follows_a_number_as_it_is_typed_in_the_form_and_on_the_sheet(open_window):
    gm = open_window("new dnd5e; add Osk initiative=9; add Orc kind=npc initiative=1; start")
    form = open_form(gm, "Osk")
    gm.type("Grenade")
    choose(gm, "Roll", "Dex save")
    gm.fill("DC", "13", form)
    choose(gm, "Limit", "Restored by Long Rest")
    gm.fill("Uses", "12", form)
    assert "Dex save (13). 12 uses" in form.message.text()
    gm.press("Save", form)
    gm.activate(gm.window)
    gm.press("Grenade")
    gm.select("Orc")
    gm.press("More options")
    gm.fill("DC", "16")
    assert "Dex save (16)" in gm.view.planner.sheet.text


@pytest.mark.parametrize("game", GAMES)
def test_no_roll_in_the_ability_form_opens_a_stray_window(open_window, game):
    gm = open_window(f"new {game}; add Osk")
    gm.right_click("Osk")
    gm.pick("Abilities", "New ability")
    roll = gm.control("Roll", gm.form, Choice)
    for at in range(roll.count()):
        roll.setCurrentIndex(at)
        assert {each for each in QApplication.topLevelWidgets() if each.isVisible()} == {gm.window, gm.form}


def test_an_effect_can_last_while_another_condition_does(open_window):
    gm = open_window("new dnd5e; add Osk; add Orc kind=npc")
    open_form(gm, "Osk")
    gm.type("Pin")
    choose(gm, "Roll", "No roll")
    gm.press("Add an effect", gm.form)
    choose(gm, "Condition", "Restrained")
    choose(gm, "Until", "while it has")
    choose(gm, "The condition that it depends on", "Grappled")
    gm.press("Save", gm.form)
    gm.do("apply Orc grappled; use Osk Pin Orc")
    assert "restrained" in gm["Orc"]
    gm.do("clear Orc grappled")
    assert "restrained" not in gm["Orc"]
    gm.activate(gm.window)
    open_form(gm, "Osk", "Edit Pin")
    assert gm.control("The condition that it depends on", gm.form, Choice).currentText() == "Grappled"


def test_a_creatures_spent_breath_stays_spent_when_it_is_renamed(open_window):
    dragon = "Red Dragon Wyrmling"
    gm = open_window(f'new dnd5e; add Osk hp=90; fetch "{dragon}"; use "{dragon}" "Fire Breath" Osk; skip')
    form = open_form(gm, dragon, "Edit Fire Breath")
    gm.fill("Name", "Flame", form)
    gm.press("Save", form)
    assert "Flame" in gm.refusal(f'use "{dragon}" Flame Osk')
    assert [each.value for each in gm[dragon].combatant.counters] == [0]
