"""Where the app's own files and the user's files are."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from tablecompanion.locations import resources as resources

SUFFIX = ".tcamp"


def data_folder() -> Path:
    if chosen := os.environ.get("TABLECOMPANION_DATA"):
        (folder := Path(chosen)).mkdir(parents=True, exist_ok=True)
        return folder
    return platformdirs.user_data_path("tablecompanion", appauthor=False, ensure_exists=True)


def default_campaign() -> Path:
    return data_folder() / f"My campaign{SUFFIX}"


def packs_folder() -> Path:
    return data_folder() / "packs"


def first_unused(folder: Path, names: Iterable[str]) -> Path:
    """The path of the first of these names that nothing in the folder has."""
    return next(folder / name for name in names if not (folder / name).exists())
