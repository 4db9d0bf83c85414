"""What happened, as data. The log stores these, and `language.narration` puts them into words."""

from tablecompanion.core.model.state import Audience, Mark, Stored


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


class Event(Stored, frozen=True):
    """`who` and the facts are names as they stood, so that later edits do not rewrite the log."""

    kind: str
    who: str = ""
    facts: dict[str, str] = {}
    audience: Audience = "all"
    round: int = 0
    reversal: Reversal | None = None
    aliases: dict[str, str] = {}
    resets: int = 0  # How often its encounter had been reset.
    loss: bool = False  # It warns that a change to the party is being lost.
