"""One process of the benchmark: `bare`, `launch CAMPAIGN` or `play CAMPAIGN GAME COMMANDS`. It prints JSON.

It imports next to nothing before the first frame, and starts the app through its real command line.
"""

import sys
import time

if sys.argv[1:2] != ["bare"]:
    from tablecompanion import cli

    cli.import_qt()

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

IDLE_MS = 1000
CALM_MS = 2500


class Counter(QObject):
    def __init__(self, watched: QObject, kind: QEvent.Type) -> None:
        super().__init__()
        self.kind = kind
        self.seen = 0
        watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == self.kind:
            self.seen += 1
        return False


def settle() -> None:
    """A layout can ask for a repaint, so one pass is not enough."""
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def play(window: QMainWindow, game: str, count: int) -> dict[str, float]:
    import itertools

    from benchmark import fight_lines
    from PySide6.QtGui import QKeyEvent

    from tablecompanion.ui.gm.window import GmWindow

    assert isinstance(window, GmWindow)
    window.setGeometry(0, 0, 1366, 768)
    window.player_screen.show_on(None)
    window.players.setGeometry(1366, 0, 1920, 1080)
    field = window.workspace.commands.line
    session = window.fight.session
    window.activateWindow()
    field.setFocus()
    pause(500)

    def press(key: int, text: str = "") -> float:
        started = time.perf_counter()
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))
        settle()
        return (time.perf_counter() - started) * 1000

    commands, keys = [], []
    for line in itertools.islice(fight_lines(game, session), count):
        if session.preview(line).ok:
            keys += [press(0, character) for character in line]
            commands.append(press(Qt.Key.Key_Return))
    if session.history.trouble or len(commands) < count * 0.8:
        sys.exit(f"Only {len(commands)} commands were played. {session.history.trouble}")
    window.workspace.view.board.setFocus()  # A text cursor blinks.
    pause(CALM_MS)
    timers = Counter(QApplication.instance() or window, QEvent.Type.Timer)
    pause(IDLE_MS)
    commands.sort()
    return {
        "command": commands[len(commands) * 95 // 100],
        "median": commands[len(commands) // 2],
        "preview": sorted(keys)[len(keys) * 95 // 100],
        "timers": timers.seen - 1,  # The pause's own.
    }


def watch(*_: object) -> int:
    """Stands in for the event loop."""
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    paints = Counter(window, QEvent.Type.Paint)
    while not paints.seen:
        QApplication.processEvents()
    figures = {"painted": time.monotonic()}
    if sys.argv[1] == "play":
        figures |= play(window, sys.argv[3], int(sys.argv[4]))
    import json
    from pathlib import Path

    # getrusage would count the peak of the process that this one was forked from.
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(json.dumps(figures | {"memory": int(peak) / 1024}))
    window.close()
    return 0


def main() -> None:
    if sys.argv[1] == "bare":
        app = QApplication(sys.argv[:1])
        window = QMainWindow()
        window.resize(1366, 768)
        window.show()
        watch(app)
        return
    campaign = sys.argv[2]
    if sys.argv[1] == "play":
        import shutil

        campaign = shutil.copyfile(campaign, f"{campaign}.played")
    QApplication.exec = watch  # type: ignore[method-assign]
    cli.main([campaign])


if __name__ == "__main__":
    main()
