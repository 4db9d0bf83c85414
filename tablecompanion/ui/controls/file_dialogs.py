"""Asking for a file or a folder. Each answer is empty if the GM cancels."""

import re
from pathlib import Path

from PySide6 import QtWidgets  # PySide sets a class up when it is first named, and a launch has no use for this one.
from PySide6.QtWidgets import QWidget

_folders = [Path.home()]
"""Where exports have gone."""


def ask_for_file(parent: QWidget, title: str, kinds: str, start: str = "") -> str:
    return QtWidgets.QFileDialog.getOpenFileName(parent, title, start, kinds)[0]


def ask_for_files(parent: QWidget, title: str, kinds: str) -> list[str]:
    return QtWidgets.QFileDialog.getOpenFileNames(parent, title, "", kinds)[0]


def ask_for_folder(parent: QWidget, title: str) -> str:
    return QtWidgets.QFileDialog.getExistingDirectory(parent, title)


def ask_to_save(parent: QWidget, title: str, kinds: str, start: Path, may_replace: bool = True) -> str:
    """Unless it `may_replace` a file, the dialog does not offer to, and the caller refuses a name that is taken."""
    dialog = QtWidgets.QFileDialog
    options = dialog.Option(0) if may_replace else dialog.Option.DontConfirmOverwrite
    return dialog.getSaveFileName(parent, title, str(start), kinds, options=options)[0]


def ask_where(parent: QWidget, name: str) -> str:
    suggestion = _folders[-1] / re.sub(r'[<>:"/\\|?*]', "", name)
    chosen = ask_to_save(parent, "Export", f"*{suggestion.suffix}", suggestion)
    if not chosen:
        return ""
    _folders.append(Path(chosen).parent)
    return chosen if Path(chosen).suffix else chosen + suggestion.suffix
