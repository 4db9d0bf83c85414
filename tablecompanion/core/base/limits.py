"""Bounds that sit well above real play."""

from tablecompanion.core.base.refusal import Unreadable

COMBATANTS = 500
NAME_LENGTH = 60
NOTE_LENGTH = 10_000
NUMBER = 999_999
DICE = 100
DIE_SIDES = 1000
BONUS_DICE = 10
BONUS_SIDES = 20
POOL_DICE = 30
POOL_SIDES = 100
EXPLOSIONS = 10
EDGE = 20
ABILITIES = 200
TURNS = 20
EFFECTS_PER_COMBATANT = 400
TRIGGER_DEPTH = 60
IMPORT_BYTES = 20_000_000
IMPORT_ROWS = 2000
IMPORT_COLUMNS = 200
PIXELS = 60_000_000
TICKS = 2000
GAME_SECONDS = 10 * 365 * 24 * 3600


def within(number: float, what: str, low: float = 0, high: float = NUMBER) -> None:
    if not low <= number <= high:
        raise Unreadable(f"{what} must be from {low:,} to {high:,}, not {number:,}")


def clean_name(text: str, what: str = "A name") -> str:
    name = " ".join(text.split())
    if not name:
        raise Unreadable(f"{what} cannot be empty")
    if len(name) > NAME_LENGTH:
        raise Unreadable(f"{what} can have {NAME_LENGTH} characters; this one has {len(name)}")
    return name


def clean_note(text: str) -> str:
    if len(text) > NOTE_LENGTH:
        raise Unreadable(f"A note can have {NOTE_LENGTH:,} characters; this one has {len(text):,}")
    return text
