"""Entropic Engine's procedures. Open prompts store these names, so they are permanent."""

from collections.abc import Mapping

from tablecompanion.core.derived.rules import PanelMaker, Rules
from tablecompanion.core.fight.play import Procedure
from tablecompanion.core.model.panels import Bulletin
from tablecompanion.core.model.state import Encounter
from tablecompanion.games.entropic import panels, resolution


class Entropic:
    panels: Mapping[str, PanelMaker] = {"Command": panels.command, "Resolution": panels.resolution}
    procedures: Mapping[str, Procedure] = {
        "resolve": resolution.resolve,
        "return": resolution.return_to_play,
        "assess": resolution.assess,
        "place-damage": resolution.place_damage,
    }

    def bulletin(self, rules: Rules, public: Encounter) -> Bulletin:
        return panels.bulletin(rules, public)
