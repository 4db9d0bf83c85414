"""The campaign and its undo stack. Memory is the truth, whatever the disk does."""

import contextlib
from pathlib import Path

from msgspec.structs import replace

from tablecompanion.core.model.events import Event
from tablecompanion.core.model.state import Campaign
from tablecompanion.storage import backups
from tablecompanion.storage.campaign_file import LogLine, Step, StorageError, Write
from tablecompanion.storage.compacting import Unused
from tablecompanion.storage.records import changes_between, with_records
from tablecompanion.storage.saver import Saver

STEPS_KEPT = 100
"""How many can still be undone once the old history has been compacted away."""
AT_HAND = 50
"""Steps this near the cursor stay in memory, so undo outlives a failing disk."""


class History:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.started_afresh = backups.words_if_gone(path) if path else ""
        self._saver = Saver(path)
        self.campaign, self.cursor, self._top = self._saver.on_disk
        self._scratch_because = ""
        self._at_hand: dict[int, Step | None] = {}

    @property
    def trouble(self) -> str:
        return self._saver.trouble or self._scratch_because

    @property
    def backup_trouble(self) -> str:
        return self._saver.backup_trouble

    @property
    def unsaved(self) -> bool:
        return bool(self._saver.waiting or (self._scratch_because and self.cursor))

    def stand_in_for(self, error: Exception) -> None:
        """Unlike a demo, a scratch campaign that was not asked for counts as unsaved."""
        self._scratch_because = f"{error}, so this is a scratch campaign"

    def work_in_the_background(self) -> None:
        self._saver.work_in_the_background()

    def unused(self, old_history: bool) -> Unused:
        """What compacting would drop."""
        return self._saver.unused(STEPS_KEPT if old_history else None)

    def compact(self, old_history: bool) -> Unused:
        """Returns what has gone. It is no step, and cannot be undone."""
        self.save()
        unused = self.unused(old_history)
        self._saver.drop(unused)
        pictures = {key: data for key, data in self.campaign.pictures.items() if key not in unused.keys}
        self.campaign, self._at_hand = replace(self.campaign, pictures=pictures), {}
        self._saver.file.shrink()
        return unused

    @property
    def file_size(self) -> int:
        return self.path.stat().st_size if self.path and self.path.exists() else 0

    def close(self) -> None:
        self.save()
        self._saver.close()

    def record(self, name: str, campaign: Campaign, events: tuple[Event, ...]) -> None:
        changes = changes_between(self.campaign, campaign)
        self.cursor = self._top = self.cursor + 1
        self.campaign = campaign
        step = Step(self.cursor, name, campaign.open, changes, events)
        self._keep(step.number, step)
        records = tuple((each.kind, each.id, each.after) for each in changes)
        self._saver.waiting.append(Write(self.cursor, records, new_step=step))
        self.save()

    def _unsaved_steps(self) -> dict[int, Step]:
        return {write.new_step.number: write.new_step for write in self._saver.waiting if write.new_step}

    def _step(self, number: int) -> Step | None:
        if not 1 <= number <= self._top:
            return None
        if number not in self._at_hand:
            self._keep(number, self._unsaved_steps().get(number) or self._saver.file.step(number))
        return self._at_hand[number]

    def _keep(self, number: int, step: Step | None) -> None:
        self._at_hand = {near: each for near, each in self._at_hand.items() if abs(near - number) < AT_HAND}
        self._at_hand[number] = step

    def _name(self, number: int) -> str:
        try:
            step = self._step(number)
        except StorageError:
            return "a step that cannot be read"
        return step.name if step else ""

    @property
    def undo_name(self) -> str:
        return self._name(self.cursor)

    @property
    def redo_name(self) -> str:
        return self._name(self.cursor + 1)

    @property
    def to_undo(self) -> Step | None:
        return self._step(self.cursor)

    @property
    def to_redo(self) -> Step | None:
        return self._step(self.cursor + 1)

    def undo(self, step: Step) -> None:
        self._move(Write(step.number - 1, tuple((each.kind, each.id, each.before) for each in step.changes)))

    def redo(self, step: Step) -> None:
        self._move(Write(step.number, tuple((each.kind, each.id, each.after) for each in step.changes)))

    def _move(self, write: Write) -> None:
        self.campaign = with_records(self.campaign, write.records)
        self.cursor = write.cursor
        self._saver.waiting.append(write)
        self.save()

    def save(self) -> None:
        self._saver.save((self.campaign, self.cursor, self._top))

    def log_page(self, before: tuple[int, int] | None, size: int) -> list[LogLine]:
        """The open encounter's last lines before a (step, line), or its latest. Undone steps have none."""
        before = before or (self.cursor + 1, 0)
        unsaved = self._unsaved_steps()
        recent = [
            LogLine(number, line, event)
            for number, step in sorted(unsaved.items())
            for line, event in enumerate(step.events)
            if step.encounter == self.campaign.open and (number, line) < before
        ]
        # From the first unsaved step on, the file may still hold steps that were undone.
        saved_before = min(before, (min(unsaved), 0)) if unsaved else before
        with contextlib.suppress(StorageError):  # The fight goes on without its older lines.
            recent = self._saver.file.log_page(self.campaign.open, saved_before, size) + recent
        return recent[-size:]

    def save_copy(self, path: Path) -> None:
        """Write everything, unsaved steps included."""
        self._saver.save_copy(path, self.campaign)
