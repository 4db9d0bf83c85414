"""Stat blocks as text, in the layouts of 2014 and 2024: from a PDF, a web page or Markdown."""

import re
from itertools import pairwise

from msgspec import Struct

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.exchange.dnd5e import score_table, titles
from tablecompanion.exchange.dnd5e.actions import ATTACK
from tablecompanion.exchange.dnd5e.block import LABELS, SECTIONS, Block, Entry, Section
from tablecompanion.exchange.dnd5e.wording import pattern, plain, quoted, without_markup

_LONGEST_LINE = 10_000
_LONGEST_HEADING = 120
_MOST_LINES = 400_000
_LEADING_MARKS = re.compile(r"(?:[>#•|] ?|[-+] (?![0-9]))+")
_LAYOUT_ONLY = pattern(r"[-_:| ]*|\{\{[\w, ]*|\}\}|\\(?:page|column)|!\[.*|<!--.*")
_LABEL = pattern(rf"({'|'.join(sorted(LABELS, key=len, reverse=True))})\b(?![.,;'])(?: ?:+)? ?")
_SECOND_LABEL = pattern(r"[,;]? (?=(?:initiative|proficiency bonus|hit points|hp|speed):? ?[+-]?[0-9])")
_SIZE = pattern(r"(?:tiny|small|medium|large|huge|gargantuan)\b")
_ARMOR_CLASS = pattern(
    r"(?:armou?r class|ac)(?: ?:+)? ?[0-9]{1,2}\b(?![,;\t ] ?[0-9]{1,3}(?:[,; ]|$)(?!with|while|in))"
)
_ARMOR_CLASS_ALONE = pattern(r"(?:armou?r class|ac) ?:*")
_HIT_POINTS = pattern(r"(?:^| )(?:hit points|hp)(?: ?:+)?(?: ?[0-9]| [a-z]{4}|$)")
_SPELL_LIST = pattern(r"(?:at will|cantrips|[0-9] ?/ ?day|[0-9](?:st|nd|rd|th)[ -]level)[^:]{0,30}:")
_ROLL = pattern(r"\bDC ?[0-9]|[0-9]d[0-9]|[0-9] to hit")
_AWAITS_MORE = pattern(r"\b(?:throw|roll|attack|hit|failure|success):$")
_LATE_RATING = pattern(r"CR ([0-9/]{1,4})(?: [a-z]{1,20}){0,2}$")
_NOTE_HEADINGS = ("description", "regional effects", "lore")


class Line(Struct, frozen=True):
    text: str
    is_bold: bool = False
    is_heading: bool = False
    follows_a_gap: bool = False


def lines_of(source: str, text: str) -> list[Line]:
    """Without markup, and without the lines that held nothing else."""
    lines = []
    follows_a_gap = False
    written_lines = text.splitlines()
    if len(written_lines) > _MOST_LINES:
        raise Unreadable(f"{source} has more than {_MOST_LINES:,} lines")
    for written in written_lines:
        written = plain(written).removesuffix("\\")  # Markdown's line break.
        marks = _LEADING_MARKS.match(written)
        body = written[marks.end() :] if marks else written
        words = plain(without_markup(body).replace("|", " "))
        if _LAYOUT_ONLY.fullmatch(words):
            follows_a_gap = True
            continue
        is_heading = bool(marks and "#" in marks[0])
        lines.append(Line(words, body.startswith(("**", "__")), is_heading, follows_a_gap))
        follows_a_gap = False
    return lines


def recognises(text: str) -> bool:
    """A roster has such words too, but as headings, with no number beside them."""
    start = text[:200_000]
    return bool(re.search(r"(?i)\b(?:armou?r.class|ac)\b", start) and _starts(lines_of("", start)))


def _starts(lines: list[Line]) -> list[int]:
    """The place of each Armor Class that has Hit Points close by."""
    found = []
    for at, line in enumerate(lines):
        text = line.text
        if _ARMOR_CLASS_ALONE.fullmatch(text) and at + 1 < len(lines):
            text = f"{text} {lines[at + 1].text}"
        if _ARMOR_CLASS.match(text) and any(_HIT_POINTS.search(near.text) for near in lines[max(0, at - 2) : at + 6]):
            found.append(at)
    return found


def blocks_in(source: str, text: str) -> list[Block]:
    lines = lines_of(source, text)
    names: list[int] = []
    for start in _starts(lines):
        name = _name_above(lines, start)
        if name < 0:
            raise Unreadable(f"{source} is a 5E stat block without a name. Put the name on a line above it")
        if name not in names[-1:]:
            names.append(name)
    blocks = [_block(lines[start:end]) for start, end in pairwise([*names, len(lines)])]
    if blocks and names[0] > 0:
        blocks[0].remarks.say(f"the text above its name is left out, from {quoted(lines[0].text)}")
    return blocks


def _name_above(lines: list[Line], start: int) -> int:
    """The name stands above the size and type, which may be wrapped or missing."""
    at = start - 1
    while at >= max(0, start - 4) and _LABEL.match(lines[at].text) and re.search("[0-9]", lines[at].text):
        at -= 1
    for candidate in (at, at - 1):
        if candidate > 0 and _is_type(lines[candidate]) and not lines[at].is_heading:
            return candidate - 1
    if at == 0 and _is_type(lines[0]) and "," in lines[0].text:
        return -1
    return at


def _is_type(line: Line) -> bool:
    return bool(_SIZE.match(line.text)) and not line.is_heading and not line.text.endswith(".")


def _block(lines: list[Line]) -> Block:
    block = Block(lines[0].text)
    if block.name.isupper():
        block.name = block.name.title().replace("'S", "'s")
    end = _read_heading(block, lines)
    body = lines[end:]
    if "Challenge" not in block.lines:
        # Some books print it beside the name, and a copy then puts it last.
        for line in body[-3:]:
            if rating := _LATE_RATING.match(line.text):
                block.lines["Challenge"] = rating[1]
                body.remove(line)
    read_entries(block, body, "Trait")
    return block


def _read_heading(block: Block, lines: list[Line]) -> int:
    """Returns the place of the first line after it."""
    label = "Type"
    scores: list[str] = []
    end = len(lines)
    for at, line in enumerate(lines[1:], 1):
        awaits_value = label != "Type" and _is_unfinished(block.lines.get(label))
        if _heading_word(line) in (*SECTIONS, *_NOTE_HEADINGS) or at > _LONGEST_HEADING:
            end = at
            break
        # The table is in one piece. What looks like a row after that is the wrapped end of another line.
        table_is_open = label != "Type" and not (scores and label)
        if table_is_open and not awaits_value and score_table.is_row(line.text, has_begun=not label):
            scores.append(line.text)
            label = ""
        elif _is_labelled(line.text):
            for part in _SECOND_LABEL.split(line.text):
                if found := _LABEL.match(part):
                    label = LABELS[found[1].casefold()]
                    block.lines[label] = "; ".join(filter(None, [block.lines.get(label), part[found.end() :]]))
        elif label != "Type" and not awaits_value and _ends_the_heading(line, label):
            end = at
            break
        elif label:
            block.lines[label] = f"{block.lines.get(label, '')} {line.text}".strip()
        else:
            block.remarks.say(f"the line {quoted(line.text)} was not read")
    score_table.read(block, " ".join(scores))
    return end


def _is_unfinished(value: str | None) -> bool:
    """Whether the next line must go on with it."""
    return value is not None and (not value or value.endswith(","))


def _is_labelled(text: str) -> bool:
    """A trait can begin with a label's word, as Speed Burst does."""
    found = _LABEL.match(text)
    if not found:
        return False
    named = titles.split(text)
    return not named or not named[1] or bool(re.search("[0-9]", named[0]))


def _ends_the_heading(line: Line, label: str) -> bool:
    named = titles.split(line.text, line.is_bold)
    if named and named[1]:
        return True
    return label in ("Challenge", "Proficiency Bonus") and not re.search(r"\bXP\b|\bPB\b|lair\)", line.text)


def _heading_word(line: Line) -> str:
    return line.text.lower().rstrip(":.")


def read_entries(block: Block, lines: list[Line], section: Section) -> None:
    """Add the traits and actions in some lines, where a name begins each and a heading begins each section."""
    entry = None
    notes: list[str] = []
    is_in_notes = False
    previous = ""
    for line in _with_brackets_closed(lines):
        word = _heading_word(line)
        if word in SECTIONS:
            section, entry, previous, is_in_notes = SECTIONS[word], None, "", False
            continue
        if is_in_notes or word in _NOTE_HEADINGS or (line.is_heading and not titles.split(line.text)):
            notes.append(line.text)
            is_in_notes = True
            continue
        named = titles.split(line.text, line.is_bold)
        if named and not _SPELL_LIST.match(line.text) and (entry is None or _can_begin(line, previous, entry)):
            entry = Entry(section, *named)
            block.entries.append(entry)
        elif entry is None:
            entry = Entry(section, "", line.text)
            block.entries.append(entry)
        elif len(entry.text) < _LONGEST_LINE:
            entry.text = _joined(entry.text, line)
        previous = line.text
    if notes:
        block.note = "\n".join(filter(None, [block.note, *notes]))[: limits.NOTE_LENGTH + 1]
    if any(map(_ROLL.search, notes)):
        block.remarks.say(f"the text from {quoted(notes[0])} on is kept in its note, and its rolls are not read")


def _can_begin(line: Line, previous: str, entry: Entry) -> bool:
    """A line that a narrow column has wrapped can look like a name, but it follows no full stop."""
    if _AWAITS_MORE.search(previous[-20:]):
        return False
    if line.is_bold or line.follows_a_gap or previous.endswith((".", ":", "!", ".)", '."', ".”")):
        return True
    named = titles.split(line.text)
    return "spellcasting" in entry.name.lower() or bool(named and ATTACK.match(named[1]))


def _with_brackets_closed(lines: list[Line]) -> list[Line]:
    """A long limit can wrap a name onto a second line."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1].text if joined else ""
        if len(last) < 100 and last.count("(") > last.count(")") and ")" in line.text:
            joined[-1] = Line(f"{last} {line.text}", joined[-1].is_bold, False, joined[-1].follows_a_gap)
        else:
            joined.append(line)
    return joined


def _joined(text: str, line: Line) -> str:
    if line.follows_a_gap or _SPELL_LIST.match(line.text):
        return f"{text}\n{line.text}".lstrip()
    if text.endswith("-") and text[-2:-1].isalpha() and line.text[0].islower():
        return text[:-1] + line.text
    if text.endswith("-") and text[-2:-1].isalnum():
        return text + line.text
    return f"{text} {line.text}".lstrip()
