"""A list model that is handed whole snapshots, and signals only the rows that changed."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QItemSelection, QModelIndex, QObject, QPersistentModelIndex, Qt

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ID_ROLE = Qt.ItemDataRole.UserRole
MANY_CHANGES = 16
"""Past this, telling a view of each changed row costs more than painting the rows between them."""


class KeyedModel(QAbstractListModel, Generic[Row]):
    """Delegates read `rows` directly, because a QVariant does not carry every Python value intact."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.places: dict[str, int] = {}

    def key(self, row: Row) -> str:
        raise NotImplementedError

    def text(self, row: Row) -> str:
        raise NotImplementedError

    def spoken(self, row: Row) -> str:
        return self.text(row)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(self.rows[index.row()])
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self.spoken(self.rows[index.row()])
        return self.key(self.rows[index.row()]) if role == ID_ROLE else None

    def index_of(self, key: str) -> QModelIndex:
        return self.index(self.places[key]) if key in self.places else ROOT

    def selection_of(self, rows: Iterable[int]) -> QItemSelection:
        """Neighbours share a range, as Qt's work grows with the number of ranges."""
        selection, wanted = QItemSelection(), set(rows)
        firsts = sorted(row for row in wanted if row - 1 not in wanted)
        lasts = sorted(row for row in wanted if row + 1 not in wanted)
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(self.index(first), self.index(last))
        return selection

    def reset_to(self, rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.rows = list(rows)
        self.places = dict(zip(map(self.key, rows), count()))
        self.endResetModel()

    def show(self, rows: Sequence[Row]) -> None:
        wanted, keys = list(map(self.key, rows)), list(self.places)
        if keys != wanted:
            self._remove_all_but(set(wanted), keys)
            self._arrange(rows, wanted, keys)
            self.places = dict(zip(wanted, count()))
        # Most rows are the very same objects as before, and this finds the rest without a Python loop.
        replaced = list(compress(count(), map(is_not, rows, self.rows)))
        changed = [at for at in replaced if self.rows[at] != rows[at]]
        self.rows[:] = rows
        if len(changed) > MANY_CHANGES:
            self.dataChanged.emit(self.index(changed[0]), self.index(changed[-1]))
        else:
            for index in map(self.index, changed):
                self.dataChanged.emit(index, index)

    def _remove_all_but(self, kept: set[str], keys: list[str]) -> None:
        end = len(keys)
        while end:
            start = end
            while start and keys[start - 1] not in kept:
                start -= 1
            if start < end:
                self.beginRemoveRows(ROOT, start, end - 1)
                del self.rows[start:end], keys[start:end]
                self.endRemoveRows()
            end = max(start - 1, 0)

    def _arrange(self, rows: Sequence[Row], wanted: list[str], keys: list[str]) -> None:
        present = set(keys)
        same = len(keys) if keys == wanted[: len(keys)] else 0
        for at, key in enumerate(wanted[same:], same):
            if key not in present:
                end = next((later for later in range(at, len(wanted)) if wanted[later] in present), len(wanted))
                self.beginInsertRows(ROOT, at, end - 1)
                self.rows[at:at], keys[at:at] = rows[at:end], wanted[at:end]
                present.update(wanted[at:end])
                self.endInsertRows()
            elif keys[at] != key:
                # Rows are only ever moved up, so Qt's offset for downward moves never applies.
                source = keys.index(key)
                self.beginMoveRows(ROOT, source, source, ROOT, at)
                self.rows.insert(at, self.rows.pop(source))
                keys.insert(at, keys.pop(source))
                self.endMoveRows()
