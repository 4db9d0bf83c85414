"""Checks that a pack's creatures and ready-made abilities can be built and played."""

from collections.abc import Iterator, Mapping

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import suggestion
from tablecompanion.core.derived.ends import UNNAMED_SAVE
from tablecompanion.core.derived.ready_made import Fit, fitted
from tablecompanion.core.derived.recipes import template_designs
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight import builds
from tablecompanion.core.fight.ability_lists import playable
from tablecompanion.core.fight.creation import check_values
from tablecompanion.core.model.designs import Design, ReadyMade
from tablecompanion.core.model.state import Recipe
from tablecompanion.core.packs.playability import ID
from tablecompanion.core.packs.references import faults_of


def design_faults(rules: Rules, designs: Mapping[str, Design]) -> Iterator[str]:
    for key, design in designs.items():
        if not ID.fullmatch(key):
            yield f"{key}: an id is lower-case letters, digits, - and _, and starts with a letter"
        faults = _stray_names(rules, design) or list(_faults(rules, key, design))
        yield from (f"{key}: {fault}" for fault in dict.fromkeys(faults))


def ready_made_faults(rules: Rules, offered: Mapping[str, ReadyMade]) -> Iterator[str]:
    for key, ready in offered.items():
        faults = _stray_names(rules, ready) or list(_unplayable(rules, ready))
        yield from (f"{key}: {fault}" for fault in dict.fromkeys(faults))


def _stray_names(rules: Rules, record: object) -> list[str]:
    """An ability can repeat its own save without naming it, which `playable` checks."""
    faults = (fault.partition(": ")[2] for fault in faults_of(rules, record))
    return [each for each in faults if each != UNNAMED_SAVE]


def _unplayable(rules: Rules, ready: ReadyMade) -> Iterator[str]:
    if ready.fitting and ready.fitting not in rules.pack.fittings:
        yield f'no fitting is called "{ready.fitting}"{suggestion(ready.fitting, rules.pack.fittings)}'
    for level in (0, *ready.at_level):
        try:
            playable(rules.pack, fitted(rules.pack, ready, Fit(against=10, modifier=1, level=level)))
        except Refusal as fault:
            yield str(fault)


def _faults(rules: Rules, key: str, design: Design) -> Iterator[str]:
    pack = rules.pack
    if design.kind and design.kind not in pack.kinds:
        yield f'no kind is called "{design.kind}"{suggestion(design.kind, pack.kinds)}'
        return
    for number, tier in enumerate(design.tiers, 1):
        named = {*tier.values, *(name for part in tier.parts for name in (*part.add, *part.set, *part.gain))}
        for name in sorted(named - pack.values.keys()):
            yield f'no value is called "{name}"{suggestion(name, pack.values)}'
        try:
            for ability in (each for part in tier.parts for each in part.abilities):
                playable(pack, ability)
            if not design.template:
                everything = Recipe(key, number, options=tuple(part.name for part in tier.parts))
                model = builds.from_design(pack, template_designs(pack) | {key: design}, everything)
                check_values(pack, model)
        except Refusal as fault:
            yield str(fault)
