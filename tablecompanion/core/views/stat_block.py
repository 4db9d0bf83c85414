"""A combatant in full, as a stat block: its numbers, and all that it can do."""

from msgspec import Struct
from msgspec.structs import asdict

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.abilities import is_destroyed
from tablecompanion.core.derived.budget import cost_of_ability
from tablecompanion.core.derived.recipes import parts_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.model.fields import as_printed
from tablecompanion.core.model.pack import Condition
from tablecompanion.core.model.state import Combatant, Feature
from tablecompanion.core.views.ability_text import in_full
from tablecompanion.core.views.condition_text import PackTerms

Sections = dict[str, list[tuple[str, str]]]
"""Under each heading, names with their texts."""


class StatBlock(Struct, frozen=True):
    name: str
    about: str
    numbers: tuple[tuple[str, str], ...]
    sections: Sections
    remarks: tuple[str, ...] = ()
    groups: dict[str, str] = {}  # The group of each of its numbers.


def sections_of(sheet: Sheet) -> Sections:
    """Weapons stand under their mounts. One that is a mount to itself needs no heading of its own."""
    sections: Sections = {}
    combatant = sheet.combatant
    for ability in combatant.attacks:
        cost = sheet.pack.costs.get(cost_of_ability(sheet, ability))
        heading = f"{cost.name}s" if cost and min(cost.slots.values(), default=0) > 0 else "Abilities"
        if ability.item:
            heading = "Systems"
        if ability.mount:
            heading = "Weapons" if ability.mount == ability.item else ability.mount
        lead = "Destroyed. " if is_destroyed(sheet, ability) else ""
        sections.setdefault(heading, []).append((ability.name, lead + in_full(sheet.pack, ability)))
    by_cost = {f"{cost.name}s" for cost in sheet.pack.costs.values()}
    said = {each.name: each.text for each in combatant.attacks if each.text}
    for feature in combatant.features:
        if feature.name in said and feature.text.endswith(said[feature.name]):
            continue
        lead = "Destroyed. " if feature.item in sheet.lost else ""
        entry, entries = (
            (feature.name, lead + _words(sheet, feature)),
            sections.setdefault(feature.kind or "Features", []),
        )
        if feature.kind in by_cost:
            entries.insert(0, entry)  # One such as Multiattack says how the rest are used.
        else:
            entries.append(entry)
    return sections


def _words(sheet: Sheet, feature: Feature) -> str:
    """One that has no text is described from its rules."""
    if feature.text or feature.rules is None:
        return feature.text
    said = Condition(**asdict(feature.rules)).sentences(PackTerms(sheet.pack))
    return " ".join(f"{capital(each)}." for each in said if each)


def numbers_of(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    """A maximum stands for the value under it. What is only tallied in play, and switches, are left out."""
    pack, specs = sheet.pack, sheet.pack.values_of(sheet.combatant.kind)
    tallies = {spec.maximum for spec in specs.values()} | {track.value for track in pack.tracks if track.fills}
    tallies |= {spec.counts for spec in pack.conditions.values()} | {pack.tier_value, *pack.supplies}
    numbers = []
    for key, spec in specs.items():
        value = sheet.values[spec.maximum or key]
        if key in tallies or spec.advanced or spec.spreads or spec.type == "flag":
            continue
        if spec.signed and isinstance(value, int):
            numbers.append((spec.short or spec.name, f"{value:+}"))
        elif value or (key in pack.defences and value == 0):
            numbers.append((spec.short or spec.name, as_printed(spec, value)))
    return tuple(numbers)


def stat_block(rules: Rules, combatant: Combatant) -> StatBlock:
    sheet, build = rules.sheet(combatant), combatant.build
    design = rules.designs.get(build.recipe.design) if build else None
    about = [build.words if build else rules.pack.kinds[combatant.kind].name]
    if design:
        about += [design.role, design.text]
    parts = parts_of(rules.designs, build.recipe) if build else []
    return StatBlock(
        combatant.name,
        about=" · ".join(each for each in about if each and each != combatant.name),
        groups={spec.short or spec.name: spec.group for spec in rules.pack.values.values()},
        numbers=numbers_of(sheet),
        sections=sections_of(sheet),
        remarks=tuple(remark for part in parts for remark in part.remarks),
    )
