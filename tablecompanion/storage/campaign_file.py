"""The campaign's SQLite file. `docs/campaign-file.md` describes the format."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from tablecompanion.core.model.events import Event
from tablecompanion.core.model.state import Campaign
from tablecompanion.storage import compacting, picture_rows
from tablecompanion.storage.picture_rows import PICTURE
from tablecompanion.storage.records import Change, event_in, with_records


def _to_format_2(_: sqlite3.Connection) -> None:
    """Format 2 only adds fields. Its number keeps the first release, which would drop them, from opening the file."""


FORMAT = 3
UPGRADES: dict[int, Callable[[sqlite3.Connection], None]] = {1: _to_format_2, 2: picture_rows.move_into_rows}
"""For each earlier format, what turns it into the next. It works on rows and JSON, never on today's classes."""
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
{picture_rows.TABLE};
INSERT INTO cursor VALUES (0);
COMMIT;
"""
PRAGMAS = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
"""Without `fullfsync`, macOS leaves what is written in the drive's own cache."""
PAGES_AT_A_TIME = 64
"""A step can get in between two such parts of a copy."""
READ_ONLY = "it or its folder is read-only"
_CAUSES = {
    "BUSY": "it is open in another window",
    "FULL": "the disk is full",
    "READONLY": READ_ONLY,
    "CANTOPEN": "it cannot be opened or made there",
    "IOERR": "the disk is full, failing or gone",
}
_UPSERT = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (kind, id) DO UPDATE SET body = excluded.body"


class StorageError(Exception):
    """The file could not be read or written. The message names the cause."""


class Damaged(StorageError):
    """The file is no sound campaign, so a backup may be the way on."""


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
    """With no path, the campaign lives in memory. `before_upgrade` is called while an older file is still untouched."""

    def __init__(self, path: Path | None, before_upgrade: Callable[["CampaignFile"], object] | None = None) -> None:
        self.path = path
        self.read_only = False
        with self._explained():
            # The lock shuts out any other connection, so a backup's thread copies through this one.
            self._db = sqlite3.connect(path or ":memory:", timeout=0.2, isolation_level=None, check_same_thread=False)
            try:
                self._lock()
                self._prepare(before_upgrade)
            except BaseException:
                self._db.close()
                raise
        self._left_as = self._stamp()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        name = self.path.name if self.path else "The campaign"
        try:
            yield
        except sqlite3.ProgrammingError as error:
            raise StorageError(f"{name} could not be used: {error}") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "_").split("_")[1]  # SQLITE_IOERR_WRITE is an IOERR.
            if code in _CAUSES:
                raise StorageError(f"{name}: {_CAUSES[code]}") from error
            cause = "is not a Table Companion campaign" if code == "NOTADB" else f"is damaged ({error})"
            raise Damaged(f"{name} {cause}") from error
        except (msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
            raise Damaged(f"{name} is damaged ({error!r})") from error

    def _lock(self) -> None:
        """The lock is held until the file is closed, so that two windows cannot write over each other."""
        self._db.executescript(PRAGMAS)
        if self.path:
            self.read_only = not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        if not self.read_only:
            self._db.executescript("BEGIN EXCLUSIVE; ROLLBACK")

    def _prepare(self, before_upgrade: Callable[["CampaignFile"], object] | None) -> None:
        application = self._one("PRAGMA application_id")
        self.format = self._one("PRAGMA user_version")
        name = self.path.name if self.path else ""
        is_new = not application and self._one("PRAGMA page_count") <= 1
        if is_new:
            self._db.executescript(_SCHEMA)
        elif application != APPLICATION_ID or self.format < 1:
            raise Damaged(f"{name} is not a Table Companion campaign")
        elif self.format > FORMAT:
            raise StorageError(f"{name} comes from a newer Table Companion. Update the app to open it")
        elif self.format < FORMAT:
            self.check()
            if before_upgrade:
                before_upgrade(self)
            with self._db:
                self._db.execute("BEGIN")
                for version in range(self.format, FORMAT):
                    UPGRADES[version](self._db)
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
            with suppress(sqlite3.OperationalError):  # With no room to shrink it, it is still whole.
                self._db.execute("VACUUM")

    def _one(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])

    def _stamp(self) -> tuple[int, ...]:
        """Two numbers for which file is at the path, and two for how it stands. Empty if there is none."""
        if not self.path:
            return (0,)
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns

    @property
    def in_place(self) -> bool:
        """Whether its path still leads to the file that is open. SQLite would go on writing to one that is deleted."""
        return self._stamp()[:2] == self._left_as[:2]

    @property
    def as_left(self) -> bool:
        """Whether nothing else has touched it. A lock does not stop a sync service or a plain copy."""
        return self._stamp() == self._left_as

    def check(self) -> None:
        """Read every page, which opening does not."""
        with self._explained():
            verdict = self._db.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])

    def close(self) -> None:
        self._db.close()

    def load(self) -> tuple[Campaign, int, int]:
        """The campaign, the last step that stands, and the last that can be redone."""
        with self._explained():
            rows = self._db.execute("SELECT kind, id, body FROM records ORDER BY rowid").fetchall()
            pictures = {key: picture_rows.data_of(self._db, body) for kind, key, body in rows if kind == PICTURE}
            campaign = with_records(Campaign(pictures=pictures), (row for row in rows if row[0] != PICTURE))
            cursor = self._one("SELECT step FROM cursor")
            return campaign, cursor, self._one("SELECT coalesce(max(number), 0) FROM steps")

    def step(self, number: int) -> Step | None:
        with self._explained():
            row = self._db.execute("SELECT name, encounter, changes FROM steps WHERE number = ?", (number,)).fetchone()
            if row is None:
                return None
            lines = self._db.execute("SELECT event FROM log WHERE step = ? ORDER BY line", (number,))
            events = tuple(event_in(event) for (event,) in lines)
            name, encounter, changes = row
            stored = msgspec.json.decode(changes, type=tuple[Change, ...])
            return Step(number, name, encounter, self._with_pictures(stored, picture_rows.fetched), events)

    def _with_pictures(
        self, changes: tuple[Change, ...], turned: Callable[[sqlite3.Connection, str | None], str | None]
    ) -> tuple[Change, ...]:
        return tuple(
            Change(PICTURE, each.id, turned(self._db, each.before), turned(self._db, each.after))
            if each.kind == PICTURE
            else each
            for each in changes
        )

    def latest_step(self) -> tuple[int, str]:
        """The number and name of the last step that stands."""
        with self._explained():
            row = self._db.execute("SELECT number, name FROM steps JOIN cursor ON number = step").fetchone()
            return (row[0], row[1]) if row else (0, "")

    def log_page(self, encounter: str, before: tuple[int, int], size: int) -> list[LogLine]:
        """An encounter's last lines before a (step, line), oldest first."""
        query = "SELECT step, line, event FROM log WHERE encounter = ? AND (step, line) < (?, ?)"
        with self._explained():
            rows = self._db.execute(f"{query} ORDER BY step DESC, line DESC LIMIT ?", (encounter, *before, size))
            newest_first = [LogLine(step, line, event_in(event)) for step, line, event in rows]
        return newest_first[::-1]

    def write(self, writes: Iterable[Write]) -> None:
        """All or nothing."""
        try:
            self._write(writes)
        finally:
            if self.in_place:
                self._left_as = self._stamp()

    def _write(self, writes: Iterable[Write]) -> None:
        with self._explained(), self._db:
            self._db.execute("BEGIN")
            for write in writes:
                if write.new_step:
                    self._append(write.new_step)
                self._db.execute("UPDATE cursor SET step = ?", (write.cursor,))
                for kind, key, body in write.records:
                    if body is None:
                        self._db.execute("DELETE FROM records WHERE kind = ? AND id = ?", (kind, key))
                    elif kind == PICTURE:
                        self._db.execute(_UPSERT, (kind, key, picture_rows.stowed(self._db, body)))
                    else:
                        self._db.execute(_UPSERT, (kind, key, body))

    def _append(self, step: Step) -> None:
        self._db.execute("DELETE FROM steps WHERE number >= ?", (step.number,))
        self._db.execute("DELETE FROM log WHERE step >= ?", (step.number,))
        changes = msgspec.json.encode(self._with_pictures(step.changes, picture_rows.stowed)).decode()
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (step.number, step.name, step.encounter, changes))
        lines = [
            (step.number, line, step.encounter, msgspec.json.encode(event).decode())
            for line, event in enumerate(step.events)
        ]
        self._db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", lines)

    def unused(self, steps_kept: int | None) -> compacting.Unused:
        """Pictures, and with a number the steps before that many."""
        with self._explained():
            return compacting.find_unused(self._db, steps_kept)

    def drop(self, unused: compacting.Unused) -> None:
        with self._explained(), self._db:
            self._db.execute("BEGIN")
            compacting.drop(self._db, unused)
        self._left_as = self._stamp()

    def shrink(self) -> None:
        try:
            with self._explained():
                self._db.execute("VACUUM")
        finally:
            self._left_as = self._stamp()

    def copy_to(self, path: Path) -> None:
        """It can be called from any thread. What is written meanwhile reaches the copy too."""
        try:
            with self._explained(), path.open("ab") as written, closing(sqlite3.connect(path)) as copy:
                # SQLite would sync it all at once, while it holds this connection. A step would then wait for the disk.
                copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = 1")
                self._db.backup(copy, pages=PAGES_AT_A_TIME, progress=lambda *_: os.fsync(written), sleep=0.005)
        except OSError as error:
            raise StorageError(f"{path.name}: {error.strerror}") from error
