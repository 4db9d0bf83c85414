"""What a hit or a failed save does: damage and conditions, read from the left until the words stop being plain."""

from msgspec import Struct

from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.model.effects import Apply
from tablecompanion.exchange.dnd5e.wording import CONDITION, COUNT, DAMAGE_TYPES, DICE, count_of, pattern

AMOUNT = rf"(?:[0-9]{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|(?P<bare>{DICE}|[0-9]{{1,4}}))"
DAMAGE = rf"{AMOUNT} ?(?:points of )?(?:(?P<type>{'|'.join(DAMAGE_TYPES)})(?: damage)?|damage)\b"

_USER = r"(?:it|the [\w' -]{1,40}?)(?=[,.]|$| \(| (?:and|for|until|if|unless|or|while)\b)"
_DAMAGE = pattern(rf"(?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?{DAMAGE}")
_JOINT = pattern(r"(?:[ ,]|\b(?:and|plus|also|then|it|they|(?:the|a|each|that) (?:target|creature))\b(?!')){0,12}")
_GIVEN = pattern(
    r"(?:(?:is|are|be|being|becomes?|becoming|falls?|has|have) )?(?:(?:also|magically|knocked|the) ){0,2}"
    rf"(?P<conditions>{CONDITION}(?:(?:,| and|, and) (?:knocked )?{CONDITION}){{0,4}})\b(?: conditions?)?"
    rf"(?: by {_USER})?(?: ?\((?P<escape>escape DC ?[0-9]{{1,2}})\))?"
)
_CONDITION = pattern(CONDITION)
_EXHAUSTION = pattern(rf"(?:gains?|suffers?|takes?) (?P<count>{COUNT}) (?:levels? of exhaustion|exhaustion levels?)")
_PUSH = pattern(
    r"(?:is |be )?(?:pushed|pulled) (?:up to )?[0-9]{1,3} (?:feet|ft\.?)(?: straight)?"
    rf"(?: (?:away from|towards?) {_USER}| away| back)?"
)
_UNTIL_TURN = pattern(
    r",? until the (?P<edge>start|beginning|end) of (?P<whose>its|their|your|(?:the )?[\w -]{1,40}'s?) next turn"
)
_SPAN = pattern(rf",? for (?P<count>{COUNT}) (?P<unit>round|minute|hour|day)s?\b")
_BEARERS = ("its", "their", "the target's", "the creature's")
_CREATURE_OF_A_SIZE = r"(?:an? )?(?:\w{4,10} or smaller(?: creature)?|creature)"
_EXCEPT = r"(?: (?:other than|that isn't|that is not) [^,.]{1,60})?"
WHOM = rf"if (?:the target|it) is (?P<whom>{_CREATURE_OF_A_SIZE}{_EXCEPT})"
"""A limit that nearly every target meets, or that the GM sees at a glance."""
_ONLY_IF_WHOM = pattern(rf" {WHOM}(?=[,.]|$)")
_WHOM_FIRST = pattern(rf"{WHOM},")
_QUALIFIER = pattern(
    r",? \(?(?:if|unless|when|whenever|instead|only|per|every|each (?:time|turn|round)|for (?:each|every)"
    r"|at the (?:start|end|beginning)|on a success|to (?:itself|each|any|all|objects|an?\b)|against)\b"
)


class Clause(Struct):
    """`rest` is what was not read. `limited_to` is whom the conditions are for, which the app cannot tell."""

    damage: list[tuple[str, str]] = []
    conditions: list[Apply] = []
    limited_to: str = ""
    rest: str = ""

    @property
    def does_something(self) -> bool:
        return bool(self.damage or self.conditions)


def damage_text(parts: list[tuple[str, str]]) -> str:
    return " ".join(f"{dice} {kind}" for dice, kind in parts)


def limit_in(whom: str) -> str:
    """Everything on the board is a creature, so that alone is no limit."""
    return "" if whom.lower() == "a creature" else whom


def read(text: str) -> Clause:
    clause = Clause()
    at = 0
    while True:
        joint = _JOINT.match(text, at)
        start = joint.end() if joint else at
        end = _read_damage(text, start, clause) or _read_conditions(text, start, clause)
        if not end and (push := _PUSH.match(text, start)):
            end = push.end()  # The miniatures are on the table.
        if not end and (whom := _WHOM_FIRST.match(text, start)):
            clause.limited_to = limit_in(whom["whom"])
            end = whom.end()
        if not end:
            clause.rest = text[start:].strip(" .,")
            return clause
        at = end


def _read_damage(text: str, at: int, clause: Clause) -> int:
    """Where the damage ends, or 0 if there is none here that is always dealt."""
    found = _DAMAGE.match(text, at)
    if not found or _QUALIFIER.match(text, found.end()) or clause.limited_to:
        return 0
    dice = parse_amount(found["dice"] or found["bare"])
    clause.damage.append((str(dice), (found["type"] or "untyped").casefold()))
    return found.end()


def _read_conditions(text: str, at: int, clause: Clause) -> int:
    if tiring := _EXHAUSTION.match(text, at):
        if _QUALIFIER.match(text, tiring.end()):
            return 0
        clause.conditions.append(Apply("exhaustion", count_of(tiring["count"]), on="target"))
        return tiring.end()
    found = _GIVEN.match(text, at)
    if not found:
        return 0
    until, end = _end_at(text, found.end())
    if whom := _ONLY_IF_WHOM.match(text, end):
        clause.limited_to = limit_in(whom["whom"])
        end = whom.end()
    elif _QUALIFIER.match(text, end):
        return 0
    for condition in map(str.casefold, _CONDITION.findall(found["conditions"])):
        note = found["escape"] if condition == "grappled" else ""
        lasts = "" if condition == "prone" else until  # It lasts until the creature stands up.
        clause.conditions.append(Apply(condition, until=lasts, note=note or "", on="target"))
    return end


def _end_at(text: str, at: int) -> tuple[str, int]:
    """A condition's end as a rider writes it, and where its words stop."""
    if turn := _UNTIL_TURN.match(text, at):
        edge = "end" if turn["edge"].lower() == "end" else "start"
        whose = "bearer" if turn["whose"].lower() in _BEARERS else "source"
        return f"{edge}:{whose}", turn.end()
    if span := _SPAN.match(text, at):
        return f"{count_of(span['count'])}{span['unit'].casefold()}s", span.end()
    return "", at
