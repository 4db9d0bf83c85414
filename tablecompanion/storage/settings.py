"""What the app remembers between launches, apart from campaigns."""

import contextlib
from pathlib import Path

import msgspec

from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.files import write_whole
from tablecompanion.storage.folders import data_folder

TEXT_SIZES = (100, 125, 150, 175, 200)


class Settings(msgspec.Struct):
    theme: str = "dark"
    last_campaign: str = ""
    recent: list[str] = []
    curtain: str | None = None
    player_screen: str = ""
    reduced_motion: bool = False
    thumbnail: bool = True
    display_on_launch: bool = False
    text_size: int = 100
    layout: dict[str, bytes] = {}
    """The window's and its splitters' states, as Qt saves them."""
    inspector_tab: int = 0
    display_was_on: str | None = None
    """While the player display is open, the name of its monitor, or nothing for an ordinary window."""
    turn_timer: int | None = None

    def save(self) -> None:
        with contextlib.suppress(StorageError):  # A lost preference is not worth interrupting a fight for.
            write_whole(_path(), msgspec.json.encode(self))


def _path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Settings)
    except (OSError, ValueError, msgspec.DecodeError):
        return Settings()
