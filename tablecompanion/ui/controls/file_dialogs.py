"""Asking where to write a file."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

_folders = [Path.home()]
"""Where exports have gone."""


def ask_where(parent: QWidget, name: str) -> str:
    suggestion = _folders[-1] / re.sub(r'[<>:"/\\|?*]', "", name)
    chosen, _ = QFileDialog.getSaveFileName(parent, "Export", str(suggestion), f"*{suggestion.suffix}")
    if not chosen:
        return ""
    _folders.append(Path(chosen).parent)
    return chosen if Path(chosen).suffix else chosen + suggestion.suffix
