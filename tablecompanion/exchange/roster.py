"""A roster: finding its header, matching its columns by name, and reading its rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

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


def read(name: str, sheets: Sequence[Worksheet], pack: Pack, meanings: Sequence[str] | None) -> Parcel:
    known = means.headings_in(pack)
    if meanings and not set(meanings) <= means.meanings_in(pack).keys():
        meanings = None  # They were picked for another game.
    filled = [each for each in sheets if each.rows]
    sheet = max(filled or sheets, key=lambda each: _header(each, known)[:2], default=Worksheet("", {}))
    top = _header(sheet, known)[2]
    headings = sheet.rows.get(top, [])
    rows = {number: cells for number, cells in sheet.rows.items() if number > top and cells != headings}
    if sheet.fault or not rows or len(rows) > limits.IMPORT_ROWS:
        raise Unreadable(f"{name}: {sheet.fault or (too_large() if rows else 'it has no rows to import')}")
    width = max(len(headings), Counter(map(len, rows.values())).most_common(1)[0][0] if top else 0)
    width = width or max(map(len, rows.values()))
    columns = _columns(pack, [*headings, *[""] * width][:width], list(rows.values()), known, meanings)

    remarks = [f"The sheet {each.title} is left out" for each in filled if each.title and each is not sheet]
    remarks += [f'Row {n} is taken for a title: "{cells[0][:60]}"' for n, cells in sheet.rows.items() if n < top]
    remarks += _about_columns(pack, columns, known)
    arrivals, faults = list[Arrival](), _column_faults(pack, columns)
    for number, cells in () if faults else rows.items():
        if _is_aside(cells, number == max(rows), columns):
            remarks.append(f'Row {number} is no combatant, and is left out: "{" ".join(cells).strip()[:60]}"')
            continue
        try:
            arrivals.append(arrival_in(pack, columns, cells))
        except Refusal as fault:
            faults.append(f"row {number}, {fault}")
    if blank := _without_health(pack, columns, rows):
        remarks.append(f"With no health given, these have the game's default: {listed(blank[:8])}")
    if labels := dict.fromkeys(label for each in arrivals for label in each.labels):
        remarks.append(f"Kept as quick labels, which have no rules: {listed(islice(labels, 8))}")
    return Parcel(
        name,
        f"{counted(len(arrivals), 'row')} of a roster, read from {sheet.about}",
        _numbered(arrivals),
        tuple(remarks),
        columns=tuple(columns),
        meanings=means.meanings_in(pack),
        faults=tuple(f"{name}, {fault}" for fault in faults),
    )


def _header(sheet: Worksheet, known: dict[str, str]) -> tuple[int, int, int]:
    """How many headings the likeliest header has that are known, how many it has, and its row. Row 0 is none."""
    early = dict(islice(sheet.rows.items(), HEADROOM))
    wordy = {n: cells for n, cells in early.items() if not any(each.lstrip("+-")[:9].isdigit() for each in cells)}
    scores = {n: len({known[word] for word in map(squeezed, cells) if word in known}) for n, cells in wordy.items()}
    best = max(scores, key=scores.__getitem__, default=0)
    widest = max(early, key=lambda number: len(early[number]), default=0)
    if best and scores[best] > (len(early[best]) * 2 < len(early[widest])):
        return scores[best], len(early[best]), best
    return 0, len(early.get(widest, ())), widest if widest in wordy and len(early[widest]) > 1 else 0


def _columns(
    pack: Pack, headings: list[str], rows: list[list[str]], known: dict[str, str], meanings: Sequence[str] | None
) -> list[Column]:
    columns: list[Column] = []
    # A column that is plainly called Name has first claim, wherever it stands.
    squeezes = list(map(squeezed, headings))
    taken = {means.NAME: squeezes.index("name")} if "name" in squeezes else {}
    for at, heading in enumerate(headings):
        cells = [row[at] for row in rows if at < len(row) and row[at]]
        meaning = known.get(squeezed(heading), means.NOTE) if len(headings) > 1 or heading else means.NAME
        foreign = squeezed(heading) == "type" and not all(kind_named(pack, cell) for cell in cells)
        if squeezed(heading) in ("", "unnamed0") and all(cell.isdigit() for cell in cells) and (not at or not cells):
            meaning = means.SKIP
        elif foreign or taken.setdefault(meaning, at) != at:
            meaning = means.NOTE
        chosen = meanings[at] if meanings and len(meanings) == len(headings) else meaning
        columns.append(Column(" ".join(heading.split()), chosen, cells[0][:60] if cells else ""))
    return columns


def _about_columns(pack: Pack, columns: list[Column], known: dict[str, str]) -> list[str]:
    used = [each for each in columns if each.example]
    noted = [each for each in used if each.meaning == means.NOTE and known.get(squeezed(each.heading)) != means.NOTE]
    remarks = [
        f"{what}: {listed(each.heading or 'a column with no heading' for each in some)}"
        for what, some in (
            ("Kept only as text in each note", noted),
            ("Left out", [each for each in used if each.meaning == means.SKIP]),
        )
        if some
    ]
    if not any(each.meaning in (means.SIDE, means.IS_PLAYER, means.KIND) for each in columns):
        usual = next(iter(pack.kinds.values())).side
        remarks.append(f"No column gives a side, so all are with the {usual} unless you pick another")
    return remarks


def _column_faults(pack: Pack, columns: list[Column]) -> list[str]:
    counts, names = Counter(each.meaning for each in columns), means.meanings_in(pack)
    faults = [
        f"its header: {count} columns are read as {names[meaning]}"
        for meaning, count in counts.items()
        if count > 1 and meaning not in (means.NOTE, means.SKIP)
    ]
    return faults + ["its header: no column is called Name. Rename one, or pick it in the preview"] * (
        means.NAME not in counts
    )


def _without_health(pack: Pack, columns: list[Column], rows: dict[int, list[str]]) -> list[str]:
    health = [
        key for track in pack.tracks[:1] for key in (track.limit, means.HEALTH_LEFT if track.fills else track.value)
    ]
    places = [at for at, each in enumerate(columns) if each.meaning in health and each.example]
    return [
        f"row {n}"
        for n, cells in rows.items()
        if places and not any(map(str.isdigit, "".join(cells[at] for at in places if at < len(cells))))
    ]


def _numbered(arrivals: list[Arrival]) -> tuple[Arrival, ...]:
    """Namesakes get their numbers now, so that each can be kept in the library or updated later."""
    times, seen = Counter(each.name for each in arrivals if each.count == 1 and not each.arrives), Counter[str]()

    def numbered(each: Arrival) -> Arrival:
        seen[each.name] += 1
        return replace(each, name=f"{each.name[: limits.NAME_LENGTH - 5]} {seen[each.name]}")

    return tuple(numbered(a) if times[a.name] > 1 and a.count == 1 and not a.arrives else a for a in arrivals)


def _is_aside(cells: list[str], last: bool, columns: list[Column]) -> bool:
    """A row of totals, a ruling, a comment, or a footer such as "Printed on: Friday"."""
    filled = [cell for cell in cells if cell]
    alone = len(filled) == 1 and len(columns) > 1
    footer = last and (":" in filled[0] or len(filled[0].split()) > 4)
    ruling = not any(map(str.isalnum, "".join(filled))) and len(filled[0]) > 2
    return ruling or filled[0].casefold().rstrip(":") in _SUMS or (alone and (footer or filled[0].startswith("#")))
