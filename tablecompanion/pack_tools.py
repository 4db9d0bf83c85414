"""Starting, checking, installing and exporting a pack."""

import re
from pathlib import Path
from typing import Any

import msgspec
import rtoml
from msgspec.structs import replace

from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import capital, match
from tablecompanion.core.campaigns.house_rules import house_of, in_force
from tablecompanion.core.packs.playability import ID
from tablecompanion.rulebooks import examine
from tablecompanion.session import Session
from tablecompanion.storage import packs
from tablecompanion.storage.folders import packs_folder, resources

_TEMPLATE_ID = "my-game"


def _named(path: Path) -> Path:
    """A pack's folder, whose name is its id."""
    folder = path.parent / path.name.lower().replace(" ", "-")
    if folder.name in packs.Shelf([]).shipped:
        raise PackFault(f"{folder.name} is the id of a game that comes with the app. Choose another")
    if not ID.fullmatch(folder.name):
        raise PackFault(f'"{path.name}" cannot be a game\'s id. Use letters, digits and -, as in my-game')
    return folder


def _title(folder: Path) -> str:
    return capital(folder.name.replace("-", " "))


def new(name: str, starter: str = "") -> Path:
    """A bare name goes in the user's packs folder, and a path where it says."""
    is_bare = Path(name).name == name
    folder = _named(packs_folder() / name if is_bare else Path(name))
    model = match(starter, packs.Shelf([]).starters, "starter") if starter else resources() / "pack_template"
    files = {}
    for path in model.rglob("*.*"):
        text = path.read_text(encoding="utf-8").replace(_TEMPLATE_ID, folder.name)
        if path.name == "game.toml":
            text = re.sub(r'(?m)^id = ".*?"', f'id = "{folder.name}"', text, count=1)
            text = re.sub(r'(?m)^name = ".*?"', f'name = "{_title(folder)}"', text, count=1)
        elif path.name == "demo.txt":
            text = re.sub(r"(?m)^new \S+", f"new {folder.name}", text, count=1)
        files[path.relative_to(model)] = text.encode()
    packs.write_folder(folder, files)
    return folder


def check(folder: Path, with_lines: bool = False) -> list[str]:
    books, faults = examine(folder)
    if faults:
        return [books.shelf.with_line(folder.name, each) for each in faults] if with_lines else faults
    try:
        Session.demo(folder.name, books.shelf)
    except Refusal as fault:
        return [f"{folder.name}/demo.txt: {fault}"]
    return []


def install(folder: Path) -> None:
    if faults := check(folder, with_lines=True):
        raise PackFault("\n".join(faults))
    packs.install(folder)


def export_house_rules(session: Session, folder: Path) -> Path:
    """Write a game that extends the open one, or if that is the GM's own, a copy of it with the rules added."""
    rules, _ = session.fight
    pack = rules.shipped
    campaign = session.history.campaign
    house = in_force(house_of(campaign, pack.id))
    if not house:
        raise Refusal(f"This campaign has no house rules for {pack.name}")
    folder = _named(folder)
    tables: dict[str, Any] = {"extends": pack.id}
    files: dict[Path, bytes] = {}
    if pack.id not in session.shelf.shipped:
        tables, files = session.shelf.contents(pack.id)
    for key, spec in house.items():
        if spec.art.startswith("picture:"):  # The campaign holds it. In a pack it is a file, named after its condition.
            picture = campaign.pictures.get(spec.art.removeprefix("picture:"), b"")
            suffix = ".svg" if picture.startswith(b"<") else ".png"
            files[Path("tokens", key).with_suffix(suffix)] = picture
            house[key] = replace(spec, art="")
    tables["id"] = folder.name
    tables["name"] = _title(folder)
    tables["conditions"] = dict(tables.get("conditions", {})) | house
    plain_data = msgspec.json.decode(msgspec.json.encode(tables))  # rtoml takes no structs.
    files[Path("game.toml")] = rtoml.dumps(plain_data).encode()
    packs.write_folder(folder, files)
    return folder
