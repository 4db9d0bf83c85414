"""Writing a file for the user, so that a failure leaves whatever was there."""

import contextlib
from pathlib import Path

from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.folders import SUFFIX


def write_whole(path: Path, data: bytes) -> None:
    if path.suffix.lower() == SUFFIX:
        raise StorageError(f"{path.name} is a campaign's name. Choose another")
    draft = path.parent / f"{path.name}.part"
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise StorageError(f"{path} could not be written: {error.strerror}") from error
