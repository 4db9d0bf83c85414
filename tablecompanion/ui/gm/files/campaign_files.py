"""Opening, copying and restoring the campaign that the GM's window holds."""

from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply, Session
from tablecompanion.storage import backups
from tablecompanion.storage.campaign_file import Damaged, StorageError
from tablecompanion.storage.folders import SUFFIX, data_folder, default_campaign
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.controls.file_dialogs import ask_for_file, ask_to_save
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.pages import show_text
from tablecompanion.ui.controls.widgets import Menu, button, shortened, tip

_FILES = f"Campaigns (*{SUFFIX});;All files (*)"


def _suffixed(name: str) -> Path:
    return Path(name if name.endswith(SUFFIX) else name + SUFFIX)


class CampaignHolder(Protocol):
    """The window whose campaign this is."""

    settings: Settings

    @property
    def fight(self) -> Fight: ...

    def switch(self, session: Session, same_fight: bool = False) -> None: ...

    def complain(self, words: str) -> None: ...

    def mention(self, words: str) -> None: ...


class CampaignFiles:
    def __init__(self, holder: CampaignHolder, window: QWidget) -> None:
        self.holder, self.window = holder, window
        self._unopened: Path | None = None

    @property
    def _session(self) -> Session:
        return self.holder.fight.session

    def _points_out_unfinished_form(self) -> bool:
        """A form belongs to this campaign, and would be lost with it."""
        for form in self.window.findChildren(Form):
            if form.holds_work:
                self.holder.complain(f"“{form.windowTitle()}” is not finished. Save or cancel it first")
                form.report(Reply(False, ("Save or cancel this first",)))
                form.raise_()
                form.activateWindow()
                return True
        return False

    def may_leave(self) -> bool:
        if self._points_out_unfinished_form():
            return False
        self._session.history.save()
        if not self._session.history.unsaved:
            return True
        from PySide6.QtWidgets import QMessageBox  # A launch does not wait for it.

        buttons = QMessageBox.StandardButton
        words = "The latest steps are not saved. Save a copy to keep them?"
        offered = buttons.Save | buttons.Discard | buttons.Cancel
        choice = QMessageBox.warning(self.window, "Not saved", words, offered, buttons.Save)
        if choice == buttons.Save:
            self.choose_copy()
            return not self._session.history.unsaved
        return choice == buttons.Discard

    def open(self, path: Path) -> None:
        current = self._session.history.path
        if (current and path.resolve() == current.resolve()) or not self.may_leave():
            return
        try:
            self.holder.switch(Session(path, shelf=self._session.shelf))
        except StorageError as error:
            self.failed(path, error)

    def failed(self, path: Path, error: Exception) -> None:
        self.holder.complain(str(error))
        if isinstance(error, Damaged) and (found := backups.newest_sound(path)):
            backup, contents = found
            self._unopened = path
            said = (f"{error}.", f"{contents}.", "Restoring makes a new campaign, and leaves the old file as it is.")
            restore = button("Restore this backup", partial(self.restore, backup, path), "main")
            page = show_text(self.window, f"{path.stem} will not open", said, restore)
            restore.clicked.connect(page.close)
            restore.setFocus()

    def restore(self, backup: backups.Backup, campaign: Path) -> None:
        try:
            path = backups.restore(backup, campaign)
            self.open(path)
        except StorageError as error:
            self.holder.complain(str(error))
        else:
            if self._session.history.path == path:
                self.holder.mention(f"Restored the backup of {backup.when} as {path}")

    def open_demo(self, game: str) -> None:
        try:
            if self.may_leave():
                self.holder.switch(Session.demo(game, self._session.shelf))
        except Refusal as fault:
            self.holder.complain(str(fault))

    def save_copy(self, path: Path) -> None:
        """From a scratch campaign, or one that cannot be saved, play goes on in the copy."""
        history = self._session.history
        moving = history.trouble or not history.path
        if moving and self._points_out_unfinished_form():
            return
        try:
            history.save_copy(path)
            if moving:
                self.holder.switch(Session(path, shelf=self._session.shelf), same_fight=True)
        except StorageError as error:
            self.holder.complain(f"No copy was saved. {error}")
        else:
            self.holder.mention(f"Saved a copy as {path}")

    def choose_new(self) -> None:
        start = data_folder() / f"New campaign{SUFFIX}"
        if name := ask_to_save(self.window, "New campaign", _FILES, start, may_replace=False):
            path = _suffixed(name)
            if path.exists():
                self.holder.complain(f"{path.name} already exists. Open it, or choose another name")
            else:
                self.open(path)

    def choose(self) -> None:
        if name := ask_for_file(self.window, "Open a campaign", _FILES, str(data_folder())):
            self.open(Path(name))

    def choose_copy(self) -> None:
        own = self._session.history.path
        stem = f"{own.stem} (copy)" if own else "Campaign"
        start = Path.home() / f"{stem}{SUFFIX}"
        if name := ask_to_save(self.window, "Save a copy", _FILES, start):
            self.save_copy(_suffixed(name))

    def list_recent(self, menu: Menu) -> None:
        menu.clear()
        recent = [Path(name) for name in self.holder.settings.recent if Path(name).exists()]
        for path in dict.fromkeys([*recent, default_campaign()]):
            action = menu.offer(path.stem, partial(self.open, path), checked=path == self._session.history.path)
            action.setToolTip(tip(str(path)))

    def list_backups(self, menu: Menu) -> None:
        menu.clear()
        campaign = self._session.history.path or self._unopened
        if campaign:
            for backup in backups.backups_of(campaign, moved=True):
                words = f"{shortened(backups.reach_of(backup), 54)} · {backup.when}"
                if backup.format:
                    words += ", before an upgrade"
                elif backup.compacting:
                    words += ", before compacting"
                action = menu.offer(words, partial(self.restore, backup, campaign))
                action.setToolTip(tip("Opens it as a new campaign. This one is kept"))
        if menu.isEmpty():
            menu.note("None yet")
