"""Foundry's descriptions as plain text. They hold links and placeholders, which Foundry fills in as it shows them."""

import re
from collections.abc import Callable

from tablecompanion.exchange.document import Node

_PLACEHOLDER = re.compile(r"\[\[([^\[\]]{1,300})\]\](?:\{([^{}]{1,200})\})?")
_LINK = re.compile(r"[@&]\w{1,20}\[([^\[\]]{1,300})\](?:\{([^{}]{1,200})\})?")
_SECRET = re.compile(r"<section[^<>]{0,80}class=.secret")
_LONGEST = 50_000


def described(description: Node, fill: Callable[[list[str]], str] | None = None) -> str:
    """`fill` is given the words of each placeholder, and returns "" for one that it does not know."""

    def placeholder(found: re.Match[str]) -> str:
        words = found[1].split()
        filled = fill(words) if fill and words else ""
        return filled or found[2] or " ".join(words[1:]).partition("#")[0] or found[1]

    def link(found: re.Match[str]) -> str:
        return found[2] or found[1].partition(" apply=")[0].rpartition("=")[2]

    text = Node(description.source, description.text[:_LONGEST]).plain
    return _LINK.sub(link, _PLACEHOLDER.sub(placeholder, text))


def for_the_gm(description: Node) -> Node:
    """Older monsters keep their rules in a secret section, and then retell them for the players without numbers."""
    if _SECRET.match(description.text):
        return Node(description.source, description.text.partition("</section>")[0], description.path)
    return description
