"""How hard an encounter is, by its pack's own formulas."""

from collections.abc import Iterable

from msgspec import Struct

from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.naming import family_of
from tablecompanion.core.model.state import PLAYERS, Combatant

MOST_NAMED = 4


class Rated(Struct, frozen=True):
    """`verdict` is short. `detail` gives the budgets, and whatever is missing."""

    verdict: str
    detail: str


def rated(rules: Rules, everyone: Iterable[Combatant]) -> Rated | None:
    """None if the game has no rating, or no enemy is worth anything."""
    pack, rating = rules.pack, rules.pack.rating
    if rating is None:
        return None
    sheets = [rules.sheet(each) for each in everyone]
    foes = [(each.combatant, each.read(rating.worth)) for each in sheets if each.combatant.side != PLAYERS]
    total = sum(worth for _, worth in foes)
    if not total:
        return None
    party = [each for each in sheets if each.combatant.side == PLAYERS]
    if rating.needs:
        party = [each for each in party if rating.needs in pack.values_of(each.combatant.kind)]
    amount = f"{total:,} {rating.unit}"
    unrated = [combatant for combatant, worth in foes if not worth]
    without = f" Not counted: {_some(unrated)}." if unrated else ""
    if not party:
        return Rated(amount, f"Add the party to rate it.{without}")
    if rating.needs and (blank := [each.combatant for each in party if each.values[rating.needs] is None]):
        return Rated(amount, f"To rate it, fill in {pack.values[rating.needs].name} for {_some(blank)}.{without}")
    budgets = {band.name: sum(each.read(band.each) for each in party) for band in rating.bands if band.each}
    band = next((name for name, budget in budgets.items() if total <= budget), rating.bands[-1].name)
    limits = ", ".join(f"{name} up to {budget:,}" for name, budget in budgets.items())
    return Rated(f"{band}: {amount}", f"For a party of {len(party)}: {limits}.{without}")


def _some(combatants: list[Combatant]) -> str:
    names = list(dict.fromkeys(map(family_of, combatants)))
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return listed(names)
