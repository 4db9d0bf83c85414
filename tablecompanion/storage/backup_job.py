"""One backup, made on a thread of its own so that play does not wait for it."""

import threading
from pathlib import Path

from tablecompanion.storage import backups
from tablecompanion.storage.campaign_file import CampaignFile, StorageError


class BackupJob:
    """It copies the file and checks the copy. That becomes a backup only once it is told to `keep` it."""

    def __init__(self, file: CampaignFile, campaign: Path) -> None:
        self.made: Path | None = None
        self.trouble = ""
        self._wanted = False
        self._copied, self._decided = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, args=(file, campaign), name="backup", daemon=True)
        self._thread.start()

    def _run(self, file: CampaignFile, campaign: Path) -> None:
        try:
            self.made = backups.back_up_if(self._is_wanted, file, campaign)
        except StorageError as error:
            self.trouble = str(error)
        finally:
            self._copied.set()

    def _is_wanted(self) -> bool:
        self._copied.set()
        self._decided.wait()
        return self._wanted

    def keep(self) -> None:
        self._wanted = True
        self._decided.set()

    def wait_for_the_copy(self) -> None:
        self._copied.wait()

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def finish(self) -> None:
        """A copy that it was not told to keep is thrown away."""
        self._decided.set()
        self._thread.join()
