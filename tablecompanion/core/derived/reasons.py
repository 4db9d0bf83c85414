"""A roll's modifiers as the players may read them: with a sign, and with nobody's name or hidden statistic."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.odds import Modifier
from tablecompanion.core.model.pack import DiceSpec, Pack
from tablecompanion.core.model.state import Reason


def change_for_players(modifier: Modifier, dice: DiceSpec) -> str:
    """Where edges do not add up, one is just "Advantage"."""
    if not modifier.edge or dice.edges == "net":
        return modifier.change(dice)
    edge = dice.edge_up if modifier.edge > 0 else dice.edge_down
    return ", ".join(filter(None, (edge, replace(modifier, edge=0).change(dice))))


def sign_of(modifier: Modifier) -> int:
    if modifier.fails or modifier.miss_one_in or modifier.strength < 0:
        return -1
    return 1 if modifier.crits or modifier.strength > 0 else 0


def reasons_for_players(pack: Pack, modifiers: Iterable[Modifier], *names: str) -> tuple[Reason, ...]:
    """`names` are those of the roller and the other party, which may be disguised by the time that this is read."""
    reasons = []
    for each in modifiers:
        if each.private or not (each.counted or each.optional):
            continue
        change = change_for_players(each, pack.dice)
        reasons.append(
            Reason(change if each.counted else f"{change} if spent", _source(pack, each, names), sign_of(each))
        )
    return tuple(reasons)


def _source(pack: Pack, modifier: Modifier, names: tuple[str, ...]) -> str:
    if modifier.condition in pack.conditions:
        name = pack.conditions[modifier.condition].name
        return f"from {name}" if modifier.mine else f"against {name}"
    if not modifier.mine:
        return "from the target"
    words = modifier.source
    for name in names:
        words = words.replace(f"{name}'s ", "").removeprefix(f"{name} has ").removeprefix(f"{name} is ")
    return "" if any(name in words for name in names) else capital(words)
