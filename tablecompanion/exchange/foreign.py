"""Naming the files that GMs have and the app does not read, so that a refusal says what the file is.

Each function returns the rest of a sentence that begins "it is", or "" for a file that it does not know.
"""

import re
from collections.abc import Collection

from tablecompanion.exchange.document import Node

_PASTE = "For a 5E stat block, copy its text and paste that"
_SIGNATURES = {
    b"%PDF-": f"a PDF. {_PASTE}",
    b"{\\rtf": f"a rich text document. {_PASTE}",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"SQLite format 3": "a database. If it is a campaign, use Campaign › Open a campaign",
}
_ARCHIVE_MEMBERS = {
    "word/document.xml": f"a Word document. {_PASTE}",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "module.json": "a Foundry module. Export each actor from Foundry, and import those files",
    "world.json": "a Foundry world. Export each actor from Foundry, and import those files",
    "db.xml": "a Fantasy Grounds module",
}
_XML_ROOTS = {
    "compendium": "a Fight Club XML compendium",
    "pc": "a Fight Club XML character",
    "root": "a Fantasy Grounds XML file",
    "html": f"a web page. {_PASTE}",
}
_KEYS: tuple[tuple[set[str], str], ...] = (
    ({"monster", "_meta"}, f"a 5etools bestiary. {_PASTE}"),
    ({"schema_version", "character"}, "a Roll20 character export"),
    ({"schema_version", "attribs"}, "a Roll20 character export"),
    ({"name", "attribs"}, "a Roll20 character export"),
    ({"baseHitPoints", "stats"}, "a D&D Beyond character export"),
    ({"averageHitPoints", "stats"}, f"a D&D Beyond monster export. {_PASTE}"),
    ({"hitDice", "armorName", "strPoints"}, f"a Tetra-cube monster file. {_PASTE}"),
    ({"success", "build"}, "a Pathbuilder character, for Pathfinder"),
    ({"Combatants", "Name"}, "an Improved Initiative encounter. Export a backup from its settings instead"),
    (
        {"Combatants", "ActiveCombatantId"},
        "an Improved Initiative encounter. Export a backup from its settings instead",
    ),
    ({"model", "pk", "fields"}, "a table from a Django database, such as Open5e's. Save a list from its API instead"),
    ({"name", "pages", "ownership"}, "a Foundry journal entry"),
    ({"name", "walls", "tokens"}, "a Foundry scene"),
    ({"name", "results", "formula"}, "a Foundry roll table"),
    ({"name", "school", "level"}, "5E spell data, which holds no creature"),
)
"""Keys that mark a format, when one object has them all."""
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(?:[\w -]{1,60}:|tags).{0,20000}?\n---[ \t]*(?:\r?\n|$)", re.DOTALL)
_OBSIDIAN_BLOCK = re.compile(r"^[> ]{0,9}(?:```|~~~) ?(?:statblock|encounter|dataview|ad-\w)", re.MULTILINE)
_FIRST_TAG = re.compile(r"<([a-z][\w:-]{0,40})[\s>]", re.IGNORECASE)
_D20_SAVES = re.compile(r"\bFort\W{1,6}[0-9]{1,2}.{0,60}\bRef\W{1,6}[0-9]")
_ACTIONS_HEADING = re.compile(r"^[#>* ]{0,9}actions[*: \r]{0,9}$", re.IGNORECASE | re.MULTILINE)
_ATTACK_LINE = re.compile(r"(?:weapon attack|spell attack|attack roll):", re.IGNORECASE)
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")
_WIKI_LINK = re.compile(r"\[\[[^\[\]]{1,200}\]\]")
_OBSIDIAN_NOTE = f"an Obsidian note. {_PASTE}, as the reading view shows it"


def of_bytes(data: bytes) -> str:
    return next((what for signature, what in _SIGNATURES.items() if data.startswith(signature)), "")


def of_archive(members: Collection[str]) -> str:
    return next((what for member, what in _ARCHIVE_MEMBERS.items() if member in members), "")


def of_text(text: str) -> str:
    """Text that is foreign whatever else it holds."""
    start = text.lstrip()[:1000]
    if start.startswith("<") and (tag := _FIRST_TAG.search(start)):
        if what := _XML_ROOTS.get(tag[1].lower()):
            return what
        if start.startswith("<?xml"):
            return "an XML file"
    if _OBSIDIAN_BLOCK.search(text):
        return _OBSIDIAN_NOTE
    if _D20_SAVES.search(text):
        return "a stat block for Pathfinder or D&D 3.5"
    return ""


def without_front_matter(text: str) -> str:
    """A note's properties stand between two rules at its top."""
    found = _FRONT_MATTER.match(text)
    return text[found.end() :] if found else text


def of_other_text(name: str, text: str, has_headings: bool = False) -> str:
    """Text that holds no stat block. Any lines can pass for a roster of names, so this is asked first.

    A sheet that `has_headings` can hold any part of a stat block in its cells.
    """
    if name.lower().endswith((".yml", ".yaml")):
        return "a YAML file"
    if _FRONT_MATTER.match(text):
        return _OBSIDIAN_NOTE
    if not has_headings and _ACTIONS_HEADING.search(text) and _ATTACK_LINE.search(text):
        return "part of a 5E stat block. Copy all of it, from its name down, with its Armor Class and Hit Points"
    if "|" in _WIKI_LINK.sub("", text):
        return ""  # A table, which may be a roster.
    is_markdown_file = name.lower().endswith((".md", ".markdown"))
    if _WIKI_LINK.search(text) and (is_markdown_file or _MARKDOWN_HEADING.match(text)):
        return _OBSIDIAN_NOTE
    return "a Markdown note, with no stat block or table" if is_markdown_file else ""


def is_foundry_actor(document: Node) -> bool:
    return "items" in document and ("system" in document or "data" in document)


def foundry_system(document: Node) -> str:
    """Empty if the export does not say."""
    stats = document["_stats"]
    source = document["flags"]["exportSource"]
    return stats["systemId"].text or stats["exportSource"]["systemId"].text or source["system"].text


def of_other_actor(document: Node) -> str:
    """For JSON that no importer has claimed."""
    actor = document.at(0) if document.is_list else document
    if not is_foundry_actor(actor):
        return ""
    system = foundry_system(actor)
    if system == "twodsix":
        return "a list of Twodsix actors. Export each one to a file of its own"
    of_system = f"the {system[:40]} system" if system else "an unknown system"
    return f"a Foundry actor of {of_system}. The app reads those of dnd5e and twodsix"


def of_json(document: Node) -> str:
    first = document.at(0) if document.is_list else document
    if not first.is_object:
        return ""
    if "type" in first and "name" in first and first.first("system", "data").is_object and not is_foundry_actor(first):
        return "a Foundry item. Export the actor that owns it instead"
    if _is_5etools(first) or (first["monster"].is_list and _is_5etools(first["monster"].at(0))):
        return f"a 5etools bestiary. {_PASTE}"
    # An API's answer wraps its subject.
    for node in (first, first["data"], first["character"]):
        for keys, what in _KEYS:
            if isinstance(node.value, dict) and keys <= node.value.keys():
                return what
    if first["results"].is_list and "url" in first["results"].at(0) and "index" in first["results"].at(0):
        return "an index of names and links from the 5E API, with no statistics. Save a monster's own page instead"
    return ""


def _is_5etools(monster: Node) -> bool:
    if "source" not in monster or "name" not in monster:
        return False
    return "_copy" in monster or (monster["ac"].is_list and monster["hp"].is_object)
