"""A content pack. Its frames and gear are kept for later imports, and its NPC classes go to the library."""

import codecs
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import counted, listed
from tablecompanion.core.model.imports import Parcel
from tablecompanion.exchange.compcon import npc
from tablecompanion.exchange.compcon.library import Library
from tablecompanion.exchange.document import Node, parse_json

MANIFEST = "lcp_manifest.json"
_ID_CODES = {"frames": "mf", "weapons": "mw", "systems": "ms", "core_bonuses": "cb", "pilot_gear": "pg", "talents": "t"}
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
    classes = list(_classes(bundles))
    if len(classes) * len(npc.TIERS) > limits.IMPORT_ROWS:
        raise Unreadable(f"{name} has more than {limits.IMPORT_ROWS // len(npc.TIERS)} NPC classes")
    shelved = tuple(each for entry, features in classes for each in npc.of_class(entry, features, library))
    frames = [each["name"].text for entries in bundles.values() for each in entries if "mechtype" in each]
    if frames:
        library.remarks.say(f"Pilots who fly these can now be imported: {listed(frames)}")
    unused = [stem for file, stem in stems.items() if file not in bundles and not file.startswith(".")]
    if unused:
        library.remarks.say(f"Not used from {name}: {listed(sorted(unused))}")
    noun = "NPC class" if len(classes) == 1 else "NPC classes"
    about = f"The content pack {manifest['name'].text}, with {counted(len(frames), 'frame')} and {len(classes)} {noun}"
    return Parcel(name, about, remarks=tuple(library.remarks), shelved=shelved, catalogue=library.learned)


def _made_id(manifest: Node, code: str, entry: Node) -> str:
    """For an entry that has none: the id by which an export refers to it."""
    underscored = re.sub(r"[ /-]", "_", entry["name"].text.lower())
    slug = re.sub(r"[^a-z0-9_]", "", underscored)
    return f"{manifest['item_prefix'].text}__{code}_{slug}"


def _without_flavour(entry: Node) -> Node:
    fields = entry.value if isinstance(entry.value, dict) else {}
    return replace(entry, value={key: value for key, value in fields.items() if key not in _FLAVOUR})


def _classes(bundles: dict[str, list[Node]]) -> Iterator[tuple[Node, list[Node]]]:
    """Each class with its base features: those it lists, or in a bundle of its own those marked as base."""
    for file, entries in bundles.items():
        for entry in entries:
            if file.startswith("npc") and "role" in entry and "stats" in entry:
                marked = [each for each in entries if file.startswith("npcc_") and _is_base(each)]
                yield entry, list(entry["base_features"]) or marked


def _is_base(feature: Node) -> bool:
    return bool(feature["base"] or (feature["origin"].is_object and feature["origin"]["base"]))
