"""A link as a QR code."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter


@lru_cache(maxsize=4)
def _code(link: str) -> QImage:
    import segno  # Only sharing needs it.

    rows = [bytes(0 if dark else 255 for dark in row) for row in segno.make_qr(link).matrix_iter()]
    return QImage(b"".join(rows), len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()


def paint_code(painter: QPainter, square: QRectF, link: str) -> None:
    """Black on white with its margin, in either theme, as cameras expect."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(square, _code(link))
