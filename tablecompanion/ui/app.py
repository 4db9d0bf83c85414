"""Starting the windowed app."""

import gc
import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from tablecompanion.core.base.dice import chance_of, parse_dice
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.session import Session
from tablecompanion.sharing import OpenRoom
from tablecompanion.storage.campaign_file import Damaged, StorageError
from tablecompanion.storage.folders import SUFFIX, default_campaign
from tablecompanion.storage.settings import TEXT_SIZES, Settings, load_settings
from tablecompanion.ui.drawing.art import icon
from tablecompanion.ui.drawing.style import has_its_typeface, style_sheet, undercoat
from tablecompanion.ui.gm.error_report import ErrorReport
from tablecompanion.ui.gm.window import GmWindow

WARM_UP_MS = 150
_FOR_PLAY = ("core.campaigns.campaign", "language.verbs", "ui.gm.panels.use_sheet", "ui.gm.panels.deed_list")


def first_window(settings: Settings, campaign: Path | None, demo: str, open_room: OpenRoom | None = None) -> GmWindow:
    """A campaign that will not open is left untouched, and the window says why over a scratch one."""
    path = campaign or Path(settings.last_campaign or default_campaign())
    try:
        reopening_last = settings.last_campaign and not demo and not campaign
        if reopening_last and not path.exists():
            raise Damaged(f"{path} was not found")
        return GmWindow(Session.demo(demo) if demo else Session(path), settings, open_room)
    except (StorageError, Refusal) as error:
        scratch = Session()
        scratch.history.stand_in_for(error)
        window = GmWindow(scratch, settings, open_room)
        # A dialog that is shown before its window ends up behind it.
        QTimer.singleShot(0, window, partial(window.campaigns.failed, path, error))
        return window


def is_a_campaign(path: Path) -> bool:
    """macOS also sends each word of the command line, such as `demo`, as a file to open."""
    return path.suffix.lower() == SUFFIX and path.is_file()


class _MacApplication(QApplication):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    window: GmWindow | None = None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.window and is_a_campaign(Path(event.file())):
            self.window.campaigns.open(Path(event.file()))
        return super().event(event)


def launch(
    campaign: Path | None = None, demo: str = "", screenshot: Path | None = None, open_room: OpenRoom | None = None
) -> int:
    settings, environment = load_settings(), dict(os.environ)
    if settings.text_size in TEXT_SIZES[1:]:
        os.environ["QT_SCALE_FACTOR"] = str(settings.text_size / 100)
    # Qt would draw the display's headline from outlines every time.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "160")
    app = _MacApplication(sys.argv[:1]) if sys.platform == "darwin" else QApplication(sys.argv[:1])
    app.setApplicationName("Table Companion")
    app.setDesktopFileName("tablecompanion")
    app.setWindowIcon(icon("app", size=128))
    undercoat(app, settings.theme)
    window = first_window(settings, campaign, demo, open_room)
    app.setStyleSheet(style_sheet())
    if isinstance(app, _MacApplication):
        app.window = window
    sys.excepthook = ErrorReport(window).hook
    window.show()
    if screenshot:
        window.resize(1366, 768)
        app.processEvents()
        saved = window.grab().save(str(screenshot))
        return 0 if saved and has_its_typeface() else 1
    # What exists by now lasts as long as the app. Collecting it again and again would stall one command in twenty.
    gc.freeze()
    gc.enable()
    if not demo:
        QTimer.singleShot(WARM_UP_MS, window, window.bring_back_the_display)
    QTimer.singleShot(WARM_UP_MS, window, partial(_warm_up, window))
    status = app.exec()
    if window.reopen:
        _launch_again(window.reopen, environment)
    return status


def _warm_up(window: GmWindow) -> None:
    """What the first frame did without, so that the first command does not wait for it either."""
    window.fight.session.history.work_in_the_background()
    for name in _FOR_PLAY:
        import_module(f"tablecompanion.{name}")
    chance_of(parse_dice("1d20"), 10)  # This loads the dice library.
    window.findChildren(QWidget)  # PySide sets up its classes of widget.
    window.workspace.view.panel.ensurePolished()
    gc.freeze()


def _launch_again(campaign: Path, environment: dict[str, str]) -> None:
    import subprocess  # A launch does not wait for it.

    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "tablecompanion"]
    subprocess.Popen([*program, str(campaign)], env=environment | {"PYINSTALLER_RESET_ENVIRONMENT": "1"})
