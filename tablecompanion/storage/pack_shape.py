"""Finding every misspelt key and mistyped value in a pack. msgspec stops at the first, and omits tables' keys."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import NODEFAULT, inspect

from tablecompanion.core.base.words import listed, suggestion, with_choices
from tablecompanion.core.model.pack import Pack


class _Toml(NamedTuple):
    """How a type is written in TOML: what it is read as, and what a fault calls it."""

    read_as: tuple[type, ...]
    words: str


_TOML: dict[type, _Toml] = {
    inspect.StrType: _Toml((str,), "text in quotes"),
    inspect.IntType: _Toml((int,), "a whole number"),
    inspect.FloatType: _Toml((int, float), "a number"),
    inspect.BoolType: _Toml((bool,), "true or false"),
    inspect.LiteralType: _Toml((str,), "a word in quotes"),
    inspect.VarTupleType: _Toml((list,), "a list in [ ]"),
    inspect.DictType: _Toml((dict,), "a table"),
    inspect.StructType: _Toml((dict,), "a table"),
}


@cache
def _pack_type() -> inspect.Type:
    return inspect.type_info(Pack)


def misshapen(tables: dict[str, object]) -> list[str]:
    """Unknown keys are also removed from the tables."""
    return [fault.removeprefix(".") for fault in _faults(tables, _pack_type(), "")]


def _faults(data: object, shape: inspect.Type, path: str) -> Iterator[str]:
    alternatives = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    options = [each for each in alternatives if type(each) in _TOML]
    fitting = [each for each in options if type(data) in _TOML[type(each)].read_as]
    if not fitting:
        wanted = dict.fromkeys(_TOML[type(each)].words for each in options)
        yield f"{path}: it must be {listed(wanted, 'or')}"
        return
    match fitting[0], data:
        case inspect.LiteralType(values=values), str() if data not in values:
            yield f'{path}: it cannot be "{data}"{with_choices(data, map(str, values))}'
        case inspect.VarTupleType(item_type=item), list():
            for index, each in enumerate(data):
                yield from _faults(each, item, f"{path}[{index}]")
        case inspect.DictType(value_type=item), dict():
            for key, each in data.items():
                yield from _faults(each, item, f"{path}.{key}")
        case inspect.StructType(tag_field=None) as record, dict():
            yield from _record(data, record, path)
        case inspect.StructType(tag_field=field), dict():
            tagged = {str(each.tag): each for each in fitting if isinstance(each, inspect.StructType)}
            if (tag := str(data.get(field, ""))) in tagged:
                yield from _record(data, tagged[tag], path)
            else:
                yield f'{path}.{field}: it cannot be "{tag}"{with_choices(tag, tagged)}'


def _record(data: dict[str, object], record: inspect.StructType, path: str) -> Iterator[str]:
    fields = {each.name: each for each in record.fields}
    dropped = []
    for key, each in data.items():
        if key in fields:
            yield from _faults(each, fields[key].type, f"{path}.{key}")
        elif key != record.tag_field:
            dropped.append(key)
            yield f"{path}.{key}: there is no such key{suggestion(key, fields)}"
    for key in dropped:
        del data[key]
    for key, field in fields.items():
        if key not in data and field.default is NODEFAULT and field.default_factory is NODEFAULT:
            yield f"{path}.{key}: it is missing"
