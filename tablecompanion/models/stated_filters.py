"""Placing a library entry under the game's filters, such as Type, by what its import kept as text."""

import re
from collections.abc import Iterable, Mapping

from tablecompanion.core.model.state import Combatant


class StatedFilters:
    """It knows only the headings and choices that the game's own creatures have."""

    def __init__(self, known: Iterable[Mapping[str, str]]) -> None:
        self._choices: dict[str, dict[str, str]] = {}
        for filters in known:
            for heading, choice in filters.items():
                self._choices.setdefault(heading, {})[choice.casefold()] = choice
        self._labels = {heading.casefold() for heading in self._choices}
        self._patterns = {heading: _any_of(choices) for heading, choices in self._choices.items()}

    def of(self, combatant: Combatant) -> dict[str, str]:
        """One line can serve several headings, as "Large undead" does. A heading's own line is read first."""
        lines = self._lines(combatant)
        found = {}
        for heading, pattern in self._patterns.items():
            if word := pattern.search("|".join([lines.get(heading.casefold(), ""), *lines.values()])):
                found[heading] = self._choices[heading][word[1]]
        return found

    def _lines(self, combatant: Combatant) -> dict[str, str]:
        """A stat block keeps such a line as a feature, and a roster in the note. Brackets hold only subtypes."""
        noted = (line.partition(":")[::2] for line in combatant.note.splitlines())
        pairs = (*noted, *((each.name, each.text) for each in combatant.features))
        return {
            label.casefold(): text.partition("(")[0].casefold()
            for label, text in pairs
            if label.casefold() in self._labels
        }


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    """A plural counts, as in a swarm of beasts."""
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})s?\b")
