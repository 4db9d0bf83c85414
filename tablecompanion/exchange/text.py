"""Telling how a roster or a script was saved."""

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def encoding_of(data: bytes) -> str:
    return chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
