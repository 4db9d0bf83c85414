"""A stat block as it is printed. Each format is first put into this shape, so that one reader gives it meaning."""

from typing import Literal

from msgspec import Struct, field

from tablecompanion.core.model.state import Ability
from tablecompanion.exchange.document import Remarks

Section = Literal["Trait", "Action", "Bonus action", "Reaction", "Legendary action", "Mythic action", "Lair action"]

SCORES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}

LABELS = {
    "armor class": "Armor Class",
    "armour class": "Armor Class",
    "ac": "Armor Class",
    "hit points": "Hit Points",
    "hp": "Hit Points",
    "hit dice": "Hit Dice",
    "speed": "Speed",
    "initiative": "Initiative",
    "saving throws": "Saving Throws",
    "saves": "Saving Throws",
    "skills": "Skills",
    "damage vulnerabilities": "Vulnerabilities",
    "damage vulnerability": "Vulnerabilities",
    "vulnerabilities": "Vulnerabilities",
    "damage resistances": "Resistances",
    "damage resistance": "Resistances",
    "resistances": "Resistances",
    "damage immunities": "Immunities",
    "damage immunity": "Immunities",
    "immunities": "Immunities",
    "condition immunities": "Condition Immunities",
    "condition immunity": "Condition Immunities",
    "senses": "Senses",
    "languages": "Languages",
    "gear": "Gear",
    "challenge rating": "Challenge",
    "challenge": "Challenge",
    "cr": "Challenge",
    "xp": "XP",
    "proficiency bonus": "Proficiency Bonus",
}
"""What a line of the heading may be called, and its key in `Block.lines`."""

SECTIONS: dict[str, Section] = {
    "traits": "Trait",
    "special traits": "Trait",
    "special abilities": "Trait",
    "features": "Trait",
    "actions": "Action",
    "bonus actions": "Bonus action",
    "reactions": "Reaction",
    "legendary actions": "Legendary action",
    "mythic actions": "Mythic action",
    "lair actions": "Lair action",
}


class Entry(Struct):
    """A trait or an action. Its name is as printed, with any limit: `Fire Breath (Recharge 5-6)`.

    `figures` holds the roll, damage and healing where the file gives them as data. They win over the text.
    """

    section: Section
    name: str
    text: str
    figures: Ability | None = None


class Block(Struct):
    """`lines` are the heading's, such as `{"Hit Points": "9 (2d8)"}`. `scores` are text too, under `SCORES`' keys."""

    name: str
    lines: dict[str, str] = {}
    scores: dict[str, str] = {}
    entries: list[Entry] = []
    is_player: bool = False
    current_hp: int | None = None
    temporary_hp: int = 0
    level: int = 0
    legendary_uses: int = 0
    initiative_edge: int = 0
    conditions: dict[str, int] = {}
    note: str = ""
    origin: str = ""
    remarks: Remarks = field(default_factory=Remarks)
    """Without the creature's name, which the preview puts before each."""


def modifier(score: int) -> int:
    return (score - 10) // 2
