"""The one door to a campaign: dispatch a command, save it, and tell whoever is listening.

What only a command needs is imported where it is used, so that a launch does not wait for it.
"""

import contextlib
import os
import random
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.dice import Roller
from tablecompanion.core.base.refusal import Illegal, Refusal
from tablecompanion.core.base.words import counted
from tablecompanion.core.derived.odds import Odds
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.secrets import stripped, title_for_players
from tablecompanion.core.fight.play import NeedsDice
from tablecompanion.core.model.campaign_commands import Receive
from tablecompanion.core.model.commands import Command, Damage, Force, Reverse
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.imports import Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Encounter, Prompt
from tablecompanion.core.views.player_view import PlayerView, player_view
from tablecompanion.language import narration, requests
from tablecompanion.language.line import Context, Line, straightened
from tablecompanion.rulebooks import Rulebooks
from tablecompanion.storage.campaign_file import Step, StorageError
from tablecompanion.storage.compacting import Unused
from tablecompanion.storage.files import write_whole
from tablecompanion.storage.folders import SUFFIX
from tablecompanion.storage.history import History
from tablecompanion.storage.packs import Shelf

if TYPE_CHECKING:
    from tablecompanion.core.campaigns.rehearsals import Rehearsals

Asked = Command | str | Callable[[], Command]
"""A command, a typed line, or a function that reads a command from a form and may refuse to."""

WHOLE_LOG = 10**9
REVERSE_REACH = 500
"""How many log lines back a typed `reverse` looks."""


class Reply(Struct, frozen=True):
    """What came of a command. `override` is the command that does a refused thing anyway."""

    ok: bool
    says: tuple[str, ...]
    events: tuple[Event, ...] = ()
    odds: Odds | None = None
    override: Command | None = None
    raised: tuple[Prompt, ...] = ()


_WRONG_THREAD = Reply(False, ("A session takes commands only on the thread that opened it",))


class Session:
    """It takes commands only on the thread that made it. `read` alone can be called from another."""

    def __init__(self, path: Path | None = None, seed: int | None = None, shelf: Shelf | None = None) -> None:
        self.shelf = shelf or Shelf()
        self.history = History(path)
        self.listeners: list[Callable[[Reply], None]] = []
        self.sandboxed = False
        self.curtain: str | None = None
        """The title that players see while the curtain is down."""
        self.turn_timer: int | None = None
        """The seconds that the players' timer counts down from in each turn. With 0 it counts up."""
        self.watched = False
        """Whether players can see the fight. A front end sets it, and the curtain then drops on a change of scene."""
        self.shared = False
        """Whether browsers can see it, which counts as being watched."""
        self.sharing: Callable[[requests.Sharing], Reply | Command] | None = None
        """What carries out the requests of sharing, in a front end that can share."""
        self.coming: tuple[Prompt, ...] = ()
        """The rolls of a player's action that is being set up. Players see them as they would real prompts."""
        self._random = random.Random(seed)
        self.rulebooks = Rulebooks(self.shelf)
        self._rehearsals: Rehearsals | None = None
        self._thread = threading.get_ident()

    @classmethod
    def demo(cls, game: str, shelf: Shelf | None = None) -> "Session":
        """A scratch campaign with the game's demo fight under way."""
        session = cls(shelf=shelf)
        session.sandboxed = True
        for line in session.shelf.demo(game) or [f"new {game}"]:
            if line.strip() and not line.startswith("#") and not (reply := session.dispatch(line)).ok:
                raise Refusal(f"The demo stopped at: {line}. {reply.says[0]}")
        session.sandboxed = False
        return session

    def close(self) -> None:
        self.history.close()

    @property
    def encounter(self) -> Encounter | None:
        return self.history.campaign.encounter

    @property
    def fight(self) -> tuple[Rules, Encounter]:
        if (encounter := self.encounter) is None:
            raise Refusal("No encounter is open")
        return self.rules_of(encounter.game).at(encounter), encounter

    def rules_of(self, game: str) -> Rules:
        return self.rulebooks.rules_of(game, self.history.campaign)

    def packs(self) -> list[Pack]:
        return self.rulebooks.packs()[0]

    @property
    def notice(self) -> str:
        """What the open encounter's game is missing, if anything."""
        return self.rulebooks.notices.get(self.fight[1].game, "") if self.encounter else ""

    def player_view(self) -> PlayerView:
        if self.curtain is not None:
            # Its look would tell of a change of game behind it, so it has none of a pack's.
            return PlayerView(self.curtain, curtain=True, picture=self.history.campaign.curtain)
        if self.encounter is None:
            return PlayerView()
        rules, encounter = self.fight
        view = player_view(rules, replace(encounter, prompts=encounter.prompts + self.coming))
        return replace(view, timer=self.turn_timer) if view.active else view

    def set_curtain(self, down: bool, title: str) -> None:
        """It keeps the title that it came down with, so preparing another encounter gives nothing away."""
        if not down:
            self.curtain = None
        elif self.curtain is None:
            self.curtain = title

    def cover_for_a_change(self) -> None:
        """Lower the curtain on the open encounter, if it is watched, before another campaign takes its place."""
        if (self.watched or self.shared) and self.encounter:
            self.set_curtain(True, title_for_players(self.encounter))

    def _move_curtain(self, before: Encounter | None) -> None:
        now = self.encounter
        if before is None:
            return
        if now is None or now.id != before.id:
            if self.watched or self.shared:
                self.set_curtain(True, title_for_players(before))  # Players see no other until the GM says so.
        elif now.public_title and self.curtain == title_for_players(before):
            self.curtain = now.public_title

    def _context(self) -> Context:
        games, rules = tuple(self.shelf.folders), self.fight[0] if self.encounter else None
        starters = tuple(each for each in self.shelf.starters if each not in games)
        return Context(games, rules, self.encounter, self.history.campaign, starters)

    def complete(self, text: str) -> list[str]:
        from tablecompanion.language import verbs

        return verbs.complete(text, self._context())

    def dispatch(self, command: Asked) -> Reply:
        """Carry out a command or a typed line, as one saved step."""
        if threading.get_ident() != self._thread:
            return _WRONG_THREAD
        before, self.coming = self.encounter, ()
        reply = self._attempt(command, self._roll)
        self._move_curtain(before)
        for listener in self.listeners:
            listener(reply)
        return reply

    def preview(self, command: Asked) -> Reply:
        """What a command would do. Nothing changes and no die is rolled."""
        if threading.get_ident() != self._thread:
            return _WRONG_THREAD
        try:
            return self._attempt(command, None)
        except NeedsDice as needed:
            low, high = needed.dice.bounds
            return Reply(True, (f"The app rolls {needed.dice}: {low} to {high}",))

    def caution(self, command: Command) -> Reply | None:
        """A warning to show first, if a command would cost the party a change. Its `override` goes ahead."""
        losses = [narration.words(event) for event in self.preview(command).events if event.loss]
        return Reply(False, (". ".join(losses),), override=Force(command)) if losses else None

    def read_damage(self, text: str, who: tuple[str, ...], default_type: str = "") -> Damage:
        """Whatever can follow `damage WHO` in a typed line."""
        from tablecompanion.language import fight_verbs

        return fight_verbs.damage_to(Line(straightened(text), self._context()), who, default_type)

    def _roll(self, sides: int) -> int:
        return self._random.randint(1, sides)

    def _attempt(self, asked: Asked, roller: Roller | None) -> Reply:
        """With no roller, nothing is recorded."""
        from tablecompanion.language import verbs

        command = None
        try:
            read = verbs.parse(asked, self._context()) if isinstance(asked, str) else asked
            command = read if isinstance(read, Command) else read()
            return self._answer(command, roller)
        except Illegal as refusal:
            return Reply(False, (str(refusal),), override=command and requests.forced(command))
        except (Refusal, StorageError) as refusal:
            return Reply(False, (str(refusal),))

    def _answer(self, command: Command, roller: Roller | None) -> Reply:
        match command:
            case requests.Import() | requests.Export() | requests.Compact() if self.sandboxed:
                raise Refusal("A pack's demo may not read or write files")
            case Force(requests.Request() as request):
                return self._answer(request, roller)
            case requests.Sharing():
                if self.sharing is None or self.sandboxed:
                    raise Refusal("Sharing needs the window, or tablecompanion run")
                answer = self.sharing(command) if roller else Reply(True, ("This is not a step, so Undo leaves it",))
                return answer if isinstance(answer, Reply) else self._answer(answer, roller)
            case requests.Tell(lines):
                return Reply(True, lines)
            case requests.AskOdds(roll, forced):
                from tablecompanion.core.fight import engine

                odds = engine.odds_of(*self.fight, roll, forced)
                return Reply(True, narration.odds_words(odds), odds=odds)
            case requests.Undo():
                return _travel(self.history.to_undo, "undo", self.history.undo if roller else None)
            case requests.Redo():
                return _travel(self.history.to_redo, "redo", self.history.redo if roller else None)
            case requests.ReverseLatest(who):
                return self._answer(self._latest_reversal(who), roller)
            case requests.Import(path):
                return self._answer(self._received(command), roller) if roller else Reply(True, (f"Import {path}",))
            case requests.Export(what, path):
                if self._is_campaign(_typed_path(path)):
                    raise Refusal(f"{path} is a campaign's name. Choose another")
                replacing = ", replacing the file that was there" if os.path.exists(_typed_path(path)) else ""  # noqa: PTH110
                if roller:
                    write_whole(_typed_path(path), self._exported(what))
                return Reply(True, (f"{'Wrote' if roller else 'Write'} {path}{replacing}",))
            case requests.Compact(old_history):
                return Reply(True, (self._compact(old_history) if roller else self._would_compact(old_history),))
            case requests.Reload():
                if roller:
                    self.rulebooks.reload()
                    self._rehearsals = None
                faults = [each for each in self.rulebooks.packs()[1] if each not in self.notice]
                if self.notice:
                    faults.append(self.notice)
                return Reply(not faults, (" · ".join(faults) or "The packs are reloaded",))
            case requests.Curtain(down):
                if roller:
                    self.set_curtain(down, player_view(*self.fight).title if self.encounter else "")
                return Reply(True, (f"The curtain is {'down' if down else 'up'}",))
        return self._play(command, roller)

    def _would_compact(self, old_history: bool) -> str:
        size = _size_words(self.history.file_size)
        if words := _unused_words(self.history.unused(old_history)):
            return f"The file is {size}, and would lose {words}"
        return f"The file is {size}, and has nothing to drop"

    def _compact(self, old_history: bool) -> str:
        before = _size_words(self.history.file_size)
        words = _unused_words(self.history.compact(old_history))
        after = _size_words(self.history.file_size)
        if words:
            return f"Dropped {words}. The file went from {before} to {after}"
        return f"There was nothing to drop. The file is {after}"

    def _received(self, request: requests.Import) -> Receive:
        from tablecompanion.core.campaigns.merging import on_side

        pack = self.fight[0].pack
        parcel = self.read(_typed_path(request.path), pack.id, encoding=request.encoding)
        if request.side:
            parcel = replace(parcel, arrivals=tuple(on_side(pack, each, request.side) for each in parcel.arrivals))
        doubled = frozenset(range(limits.COMBATANTS if request.again else 0))
        return Receive((parcel,), "", request.to_library, request.join_party, doubled)

    def _play(self, command: Command, roller: Roller | None) -> Reply:
        from tablecompanion.core.campaigns.rehearsals import Rehearsals

        before = self.history.campaign
        if self._rehearsals is None or self._rehearsals.campaign is not before:
            self._rehearsals = Rehearsals(self.rules_of, before, narration.worded)
        result = self._rehearsals.execute(command, roller)
        events = result.events
        if roller and result.name and (events or result.campaign != before):
            self.history.record(result.name, result.campaign, events)
        old, new = (each.encounter.prompts if each.encounter else () for each in (before, result.campaign))
        raised = tuple(prompt for prompt in new if prompt not in old)
        return Reply(True, tuple(map(narration.words, events)), events, raised=raised)

    def read(
        self,
        source: Path | str,
        game: str,
        known: Mapping[str, str] = {},
        meanings: Sequence[str] | None = None,
        encoding: str = "",
    ) -> Parcel:
        """What a file, or pasted text, holds. `known` is the catalogue of other files in the same import."""
        from tablecompanion.exchange import reader  # A launch does not wait for the importers.

        if isinstance(source, Path) and self._is_campaign(source):
            raise Refusal(f"{source.name} is a campaign. Use Campaign › Open a campaign")
        pack, catalogue = self.rules_of(game).pack, self.history.campaign.catalogue | dict(known)
        if isinstance(source, Path):
            return reader.read_file(source, pack, catalogue, meanings, encoding)
        return reader.read("Pasted text", source.encode(errors="replace"), pack, catalogue, meanings)

    def _is_campaign(self, path: Path) -> bool:
        """Its contents cannot be asked: closing a second handle on the open campaign would drop SQLite's lock."""
        with contextlib.suppress(OSError, ValueError):
            if self.history.path and path.samefile(self.history.path):
                return True
        return path.suffix.lower() == SUFFIX

    def _exported(self, what: requests.Exported) -> bytes:
        from tablecompanion.exchange import encounter_file, log_markdown, roster_csv

        rules, encounter = self.fight
        from tablecompanion.language.players_log import players_log

        if what == "encounter":
            return encounter_file.write(encounter, self.history.campaign.pictures)
        if what == "roster":
            return roster_csv.write(rules, encounter)
        if what == "summary":
            from tablecompanion.core.views.recap import recap_of

            recap = recap_of(rules, stripped(rules, encounter))
            return log_markdown.write_summary(recap.headline, recap.lines, recap.table)
        events = [line.event for line in self.history.log_page(None, WHOLE_LOG)]
        if what == "log":
            return log_markdown.write(encounter.title, ((event.kind, narration.words(event)) for event in events))
        return log_markdown.write(title_for_players(encounter), players_log(events, encounter))

    def _latest_reversal(self, who: str) -> Reverse:
        for line in reversed(self.history.log_page(None, REVERSE_REACH)):
            if (reversal := line.event.reversal) and reversal.who == who and reversal.id not in self.fight[1].reversed:
                return Reverse(reversal)
        raise Refusal("The recent log has no damage or condition of theirs to reverse")


def _typed_path(text: str) -> Path:
    """A name such as ~$roster.xlsx is a file's, and not another user's folder."""
    return Path(text).expanduser() if text.startswith(("~/", f"~{os.sep}")) else Path(text)


def _travel(step: Step | None, verb: str, move: Callable[[Step], None] | None) -> Reply:
    if step is None:
        raise Refusal(f"There is nothing to {verb}")
    if move:
        move(step)
    return Reply(True, (f"{verb.capitalize()}: {step.name}",))


def _size_words(size: int) -> str:
    return f"{size / 10**6:.1f} MB" if size >= 10**6 else f"{size // 1000} KB"


def _unused_words(unused: Unused) -> str:
    counts = {"unused picture": len(unused.rows), "old step": unused.steps}
    return " and ".join(counted(count, thing) for thing, count in counts.items() if count)
