"""A condition's rules in a few words, for a house rule that is given no text of its own.

Each kind of rule writes its own sentences. This supplies the game's words for them.
"""

from collections.abc import Iterable, Mapping
from typing import Protocol

from tablecompanion.core.base.formula import Formula
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.derived.odds import edge_words
from tablecompanion.core.model.condition_rules import Condition, signed
from tablecompanion.core.model.declarations import First, Referent
from tablecompanion.core.model.pack import Pack


class _Named(Protocol):
    @property
    def name(self) -> str: ...


class PackTerms:
    """The `Terms` of one pack."""

    def __init__(self, pack: Pack, own_id: str = "") -> None:
        self.pack = pack
        self.own_id = own_id

    def entry(self, what: Referent, key: str) -> _Named | None:
        """The pack's entry for an id, if things of that sort have names of their own."""
        pack = self.pack
        tables: dict[Referent, Mapping[str, _Named]] = {
            "value": pack.values,
            "kind": pack.kinds,
            "condition": pack.conditions,
            "category": pack.categories,
            "damage option": pack.damage.options,
            "action": pack.actions,
            "table": pack.tables,
            "roll": pack.rolls,
        }
        return tables.get(what, {}).get(key)

    def name(self, what: Referent, key: str) -> str:
        entry = self.entry(what, key)
        return entry.name if entry else ""

    def conditions(self, keys: Iterable[str]) -> str:
        # A new condition is not in the pack yet, and its own rules can name it.
        return listed(self.name("condition", key) or "this" for key in keys)

    def any_of(self, tags: Iterable[str]) -> str:
        tables = (self.pack.phases, self.pack.rolls, self.pack.actions)
        names = {key: each.name for table in tables for key, each in table.items()}
        return listed((names.get(tag, tag) for tag in tags), "or")

    def edge(self, amount: Formula) -> str:
        if isinstance(amount, str):
            return f"{signed(amount)} {self.pack.dice.edge_up}"
        return f"+{edge_words(int(amount), self.pack.dice)}"

    def first(self, what: First) -> str:
        pack = self.pack
        ids: dict[First, Iterable[str]] = {
            "value": pack.values,
            "defence": pack.defences,
            "condition": pack.conditions,
            "damage type": pack.damage.types,
            "table": pack.tables,
            "check": [key for key, roll in pack.rolls.items() if not roll.attack],
        }
        return next(iter(ids[what]), "")


def summary(pack: Pack, key: str, spec: Condition) -> str:
    sentences = spec.sentences(PackTerms(pack, key))
    return " ".join(f"{capital(each)}." for each in sentences if each)
