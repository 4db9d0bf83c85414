"""A game's conditions as a PDF to hand to players: two columns, black on white, with their tokens."""

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from tablecompanion.core.model.pack import Pack
from tablecompanion.models.entries import Entry, condition_entry
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.art import token_pixmap
from tablecompanion.ui.drawing.theme import LIGHT

DPI = 96
TOKEN, GUTTER, TEXT, NAME, NOTICE = 34, 22, 11, 13, 8
INDENT = TOKEN + 9


def conditions_pdf(pack: Pack) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(f"{pack.name} conditions")
    writer.setResolution(DPI)
    # A4, with a foot deep enough that it also prints whole on US Letter.
    margins = QMarginsF(14, 12, 14, 22)
    writer.setPageLayout(
        QPageLayout(
            QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter
        )
    )
    with QPainter(writer) as painter:
        _Pages(writer, painter, pack).fill()
    return bytes(buffer.data().data())


class _Pages:
    def __init__(self, writer: QPdfWriter, painter: QPainter, pack: Pack) -> None:
        self.writer, self.painter, self.pack = writer, painter, pack
        self.notice = " ".join(pack.notice.split())
        self.width = (writer.width() - GUTTER) / 2
        self.bottom = writer.height() - paint.wrapped_height(self.notice, NOTICE, writer.width()) - 6
        self.column, self.y = 0, self._begin_page()

    def _begin_page(self) -> float:
        paint.text(
            self.painter, QRectF(0, 0, self.writer.width(), 34), f"{self.pack.name} conditions", 24, LIGHT.text, True
        )
        paint.paragraph(
            self.painter, QRectF(0, self.bottom + 6, self.writer.width(), 99), self.notice, NOTICE, LIGHT.muted
        )
        return 44

    def _make_room(self, height: float) -> QPointF:
        if self.y + height > self.bottom:
            self.column, self.y = 1 - self.column, 44
            if not self.column:
                self.writer.newPage()
                self._begin_page()
        return QPointF(self.column * (self.width + GUTTER), self.y)

    def fill(self) -> None:
        for category, spec in self.pack.categories.items():
            keys = [key for key, each in self.pack.conditions.items() if each.category == category and not each.hidden]
            for index, key in enumerate(keys):
                self._entry(condition_entry(self.pack, key), "" if index else spec.name, LIGHT.inks[spec.colour])

    def _entry(self, entry: Entry, heading: str, colour: str) -> None:
        words, room = " ".join(entry.paragraphs), self.width - INDENT
        lead, body = 24 if heading else 0, max(TOKEN, 17 + paint.wrapped_height(words, TEXT, room))
        at = self._make_room(lead + body)
        paint.text(self.painter, QRectF(at.x(), at.y(), self.width, 18), heading.upper(), TEXT, colour, True)
        top = at.y() + lead
        if entry.token:
            drawn = token_pixmap(entry.token, TOKEN, 8)
            self.painter.drawPixmap(QRectF(at.x(), top, TOKEN, TOKEN), drawn, QRectF(drawn.rect()))
        paint.text(self.painter, QRectF(at.x() + INDENT, top, room, 16), entry.name, NAME, LIGHT.text, True)
        paint.paragraph(self.painter, QRectF(at.x() + INDENT, top + 17, room, body), words, TEXT, LIGHT.text)
        self.y = top + body + 9
