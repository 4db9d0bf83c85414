"""A roster as a parcel: its columns, its rows, and all that was assumed in reading them."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.model.imports import UNDECIDED, Arrival, Column, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.roster_columns import squeezed
from tablecompanion.exchange.roster_guesses import guesses_for
from tablecompanion.exchange.roster_layout import Layout, layout_of, likeliest
from tablecompanion.exchange.roster_row import read_row
from tablecompanion.exchange.roster_sides import Placing
from tablecompanion.exchange.roster_values import without_blank_saves
from tablecompanion.exchange.worksheets import Worksheet, too_large

MOST_NAMED = 4
"""How many combatants a remark names."""


def read(name: str, sheets: Sequence[Worksheet], pack: Pack, meanings: Sequence[str] | None) -> Parcel:
    known = means.headings_in(pack)
    filled = [each for each in sheets if each.rows]
    sheet = likeliest(filled or sheets, known)
    if sheet.fault:
        raise Unreadable(f"{name}: {sheet.fault}")
    layout = layout_of(sheet, known)
    if not layout.rows:
        raise Unreadable(f"{name}: it has no rows to import")
    if len(layout.rows) > limits.IMPORT_ROWS:
        raise Unreadable(f"{name}: {too_large()}")

    columns, remarks = _columns(pack, layout, meanings)
    arrivals: list[Arrival] = []
    faults = _column_faults(pack, columns)
    if not faults:
        arrivals, about_rows, faults = _rows(pack, columns, layout)
        remarks += about_rows
    remarks += _about_columns(columns, known)
    remarks += [f"The sheet {each.title} is left out" for each in filled if each.title and each is not sheet]
    remarks += layout.remarks
    return Parcel(
        source=name,
        description=f"{counted(len(arrivals) or len(layout.rows), 'row')} of a roster, read from {sheet.about}",
        arrivals=_numbered(arrivals),
        remarks=tuple(remarks),
        columns=tuple(columns),
        meanings=means.meanings_in(pack),
        faults=tuple(f"{name}, {fault}" for fault in faults),
        encoding=sheet.encoding,
    )


def _columns(pack: Pack, layout: Layout, picked: Sequence[str] | None) -> tuple[list[Column], list[str]]:
    """As the GM has picked them or else as they are guessed, with the reasons for the guesses that stand."""
    guesses = guesses_for(pack, layout.headings, list(layout.rows.values()))
    meanings = [guess.meaning for guess in guesses]
    # Those that do not fit were picked for another game.
    if picked and len(picked) == len(guesses) and set(picked) <= {*means.meanings_in(pack), UNDECIDED}:
        meanings = list(picked)
    columns = []
    remarks = []
    for guess, meaning in zip(guesses, meanings, strict=True):
        if meaning == UNDECIDED and not guess.could_be:
            meaning = guess.meaning
        example = guess.filled[0][:60] if guess.filled else ""
        columns.append(Column(guess.heading, meaning, example, guess.could_be))
        if guess.because and meaning == guess.meaning:
            remarks.append(guess.because)
    return columns, remarks


def _rows(pack: Pack, columns: list[Column], layout: Layout) -> tuple[list[Arrival], list[str], list[str]]:
    """The combatants, the remarks on them, and the faults of the rows that cannot be read."""
    placings: dict[int, Placing] = {}
    for numbers in layout.tables:
        placings |= dict.fromkeys(numbers, Placing(pack, columns, [layout.rows[number] for number in numbers]))
    arrivals = []
    read_rows = {}
    faults = []
    assumed_of: dict[str, list[str]] = {}
    for number, cells in layout.rows.items():
        try:
            arrival, assumed = read_row(placings[number], columns, cells, layout.sections[number])
        except Refusal as fault:
            faults.append(f"row {number}, {fault}")
            continue
        arrivals.append(arrival)
        read_rows[number] = cells
        for remark in dict.fromkeys(assumed):
            assumed_of.setdefault(remark, []).append(arrival.name)
    remarks = _about_sides(pack, arrivals)
    remarks += [f"{remark}: {_some_of(names)}" for remark, names in assumed_of.items()]
    if (mended := without_blank_saves(pack, arrivals)) != arrivals:
        arrivals = mended
        remarks.append("A save of 0 is read as blank, so that it takes its score's modifier")
    if blank := _without_health(pack, columns, read_rows):
        remarks.append(f"With no health given, these have the game's default: {_some_of(blank)}")
    if labels := dict.fromkeys(label for each in arrivals for label in each.labels):
        remarks.append(f"Kept as quick labels, which have no rules: {listed(islice(labels, 8))}")
    return arrivals, remarks, faults


def _some_of(names: list[str]) -> str:
    if len(names) <= MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"])


def _about_sides(pack: Pack, arrivals: list[Arrival]) -> list[str]:
    usual = next(iter(pack.kinds.values())).side
    unsided = [each.name for each in arrivals if not each.side and not each.kind]
    if not unsided:
        return []
    if len(unsided) == len(arrivals):
        return [f"No column gives a side, so all are with the {usual} unless you pick another"]
    return [f"With no side given, these are with the {usual}: {_some_of(unsided)}"]


def _about_columns(columns: list[Column], known: dict[str, str]) -> list[str]:
    used = [each for each in columns if each.example]
    noted = [each for each in used if each.meaning == means.NOTE and known.get(squeezed(each.heading)) != means.NOTE]
    skipped = [each for each in used if each.meaning == means.SKIP]
    remarks = []
    if noted:
        remarks.append(f"Kept only as text in each note: {_listed_headings(noted)}")
    if skipped:
        remarks.append(f"Left out: {_listed_headings(skipped)}")
    return remarks


def _listed_headings(columns: list[Column]) -> str:
    headings = [each.heading for each in columns if each.heading]
    if unnamed := len(columns) - len(headings):
        headings.append(f"{counted(unnamed, 'column')} with no heading")
    return listed(headings)


def _column_faults(pack: Pack, columns: list[Column]) -> list[str]:
    counts = Counter(each.meaning for each in columns)
    names = means.meanings_in(pack)
    faults = [
        f"its header: {count} columns are read as {names[meaning]}"
        for meaning, count in counts.items()
        if count > 1 and not means.can_repeat(pack, meaning)
    ]
    for each in columns:
        if each.meaning == UNDECIDED:
            either = listed((names[meaning] for meaning in each.could_be), "or")
            faults.append(f'its header: "{each.heading}" could be {either}. Pick one, or use it as the heading')
    if means.NAME not in counts:
        faults.append("its header: no column is called Name. Rename one, or pick it in the preview")
    return faults


def _without_health(pack: Pack, columns: list[Column], rows: dict[int, list[str]]) -> list[str]:
    """The rows that give no health, in a roster where others do."""
    if not pack.tracks:
        return []
    track = pack.tracks[0]
    health = [track.limit, means.HEALTH_LEFT if track.fills else track.value]
    if dice := pack.values[track.value].rolled_from:
        health.append(dice)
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
