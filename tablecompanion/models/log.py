"""The open encounter's log, a page at a time."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.model.events import Event
from tablecompanion.language import narration
from tablecompanion.models.keyed import KeyedModel
from tablecompanion.storage.campaign_file import LogLine
from tablecompanion.storage.history import History

PAGE = 100
MOST = 600
_UNLISTED = ("turn-end", "nobody")


class LogRow(Struct, frozen=True):
    step: int
    line: int
    text: str
    event: Event
    key: str
    reversed: bool = False


def _rows(lines: list[LogLine]) -> list[LogRow]:
    listed = (line for line in lines if line.event.kind not in _UNLISTED)
    return [
        LogRow(line.step, line.line, narration.words(line.event), line.event, f"{line.step}.{line.line}")
        for line in listed
    ]


class LogModel(KeyedModel[LogRow]):
    _encounter = ""
    _cursor = 0
    _reversed: tuple[str, ...] = ()

    def key(self, row: LogRow) -> str:
        return row.key

    def text(self, row: LogRow) -> str:
        return row.text

    def follow(self, history: History) -> None:
        encounter = history.campaign.encounter
        were_reversed, self._reversed = self._reversed, encounter.reversed if encounter else ()
        if history.campaign.open != self._encounter or history.cursor > self._cursor + 1:
            self.show([])
            rows = self._since_round(history, encounter.turn.round - 1 if encounter else 0)
        else:
            rows = [row for row in self.rows if row.step <= history.cursor]
            if history.cursor > self._cursor and (step := history.to_undo):
                rows += _rows([LogLine(step.number, line, event) for line, event in enumerate(step.events)])
                if len(rows) > MOST:
                    rows = rows[-MOST // 2 :]
        self._encounter, self._cursor = history.campaign.open, history.cursor
        if were_reversed or self._reversed:
            self._show_marked(rows)
        else:
            self.show(rows)

    def _since_round(self, history: History, number: int) -> list[LogRow]:
        lines = page = history.log_page(None, PAGE)
        while len(page) == PAGE and page[0].event.round >= number and len(lines) < MOST:
            page = history.log_page((page[0].step, page[0].line), PAGE)
            lines = page + lines
        return _rows(lines)

    def show_earlier(self, history: History) -> int:
        """Put one more page in front, and say how many rows that was."""
        first_shown = (self.rows[0].step, self.rows[0].line) if self.rows else None
        earlier = _rows(history.log_page(first_shown, PAGE))
        self._show_marked(earlier + self.rows)
        return len(earlier)

    def _show_marked(self, rows: list[LogRow]) -> None:
        def marked(row: LogRow) -> LogRow:
            taken_back = row.event.reversal is not None and row.event.reversal.id in self._reversed
            return row if taken_back == row.reversed else replace(row, reversed=taken_back)

        self.show([marked(row) for row in rows])
