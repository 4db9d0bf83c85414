"""Reading the files of an import off the window's thread."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QObject, QThread, Signal

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.imports import Parcel
from tablecompanion.session import Session

Source = Path | str
"""A file, or pasted text."""
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")


class Reading(Struct, frozen=True):
    game: str
    parcels: dict[Source, Parcel]
    failures: tuple[str, ...]
    undecoded: tuple[Path, ...] = ()
    """The files among the failures that another encoding might mend."""
    refused: tuple[Source, ...] = ()
    """The source of each of the failures, in the same order."""


def read_all(
    session: Session,
    sources: Sequence[Source],
    game: str,
    meanings: Mapping[Source, Sequence[str]],
    encodings: Mapping[Source, str] = {},
) -> Reading:
    """If one file brings a catalogue, such as frames, the others are read again with it."""
    known: dict[str, str] = {}
    while True:
        parcels = {}
        failures = []
        undecoded = []
        refused = []
        for source in sources:
            try:
                parcels[source] = session.read(source, game, known, meanings.get(source), encodings.get(source, ""))
            except Refusal as fault:
                failures.append(str(fault))
                refused.append(source)
                if isinstance(source, Path) and (source in encodings or source.suffix.lower() in _TEXT_SUFFIXES):
                    undecoded.append(source)
        learned = {key: entry for parcel in parcels.values() for key, entry in parcel.catalogue.items()}
        if known or not learned or len(sources) == 1:
            return Reading(game, parcels, tuple(failures), tuple(undecoded), tuple(refused))
        known = learned


class Intake(QThread):
    """Tries each game in turn, and settles on the first that reads every file, or else on the first.

    Any game can read a roster. With `by_fit`, it settles on the one that has a value for the most columns.
    """

    done = Signal(object)

    def __init__(
        self,
        session: Session,
        sources: Sequence[Source],
        games: Sequence[str],
        meanings: Mapping[Source, Sequence[str]],
        parent: QObject,
        encodings: Mapping[Source, str] = {},
        by_fit: bool = False,
    ) -> None:
        super().__init__(parent)
        self.session, self.sources, self.games, self.meanings = session, tuple(sources), games, dict(meanings)
        self.encodings = dict(encodings)
        self.by_fit = by_fit

    def run(self) -> None:
        result = Reading(self.games[0], {}, ("Something went wrong while reading. Nothing was imported",))
        try:
            result = self._best_reading()
        finally:
            self.done.emit(result)

    def _best_reading(self) -> Reading:
        readings = []
        for game in self.games:
            reading = read_all(self.session, self.sources, game, self.meanings, self.encodings)
            has_roster = any(parcel.columns for parcel in reading.parcels.values())
            if not reading.failures and not (self.by_fit and has_roster):
                return reading
            readings.append(reading)
        return max((each for each in readings if not each.failures), key=self._fit, default=readings[0])

    def _fit(self, reading: Reading) -> int:
        values = self.session.rules_of(reading.game).pack.values
        return sum(column.meaning in values for parcel in reading.parcels.values() for column in parcel.columns)
