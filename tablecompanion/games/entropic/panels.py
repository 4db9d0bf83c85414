"""The command phase's points, and what the resolution phase is about to do."""

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import engine
from tablecompanion.core.model.commands import EnterPhase, Force, Resolve, Take
from tablecompanion.core.model.panels import Cell, Control, Grid, Happenings, Panel, Press, Strip, Words
from tablecompanion.core.model.state import Encounter
from tablecompanion.games.entropic.resolution import removable


def real_points(sheet: Sheet) -> int:
    return sheet.read("0 if stun else command")


def command(rules: Rules, encounter: Encounter) -> Panel:
    parts: list[Grid | Strip] = []
    for side in sides_of(encounter):
        models = [rules.sheet(each) for each in encounter.combatants if each.side == side and not each.out]
        real, dummies = sum(map(real_points, models)), len({m.combatant.group or m.combatant.id for m in models})
        parts.append(Strip((Words(f"{capital(side)}: {real} real and {dummies} dummy points", strong=True),)))
        parts.append(Grid(("Model", "Adds", "Cap", "Remove by hand"), tuple(map(_console, models))))
    ready = Press("Tokens are placed: go to activation", EnterPhase("activation"), main=True)
    return (Strip((ready, Words("", "Place real and dummy tokens face down. The cap counts real ones."))), *parts)


def _console(sheet: Sheet) -> tuple[Cell, ...]:
    model = sheet.combatant
    adds = Words("0: stun", colour="purple") if "stun" in sheet.held else Words(str(real_points(sheet)))
    cap = f"{sheet.read('2 * command')}" + ", needs 1 to activate" * ("overstunned" in sheet.held)
    markers = (
        Press(
            f"−1 {held.spec.name} of {held.count}" if held.count > 1 else f"− {held.spec.name}",
            Take((model.id,), held.id, 1),
        )
        for held in removable(sheet)
    )
    return Words(f"{model.group} · {model.name}" if model.group else model.name), adds, Words(cap), *markers


def resolution(rules: Rules, encounter: Encounter) -> Panel:
    events = engine.execute(rules, encounter, Force(Resolve()), None).events if encounter.turn.round else ()
    shown = tuple(event for event in events if event.kind not in ("phase", "round", "turn-end", "forced", "reminder"))
    return (
        Strip((Press("Resolve and end the turn", Resolve(), "One step, which Undo takes back whole", main=True),)),
        Happenings("It will do this", shown),
        Strip((Words("", "The order of these steps is a house default. The encounter keeps these settings:"),)),
        Grid((), tuple((Words(spec.name), Control("", key)) for key, spec in rules.pack.scene_values.items())),
    )
