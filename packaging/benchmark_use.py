"""The benchmark's use on 30 targets: begun from the sheet, typed, and played to its end with one click."""

import statistics
import sys
import time
from collections.abc import Callable

from tablecompanion.core.views.deeds import own_deeds
from tablecompanion.ui.cards import card_layout
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.gm.panels import log_view
from tablecompanion.ui.gm.table import card_grid
from tablecompanion.ui.gm.window import GmWindow

_KEPT = (card_layout._figures, card_layout._chip_area, card_grid.layout_of, paint._laid_out_height, log_view._picture)


class Blast:
    def __init__(self, window: GmWindow, settle: Callable[[], None]) -> None:
        self.window, self.settle = window, settle
        self.fight, self.planner = window.fight, window.workspace.view.planner

    def figures(self, typed_line: str, count: int) -> dict[str, float]:
        line = self.window.workspace.commands.line
        times: dict[str, list[float]] = {"begun": [], "rolled": [], "typed": []}
        for _ in range(count):
            self.aim(at_foes=True)
            times["begun"].append(self.timed(self.planner.go))
            self.aim(at_foes=True)
            times["rolled"].append(self.timed(self.planner.roll))
            self.aim(at_foes=False)  # Or the sheet would still hold the rows that the typed line needs.
            self.planner.cancel()
            line.setFocus()
            line.setText(typed_line)
            times["typed"].append(self.timed(line.returnPressed.emit))
        return {name: statistics.median(each) for name, each in times.items()}

    def aim(self, at_foes: bool) -> None:
        """As a GM does it: the ability, and then its targets."""
        hero, *others = self.fight.encounter.combatants
        self.planner.choose(next(each for each in own_deeds(self.fight.rules.sheet(hero)) if each.name == "Blast"))
        self.fight.select(each.id for each in others if (each.side != hero.side) == at_foes)
        self.settle()

    def timed(self, step: Callable[[], object]) -> float:
        self.forget_pictures()
        history = self.fight.session.history
        before, started = history.cursor, time.perf_counter()
        step()
        self.settle()
        taken = (time.perf_counter() - started) * 1000
        if history.cursor != before + 1:
            sys.exit("The use was not one step")
        self.fight.send("undo")
        return taken

    def forget_pictures(self) -> None:
        """Or a use that was undone and is made again would find its cards and log lines already drawn."""
        for kept in _KEPT:
            kept.cache_clear()
        self.window.update()
        self.settle()
