"""Reading the few sentences of a content pack that say exactly what happens. Any other sentence stays text."""

import re

from tablecompanion.core.base import limits
from tablecompanion.core.model.effects import Apply, Effect, Harm, Hurt
from tablecompanion.core.model.pack import RollChange
from tablecompanion.core.model.state import Occasion, Rider

DAMAGE_TYPES = ("kinetic", "energy", "explosive", "burn", "heat")
CONDITIONS = {
    "slow": "slowed",
    "lockon": "lock-on",
    "lock on": "lock-on",
    **{key: key for key in ("slowed", "impaired", "jammed", "stunned", "immobilized", "shredded", "prone", "exposed")},
}
SKILLS = ("hull", "agility", "systems", "engineering")

_CONDITION = "|".join(sorted(CONDITIONS, key=len, reverse=True))
_AND = r"(?:,? and |, )"
_OCCASIONS: dict[str, Occasion] = {"hit": "hit", "success": "hit", "critical hit": "crit", "miss": "miss"}
_LEAD = re.compile(
    r"(?:on (?:a )?(?P<occasion>critical hit|hit|success|miss)[,:] )?(?:(?:the|your) )?(?:targets?|they) "
)
_SAVE = re.compile(rf"must (?:pass|succeed on|make) an? ({'|'.join(SKILLS)}) save or ")
_HARM = re.compile(
    rf"(?:they )?takes? (\d+|\d*d\d+(?:\+\d+)?) ({'|'.join(DAMAGE_TYPES)})(?: damage)?(?: immediately)?{_AND}?"
)
_STATE = re.compile(
    rf"(?:they )?(?:is|are|be|becomes?|receives?|gains?|falls?) (?:knocked )?(?P<names>(?:{_CONDITION})"
    rf"(?:{_AND}(?:{_CONDITION}))*)(?: until the (?P<edge>end|start) of (?P<whose>their|its|your) next turn)?{_AND}?"
)
_ATTACKS = re.compile(r"this weapon (?:can make|makes|attacks) (\w+)(?: attacks?| times)?(?: at a time)?[,. ]")
_NUMBERS = {"one": 1, "two": 2, "twice": 2, "three": 3, "four": 4}
_SUBJECT = r"(?:the [\w\- ]{1,30}?|you|this npc|it)"
_DEFENCE = re.compile(rf"{_SUBJECT} (?:has|have|gains?|is|are) (immunity|immune|resistance|resistant) to ([a-z, ]+)")
_SKILL_EDGE = re.compile(
    rf"{_SUBJECT} (?:has|have|gains?|gets?|receives?) \+(\d) (accuracy|difficulty) (?:on|to) (?:all )?"
    rf"({'|'.join(SKILLS)}) (?:checks and saves|saves and checks)"
)


def _sentences(text: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"[.\n]", text.lower()) if each.strip()]


def riders_in(text: str, occasion: Occasion | None = None) -> list[Rider]:
    """Without an `occasion`, only sentences that name their own are read."""
    riders = []
    for sentence in _sentences(text):
        lead = _LEAD.match(sentence)
        when = _OCCASIONS.get(lead["occasion"] or "", occasion) if lead else None
        if lead and when:
            riders += _riders(sentence[lead.end() :], when)
    return riders


def _riders(words: str, when: Occasion) -> list[Rider]:
    """Unless every word is understood, only the damage that stands whole before an "and"."""
    riders: list[Rider] = []
    certain: list[Rider] = []
    save = ""
    while words:
        effects: list[Effect] = []
        if found := _SAVE.match(words):
            save = found[1]
        elif found := _HARM.match(words):
            part = Harm(found[2], int(found[1])) if found[1].isdecimal() else Harm(found[2], dice=found[1])
            effects = [Hurt((part,), on="target")]
        elif found := _STATE.match(words):
            anchor = "source" if found["whose"] == "your" else "bearer"
            until = f"{found['edge']}:{anchor}" if found["edge"] else ""
            effects = [
                Apply(CONDITIONS[name], until=until, on="target") for name in re.findall(_CONDITION, found["names"])
            ]
        else:
            return certain
        riders += [Rider(when, effect, save) for effect in effects]
        if not save and found[0].endswith("and ") and all(isinstance(each.effect, Hurt) for each in riders):
            certain = list(riders)
        words = words[found.end() :]
    return riders


def attacks_in(text: str) -> int:
    found = _ATTACKS.search(" ".join(text.lower().split()) + ".")
    if found is None:
        return 1
    if found[1].isdecimal():
        return max(1, min(int(found[1][:2]), limits.TURNS))
    return _NUMBERS.get(found[1], 1)


def defence_words(names: list[str]) -> list[str] | None:
    """None unless each is a type of damage or a condition."""
    known = CONDITIONS | {key: key for key in (*DAMAGE_TYPES, "all")}
    words = [name.lower().removesuffix(" damage").strip() for name in names]
    return [known[word] for word in words] if all(word in known for word in words) else None


def defences_in(text: str) -> tuple[list[str], list[str]]:
    """The resistances and immunities of a first sentence that says nothing else. A later one may hang on it."""
    found = _DEFENCE.fullmatch(next(iter(_sentences(text)), ""))
    words = defence_words(re.split(_AND, found[2])) if found else None
    if not found or not words:
        return [], []
    return (words, []) if found[1].startswith("resist") else ([], words)


def skill_edge_in(text: str) -> RollChange | None:
    found = _SKILL_EDGE.fullmatch(next(iter(_sentences(text)), ""))
    if found is None:
        return None
    return RollChange(tags=(found[3],), edge=int(found[1]) if found[2] == "accuracy" else -int(found[1]))
