"""What the app remembers between launches, apart from campaigns."""

import contextlib
from pathlib import Path

import msgspec

from tablecompanion.storage.folders import data_folder


class Settings(msgspec.Struct):
    theme: str = "dark"
    last_campaign: str = ""
    recent: list[str] = []
    curtain: str | None = None
    player_screen: str = ""
    reduced_motion: bool = False
    thumbnail: bool = True

    def save(self) -> None:
        with contextlib.suppress(OSError):  # A lost preference is not worth interrupting a fight for.
            _path().write_bytes(msgspec.json.encode(self))


def _path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError):
        return Settings()
