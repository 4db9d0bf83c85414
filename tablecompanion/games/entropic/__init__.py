"""Entropic Engine's procedures. Open prompts store these names, so they are permanent."""

from collections.abc import Mapping

from tablecompanion.core.derived.rules import PanelMaker
from tablecompanion.core.fight.play import Procedure
from tablecompanion.games.entropic import panels, resolution


class Entropic:
    panels: Mapping[str, PanelMaker] = {"Command": panels.command, "Resolution": panels.resolution}
    procedures: Mapping[str, Procedure] = {
        "resolve": resolution.resolve,
        "return": resolution.return_to_play,
        "assess": resolution.assess,
        "place-damage": resolution.place_damage,
    }
