"""The choices in the import preview, made with the mouse."""

import pytest
from PySide6.QtWidgets import QComboBox, QLabel

GOBLIN = "Гоблин"
BESTIARY = "Name,HP,CR\n" + "".join(f"Beast {number},9,1\n" for number in range(520))


@pytest.fixture
def previewing(open_window, qtbot, tmp_path):
    def opened(lines, content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        gm = open_window(lines)
        gm.window.workspace.import_from([path])
        wait(qtbot, gm)
        return gm

    return opened


def wait(qtbot, gm):
    qtbot.waitUntil(gm.form.progress.isHidden, timeout=30_000)


def words(gm):
    gm.settle()
    return "\n".join(each.text() for each in gm.form.findChildren(QLabel) if each.isVisible())


def choose(qtbot, gm, name, start):
    choice = gm.control(name, gm.form, QComboBox)
    gm.click(choice)
    qtbot.wait(500)  # A list ignores the click that opened it for as long as a double click lasts.
    row = next(at for at in range(choice.count()) if choice.itemText(at).startswith(start))
    view, index = choice.view(), choice.model().index(row, 0)
    view.scrollTo(index)
    gm.click(view.viewport(), view.visualRect(index).center())
    wait(qtbot, gm)


def test_polish_text_is_mended_by_picking_its_encoding(previewing, qtbot):
    gm = previewing("new dnd5e", "Name;HP\nŁucznik;7\nŻółw;30\n".encode("cp1250"))
    assert gm.control("Encoding", gm.form).currentText() in words(gm)
    assert "Łucznik" not in words(gm)
    choose(qtbot, gm, "Encoding", "Central European (Windows")
    assert "Łucznik" in words(gm)
    gm.press("Import", gm.form)
    assert gm.names == ["Łucznik", "Żółw"]


def test_an_encoding_that_does_not_fit_can_be_changed_again(previewing, qtbot):
    gm = previewing("new dnd5e", f"Name;HP\n{GOBLIN};7\n".encode("cp1251"))
    choose(qtbot, gm, "Encoding", "Unicode (UTF-8)")
    assert not gm.form.ok.isEnabled()
    choose(qtbot, gm, "Encoding", "Cyrillic (Windows")
    gm.press("Import", gm.form)
    assert gm.names == [GOBLIN]


@pytest.mark.parametrize(("answer", "damage", "weapon"), [("Damage taken", 4, ""), ("Attack damage", 0, "4")])
def test_a_heading_with_two_meanings_must_be_answered(previewing, qtbot, answer, damage, weapon):
    gm = previewing("new mneme", "Name,HP,Damage\nThug,20,4\n")
    assert (gm.form.ok.isEnabled(), gm.form.skip.isVisible()) == (False, False)
    gm.press(answer, gm.form)
    wait(qtbot, gm)
    gm.press("Import", gm.form)
    assert (gm["Thug"].damage, gm["Thug"].combatant.values["weapon"]) == (damage, weapon)


def test_changing_another_column_does_not_answer_the_question(previewing, qtbot):
    gm = previewing("new mneme", "Name,Plate,Damage\nThug,3,4\n")
    choose(qtbot, gm, "Column Plate", "Armor")
    assert not gm.form.ok.isEnabled()
    choose(qtbot, gm, "Column Damage", "Damage taken")
    gm.press("Import", gm.form)
    assert (gm["Thug"].armor, gm["Thug"].damage) == (3, 4)


def test_a_side_that_was_assumed_can_be_changed(previewing, qtbot):
    gm = previewing("new dnd5e", "Name,HP,CR\nWolf,11,1/4\n")
    assert gm.control("Side", gm.form).currentText() == "Enemies"
    choose(qtbot, gm, "Side", "Players")
    gm.press("Import", gm.form)
    assert gm["Wolf"].combatant.side == "players"


def test_a_bestiary_is_steered_to_the_library(previewing, qtbot):
    gm = previewing("new dnd5e", BESTIARY)
    assert (gm.form.into.currentText(), "bestiary" in words(gm)) == ("The library", True)
    choose(qtbot, gm, "Into", "This encounter")
    assert (gm.form.ok.isEnabled(), "at most 500 combatants" in words(gm)) == (False, True)
    choose(qtbot, gm, "Into", "The library")
    gm.press("Import", gm.form)
    assert (len(gm.session.history.campaign.library), gm.names) == (520, [])


def test_with_no_encounter_open_a_bestiary_goes_to_the_library_of_the_game_that_it_fits(previewing):
    gm = previewing("", BESTIARY)
    gm.press("Import", gm.form)
    library = gm.session.history.campaign.library.values()
    assert (len(library), {each.game for each in library}, gm.encounter.game) == (520, {"dnd5e"}, "dnd5e")


def test_a_refused_file_can_be_left_out_of_a_batch(previewing, qtbot, tmp_path):
    gm = previewing("new dnd5e", "Name,HP\nWren,7\n")
    (tmp_path / "odd.json").write_text('{"colour": 3}')
    gm.form.take_more([tmp_path / "odd.json"])
    wait(qtbot, gm)
    assert not gm.form.ok.isEnabled()
    gm.press("Leave out odd.json", gm.form)
    wait(qtbot, gm)
    gm.press("Import", gm.form)
    assert gm.names == ["Wren"]
