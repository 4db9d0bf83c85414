"""Portraits and other pictures: reading one for the campaign, and drawing one from it."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPixmap

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.storage.drawings import LARGEST, PNG, vetted

TOKEN, PORTRAIT, BACKDROP = 256, 384, 1920
"""The longest side at which each is stored."""
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
FILES = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"

_source: Callable[[str], bytes | None] = dict[str, bytes]().get
drafts: dict[str, bytes] = {}
"""Pictures that a form has chosen, and the campaign does not hold yet."""


def use_pictures(source: Callable[[str], bytes | None]) -> None:
    global _source
    _source = source


def stored(key: str) -> bytes:
    return drafts.get(key) or _source(key) or b""


def decoded(data: bytes) -> QImage:
    """Only the two formats that are ever stored, whatever a campaign from elsewhere holds."""
    return QImage.fromData(data, "png" if data.startswith(PNG) else "jpeg")  # type: ignore[arg-type]


def token_file(path: Path) -> bytes:
    """A GM's own SVG or picture, as a token keeps it."""
    if path.suffix.lower() != ".svg":
        return for_keeping(_read(path).convertToFormat(QImage.Format.Format_ARGB32), TOKEN)
    try:
        with path.open("rb") as file:
            return vetted(path.name, file.read(LARGEST + 1))
    except OSError as error:
        raise Unreadable(f"{path.name}: {error.strerror}") from None


def dropped_picture(data: QMimeData) -> Path | QImage | None:
    for url in data.urls():
        path = Path(url.toLocalFile())
        if url.isLocalFile() and path.suffix.lower() in SUFFIXES:
            return path
    return QImage(data.imageData()) if data.hasImage() else None


def for_keeping(source: Path | QImage, longest: int) -> bytes:
    image = source if isinstance(source, QImage) else _read(source)
    if max(image.width(), image.height()) > longest:
        image = image.scaled(
            longest, longest, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(88)
    if not writer.write(image):
        raise Unreadable(f"That picture cannot be used: {writer.errorString()}")
    return bytes(buffer.data().data())


def _read(path: Path) -> QImage:
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if size.width() * size.height() > limits.PIXELS:
        raise Unreadable(f"{path.name} has more than {limits.PIXELS // 10**6} million pixels")
    image = QImage() if reader.format().toStdString().startswith("svg") else reader.read()
    if image.isNull():
        raise Unreadable(f"{path.name} cannot be read as a PNG, JPEG, WebP, GIF or BMP picture")
    return image


@lru_cache(maxsize=16)
def _portrait(key: str) -> QImage:
    """When the display's cards change size, every one of them is scaled again in the same frame."""
    return decoded(stored(key))


@lru_cache(maxsize=96)
def picture(key: str, width: int, height: int, fill: bool) -> QPixmap:
    """Scaled to fit, or with `fill` to cover and then cropped toward the top, where a face is."""
    image = _portrait(key) if fill else decoded(stored(key))
    mode = Qt.AspectRatioMode
    if image.isNull():
        return QPixmap()
    image = image.scaled(
        QSize(width, height),
        mode.KeepAspectRatioByExpanding if fill else mode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    if fill:
        image = image.copy((image.width() - width) // 2, (image.height() - height) // 5, width, height)
    return QPixmap.fromImage(image)
