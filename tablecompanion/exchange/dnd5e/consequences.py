"""The sentences of an attack or a save: what follows a hit, and what follows a failure."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.model.effects import Apply
from tablecompanion.exchange.dnd5e import clauses
from tablecompanion.exchange.dnd5e.wording import CONDITION, SCORE, pattern, sentences

_SAVE_2014 = pattern(
    r"(?:must (?:each |also |then )?(?:succeed on|succeed at|succeed|make|attempt)|makes?) an? (?:successful )?"
    rf"DC ?(?P<dc>[0-9]{{1,2}}) (?P<score>{SCORE}) (?:saving throw|save)\b"
    r"(?: against (?:this |being )?\w{1,20})?"
)
_SAVE_2024 = pattern(rf"\b(?P<score>{SCORE}) saving throw ?: ?DC ?(?P<dc>[0-9]{{1,2}})\b")
_CONDITIONAL = pattern(r"(?:if|while|until|unless|after|for every|at the end of each|each time)\b")
_WHOM = pattern(rf"{clauses.WHOM},")
_OR_ELSE = pattern(r",? (?:or|to avoid)\b")
_FAILURE_FIRST = pattern(
    r"(?:first failure ?:?|failure ?:|on a (?:failed save|failed saving throw|failure),?"
    r"|if (?:it|the target|a creature|the (?:save|saving throw)) fails(?: the (?:save|saving throw))?,"
    r"|(?:a|each|any) (?:creature|target) that fails(?: the (?:save|saving throw))?(?! by))"
)
_FAILURE_LAST = pattern(r" on a (?:failed (?:save|saving throw|one)|failure)\b")
_HALF = pattern(
    r"^success ?: ?half damage(?: only)?"
    r"|(?:or|and) (?:takes? )?half(?: as much| that| the)?(?: damage)? on a success(?:ful (?:one|save|saving throw))?"
    r"|^on a success(?:ful (?:save|saving throw))?,? (?:it|they|(?:the|a) (?:creature|target)) takes? (?:only )?"
    r"half (?:as much |the |that )?(?:\w{4,11} )?damage(?: only)?"
)
_SPARED = pattern(
    rf"(?:,? (?:and|but) (?:isn't|is not|aren't) (?:knocked )?(?:{CONDITION}|pushed)(?: or [\w ]{{1,20}})?)"
)
_REPEAT = pattern(
    r"(?:(?:the|a|an|each) (?:\w{1,15} )?(?:target|creature) |it )?(?:can |must )?"
    r"repeats? (?:the|this|its) (?:saving throw|save) at the end of each of (?:its|their) turns"
    r"(?:,? ending the (?:effect|condition|spell|poison|paralysis)s?(?: early)?(?: on itself)? on a success)?"
    r"|\(save ends(?: at (?:the )?end of turn)?\)"
    r"|at the end of each of its turns, (?:it|the target|the creature) (?:repeats the|can repeat the|can make another)"
    r"(?: \w{6,12})? (?:saving throw|save)(?:, ending the (?:effect|spell) on itself on a success)?"
)
_A_MINUTE_AT_MOST = pattern(r"after 1 minute, it succeeds automatically\.?")
_WHILE = pattern(
    rf"(?:until (?:this|the) grapple ends|while (?:it is |the target is )?(?P<held>{CONDITION})(?: in this way)?),"
)
_UNTIL_RELEASED = pattern(r"until (?:this|the) grapple ends")
_OTHER_OUTCOME = pattern(
    r"second failure|(?:subsequent failures?|success|failure or success|failure by .{1,12}|miss) ?:"
)
_OTHERS = pattern(r"\b(?:each|all|any|every|other|another|creatures)\b")
_DC = pattern(r"\bDC ?[0-9]{1,2} \w{3,12} sav")


class Outcome(Struct):
    """What a hit or a failed save brings. For a save, `roll` and `against` are its own."""

    roll: str = ""
    against: int | None = None
    damage: list[tuple[str, str]] = []
    conditions: list[Apply] = []
    half: bool = False
    limited_to: str = ""
    is_for_others: bool = False  # As when a hit bursts, and those around its target must save.


class Reading(Struct):
    """`hit` is empty unless the text began with one. `unread` holds each piece that was passed over.

    `is_cut_short` says that the hit or the failure itself does more than was read.
    """

    hit: Outcome
    save: Outcome | None = None
    unread: list[str] = []
    is_cut_short: bool = False


def read(text: str, after_a_hit: bool) -> Reading:
    reading = Reading(Outcome())
    remaining = sentences(text)
    if after_a_hit and remaining:
        _read_hit(reading, remaining.pop(0))
    # Once another save or outcome has begun, later sentences are about that one, and not about what was read.
    is_elsewhere = False
    for at, sentence in enumerate(remaining):
        if reading.save and _save_in(sentence):
            reading.unread += remaining[at:]
            break
        if reading.save and (half := _HALF.match(sentence)):
            reading.save.half = True
            reading.unread.append(_SPARED.sub("", sentence[half.end() :]))
        elif is_elsewhere or _OTHER_OUTCOME.match(sentence):
            is_elsewhere = True
            reading.unread.append(sentence)
        elif not _read_sentence(reading, sentence, after_a_hit):
            is_elsewhere = bool(_DC.search(sentence) or _SAVE_2024.search(sentence))
            reading.unread.append(sentence)
    return reading


def _save_in(sentence: str) -> bool:
    return bool(_SAVE_2014.search(sentence) or _SAVE_2024.search(sentence))


def _read_hit(reading: Reading, sentence: str) -> None:
    rest = _add(reading.hit, sentence)
    if not (_SAVE_2014.match(rest) and _start_save(reading, rest)) and rest:
        reading.is_cut_short = True


def _read_sentence(reading: Reading, sentence: str, after_a_hit: bool) -> bool:
    """Whether it was understood, at least in part."""
    latest = reading.save or reading.hit
    if not reading.save and _start_save(reading, sentence):
        return True
    if reading.save and _read_about_save(reading, reading.save, sentence):
        return True
    if held := _WHILE.match(sentence):
        return _read_while(reading, latest, (held["held"] or "grappled").casefold(), sentence[held.end() :])
    if after_a_hit and not reading.save and not clauses.read(sentence).damage:
        before = len(reading.hit.conditions)
        rest = _add(reading.hit, sentence)
        if len(reading.hit.conditions) > before:
            reading.unread.append(rest)
            return True
    return False


def _add(outcome: Outcome, text: str) -> str:
    """Returns what it could not read."""
    clause = clauses.read(text)
    outcome.damage += clause.damage
    outcome.conditions += clause.conditions
    if clause.does_something or _SAVE_2014.match(clause.rest):
        outcome.limited_to = clause.limited_to or outcome.limited_to
    if clause.conditions and (released := _UNTIL_RELEASED.match(clause.rest)):
        last = outcome.conditions[-1]
        if last.condition != "grappled" and any(each.condition == "grappled" for each in outcome.conditions):
            outcome.conditions[-1] = replace(last, until="while:bearer:grappled")
            return clause.rest[released.end() :]
    return clause.rest


def _start_save(reading: Reading, sentence: str) -> bool:
    found = _SAVE_2024.search(sentence) or _SAVE_2014.search(sentence)
    if not found:
        return False
    whom = _WHOM.match(sentence)
    lead = sentence[whom.end() if whom else 0 : found.start()].strip()
    earlier = [each for each in reading.unread[-1:] if each.endswith("following effect.")]
    if earlier and _CONDITIONAL.match(earlier[0]):
        whom = _WHOM.match(earlier[0])
        if not whom:
            return False
    if _CONDITIONAL.match(lead):
        return False
    save = Outcome(f"{found['score'].casefold()[:3]}-save", int(found["dc"]))
    save.limited_to = clauses.limit_in(whom["whom"]) if whom else ""
    save.is_for_others = bool(_OTHERS.search(lead) or (found.re is _SAVE_2024 and _OTHERS.search(sentence)))
    reading.save = save
    reading.unread.append(lead)
    rest = sentence[found.end() :]
    if otherwise := _OR_ELSE.match(rest):
        _read_failure(reading, save, rest[otherwise.end() :])
    elif not _read_about_save(reading, save, rest.strip(" ,")) and found.re is _SAVE_2014:
        reading.unread.append(rest)
    return True


def _read_about_save(reading: Reading, save: Outcome, sentence: str) -> bool:
    if not save.damage and not save.conditions:
        if failure := _FAILURE_FIRST.match(sentence):
            _read_failure(reading, save, sentence[failure.end() :])
            return True
        if _FAILURE_LAST.search(sentence):
            _read_failure(reading, save, _FAILURE_LAST.sub("", sentence, count=1))
            return True
    if _A_MINUTE_AT_MOST.fullmatch(sentence):
        save.conditions = [replace(c, until="1minutes,save") if c.until == "save" else c for c in save.conditions]
        return True
    return _read_repeat(reading, save, sentence)


def _read_failure(reading: Reading, save: Outcome, text: str) -> None:
    if _HALF.search(text):
        save.half = True
        text = _HALF.sub("", text)
    rest = _add(save, text)
    if rest and not _read_repeat(reading, save, rest):
        reading.is_cut_short = True


def _read_repeat(reading: Reading, save: Outcome, text: str) -> bool:
    found = _REPEAT.match(text)
    lasting = [at for at, each in enumerate(save.conditions) if _can_end_on_a_save(each)]
    if not found or not lasting:
        return False
    for at in lasting:
        condition = save.conditions[at]
        save.conditions[at] = replace(condition, until=f"{condition.until},save".lstrip(","))
    reading.unread.append(text[found.end() :])
    return True


def _can_end_on_a_save(given: Apply) -> bool:
    return (
        given.condition not in ("prone", "exhaustion") and not given.until.endswith("save") and ":" not in given.until
    )


def _read_while(reading: Reading, outcome: Outcome, held: str, text: str) -> bool:
    """A condition that lasts as long as another, such as Restrained during a grapple."""
    clause = clauses.read(text)
    if clause.damage or not clause.conditions or all(each.condition != held for each in outcome.conditions):
        return False
    outcome.conditions += [replace(each, until=f"while:bearer:{held}") for each in clause.conditions]
    reading.unread.append(clause.rest)
    return True
