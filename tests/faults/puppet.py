"""The real app in a process of its own. It plays each line of its input, and answers with what the window shows."""

import json
import resource
import sys
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QTextBrowser

from tablecompanion import cli
from tablecompanion.core.fight import settle


def buttons(window):
    return {each.accessibleName(): each for each in window.findChildren(QAbstractButton) if each.isVisible()}


def obey(window, line):
    verb, _, rest = line.partition(" ")
    if verb == "!press":
        buttons(window)[rest].click()
    elif verb == "!copy":
        window.campaigns.save_copy(Path(rest))
    elif verb == "!disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(rest), resource.RLIM_INFINITY))
    elif verb == "!break":
        settle._lost = None
    elif line:
        window.workspace.commands.line.setText(line)
        window.workspace.commands.line.returnPressed.emit()


def serve(*_):
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    QApplication.processEvents()
    for line in sys.stdin:
        obey(window, line.strip())
        for _ in range(3):
            QApplication.processEvents()
        view, history = window.workspace.view, window.fight.session.history
        shown = {
            "banner": view.notice.text() * view.banner.isVisible(),
            "message": window.workspace.commands.message.text(),
            "pages": " ".join(each.toPlainText() for each in window.findChildren(QTextBrowser) if each.isVisible()),
            "hp": [card.bars[0].now for card in window.fight.cards.rows],
            "path": str(history.path or ""),
        }
        print(json.dumps(shown), flush=True)
    return 0


QApplication.exec = serve
cli.main(sys.argv[1:])
