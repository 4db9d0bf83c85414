"""Opening a campaign whose pack has changed or gone. What it stores stays whole, and what is missing does nothing."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.model.pack import DamageSpec, DamageType, Kind, Pack, Phase, Track, ValueSpec
from tablecompanion.core.model.state import Campaign, Combatant, Encounter, Value


def _stored(campaign: Campaign, game: str) -> tuple[list[Encounter], list[Combatant]]:
    encounters = [each for each in (*campaign.encounters.values(), *campaign.openings.values()) if each.game == game]
    kept = [each.combatant for each in (*campaign.party.values(), *campaign.library.values()) if each.game == game]
    return encounters, [*kept, *(c for each in encounters for c in (*each.combatants, *each.reserves))]


def _spec(key: str, value: Value) -> ValueSpec:
    name = capital(key.replace("_", " "))
    if isinstance(value, int | float):
        return ValueSpec(name=name, type="fraction" if isinstance(value, float) else "number", low=-999_999)
    return ValueSpec(name=name, type="text", default="", hidden=not isinstance(value, str))


def bare_pack(campaign: Campaign, game: str) -> Pack:
    """A game with no rules, made from the numbers that were stored. Any `x` with an `x_max` is a track."""
    values = {key: _spec(key, value) for each in _stored(campaign, game)[1] for key, value in each.values.items()}
    values |= {"initiative": ValueSpec(name="Initiative", low=-99, optional=True)} if "initiative" in values else {}
    pairs = [key for key, spec in values.items() if spec.type == "number" and f"{key}_max" in values][:2]
    tracks = tuple(Track(value=key, limit=f"{key}_max") for key in pairs)
    damage = DamageSpec(types={"damage": DamageType(into=pairs[0])} if pairs else {})
    pack = Pack(
        id=game, name=f"{game} (missing)", turn_order="sides", values=values, kinds={}, tracks=tracks, damage=damage
    )
    return replace(pack, turn_order="ranked", rank_by=("initiative",)) if "initiative" in values else pack


def patched(pack: Pack, campaign: Campaign) -> tuple[Pack, str]:
    """The pack with a stand-in for each kind and phase that it lacks, and all that it lacks in words."""
    encounters, everyone = _stored(campaign, pack.id)

    def lacking(used: Iterable[str], known: Iterable[str]) -> list[str]:
        return sorted(set(used) - {"", *known})

    missing = {
        "kind": lacking((each.kind for each in everyone), pack.kinds),
        "phase": lacking((each.turn.phase for each in encounters), pack.phases),
        "condition": lacking((m.condition for each in everyone for m in each.marks if not m.label), pack.conditions),
        "value": lacking((key for each in everyone for key in each.values), pack.values),
    }
    kinds = pack.kinds | {key: Kind(name=capital(key)) for key in missing["kind"]} or {
        "combatant": Kind(name="Combatant")
    }
    phases = pack.phases | {key: Phase(name=capital(key), turns=True) for key in missing["phase"]}
    words = "; ".join(f"the {what}{'s' * (len(keys) > 1)} {listed(keys)}" for what, keys in missing.items() if keys)
    return replace(pack, kinds=kinds, phases=phases) if (kinds, phases) != (pack.kinds, pack.phases) else pack, words
