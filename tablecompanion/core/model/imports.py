"""What an imported file holds, in the app's own terms. Importers make these, and `core.campaign` takes them in."""

from msgspec import Struct

from tablecompanion.core.model.designs import Design
from tablecompanion.core.model.state import Ability, Counter, Encounter, Feature, Recipe, Value

ON_CALL = -1
"""As `arrives`: a reinforcement that waits until the GM calls it."""
UNDECIDED = ":undecided"
"""As a column's meaning: the GM has yet to say which of two things it holds."""


class Arrival(Struct, frozen=True):
    """One combatant, or `count` of the same. Whatever is left out takes the pack's default.

    `values` and `conditions` use the pack's ids; `labels` are conditions that the pack lacks. `origin` identifies the
    character across exports, so that importing it again can update it. `unknown` lists values that the file could
    not give and that the GM should fill in. `secret_marks` are those of the conditions and labels that are secret.
    `stated` names the fields that a roster's row gives outright, and which therefore replace those of a namesake.
    """

    name: str
    kind: str = ""
    side: str = ""
    count: int = 1
    values: dict[str, Value] = {}
    conditions: dict[str, int] = {}
    labels: tuple[str, ...] = ()
    attacks: tuple[Ability, ...] = ()
    features: tuple[Feature, ...] = ()
    counters: tuple[Counter, ...] = ()
    note: str = ""
    group: str = ""
    secret: bool = False
    alias: str = ""
    secret_marks: tuple[str, ...] = ()
    out: bool = False
    arrives: int = 0
    origin: str = ""
    unknown: tuple[str, ...] = ()
    stated: tuple[str, ...] = ()
    recipe: Recipe | None = None  # What its numbers already include.
    noted: tuple[tuple[str, str], ...] = ()  # Conditions, each with its note.
    carries: "tuple[Arrival, ...]" = ()


class Column(Struct, frozen=True):
    """A roster's column, and the id of what it is read as: one of `Parcel.meanings`.

    `could_be` has the meanings of a heading that has more than one. It is `UNDECIDED` until the GM picks.
    """

    heading: str
    meaning: str
    example: str = ""
    could_be: tuple[str, ...] = ()


class Parcel(Struct, frozen=True):
    """`remarks` say all that was dropped, assumed or not understood.

    `shelved` is for the library, never the encounter. `catalogue` is what later imports need to know, such as frames:
    the campaign keeps it for them without reading it. A roster has `columns`, which the GM can correct, and `faults`:
    the rows that cannot be read as the columns now stand. A parcel with faults is previewed and cannot be imported.
    """

    source: str
    description: str
    arrivals: tuple[Arrival, ...] = ()
    remarks: tuple[str, ...] = ()
    title: str = ""
    note: str = ""
    shelved: tuple[Arrival, ...] = ()
    catalogue: dict[str, str] = {}
    columns: tuple[Column, ...] = ()
    meanings: dict[str, str] = {}
    faults: tuple[str, ...] = ()
    encounter: Encounter | None = None
    pictures: dict[str, bytes] = {}
    designs: dict[str, Design] = {}
    encoding: str = ""  # How a roster's text was decoded, unless it is plain ASCII.
