"""One combatant's statistics, for the GM to show the players."""

from tablecompanion.core.derived import order
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.core.views.ability_text import brief
from tablecompanion.core.views.cards import bars_of
from tablecompanion.core.views.player_parts import Dossier
from tablecompanion.core.views.stat_block import numbers_of


def dossier_of(rules: Rules, public: Encounter, combatant: Combatant) -> Dossier:
    """Its notes, its texts and the name of its class stay with the GM."""
    sheet, now = rules.sheet(combatant), {}
    for bar in bars_of(sheet):
        now[bar.name] = f"{bar.now}/{bar.limit}"
        if bar.pips:
            now[bar.pips.name] = f"{bar.pips.left}/{bar.pips.total}"
    numbers = now | {name: value for name, value in numbers_of(sheet) if name not in now}
    abilities = {each.name: brief(sheet, each) for each in combatant.attacks}
    abilities |= {each.name: "" for each in combatant.features if each.name not in abilities}
    colour = order.side_colour(public, combatant.side)
    return Dossier(combatant.name, colour, combatant.portrait, tuple(numbers.items()), tuple(abilities.items()))
