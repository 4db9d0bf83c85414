"""Lancer's procedures. Open prompts store these names, so they are permanent."""

from collections.abc import Mapping

from tablecompanion.core.derived.rules import PanelMaker, Rules
from tablecompanion.core.fight.play import Procedure
from tablecompanion.core.model.panels import Bulletin
from tablecompanion.core.model.state import Encounter
from tablecompanion.games.lancer import harm, pilots, repairs, trauma


class Lancer:
    panels: Mapping[str, PanelMaker] = {}
    procedures: Mapping[str, Procedure] = {
        "lose-structure": harm.lose_structure,
        "overheat": harm.overheat,
        "melt-down": harm.melt_down,
        "fall": harm.fall,
        "lose-gear": trauma.lose_gear,
        "wreck": trauma.wreck,
        "mend": trauma.mend,
        "dismount": pilots.dismount,
        "eject": pilots.eject,
        "mount": pilots.mount,
        "stabilize": repairs.stabilize,
        "spend-repairs": repairs.spend_repairs,
        "full-repair": repairs.full_repair,
    }

    def bulletin(self, rules: Rules, public: Encounter) -> Bulletin:
        return Bulletin()
