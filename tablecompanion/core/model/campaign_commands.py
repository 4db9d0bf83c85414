"""Everything that can be asked of a campaign, beyond its open encounter."""

from tablecompanion.core.model.commands import Command, Who
from tablecompanion.core.model.imports import Parcel
from tablecompanion.core.model.pack import Condition


class New(Command, frozen=True):
    game: str
    title: str = ""


class Open(Command, frozen=True):
    encounter: str


class MoveOn(Command, frozen=True):
    """Go on to an `encounter`, or else to a new one. The players' side joins the party, and the party comes along."""

    encounter: str = ""


class Rename(Command, frozen=True):
    encounter: str
    title: str


class Copy(Command, frozen=True):
    encounter: str


class Reset(Command, frozen=True):
    """Back to how it stood when its fight began."""

    encounter: str


class Delete(Command, frozen=True):
    encounter: str


class SetPicture(Command, frozen=True):
    """A portrait for combatants, or with no `who` the curtain's picture. No `data` removes it."""

    who: Who
    data: bytes


class ShowPicture(Command, frozen=True):
    """Put a picture on the player display, in place of anyone's statistics. No `data` takes it off."""

    data: bytes


class Keep(Command, frozen=True):
    """Put combatants in the party, or else in the library."""

    who: Who
    in_party: bool


class Fetch(Command, frozen=True):
    """Add party members, library entries or classes to the open encounter, or if `to_library` to the library.

    A `tier`, `templates` or `options` rebuild what is added, and a `name` replaces its own.
    """

    entries: tuple[str, ...]
    count: int = 1
    mob: bool = False
    secret: bool = False
    arrives: int = 0
    tier: int | None = None
    templates: tuple[str, ...] | None = None
    options: tuple[str, ...] | None = None
    name: str = ""
    to_library: bool = False
    rolled: bool = False


class Forget(Command, frozen=True):
    entries: tuple[str, ...]


class Receive(Command, frozen=True):
    """Import into the open encounter, the library, or with a `game` a new encounter.

    `doubled` holds the places, among all the parcels' combatants, of those to add even if they are already there.
    """

    parcels: tuple[Parcel, ...]
    game: str = ""
    to_library: bool = False
    join_party: bool = False
    doubled: frozenset[int] = frozenset()


class SetRule(Command, frozen=True):
    """Add or change a condition of a `game`, by default the open one. With no `condition`, drop the rule for `key`.

    With no `key` it is new. Any quick label with the id `from_label` becomes it. `pictures` hold its token.
    """

    key: str
    condition: Condition | None
    from_label: str = ""
    pictures: dict[str, bytes] = {}
    game: str = ""
