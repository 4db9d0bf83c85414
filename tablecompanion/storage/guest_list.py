"""The keys of sharing. They are the user's settings, and never part of a campaign."""

import contextlib
from pathlib import Path

import msgspec

from tablecompanion.core.seats.holding import Claim
from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.files import write_whole
from tablecompanion.storage.folders import data_folder


class Pass(msgspec.Struct):
    """A seat, or with no `claims` a screen."""

    id: int
    key: str
    claims: tuple[Claim, ...] = ()
    asks_first: bool = False


class GuestList(msgspec.Struct):
    """`starts` counts how often sharing has begun, so that nothing from an earlier time is taken for new."""

    key: str = ""
    address: str = ""
    port: int = 0
    starts: int = 0
    last_id: int = 0
    passes: list[Pass] = []

    def save(self) -> None:
        with contextlib.suppress(StorageError, OSError):  # The seats still hold until the app stops.
            write_whole(_path(), msgspec.json.encode(self))
            _path().chmod(0o600)


def _path() -> Path:
    return data_folder() / "sharing.json"


def load_guest_list() -> GuestList:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=GuestList)
    except (OSError, ValueError, msgspec.DecodeError):
        return GuestList()
