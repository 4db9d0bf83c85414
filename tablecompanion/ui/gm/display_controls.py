"""The GM's side of the player display: its menu, and a live thumbnail of it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.derived.secrets import health_of
from tablecompanion.core.model.campaign_commands import SetPicture, ShowPicture
from tablecompanion.core.model.commands import ShowHealth, ShowStatistics
from tablecompanion.core.model.state import Health
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.file_dialogs import ask_for_file
from tablecompanion.ui.controls.widgets import Menu
from tablecompanion.ui.drawing.pictures import BACKDROP, FILES, for_keeping
from tablecompanion.ui.gm.player_screen import PlayerScreen
from tablecompanion.ui.gm.table.card_menus import choose_picture

THUMBNAIL_HEIGHT = 104
THUMBNAIL_LAG_MS = 120
TIMERS: dict[int | None, str] = {
    None: "Off",
    0: "Count up",
    30: "Count down from 30 seconds",
    60: "Count down from 1 minute",
    120: "Count down from 2 minutes",
    180: "Count down from 3 minutes",
}
HEALTH_WORDS: dict[Health, str] = {
    "numbers": "Exact numbers",
    "bar": "A bar without numbers",
    "word": "Described in a word",
    "nothing": "Hidden",
}


def fill_screens_menu(menu: Menu, player_screen: PlayerScreen) -> None:
    for screen in player_screen.other_screens():
        size = screen.size()
        words = f"On {screen.name()} ({size.width()}×{size.height()})"
        menu.offer(words, partial(player_screen.show_on, screen), checked=screen is player_screen.usual_screen())
    menu.offer("As an ordinary window", partial(player_screen.show_on, None))


def fill_display_menu(menu: Menu, fight: Fight, player_screen: PlayerScreen) -> None:
    menu.clear()
    fill_screens_menu(menu, player_screen)
    menu.offer("Full screen where it is", player_screen.toggle_full_screen, checked=player_screen.window.isFullScreen())
    menu.addSeparator()
    if fight.is_open and fight.pack.tracks:
        for side in sides_of(fight.encounter):
            branch = menu.branch(f"Health of the {side}")
            now = health_of(fight.pack, fight.encounter, side)
            for how, words in HEALTH_WORDS.items():
                branch.offer(words, partial(fight.send, ShowHealth(side, how)), checked=how == now)
    timers = menu.branch("Turn timer")
    for seconds, words in TIMERS.items():
        timers.offer(
            words, partial(_set_timer, fight, player_screen, seconds), checked=seconds == fight.session.turn_timer
        )
    menu.addSeparator()
    if fight.is_open:
        _offer_to_show(menu, fight)
    menu.offer("Picture on the curtain…", partial(choose_picture, fight, menu.owner, ()))
    if fight.session.history.campaign.curtain:
        menu.offer("Just the title on the curtain", partial(fight.send, SetPicture((), b"")))
    settings = player_screen.settings
    menu.offer(
        "Reduced motion",
        partial(player_screen.set_reduced_motion, not settings.reduced_motion),
        checked=settings.reduced_motion,
    )
    menu.offer("Thumbnail", partial(_toggle_thumbnail, player_screen), checked=settings.thumbnail)


def _offer_to_show(menu: Menu, fight: Fight) -> None:
    def show_picture() -> None:
        if name := ask_for_file(menu.owner, "Choose a picture", FILES):
            fight.send(lambda: ShowPicture(for_keeping(Path(name), BACKDROP)))

    menu.offer("Show a picture…", show_picture)
    if fight.encounter.picture:
        menu.offer("Put the picture away", partial(fight.send, ShowPicture(b"")))
    if shown := fight.encounter.find(fight.encounter.spotlight):
        menu.offer(f"Put {shown.name}'s statistics away", partial(fight.send, ShowStatistics()))


def _set_timer(fight: Fight, player_screen: PlayerScreen, seconds: int | None) -> None:
    player_screen.settings.turn_timer = fight.session.turn_timer = seconds
    player_screen.settings.save()
    player_screen.changed.emit()


def _toggle_thumbnail(player_screen: PlayerScreen) -> None:
    player_screen.settings.thumbnail = not player_screen.settings.thumbnail
    player_screen.settings.save()
    player_screen.changed.emit()


class Thumbnail(QWidget):
    """It follows a moment behind, so that drawing it never delays a command."""

    def __init__(self, player_screen: PlayerScreen, parent: QWidget) -> None:
        super().__init__(parent)
        self.player_screen = player_screen
        self.setAccessibleName("What the players see")
        self.setToolTip("What the players see")
        self.setFixedHeight(THUMBNAIL_HEIGHT)
        self._lag = QTimer(self, singleShot=True, interval=THUMBNAIL_LAG_MS)
        self._lag.timeout.connect(self.update)
        player_screen.redrawn.connect(self._lag.start)
        player_screen.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setVisible(self.player_screen.showing and self.player_screen.settings.thumbnail)

    def paintEvent(self, event: QPaintEvent) -> None:
        from tablecompanion.ui.player.canvas import paint_pieces  # A launch does not wait for it.

        window = self.player_screen.window
        scale = min(self.width() / window.width(), self.height() / window.height())
        shrunk = QTransform.fromTranslate((self.width() - window.width() * scale) // 2, 0).scale(scale, scale)
        pieces = [each._replace(place=shrunk.mapRect(each.place), scale=each.scale * scale) for each in window.pieces]
        with QPainter(self) as painter:
            paint_pieces(painter, window.view, pieces, QRegion(shrunk.mapRect(window.rect())))
