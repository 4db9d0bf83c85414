"""Getting steps onto the disk. What the file will not take waits in memory, and is tried again."""

import contextlib
from functools import partial
from pathlib import Path

from tablecompanion.core.model.state import Campaign
from tablecompanion.storage import backups
from tablecompanion.storage.backup_job import BackupJob
from tablecompanion.storage.campaign_file import READ_ONLY, CampaignFile, Damaged, StorageError, Write
from tablecompanion.storage.compacting import Unused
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
        self._in_the_background = False
        self._job: BackupJob | None = None
        self._since_job: list[Write] = []

    def work_in_the_background(self) -> None:
        """From now on no step waits for a backup. The one before the first step is made ready at once."""
        self._in_the_background = True
        if self.path and not self._checked and not self._job and not self.file.read_only:
            self._job = BackupJob(self.file, self.path)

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
        if self._job:
            self._since_job += self.waiting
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
        if not self._checked or (backup_is_due and not self._job):
            self._job = self._job or BackupJob(self.file, path)
            self._job.keep()
            if not self._checked:
                self._job.wait_for_the_copy()  # Damage is found before anything is written.
                self._checked = True
        if self._job and (self._job.is_done or self._job.trouble or not self._in_the_background):
            self._collect()

    def _collect(self) -> None:
        """Wait for the backup that is under way. If it failed, the fault may be the campaign's own."""
        job, since, self._job, self._since_job = self._job, self._since_job, None, []
        if job is None:
            return
        job.finish()
        if job.trouble:
            self._checked = False
            self.file.check()
            self._checked = True
        if job.made or job.trouble:  # A failed one is no reason to hold up the campaign itself.
            self._backup, self.backup_trouble = job.made, job.trouble
            # The copy may already hold some of these. Writing them to it again does no harm.
            self._since_backup = since if job.made else []
            self._steps_without_backup = 0

    def _settle(self) -> None:
        with contextlib.suppress(StorageError):
            self._collect()

    def _reopen(self, path: Path) -> None:
        """A stick that is plugged in again is used again, but only if nothing else has changed the campaign."""
        self._settle()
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

    def _path_to_compact(self) -> Path:
        if self.path is None:
            raise StorageError("This campaign has no file to compact")
        if self.trouble or not self.file.as_left:
            raise StorageError(self.trouble or f"{self.path.name} has been changed by something else")
        return self.path

    def unused(self, steps_kept: int | None) -> Unused:
        self._path_to_compact()
        return self.file.unused(steps_kept)

    def drop(self, unused: Unused) -> None:
        """After a backup, if there is anything to drop."""
        self._settle()
        path = self._path_to_compact()
        self.file.check()
        if not unused.is_empty:
            backups.back_up_before_compacting(self.file, path)
            self.file.drop(unused)
            self.on_disk = self.file.load()
            self._checked, self._backup, self._since_backup = False, None, []

    def close(self) -> None:
        self._settle()
        if self.path and self._since_backup and not self.trouble:
            with contextlib.suppress(StorageError):
                backups.back_up_if(lambda: True, self.file, self.path)
        self._since_backup = []
        self.file.close()

    def save_copy(self, path: Path, campaign: Campaign) -> None:
        if self.path and path.resolve() == self.path.resolve():
            raise StorageError(f"{path.name} is the open campaign. Choose another name for the copy")
        self._settle()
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
