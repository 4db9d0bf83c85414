"""Telling how a roster or a script was saved."""

import codecs

import chardet

FOR_SCRIPTS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""A script has no preview in which to correct a guess, and its curly quotes can pass for Japanese."""
# With cp1250 among them, French would be taken for Polish. The GM picks that one, and the rest of `ENCODINGS`.
_DETECTED = (*FOR_SCRIPTS, "cp1251", "cp932")

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC-JP)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "iso8859-15": "Western European (ISO 8859-15)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp852": "Central European (DOS)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
}
"""What the GM can pick from, by Python's name for each."""


def encoding_of(data: bytes, among: tuple[str, ...] = _DETECTED) -> str:
    return chardet.detect(data, include_encodings=among)["encoding"] or "utf-8"


def listed_as(encoding: str) -> str:
    """The key in `ENCODINGS` of an encoding under any of its names, or nothing if it is not there."""
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        return ""
    return name if name in ENCODINGS else ""
