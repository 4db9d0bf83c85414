"""Pictures in the campaign's file. Each is stored once, as bytes, and records and steps hold only its row's id."""

import sqlite3

import msgspec

PICTURE = "picture"
TABLE = "CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL)"


def stowed(db: sqlite3.Connection, body: str | None) -> str | None:
    """From a picture's JSON, which is base64, to the JSON of its row's id."""
    import hashlib  # A launch does not wait for it.

    if body is None:
        return None
    data = msgspec.json.decode(body, type=bytes)
    key = hashlib.sha256(data).hexdigest()[:32]  # Not the campaign's key, which an imported file chooses.
    db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (key, data))
    return f'"{key}"'


def data_of(db: sqlite3.Connection, body: str) -> bytes:
    return bytes(db.execute("SELECT data FROM pictures WHERE id = ?", (body.strip('"'),)).fetchone()[0])


def fetched(db: sqlite3.Connection, body: str | None) -> str | None:
    return None if body is None else msgspec.json.encode(data_of(db, body)).decode()


def _steps_with_pictures(db: sqlite3.Connection) -> list[tuple[int, list[list[str | None]]]]:
    rows = db.execute("""SELECT number, changes FROM steps WHERE instr(changes, '["picture",')""").fetchall()
    return [(number, msgspec.json.decode(changes)) for number, changes in rows]


def _rewrite(db: sqlite3.Connection, number: int, changes: list[list[str | None]]) -> None:
    db.execute("UPDATE steps SET changes = ? WHERE number = ?", (msgspec.json.encode(changes).decode(), number))


def move_into_rows(db: sqlite3.Connection) -> None:
    """The upgrade from format 2, in which records and steps both held every picture as base64."""
    db.execute(TABLE)
    for key, body in db.execute("SELECT id, body FROM records WHERE kind = ?", (PICTURE,)).fetchall():
        db.execute("UPDATE records SET body = ? WHERE kind = ? AND id = ?", (stowed(db, body), PICTURE, key))
    for number, changes in _steps_with_pictures(db):
        for change in changes:
            if change[0] == PICTURE:
                change[2:] = [stowed(db, body) for body in change[2:]]
        _rewrite(db, number, changes)


def drop_unused(db: sqlite3.Connection) -> set[str]:
    """Those that nothing in the campaign names now, nor in a step that can be redone. Returns their keys."""
    texts = [body for (body,) in db.execute("SELECT body FROM records WHERE kind != ?", (PICTURE,))]
    texts += [changes for (changes,) in db.execute("SELECT changes FROM steps JOIN cursor WHERE number > step")]
    named = "".join(texts)
    held = dict(db.execute("SELECT id, body FROM records WHERE kind = ?", (PICTURE,)).fetchall())
    unused = {key for key in held if msgspec.json.encode(key).decode().strip('"') not in named}
    db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", [(PICTURE, key) for key in unused])
    needed = {body for key, body in held.items() if key not in unused}
    for number, changes in _steps_with_pictures(db):
        kept = [change for change in changes if change[0] != PICTURE or change[1] not in unused]
        needed.update(body for change in kept if change[0] == PICTURE for body in change[2:])
        if kept != changes:
            _rewrite(db, number, kept)
    rows = db.execute("SELECT id FROM pictures").fetchall()
    db.executemany("DELETE FROM pictures WHERE id = ?", [row for row in rows if f'"{row[0]}"' not in needed])
    return unused
