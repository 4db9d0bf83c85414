"""Matching what people type, and small pieces of English."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from tablecompanion.core.base.refusal import Ambiguous, Unreadable

T = TypeVar("T")
MOST_CHOICES = 60
LISTED = 8


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """The form in which names are compared.

    >>> folded("Lock On") == folded("lock-on")
    True
    """
    return re.sub(r"[\s_-]", "", text).casefold().replace("’", "'") or text


@lru_cache(maxsize=4096)
def _unquoted(text: str) -> str:
    """A nickname's curly quotes need not be typed."""
    return re.sub("[“”]", "", folded(text)) or text


def match(word: str, choices: Mapping[str, T], what: str) -> T:
    """The choice that a word names: an exact match wins, then a unique prefix."""
    key = _unquoted(word)
    starts = {name: choice for name, choice in choices.items() if key and _unquoted(name).startswith(key)}
    for simplified in (folded, _unquoted):
        for name, choice in starts.items():
            if simplified(name) == simplified(word):
                return choice
    if starts:
        first = next(iter(starts.values()))
        if all(choice == first for choice in starts.values()):  # One choice may have several names.
            return first
        raise Ambiguous(f'"{word}" could be {listed(list(starts)[:LISTED], "or")}')
    raise Unreadable(f'No {what} is called "{word[:60]}"{suggestion(word, choices)}')


def match_added(word: str, choices: Mapping[str, T], added: Collection[str], what: str) -> T:
    """Like `match`, but the `added` choices give way to the rest, so that older abbreviations keep their meaning."""
    if not added:
        return match(word, choices, what)
    older = {name: choice for name, choice in choices.items() if name not in added}
    if any(_unquoted(name).startswith(_unquoted(word)) for name in older) and folded(word) not in map(folded, added):
        return match(word, older, what)
    return match(word, choices, what)


def suggestion(word: str, names: Iterable[str]) -> str:
    import difflib  # A launch does not wait for it.

    by_key = {folded(name): name for name in names}
    if near := difflib.get_close_matches(folded(word)[:60], by_key, n=3, cutoff=0.55):
        return f". Did you mean {listed([by_key[key] for key in near], 'or')}?"
    if 0 < len(by_key) <= LISTED:
        return f". Choose from {listed(by_key.values(), 'or')}"
    return ""


def with_choices(word: str, names: Iterable[str]) -> str:
    """Like `suggestion`. Unless the word is only misspelt, it goes on to list all that could have been written."""
    import difflib

    choices = list(names)
    near, is_a_slip = suggestion(word, choices), difflib.get_close_matches(word[:60], choices, n=1, cutoff=0.8)
    if is_a_slip or not choices or len(choices) > MOST_CHOICES or near.startswith(". Choose"):
        return near
    return f"{near or '.'} Choose from {listed(choices, 'or')}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
