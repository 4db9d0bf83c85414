"""The second window. It has no controls, and is given nothing but a `PlayerView`."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tablecompanion.core.player_view import PlayerView
from tablecompanion.ui.player.scene import paint_view


class PlayerWindow(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = PlayerView()
        self.setWindowTitle("Players – Table Companion")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setMinimumSize(480, 270)
        self.resize(1280, 720)

    def present(self, view: PlayerView) -> None:
        if view != self.view:
            self.view = view
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_view(painter, QRectF(self.rect()), self.view)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
