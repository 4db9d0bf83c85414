"""Reading another program's JSON. Every field is optional, and one of the wrong type is refused by its path."""

import contextlib
import re
from collections.abc import Iterator
from html.parser import HTMLParser

import msgspec
from msgspec import Struct

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable

_BLOCKS = ("p", "div", "br", "li", "ul", "ol", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN = ("script", "style")


class Node(Struct, frozen=True):
    source: str
    value: object = None
    path: str = ""

    def __bool__(self) -> bool:
        return bool(self.value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and self.value.get(key) is not None

    def __getitem__(self, key: str) -> "Node":
        if self.value and not isinstance(self.value, dict):
            raise self.fault("it should be an object")
        found = self.value.get(key) if isinstance(self.value, dict) else None
        return Node(self.source, found, f"{self.path}.{key}".lstrip("."))

    def __iter__(self) -> Iterator["Node"]:
        """A list's entries, without its nulls."""
        if self.value and not isinstance(self.value, list):
            raise self.fault("it should be a list")
        entries = self.value if isinstance(self.value, list) else []
        return (Node(self.source, each, f"{self.path}[{at}]") for at, each in enumerate(entries) if each is not None)

    def first(self, *keys: str) -> "Node":
        """The field that has had several names."""
        return self[next((key for key in keys if key in self), keys[0])]

    def at(self, index: int) -> "Node":
        """A list's entry, or its first if it has no such one."""
        entries = list(self) or [Node(self.source, None, self.path)]
        return entries[index if 0 <= index < len(entries) else 0]

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.fault("it should be text")
        if self.value is None:
            return ""
        if isinstance(self.value, float) and self.value.is_integer():
            return f"{self.value:.0f}"
        return str(self.value).strip()

    @property
    def plain(self) -> str:
        """Its HTML as plain text."""
        reader = _Words()
        with contextlib.suppress(AssertionError):  # How html.parser gives up on a malformed declaration.
            reader.feed(self.text)
            reader.close()
        lines = (" ".join(line.split()) for line in "".join(reader.found).splitlines())
        return "\n".join(line for line in lines if line)

    @property
    def is_number(self) -> bool:
        return not isinstance(self.value, dict | list) and bool(re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", self.text))

    def fraction(self, default: float = 0) -> float:
        if self.value in (None, ""):
            return default
        if not self.is_number or abs(float(self.text)) > limits.NUMBER:
            raise self.fault(f"it should be a number up to {limits.NUMBER:,}, not {str(self.value)[:40]!r}")
        return float(self.text)

    def number(self, default: int = 0) -> int:
        number = self.fraction(default)
        if number != int(number):
            raise self.fault(f"it should be a whole number, not {number}")
        return int(number)

    def fault(self, cause: str) -> Unreadable:
        where = ", ".join(part for part in (self.source, self.path) if part)
        return Unreadable(f"{where}: {cause}")


def parse_json(source: str, text: str | bytes) -> Node:
    try:
        return Node(source, msgspec.json.decode(text))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(f"{source} cannot be read: {error}") from None


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in _UNSEEN
        if tag == "li":
            self.found.append("\n• ")
        elif tag in _BLOCKS:
            self.found.append("\n")
        elif tag == "td":
            self.found.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag in _BLOCKS:
            self.found.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.found.append(data)


class Remarks(list[str]):
    """What an importer assumed or dropped, each said once."""

    def say(self, remark: str) -> None:
        if remark not in self:
            self.append(remark)

    def note(self, whose: str, *parts: str) -> str:
        text = "\n".join(filter(None, parts))
        if len(text) > limits.NOTE_LENGTH:
            self.say(f"The notes of {whose} are cut at {limits.NOTE_LENGTH:,} characters")
        return text[: limits.NOTE_LENGTH]
