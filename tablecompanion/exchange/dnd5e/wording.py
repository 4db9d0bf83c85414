"""The words and marks that stat blocks share.

Every repeat in this package's patterns has a bound, or cannot start again inside itself, so long text stays quick.
"""

import html
import re
import unicodedata

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: at for at, word in enumerate(_NUMBER_WORDS, 1)} | {"a": 1, "an": 1, "once": 1, "twice": 2}

COUNT = rf"(?:{'|'.join(_NUMBER_WORDS)}|an?|[0-9]{{1,3}})"
DICE = r"[0-9]{0,3}d[0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,4}"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
SCORE = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_UNSEEN = "\u00ad\u200b\u200e\u200f\ufeff"
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys(_DASHES, "-") | dict.fromkeys(_UNSEEN, "") | {"\u2018": "'", "\u2019": "'", "\u2044": "/"}
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{1,500}\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
_TAG = re.compile(r"</?(?:p|br|hr|b|i|em|strong|span|div|u)\b[^<>]{0,200}>", re.IGNORECASE)
_EMPHASIS = re.compile(r"[*`]|(?<![^\W_])_|_(?![^\W_])")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z0-9(])")
_MATTERS = re.compile(
    rf"[0-9]d[0-9]|\bDC\b|[+-][0-9]|\b(?:damage|(?:dis)?advantage|hit points?|AC|sav(?:es?|ing)|until|ends?"
    rf"|exhaustion|speed|resistance|immun\w+|bonus|penalty|dies"
    rf"|attack rolls?|critical|cursed?|casts?|recharges?|{CONDITION})\b",
    re.IGNORECASE,
)


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def plain(text: str) -> str:
    """On one line, with a keyboard's dashes and quotes, and without ligatures."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)
    return " ".join(text.split())


def without_markup(text: str) -> str:
    """Without Markdown's emphasis and links, or the HTML that is found among them."""
    text = _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", text))
    return html.unescape(_EMPHASIS.sub("", _TAG.sub(" ", text)))


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text) if each]


def count_of(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS[word.casefold()]


def matters(text: str) -> bool:
    """Whether it might change a number or a condition, so that leaving it as text deserves a remark."""
    return bool(_MATTERS.search(text))


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:60]}…”"
