"""Unpacking a ZIP in memory, within the import's limit."""

import io
import zipfile
import zlib

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable

MAGIC = b"PK\x03\x04"


def unpacked(name: str, data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            if sum(each.file_size for each in members) > limits.IMPORT_BYTES:
                raise Unreadable(f"{name} unpacks to more than {limits.IMPORT_BYTES // 10**6} MB")
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
                raise Unreadable(f"{name} is compressed in an unusual way. Pack it again as a plain ZIP")
            # Asking for the stated size keeps a member that lies about it from unpacking any further.
            return {each.filename: archive.open(each).read(each.file_size + 1) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unreadable(f"{name} is a damaged or locked archive: {error}") from None
