"""Improved Initiative: a backup of its libraries, or stat blocks copied from its editor."""

import re

from tablecompanion.core.base.words import counted
from tablecompanion.exchange.dnd5e import titles
from tablecompanion.exchange.dnd5e.block import SCORES, Block, Entry, Section, modifier
from tablecompanion.exchange.dnd5e.wording import without_markup
from tablecompanion.exchange.document import Node, parse_json

_CREATURES, _CHARACTERS, _OLD_CHARACTERS = "Creatures", "PersistentCharacters", "PlayerCharacters"
_NOT_READ = {"SavedEncounters": "saved encounter", "Spells": "spell"}
_LISTS = {
    "Speed": "Speed",
    "Senses": "Senses",
    "Languages": "Languages",
    "DamageVulnerabilities": "Vulnerabilities",
    "DamageResistances": "Resistances",
    "DamageImmunities": "Immunities",
    "ConditionImmunities": "Condition Immunities",
}
_SECTIONS: dict[str, Section] = {
    "Traits": "Trait",
    "Actions": "Action",
    "BonusActions": "Bonus action",
    "Reactions": "Reaction",
    "LegendaryActions": "Legendary action",
    "MythicActions": "Mythic action",
}
_EDGES = {"advantage": 1, "disadvantage": -1}


def _shelves(document: Node) -> dict[str, list[str]]:
    """A backup keeps each record under `Library.id`. Older ones put the app's name before that."""
    found: dict[str, list[str]] = {}
    if isinstance(document.value, dict):
        for key in document.value:
            library, dot, _ = key.removeprefix("ImprovedInitiative.").partition(".")
            if dot and library in (_CREATURES, _CHARACTERS, _OLD_CHARACTERS, *_NOT_READ):
                found.setdefault(library, []).append(key)
    return found


def _is_record(node: Node) -> bool:
    return "StatBlock" in node or ("Name" in node and node["HP"].is_object and "Value" in node["HP"])


def is_backup(document: Node) -> bool:
    keys = document.value if isinstance(document.value, dict) else {}
    return bool(_shelves(document)) or any(key.startswith("ImprovedInitiative.") for key in keys)


def records_in(document: Node) -> list[Node]:
    if document.is_list:
        return list(document) if _is_record(document.at(0)) else []
    if _is_record(document):
        return [document]
    shelves = _shelves(document)
    # The app moves old characters into the newer library, and leaves the originals behind.
    characters = shelves.get(_CHARACTERS) or shelves.get(_OLD_CHARACTERS, [])
    return [document[key] for key in (*characters, *shelves.get(_CREATURES, []))]


def remarks_on(document: Node) -> list[str]:
    shelves = _shelves(document)
    return [f"Left out: {counted(len(shelves[key]), noun)}" for key, noun in _NOT_READ.items() if key in shelves]


def block_of(record: Node) -> Block:
    if isinstance(record.value, str):  # The browser's storage holds JSON as text.
        record = Node(record.source, parse_json(f"{record.source}, {record.path}", record.value).value, record.path)
    stats = record["StatBlock"] or record
    block = Block(record["Name"].text or stats["Name"].text)
    # The library of characters also holds lasting NPCs, which say so.
    is_character = "StatBlock" in record or f"{_OLD_CHARACTERS}." in record.path
    block.is_player = stats["Player"].text == "player" or (is_character and stats["Player"].text != "npc")
    block.note = "\n".join(filter(None, [stats["Description"].text, record["Notes"].text]))
    if record["Id"].text:
        block.origin = f"improved-initiative:{record['Id'].text}"
    if "CurrentHP" in record:
        block.current_hp = record["CurrentHP"].number()
    block.scores = {key: stats["Abilities"][key.capitalize()].text for key in SCORES}
    block.lines = {
        "Type": stats["Type"].text,
        "Armor Class": _value_and_notes(stats["AC"]),
        "Hit Points": _value_and_notes(stats["HP"]),
        "Saving Throws": _bonuses(stats["Saves"]),
        "Skills": _bonuses(stats["Skills"]),
        "Challenge": stats["Challenge"].text,
    }
    for key, label in _LISTS.items():
        block.lines[label] = ", ".join(each.text for each in stats[key])
    if block.is_player:
        # A character's level is kept here, as in "Fighter 3, Rogue 2".
        block.level = sum(map(int, re.findall(r"\b[0-9]{1,2}\b", stats["Challenge"].text)))
    _read_initiative(block, stats)
    for key, section in _SECTIONS.items():
        block.entries += [_entry(each, section) for each in stats[key]]
    return block


def _value_and_notes(node: Node) -> str:
    notes = node["Notes"].text
    if notes and not notes.startswith("("):
        notes = f"({notes})"
    return f"{node['Value'].text} {notes}".strip()


def _bonuses(node: Node) -> str:
    return ", ".join(f"{each['Name'].text} {each['Modifier'].number():+}" for each in node)


def _read_initiative(block: Block, stats: Node) -> None:
    """Its modifier is on top of Dexterity's."""
    if extra := stats["InitiativeModifier"].number():
        block.lines["Initiative"] = f"{modifier(stats['Abilities']['Dex'].number(10)) + extra:+}"
    special = stats["InitiativeSpecialRoll"].text
    block.initiative_edge = _EDGES.get(special, 1 if stats["InitiativeAdvantage"] else 0)
    if special == "take-ten":
        block.remarks.say("it takes 10 on initiative in Improved Initiative, and rolls here")


def _entry(power: Node, section: Section) -> Entry:
    name, usage = power["Name"].text, power["Usage"].text.strip("()")
    if usage and not titles.read(name).uses:
        name += f" ({usage})"
    return Entry(section, name, without_markup(power["Content"].text))
