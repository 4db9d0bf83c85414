"""The searchable reference of a game's conditions, actions and tables, and of the typed commands."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QDialog, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tablecompanion.core.model.pack import Pack
from tablecompanion.models.entries import EntriesModel, matching, reference_entries
from tablecompanion.models.keyed import Index
from tablecompanion.ui.controls.editors import text_field
from tablecompanion.ui.controls.rich_text import RichText, lines, span
from tablecompanion.ui.controls.widgets import column, fit_screen, row
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, HUGE, SMALL, STRONG, theme


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, entries: EntriesModel) -> None:
        super().__init__(entries)
        self.entries = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 32)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, rect = self.entries.rows[index.row()], QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            paint.box(painter, rect, 7, theme().chosen)
        if entry.token:
            paint.token(painter, rect.topLeft() + QPointF(5, 4), entry.token, 24)
        paint.text(painter, rect.adjusted(36, 0, 0, 0), entry.name, BODY, theme().text)
        aside = "" if entry.token else entry.group.partition(":")[0]
        paint.text(painter, rect.adjusted(0, 0, -8, 0), aside, SMALL, theme().muted, align=paint.RIGHT)


class Reference(QDialog):
    def __init__(self, parent: QWidget, pack: Pack) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{pack.name} reference")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.all, self.entries = reference_entries(pack), EntriesModel(self)
        self.search = text_field("Search the reference", "Search conditions, actions, tables and commands")
        self.list = QListView()
        self.list.setAccessibleName("Entries")
        self.list.setModel(self.entries)
        self.list.setItemDelegate(_EntryDelegate(self.entries))
        self.list.setFixedWidth(270)
        self.page = RichText("Entry")
        layout = column(self.search, row(self.list, self.page, gap=16), gap=10)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        fit_screen(self, 760, 520)
        self.search.textChanged.connect(self._find)
        self.list.selectionModel().currentChanged.connect(self._show_entry)
        self._find()

    def _find(self) -> None:
        self.list.selectionModel().clear()
        self.entries.show(matching(self.all, self.search.text()))
        self.list.setCurrentIndex(self.entries.index(0))
        self._show_entry()

    def _show_entry(self) -> None:
        if not (index := self.list.currentIndex()).isValid():
            self.page.present(span("Nothing matches. Try fewer words.", theme().muted))
            return
        entry = self.entries.rows[index.row()]
        picture = f'<td width="112">{self.page.picture(entry.token, 96)}</td>' if entry.token else ""
        title = lines(span(entry.name, size=HUGE, bold=True), span(entry.group, theme().muted))
        body = "".join(f"<p>{span(paragraph, size=STRONG)}</p>" for paragraph in entry.paragraphs)
        self.page.present(f'<table><tr>{picture}<td valign="middle">{title}</td></tr></table>{body}')

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
