"""A 5E stat block, from the clipboard to the board."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from tests.exchange.stat_block_samples import TEXT_2024


def test_a_pasted_stat_block_is_previewed_and_imported_as_one_step(open_window, qtbot):
    gm = open_window("new dnd5e; add Wren")
    QGuiApplication.clipboard().setText(TEXT_2024)
    gm.keys("Ctrl+V")
    qtbot.waitUntil(lambda: not gm.form.progress.isVisible())
    shown = "\n".join(each.text() for each in gm.form.findChildren(QLabel))
    assert "Bog Tyrant: kept as text, for you to apply: Lurker" in shown
    gm.press("Import", gm.form)
    tyrant = gm["Bog Tyrant"]
    assert (tyrant.hp, tyrant.ac, tyrant.combatant.side) == (85, 15, "enemies")
    assert [each.name for each in tyrant.combatant.attacks] == ["Bite", "Spew", "Snap"]
    gm.press("Undo")
    assert gm.names == ["Wren"]
