"""Readers for the options that several commands share."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain

from tablecompanion.core.base.words import match
from tablecompanion.core.derived.ends import PLAIN_ENDS, parse_end
from tablecompanion.core.model.fields import YES_NO, blank_words, choices_of, read_field, whole_number
from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.language.line import Line, Options, typed


def joined(*parts: Options) -> Options:
    """The first part that has a word keeps it."""
    whole = Options()
    for part in parts:
        for name, reader in part.readers.items():
            whole.readers.setdefault(name, reader)
        for word, pair in part.bare.items():
            whole.bare.setdefault(word, pair)
        for name, hints in part.hints.items():
            whole.hints.setdefault(name, hints)
    return whole


def numbers(*names: str) -> Options:
    return Options({name: partial(whole_number, what=name.capitalize()) for name in names})


def texts(*names: str) -> Options:
    return Options(dict.fromkeys(names, str))


def flags(names: Iterable[str]) -> Options:
    return Options(bare={name: (name, True) for name in names})


def switches(*names: str) -> Options:
    """Flags that also take `=yes` and `=no`."""
    with_value = Options(dict.fromkeys(names, _yes_or_no), hints=dict.fromkeys(names, ("yes", "no")))
    return joined(with_value, flags(names))


def _yes_or_no(word: str) -> bool:
    return bool(match(word, YES_NO, "setting"))


def choice(name: str, choices: Iterable[str]) -> Options:
    known = {each: each for each in choices}
    return Options({name: lambda word: match(word, known, name)}, hints={name: list(known)})


def several(name: str, choices: Iterable[str], what: str) -> Options:
    """Any number of the choices, with commas between them. A refusal calls one of them `what`."""
    known = {each: each for each in choices}

    def read(words: str) -> tuple[str, ...]:
        return tuple(match(word, known, what) for word in words.split(","))

    return Options({name: read}, hints={name: list(known)})


def combatants(line: Line, *names: str) -> Options:
    return Options(dict.fromkeys(names, line.named), hints={name: map(typed, line.names) for name in names})


def until(line: Line) -> Options:
    turns = (f"{edge}:{typed(name)}" for edge in ("end", "start") for name in line.names)
    reader = partial(parse_end, anchor_named=line.named, round_seconds=line.rules.pack.round_seconds)
    return Options({"until": reader}, hints={"until": chain(turns, PLAIN_ENDS)})


def fields(specs: Mapping[str, Field], pack: Pack, bare: bool = False) -> Options:
    """A pack's fields. With `bare`, a flag's name or a choice can stand alone."""
    options = Options()
    for key, spec in specs.items():
        options.readers[key] = partial(read_field, spec, pack=pack)
        if spec.type == "flag":
            options.hints[key] = ("yes", "no")
        else:
            options.hints[key] = [*choices_of(spec, pack), *blank_words(spec)[:1]]
        if bare and spec.type == "flag":
            options.bare[key] = (key, 1)
        elif bare and spec.type == "choice" and not spec.value:
            options.bare.update({each: (key, each) for each in spec.choices})
    return options
