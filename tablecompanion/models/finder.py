"""One search over the party, the library and the game's creatures, for adding to a fight."""

import re
from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.words import folded
from tablecompanion.core.derived.recipes import classes_in, parts_of, recipe_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.designs import Design
from tablecompanion.core.model.fields import as_printed
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Kept, Recipe, Value
from tablecompanion.models.campaign_lists import kept_entries
from tablecompanion.models.entries import Entry
from tablecompanion.models.stated_filters import StatedFilters

SOURCE = "Source"
MOST_FOUND = 400
"""A search narrows a longer list."""

_COUNT = re.compile(r"\s*(?P<before>[0-9]{1,3})x?\s+(?P<after_it>.+)|(?P<before_it>.+)\s[x×]?(?P<after>[0-9]{1,3})\s*")


class _Row(Struct, frozen=True):
    """`name` and `words` are folded once, so that a key costs only the comparisons."""

    entry: Entry
    name: str
    words: str
    filters: dict[str, str]
    plain_name: str = ""
    rating: tuple[float, ...] = ()
    is_bare: bool = False  # A library entry that has no abilities.


def _row(entry: Entry, filters: dict[str, str], words: list[str]) -> _Row:
    return _Row(entry, folded(entry.name), "|".join(map(folded, (entry.name, entry.group, *words))), filters)


def _is_plain_class(rules: Rules, kept: Kept) -> bool:
    """An import also leaves each class in the library at each tier. Here the class itself stands for those."""
    build = kept.combatant.build
    design = rules.designs.get(build.recipe.design) if build else None
    return design is not None and kept.combatant.alias == design.name and kept.combatant.name != design.name


def found_as(campaign: Campaign, rules: Rules, key: str) -> tuple[str, int]:
    """The entry that stands here for one of the library's, and its tier."""
    kept = campaign.library[key]
    recipe = recipe_of(rules.pack, kept.combatant)
    return recipe.design if _is_plain_class(rules, kept) else key, recipe.tier


def _value_filters(pack: Pack, values: Mapping[str, Value]) -> dict[str, str]:
    given = (key for key in pack.filter_by if values.get(key) is not None)
    return {pack.values[key].name: as_printed(pack.values[key], values[key]) for key in given}


def _rating(pack: Pack, values: Mapping[str, Value]) -> tuple[float, ...]:
    return tuple(number for key in pack.filter_by if isinstance(number := values.get(key), int | float))


def _design_filters(design: Design | None) -> dict[str, str]:
    if design is None:
        return {}
    if design.filters or not design.role:
        return design.filters
    return {"Role": design.role}


def _about(numbers: dict[str, str], words: list[str]) -> str:
    return " · ".join(filter(None, (*(f"{name} {value}" for name, value in numbers.items()), *words)))


def _class_row(rules: Rules, key: str, design: Design) -> _Row:
    numbers = _value_filters(rules.pack, design.at(1).values)
    words = [design.role, *(part.name for part in parts_of(rules.designs, Recipe(key)))]
    entry = Entry(key, design.title or design.name, design.source[:22], (_about(numbers, words), design.text))
    filters = {SOURCE: design.source or rules.pack.name} | numbers | _design_filters(design)
    row = _row(entry, filters, [*words, design.text, design.plain_name])
    return replace(row, plain_name=folded(design.plain_name), rating=_rating(rules.pack, design.at(1).values))


def _library_row(rules: Rules, key: str, kept: Combatant, stated: StatedFilters) -> _Row:
    numbers = _value_filters(rules.pack, kept.values)
    design = rules.designs.get(kept.build.recipe.design) if kept.build else None
    words = [kept.build.words if kept.build else "", *(each.name for each in kept.attacks)]
    entry = Entry(key, kept.name, "library", (_about(numbers, words) or rules.pack.kinds[kept.kind].name,))
    filters = {SOURCE: "Library"} | numbers | (_design_filters(design) or stated.of(kept))
    row = _row(entry, filters, [*words, kept.note[:200], *(each.name for each in kept.features)])
    return replace(row, rating=_rating(rules.pack, kept.values), is_bare=not kept.attacks)


def _likeliest_first(library: list[_Row], classes: list[_Row]) -> list[_Row]:
    """The order of equal matches: a name of one word before its variants, the GM's own, and then the lower rating.

    An entry with no abilities comes last if the game has a creature of its name, which is ready to play.
    """
    shipped = {name for row in classes for name in (row.name, row.plain_name)}
    own = {row.entry.id for row in library}

    def place(row: _Row) -> tuple[bool, bool, bool, tuple[float, ...]]:
        is_variant = not row.plain_name and re.search(r"\w[\s,-]+\w", row.entry.name) is not None
        return row.is_bare and row.name in shipped, is_variant, row.entry.id not in own, row.rating

    return sorted([*library, *classes], key=place)


def _in_order(choice: str) -> tuple[int, Fraction, str]:
    """Numbers by their size, and then words."""
    if re.fullmatch(r"[0-9]{1,9}(/[1-9][0-9]{0,3})?", choice):
        return 0, Fraction(choice), ""
    return 1, Fraction(), choice.casefold()


class Finder:
    """Party members who are already in the encounter are left out."""

    def __init__(self, campaign: Campaign, rules: Rules, encounter: Encounter) -> None:
        pack = rules.pack
        here = {each.member for each in (*encounter.combatants, *encounter.reserves)}
        absent = {key: each for key, each in campaign.party.items() if key not in here}
        party = [
            _row(Entry(each.id, each.name, "party", each.paragraphs), {SOURCE: "Party"}, list(each.paragraphs))
            for each in kept_entries(absent, rules)
        ]
        stated = StatedFilters(each.filters for each in rules.designs.values())
        library = [
            _library_row(rules, key, each.combatant, stated)
            for key, each in campaign.library.items()
            if each.game == pack.id and each.combatant.kind in pack.kinds and not _is_plain_class(rules, each)
        ]
        library.sort(key=lambda each: each.name)
        classes = sorted(classes_in(rules.designs).items(), key=lambda each: (not each[1].source, each[1].name))
        shipped = [_class_row(rules, key, design) for key, design in classes]
        self.rows = [*party, *library, *shipped]
        self._ranked = [*party, *_likeliest_first(library, shipped)]  # Once, so that a key costs no sorting.

    def filters(self) -> dict[str, list[str]]:
        """Under each heading, what can be chosen. A heading with one choice narrows nothing."""
        found: dict[str, set[str]] = {}
        for row in self.rows:
            for heading, choice in row.filters.items():
                found.setdefault(heading, set()).add(choice)
        return {heading: sorted(choices, key=_in_order) for heading, choices in found.items() if len(choices) > 1}

    def count_in(self, typed: str) -> tuple[str, int | None]:
        """A number before or after the words is how many to add, unless it is part of someone's name."""
        parts, whole = _COUNT.fullmatch(typed), folded(typed)
        if parts is None or any(whole in row.name for row in self.rows):
            return typed, None
        count = int(parts["before"] or parts["after"])
        return parts["after_it"] or parts["before_it"], max(1, min(limits.COMBATANTS, count))

    def search(self, query: str, chosen: Mapping[str, str], most: int | None = None) -> list[Entry]:
        """Names that start with the query come first, then names that hold its words, then any other match."""
        words = [folded(word) for word in query.split()]
        rows = self._ranked if words else self.rows
        for heading, choice in chosen.items():
            rows = [row for row in rows if row.filters.get(heading) == choice]
        for word in words:
            rows = [row for row in rows if word in row.words]
        if not words:
            return [row.entry for row in rows[:most]]
        named = rows
        for word in words:
            named = [row for row in named if word in row.name]
        starting = [row for row in named if row.name.startswith(words[0])]
        whole = "".join(words)
        exact = [row for row in rows if row.name == whole or row.plain_name == whole]
        best = (*exact, *starting[:most], *named[:most], *rows[:most])
        return list({row.entry.id: row.entry for row in best}.values())[:most]
