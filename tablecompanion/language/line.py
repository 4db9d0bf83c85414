"""A typed line, read word by word. The same reading yields the completions for its last word."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import folded, match, match_added
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Campaign, Encounter

T = TypeVar("T")
LONGEST = 20_000
# Spaces between quotes do not end a word. While a line is being typed, its last quote may still be open.
_WORD = re.compile(r'(?:[^\s"]|"[^"]*(?:"|$))+')
# Straight quotes come first, so that curly ones inside them are passed over.
_CURLY = re.compile(r'"[^"]*"|(?<![^\s=,:])[“„«”]([^"“”„«»]*)[”“»](?![^\s,])')
_LIST_ITEM = re.compile(r'(?:[^,"]|"[^"]*(?:"|$))+')


class Context(Struct, frozen=True):
    games: tuple[str, ...]
    rules: Rules | None
    encounter: Encounter | None
    campaign: Campaign
    starters: tuple[str, ...] = ()


class Completions(Exception):
    """Reading reached the word that is being typed."""

    def __init__(self, words: list[str]) -> None:
        super().__init__()
        self.words = words


class Options(Struct, frozen=True):
    """A command's trailing words, in any order: `name=value` pairs, and bare words that stand for a pair."""

    readers: dict[str, Callable[[str], Any]] = {}
    bare: dict[str, tuple[str, Any]] = {}
    hints: dict[str, Iterable[str]] = {}
    added: set[str] = set()  # Those that came after the first release, whose abbreviations must keep their meaning.


def unquoted(word: str) -> str:
    return word.replace('"', "")


def straightened(text: str) -> str:
    """Curly quotes around a whole word act as straight ones do, since word processors and phones put them in."""
    return _CURLY.sub(lambda found: found[0] if found[1] is None else f'"{found[1]}"', text)


@lru_cache(maxsize=2048)
def typed(name: str) -> str:
    """A name as one word."""
    return f'"{name}"' if re.search("[,=]", name) else name.replace(" ", "")


def refuse_word(word: str) -> None:
    raise Unreadable(f'"{word[:60]}" is one word too many')


def _taken_by(other: Callable[[str], None], word: str, options: Options) -> bool:
    """An option's whole name comes first, then whatever `other` can read, then the start of an option's name."""
    bare = [folded(each) for each in options.bare]
    if folded(word) in bare:
        return False
    try:
        other(word)
    except Unreadable:
        if any(each.startswith(folded(word)) for each in bare):
            return False
        raise
    return True


class Line:
    def __init__(self, text: str, context: Context, completing: bool = False) -> None:
        if len(text) > LONGEST:
            raise Unreadable(f"A command can have {LONGEST:,} characters")
        if text.count('"') % 2 and not completing:
            raise Unreadable("A double quote is not closed")
        self.context = context
        self.completing = completing
        self.words: list[str] = _WORD.findall(text)
        if completing and (not self.words or not text.endswith(self.words[-1])):
            self.words.append("")  # The word that is being typed has no letters yet.

    @property
    def rules(self) -> Rules:
        if self.context.rules is None:
            raise Refusal(f"No encounter is open. Start one with: new {self.context.games[0]}")
        return self.context.rules

    @property
    def encounter(self) -> Encounter:
        return self.context.encounter or Encounter("", self.rules.pack.id, "")

    @cached_property
    def names(self) -> dict[str, str]:
        """A group's name stands for its first member that is in play."""
        everyone = self.encounter.combatants
        in_play_first = sorted((each for each in everyone if each.group), key=lambda each: each.out)
        groups = {each.group: each.id for each in reversed(in_play_first)}  # Reversed, since the last one stays.
        return groups | {each.name: each.id for each in everyone}

    def offer(self, candidates: Iterable[str], after: str = "") -> None:
        """If the next word is the one being typed, stop with what could finish it."""
        if self.completing and len(self.words) == 1:
            rest = folded(unquoted(self.words[0][len(after) :]))
            raise Completions([after + each for each in candidates if folded(unquoted(each)).startswith(rest)])

    def _take(self, what: str) -> str:
        if not self.words:
            raise Unreadable(f"The {what} is missing")
        return self.words.pop(0)

    def text(self, what: str) -> str:
        self.offer(())
        return unquoted(self._take(what))

    def rest(self) -> str:
        if self.completing:
            raise Completions([])
        words, self.words = self.words, []
        return " ".join(map(unquoted, words))

    def pick(self, what: str, choices: Mapping[str, T], added: Collection[str] = ()) -> T:
        self.offer(map(typed, choices))
        return match_added(unquoted(self._take(what)), choices, added, what)

    def named(self, word: str) -> str:
        return match(word, self.names, "combatant")

    def one(self) -> str:
        return self.pick("combatant", self.names)

    def who(self) -> tuple[str, ...]:
        """One combatant, or several with commas between them."""
        next_word = self.words[0] if self.words else ""
        up_to_last_comma = next_word[: next_word.rfind(",") + 1]
        self.offer(map(typed, self.names), after=up_to_last_comma)
        word = self._take("combatant")
        if word.endswith(",") and self.words:
            return tuple(dict.fromkeys((*self._listed(word), *self.who())))
        return self._listed(word)

    def _listed(self, word: str) -> tuple[str, ...]:
        """In a list, a group's name stands for all of its members."""
        everyone = self.encounter.combatants
        groups: dict[str, list[str]] = {}
        for each in everyone:
            if each.group:
                groups.setdefault(each.group, []).append(each.id)
        choices = groups | {each.name: [each.id] for each in everyone}
        ids: list[str] = []
        for item in _LIST_ITEM.findall(word) or [word]:
            ids += match(unquoted(item), choices, "combatant")
        return tuple(dict.fromkeys(ids))

    def options(
        self, options: Options, other: Callable[[str], None] | None = None, also: Iterable[str] = ()
    ) -> dict[str, Any]:
        """Read the rest of the line. A bare word that is exactly no option goes to `other`, if there is one."""
        found: dict[str, Any] = {}
        while self.words:
            key, equals, value = self.words[0].partition("=")
            if equals and '"' not in key:
                name = match_added(key, {each: each for each in options.readers}, options.added, "option")
                self.offer(options.hints.get(name, ()), after=f"{key}=")
                found[name] = options.readers[name](unquoted(value))
            else:
                self.offer([*also, *options.bare, *(f"{each}=" for each in options.readers)])
                word = unquoted(self.words[0])
                if not (other and _taken_by(other, word, options)):
                    name, value = match_added(word, options.bare, options.added, "option")
                    found[name] = value
            self.words.pop(0)
        return found

    def end(self) -> None:
        self.offer(())
        if self.words:
            refuse_word(unquoted(self.words[0]))
