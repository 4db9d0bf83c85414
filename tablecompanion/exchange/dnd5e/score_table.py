"""The table of ability scores in a pasted stat block, however the copy has laid it out."""

from tablecompanion.exchange.dnd5e.block import Block
from tablecompanion.exchange.dnd5e.wording import SCORE, pattern, quoted

# Small capitals come out of a PDF with a space after the first letter.
_SPLIT_NAME = pattern(r"\b(?:s tr|d ex|c on|i nt|w is|c ha)\b")
_TITLES = pattern(r"\b(?:mod|modifier|saves?|scores?|stats?|ability|abilities)\b")
_TOKEN = pattern(rf"\b(?P<name>{SCORE})(?![a-z])|\( ?[+-]? ?[0-9]{{1,2}} ?\)|(?P<number>(?:[+-] ?)?[0-9]{{1,3}})")


def _mended(text: str) -> str:
    return _SPLIT_NAME.sub(lambda found: found[0].replace(" ", ""), text)


def is_row(text: str, has_begun: bool) -> bool:
    """Numbers alone are a row only straight after another row. "Saves Dex +4" is a line of its own."""
    text = _mended(text)
    if text.lower().startswith("saves") or _TOKEN.sub("", _TITLES.sub("", text)).strip(" :,;/-"):
        return False
    return has_begun or any(each.isalpha() for each in text)


def read(block: Block, text: str) -> None:
    """Names are followed by their numbers: one name at a time, or a row of names and then a row of numbers."""
    groups: list[tuple[list[str], list[str]]] = []
    for token in _TOKEN.finditer(_mended(text)):
        if token["name"] and (not groups or groups[-1][1]):
            groups.append(([], []))
        if token["name"]:
            groups[-1][0].append(token["name"].casefold()[:3])
        elif token["number"] and groups:
            groups[-1][1].append(token["number"].replace(" ", ""))
    saves = []
    for names, numbers in groups:
        rows, spare = divmod(len(numbers), len(names))
        if spare or not 1 <= rows <= 3:
            block.remarks.say(f"the numbers in its table of scores do not match its headings: {quoted(text)}")
            continue
        for name, own in zip(names, _by_name(numbers, len(names)), strict=True):
            if name in block.scores:
                block.remarks.say(f"its table has a second {name.capitalize()}, {own[0]}, which is not read")
                continue
            block.scores[name] = own[0]
            if rows == 3:
                saves.append(f"{name} {own[2]}")
            if rows == 3 and own[1][0] in "+-" and own[2][0] not in "+-0":
                block.remarks.say(f"its {name.capitalize()} save has no sign, and is taken to be +{own[2]}")
    if saves:
        block.lines["Saving Throws"] = ", ".join(filter(None, [*saves, block.lines.get("Saving Throws")]))


def _by_name(numbers: list[str], count: int) -> list[list[str]]:
    """Each score with its modifier and save. Those are either beside it or in rows below, and they have signs."""
    rows = len(numbers) // count
    if rows > 1 and numbers[1][0] in "+-":
        return [numbers[at * rows : (at + 1) * rows] for at in range(count)]
    return [numbers[at::count] for at in range(count)]
