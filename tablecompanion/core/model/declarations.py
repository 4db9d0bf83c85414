"""How the keys of a pack are declared. The checks, the summaries, the editor and the reference all read this.

A key is a field of a `Record`:

- Its type says what TOML it takes. A `Key` in the type says what it names, or how its text is read.
- The docstring under it gives its meaning and ends with an example. `packaging/pack_reference.py` reads those from
  the source, so they cost a launch nothing.

Use the aliases below where one fits: each new `Annotated` adds to the launch.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Literal, Protocol, Self, get_type_hints

from msgspec import Struct

from tablecompanion.core.base.formula import Formula

Referent = Literal[
    "value",
    "kind",
    "track",
    "condition",
    "category",
    "origin",
    "damage type",
    "damage option",
    "action",
    "table",
    "roll",
    "procedure",
    "slot",
    "cost",
]
Content = Literal[
    "formula", "number or formula", "sentence", "dice", "bonus dice", "end", "duration", "roll tags", "action tags"
]
First = Literal["value", "defence", "condition", "damage type", "table", "check"]


class Key(Struct, frozen=True, kw_only=True, eq=False):
    """What the app must know about a key, beyond its type."""

    names: Referent | None = None
    """The key holds the id of one of these, or a list of ids, or a table by id."""
    holds: Content | None = None
    """How its text is read."""
    choices: dict[str, str] = {}
    """What the editor offers for it, each with its label."""
    only_on: tuple[str, ...] = ()
    """It is used only while its record's `on` is one of these."""
    heading: str = ""
    """For a list of rules: what the editor calls them here, in place of their own heading."""


_PLAIN = Key()
_ENDS = {
    "": "It is cleared",
    "end:bearer": "End of the bearer's next turn",
    "start:bearer": "Start of the bearer's next turn",
    "end:source": "End of the source's next turn",
    "start:source": "Start of the source's next turn",
    "turn": "End of this turn",
    "round": "End of this round",
    "scene": "End of the scene",
    "2rounds": "2 rounds",
    "3rounds": "3 rounds",
    "5rounds": "5 rounds",
    "10rounds": "10 rounds",
    "10minutes": "10 minutes",
    "1hour": "1 hour",
    "8hours": "8 hours",
    "1day": "1 day",
}

FormulaText = Annotated[str, Key(holds="formula")]
Amount = Annotated[Formula, Key(holds="number or formula")]
OptionalAmount = Annotated[Formula | None, Key(holds="number or formula")]
Sentence = Annotated[str, Key(holds="sentence")]
DiceText = Annotated[str, Key(holds="dice")]
EndText = Annotated[str, Key(holds="end", choices=_ENDS)]
ActionTags = Annotated[tuple[str, ...], Key(holds="action tags")]

ActionIds = Annotated[tuple[str, ...], Key(names="action")]
ConditionId = Annotated[str, Key(names="condition")]
ConditionIds = Annotated[tuple[str, ...], Key(names="condition")]
DamageTypeId = Annotated[str, Key(names="damage type")]
KindIds = Annotated[tuple[str, ...], Key(names="kind")]
OriginId = Annotated[str, Key(names="origin")]
RollId = Annotated[str, Key(names="roll")]
ValueId = Annotated[str, Key(names="value")]
ValueIds = Annotated[tuple[str, ...], Key(names="value")]


class Terms(Protocol):
    """One game's words, as a rule needs them to describe itself or to start from something valid."""

    @property
    def own_id(self) -> str:
        """The condition to which the rule belongs."""

    def name(self, what: Referent, key: str) -> str:
        """What the game calls something, or "" if it has no such thing."""

    def conditions(self, keys: Iterable[str]) -> str:
        """For example "Prone and Slowed"."""

    def any_of(self, tags: Iterable[str]) -> str:
        """Actions, rolls or phases, as in "Boost or Hide"."""

    def edge(self, amount: Formula) -> str:
        """For example "+1 advantage"."""

    def first(self, what: First) -> str:
        """The id of the game's first such thing, or "" if it has none."""


class Record(Struct, frozen=True):
    """A table in a pack."""

    # These two have no annotation, as msgspec would evaluate it for every subclass during the launch.
    heading = ""
    """What the condition editor calls it. The editor can add only records that have a heading."""
    form = dict[str, str]()
    """The keys that the editor shows, in order, with their labels. It keeps the others as they are."""

    @classmethod
    def starter(cls, terms: Terms) -> Self:
        """A valid record for the editor to start from."""
        return cls()


class Spec(Record, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


@cache
def _keys_of(kind: type) -> dict[str, Key]:
    if not issubclass(kind, Record):
        return {}
    hints = get_type_hints(kind, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}


def key_of(kind: type, field: str) -> Key:
    return _keys_of(kind).get(field, _PLAIN)


def referent(kind: type, field: str) -> str:
    """What a record's field names, such as "condition", if it names anything."""
    return key_of(kind, field).names or ""


def walk(node: object, path: str) -> Iterator[tuple[str, Struct, str, object]]:
    """Every field of every record: its path, its record, its name and its value."""
    if isinstance(node, Struct):
        for name in node.__struct_fields__:
            value = getattr(node, name)
            inner_path = f"{path}.{name}"
            yield inner_path.removeprefix("."), node, name, value
            yield from walk(value, inner_path)
    elif isinstance(node, dict):
        for key, child in node.items():
            yield from walk(child, f"{path}.{key}")
    elif isinstance(node, tuple):
        for index, child in enumerate(node):
            yield from walk(child, f"{path}[{index}]")
