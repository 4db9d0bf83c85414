"""The token tray: click a token to give it to the selection, or drag it onto a card."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QDrag, QHelpEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QButtonGroup,
    QFrame,
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from tablecompanion.models.entries import EntriesModel, condition_entry, matching
from tablecompanion.models.fight import Fight
from tablecompanion.models.keyed import Index
from tablecompanion.ui.controls.editors import Choice, text_field
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, empty, frame, give_viewport, holder, row, tip
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.art import token_pixmap
from tablecompanion.ui.drawing.theme import theme
from tablecompanion.ui.gm import forms
from tablecompanion.ui.gm.table import giving

TOKEN, CELL_HEIGHT, CAPTION = 34, 53, 10


class _TokenDelegate(QStyledItemDelegate):
    def __init__(self, view: "Tokens") -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        widths = [max(TOKEN + 6, int(paint.width_of(entry.name, CAPTION)) + 3) for entry in self.view.entries.rows]
        spare = max(0, min(22, (self.view.width() - 2 - sum(widths)) // len(widths)))
        return QSize(widths[index.row()] + spare, CELL_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, rect = self.view.entries.rows[index.row()], QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            paint.box(painter, rect, 7, theme().chosen)
        if entry.token:
            paint.token(painter, QPointF(rect.center().x() - TOKEN / 2, rect.y() + 2), entry.token, TOKEN)
        paint.text(painter, rect.adjusted(0, TOKEN + 3, 0, 0), entry.name, CAPTION, theme().muted, align=paint.CENTRE)


class Tokens(QListView):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        give_viewport(self)
        self.fight, self.entries = fight, EntriesModel(self)
        self.setAccessibleName("Tokens")
        self.setModel(self.entries)
        self.setItemDelegate(_TokenDelegate(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(CELL_HEIGHT + 8)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self.give)

    def give(self, index: QModelIndex) -> None:
        if index.isValid() and (who := self.fight.need_selection()):
            above = self.viewport().mapToGlobal(self.visualRect(index).topLeft())
            giving.give(self.fight, self, who, self.entries.rows[index.row()].id, above)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.give(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag, index = QDrag(self), self.currentIndex()
        drag.setMimeData(self.entries.mimeData([index]))
        if token := self.entries.rows[index.row()].token:
            drag.setPixmap(token_pixmap(token, TOKEN, self.devicePixelRatioF()))
            drag.setHotSpot(QPoint(TOKEN // 2, TOKEN // 2))
        drag.exec(Qt.DropAction.CopyAction)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            entry = self.entries.rows[index.row()]
            words = tip(entry.name, *entry.paragraphs, "Click to give to the selection, or drag onto a card.")
            QToolTip.showText(event.globalPos(), words, self)
            return True
        return super().viewportEvent(event)


class Tray(QFrame):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.category = fight, ""
        self.tokens = Tokens(fight)
        self.filters, self._exclusive = row(gap=0), QButtonGroup(self)
        self.search = text_field("Find a condition", "Find a condition")
        self.search.setProperty("look", "small")
        self.search.setFixedWidth(116)
        self.search.wants_words = True
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._give_first)
        self.quick = button(
            "Quick label", self.quick_label, "flat", hint="A condition of your own: any text, with an end"
        )
        secret = button("Give secretly", None, "flat", hint="While this is on, players do not see what you give")
        secret.setCheckable(True)
        secret.toggled.connect(partial(setattr, fight, "giving_secretly"))
        self.group = Choice("Group of tokens")
        self.group.activated.connect(lambda: self._filter(self.group.key))
        self.buttons = holder(row(self.filters, None))
        self.buttons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.group, self.buttons, self.search, secret, self.quick, gap=3, grow=self.buttons)
        layout = column(top, self.tokens, gap=2)
        frame(self, layout)
        layout.setContentsMargins(6, 4, 6, 0)
        fight.rebuilt.connect(self._open)
        self._open()

    def fit(self, compact: bool) -> None:
        self.group.setVisible(compact)
        self.buttons.setVisible(not compact)

    def quick_label(self) -> None:
        if who := self.fight.need_selection():
            forms.LabelForm(self.fight, self, who).show()

    def _open(self) -> None:
        empty(self.filters)
        if not self.fight.is_open:
            return
        pack = self.fight.pack
        used = {pack.conditions[key].category for key in pack.givable}
        groups = {"": "Common"} | {key: each.name for key, each in pack.categories.items() if key in used}
        self.group.offer(groups, "")
        for key, name in groups.items():
            choice = button(name, partial(self._filter, key), "flat")
            choice.setCheckable(True)
            choice.setChecked(not key)
            self._exclusive.addButton(choice)
            self.filters.addWidget(choice)
        chain_tabs(self)
        self._filter("")

    def _filter(self, category: str) -> None:
        self.category = category
        self.search.clear()
        self._fill()

    def _fill(self) -> None:
        pack, query = self.fight.pack, self.search.text()
        keys = pack.givable
        if not query:
            common = [key for key in keys if pack.conditions[key].tray] or keys
            keys = [key for key in keys if pack.conditions[key].category == self.category] or common
        self.tokens.entries.show(matching((condition_entry(pack, key) for key in keys), query))
        self.tokens.scheduleDelayedItemsLayout()

    def _give_first(self) -> None:
        self.tokens.give(self.tokens.entries.index(0))
        self.search.clear()
