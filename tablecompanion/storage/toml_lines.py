"""Finding the line of a key in TOML that is known to be valid. The TOML libraries keep no positions."""

import re
from collections import Counter
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""(?P<skipped>\#[^\n]*|[ \t\r]+)|\"\"\".*?\"\"\"|'''.*?'''|"(?:\\.|[^"\\])*"|'[^']*'|[\w+:-]+|.""", re.DOTALL
)
Tokens = Iterator[tuple[str, int]]


def _tokens(text: str) -> Tokens:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found["skipped"]:
            yield found[0], line
        line += found[0].count("\n")


def _lines(text: str) -> dict[str, int]:
    """By path, as in `.rolls.attack.degrees[1].when`."""
    lines: dict[str, int] = {}
    items: Counter[str] = Counter()
    within: list[tuple[str, str]] = []  # Each bracket that is open, with the path of what it holds.
    table = path = ""
    expects_key, tokens = True, _tokens(text)
    for token, line in tokens:
        in_a_list = bool(within) and within[-1][0] == "["
        if token == "[" and expects_key and not within:
            table = _heading(tokens, items)
            lines.setdefault(table, line)
            path = table
        elif token in ("]", "}"):
            within, expects_key = within[:-1], False
        elif token == "\n" and not within:
            path, expects_key = table, True
        elif token == "," and in_a_list:
            items[within[-1][1]] += 1
        elif token == ",":
            path, expects_key = within[-1][1], True
        elif token in ("[", "{"):
            if in_a_list:
                path = f"{within[-1][1]}[{items[within[-1][1]]}]"
                lines.setdefault(path, line)
            within.append((token, path))
            expects_key = token == "{"
        elif token == "=":
            expects_key = False
        elif expects_key and token not in (".", "\n"):
            path = f"{path}.{_bare(token)}"
            lines.setdefault(path, line)
    return lines


def _bare(key: str) -> str:
    return key.strip("\"'")


def _heading(tokens: Tokens, items: Counter[str]) -> str:
    """The path of a `[table]` or of the next `[[item]]` of a list, whose first bracket has been read."""
    words = []
    for token, _ in tokens:
        if token == "\n":
            break
        words.append(token)
    path = ""
    for key in (word for word in words if word not in ("[", "]", ".")):
        if items[path]:
            path += f"[{items[path] - 1}]"
        path += f".{_bare(key)}"
    if words[0] == "[":
        items[path] += 1
        path += f"[{items[path] - 1}]"
    return path


def line_of(text: str, path: str) -> int:
    """That of the nearest table around it, if the key itself is not written. With none, 0."""
    lines, path = _lines(text), f".{path}"
    while path and path not in lines:
        path = path[: max(path.rfind("."), path.rfind("["))]
    return lines.get(path, 0)
