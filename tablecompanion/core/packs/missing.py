"""Opening a campaign whose pack has changed or gone. What it stores stays whole, and what is missing does nothing."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.model.pack import DamageSpec, DamageType, Kind, Pack, Phase, Track, ValueSpec
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Value


def _stored(campaign: Campaign, game: str) -> tuple[list[Encounter], list[Combatant]]:
    encounters = [each for each in (*campaign.encounters.values(), *campaign.openings.values()) if each.game == game]
    everyone = [each.combatant for each in (*campaign.party.values(), *campaign.library.values()) if each.game == game]
    for encounter in encounters:
        everyone += [*encounter.combatants, *encounter.reserves]
    return encounters, everyone


def _spec(key: str, value: Value) -> ValueSpec:
    name = capital(key.replace("_", " "))
    if isinstance(value, int | float):
        return ValueSpec(name=name, type="fraction" if isinstance(value, float) else "number", low=-999_999)
    return ValueSpec(name=name, type="text", default="", hidden=not isinstance(value, str))


def bare_pack(campaign: Campaign, game: str) -> Pack:
    """A game with no rules, made from the numbers that were stored. Any `x` with an `x_max` is a track."""
    _, everyone = _stored(campaign, game)
    values = {key: _spec(key, value) for each in everyone for key, value in each.values.items()}
    ranked = "initiative" in values
    if ranked:
        values["initiative"] = ValueSpec(name="Initiative", low=-99, optional=True)
    tracked = [key for key, spec in values.items() if spec.type == "number" and f"{key}_max" in values][:2]
    return Pack(
        id=game,
        name=f"{game} (missing)",
        turn_order="ranked" if ranked else "sides",
        rank_by=("initiative",) if ranked else (),
        values=values,
        kinds={},
        tracks=tuple(Track(value=key, limit=f"{key}_max") for key in tracked),
        damage=DamageSpec(types={"damage": DamageType(into=tracked[0])} if tracked else {}),
    )


def patched(pack: Pack, campaign: Campaign) -> tuple[Pack, str]:
    """The pack with a stand-in for each kind and phase that it lacks, and all that it lacks in words."""
    encounters, everyone = _stored(campaign, pack.id)
    conditions = (mark.condition for each in everyone for mark in each.marks if not mark.label)
    missing = {
        "kind": _lacking((each.kind for each in everyone), pack.kinds),
        "phase": _lacking((each.turn.phase for each in encounters), pack.phases),
        "condition": _lacking(conditions, pack.conditions),
        "value": _lacking((key for each in everyone for key in each.values), pack.values),
    }
    kinds = pack.kinds | {key: Kind(name=capital(key)) for key in missing["kind"]}
    if not kinds:
        kinds = {"combatant": Kind(name="Combatant")}
    phases = pack.phases | {key: Phase(name=capital(key), turns=True) for key in missing["phase"]}
    if kinds != pack.kinds or phases != pack.phases:
        pack = replace(pack, kinds=kinds, phases=phases)
    return pack, "; ".join(_in_words(what, keys) for what, keys in missing.items() if keys)


def _lacking(used: Iterable[str], known: Iterable[str]) -> list[str]:
    return sorted(set(used) - {"", *known})


def _in_words(what: str, keys: list[str]) -> str:
    noun = what if len(keys) == 1 else f"{what}s"
    return f"the {noun} {listed(keys)}"
