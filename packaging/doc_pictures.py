"""Remake the pictures in docs/images from the real window. It plays the fight of docs/first-fight.md."""

import os
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import sync_playwright
from PySide6.QtCore import QSize
from PySide6.QtGui import QCursor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from tablecompanion.cli import open_room
from tablecompanion.core.model.state import Ability
from tablecompanion.session import Session
from tablecompanion.storage.folders import default_campaign
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.drawing.style import dress
from tablecompanion.ui.gm.forms.add_form import AddForm
from tablecompanion.ui.gm.forms.combatant_form import CombatantForm
from tablecompanion.ui.gm.table import giving
from tablecompanion.ui.gm.window import GmWindow

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIZE = QSize(1366, 768)
BUILDER_SIZE = QSize(960, 640)  # The offscreen platform's own screen is too narrow for the form.
SETTLE_MS = 300


def save(widget: QWidget, name: str) -> None:
    """Keeping only the 256 commonest colours makes the file much smaller."""
    QTest.qWait(SETTLE_MS)
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    pixels = memoryview(image.constBits()).cast("I")
    palette = [colour for colour, _ in Counter(pixels).most_common(256)]
    path = IMAGES / f"{name}.png"
    if not image.convertToFormat(QImage.Format.Format_Indexed8, palette).save(str(path), quality=0):
        raise SystemExit(f"Could not write {path}")
    print(f"Wrote {path.name}, {path.stat().st_size // 1024} KiB")


def open_window(session: Session) -> GmWindow:
    window = GmWindow(session, Settings(), open_room)
    window.resize(SIZE)
    window.show()
    return window


def play(window: GmWindow, *lines: str) -> None:
    for line in lines:
        reply = window.fight.send(line)
        if not reply.ok:
            raise SystemExit(f'"{line}" was refused: {" ".join(reply.says)}')


def select(window: GmWindow, *names: str) -> None:
    window.fight.select(card.id for card in window.fight.cards.rows if card.name in names)


def add_goblins(window: GmWindow) -> None:
    form = CombatantForm(window.fight, window)
    form.show()
    form.name.setText("Goblin")
    form.kind.setCurrentText("Monster")
    form.count.setValue(3)
    form.values.enter({"hp": 10, "ac": 15, "initiative": 12})
    form.attacks.add(Ability("Scimitar", "melee", bonus=4, damage="1d6+2 slashing"))
    save(form, "first-fight-add")
    if not form.send().ok:
        raise SystemExit("The form did not add the goblins")
    form.mark_untouched()
    form.close()


def first_fight() -> None:
    window = open_window(Session(default_campaign()))
    play(window, "new dnd5e Goblin ambush", "add Brenna hp=28 ac=16", "add Ilya hp=18 ac=12")
    add_goblins(window)
    play(window, "start grouped rolled")
    save(window, "first-fight-initiative")

    play(window, "roll 18", "roll 9", "damage Goblin2 7 from=Brenna")
    select(window, "Goblin 1")
    giving.give(window.fight, window, window.fight.selected_ids, "poisoned", QCursor.pos())
    save(window, "first-fight-condition")

    play(window, "change Goblin1 poisoned until=end:Goblin1", "next")
    window.workspace.top.toggle_players()
    window.players.resize(SIZE)
    save(window.players, "first-fight-display")
    window.workspace.top.toggle_players()

    play(window, "use Goblin1 Scimitar Ilya", "roll 15 11", "roll 3", "next", "next", "next")
    play(window, "damage Goblin2 6 from=Ilya", "next")
    save(window, "first-fight-round-2")
    window.close()


def lancer_demo() -> None:
    window = open_window(Session.demo("lancer"))
    save(window, "gm-window")
    deeds = window.workspace.view.turn.deeds.deeds
    window.fight.deed_chosen.emit(next(each for each in deeds if each.name == "Frag charge"))
    select(window, "Raider 1", "Raider 2", "Raider 3")
    save(window, "sheet")
    window.close()


def player_display() -> None:
    window = open_window(Session(seed=1))
    play(
        window,
        "new lancer The pumping station",
        "add Raven hp=15",
        "add Bastion hp=18",
        "add Wisp hp=8",
        "add Juno hp=12",
    )
    play(window, "add Ogre kind=npc hp=14 activations=2", "add Witch kind=npc", "add Raider kind=npc count=4")
    play(window, "add Hornet kind=npc", "objective control", "start", "round 3", "score players 4", "score enemies 2")
    play(window, "damage Raider4,Hornet 10", "next Raven", "apply Raven impaired until=turn", "apply Ogre prone")
    play(window, "apply Wisp invisible until=start:Wisp", "apply Raider1 exposed", "damage Raider2 6")
    play(
        window,
        "damage Raven 8",
        "damage Juno 10",
        "attack Raven Ogre damage=8",
        "choose crit",
        "check Raven engineering",
    )
    window.workspace.top.toggle_players()
    window.players.resize(SIZE)
    save(window.players, "player-display")
    window.workspace.top.toggle_players()
    window.close()


def seat() -> None:
    window = open_window(Session.demo("lancer"))
    play(window, "share on address=127.0.0.1 port=0")
    link = window.fight.send("seat Raven").says[0].split()[-1]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 720})
        page.goto(link)
        while not page.get_by_text("Your turn").is_visible():
            QTest.qWait(SETTLE_MS)
        page.wait_for_timeout(SETTLE_MS)
        page.screenshot(path=IMAGES / "seat.png")
    window.close()


def lancer_mission() -> None:
    window = open_window(Session.demo("lancer"))
    form = AddForm(window.fight, window)
    form.show()
    QTest.keyClicks(form.search, "fusilier")
    QTest.qWait(SETTLE_MS)
    form.resize(BUILDER_SIZE)
    form.builder.tiers.button(2).click()
    form.builder.templates.boxes["elite"].click()
    form.builder.options.boxes["Spike Bayonet"].click()
    save(form, "npc-builder")
    form.close()

    play(window, "objective control", "score players 9", "score enemies 6", "score players wins", "finish")
    for row in window.workspace.view.aftermath.rows:
        refill = row.editors.get("repair-hp")
        if refill and isinstance(refill.control, QAbstractButton):
            refill.control.click()
    save(window, "between-fights")
    window.close()


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    dress(app, "dark")
    # The window saves its settings and backups, which must not replace the user's own.
    with TemporaryDirectory() as folder, patch.dict(os.environ, TABLECOMPANION_DATA=folder):
        first_fight()
        lancer_demo()
        lancer_mission()
        player_display()
        seat()


if __name__ == "__main__":
    main()
