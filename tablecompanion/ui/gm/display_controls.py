"""The GM's side of the player display: its menu, and a live thumbnail of it."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from tablecompanion.core.campaign_commands import SetPicture
from tablecompanion.core.commands import ShowHealth
from tablecompanion.core.order import sides_of
from tablecompanion.core.secrets import health_of
from tablecompanion.core.state import Health
from tablecompanion.core.words import capital
from tablecompanion.models.fight import Fight
from tablecompanion.ui.gm.card_menus import choose_picture
from tablecompanion.ui.gm.projector import Projector
from tablecompanion.ui.player.canvas import Canvas
from tablecompanion.ui.widgets import Menu

THUMBNAIL_HEIGHT = 104
THUMBNAIL_LAG_MS = 120


def fill_screens_menu(menu: Menu, projector: Projector) -> None:
    for screen in projector.other_screens():
        size = screen.size()
        words = f"On {screen.name()} ({size.width()}×{size.height()})"
        menu.offer(words, partial(projector.show_on, screen), checked=screen is projector.usual_screen())
    menu.offer("As an ordinary window", partial(projector.show_on, None))


def fill_display_menu(menu: Menu, fight: Fight, projector: Projector) -> None:
    menu.clear()
    fill_screens_menu(menu, projector)
    menu.offer("Full screen where it is", projector.toggle_full_screen, checked=projector.window.isFullScreen())
    menu.addSeparator()
    for side in sides_of(fight.encounter) if fight.is_open and fight.pack.tracks else ():
        branch, now = menu.branch(f"Health of the {side}"), health_of(fight.pack, fight.encounter, side)
        for how in get_args(Health):
            branch.offer(capital(how), partial(fight.send, ShowHealth(side, how)), checked=how == now)
    menu.addSeparator()
    menu.offer("Picture on the curtain…", partial(choose_picture, fight, menu.owner, ()))
    if fight.session.history.campaign.curtain:
        menu.offer("Just the title on the curtain", partial(fight.send, SetPicture((), b"")))
    settings = projector.settings
    menu.offer(
        "Reduced motion",
        partial(projector.set_reduced_motion, not settings.reduced_motion),
        checked=settings.reduced_motion,
    )
    menu.offer("Thumbnail", partial(_toggle_thumbnail, projector), checked=settings.thumbnail)


def _toggle_thumbnail(projector: Projector) -> None:
    projector.settings.thumbnail = not projector.settings.thumbnail
    projector.settings.save()
    projector.changed.emit()


class Thumbnail(QWidget):
    """It follows a moment behind, so that drawing it never delays a command."""

    def __init__(self, projector: Projector, parent: QWidget) -> None:
        super().__init__(parent)
        self.projector, self._canvas = projector, Canvas()
        self.setAccessibleName("What the players see")
        self.setToolTip("What the players see")
        self.setFixedHeight(THUMBNAIL_HEIGHT)
        self._lag = QTimer(self, singleShot=True, interval=THUMBNAIL_LAG_MS)
        self._lag.timeout.connect(self.update)
        projector.window.redrawn.connect(self._lag.start)
        projector.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setVisible(self.projector.showing and self.projector.settings.thumbnail)

    def paintEvent(self, event: QPaintEvent) -> None:
        window = self.projector.window
        scale = min(self.width() / window.width(), self.height() / window.height())
        shrunk = QTransform.fromTranslate((self.width() - window.width() * scale) // 2, 0).scale(scale, scale)
        pieces = [each._replace(place=shrunk.mapRect(each.place), scale=each.scale * scale) for each in window.pieces]
        with QPainter(self) as painter:
            self._canvas.paint(painter, pieces, QRegion(shrunk.mapRect(window.rect())), self.devicePixelRatioF())
