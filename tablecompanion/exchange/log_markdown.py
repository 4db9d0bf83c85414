"""The log as Markdown. Its lines come already in words, for the GM or for the players."""

import re
from collections.abc import Iterable, Sequence

_HEADINGS = {"round": "##", "finished": "##", "phase": "###", "turn": "###"}


def _plain(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&!])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", escaped)  # Or "1." and "-" would start a list.


def write_summary(title: str, lines: Iterable[str], table: Sequence[Sequence[str]]) -> bytes:
    """The table's first row is its headings."""
    rows = [f"| {' | '.join(map(_plain, row))} |" for row in table]
    if rows:
        rows.insert(1, "|" + "---|" * len(table[0]))
    blocks = (f"# {_plain(title)}", "\n".join(f"- {_plain(line)}" for line in lines), "\n".join(rows))
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def write(title: str, lines: Iterable[tuple[str, str]]) -> bytes:
    """Each line is an event's kind and its words."""
    blocks = [[f"# {_plain(title)}"], []]  # Each heading is followed by a block for its bullets.
    for kind, words in lines:
        if not words or kind == "turn-end":
            continue
        if kind in _HEADINGS:
            blocks += [[f"{_HEADINGS[kind]} {_plain(words)}"], []]
        else:
            blocks[-1].append(f"- {_plain(words)}")
    text = "\n\n".join("\n".join(block) for block in blocks if block)
    return f"{text}\n".encode()
