"""The names of traits and actions: telling one from a sentence, and reading the limit and the cost that it carries."""

import re

from msgspec import Struct

from tablecompanion.core.model.state import Restoring
from tablecompanion.exchange.dnd5e.actions import ATTACK
from tablecompanion.exchange.dnd5e.wording import pattern, plain

_TITLE = re.compile(r"(?:[0-9]{1,2}[.:] )?(?P<name>[^\W\d_][^.:()]{0,60}(?:\([^()]{1,90}\) ?){0,3})(?P<mark>[.:!])")
_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with"}
_NOT_TITLES = ("hit", "miss", "failure", "success", "trigger", "response", "hit points", "hit point", "dc")
_BRACKETS = re.compile(r" ?\(([^()]{1,90})\)")
_RECHARGE = pattern(r"recharges?:? (?:on (?:a )?)?([1-6])(?: ?(?:-|to|or) ?6)?")
_AFTER_A_REST = pattern(r"recharges? (?:after|on) (?:a |an )?(short or long|short|long) rest")
_PER = pattern(r"([0-9]{1,2}) ?(?:/|per) ?(day|long rest|short rest|short or long rest|rest|turn|round)(?: each)?")
_COST = pattern(r"(?:costs? )?([1-9]) (?:legendary )?(?:actions?|uses?)")
_PERIODS: dict[str, Restoring] = {"day": "long-rest", "long rest": "long-rest", "turn": "turn", "round": "round"}


class Title(Struct):
    """`unread` holds what its brackets say of a limit, beyond what the other fields hold."""

    name: str
    uses: int = 0
    restored: Restoring = "long-rest"
    recharge: int = 0
    cost: int = 1
    unread: list[str] = []


def split(line: str, is_bold: bool = False) -> tuple[str, str] | None:
    """The name that begins a line, and the text after it. None if the line begins with an ordinary sentence."""
    found = _TITLE.match(line)
    if not found:
        return None
    name, text = found["name"].strip(), line[found.end() :].strip()
    if name.lower() in _NOT_TITLES or name.lower().endswith(("saving throw", "failure", "or success")):
        return None
    if ATTACK.match(line):
        return None
    if ATTACK.match(text):
        return name, text
    if found["mark"] == ":" and not is_bold:
        return None
    words = _BRACKETS.sub("", name).split()
    is_capitalised = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    if name[0].isupper() and (is_bold or is_capitalised or (len(words) < 5 and read(name).uses)):
        return name, text
    return None


def read(printed: str) -> Title:
    title = Title("")

    def without_limits(brackets: re.Match[str]) -> str:
        parts = [part.strip() for part in re.split("[;,]", brackets[1])]
        kept = [part for part in parts if not _read_part(title, part)]
        return f" ({', '.join(kept)})" if kept else ""

    title.name = _BRACKETS.sub(without_limits, plain(printed)).strip(" .:")
    return title


def _read_part(title: Title, part: str) -> bool:
    """Whether it is about a limit or a cost, and so no part of the name."""
    if found := _RECHARGE.fullmatch(part):
        title.uses, title.restored, title.recharge = 1, "recharge", int(found[1])
    elif found := _AFTER_A_REST.fullmatch(part):
        title.uses = 1
        title.restored = "long-rest" if found[1].lower() == "long" else "short-rest"
    elif found := _PER.fullmatch(part):
        title.uses = int(found[1])
        title.restored = _PERIODS.get(found[2].lower(), "short-rest")
    elif found := _COST.fullmatch(part):
        title.cost = int(found[1])
    elif re.search(r"recharge|[0-9] ?/ ?[a-z]|costs? ", part.lower()):
        title.unread.append(part)
    else:
        return False
    return True
