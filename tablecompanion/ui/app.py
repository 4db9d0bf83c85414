"""Starting the windowed app."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from tablecompanion.session import Session
from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.folders import data_folder, default_campaign
from tablecompanion.storage.settings import Settings, load_settings
from tablecompanion.ui.art import icon
from tablecompanion.ui.gm.window import GmWindow
from tablecompanion.ui.style import dress


def first_window(settings: Settings, campaign: Path | None, demo: str) -> GmWindow:
    """A campaign that will not open is left untouched, and the window says why over a scratch one."""
    if demo:
        return GmWindow(Session.demo(demo), settings)
    remembered = Path(settings.last_campaign) if settings.last_campaign else None
    missing = campaign is None and remembered is not None and not remembered.exists()
    try:
        window = GmWindow(Session(campaign or (None if missing else remembered) or default_campaign()), settings)
    except StorageError as error:
        window = GmWindow(Session(), settings)
        window.complain(f"{error}. This is a scratch campaign, which is not saved.")
    else:
        if missing:
            window.complain(f"{remembered} was not found, so the default campaign is open.")
    return window


def launch(campaign: Path | None = None, demo: str = "") -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Table Companion")
    app.setWindowIcon(icon("app", size=128))
    settings = load_settings()
    dress(app, settings.theme)
    window = first_window(settings, campaign, demo)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        path = data_folder() / "errors.log"
        window.complain(f"Something went wrong ({error!r}). The fight is as you see it; details are in {path}")
        with path.open("a", encoding="utf-8") as log:
            traceback.print_exception(error, file=log)

    sys.excepthook = report
    window.show()
    return app.exec()
