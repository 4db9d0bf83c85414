"""A content pack. Its frames and gear are kept for later imports, and its NPC classes and templates for the builder."""

import codecs
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.model.designs import Design
from tablecompanion.core.model.imports import Parcel
from tablecompanion.exchange.compcon import npc
from tablecompanion.exchange.compcon.library import Library
from tablecompanion.exchange.compcon.npc_designs import design_of
from tablecompanion.exchange.document import Node, parse_json

MANIFEST = "lcp_manifest.json"
_ID_CODES = {
    "frames": "mf",
    "weapons": "mw",
    "systems": "ms",
    "mods": "wm",
    "core_bonuses": "cb",
    "pilot_gear": "pg",
    "talents": "t",
}
_BUNDLES = ("npc_", "npcc_", "npct_", "license_", "extra_features", "reserves")
_FLAVOUR = ("description", "info", "image_url", "other_art")


def is_pack(files: Mapping[str, bytes]) -> bool:
    return any(PurePosixPath(path).name == MANIFEST for path in files)


def read(name: str, files: Mapping[str, bytes], catalogue: Mapping[str, str]) -> Parcel:
    texts = {PurePosixPath(path).name: data.removeprefix(codecs.BOM_UTF8) for path, data in files.items()}
    if MANIFEST not in texts:
        raise Unreadable(f"{name} has no {MANIFEST}, so it is not a content pack")
    manifest = parse_json(f"{name}/{MANIFEST}", texts.pop(MANIFEST))
    library = Library(catalogue)
    stems = {file: file.removesuffix(".json") for file in texts if file.endswith(".json")}
    wanted = [file for file, stem in stems.items() if stem in _ID_CODES or stem.startswith(_BUNDLES)]
    bundles = {file: list(parse_json(f"{name}/{file}", texts[file])) for file in sorted(wanted)}
    for file, entries in bundles.items():
        for entry in entries:
            code = "mf" if "mechtype" in entry else _ID_CODES.get(stems[file], "")
            library.learn(entry["id"].text or _made_id(manifest, code, entry), _without_flavour(entry))
    classes = [each for each in _designs(bundles) if "stats" in each[0]]
    if len(classes) * len(npc.TIERS) > limits.IMPORT_ROWS:
        raise Unreadable(f"{name} has more than {limits.IMPORT_ROWS // len(npc.TIERS)} NPC classes")
    shelved = tuple(each for entry, base, _ in classes for each in npc.of_class(entry, base, library))
    source = manifest["name"].text[: limits.NAME_LENGTH]
    designs = {
        entry["id"].text or _made_id(manifest, "npc", entry): design_of(entry, base, optional, library, source)
        for entry, base, optional in _designs(bundles)
    }
    _remark_on(designs, library)
    frames = [each["name"].text for entries in bundles.values() for each in entries if "mechtype" in each]
    if frames:
        library.remarks.say(f"Pilots who fly these can now be imported: {listed(frames)}")
    unused = [stem for file, stem in stems.items() if file not in bundles and not file.startswith(".")]
    if unused:
        library.remarks.say(f"Not used from {name}: {listed(sorted(unused))}")
    noun = "NPC class" if len(classes) == 1 else "NPC classes"
    about = f"The content pack {manifest['name'].text}, with {counted(len(frames), 'frame')} and {len(classes)} {noun}"
    if templates := len(designs) - len(classes):
        about += f", and {counted(templates, 'template')}"
    remarks = tuple(library.remarks)
    return Parcel(name, about, remarks=remarks, shelved=shelved, catalogue=library.learned, designs=designs)


def _remark_on(designs: dict[str, Design], library: Library) -> None:
    parts = [part for design in designs.values() for part in design.tiers[0].parts]
    if names := list(dict.fromkeys(part.name for part in parts if part.remarks)):
        lead = (
            f"{len(names)} of its {len({part.name for part in parts})} NPC features hold figures that are not applied"
        )
        library.remarks.say(f"{lead}. Each shows its text in play, and is marked in its stat block: {listed(names)}")


def _made_id(manifest: Node, code: str, entry: Node) -> str:
    """For an entry that has none: the id by which an export refers to it."""
    underscored = re.sub(r"[ /-]", "_", entry["name"].text.lower())
    slug = re.sub(r"[^a-z0-9_]", "", underscored)
    return f"{manifest['item_prefix'].text}__{code}_{slug}"


def _without_flavour(entry: Node) -> Node:
    fields = entry.value if isinstance(entry.value, dict) else {}
    return replace(entry, value={key: value for key, value in fields.items() if key not in _FLAVOUR})


def _designs(bundles: dict[str, list[Node]]) -> Iterator[tuple[Node, list[Node], list[Node]]]:
    """Each class or template, with its base and optional features: those it lists, or else those in its bundle."""
    for file, entries in bundles.items():
        own = [each for each in entries if not _is_design(file, each)] if file.startswith(("npcc_", "npct_")) else []
        for entry in entries:
            if _is_design(file, entry):
                base = list(entry["base_features"]) or [each for each in own if _is_base(each)]
                yield entry, base, list(entry["optional_features"]) or [each for each in own if not _is_base(each)]


def _is_design(file: str, entry: Node) -> bool:
    is_template = file.startswith("npc_templates") or (file.startswith("npct_") and "template" in entry)
    return is_template or (file.startswith("npc") and "role" in entry and "stats" in entry)


def _is_base(feature: Node) -> bool:
    return bool(feature["base"] or (feature["origin"].is_object and feature["origin"]["base"]))
