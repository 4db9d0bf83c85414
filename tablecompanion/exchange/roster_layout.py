"""Where a roster lies in its file: which sheet, which row is the header, and which rows hold no combatant."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from tablecompanion.core.base import limits
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.roster_columns import meaning_of, squeezed
from tablecompanion.exchange.roster_sides import section_side
from tablecompanion.exchange.worksheets import HEADROOM, Worksheet

_SUMS = ("total", "totals", "sum", "grand total", "subtotal")


class _Header(Struct, frozen=True):
    """Row 0 means that the sheet has no header."""

    row: int
    width: int
    known_headings: int = 0


class Layout(Struct):
    """`rows` hold the combatants, by number."""

    headings: list[str]
    rows: dict[int, list[str]] = {}
    sections: dict[int, str] = {}
    """For each row, the side of the section that it stands in, if there is one."""
    tables: list[list[int]] = []
    """The numbers of the rows under each header."""
    remarks: list[str] = []


def likeliest(sheets: Sequence[Worksheet], known: dict[str, str]) -> Worksheet:
    """The sheet with the most known headings, and of those the widest."""

    def score(sheet: Worksheet) -> tuple[int, int]:
        header = _header(sheet, known)
        return header.known_headings, header.width

    return max(sheets, key=score, default=Worksheet("", {}))


def layout_of(sheet: Worksheet, known: dict[str, str]) -> Layout:
    top = _header(sheet, known).row
    header = sheet.rows.get(top, [])
    layout = Layout(list(header), tables=[[]])
    side = ""
    section_has_rows = False
    above = header  # The nearest header.
    places = list(range(len(header)))  # Where each of its columns belongs among the layout's.
    width = max(map(len, sheet.rows.values()), default=0)
    last = max(sheet.rows, default=0)
    for number, cells in sheet.rows.items():
        quoted = f'"{" ".join(cells).strip()[:60]}"'
        if cells == above:  # A long roster may repeat its header on each page.
            continue
        if section := section_side(_without_notes(cells, above, known)):
            side = section
            section_has_rows = False
            layout.remarks.append(f"Row {number}, {quoted}, puts those below it with the {side}")
        elif number < top:
            layout.remarks.append(f"Row {number} is taken for a title: {quoted}")
        elif _is_another_header(cells, header, known):
            above = cells
            places = _places_of(cells, layout.headings, known)
            if section_has_rows:
                side = ""  # The section has ended with its table.
            side = section_side([_name_heading(cells, known)]) or side
            layout.tables.append([])
            layout.remarks.append(f"Row {number} is taken for the headings of those below it")
        elif _is_aside(cells, is_last=number == last, is_table=width > 1):
            layout.remarks.append(f"Row {number} is no combatant, and is left out: {quoted}")
        else:
            layout.rows[number] = _rearranged(cells, places, len(layout.headings))
            layout.sections[number] = side
            layout.tables[-1].append(number)
            section_has_rows = True
    if layout.rows:
        layout.headings = _padded(layout.headings, layout.rows)
    return layout


def _without_notes(cells: list[str], header: list[str], known: dict[str, str]) -> list[str]:
    """A section's row may have a comment beside its title, which stands where a name would."""
    filled = [(meaning_of(heading, known), cell) for heading, cell in zip(header, cells, strict=False) if cell]
    names = [cell for meaning, cell in filled if meaning == means.NAME]
    if section_side(names) and all(meaning in (means.NAME, means.NOTE) for meaning, _ in filled):
        return names
    return cells


def _padded(headings: list[str], rows: dict[int, list[str]]) -> list[str]:
    """With an empty heading for each further column: those that most rows have, or with no header any row."""
    widths = [len(cells) for cells in rows.values()]
    if not headings:
        return [""] * max(widths)
    usual_width, _ = Counter(widths).most_common(1)[0]
    return headings + [""] * max(0, usual_width - len(headings))


def _meanings_in(cells: list[str], known: dict[str, str]) -> set[str]:
    return {known[word] for word in map(squeezed, cells) if word in known}


def _header(sheet: Worksheet, known: dict[str, str]) -> _Header:
    """The early row with the most known headings. Failing that, the widest, if it holds no number."""
    early = dict(islice(sheet.rows.items(), HEADROOM))
    if not early:
        return _Header(row=0, width=0)
    widest = max(early, key=lambda number: len(early[number]))
    width = len(early[widest])
    scores = {
        number: len(_meanings_in(cells, known))
        for number, cells in early.items()
        if not _has_number(cells) and not section_side(cells)
    }
    if scores:
        best = max(scores, key=lambda number: scores[number])
        # A short row with one known word in it is more likely a title.
        is_short = len(early[best]) * 2 < width
        # In a bare list of names, a Monster or a Hero far down is one of them.
        is_listed = width == 1 and squeezed(early[best][0]) != "name" and best != next(iter(scores))
        if scores[best] >= (2 if is_short or is_listed else 1):
            # Of two tables, the lower may have the better header.
            first = next(row for row in scores if row == best or _is_another_header(early[row], early[best], known))
            return _Header(row=first, width=len(early[best]), known_headings=scores[best])
    if width > 1 and not _has_number(early[widest]):
        return _Header(row=widest, width=width)
    return _Header(row=0, width=width)


def _has_number(cells: list[str]) -> bool:
    return any(cell.lstrip("+-")[:9].isdigit() for cell in cells)


def _is_another_header(cells: list[str], header: list[str], known: dict[str, str]) -> bool:
    """The party and its enemies are often two tables, one under the other."""
    if _has_number(cells):
        return False
    shared = _meanings_in(cells, known) & _meanings_in(header, known)
    shares_a_value = any(not meaning.startswith(":") for meaning in shared)
    return means.NAME in shared and shares_a_value


def _name_heading(cells: list[str], known: dict[str, str]) -> str:
    return next(cell for cell in cells if meaning_of(cell, known) == means.NAME)


def _places_of(cells: list[str], headings: list[str], known: dict[str, str]) -> list[int]:
    """Where each heading stands among `headings`, to which those that are new are added."""
    places: list[int] = []
    for cell in cells:
        free = [at for at in range(len(headings)) if at not in places]
        alike = [at for at in free if squeezed(headings[at]) == squeezed(cell)]
        if (meaning := meaning_of(cell, known)) not in (means.NOTE, *means.ATTACK_PARTS):
            alike += [at for at in free if meaning_of(headings[at], known) == meaning]
        if alike:
            places.append(alike[0])
        elif len(headings) < limits.IMPORT_COLUMNS:
            places.append(len(headings))
            headings.append(cell)
        else:
            break
    return places


def _rearranged(cells: list[str], places: list[int], width: int) -> list[str]:
    if places == list(range(len(places))):
        return cells
    moved = [""] * width
    for place, cell in zip(places, cells, strict=False):
        moved[place] = cell
    return moved + cells[len(places) :]


def _is_aside(cells: list[str], is_last: bool, is_table: bool) -> bool:
    """A row of totals, a ruling, a comment, or a footer such as "Printed on: Friday"."""
    filled = [cell for cell in cells if cell]
    first = filled[0]
    is_ruling = len(first) > 2 and not any(character.isalnum() for character in "".join(filled))
    is_total = first.casefold().rstrip(":") in _SUMS
    if is_ruling or is_total:
        return True
    is_alone = len(filled) == 1 and is_table
    is_footer = is_last and (":" in first or len(first.split()) > 4)
    return is_alone and (is_footer or first.startswith("#"))
