"""A mech's or NPC's statistics under Lancer's ids, with its harm, statuses and resistances."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.model.imports import Arrival
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Feature, Value
from tablecompanion.exchange.document import Node, Remarks
from tablecompanion.exchange.roster_columns import squeezed

IDS = {
    "hp": "hp_max",
    "structure": "structure_max",
    "stress": "stress_max",
    "repcap": "repair_cap",
    "heatcap": "heat_cap",
    "edef": "e_defense",
    "save": "save_target",
    "sensor_range": "sensors",
    **{key: key for key in ("armor", "evasion", "speed", "size", "tech_attack", "activations")},
    **{key: key for key in ("hull", "agility", "systems", "engineering")},
}
STATS = tuple(IDS)
_REMAINING = {"hp": "hp", "structure": "structure", "stress": "stress", "repcap": "repairs"}
_GATHERED = {"heat": "heat", "burn": "burn", "overshield": "overshield", "overcharge": "overcharges"}
_COVER = {"soft": "soft-cover", "hard": "hard-cover"}


def values_of(stats: dict[str, float], now: dict[str, float]) -> dict[str, Value]:
    """A sheet that was never played has nothing left of anything, and starts whole."""
    values: dict[str, Value] = {IDS[key]: number for key, number in stats.items() if key in IDS}
    if any(now.get(key) for key in ("hp", "structure", "stress")):
        for key, own in _REMAINING.items():
            if key in now and key in stats:
                values[own] = max(0, min(now[key], stats[key]))
    return values | {own: max(0, now[key]) for key, own in _GATHERED.items() if key in now}


def current_in(block: Node) -> dict[str, float]:
    """Both versions keep the heat that has been taken under `heatcap`."""
    names = {"heatcap": "heat", "repairCapacity": "repcap"}
    keys = ("hp", "structure", "stress", "repairCapacity", "repcap", "heatcap", "burn", "overshield", "overcharge")
    return {names.get(key, key): block[key].number() for key in keys if key in block}


def sensors(stats: dict[str, float]) -> tuple[Feature, ...]:
    return (Feature("Sensors", "Frame", f"{stats['sensor_range']:g}"),) if stats.get("sensor_range") else ()


def with_state(arrival: Arrival, state: Node, pack: Pack, remarks: Remarks) -> Arrival:
    conditions, labels = _statuses(arrival.name, state, pack, remarks)
    if cover := _COVER.get(state["cover"].text):
        conditions[cover] = 1
    defences: dict[str, list[str]] = {}
    for how, key in (("resistance", "resist"), ("immunity", "immune")):
        own = arrival.values.get(key)
        defences[how] = list(own) if isinstance(own, tuple) else []
    for each in state["resistances"]:
        kind = each["type"].text if each.is_object else each.text
        how = each["condition"].text if each.is_object else "resistance"
        if how.lower() in defences and kind.lower() == "all":
            defences[how.lower()].extend(pack.damage.types)
        elif how.lower() in defences and kind.lower() in pack.damage.types:
            defences[how.lower()].append(kind.lower())
        else:
            labels.append(f"{how}: {kind}"[: limits.NAME_LENGTH])
    return replace(
        arrival,
        values=arrival.values
        | {
            "resist": tuple(dict.fromkeys(defences["resistance"])),
            "immune": tuple(dict.fromkeys(defences["immunity"])),
        },
        conditions=conditions,
        labels=tuple(labels),
        out=any(state[key] for key in ("destroyed", "reactor_destroyed", "reactorDestroyed", "isDead", "dead")),
    )


def _statuses(whose: str, state: Node, pack: Pack, remarks: Remarks) -> tuple[dict[str, int], list[str]]:
    """The pack's conditions, and labels for those that it lacks."""
    known = {squeezed(key): key for key in pack.conditions} | {"slow": "slowed"}
    conditions: dict[str, int] = {}
    labels: list[str] = []
    for each in (*state["statuses"], *state["conditions"], *state["customStatuses"]):
        status = each["status"] if each.is_object else each
        name = status.first("attribute", "id", "name").text if status.is_object else status.text
        key = known.get(squeezed(name))
        if key and not pack.conditions[key].holds_when:
            conditions[key] = 1
        elif name and not key:
            label = name[: limits.NAME_LENGTH]
            labels.append(label)
            remarks.say(f"{whose}: {label} is kept as a quick label, which has no rules")
        if each.is_object and each["expires"]:
            remarks.say(f"{whose}: {name} now lasts until you clear it or give it an end")
    return conditions, labels
