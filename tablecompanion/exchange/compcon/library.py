"""Looking up what an export only names: in the export itself, then the campaign's content packs, then the core book."""

import re
from collections.abc import Mapping

import msgspec

from tablecompanion.core.base.words import listed
from tablecompanion.exchange.compcon import core_book
from tablecompanion.exchange.compcon.file_actions import damage_in
from tablecompanion.exchange.compcon.file_items import item_in
from tablecompanion.exchange.compcon.items import Item
from tablecompanion.exchange.document import Node, Remarks, parse_json

_PREFIX = "compcon:"


class Library:
    def __init__(self, catalogue: Mapping[str, str]) -> None:
        self._catalogue = catalogue
        self.learned: dict[str, str] = {}
        self.remarks = Remarks()

    def learn(self, key: str, entry: Node) -> None:
        if key:
            self.learned[_PREFIX + key] = msgspec.json.encode(entry.value).decode()

    def find(self, key: str) -> Node:
        stored = self.learned.get(_PREFIX + key) or self._catalogue.get(_PREFIX + key)
        if stored:
            return parse_json(f"The content pack's {key}", stored)
        return Node(key, core_book.entry(key))

    def data_of(self, item: Node) -> Node:
        if item.is_object and (item["data"] or "name" in item):
            return item["data"] or item
        return self.find(id_of(item))

    def item_of(self, node: Node, unapplied: list[str]) -> Item | None:
        """The core book's, which is played more fully, unless the file gives that item other damage."""
        data, known = self.data_of(node), core_book.items().get(id_of(node))
        if known and not (data["damage"] and known.damage and _damage_differs(data, known)):
            return known
        if not data:
            return None
        own: list[str] = []
        item = item_in(data, 1, own)
        if own:
            unapplied.append(f"{self.name_of(node)} ({listed(dict.fromkeys(own))})")
        return item

    def name_of(self, item: Node) -> str:
        own = item["flavorName"].text if item.is_object else ""
        return own or self.data_of(item)["name"].text or name_in(id_of(item))


def _damage_differs(data: Node, known: Item) -> bool:
    damage, _, unread = damage_in(data["damage"], 1)
    return not unread and damage.split()[::2] != known.damage.split()[::2]


def id_of(item: Node) -> str:
    return item.first("id", "itemID").text if item.is_object else item.text


def origin_of(actor: Node) -> str:
    """What identifies a pilot or an NPC across exports."""
    key = actor["id"].text
    return _PREFIX + key if key else ""


def name_in(key: str) -> str:
    """`mw_heavy_machine_gun` is Heavy Machine Gun."""
    without_prefixes = re.sub(r"^(.*__)?[a-z]{1,7}_", "", key[:100])
    name = without_prefixes.replace("_", " ").strip().title()
    return name[:60] or "Unnamed"
