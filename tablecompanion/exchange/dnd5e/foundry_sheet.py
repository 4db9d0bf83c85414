"""The numbers of a Foundry 5E actor. Foundry stores few totals, so they are worked out as it would on loading."""

import re

from tablecompanion.core.base.dice import Dice, parse_dice
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.exchange.dnd5e.block import SCORES, modifier
from tablecompanion.exchange.dnd5e.wording import quoted
from tablecompanion.exchange.document import Node, Remarks

_ADD, _DOWNGRADE, _UPGRADE, _OVERRIDE = 2, 3, 4, 5
_MODES = {"add": _ADD, "downgrade": _DOWNGRADE, "upgrade": _UPGRADE, "override": _OVERRIDE}
_REFERENCE = re.compile(r"@([\w.-]{0,80}\w)")
_FLAVOUR = re.compile(r"\[[^\[\]]{0,40}\]")
_BRACKETED = re.compile(r"(?<![\w)])\(([0-9]{1,4})\)(?![0-9(])")
_PRODUCT = re.compile(r"(?<![0-9d])([0-9]{1,4})\*([0-9]{1,4})(?![0-9d])")
_NOT_FOR_A_FIGHT = re.compile(r"skills|senses|languages|Prof\b|tools|movement\.(?!walk)|encumbrance|^(?:name|img)$")
_MOST_ITEMS, _MOST_CHANGES = 2000, 500
_NEEDS_ATTUNEMENT = 1
"""As older versions wrote it."""


def data_of(document: Node) -> Node:
    return document.first("system", "data")


def members(node: Node) -> list[Node]:
    """Some lists became objects keyed by id."""
    if isinstance(node.value, dict):
        return [node[key] for key in node.value]
    return list(node)


def is_in_use(item: Node) -> bool:
    """Whether its bonuses count: gear must be equipped, and attuned if it asks for that."""
    data = data_of(item)
    if "equipped" in data and not data["equipped"]:
        return False
    if data["attunement"].value == "required":
        return bool(data["attuned"])
    return data["attunement"].value != _NEEDS_ATTUNEMENT


def _slug(name: Node) -> str:
    return "-".join(name.text.lower().split())


class Sheet:
    """An actor's data with its active effects applied. What cannot be worked out is said in `remarks`."""

    def __init__(self, actor: Node, remarks: Remarks) -> None:
        self.actor, self.data, self.remarks = actor, data_of(actor), remarks
        self.items = list(actor["items"])
        if len(self.items) > _MOST_ITEMS:
            raise actor["items"].fault(f"an actor can have {_MOST_ITEMS:,} items")
        self.is_character = actor["type"].text == "character"
        self.classes = self.items_of("class")
        self.level = sum(data_of(each)["levels"].number(1) for each in self.classes)
        rating = self.data["details"]["cr"]
        standing = self.level if self.is_character or not rating.is_number else int(rating.fraction())
        self.proficiency = 2 + max(0, standing - 1) // 4
        self._by_identifier = {
            data_of(each)["identifier"].text or _slug(each["name"]): data_of(each)
            for each in (*self.classes, *self.items_of("subclass"), *self.items_of("race"))
        }
        self._changes: dict[str, list[tuple[str, int, str]]] = {}
        self._asked: set[str] = set()
        self._gather_changes()
        if sum(map(len, self._changes.values())) > _MOST_CHANGES:
            raise actor.fault(f"an actor's effects can make {_MOST_CHANGES} changes")
        self.scores: dict[str, int] = {}
        for key in SCORES:
            path = f"abilities.{key}.value"
            self.scores[key] = self.number(path) if self.stored(path).is_number else 10

    def items_of(self, kind: str) -> list[Node]:
        return [each for each in self.items if each["type"].text == kind]

    def _gather_changes(self) -> None:
        effects = list(self.actor["effects"])
        # Before Foundry 11 an item's effect was copied onto the actor, where it must not count twice.
        copied = {each["origin"].text.rpartition(".")[2] for each in effects}
        idle = {each["_id"].text for each in self.items if not is_in_use(each)} - {""}
        effects = [each for each in effects if each["origin"].text.rpartition(".")[2] not in idle]
        for item in self.items:
            if is_in_use(item) and (item["_id"].text or "new") not in copied:
                effects += [each for each in item["effects"] if each["transfer"]]
        for effect in effects:
            if effect["disabled"] or effect["type"].text == "enchantment":
                continue
            name = effect.first("name", "label").text
            for change in effect["changes"] or effect["system"]["changes"]:
                path = change["key"].text.removeprefix("system.").removeprefix("data.")
                mode = _MODES.get(change["type"].text) or change["mode"].number()
                self._changes.setdefault(path, []).append((name, mode, str(change["value"].value)))

    def say_what_is_not_applied(self) -> None:
        """Once everything has been read: the effects that change something else."""
        unread = (path for path in self._changes if path not in self._asked and not _NOT_FOR_A_FIGHT.search(path))
        if names := dict.fromkeys(name[:60] for path in unread for name, _, _ in self._changes[path]):
            self.remarks.say(f"these effects are not applied, or only in part: {listed(names)}")

    def stored(self, path: str) -> Node:
        node = self.data
        for key in path.split("."):
            node = node[key]
        return node

    def _changes_to(self, path: str) -> list[tuple[str, int, str]]:
        self._asked.add(path)
        return sorted(self._changes.get(path, []), key=lambda each: each[1])

    def word(self, path: str) -> str:
        changes = self._changes_to(path)
        return changes[-1][2] if changes else self.stored(path).text

    def words(self, path: str) -> list[str]:
        return [*(each.text for each in self.stored(path)), *(value for _, _, value in self._changes_to(path))]

    def formula(self, path: str) -> str:
        """A bonus that may hold dice."""
        return "+".join(filter(None, [self.stored(path).text, *(value for _, _, value in self._changes_to(path))]))

    def number(self, path: str, default: int = 0) -> int:
        total = self.whole(self.stored(path).text or str(default), path)
        for name, mode, value in self._changes_to(path):
            amount = self.whole(value, name)
            if mode == _ADD:
                total += amount
            elif mode == _DOWNGRADE:
                total = min(total, amount)
            elif mode == _UPGRADE:
                total = max(total, amount)
            elif mode == _OVERRIDE:
                total = amount
            else:
                self.remarks.say(f"the effect {name[:60]} is not applied")
        return total

    def modifier(self, score: str) -> int:
        return modifier(self.scores.get(score, 10))

    def whole(self, formula: str, owner: str, known: dict[str, int] | None = None) -> int:
        """A formula that should be a plain number. One that is not counts as 0, with a remark."""
        dice = self.dice(formula or "0", known)
        if dice is None or dice.pools:
            self.remarks.say(f"{quoted(formula)}, in {owner[:60]}, is not counted")
        return dice.flat if dice else 0

    def dice(self, formula: str, known: dict[str, int] | None = None) -> Dice | None:
        """A sum of dice, numbers and references such as `@mod`. None for anything harder."""
        text = _REFERENCE.sub(lambda found: self._reference(found[1], known or {}), formula[:300])
        text = _FLAVOUR.sub("", text).replace(" ", "")
        text = _BRACKETED.sub(r"\1", text)
        text = _PRODUCT.sub(lambda found: str(int(found[1]) * int(found[2])), text)
        text = re.sub(r"[+-]{2,}", lambda signs: "-" if signs[0].count("-") % 2 else "+", text)
        try:
            return parse_dice(text)
        except Refusal:
            return None

    def _reference(self, path: str, known: dict[str, int]) -> str:
        if path in known:
            return str(known[path])
        if path in ("prof", "attributes.prof"):
            return str(self.proficiency)
        if path == "details.level":
            return str(self.level)
        parts = path.split(".")
        if len(parts) == 3 and parts[0] == "abilities" and parts[2] == "mod" and parts[1] in self.scores:
            return str(self.modifier(parts[1]))
        if len(parts) == 3 and parts[1] in self._by_identifier:
            if parts[0] == "classes" and parts[2] == "levels":
                return self._by_identifier[parts[1]]["levels"].text or "unknown"
            if parts[0] == "scale":
                return self._scale(self._by_identifier[parts[1]], parts[2])
        return "unknown"

    def _scale(self, owner: Node, key: str) -> str:
        """A number or dice from the table of a class or a species, such as Sneak Attack's."""
        level = min(owner["levels"].number(self.level), 20)
        for table in members(owner["advancement"])[:200]:
            settings = table["configuration"]
            if table["type"].text != "ScaleValue" or key != (settings["identifier"].text or _slug(table["title"])):
                continue
            if reached := [at for at in range(1, level + 1) if str(at) in settings["scale"]]:
                row = settings["scale"][str(reached[-1])]
                if faces := row.first("faces", "die").text:
                    return f"{row.first('number', 'n').text}d{faces}"
                return row["value"].text or "unknown"
        return "unknown"

    @property
    def spellcasting(self) -> str:
        return self.data["attributes"]["spellcasting"].text or "int"

    def save_dc(self, score: str) -> int:
        return 8 + self.proficiency + self.modifier(score) + self.number("bonuses.spell.dc")
