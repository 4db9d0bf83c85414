"""One search over the party, the library and the game's classes, for adding to a fight."""

from msgspec.structs import replace

from tablecompanion.core.base.words import folded
from tablecompanion.core.derived.recipes import classes_in, parts_of, recipe_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.designs import Design
from tablecompanion.core.model.state import Campaign, Encounter, Kept, Recipe
from tablecompanion.models.campaign_lists import MOST_LISTED, kept_entries
from tablecompanion.models.entries import Entry, matching


def _is_plain_class(rules: Rules, kept: Kept) -> bool:
    """An import also leaves each class in the library at each tier. Here the class itself stands for those."""
    build = kept.combatant.build
    design = rules.designs.get(build.recipe.design) if build else None
    return design is not None and kept.combatant.alias == design.name and kept.combatant.name != design.name


def found_as(campaign: Campaign, rules: Rules, key: str) -> tuple[str, int]:
    """The entry that stands here for one of the library's, and its tier."""
    kept = campaign.library[key]
    recipe = recipe_of(rules.pack, kept.combatant)
    return recipe.design if _is_plain_class(rules, kept) else key, recipe.tier


def _class_entry(rules: Rules, key: str, design: Design) -> Entry:
    parts = [part.name for part in parts_of(rules.designs, Recipe(key))]
    about = " · ".join(filter(None, (design.role, *parts)))
    return Entry(key, design.title or design.name, group=design.source[:22] or "class", paragraphs=(about, design.text))


def findable(campaign: Campaign, rules: Rules, encounter: Encounter, query: str) -> list[Entry]:
    """Names that start with the query come first. Party members who are already here are left out."""
    here = {each.member for each in (*encounter.combatants, *encounter.reserves)}
    absent = {key: each for key, each in campaign.party.items() if key not in here}
    library = {key: each for key, each in campaign.library.items() if not _is_plain_class(rules, each)}
    found = [replace(each, group="party") for each in kept_entries(absent, rules, query)]
    found += [replace(each, group="library") for each in kept_entries(library, rules, query)]
    classes = sorted(classes_in(rules.designs).items(), key=lambda each: (not each[1].source, each[1].name))
    found += matching((_class_entry(rules, key, design) for key, design in classes), query)
    return sorted(found, key=lambda each: not folded(each.name).startswith(folded(query.strip())))[:MOST_LISTED]
