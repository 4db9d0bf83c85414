"""An unexpected exception: logged, shown with a way to report it, and no reason to stop the fight."""

import contextlib
import sys
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QUrl, Signal, qVersion
from PySide6.QtGui import QDesktopServices, QGuiApplication

from tablecompanion import __version__
from tablecompanion.storage.folders import data_folder
from tablecompanion.ui.controls.offers import Offer
from tablecompanion.ui.controls.pages import show_text
from tablecompanion.ui.controls.widgets import button
from tablecompanion.ui.gm.window import GmWindow

LARGEST_LOG = 1_000_000
_ADVICE = (
    "To report it, copy these details and send them to the project with what you were doing. The app sends nothing."
)


class ErrorReport(QObject):
    _happened = Signal(str, str)

    def __init__(self, window: GmWindow) -> None:
        super().__init__(window)
        self.window, self._latest = window, ""
        # It may come from another thread, or from the middle of a paint.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        import traceback  # A launch does not wait for it.

        details = "".join(traceback.format_exception(kind, error, trace))
        if details != self._latest:
            self._latest = details
            _log(f"{_setting()}\n{details}")
        self._happened.emit(f"{kind.__name__}: {error}", details)

    def _show(self, summary: str, details: str) -> None:
        words, bar = (
            f"Something went wrong ({summary[:90]}). The fight is safe, and play can go on",
            self.window.workspace.commands,
        )
        # Showing it again would repaint, which is perhaps what failed.
        if bar.message.text() != " ".join(words.split()):
            self.window.complain(words)
            bar.offers.present([Offer("Report it…", lambda: self._report(details))])

    def _report(self, details: str) -> None:
        text, folder = f"{_setting()}\n{details}", QUrl.fromLocalFile(data_folder())
        show_text(
            self.window,
            "Report a problem",
            (_ADVICE, text),
            button("Copy the details", lambda: QGuiApplication.clipboard().setText(text), "main"),
            button("Show errors.log", lambda: QDesktopServices.openUrl(folder)),
        )


def _setting() -> str:
    return f"Table Companion {__version__}, Python {sys.version.split()[0]}, Qt {qVersion()}, {sys.platform}"


def _log(entry: str) -> None:
    from logging import Formatter, makeLogRecord
    from logging.handlers import RotatingFileHandler

    print(entry, file=sys.stderr)
    with contextlib.suppress(OSError):
        handler = RotatingFileHandler(
            data_folder() / "errors.log", maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8"
        )
        handler.setFormatter(Formatter("%(asctime)s %(message)s"))
        handler.emit(makeLogRecord({"msg": entry}))
        handler.close()
