"""The command phase's points, and what the resolution phase is about to do."""

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight import engine
from tablecompanion.core.model.commands import EnterPhase, Force, Resolve, Take
from tablecompanion.core.model.panels import Bulletin, Cell, Control, Grid, Happenings, Panel, Press, Strip, Words
from tablecompanion.core.model.state import Encounter
from tablecompanion.games.entropic.resolution import removable


def real_points(sheet: Sheet) -> int:
    return sheet.read("0 if stun else command")


def _models(rules: Rules, encounter: Encounter, side: str) -> list[Sheet]:
    return [rules.sheet(each) for each in encounter.combatants if each.side == side and not each.out]


def _points(side: str, models: list[Sheet]) -> str:
    dummies = len({each.combatant.group or each.combatant.id for each in models})  # A group counts once.
    return f"{capital(side)}: {sum(map(real_points, models))} real and {dummies} dummy points"


def bulletin(rules: Rules, public: Encounter) -> Bulletin:
    if public.turn.phase != "command":
        return Bulletin()
    sides = {side: _models(rules, public, side) for side in sides_of(public)}
    everyone = [each for models in sides.values() for each in models]
    notes = {each.combatant.id: f"Adds {real_points(each)}, cap {each.read('2 * command')}" for each in everyone}
    return Bulletin(tuple(_points(side, models) for side, models in sides.items()), notes)


def command(rules: Rules, encounter: Encounter) -> Panel:
    parts: list[Grid | Strip] = []
    for side in sides_of(encounter):
        models = _models(rules, encounter, side)
        parts.append(Strip((Words(_points(side, models), strong=True),)))
        parts.append(Grid(("Model", "Adds", "Cap", "Remove by hand"), tuple(map(_console, models))))
    ready = Press("Tokens are placed: go to activation", EnterPhase("activation"), main=True)
    return (Strip((ready, Words("", "Place real and dummy tokens face down. The cap counts real ones."))), *parts)


def _console(sheet: Sheet) -> tuple[Cell, ...]:
    model = sheet.combatant
    name = f"{model.group} · {model.name}" if model.group else model.name
    adds = Words("0: stun", colour="purple") if "stun" in sheet.held else Words(str(real_points(sheet)))
    cap = str(sheet.read("2 * command"))
    if "overstunned" in sheet.held:
        cap += ", needs 1 to activate"
    buttons = []
    for held in removable(sheet):
        text = f"−1 {held.spec.name} of {held.count}" if held.count > 1 else f"− {held.spec.name}"
        buttons.append(Press(text, Take((model.id,), held.id, count=1)))
    return Words(name), adds, Words(cap), *buttons


def resolution(rules: Rules, encounter: Encounter) -> Panel:
    events = engine.execute(rules, encounter, Force(Resolve()), None).events if encounter.turn.round else ()
    shown = tuple(event for event in events if event.kind not in ("phase", "round", "turn-end", "forced", "reminder"))
    return (
        Strip((Press("Resolve and end the turn", Resolve(), "One step, which Undo takes back whole", main=True),)),
        Happenings("It will do this", shown),
        Strip((Words("", "The order of these steps is a house default. The encounter keeps these settings:"),)),
        Grid((), tuple((Words(spec.name), Control("", key)) for key, spec in rules.pack.scene_values.items())),
    )
