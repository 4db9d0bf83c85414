from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex
from PySide6.QtTest import QAbstractItemModelTester

from tablecompanion.models.keyed import KeyedModel


class Letters(KeyedModel):
    def key(self, row):
        return row.lower()

    def text(self, row):
        return row


@given(st.lists(st.lists(st.sampled_from("abcdefABC"), unique_by=str.lower), max_size=6))
def test_snapshots_become_row_signals_that_keep_surviving_rows(qapp, snapshots):
    model = Letters()
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    for rows in snapshots:
        kept = {row.lower(): QPersistentModelIndex(model.index(at)) for at, row in enumerate(model.rows)}
        model.show(rows)
        assert model.rows == rows
        assert all(kept[row.lower()].data() == row for row in rows if row.lower() in kept)
