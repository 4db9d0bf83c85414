"""A line of the log. `language.narration` puts it into words."""

from tablecompanion.core.model.event_parts import LOSSES, EventKind
from tablecompanion.core.model.happenings import AnyHappening, PartyNotice
from tablecompanion.core.model.state import Audience, Mark, Stored
from tablecompanion.core.model.story import Credit


class Reversal(Stored, frozen=True):
    """What one event did to one combatant, so that it can be taken back alone."""

    id: str
    who: str
    what: str
    shifts: dict[str, float] = {}
    gained: tuple[Mark, ...] = ()
    lost: tuple[Mark, ...] = ()
    defeated: bool = False
    prompts: dict[str, str] = {}
    credit: Credit | None = None


class Event(Stored, frozen=True):
    """`who` is a name as it stood, so that later edits do not rewrite the log.

    The rules give only the `happening`. The session adds its wording as `facts`, the pieces that fill the sentence for
    its `kind`, so a line always reads as it first did. A line from the first release has the wording alone.
    """

    kind: EventKind
    who: str = ""
    facts: dict[str, str] = {}
    audience: Audience = "all"
    round: int = 0
    reversal: Reversal | None = None
    aliases: dict[str, str] = {}
    resets: int = 0  # How often its encounter had been reset.
    happening: AnyHappening | None = None

    def is_any(self, *kinds: EventKind) -> bool:
        return self.kind in kinds

    @property
    def loss(self) -> bool:
        """Whether it warns that the party loses a change."""
        return isinstance(self.happening, PartyNotice) and self.happening.reason in LOSSES
