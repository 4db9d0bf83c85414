"""A list of entries with a name and a line beneath it, which says what to do while it is empty."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tablecompanion.models.entries import EntriesModel, Entry
from tablecompanion.models.keyed import Index
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, SMALL, STRONG, ink, theme

_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Arrows(QObject):
    def __init__(self, target: QListView) -> None:
        super().__init__(target)
        self.target = target

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ARROWS:
            self.target.keyPressEvent(event)
            return True
        return False


class _Delegate(QStyledItemDelegate):
    def __init__(self, entries: EntriesModel) -> None:
        super().__init__(entries)
        self.entries = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 44)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        t, entry, rect = theme(), self.entries.rows[index.row()], QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            paint.box(painter, rect, 7, t.chosen, ink("blue"))
        if entry.token:
            paint.token(painter, rect.adjusted(6, 7, 0, 0).topLeft(), entry.token, 30)
        top = QRectF(rect.x() + (44 if entry.token else 9), rect.y() + 4, 0, 19)
        top.setRight(rect.right() - 9)
        paint.text(painter, top, entry.group, SMALL, ink("amber"), align=paint.RIGHT)
        name_room = top.adjusted(0, 0, -paint.width_of(entry.group, SMALL), 0)
        paint.text(painter, name_room, entry.name, STRONG, t.text, bold=True)
        if entry.paragraphs:
            paint.text(painter, top.translated(0, 18), entry.paragraphs[0], BODY - 1, t.muted)


class EntryList(QListView):
    def __init__(self, name: str, when_empty: str, several: bool = False) -> None:
        super().__init__()
        self.entries, self.when_empty = EntriesModel(self), when_empty
        self.setAccessibleName(name)
        self.setModel(self.entries)
        self.setItemDelegate(_Delegate(self.entries))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        if several:
            self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(self.entries.rows[index.row()].id for index in self.selectedIndexes())

    def present(self, entries: list[Entry]) -> None:
        self.entries.show(entries)
        if not self.chosen:
            self.setCurrentIndex(self.entries.index(0))

    def start_over(self, entries: list[Entry]) -> None:
        """With the first one chosen. It is quicker than `present` when most of them differ."""
        self.entries.reset_to(entries)
        self.setCurrentIndex(self.entries.index(0))

    def take_arrows_from(self, search: QWidget) -> None:
        """The search keeps the keyboard, and passes the arrows on."""
        search.installEventFilter(_Arrows(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.entries.rows:
            with QPainter(self.viewport()) as painter:
                paint.paragraph(
                    painter, QRectF(self.rect()).adjusted(9, 9, -9, 0), self.when_empty, BODY, theme().muted
                )
