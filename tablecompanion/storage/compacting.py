"""What a campaign's file can do without, and dropping it."""

import re
import sqlite3

import msgspec

from tablecompanion.storage.picture_rows import PICTURE, rewrite_step, steps_with_pictures

_CURTAIN = "curtain"
_PICTURE_FIELD = re.compile(r'"(portrait|picture)":("(?:[^"\\]|\\.)+")')
"""It cannot match inside a user's text, where JSON has escaped the quotes."""


class Unused(msgspec.Struct, frozen=True):
    """`keys` are the campaign's for pictures that nothing names, and `rows` are the stored pictures that can go.

    The oldest `steps` go too, which are those numbered up to `last_step`.
    """

    keys: frozenset[str]
    rows: frozenset[str]
    steps: int
    last_step: int

    @property
    def is_empty(self) -> bool:
        return not (self.keys or self.rows or self.steps)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def find_unused(db: sqlite3.Connection, steps_kept: int | None) -> Unused:
    """A picture is in use if the campaign names it now, or does so in a step that can be redone."""
    (cursor,) = db.execute("SELECT step FROM cursor").fetchone()
    last_step = 0 if steps_kept is None else cursor - steps_kept
    (steps,) = db.execute("SELECT count(*) FROM steps WHERE number <= ?", (last_step,)).fetchone()
    texts = [body for (body,) in db.execute("SELECT body FROM records WHERE kind != ?", (PICTURE,))]
    texts += [changes for (changes,) in db.execute("SELECT changes FROM steps WHERE number > ?", (cursor,))]
    named = "".join(texts)
    held = dict(db.execute("SELECT id, body FROM records WHERE kind = ?", (PICTURE,)).fetchall())
    keys = frozenset(key for key in held if _json(key).strip('"') not in named)
    needed = {body for key, body in held.items() if key not in keys}
    for number, changes in steps_with_pictures(db):
        for kind, key, *bodies in changes:
            if number > last_step and kind == PICTURE and key not in keys:
                needed.update(bodies)
    rows = frozenset(row for (row,) in db.execute("SELECT id FROM pictures") if _json(row) not in needed)
    return Unused(keys, rows, steps, last_step)


def drop(db: sqlite3.Connection, unused: Unused) -> None:
    db.execute("DELETE FROM steps WHERE number <= ?", (unused.last_step,))
    db.executemany("DELETE FROM records WHERE kind = ? AND id = ?", [(PICTURE, key) for key in unused.keys])
    db.executemany("DELETE FROM pictures WHERE id = ?", [(row,) for row in unused.rows])
    if unused.keys:
        _take_out_of_the_history(db, unused.keys)


def _take_out_of_the_history(db: sqlite3.Connection, keys: frozenset[str]) -> None:
    """Undo then leads to no picture, rather than to one that is missing."""
    gone = set(map(_json, keys))

    def without_pictures(kind: str, body: str | None) -> str | None:
        if body is None or (kind == _CURTAIN and body in gone):
            return None
        return _PICTURE_FIELD.sub(lambda found: f'"{found[1]}":""' if found[2] in gone else found[0], body)

    for (number,) in db.execute("SELECT number FROM steps").fetchall():
        (text,) = db.execute("SELECT changes FROM steps WHERE number = ?", (number,)).fetchone()
        changes = msgspec.json.decode(text)
        kept = [
            [kind, key, without_pictures(kind, before), without_pictures(kind, after)]
            for kind, key, before, after in changes
            if kind != PICTURE or key not in keys
        ]
        if kept != changes:
            rewrite_step(db, number, kept)
