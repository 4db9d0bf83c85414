"""Mneme's procedures. Open prompts store these names, so they are permanent."""

from collections.abc import Mapping

from tablecompanion.core.derived.rules import PanelMaker, Rules
from tablecompanion.core.fight.play import Procedure
from tablecompanion.core.model.panels import Bulletin
from tablecompanion.core.model.state import Encounter
from tablecompanion.games.mneme import exchange, medicine, recovery, recovery_panel, strain, teamwork, wounds


class Mneme:
    panels: Mapping[str, PanelMaker] = {"Recovery": recovery_panel.panel}
    procedures: Mapping[str, Procedure] = {
        "win-exchange": exchange.win,
        "lose-exchange": exchange.lose,
        "suffer": exchange.suffer,
        "land-rolls": exchange.land,
        "wound-location": wounds.locate,
        "knock-back": wounds.knock_back,
        "dying-roll": wounds.dying_roll,
        "note-healing": wounds.note_healing,
        "stat-damage": wounds.stat_damage,
        "first-aid": medicine.first_aid,
        "work-on-aid": medicine.work_on_aid,
        "finish-aid": medicine.finish_aid,
        "surgery": medicine.surgery,
        "dose": medicine.dose,
        "exert": strain.exert,
        "psionics": strain.psionics,
        "next-hour": strain.next_hour,
        "expose": strain.expose,
        "restart-day": recovery.restart_day,
        "start-day": recovery.start_day,
        "end-of-day": recovery.end_of_day,
        "check-care": recovery.check_care,
        "mend": recovery.mend,
        "ambush": teamwork.ambush,
        "tactics": teamwork.tactics,
        "pass-advantage": teamwork.pass_advantage,
    }

    def bulletin(self, rules: Rules, public: Encounter) -> Bulletin:
        return recovery_panel.bulletin(rules, public)
