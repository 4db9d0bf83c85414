"""Readers for the options that several commands share."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from tablecompanion.core.base.dice import parse_bonus
from tablecompanion.core.base.words import match, match_added
from tablecompanion.core.derived.ends import PLAIN_ENDS, parse_end, saves_of
from tablecompanion.core.derived.odds import roll_fields, spendable
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.model.fields import EVERYTHING, YES_NO, blank_words, choices_of, read_field, whole_number
from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.core.model.state import End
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
        whole.added.update(part.added)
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
        return tuple(match_added(word, known, [EVERYTHING], what) for word in words.split(","))

    return Options({name: read}, hints={name: list(known)})


def combatants(line: Line, *names: str) -> Options:
    return Options(dict.fromkeys(names, line.named), hints={name: map(typed, line.names) for name in names})


def until(line: Line, anchor_named: Callable[[str], str] | None = None) -> Options:
    pack = line.rules.pack

    def read(text: str) -> End:
        end = parse_end(text, anchor_named or line.named, pack.round_seconds)
        if end.save and end.save.roll:
            end = replace(end, save=replace(end.save, roll=match(end.save.roll, _itself(saves_of(pack)), "save")))
        conditions = _itself(pack.conditions)
        tethers = (replace(each, condition=match(each.condition, conditions, "condition")) for each in end.tethers)
        return replace(end, tethers=tuple(tethers))

    turns = (f"{edge}:{typed(name)}" for edge in ("end", "start") for name in line.names)
    saves = (f"save:{key}" for key in saves_of(pack))
    return Options({"until": read}, hints={"until": chain(turns, PLAIN_ENDS, saves)})


def _itself(keys: Iterable[str]) -> dict[str, str]:
    return {key: key for key in keys}


def added(options: Options) -> Options:
    """Options that give way to the others wherever an abbreviation could mean either."""
    return replace(options, added={*options.readers, *options.bare})


def bonus() -> Options:
    return Options({"bonus": parse_bonus})


def listed_rolls(pack: Pack, attack: bool) -> list[str]:
    return [key for key, spec in pack.rolls.items() if spec.attack == attack and spec.listed]


def roll_options(pack: Pack) -> Options:
    given = joined(bonus(), numbers("edge", "difficulty"))
    return joined(given, flags(spendable(pack)), fields(roll_fields(pack), pack, bare=True))


def attack_options(pack: Pack, kinds: list[str]) -> Options:
    return joined(
        Options(bare={kind: ("kind", kind) for kind in kinds}),
        flags(damage_options(pack)),
        texts("damage") if pack.damage.types else Options(),
        choice("type", pack.damage.types),
        roll_options(pack),
    )


def spent(pack: Pack, found: dict[str, Any]) -> tuple[str, ...]:
    return tuple(key for key in spendable(pack) if key in found)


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
