"""Stat blocks for 5E.

Each format has a module that copies it into a `Block`, a stat block as printed: `improved_initiative`, `srd_json`,
`foundry` and `pasted`. From there all take one road. `heading` reads the numbers, `entries` the traits and actions,
and `parcels` makes the combatants.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.imports import Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange import foreign
from tablecompanion.exchange.dnd5e import foundry, improved_initiative, parcels, pasted, srd_json
from tablecompanion.exchange.dnd5e.block import Block
from tablecompanion.exchange.document import Node

GAME = "dnd5e"
TEXT = "5E stat block text"


class Found(Struct, frozen=True):
    """The stat blocks in a JSON document, not yet read. `what` names its format."""

    what: str
    records: Sequence[Node]
    block_of: Callable[[Node], Block]
    remarks: Sequence[str] = ()


def find(document: Node) -> Found | None:
    records = list(document) if document.is_list else [document]
    if records and foreign.is_foundry_actor(records[0]):
        system = foreign.foundry_system(records[0])
        if system == GAME or (not system and foundry.is_actor(records[0])):
            what = "a Foundry 5E actor" if len(records) == 1 else "a list of Foundry 5E actors"
            return Found(what, records, foundry.block_of)
        return None
    records = improved_initiative.records_in(document)
    if improved_initiative.is_backup(document):
        remarks = improved_initiative.remarks_on(document)
        return Found("an Improved Initiative backup", records, improved_initiative.block_of, remarks)
    if records:
        return Found("JSON from Improved Initiative", records, improved_initiative.block_of)
    if records := srd_json.monsters_in(document):
        return Found("SRD-style JSON", records, srd_json.block_of, srd_json.remarks_on(document))
    return None


def read(source: str, found: Found, pack: Pack) -> Parcel:
    parcels.check_count(source, len(found.records))
    blocks: list[Block | Refusal] = []
    for record in found.records:
        try:
            blocks.append(found.block_of(record))
        except Refusal as fault:
            blocks.append(fault)
    return parcels.parcel_of(source, found.what, blocks, pack, found.remarks)


def is_stat_block(text: str) -> bool:
    return pasted.recognises(text)


def read_text(source: str, text: str, pack: Pack) -> Parcel:
    blocks = pasted.blocks_in(source, text)
    parcels.check_count(source, len(blocks))
    return parcels.parcel_of(source, TEXT, blocks, pack, ())
