"""Reading, checking and showing the values that a pack's fields hold."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import parse_amount
from tablecompanion.core.base.formula import identifier
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import listed, match, match_added
from tablecompanion.core.model.event_parts import Difference
from tablecompanion.core.model.pack import Field, Pack, ValueSpec
from tablecompanion.core.model.state import Combatant, Facts, Value

EVERYTHING = "all"
"""Among resistances: every type of damage."""
YES_NO = {"yes": 1, "no": 0, "true": 1, "false": 0, "on": 1, "off": 0, "1": 1, "0": 0}


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text.strip()):
        raise Unreadable(f'{what} must be a whole number, not "{text[:60]}"')
    return int(text)


def choices_of(field: Field, pack: Pack) -> dict[str, str]:
    """What a field of words offers, by id. Its `tags` add the damage types, or conditions with those tags."""
    choices = dict(zip(field.choices, field.labels or field.choices, strict=True))
    if field.type == "words" and (EVERYTHING in field.tags or field == pack.values.get(pack.damage.resist)):
        choices[EVERYTHING] = "everything"
    if field.type in ("words", "condition"):
        choices |= {kind: kind for kind in pack.damage.types if "damage-types" in field.tags}
        choices |= {key: spec.name for key, spec in pack.conditions.items() if set(spec.tags) & set(field.tags)}
    return choices


def blank_words(field: Field) -> tuple[str, ...]:
    """The words that leave a field with no value of its own, if it can be."""
    if isinstance(field, ValueSpec) and field.of == "either":
        return ("scene",)
    return ("none", "") if field.optional else ()


def read_field(field: Field, text: str, pack: Pack) -> Value:
    if text.strip().lower() in blank_words(field):
        return None
    if field.type in ("dice", "text"):
        return checked(field, text)
    if field.type == "flag":
        return match(text, YES_NO, f"setting of {field.name}")
    if field.type == "number":
        return checked(field, whole_number(text, field.name))
    if field.type == "fraction":
        if not (parts := re.fullmatch(r"(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)(?:/([1-9][0-9]{0,3}))?", text.strip())):
            raise Unreadable(f'{field.name} must be a number, not "{text[:60]}"')
        return checked(field, float(parts[1]) / int(parts[2] or 1))
    known = {key: key for key in (pack.conditions if field.type == "condition" else choices_of(field, pack))}
    if field.type != "words":
        return match(text, known, f"choice of {field.name}")
    words = [word.strip() for word in text.split(",") if word.strip().lower() not in ("", "none")]
    return tuple(dict.fromkeys(match_added(word, known, [EVERYTHING], f"choice of {field.name}") for word in words))


def checked(field: Field, value: Value) -> Value:
    if isinstance(value, int | float):
        limits.within(value, field.name, field.low, field.high)
        return int(value) if value == int(value) else value
    if isinstance(value, str) and value.strip() and field.type in ("dice", "text"):
        return str(parse_amount(value)) if field.type == "dice" else limits.clean_note(value.strip())
    return value


def spread(spec: ValueSpec, code: str) -> dict[str, Value]:
    """The values that a code such as 687B9C stands for. The last is left out, unless it follows a dash."""
    most, dash, last = code.strip().upper().partition("-")
    if len(most) != len(spec.spreads) - 1 or len(last) != len(dash):
        raise Unreadable(f'A {spec.name} has {len(spec.spreads) - 1} characters, unlike "{code[:60]}"')
    if stray := next((digit for digit in most + last if digit not in spec.alphabet), None):
        raise Unreadable(f'A {spec.name} cannot hold "{stray}": its characters are {spec.alphabet}')
    return dict(zip(spec.spreads, map(spec.alphabet.index, most + last), strict=False))


def shown(field: Field, value: Value) -> str:
    if value is None:
        return "as the scene" if "scene" in blank_words(field) else "none"
    if field.type == "flag":
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    if label := dict(zip(field.choices, field.labels, strict=False)).get(str(value)):
        return label
    return f"{value:g}" if isinstance(value, float) else str(value)


def as_printed(field: Field, value: Value) -> str:
    """As a stat block has it, with 1/4 for 0.25."""
    if isinstance(value, float) and 0 < value < 1 and (1 / value).is_integer():
        return f"1/{1 / value:g}"
    return shown(field, value)


def value_changes(pack: Pack, old: Combatant, new: Combatant) -> tuple[Difference, ...]:
    return tuple(
        Difference(spec.name, shown(spec, old.values.get(key)), shown(spec, new.values.get(key)))
        for key, spec in pack.values_of(old.kind).items()
        if old.values.get(key) != new.values.get(key)
    )


def difference_words(changes: tuple[Difference, ...]) -> str:
    return listed(f"{each.value} {each.old} → {each.new}" for each in changes)


def changed_values(pack: Pack, old: Combatant, new: Combatant) -> str:
    return difference_words(value_changes(pack, old, new))


def readable(key: str, field: Field, value: Value) -> dict[str, Value]:
    """A field as formulas read it: `cover=soft` also gives `cover_soft` and `cover_name`."""
    name = identifier(key)
    if field.type == "choice" and value in field.choices:
        score = dict(zip(field.choices, field.scores, strict=False)).get(str(value), value)
        return {name: score, identifier(f"{name}_{value}"): 1, f"{name}_name": shown(field, value)}
    return {name: value, f"has_{name}": value is not None} if field.optional else {name: value}


def option_facts(fields: Mapping[str, Field], given: Facts) -> Facts:
    """Checked options, with the defaults of those not given, as formulas read them."""
    facts = {key: value for key, value in given.items() if key not in fields}
    for key, field in fields.items():
        if not field.value:
            facts |= _facts(key, field, checked(field, given[key])) if key in given else _default_facts(key, field)
    return facts


def _facts(key: str, field: Field, value: Value) -> Facts:
    return {name: each for name, each in readable(key, field, value).items() if isinstance(each, int | float | str)}


@lru_cache(maxsize=256)
def _default_facts(key: str, field: Field) -> Facts:
    return _facts(key, field, field.default)


def for_scene(spec: ValueSpec) -> ValueSpec:
    """A value as the scene holds it, which has nothing to fall back on."""
    return replace(spec, of="scene")
