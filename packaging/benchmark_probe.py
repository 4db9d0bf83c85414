"""One process of the benchmark.

It is `bare`, `floor FILE COUNT`, `launch CAMPAIGN`, or one of `PLAYS` with `CAMPAIGN GAME COUNT`.

It prints JSON. It imports next to nothing before the first frame, and starts the app through its real command line.
"""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

if sys.argv[1:2] not in (["bare"], ["floor"]):
    from tablecompanion import cli

    cli.import_qt()

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

if TYPE_CHECKING:
    from tablecompanion.ui.gm.window import GmWindow

IDLE_MS = 1000
CALM_MS = 2500
PACE_MS = 150
SEARCHES = ("goblin 6", "adult red", "marsh stalker", "guard", "bite")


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


def press(field: QLineEdit, key: int, text: str = "") -> float:
    started = time.perf_counter()
    QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))
    settle()
    return (time.perf_counter() - started) * 1000


def show_both(window: "GmWindow") -> QLineEdit:
    """Returns the command bar, which is given the keyboard."""
    window.setGeometry(0, 0, 1366, 768)
    window.player_screen.show_on(None)
    window.players.setGeometry(1366, 0, 1920, 1080)
    field = window.workspace.commands.line
    window.activateWindow()
    field.setFocus()
    pause(500)
    window.fight.send("curtain up")  # A display that was on in the last run comes back covered.
    pause(200)
    if not window.players.view.cards:
        sys.exit("The player display shows no fight")
    return field


def blast(window: "GmWindow", game: str, count: int) -> dict[str, float]:
    from benchmark import blast_lines
    from benchmark_use import Blast

    show_both(window)
    writing, using = blast_lines(game, window.fight.session)
    window.fight.send(writing)
    return Blast(window, settle).figures(using, count)


def search(window: "GmWindow", game: str, count: int) -> dict[str, float]:
    from tablecompanion.ui.gm.forms.add_form import AddForm

    show_both(window)
    form = AddForm(window.fight, window)
    form.show()
    pause(500)
    keys, blocks = [], []
    for words in SEARCHES * count:
        form.search.selectAll()
        keys += [press(form.search, 0, character) for character in words]
        started = time.perf_counter()
        form.lag.timeout.emit()
        settle()
        blocks.append((time.perf_counter() - started) * 1000)
    return {"key": figures_of(keys)["command"], "block": figures_of(blocks)["median"]}


def figures_of(commands: list[float]) -> dict[str, float]:
    commands = sorted(commands)
    return {
        "command": commands[len(commands) * 95 // 100],
        "median": commands[len(commands) // 2],
        "mean": sum(commands) / len(commands),
        "slowest": commands[-1],
    }


def play(window: "GmWindow", game: str, count: int, keys: list[float] | None = None) -> dict[str, float]:
    """With a list for the times of its `keys`, each line is typed."""
    from benchmark import fight_lines

    field, session = show_both(window), window.fight.session
    commands: list[float] = []
    turns, refused = [], 0
    for line in fight_lines(game, session):
        if keys is None:
            field.setText(line)
            settle()
        else:
            keys += [press(field, 0, character) for character in line]
        before = session.history.cursor
        taken = press(field, Qt.Key.Key_Return)
        if session.history.cursor == before:
            field.clear()
            refused += 1
        else:
            commands.append(taken)
            turns += [taken] if line.startswith("next") else []
        if len(commands) == count or refused > count // 2:
            break
    if session.history.trouble or session.history.backup_trouble or len(commands) < count:
        sys.exit(f"Only {len(commands)} commands were played. {session.history.trouble}")
    return figures_of(commands) | {"turn": figures_of(turns)["median"]}


def type_and_rest(window: "GmWindow", game: str, count: int) -> dict[str, float]:
    keys: list[float] = []
    figures = play(window, game, count, keys)
    window.workspace.view.board.setFocus()  # A text cursor blinks.
    pause(CALM_MS)
    timers = Counter(QApplication.instance() or window, QEvent.Type.Timer)
    pause(IDLE_MS)
    return figures | {"preview": figures_of(keys)["command"], "timers": timers.seen - 1}  # Less the pause's own.


def floor(window: QMainWindow, path: str, count: int) -> dict[str, float]:
    """The least that a command could do: commit one row, and repaint one card's area in each of two windows."""
    import sqlite3

    from PySide6.QtCore import QRect
    from PySide6.QtWidgets import QWidget

    from tablecompanion.storage.campaign_file import PRAGMAS

    db, players, field = sqlite3.connect(path, isolation_level=None), QWidget(), QLineEdit(window)
    db.executescript(f"{PRAGMAS}; CREATE TABLE IF NOT EXISTS steps (body TEXT)")

    def step() -> None:
        db.execute("INSERT INTO steps VALUES (?)", ("x" * 500,))
        window.update(QRect(240, 160, 270, 130))
        players.update(QRect(30, 140, 820, 170))

    field.returnPressed.connect(step)
    window.setGeometry(0, 0, 1366, 768)
    players.setGeometry(1366, 0, 1920, 1080)
    field.show()
    players.show()
    pause(500)
    return figures_of([press(field, Qt.Key.Key_Return) for _ in range(count)])


def paced(window: "GmWindow", game: str, count: int) -> tuple[float, list[float]]:
    """With a pause after each command, as at a table. Returns their median time, and when each began."""
    import itertools

    from benchmark import fight_lines

    field, times, began = show_both(window), [], []
    for line in itertools.islice(fight_lines(game, window.fight.session), count):
        field.setText(line)
        settle()
        began.append(time.time() * 1000)
        times.append(press(field, Qt.Key.Key_Return))
        field.clear()
        pause(PACE_MS)
    return sorted(times)[count // 2], began


def share(window: "GmWindow", game: str, count: int) -> dict[str, float]:
    from benchmark_clients import Clients

    paced(window, game, count // 4)  # What is loaded on first use would count against the first half.
    alone, _ = paced(window, game, count)
    heroes = [each.name for each in window.fight.encounter.combatants[:4]]
    link, *seats = (
        window.fight.session.dispatch(line).says[0].split()[-1]
        for line in ("share on address=127.0.0.1 port=0", *(f'seat "{name}"' for name in heroes))
    )
    clients = Clients(link, seats, pause)
    shared, began = paced(window, game, count)
    return {"alone": alone, "command": shared} | clients.figures(began)


PLAYS: dict[str, Callable[["GmWindow", str, int], dict[str, float]]] = {
    "play": play,
    "type": type_and_rest,
    "blast": blast,
    "search": search,
    "share": share,
}


def watch(*_: object) -> int:
    """Stands in for the event loop."""
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    paints = Counter(window, QEvent.Type.Paint)
    while not paints.seen:
        QApplication.processEvents()
    figures = {"painted": time.monotonic()}
    if sys.argv[1] in PLAYS:
        figures |= PLAYS[sys.argv[1]](cast("GmWindow", window), sys.argv[3], int(sys.argv[4]))
    elif sys.argv[1] == "floor":
        figures |= floor(window, sys.argv[2], int(sys.argv[3]))
    import json
    from pathlib import Path

    # getrusage would count the peak of the process that this one was forked from.
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(json.dumps(figures | {"memory": int(peak) / 1024}))
    window.close()
    return 0


def main() -> None:
    if sys.argv[1] in ("bare", "floor"):
        app = QApplication(sys.argv[:1])
        window = QMainWindow()
        window.resize(1366, 768)
        window.show()
        watch(app)
        return
    campaign = sys.argv[2]
    if sys.argv[1] in PLAYS:
        import shutil

        campaign = shutil.copyfile(campaign, f"{campaign}.played")
    QApplication.exec = watch  # type: ignore[method-assign]
    cli.main([campaign])


if __name__ == "__main__":
    main()
