"""A workbook or delimited text as rows of text cells. There may be several candidates for the roster among them."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.exchange.text import ENCODINGS, listed_as

_DELIMITERS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}
_FAR_CELL = re.compile(rb"""[<:]c [^<>]{0,99}r=["'](?:[A-Z]{3,}[0-9]+|[A-Z]+[0-9]{5,})["'][^<>/]{0,99}>""")
_REPEATS = re.compile(rb"""number-(rows|columns)-repeated=["']([0-9]{4,})""")
HEADROOM = 30
"""How far down the header may be."""


class Worksheet(Struct, frozen=True):
    """`rows` are numbered as the GM sees them, and none is empty. `fault` is why the rest cannot be read."""

    about: str
    rows: dict[int, list[str]]
    title: str = ""
    fault: str = ""
    encoding: str = ""


def _sheet(about: str, rows: Iterable[Sequence[object]], title: str = "") -> Worksheet:
    kept: dict[int, list[str]] = {}
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            cells = list(map(_text, row))
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > limits.IMPORT_COLUMNS or len(kept) > limits.IMPORT_ROWS + HEADROOM:
                return Worksheet(about, kept, title, too_large())
            if cells:
                kept[number] = cells
    except csv.Error as error:
        return Worksheet(about, kept, title, f"row {number + 1} has a quote that is not closed properly ({error})")
    return Worksheet(about, kept, title)


def too_large() -> str:
    return f"a roster can have {limits.IMPORT_ROWS:,} rows and {limits.IMPORT_COLUMNS} columns"


def _text(cell: object) -> str:
    if isinstance(cell, datetime.date):
        return f"the date {cell:%Y-%m-%d}"
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell).strip()


def in_text(text: str, encoding: str) -> list[Worksheet]:
    """The text as each delimiter would split it."""
    # Spaces after a closing quote are harmless, and the only thing that strict reading would refuse needlessly.
    text = re.sub(r'(?<=") +(?=[,;|\t\r\n]|$)', "", text)
    key = listed_as(encoding)
    sheets = []
    for delimiter, name in _DELIMITERS.items():
        lines = io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"), newline="")
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        sheets.append(replace(_sheet(f"{ENCODINGS.get(key, encoding)} text with {name}", rows), encoding=key))
    return sheets


def in_workbook(name: str, data: bytes, files: Mapping[str, bytes]) -> list[Worksheet]:
    from python_calamine import CalamineError, CalamineWorkbook  # Only a workbook needs it.

    # The library sets aside memory for every cell up to the farthest.
    if any(map(_FAR_CELL.search, files.values())) or _repeats_far(files.get("content.xml", b"")):
        raise Unreadable(f"{name} has a cell far from the rest: {too_large()}")
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _sheet(f"the sheet {title}", book.get_sheet_by_name(title).to_python(skip_empty_area=False), title)
            for title in book.sheet_names
        ]
    except CalamineError as error:
        raise Unreadable(f"{name} is not an xlsx or ods workbook, or is damaged: {error}") from None


def _repeats_far(content: bytes) -> bool:
    """An ods sheet is padded to its end with repeats of an empty cell. One with a value after it is no padding."""
    for table in content.split(b"</table:table>"):
        if any(_repeats_before_a_value(row, b"columns") for row in table.split(b"</table:table-row>")):
            return True
        if _repeats_before_a_value(table, b"rows"):
            return True
    return False


def _repeats_before_a_value(xml: bytes, what: bytes) -> bool:
    last_value = max(0, xml.rfind(b"value-type"))
    return any(found[1] == what for found in _REPEATS.finditer(xml, 0, last_value))
