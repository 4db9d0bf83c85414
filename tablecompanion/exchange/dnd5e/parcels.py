"""Stat blocks as combatants, bound for the encounter or, when there are many, for the library."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import capital, counted, folded
from tablecompanion.core.fight import naming
from tablecompanion.core.fight.creation import starting_values
from tablecompanion.core.model.condition_rules import RollChange, Traits
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Feature
from tablecompanion.exchange.dnd5e import heading
from tablecompanion.exchange.dnd5e.block import Block
from tablecompanion.exchange.dnd5e.entries import Kit

MOST_ON_THE_BOARD = 12
"""A file with more monsters than this is a bestiary, and not an encounter."""
MOST_BLOCKS = 10_000
_MOST_LEFT_OUT = 30
_SHOWN_LINES = ("Type", "Armor Class", "Speed", "Skills", "Senses", "Languages", "Gear", "Spells")
_DEFENCE_LINES = ("Vulnerabilities", "Resistances", "Immunities", "Condition Immunities")
REMARKS_TITLE = "From the import"


def check_count(source: str, count: int) -> None:
    if count > MOST_BLOCKS:
        raise Unreadable(f"{source} has {count:,} stat blocks. An import can have {MOST_BLOCKS:,}")


def parcel_of(source: str, what: str, blocks: Sequence[Block | Refusal], pack: Pack, remarks: Sequence[str]) -> Parcel:
    """A refusal stands for a block that could not be read. A bestiary goes on without it, and a short list does not."""
    if not blocks:
        raise Unreadable(f"{source} is {what}, but it holds no creature or character")
    is_bestiary = sum(isinstance(each, Refusal) or not each.is_player for each in blocks) > MOST_ON_THE_BOARD
    arrivals: list[Arrival] = []
    shelved: list[Arrival] = []
    said = list(remarks)
    faults = [str(each) for each in blocks if isinstance(each, Refusal)]
    with_remarks = 0
    for block in (each for each in blocks if isinstance(each, Block)):
        try:
            arrival = _arrival(block, pack)
        except Refusal as fault:
            faults.append(f"{source}, {block.name[: limits.NAME_LENGTH] or 'a stat block'}: {fault}")
            continue
        if is_bestiary and not block.is_player:
            shelved.append(arrival)
            if block.remarks:
                with_remarks += 1
        else:
            arrivals.append(arrival)
            said += [f"{arrival.name}: {remark}" for remark in block.remarks]
    if faults and not shelved:
        raise Unreadable(faults[0])
    description = f"{capital(what)}, with {counted(len(arrivals) + len(shelved), 'stat block')}"
    if shelved:
        shelved, renamed = _with_distinct_names(shelved)
        said = [*_about_the_library(shelved, with_remarks, renamed, faults), *said]
    return Parcel(source, description, arrivals=tuple(arrivals), shelved=tuple(shelved), remarks=tuple(said))


def _about_the_library(shelved: list[Arrival], with_remarks: int, renamed: int, faults: list[str]) -> list[str]:
    said = [f"The {len(shelved):,} monsters go to the library, where each replaces any entry of its name"]
    if with_remarks:
        said.append(
            f"For {with_remarks:,} of them, something was assumed or is only text. "
            f"Each one's stat block says what, under “{REMARKS_TITLE}”"
        )
    if lacking := [each.name for each in shelved if each.unknown]:
        said.append(f"The HP or AC of {len(lacking):,} was not read, so 10 stands in: {', '.join(lacking[:10])}")
    if renamed:
        said.append(f"Names that are repeated in the file are numbered, as in “Goblin (2)”: {renamed:,} in all")
    said += [f"Left out: {fault}" for fault in faults[:_MOST_LEFT_OUT]]
    if len(faults) > _MOST_LEFT_OUT:
        said.append(f"{len(faults) - _MOST_LEFT_OUT:,} more are left out")
    return said


def _with_distinct_names(shelved: list[Arrival]) -> tuple[list[Arrival], int]:
    """The library keeps one entry for each name. Also returns how many were renamed."""
    taken = {folded(each.name) for each in shelved}
    seen: Counter[str] = Counter()
    distinct = []
    renamed = 0
    for arrival in shelved:
        key, name = folded(arrival.name), arrival.name
        seen[key] += 1
        if seen[key] > 1:
            while folded(name := f"{arrival.name[: limits.NAME_LENGTH - 8]} ({seen[key]})") in taken:
                seen[key] += 1
            taken.add(folded(name))
            renamed += 1
        distinct.append(replace(arrival, name=name))
    return distinct, renamed


def _arrival(block: Block, pack: Pack) -> Arrival:
    name = naming.clean(block.name)
    kind = "pc" if block.is_player else "npc"
    if kind not in pack.kinds:
        raise Unreadable(f'{pack.name} lacks the kind "{kind}"')
    values = heading.values_of(block)
    kit = Kit(block, pack)
    own = pack.values_of(kind)
    values |= kit.values
    if lacking := sorted(values.keys() - own.keys()):
        block.remarks.say(f"{pack.name} has no place for its {', '.join(lacking)}")
    values = {key: value for key, value in values.items() if key in own}
    # Whatever the campaign would refuse is refused here, where it can be put down to one block.
    starting_values(pack, kind, values)
    limits.within(len(kit.abilities), "The number of abilities", 0, limits.ABILITIES)
    note = block.remarks.note(name, block.note)
    return Arrival(
        name,
        kind=kind,
        values=values,
        conditions={key: count for key, count in block.conditions.items() if key in pack.conditions},
        attacks=tuple(kit.abilities),
        features=(*_details(block), *kit.features, *_remarks_as_a_feature(block)),
        note=note,
        origin=block.origin,
        unknown=tuple(key for key in ("hp", "ac") if key in own and key not in values),
    )


def _details(block: Block) -> list[Feature]:
    """The lines of the heading that say more than their values hold."""
    features = []
    for label in (*_SHOWN_LINES, *_DEFENCE_LINES):
        text = block.lines.get(label, "").strip()
        if text and not text.isdecimal():
            features.append(Feature(label, "Details", text[: limits.NOTE_LENGTH]))
    if block.initiative_edge:
        name = "Advantage on initiative" if block.initiative_edge > 0 else "Disadvantage on initiative"
        rules = Traits(name=name, rolls=(RollChange(("initiative",), edge=block.initiative_edge),))
        features.append(Feature(name, "Trait", rules=rules))
    return features


def _remarks_as_a_feature(block: Block) -> list[Feature]:
    """So that they are still there when the creature is taken from the library."""
    text = "\n".join(f"{capital(remark)}." for remark in block.remarks)
    return [Feature(REMARKS_TITLE, "Details", text[: limits.NOTE_LENGTH])] if text else []
