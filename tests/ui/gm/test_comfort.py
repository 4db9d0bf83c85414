"""Accessible names, the list of keys, remembered layout, enlarged text and backups, through the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

from tablecompanion.storage.settings import load_settings
from tablecompanion.ui.app import first_window
from tablecompanion.ui.gm.forms.small_forms import LabelForm
from tests.random_play import GAMES
from tests.table import SHELF

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextBrowser)


def nameless(window):
    shown = [each for each in window.findChildren(QWidget) if isinstance(each, CONTROLS) and each.isVisible()]
    return [
        each
        for each in shown
        if not each.accessibleName() and not isinstance(each.parent(), QComboBox | QAbstractSpinBox)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_control_has_an_accessible_name(open_window, game):
    gm = open_window()
    assert nameless(gm.window) == []
    gm.press(f"Try the {SHELF.pack(game).name} demo")
    for key in (*(f"Ctrl+{each}" for each in "12NLBEFHP"), "Ctrl+Shift+A", "Ctrl+Shift+E", "Ctrl+Shift+N", "F2", "F1"):
        gm.activate(gm.window)
        gm.window.fight.select([gm.encounter.combatants[0].id])
        gm.keys(key)
        if key[-2:] in ("+1", "+2"):
            assert gm.view.inspector.tabs.currentIndex() == int(key[-1]) - 1
        else:
            assert any(each.isVisible() for each in gm.window.findChildren(QDialog)), key
        assert nameless(gm.window) == [], key
        for dialog in gm.window.findChildren(QDialog):
            dialog.close()
    gm.activate(gm.window)
    gm.keys("Ctrl+U")
    assert nameless(gm.window) == []
    gm.enter("attack")
    gm.target(gm.names[-3])
    assert (gm.sheet.isVisible(), nameless(gm.window)) == (True, [])


def test_cards_and_tokens_have_accessible_text(gm):
    gm.do("damage Kite 3; apply Kite prone")
    spoken = Qt.ItemDataRole.AccessibleTextRole
    assert gm.window.fight.cards.index(0).data(spoken) == "Kite, players, HP 7 of 10, Heat 0 of 6, Prone, Slowed"
    assert (
        gm.view.tray.tokens.entries.index_of("prone").data(spoken)
        == f"Prone. {SHELF.pack('lancer').conditions['prone'].text}"
    )


def test_f1_lists_the_keys(gm):
    gm.keys("F1")
    assert "Ctrl+Z\nUndo" in gm.control("Keys", gm.form).toPlainText()


def test_the_layout_and_the_text_size_are_remembered(open_window, qtbot, tmp_path):
    gm = open_window("new lancer; add Kite", tmp_path / "c")
    gm.window.resize(700, 600)
    gm.view.inspector.tabs.setCurrentIndex(1)
    gm.view.splitters["left"].setSizes([200, 300])
    gm.settle()
    sizes = gm.view.splitters["left"].sizes()
    gm.keys("Alt+V")
    gm.pick("Text size", "200%")
    assert (gm.window.reopen, load_settings().text_size) == (tmp_path / "c", 200)
    qtbot.addWidget(window := first_window(load_settings(), None, ""))
    window.show()
    gm.settle()
    view = window.workspace.view
    assert (window.width(), view.inspector.tabs.currentIndex(), view.splitters["left"].sizes()) == (700, 1, sizes)


@pytest.mark.parametrize("game", GAMES)
def test_the_window_needs_no_scrolling_in_the_room_that_doubled_text_leaves_at_1080p(open_window, game):
    gm = open_window()
    gm.press(f"Try the {SHELF.pack(game).name} demo")
    gm.window.resize(960, 500)
    gm.settle()
    area = gm.window.centralWidget()
    assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0)


def test_a_backup_is_restored_from_the_menu_as_a_new_campaign(open_window, tmp_path):
    open_window("new lancer; add Kite", tmp_path / "c").window.close()
    gm = open_window("remove Kite", tmp_path / "c")
    gm.keys("Alt+C")
    gm.pick("Restore a backup", "Up to Add Kite")
    assert (gm.names, gm.session.history.path.name) == (["Kite"], "c (restored).tcamp")


def test_a_short_form_fits_its_contents(gm):
    form = LabelForm(gm.window.fight, gm.window, (gm["Kite"].id,))
    form.message.setText("A message of several lines. " * 9)
    form.show()
    assert form.height() == form.heightForWidth(form.width())
