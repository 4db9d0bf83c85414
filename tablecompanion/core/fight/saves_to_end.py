"""The save that a combatant makes at the end of its turn, to be rid of a condition."""

from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.odds import work_out
from tablecompanion.core.derived.secrets import is_open
from tablecompanion.core.fight import conditions
from tablecompanion.core.fight.play import Play
from tablecompanion.core.fight.roll_prompts import PRIVATE_NUMBER, Attempt, Title, ask_roll
from tablecompanion.core.model.commands import Roll
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.state import Facts, Mark, SaveEnd, Scope


def ask(play: Play, who: str) -> None:
    """Conditions that came together, from one source and with the same ends, share one save."""
    together: dict[tuple[SaveEnd, object], list[Mark]] = {}
    for mark in play.get(who).marks:
        if mark.end.save and mark.end.save.roll in play.pack.rolls and not mark.pending:
            together.setdefault((mark.end.save, (mark.source, mark.end, mark.since, mark.secret)), []).append(mark)
    for (save, _), marks in together.items():
        _ask_one(play, who, save, marks)


def _ask_one(play: Play, who: str, save: SaveEnd, marks: list[Mark]) -> None:
    sheet, source = play.sheet(who), play.encounter.find(marks[0].source)
    command = Roll(who, save.roll, against=save.against, options={"save": 1})
    known = play.pack.open_table or (source is not None and is_open(play.pack, source.side))
    facts: Facts = {} if known else {PRIVATE_NUMBER: 1}
    title = Title(f"{save.name} to end {listed(sheet.holding(mark).spec.name for mark in marks)}")
    ids = tuple(mark.id for mark in marks)
    attempt = Attempt(command, work_out(command, sheet, None), Scope(who, facts=facts), title, marks=ids)
    hushed, play.hushed = play.hushed, play.hushed or marks[0].secret
    ask_roll(play, attempt, (RunProcedure("shake-off", ids),), ())
    play.hushed = hushed


def shake_off(play: Play, scope: Scope, marks: tuple[str, ...]) -> None:
    for key in dict.fromkeys(mark.condition for mark in play.get(scope.actor).marks if mark.id in marks):
        conditions.clear(play, scope.actor, key, lambda mark: mark.id in marks)
