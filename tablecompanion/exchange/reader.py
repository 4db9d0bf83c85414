"""Telling which format a file is in, by what it holds, and handing it to that format's importer."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.model.imports import Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange import archive, compcon, dnd5e, encounter_file, foreign, roster, twodsix, worksheets
from tablecompanion.exchange.compcon import lcp
from tablecompanion.exchange.document import Node, parse_json
from tablecompanion.exchange.text import encoding_of

SUFFIXES = (".json", ".lcp", encounter_file.SUFFIX, ".csv", ".tsv", ".txt", ".md", ".xlsx", ".ods")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_GAME_NAMES = {compcon.GAME: "Lancer", twodsix.GAME: "Mneme", dnd5e.GAME: "5E"}
_JSON_START = re.compile(r"\s*(?:\{(?!\{)|\[\s*\{)")
"""Two braces begin a stat block in the Homebrewery's Markdown."""


def read_file(
    path: Path, pack: Pack, catalogue: Mapping[str, str], meanings: Sequence[str] | None = None, encoding: str = ""
) -> Parcel:
    try:
        if not path.is_file():
            cause = "it is not a file" if path.exists() else "there is no such file"
            raise Unreadable(f"{path}: {cause}")
        with path.open("rb") as file:
            data = file.read(limits.IMPORT_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
    return read(path.name, data, pack, catalogue, meanings, encoding)


def read(
    name: str,
    data: bytes,
    pack: Pack,
    catalogue: Mapping[str, str],
    meanings: Sequence[str] | None = None,
    encoding: str = "",
) -> Parcel:
    """`meanings` are the GM's corrections to a roster's columns, and `encoding` to how its text was decoded."""
    if len(data) > limits.IMPORT_BYTES:
        raise Unreadable(f"{name} is larger than {limits.IMPORT_BYTES // 10**6} MB")
    if data.startswith(_OLD_OFFICE):
        raise Unreadable(f"{name} is an old or password-protected Office file. Save it as .xlsx or CSV")
    _refuse_as(name, foreign.of_bytes(data))
    if data.startswith(archive.MAGIC):
        files = archive.unpacked(name, data)
        if name.lower().endswith(".lcp") or lcp.is_pack(files):
            _need(name, "a COMP/CON content pack", compcon.GAME, pack)
            return lcp.read(name, files, catalogue)
        _refuse_as(name, foreign.of_archive(files))
        return roster.read(name, worksheets.in_workbook(name, data, files), pack, meanings)
    encoding = encoding or encoding_of(data)
    text = _text_in(data, encoding)
    if text is None:
        raise Unreadable(f"{name} is not text, a spreadsheet or a content pack")
    if name.lower().endswith((".json", encounter_file.SUFFIX)) or _JSON_START.match(text):
        return _document(name, parse_json(name, text), pack, catalogue)
    _refuse_as(name, foreign.of_text(text))
    body = foreign.without_front_matter(text)
    has_headings = _starts_with_headings(text)
    if not has_headings and dnd5e.is_stat_block(body):
        _need(name, "a stat block", dnd5e.GAME, pack)
        return dnd5e.read_text(name, body, pack)
    _refuse_as(name, foreign.of_other_text(name, text, has_headings))
    encoding_name = "plain" if text.isascii() else encoding.upper().removesuffix("-SIG")
    return roster.read(name, worksheets.in_text(text, encoding_name), pack, meanings)


def _starts_with_headings(text: str) -> bool:
    """A stat block starts with a name. A sheet can hold whole stat blocks in its cells."""
    first = text.lstrip().partition("\n")[0].strip()
    return any(first.count(between) >= 2 and f"{between} " not in first for between in ",;\t")


def _text_in(data: bytes, encoding: str) -> str | None:
    """None if it is not text."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


def _document(name: str, document: Node, pack: Pack, catalogue: Mapping[str, str]) -> Parcel:
    if isinstance(document.value, dict) and encounter_file.MARK in document.value:
        return encounter_file.read(name, document.value, pack)
    if compcon.recognises(document):
        _need(name, "from COMP/CON", compcon.GAME, pack)
        return compcon.read(document, pack, catalogue)
    _refuse_as(name, foreign.of_json(document))
    if stat_blocks := dnd5e.find(document):
        _need(name, stat_blocks.what, dnd5e.GAME, pack)
        return dnd5e.read(name, stat_blocks, pack)
    if twodsix.recognises(document):
        _need(name, "a Twodsix actor", twodsix.GAME, pack)
        return twodsix.read(document)
    _refuse_as(name, foreign.of_other_actor(document))
    raise Unreadable(
        f"{name} is JSON, but not a COMP/CON export, a Foundry actor, 5E stat blocks or a Table Companion encounter"
    )


def _refuse_as(name: str, what: str) -> None:
    """`what` is empty unless the file is in a format that the app knows only by name."""
    if what:
        raise Unreadable(f"{name} cannot be imported: it is {what}")


def _need(name: str, what: str, game: str, pack: Pack) -> None:
    if pack.game != game:
        raise Unreadable(f"{name} is {what}, for {_GAME_NAMES[game]}. It cannot go into a {pack.name} encounter")
