"""Keeping the second half of a double click from landing on something that the first half put there."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QMouseEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

REPEATS = "repeats"
"""The property of a control that is meant to be clicked again and again, such as Undo."""

DRIFT = 12
"""How far a hasty hand moves between two clicks, in pixels."""

_BUTTON_EVENTS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease)


class DoubleClickGuard(QObject):
    """It watches whole windows, which hear of a click before any widget does, so no control needs code of its own."""

    def __init__(self) -> None:
        super().__init__()
        self._time, self._place = 0, QPointF()
        self._widget: QWidget | None = None
        self._popup: QWidget | None = None
        self._acted = self._ignoring = False

    def watch(self, shown: QWidget) -> None:
        top = shown.window()  # PySide drops its hold on the handle as soon as it drops this.
        if window := top.windowHandle():
            window.installEventFilter(self)

    def note_action(self) -> None:
        """The latest click has done something, so the same control may now mean something else."""
        self._acted = True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.type() not in _BUTTON_EVENTS:
            return False
        # Qt passes a press on to an open menu, so the same one can come twice.
        if event.type() == QEvent.Type.MouseButtonPress and event.timestamp() != self._time:
            self._pressed(event, _widget_under(watched, event))
        return self._ignoring

    def _pressed(self, event: QMouseEvent, widget: QWidget | None) -> None:
        popup = QApplication.activePopupWidget()
        soon = 0 < event.timestamp() - self._time < QApplication.doubleClickInterval()
        near = (event.globalPosition() - self._place).manhattanLength() <= DRIFT
        repeats = widget is not None and bool(widget.property(REPEATS))
        acted = self._acted or isinstance(widget, QAbstractButton)
        changed = widget is not self._widget or popup is not self._popup or (acted and not repeats)
        self._ignoring = soon and near and changed
        if not self._ignoring:
            self._time, self._place = event.timestamp(), event.globalPosition()
            self._widget, self._popup, self._acted = widget, popup, False


def _widget_under(window: QObject, event: QMouseEvent) -> QWidget | None:
    top = QWidget.find(window.winId()) if isinstance(window, QWindow) else None
    if top is None:
        return None
    return top.childAt(event.position().toPoint()) or top


@cache
def guard() -> DoubleClickGuard:
    return DoubleClickGuard()
