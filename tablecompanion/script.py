"""`tablecompanion run`: play a file of commands with no window."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TextIO

import msgspec

from tablecompanion.core.derived import order, turn_orders
from tablecompanion.core.derived.abilities import abilities_of, uses_left
from tablecompanion.core.derived.budget import allowances
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.objectives import Mission
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.language.requests import Sharing
from tablecompanion.session import Reply, Session
from tablecompanion.sharing import OpenRoom, Room

_NO_FIGHT: dict[str, object] = {
    "scene": {},
    "game": None,
    "round": 0,
    "active": None,
    "up_next": None,
    "phase": None,
    "combatants": (),
    "prompts": (),
    "objective": None,
}
_ODDS_FIELDS = ("bonus", "edge", "against", "chance", "reasons", "result", "chances")


class Serving:
    """While a script shares, the browsers are served whenever it waits for its next line."""

    def __init__(self, session: Session, open_room: OpenRoom) -> None:
        self._session, self._open_room = session, open_room
        self._room: Room | None = None
        self._work: SimpleQueue[Callable[[], None]] = SimpleQueue()
        session.sharing = self._handle

    def _handle(self, request: Sharing) -> Reply | Command:
        self._room = self._room or self._open_room(self._session, self._work.put)
        return self._room.handle(request)

    def between(self, lines: Iterator[str]) -> Iterator[str]:
        while (line := self._next_of(lines) if self._session.shared else next(lines, None)) is not None:
            yield line

    def _next_of(self, lines: Iterator[str]) -> str | None:
        read: Future[str | None] = Future()

        def wait_for_it() -> None:
            try:
                self._work.put(partial(read.set_result, next(lines, None)))
            except (OSError, UnicodeDecodeError) as error:
                self._work.put(partial(read.set_exception, error))

        threading.Thread(target=wait_for_it, daemon=True).start()
        while not read.done():
            self._work.get()()
        return read.result()

    def close(self) -> None:
        if self._room:
            self._room.close()


def run(session: Session, lines: Iterable[str], out: TextIO, err: TextIO, as_json: bool, keep_going: bool) -> int:
    """Each line is answered once it is saved. The exit status is 1 if any was refused or could not be saved."""
    status = 0
    last_warning = ""
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        reply = session.dispatch(line.strip())
        if session.history.unsaved:
            print(f"Line {number} could not be saved. {session.history.trouble}", file=err)
            return 1
        warning = session.history.backup_trouble
        if warning and warning != last_warning:
            print(warning, file=err)
            last_warning = warning
        if as_json:
            print(msgspec.json.encode(report(session, reply)).decode(), file=out, flush=True)
        elif reply.ok and reply.says:
            print(*reply.says, sep="\n", file=out, flush=True)
        if not reply.ok:
            status = 1
            print(f"Line {number} was refused: {reply.says[0]}", file=err, flush=True)
            if not keep_going:
                break
    return status


def report(session: Session, reply: Reply) -> dict[str, Any]:
    fight = _fight(*session.fight) if session.encounter else _NO_FIGHT
    odds = {key: getattr(reply.odds, key) for key in _ODDS_FIELDS} if reply.odds else None
    return {"ok": reply.ok, "says": reply.says, **fight, "odds": odds, "players": session.player_view()}


def _fight(rules: Rules, encounter: Encounter) -> dict[str, Any]:
    names = {each.id: each.name for each in encounter.combatants}
    return {
        "game": encounter.game,
        "round": encounter.turn.round,
        "active": names.get(encounter.turn.active),
        "up_next": turn_orders.up_next(rules, encounter),
        "phase": encounter.turn.phase or None,
        "objective": _objective(encounter.mission) if encounter.mission else None,
        "scene": {key: rules.scene_sheet.base[key] for key in rules.pack.scene_values},
        "combatants": [_combatant(rules, each) for each in order.in_order(rules, encounter)],
        "prompts": [
            {
                "who": names.get(prompt.scope.actor),
                "text": prompt.title,
                "dice": prompt.sides,
                "options": [option.id for option in prompt.options],
            }
            for prompt in encounter.prompts
        ],
    }


def _objective(mission: Mission) -> dict[str, Any]:
    return {
        "name": mission.objective.name,
        "rounds": mission.objective.rounds or None,
        "score": mission.score,
        "clocks": mission.filled,
        "winner": mission.winner or None,
    }


def _combatant(rules: Rules, combatant: Combatant) -> dict[str, Any]:
    sheet = rules.sheet(combatant)
    return {
        "name": combatant.name,
        "side": combatant.side,
        "out": combatant.out,
        "values": sheet.values,
        "conditions": {key: held.count if held.spec.stacks_to > 1 else 1 for key, held in sheet.held.items()},
        "pending": {key: held.count for key, held in sheet.pending.items()},
        "group": combatant.group or None,
        "counters": {counter.name: counter.value for counter in combatant.counters},
        "abilities": {each.name: uses_left(combatant, each) for each in abilities_of(combatant)},
        "budget": {slot: each.left for slot, each in allowances(sheet).items()},
    }
