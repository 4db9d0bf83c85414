"""A roster: finding its header, matching its columns by name, and reading its rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.model.imports import Arrival, Column, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.roster_columns import squeezed
from tablecompanion.exchange.roster_row import arrival_in, kind_named
from tablecompanion.exchange.worksheets import HEADROOM, Worksheet, too_large

_SUMS = ("total", "totals", "sum", "grand total", "subtotal")


class _Header(Struct, frozen=True):
    """Row 0 means that the sheet has no header."""

    row: int
    width: int
    known_headings: int = 0


def read(name: str, sheets: Sequence[Worksheet], pack: Pack, meanings: Sequence[str] | None) -> Parcel:
    known = means.headings_in(pack)
    if meanings and not set(meanings) <= means.meanings_in(pack).keys():
        meanings = None  # They were picked for another game.
    filled = [each for each in sheets if each.rows]
    sheet = _likeliest(filled or sheets, known)
    if sheet.fault:
        raise Unreadable(f"{name}: {sheet.fault}")
    top = _header(sheet, known).row
    headings = sheet.rows.get(top, [])
    # A long roster may repeat its header on each page.
    rows = {number: cells for number, cells in sheet.rows.items() if number > top and cells != headings}
    if not rows:
        raise Unreadable(f"{name}: it has no rows to import")
    if len(rows) > limits.IMPORT_ROWS:
        raise Unreadable(f"{name}: {too_large()}")
    columns = _columns(pack, _padded(headings, rows), list(rows.values()), known, meanings)

    remarks = [f"The sheet {each.title} is left out" for each in filled if each.title and each is not sheet]
    remarks += [f'Row {n} is taken for a title: "{cells[0][:60]}"' for n, cells in sheet.rows.items() if n < top]
    remarks += _about_columns(pack, columns, known)
    arrivals: list[Arrival] = []
    read_rows = {}
    faults = _column_faults(pack, columns)
    if not faults:
        for number, cells in rows.items():
            if _is_aside(cells, number == max(rows), columns):
                remarks.append(f'Row {number} is no combatant, and is left out: "{" ".join(cells).strip()[:60]}"')
                continue
            try:
                arrivals.append(arrival_in(pack, columns, cells))
                read_rows[number] = cells
            except Refusal as fault:
                faults.append(f"row {number}, {fault}")
    if blank := _without_health(pack, columns, read_rows):
        remarks.append(f"With no health given, these have the game's default: {listed(blank[:8])}")
    if labels := dict.fromkeys(label for each in arrivals for label in each.labels):
        remarks.append(f"Kept as quick labels, which have no rules: {listed(islice(labels, 8))}")
    return Parcel(
        source=name,
        description=f"{counted(len(arrivals), 'row')} of a roster, read from {sheet.about}",
        arrivals=_numbered(arrivals),
        remarks=tuple(remarks),
        columns=tuple(columns),
        meanings=means.meanings_in(pack),
        faults=tuple(f"{name}, {fault}" for fault in faults),
    )


def _likeliest(sheets: Sequence[Worksheet], known: dict[str, str]) -> Worksheet:
    """The sheet with the most known headings, and of those the widest."""

    def score(sheet: Worksheet) -> tuple[int, int]:
        header = _header(sheet, known)
        return header.known_headings, header.width

    return max(sheets, key=score, default=Worksheet("", {}))


def _padded(headings: list[str], rows: dict[int, list[str]]) -> list[str]:
    """With an empty heading for each further column: those that most rows have, or with no header any row."""
    widths = [len(cells) for cells in rows.values()]
    if not headings:
        return [""] * max(widths)
    usual_width, _ = Counter(widths).most_common(1)[0]
    return headings + [""] * max(0, usual_width - len(headings))


def _header(sheet: Worksheet, known: dict[str, str]) -> _Header:
    """The early row with the most known headings. Failing that, the widest, if it holds no number."""
    early = dict(islice(sheet.rows.items(), HEADROOM))
    if not early:
        return _Header(row=0, width=0)
    widest = max(early, key=lambda number: len(early[number]))
    width = len(early[widest])
    scores = {
        number: len({known[word] for word in map(squeezed, cells) if word in known})
        for number, cells in early.items()
        if not _has_number(cells)
    }
    if scores:
        best = max(scores, key=lambda number: scores[number])
        # A short row with one known word in it is more likely a title.
        is_short = len(early[best]) * 2 < width
        if scores[best] >= (2 if is_short else 1):
            return _Header(row=best, width=len(early[best]), known_headings=scores[best])
    if width > 1 and not _has_number(early[widest]):
        return _Header(row=widest, width=width)
    return _Header(row=0, width=width)


def _has_number(cells: list[str]) -> bool:
    return any(cell.lstrip("+-")[:9].isdigit() for cell in cells)


def _columns(
    pack: Pack, headings: list[str], rows: list[list[str]], known: dict[str, str], meanings: Sequence[str] | None
) -> list[Column]:
    columns: list[Column] = []
    words = [squeezed(heading) for heading in headings]
    # The first column to have a meaning keeps it, but one that is plainly called Name wins wherever it stands.
    place_of = {means.NAME: words.index("name")} if "name" in words else {}
    for at, heading in enumerate(headings):
        word = words[at]
        cells = [row[at] for row in rows if at < len(row) and row[at]]
        is_bare_list = headings == [""]
        meaning = means.NAME if is_bare_list else known.get(word, means.NOTE)
        is_unnamed = word in ("", "unnamed0")  # pandas calls its row numbers "Unnamed: 0".
        holds_row_numbers = at == 0 and all(cell.isdigit() for cell in cells)
        if is_unnamed and (holds_row_numbers or not cells):
            meaning = means.SKIP
        elif word == "type" and not all(kind_named(pack, cell) for cell in cells):
            meaning = means.NOTE  # These are types such as "undead", and not the game's kinds.
        elif place_of.setdefault(meaning, at) != at:
            meaning = means.NOTE
        if meanings and len(meanings) == len(headings):
            meaning = meanings[at]
        columns.append(Column(" ".join(heading.split()), meaning, example=cells[0][:60] if cells else ""))
    return columns


def _about_columns(pack: Pack, columns: list[Column], known: dict[str, str]) -> list[str]:
    used = [each for each in columns if each.example]
    noted = [each for each in used if each.meaning == means.NOTE and known.get(squeezed(each.heading)) != means.NOTE]
    skipped = [each for each in used if each.meaning == means.SKIP]
    remarks = []
    if noted:
        remarks.append(f"Kept only as text in each note: {_listed_headings(noted)}")
    if skipped:
        remarks.append(f"Left out: {_listed_headings(skipped)}")
    if not any(each.meaning in (means.SIDE, means.IS_PLAYER, means.KIND) for each in columns):
        usual = next(iter(pack.kinds.values())).side
        remarks.append(f"No column gives a side, so all are with the {usual} unless you pick another")
    return remarks


def _listed_headings(columns: list[Column]) -> str:
    return listed(each.heading or "a column with no heading" for each in columns)


def _column_faults(pack: Pack, columns: list[Column]) -> list[str]:
    counts = Counter(each.meaning for each in columns)
    names = means.meanings_in(pack)
    faults = [
        f"its header: {count} columns are read as {names[meaning]}"
        for meaning, count in counts.items()
        if count > 1 and meaning not in (means.NOTE, means.SKIP)
    ]
    if means.NAME not in counts:
        faults.append("its header: no column is called Name. Rename one, or pick it in the preview")
    return faults


def _without_health(pack: Pack, columns: list[Column], rows: dict[int, list[str]]) -> list[str]:
    """The rows that give no health, in a roster where others do."""
    if not pack.tracks:
        return []
    track = pack.tracks[0]
    health = (track.limit, means.HEALTH_LEFT if track.fills else track.value)
    places = [at for at, each in enumerate(columns) if each.meaning in health and each.example]
    if not places:
        return []
    without = []
    for number, cells in rows.items():
        written = "".join(cells[at] for at in places if at < len(cells))
        if not any(character.isdigit() for character in written):
            without.append(f"row {number}")
    return without


def _numbered(arrivals: list[Arrival]) -> tuple[Arrival, ...]:
    """Namesakes get their numbers now, so that each can be kept in the library or updated later."""

    def comes_alone_now(arrival: Arrival) -> bool:
        return arrival.count == 1 and not arrival.arrives

    uses = Counter(each.name for each in arrivals if comes_alone_now(each))
    seen: Counter[str] = Counter()
    numbered = []
    for each in arrivals:
        if comes_alone_now(each) and uses[each.name] > 1:
            seen[each.name] += 1
            numbered.append(replace(each, name=f"{each.name[: limits.NAME_LENGTH - 5]} {seen[each.name]}"))
        else:
            numbered.append(each)
    return tuple(numbered)


def _is_aside(cells: list[str], last: bool, columns: list[Column]) -> bool:
    """A row of totals, a ruling, a comment, or a footer such as "Printed on: Friday"."""
    filled = [cell for cell in cells if cell]
    first = filled[0]
    is_ruling = len(first) > 2 and not any(character.isalnum() for character in "".join(filled))
    is_total = first.casefold().rstrip(":") in _SUMS
    if is_ruling or is_total:
        return True
    is_alone = len(filled) == 1 and len(columns) > 1
    is_footer = last and (":" in first or len(first.split()) > 4)
    return is_alone and (is_footer or first.startswith("#"))
