"""Monsters in SRD-style JSON: Open5e's two versions, 5e-database, and lists keyed by the printed labels.

They differ mostly in how they spell a key, so one reader takes them all. An action is read from its text, since the
figures that some lists put beside it are often wrong.
"""

from tablecompanion.core.base import limits
from tablecompanion.core.base.words import listed
from tablecompanion.exchange.dnd5e import pasted, titles
from tablecompanion.exchange.dnd5e.block import LABELS, SCORES, SECTIONS, Block, Entry, Section
from tablecompanion.exchange.dnd5e.wording import plain, without_markup
from tablecompanion.exchange.document import Node

_ACTION_TYPES: dict[str, Section] = {
    "BONUS_ACTION": "Bonus action",
    "REACTION": "Reaction",
    "LEGENDARY_ACTION": "Legendary action",
    "LAIR_ACTION": "Lair action",
}
_RANGES = ("darkvision", "blindsight", "tremorsense", "truesight")
_NO_RULES = {
    *("index", "slug", "key", "id", "url", "image", "imgurl", "imgmain", "illustration", "pageno", "page", "source"),
    *("environments", "environment", "group", "category", "subcategory", "creaturesets", "crossreferences", "forms"),
    *("modifiers", "savingthrowsall", "skillbonusesall", "speedall", "normalsightrange", "perception", "spelllist"),
    *("updatedat", "createdat", "v2convertedpath", "license", "xpinlair", "cr", "proficiencybonus"),
    *(f"{score}mod" for score in SCORES),
}
"""Keys that hold nothing for a fight, or that repeat another."""


def _simple(key: str) -> str:
    return key.lower().replace(" ", "").replace("_", "").replace("-", "")


class _Fields:
    """A monster's fields under any spelling of their keys. It remembers which were asked for."""

    def __init__(self, monster: Node) -> None:
        self._monster = monster
        keys = monster.value if isinstance(monster.value, dict) else {}
        self._keys = {_simple(key): key for key in keys if key in monster}
        self._asked: set[str] = set()

    def __call__(self, *names: str) -> Node:
        simple = list(map(_simple, names))
        self._asked.update(simple)
        return self._monster[next((self._keys[each] for each in simple if each in self._keys), names[0])]

    def unread(self) -> list[str]:
        known = self._asked | _NO_RULES
        others = (key for simple, key in self._keys.items() if simple not in known)
        return [key[:40] for key in others if self._monster[key] and not key.startswith(("document", "_"))]


def _is_monster(node: Node) -> bool:
    keys = set(map(_simple, node.value)) if isinstance(node.value, dict) else set()
    if "name" not in keys:
        return False
    if keys & {"armorclass", "armourclass"}:
        return bool(keys & {"hitpoints", "hp"})
    return {"ac", "hp"} <= keys and bool(keys & {"cr", "challenge", "challengerating", "str", "strength"})


def monsters_in(document: Node) -> list[Node]:
    """One monster, a list, a list under a key such as `results`, or an object with a monster under each key."""
    if _is_monster(document):
        return [document]
    if document.is_list:
        return list(document) if any(map(_is_monster, document)) else []
    children = [document[key] for key in document.value] if isinstance(document.value, dict) else []
    found = [each for each in children if _is_monster(each)]
    for child in children:
        if child.is_list and any(map(_is_monster, child)):
            found += child
    return found


def remarks_on(document: Node) -> list[str]:
    if "next" in document and "results" in document:
        return ["This is one page of a longer list. Save and import the other pages for the rest"]
    return []


def block_of(monster: Node) -> Block:
    if not monster.is_object or not _Fields(monster)("name"):
        raise monster.fault("it is not a monster with a name")
    field = _Fields(monster)
    block = Block(field("name").text, note=without_markup(field("desc", "description").text))
    for label in dict.fromkeys(LABELS.values()):
        spellings = [spelling for spelling, meaning in LABELS.items() if meaning == label]
        block.lines[label] = _words(field(*spellings))
    _read_details(block, field)
    _read_scores(block, field)
    _read_saves_and_skills(block, field)
    if introduction := field("legendary_desc").text:
        block.entries.append(Entry("Legendary action", "", without_markup(introduction)))
    for key, section in SECTIONS.items():
        _read_section(block, field(key), section)
    if unread := field.unread():
        block.remarks.say(f"these fields were not read: {listed(unread[:20])}")
    return block


def _words(node: Node, depth: int = 0) -> str:
    """A field as a stat block would print it, be it text, a list, a reference or a table such as speeds."""
    if depth > 4:
        raise node.fault("it is nested too deeply")
    if node.is_list:
        parts = [_words(each, depth + 1) for each in node]
        # A qualifier belongs to its own entry, and a semicolon keeps it there.
        return ("; " if any("," in part for part in parts) else ", ").join(filter(None, parts))
    if not isinstance(node.value, dict):
        return node.text
    for key in ("as_string", "name", "value", "average"):
        if key in node:
            return _words(node[key], depth + 1)
    pairs = ((key.replace("_", " "), node[key]) for key in node.value if key != "unit" and key in node)
    return ", ".join(
        key if each.value is True else f"{key} {_words(each, depth + 1)}"
        for key, each in pairs
        if each.value is not False and each.value != ""
    )


def _read_details(block: Block, field: _Fields) -> None:
    lines = block.lines
    kind = " ".join(filter(None, [_words(field("size")), _words(field("type"))]))
    if subtype := field("subtype").text:
        kind += f" ({subtype})"
    lines["Type"] = field("meta").text or ", ".join(filter(None, [kind, _words(field("alignment"))]))
    if armor := field("armor_desc", "armor_detail").text:
        lines["Armor Class"] += f" ({armor})"
    lines["Hit Dice"] = field("hit_points_roll").text or lines["Hit Dice"]
    lines["Initiative"] = field("initiative_bonus").text or lines["Initiative"]
    lines["XP"] = field("experience_points").text or lines["XP"]
    senses = [f"{sense} {field(f'{sense}_range').text} ft." for sense in _RANGES if field(f"{sense}_range")]
    if passive := field("passive_perception").text:
        senses.append(f"passive Perception {passive}")
    lines["Senses"] = lines["Senses"] or ", ".join(senses)

    defences = field("resistances_and_immunities")
    for key in ("damage vulnerabilities", "damage resistances", "damage immunities", "condition immunities"):
        # The list alone would lose "from nonmagical attacks".
        own = key.replace(" ", "_")
        lines[LABELS[key]] = lines[LABELS[key]] or defences[f"{own}_display"].text or _words(defences[own])


def _read_scores(block: Block, field: _Fields) -> None:
    table = field("ability_scores", "abilities", "stats")
    if table.is_list:
        block.scores = {key: _words(each) for key, each in zip(SCORES, table, strict=False)}
        return
    nested = _Fields(table)
    for short, long in SCORES.items():
        block.scores[short] = _words(field(short, long)) or _words(nested(short, long))


def _read_saves_and_skills(block: Block, field: _Fields) -> None:
    saves = [block.lines["Saving Throws"]]
    skills = [block.lines["Skills"], _words(field("skill_bonuses"))]
    for short, long in SCORES.items():
        if bonus := field(f"{long}_save", f"{short}_save").text:
            saves.append(f"{short} {bonus}")
    for each in field("proficiencies"):
        kind, _, name = (_words(each["proficiency"]) or each["name"].text).partition(": ")
        (saves if kind == "Saving Throw" else skills).append(f"{name} {each['value'].number():+}")
    block.lines["Saving Throws"] = ", ".join(filter(None, saves))
    block.lines["Skills"] = ", ".join(filter(None, skills))


def _read_section(block: Block, node: Node, section: Section) -> None:
    if not node.is_list:
        pasted.read_entries(block, pasted.lines_of(node.source, _paragraphs(node)), section)
        return
    listed_entries = sorted(node, key=_printed_place)
    if len(listed_entries) > limits.ABILITIES:
        raise node.fault(f"it can have {limits.ABILITIES} entries")
    for each in listed_entries:
        if not each.is_object:
            pasted.read_entries(block, pasted.lines_of(node.source, _paragraphs(each)), section)
            continue
        field = _Fields(each)
        text = field("desc", "description", "text", "content")
        words = "\n".join(part.text for part in text) if text.is_list else text.text
        own_section = _ACTION_TYPES.get(field("action_type").text, section)
        name = _name_with_limits(block, field, own_section)
        block.entries.append(Entry(own_section, name, without_markup(words).strip()))
        if not words:
            block.remarks.say(f"{name} has no text, so nothing was read from it")


def _printed_place(action: Node) -> int:
    return action["order_in_statblock"].number() if action.is_object else 0


def _paragraphs(node: Node) -> str:
    """A gap between paragraphs shows that each may begin with a name."""
    return node.plain.replace("\n", "\n\n") if "<p" in node.text else node.text


def _name_with_limits(block: Block, field: _Fields, section: Section) -> str:
    name = plain(without_markup(field("name").text))
    printed = titles.read(name)
    if not printed.uses and (limit := _limit(block, name, field("usage", "usage_limits"))):
        name += f" ({limit})"
    cost = field("legendary_action_cost").number()
    if section == "Legendary action" and cost > 1 and printed.cost == 1:
        name += f" (Costs {cost} Actions)"
    if form := field("limited_to_form").text:
        name += f" ({form})"
    return name


def _limit(block: Block, name: str, usage: Node) -> str:
    if not usage.is_object:
        return usage.text
    kind = _simple(usage["type"].text)
    number = usage.first("times", "min_value", "param").text
    if kind == "perday":
        in_lair = usage["times_in_lair"].text
        return f"{number}/Day, or {in_lair}/Day in Lair" if in_lair else f"{number}/Day"
    if kind in ("recharge", "rechargeonroll") and number:
        return f"Recharge {number}"
    if kind in ("recharge", "rechargeafterrest"):
        is_long = [each.text for each in usage["rest_types"]] == ["long"]
        return "Recharges after a Long Rest" if is_long else "Recharges after a Short or Long Rest"
    if kind and kind != "atwill":
        block.remarks.say(f"the limit on {name} was not read")
    return ""
