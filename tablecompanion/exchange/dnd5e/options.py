"""An action that offers a choice of others, such as Breath Weapons. They share its limit."""

from msgspec.structs import replace

from tablecompanion.exchange.dnd5e import titles
from tablecompanion.exchange.dnd5e.block import Entry
from tablecompanion.exchange.dnd5e.titles import Title
from tablecompanion.exchange.dnd5e.wording import pattern, plain

_OFFER = pattern(r"\b(?:one|two|three) of the following\b")
_HOLDS_THEM = pattern(r"[0-9]|: \w|\bspells?\b")
_MOST_LINES = 40


def follow(text: str) -> bool:
    """Whether the text is an offer alone, whose options are the next entries. A list of spells is within its text."""
    return bool(_OFFER.search(text)) and len(text) < 200 and not _HOLDS_THEM.search(text)


def belongs(offer: Title, title: Title) -> bool:
    """Fire Breath is one of the Breath Weapons."""
    words = {word.removesuffix("s") for word in offer.name.lower().split()}
    return any(word.removesuffix("s") in words for word in title.name.lower().split())


def split(entry: Entry) -> list[Entry]:
    """The offer, and then an entry for each option that has a line and a name of its own."""
    first, *lines = entry.text.splitlines() or [""]
    if entry.figures or not _OFFER.search(first) or len(lines) > _MOST_LINES:
        return [entry]
    parts = [replace(entry, text=first)]
    for line in lines:
        if named := titles.split(plain(line)):
            parts.append(Entry(entry.section, *named))
        else:
            parts[-1].text += f"\n{line}"
    offer = titles.read(entry.name)
    if offer.uses and not (follow(parts[0].text) and all(belongs(offer, titles.read(each.name)) for each in parts)):
        return [entry]  # Apart, they would lose their limit.
    return parts
