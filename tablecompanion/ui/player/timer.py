"""The turn timer. It starts again with each turn that the players see, and so knows of no other."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from tablecompanion.core.views.player_view import PlayerView

LONGEST = 99 * 60 + 59


class TurnTimer(QObject):
    ticked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._turn: tuple[str, int | None] = ("", None)
        self._since = QElapsedTimer()
        self.ticks = QTimer(self, interval=1000, timerType=Qt.TimerType.PreciseTimer)
        self.ticks.timeout.connect(self._tick)

    def follow(self, view: PlayerView) -> None:
        if (view.turn, view.timer) != self._turn:
            self._turn = view.turn, view.timer
            self._since.start()
            if view.timer is None:
                self.ticks.stop()
            else:
                self.ticks.start()

    def seconds_gone(self) -> int:
        return (self._since.elapsed() + 50) // 1000  # A tick can come a little early.

    def reading(self) -> tuple[str, bool] | None:
        """What it shows, and whether it has stopped."""
        limit = self._turn[1]
        if limit is None:
            return None
        gone = min(self.seconds_gone(), limit or LONGEST)
        minutes, seconds = divmod(limit - gone if limit else gone, 60)
        return f"{minutes}:{seconds:02}", gone == (limit or LONGEST)

    def _tick(self) -> None:
        if (reading := self.reading()) and reading[1]:
            self.ticks.stop()
        self.ticked.emit()
