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


class Reading(Struct, frozen=True):
    game: str
    parcels: dict[Source, Parcel]
    failures: tuple[str, ...]


def read_all(
    session: Session, sources: Sequence[Source], game: str, meanings: Mapping[Source, Sequence[str]]
) -> Reading:
    """If one file brings a catalogue, such as frames, the others are read again with it."""
    known: dict[str, str] = {}
    while True:
        parcels, failures = {}, []
        for source in sources:
            try:
                parcels[source] = session.read(source, game, known, meanings.get(source))
            except Refusal as fault:
                failures.append(str(fault))
        learned = {key: entry for parcel in parcels.values() for key, entry in parcel.catalogue.items()}
        if known or not learned or len(sources) == 1:
            return Reading(game, parcels, tuple(failures))
        known = learned


class Intake(QThread):
    """Tries each game in turn, and settles on the first that reads every file, or else on the first."""

    done = Signal(object)

    def __init__(
        self,
        session: Session,
        sources: Sequence[Source],
        games: Sequence[str],
        meanings: Mapping[Source, Sequence[str]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.session, self.sources, self.games, self.meanings = session, tuple(sources), games, dict(meanings)

    def run(self) -> None:
        result = Reading(self.games[0], {}, ("Something went wrong while reading. Nothing was imported",))
        try:
            result = self._best_reading()
        finally:
            self.done.emit(result)

    def _best_reading(self) -> Reading:
        failed = []
        for game in self.games:
            reading = read_all(self.session, self.sources, game, self.meanings)
            if not reading.failures:
                return reading
            failed.append(reading)
        return failed[0]
