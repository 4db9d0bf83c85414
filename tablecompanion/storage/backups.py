"""A campaign's backups. They live in the data folder, so that they outlast the disk that the campaign is on."""

import contextlib
import glob
import shutil
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from tablecompanion.core.base.words import counted
from tablecompanion.storage.campaign_file import CampaignFile, StorageError
from tablecompanion.storage.folders import SUFFIX, data_folder, first_unused

NEWEST_KEPT = 6
DAYS_KEPT = 6
COMPACTINGS_KEPT = 6
_COMPACTING = " before compacting"
_KEY_LENGTH = 8
"""A folder of backups has the campaign's name, and then this much of a hash of its path."""
_STAMP = "%Y%m%d-%H%M%S-%f"


class Backup(Struct, frozen=True):
    """One made before an upgrade has the `format` that it is in, and is never rotated away.

    One made before `compacting` gives way only to later ones of its kind.
    """

    path: Path
    made: datetime
    format: str
    compacting: bool = False

    @property
    def when(self) -> str:
        return f"{self.made.astimezone():%a %d %b %Y, %H:%M:%S}"


def _folder(campaign: Path) -> Path:
    import hashlib  # A launch does not wait for it.

    key = hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:_KEY_LENGTH]
    return data_folder() / "backups" / f"{campaign.stem[:40]} {key}"


def backups_of(campaign: Path, moved: bool = False) -> list[Backup]:
    """Newest first. If it may have been `moved` and has none here, they are those of any campaign of its name."""
    own = _folder(campaign)
    folders = [own]
    if moved and not any(own.glob(f"*{SUFFIX}")):
        with_any_key = glob.escape(own.name[:-_KEY_LENGTH]) + "?" * _KEY_LENGTH
        folders = list(own.parent.glob(with_any_key))
    found = []
    for path in (each for folder in folders for each in folder.glob(f"*{SUFFIX}")):
        stamp, _, version = path.stem.removesuffix(_COMPACTING).partition(" format ")
        with contextlib.suppress(ValueError):
            made = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
            found.append(Backup(path, made, version, compacting=path.stem.endswith(_COMPACTING)))
    return sorted(found, key=lambda each: each.made, reverse=True)


def was_emptied(campaign: Path) -> bool:
    """An empty file is otherwise a new campaign."""
    try:
        return not campaign.stat().st_size and bool(backups_of(campaign))
    except OSError:
        return False


def words_if_gone(campaign: Path) -> str:
    """What to say if a campaign that has backups is about to start again from nothing."""
    with contextlib.suppress(OSError):
        if not campaign.exists() and (found := backups_of(campaign)):
            return f"{campaign.name} was not found, so it starts empty. Its latest backup is {found[0].path}"
    return ""


def back_up(file: CampaignFile, campaign: Path, before_upgrade: bool = False) -> Path:
    """Of a file that has been checked."""
    with _explained(campaign):
        return _kept(_draft(file, campaign), campaign, f" format {file.format}" if before_upgrade else "")


def back_up_before_compacting(file: CampaignFile, campaign: Path) -> Path:
    with _explained(campaign):
        return _kept(_draft(file, campaign), campaign, _COMPACTING)


def back_up_if(is_wanted: Callable[[], bool], file: CampaignFile, campaign: Path) -> Path | None:
    """It checks the copy, which leaves the file free, and only then asks."""
    with _explained(campaign):
        draft = _draft(file, campaign)
        with contextlib.closing(CampaignFile(draft)) as copy:
            copy.check()
        if is_wanted():
            return _kept(draft, campaign)
        draft.unlink()
        return None


@contextlib.contextmanager
def _explained(campaign: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"{campaign.name} could not be backed up in {data_folder() / 'backups'}: {cause}") from error


def _draft(file: CampaignFile, campaign: Path) -> Path:
    folder = _folder(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob("*.part*"):
        abandoned.unlink()
    file.copy_to(draft := folder / "backup.part")
    return draft


def _kept(draft: Path, campaign: Path, aside: str = "") -> Path:
    path = draft.replace(draft.with_name(f"{datetime.now(UTC).strftime(_STAMP)}{aside}{SUFFIX}"))
    _rotate(campaign)
    return path


def _rotate(campaign: Path) -> None:
    """The newest few stay, and the last of each of the latest days of play."""
    found = backups_of(campaign)
    for each in [each for each in found if each.compacting][COMPACTINGS_KEPT:]:
        each.path.unlink()
    routine = [each for each in found if not each.format and not each.compacting]
    last_of_day = {each.made.astimezone().date(): each for each in reversed(routine)}
    daily = list(last_of_day.values())[-DAYS_KEPT:]
    for each in routine[NEWEST_KEPT:]:
        if each not in daily:
            each.path.unlink()


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[CampaignFile]:
    """A throwaway copy, so that looking can neither upgrade nor repair the file itself."""
    with TemporaryDirectory() as folder:
        try:
            copy = shutil.copyfile(path, Path(folder) / path.name)
        except OSError as error:
            raise StorageError(f"{path.name}: {error.strerror}") from error
        with contextlib.closing(CampaignFile(copy)) as file:
            yield file


def reach_of(backup: Backup) -> str:
    """Its last step, in words."""
    try:
        with _opened(backup.path) as file:
            _, name = file.latest_step()
            return f"Up to {name or 'the start'}"
    except StorageError:
        return "Unreadable"


def newest_sound(campaign: Path) -> tuple[Backup, str] | None:
    """The newest backup that reads whole, and in words what it lacks of a campaign that will not open."""
    for backup in backups_of(campaign, moved=True):
        with contextlib.suppress(StorageError), _opened(backup.path) as file:
            file.check()
            file.load()
            number, name = file.latest_step()
            subject = f"The backup of {backup.when}"
            if backup.path.parent != _folder(campaign):
                subject += ", made when a campaign of this name was elsewhere,"
            return backup, f"{subject} ends at “{name or 'the start'}”. {_lacking(campaign, number)}"
    return None


def _lacking(campaign: Path, reached: int) -> str:
    with contextlib.suppress(StorageError), _opened(campaign) as file:
        number, name = file.latest_step()
        if number > reached:
            return f"It lacks {counted(number - reached, 'later step')}, up to “{name}”"
        if number == reached and number > 0:
            return "It lacks no step"
    return "It lacks whatever was played after that"


def restore(backup: Backup, campaign: Path) -> Path:
    """Make it a new campaign in the data folder. Nothing is written over."""
    stem = campaign.stem.partition(" (restored")[0]
    numbered = (f"{stem} (restored {number}){SUFFIX}" for number in count(2))
    path = first_unused(data_folder(), chain([f"{stem} (restored){SUFFIX}"], numbered))
    try:
        return shutil.copyfile(backup.path, path)
    except OSError as error:
        raise StorageError(f"The backup could not be restored: {error.strerror}") from error
