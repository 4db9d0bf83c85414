"""Getting steps onto the disk. What the file will not take waits in memory, and is tried again."""

import contextlib
from functools import partial
from pathlib import Path

from tablecompanion.core.model.state import Campaign
from tablecompanion.storage import backups
from tablecompanion.storage.campaign_file import READ_ONLY, CampaignFile, Damaged, StorageError, Write
from tablecompanion.storage.records import changes_between

BACKUP_EVERY = 200
"""Steps between backups. One is also made before the first step after opening, and on closing."""
RETRY_EVERY = 10
"""Steps between tries, while backups fail."""


State = tuple[Campaign, int, int]
"""The campaign, the last step that stands, and the last that can be redone."""


def _loaded(path: Path | None) -> tuple[CampaignFile, State]:
    if path and backups.was_emptied(path):
        raise Damaged(f"{path.name} is damaged (it is empty)")
    back_up = partial(backups.back_up, campaign=path, before_upgrade=True) if path else None
    file = CampaignFile(path, before_upgrade=back_up)
    try:
        return file, file.load()
    except StorageError:
        file.close()
        raise


class Saver:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.file, self.on_disk = _loaded(path)
        self.waiting: list[Write] = []
        self.trouble = f"{path.name}: {READ_ONLY}" if path and self.file.read_only else ""
        """Why steps are not reaching the disk, if they are not."""
        self.backup_trouble = ""
        """Why the latest backup could not be made, if it could not."""
        self._steps_without_backup = 0
        self._checked = False
        self._detached = False
        self._backup: Path | None = None
        self._since_backup: list[Write] = []

    def save(self, state: State) -> None:
        """Write what is waiting, which leaves the file at `state`."""
        if not self.waiting:
            return
        try:
            if self.path:
                self._make_ready(self.path)
            self.file.write(self.waiting)
        except StorageError as error:
            self.trouble = str(error)
            return
        if self._backup:
            self._since_backup += self.waiting
        self.waiting = []
        self.trouble = ""
        self.on_disk = state

    def _make_ready(self, path: Path) -> None:
        if self._detached or self.file.read_only or not self.file.as_left:
            self._reopen(path)
        if self.file.read_only:
            raise StorageError(f"{path.name}: {READ_ONLY}")
        if self.backup_trouble:
            self._steps_without_backup += 1
        backup_is_due = len(self._since_backup) >= BACKUP_EVERY or self._steps_without_backup >= RETRY_EVERY
        if backup_is_due or not self._checked:
            self.file.check()
            self._checked = True
            self._back_up(path)

    def _reopen(self, path: Path) -> None:
        """A stick that is plugged in again is used again, but only if nothing else has changed the campaign."""
        if not path.is_file():
            raise StorageError(f"{path.name} is no longer in {path.parent}")
        if self.file.in_place:
            self.file.close()
            self._detached = True
        found, state = _loaded(path)
        try:
            if state != self.on_disk:
                raise StorageError(f"{path.name} has been changed by something else")
            if not found.read_only:
                found.check()
        except StorageError:
            found.close()
            raise
        self.file.close()
        self.file = found
        self._detached = False

    def _back_up(self, path: Path) -> None:
        try:
            self._backup = backups.back_up(self.file, path)
            self.backup_trouble = ""
        except StorageError as error:  # No reason to hold up the campaign itself.
            self._backup = None
            self.backup_trouble = str(error)
        self._since_backup = []
        self._steps_without_backup = 0

    def close(self) -> None:
        if self.path and self._since_backup and not self.trouble:
            with contextlib.suppress(StorageError):
                self.file.check()
                self._back_up(self.path)
        self._since_backup = []
        self.file.close()

    def save_copy(self, path: Path, campaign: Campaign) -> None:
        if self.path and path.resolve() == self.path.resolve():
            raise StorageError(f"{path.name} is the open campaign. Choose another name for the copy")
        draft = path.with_name(f"{path.name}.part")
        try:
            if path.exists():
                # Only a sound campaign that no other window has open may be replaced.
                old, _ = _loaded(path)
                with contextlib.closing(old):
                    old.check()
                    backups.back_up(old, path)
            self._assemble(draft, campaign)
            draft.replace(path)
        except OSError as error:
            raise StorageError(f"{path.name}: {error.strerror}") from error
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()

    def _assemble(self, draft: Path, campaign: Campaign) -> None:
        """From the file if it can be read, or else from its backup. With neither, the copy has no history."""
        with contextlib.suppress(StorageError):
            return _continued(self.file, self.waiting, draft)
        if self._backup and self._backup.exists():
            with contextlib.suppress(StorageError), contextlib.closing(CampaignFile(self._backup)) as backup:
                return _continued(backup, self._since_backup + self.waiting, draft)
        records = tuple((each.kind, each.id, each.after) for each in changes_between(Campaign(), campaign))
        with contextlib.closing(CampaignFile(None)) as blank:
            return _continued(blank, [Write(0, records)], draft)


def _continued(base: CampaignFile, writes: list[Write], path: Path) -> None:
    path.unlink(missing_ok=True)
    base.copy_to(path)
    with contextlib.closing(CampaignFile(path)) as copy:
        copy.check()
        copy.write(writes)
