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


def steps_with_pictures(db: sqlite3.Connection) -> list[tuple[int, list[list[str | None]]]]:
    rows = db.execute("""SELECT number, changes FROM steps WHERE instr(changes, '["picture",')""").fetchall()
    return [(number, msgspec.json.decode(changes)) for number, changes in rows]


def rewrite_step(db: sqlite3.Connection, number: int, changes: list[list[str | None]]) -> None:
    db.execute("UPDATE steps SET changes = ? WHERE number = ?", (msgspec.json.encode(changes).decode(), number))


def move_into_rows(db: sqlite3.Connection) -> None:
    """The upgrade from format 2, in which records and steps both held every picture as base64."""
    db.execute(TABLE)
    for key, body in db.execute("SELECT id, body FROM records WHERE kind = ?", (PICTURE,)).fetchall():
        db.execute("UPDATE records SET body = ? WHERE kind = ? AND id = ?", (stowed(db, body), PICTURE, key))
    for number, changes in steps_with_pictures(db):
        for change in changes:
            if change[0] == PICTURE:
                change[2:] = [stowed(db, body) for body in change[2:]]
        rewrite_step(db, number, changes)
