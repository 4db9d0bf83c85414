"""The campaign's SQLite file. `docs/campaign-file.md` describes the format."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from tablecompanion.core.events import Event
from tablecompanion.core.state import Campaign
from tablecompanion.storage.records import Change, with_records

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TblC")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE records (kind TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (kind, id));
CREATE TABLE steps (number INTEGER PRIMARY KEY, name TEXT NOT NULL, encounter TEXT NOT NULL, changes TEXT NOT NULL);
CREATE TABLE log (step INTEGER, line INTEGER, encounter TEXT NOT NULL, event TEXT NOT NULL, PRIMARY KEY (step, line));
CREATE INDEX log_by_encounter ON log (encounter, step, line);
CREATE TABLE cursor (step INTEGER NOT NULL);
INSERT INTO cursor VALUES (0);
COMMIT;
"""
_UPSERT = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (kind, id) DO UPDATE SET body = excluded.body"


class StorageError(Exception):
    """The file could not be read or written. The message names the cause."""


class Step(msgspec.Struct, frozen=True):
    number: int
    name: str
    encounter: str
    changes: tuple[Change, ...]
    events: tuple[Event, ...]


class LogLine(msgspec.Struct, frozen=True):
    step: int
    line: int
    event: Event


class Write(msgspec.Struct, frozen=True):
    """A move of the undo cursor, the records as it leaves them, and the step if it is a new one."""

    cursor: int
    records: tuple[tuple[str, str, str | None], ...]
    new_step: Step | None = None


class CampaignFile:
    """With no path, the campaign lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self._explained():
            self._db = sqlite3.connect(path or ":memory:", timeout=0.2, isolation_level=None)
            try:
                self._prepare()
            except (sqlite3.Error, StorageError):
                self._db.close()
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        name = self.path.name if self.path else "The campaign"
        try:
            yield
        except sqlite3.Error as error:
            causes = {
                "SQLITE_BUSY": "it is open in another window",
                "SQLITE_NOTADB": "it is not a Table Companion campaign",
            }
            raise StorageError(f"{name}: {causes.get(getattr(error, 'sqlite_errorname', ''), error)}") from error
        except (msgspec.DecodeError, KeyError) as error:
            raise StorageError(f"{name} is damaged: {error}") from error

    def _prepare(self) -> None:
        # The lock is held until the file is closed, so that two windows cannot write over each other.
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = EXTRA; BEGIN EXCLUSIVE; ROLLBACK")
        application, version = (self._one(f"PRAGMA {each}") for each in ("application_id", "user_version"))
        if not application and not self._one("SELECT count(*) FROM sqlite_master"):
            self._db.executescript(_SCHEMA)
        elif application != APPLICATION_ID:
            raise StorageError(f"{self.path}: it is not a Table Companion campaign")
        elif version > FORMAT:
            raise StorageError(f"{self.path} comes from a newer Table Companion. Update the app to open it")

    def _one(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])

    def close(self) -> None:
        self._db.close()

    def load(self) -> tuple[Campaign, int, int]:
        """The campaign, the last step that stands, and the last that can be redone."""
        with self._explained():
            campaign = with_records(Campaign(), self._db.execute("SELECT kind, id, body FROM records ORDER BY rowid"))
            cursor = self._one("SELECT step FROM cursor")
            return campaign, cursor, self._one("SELECT coalesce(max(number), 0) FROM steps")

    def step(self, number: int) -> Step | None:
        with self._explained():
            row = self._db.execute("SELECT name, encounter, changes FROM steps WHERE number = ?", (number,)).fetchone()
            if row is None:
                return None
            lines = self._db.execute("SELECT event FROM log WHERE step = ? ORDER BY line", (number,))
            events = tuple(msgspec.json.decode(event, type=Event) for (event,) in lines)
            return Step(number, row[0], row[1], msgspec.json.decode(row[2], type=tuple[Change, ...]), events)

    def log_page(self, encounter: str, before: tuple[int, int], size: int) -> list[LogLine]:
        """An encounter's last lines before a (step, line), oldest first."""
        query = "SELECT step, line, event FROM log WHERE encounter = ? AND (step, line) < (?, ?)"
        with self._explained():
            rows = self._db.execute(f"{query} ORDER BY step DESC, line DESC LIMIT ?", (encounter, *before, size))
            return [LogLine(step, line, msgspec.json.decode(event, type=Event)) for step, line, event in rows][::-1]

    def write(self, writes: Iterable[Write]) -> None:
        """All or nothing."""
        with self._explained(), self._db:
            self._db.execute("BEGIN")
            for write in writes:
                if write.new_step:
                    self._append(write.new_step)
                self._db.execute("UPDATE cursor SET step = ?", (write.cursor,))
                for kind, key, body in write.records:
                    if body is None:
                        self._db.execute("DELETE FROM records WHERE kind = ? AND id = ?", (kind, key))
                    else:
                        self._db.execute(_UPSERT, (kind, key, body))

    def _append(self, step: Step) -> None:
        self._db.execute("DELETE FROM steps WHERE number >= ?", (step.number,))
        self._db.execute("DELETE FROM log WHERE step >= ?", (step.number,))
        changes = msgspec.json.encode(step.changes).decode()
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (step.number, step.name, step.encounter, changes))
        lines = [
            (step.number, line, step.encounter, msgspec.json.encode(e).decode()) for line, e in enumerate(step.events)
        ]
        self._db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", lines)

    def copy_to(self, path: Path) -> None:
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
