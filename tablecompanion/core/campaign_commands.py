"""Everything that can be asked of a campaign, beyond its open encounter."""

from dataclasses import dataclass, field

from tablecompanion.core.commands import Command, Who
from tablecompanion.core.pack import Condition
from tablecompanion.core.parcels import Parcel


@dataclass(frozen=True)
class New(Command):
    game: str
    title: str = ""


@dataclass(frozen=True)
class Open(Command):
    encounter: str


@dataclass(frozen=True)
class Rename(Command):
    encounter: str
    title: str


@dataclass(frozen=True)
class Copy(Command):
    encounter: str


@dataclass(frozen=True)
class Reset(Command):
    """Back to how it stood when its fight began."""

    encounter: str


@dataclass(frozen=True)
class Delete(Command):
    encounter: str


@dataclass(frozen=True)
class SetPicture(Command):
    """A portrait for combatants, or with no `who` the curtain's picture. No `data` removes it."""

    who: Who
    data: bytes


@dataclass(frozen=True)
class Keep(Command):
    """Put combatants in the party, or else in the library."""

    who: Who
    in_party: bool


@dataclass(frozen=True)
class Fetch(Command):
    """Add party members or library entries to the open encounter."""

    entries: tuple[str, ...]
    count: int = 1
    mob: bool = False
    secret: bool = False
    arrives: int = 0


@dataclass(frozen=True)
class Forget(Command):
    entries: tuple[str, ...]


@dataclass(frozen=True)
class Receive(Command):
    """Import into the open encounter, the library, or with a `game` a new encounter.

    `doubled` holds the places, among all the parcels' combatants, of those to add even if they are already there.
    """

    parcels: tuple[Parcel, ...]
    game: str = ""
    to_library: bool = False
    join_party: bool = False
    doubled: frozenset[int] = frozenset()


@dataclass(frozen=True)
class SetRule(Command):
    """Add or change a condition of the open encounter's game. With no `condition`, drop the house rule for `key`.

    With no `key` it is new. Any quick label with the id `from_label` becomes it. `pictures` hold its token.
    """

    key: str
    condition: Condition | None
    from_label: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict)
