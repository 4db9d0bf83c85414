"""Reading, checking and showing the values that a pack's fields hold."""

import re

from tablecompanion.core import limits
from tablecompanion.core.pack import Field, Pack
from tablecompanion.core.refusal import Unreadable
from tablecompanion.core.state import Value
from tablecompanion.core.words import match

YES_NO = {"yes": 1, "no": 0, "true": 1, "false": 0, "on": 1, "off": 0, "1": 1, "0": 0}


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text.strip()):
        raise Unreadable(f'{what} must be a whole number, not "{text[:60]}"')
    return int(text)


def choices_of(field: Field, pack: Pack) -> dict[str, str]:
    """What a field of words offers, by id. Its `tags` add the damage types, or conditions with those tags."""
    choices = {choice: choice for choice in field.choices}
    if field.type in ("words", "condition"):
        choices |= {kind: kind for kind in pack.damage.types if "damage-types" in field.tags}
        choices |= {key: spec.name for key, spec in pack.conditions.items() if set(spec.tags) & set(field.tags)}
    return choices


def read_field(field: Field, text: str, pack: Pack) -> Value:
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
    return tuple(dict.fromkeys(match(word, known, f"choice of {field.name}") for word in words))


def checked(field: Field, value: Value) -> Value:
    if isinstance(value, int | float):
        limits.within(value, field.name, field.low, field.high)
        return int(value) if value == int(value) else value
    return value


def shown(field: Field, value: Value) -> str:
    if field.type == "flag":
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)
