"""The closed set of things that a trigger, an action or a prompt's outcome can do.

Open prompts store these, so their tags and fields are part of the campaign format.
"""

from typing import Literal

from msgspec import Struct

from tablecompanion.core.base.formula import Formula

Whom = Literal["self", "target"]


class _Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    on: Whom = "self"
    when: str = ""


class Apply(_Effect, frozen=True, tag="apply"):
    """`until` is an end such as `scene` or `end:bearer`; `turns` makes it the Nth next turn, or N of a span."""

    condition: str
    count: Formula = 1
    until: str = ""
    turns: Formula = 1
    origin: str = ""
    note: str = ""
    active: bool = False  # Past the pending box, in a game that has one.


class Clear(_Effect, frozen=True, tag="clear"):
    """End the named conditions, or all that have a tag or an origin. A `count` removes only that many."""

    conditions: tuple[str, ...] = ()
    tagged: str = ""
    origin: str = ""
    count: Formula | None = None
    shared: bool = False  # Only where it is mutual with the other party.
    caused: bool = False  # On whoever has it from this combatant, in place of on this combatant.


class Adjust(_Effect, frozen=True, tag="adjust"):
    """Set a number `to` a formula, or a choice to a `word`."""

    value: str
    to: Formula = 0
    silent: bool = False
    word: str = ""


class Harm(Struct, frozen=True, forbid_unknown_fields=True):
    """One type of damage. `dice` are rolled at a prompt, and `amount` is added to them."""

    type: str = ""
    amount: Formula = 0
    dice: str = ""


class Hurt(_Effect, frozen=True, tag="damage"):
    parts: tuple[Harm, ...]
    options: tuple[str, ...] = ()
    at_least: Formula = 0
    marks: bool = True
    critical: bool = False


class Restore(_Effect, frozen=True, tag="heal"):
    amount: Formula


class Defeat(_Effect, frozen=True, tag="defeat"):
    because: str = ""


class Remind(_Effect, frozen=True, tag="remind"):
    """Something that only the table can settle."""

    text: str


class Say(_Effect, frozen=True, tag="say"):
    text: str


class Consult(_Effect, frozen=True, tag="table"):
    """Roll on, or choose from, one of the pack's tables. `pick` takes a row at once."""

    table: str
    pick: str = ""


class Test(_Effect, frozen=True, tag="roll"):
    """One of the pack's attacks or checks. `versus` makes it a contest against that roll of the target's."""

    roll: str
    title: str = ""
    versus: str = ""
    success: "tuple[Effect, ...]" = ()
    failure: "tuple[Effect, ...]" = ()
    against: Formula | None = None


class Option(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    label: str
    effects: "tuple[Effect, ...]" = ()


class Choose(_Effect, frozen=True, tag="choose"):
    title: str
    options: tuple[Option, ...]


class RunProcedure(_Effect, frozen=True, tag="step"):
    """A procedure of the game's or the core's, by its permanent name."""

    name: str
    words: tuple[str, ...] = ()


Effect = Apply | Clear | Adjust | Hurt | Restore | Defeat | Remind | Say | Consult | Test | Choose | RunProcedure
