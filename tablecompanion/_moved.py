"""The import paths and names of earlier releases. Each leads to where that thing is now."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "core.actions": "core.fight.actions",
    "core.boxes": "core.fight.pending_box",
    "core.campaign": "core.campaigns.campaign",
    "core.campaign_commands": "core.model.campaign_commands",
    "core.cards": "core.views.cards",
    "core.clock": "core.fight.clock",
    "core.commands": "core.model.commands",
    "core.conditions": "core.fight.conditions",
    "core.counters": "core.fight.counters",
    "core.damage": "core.fight.damage",
    "core.dice": "core.base.dice",
    "core.draft": "core.campaigns.draft",
    "core.durations": "core.fight.durations",
    "core.effects": "core.model.effects",
    "core.encounters": "core.campaigns.encounters",
    "core.engine": "core.fight.engine",
    "core.events": "core.model.events",
    "core.faces": "core.views.card_parts",
    "core.fields": "core.model.fields",
    "core.formula": "core.base.formula",
    "core.guesses": "core.derived.inference",
    "core.house_rules": "core.campaigns.house_rules",
    "core.importing": "core.campaigns.importing",
    "core.limits": "core.base.limits",
    "core.making": "core.fight.creation",
    "core.naming": "core.fight.naming",
    "core.odds": "core.derived.odds",
    "core.order": "core.derived.order",
    "core.overrides": "core.fight.overrides",
    "core.pack": "core.model.pack",
    "core.pack_check": "core.packs.references",
    "core.pack_sense": "core.packs.playability",
    "core.panels": "core.model.panels",
    "core.parcels": "core.model.imports",
    "core.party": "core.campaigns.party",
    "core.perform": "core.fight.perform",
    "core.permissions": "core.derived.permissions",
    "core.play": "core.fight.play",
    "core.player_view": "core.views.player_view",
    "core.prompts": "core.fight.prompts",
    "core.ranks": "core.fight.ranks",
    "core.receiving": "core.campaigns.merging",
    "core.refusal": "core.base.refusal",
    "core.repertoire": "core.fight.action_lists",
    "core.rolls": "core.fight.rolls",
    "core.roster": "core.fight.roster",
    "core.rules": "core.derived.rules",
    "core.secrets": "core.derived.secrets",
    "core.settle": "core.fight.settle",
    "core.sheet": "core.derived.sheet",
    "core.shelves": "core.campaigns.library",
    "core.stand_in": "core.packs.missing",
    "core.state": "core.model.state",
    "core.summary": "core.views.condition_text",
    "core.tryout": "core.packs.dry_run",
    "core.turns": "core.fight.turns",
    "core.words": "core.base.words",
    "exchange.sheets": "exchange.worksheets",
    "models.shelves": "models.campaign_lists",
    "core.campaign:Outcome": "core.campaigns.campaign:CampaignResult",
    "core.clock:clock_words": "core.derived.ends:clock_words",
    "core.conditions:why_held": "core.derived.sheet:why_held",
    "core.durations:PLAIN_ENDS": "core.derived.ends:PLAIN_ENDS",
    "core.durations:end_words": "core.derived.ends:end_words",
    "core.durations:fixed": "core.derived.ends:fixed",
    "core.durations:parse_end": "core.derived.ends:parse_end",
    "core.durations:parse_span": "core.derived.ends:parse_span",
    "core.durations:span_words": "core.derived.ends:span_words",
    "core.durations:time_units": "core.derived.ends:time_units",
    "core.effects:Step": "core.model.effects:RunProcedure",
    "core.making:checked_attacks": "core.fight.ability_lists:checked_abilities",
    "core.order:next_in_line": "core.derived.turn_orders:next_in_line",
    "core.order:onward": "core.derived.turn_orders:onward",
    "core.order:up_next": "core.derived.turn_orders:up_next",
    "core.pack_check:dangling": "core.fight.dangling:dangling",
    "core.pack_check:known_names": "core.fight.dangling:known_names",
    "core.pack_check:referent": "core.model.declarations:referent",
    "core.play:held_facts": "core.derived.formula_names:held_facts",
    "core.play:names_for": "core.derived.formula_names:names_for",
    "core.prompts:ANY": "core.fight.answers:ANY",
    "core.repertoire:PASSIVE": "core.derived.own_actions:PASSIVE",
    "core.repertoire:actions_of": "core.derived.own_actions:actions_of",
    "core.rolls:Effects": "core.fight.roll_prompts:Effects",
    "core.rules:Procedure": "core.fight.play:Procedure",
    "core.state:Attack": "core.model.state:Ability",
    "core.shelves:shelve": "core.campaigns.library:add_to_library",
    "language.fight_verbs:attack": "language.roll_verbs:attack",
    "language.fight_verbs:auto": "language.roll_verbs:auto",
    "language.fight_verbs:check": "language.roll_verbs:check",
    "language.fight_verbs:choose": "language.roll_verbs:choose",
    "language.fight_verbs:odds": "language.roll_verbs:odds",
    "language.fight_verbs:read_answer": "language.roll_verbs:read_answer",
    "language.fight_verbs:read_blow": "core.fight.damage_text:read_blow",
    "language.fight_verbs:read_damage": "core.fight.damage_text:read_damage",
    "language.fight_verbs:roll": "language.roll_verbs:roll",
    "language.fight_verbs:weapon": "language.roll_verbs:weapon",
    "exchange.sheets:Sheet": "exchange.worksheets:Worksheet",
}
"""Old to new, within the package. `module:name` is a name that was changed, or that left its module."""

_PACKAGE = "tablecompanion."


def _old_name(module: str, name: str) -> object:
    if f"{module}:{name}" not in MOVED:
        raise AttributeError(f"module {_PACKAGE + module!r} has no attribute {name!r}")
    new_module, _, new_name = MOVED[f"{module}:{name}"].partition(":")
    return getattr(import_module(_PACKAGE + new_module), new_name)


def old_names(module: str) -> Callable[[str], object]:
    """A `__getattr__` for a module that has stayed, but has lost some of its names."""
    return partial(_old_name, module.removeprefix(_PACKAGE))


class MovedModules:
    """An importer that answers an old path with the very module that is at the new one."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.startswith(_PACKAGE) and name.removeprefix(_PACKAGE) in MOVED:
            return ModuleSpec(name, self)  # type: ignore[arg-type]  # Subclassing Loader would slow the launch.
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do, as `exec_module` replaces it."""

    def exec_module(self, placeholder: ModuleType) -> None:
        old = placeholder.__name__.removeprefix(_PACKAGE)
        module = import_module(_PACKAGE + MOVED[old])
        vars(module)["__getattr__"] = partial(_old_name, old)
        sys.modules[placeholder.__name__] = module
