"""Starting, checking, installing and exporting a pack."""

from pathlib import Path
from typing import Any

import msgspec
import rtoml
from msgspec.structs import replace

from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import capital
from tablecompanion.core.campaigns.house_rules import house_of, in_force
from tablecompanion.core.packs.playability import ID
from tablecompanion.rulebooks import examine
from tablecompanion.session import Session
from tablecompanion.storage import packs
from tablecompanion.storage.folders import packs_folder, resources

_TEMPLATE_ID, _TEMPLATE_NAME = b"my-game", b"My Game"


def _named(path: Path) -> Path:
    """A pack's folder, whose name is its id."""
    folder = path.parent / path.name.lower().replace(" ", "-")
    if folder.name in packs.Shelf([]).shipped:
        raise PackFault(f"{folder.name} is the id of a game that comes with the app. Choose another")
    if not ID.fullmatch(folder.name):
        raise PackFault(f'"{path.name}" cannot be a game\'s id. Use letters, digits and -, as in my-game')
    return folder


def new(name: str) -> Path:
    """A bare name goes in the user's packs folder, and a path where it says."""
    folder = _named(Path(name) if Path(name).name != name else packs_folder() / name)
    template, title = resources() / "pack_template", capital(folder.name.replace("-", " "))
    files = {path.relative_to(template): path.read_bytes() for path in template.rglob("*.*")}
    named = {
        k: v.replace(_TEMPLATE_ID, folder.name.encode()).replace(_TEMPLATE_NAME, title.encode())
        for k, v in files.items()
    }
    packs.write_folder(folder, named)
    return folder


def check(folder: Path) -> list[str]:
    books, faults = examine(folder)
    try:
        if not faults:
            Session.demo(folder.name, books.shelf)
    except Refusal as fault:
        faults.append(f"{folder.name}/demo.txt: {fault}")
    return faults


def install(folder: Path) -> None:
    if faults := check(folder):
        raise PackFault("\n".join(faults))
    packs.install(folder)


def export_house_rules(session: Session, folder: Path) -> Path:
    """Write a game that extends the open one, or if that is the GM's own, a copy of it with the rules added."""
    pack, campaign = session.fight[0].shipped, session.history.campaign
    if not (house := in_force(house_of(campaign, pack.id))):
        raise Refusal(f"This campaign has no house rules for {pack.name}")
    folder = _named(folder)
    files = {}
    for key, spec in house.items():
        if spec.art.startswith("picture:"):
            house[key] = replace(spec, art="")
            files[Path("tokens") / key] = campaign.pictures.get(spec.art.removeprefix("picture:"), b"")
    files = {path.with_suffix(".svg" if data.startswith(b"<") else ".png"): data for path, data in files.items()}
    tables: dict[str, Any]
    tables, tokens = ({"extends": pack.id}, {}) if pack.id in session.shelf.shipped else session.shelf.contents(pack.id)
    tables |= {"id": folder.name, "name": capital(folder.name.replace("-", " "))}
    whole = {**tables, "conditions": {**dict(tables.get("conditions", {})), **house}}
    packs.write_folder(
        folder,
        tokens | files | {Path("game.toml"): rtoml.dumps(msgspec.json.decode(msgspec.json.encode(whole))).encode()},
    )
    return folder
