"""The frame of every form: never modal, and open with its input intact until its command is accepted."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.commands import Command
from tablecompanion.language.narration import prompt_words
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.double_clicks import guard
from tablecompanion.ui.controls.widgets import (
    button,
    chain_tabs,
    column,
    controls_of,
    holder,
    label,
    panned,
    row,
    set_look,
)

TITLE_BAR = 30


def _main_window(widget: QWidget) -> QWidget:
    while parent := widget.parentWidget():
        widget = parent
    return widget


class Form(QDialog):
    """It belongs to the encounter that it opened on, and to its `subjects`, which are combatants' ids.

    Undo can free an id for someone else, so once a subject has gone the form can never be sent.
    """

    keeps_work = True
    """Whether what is entered is worth keeping on screen when the form cannot be sent."""

    def __init__(self, fight: Fight, parent: QWidget, title: str, verb: str, subjects: tuple[str, ...] = ()) -> None:
        super().__init__(_main_window(parent))
        self.fight = fight
        self.home = fight.session.history.campaign.open
        self._subjects = {who: fight.named((who,)) for who in subjects if who}
        self._gone = self._said = ""
        self._scrolls = False
        self._as_shown: list[object] | None = None
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows = QFormLayout()
        self.message = label(wrap=True)
        self._override: Command | None = None
        self.anyway = button("Do it anyway", self._insist)
        self.ok = button(verb, self.submit, "main")
        self.ok.setDefault(True)
        self.body = column(self.rows, gap=8)
        self.cancel = button("Cancel", self.reject)
        self.buttons = row(None, self.anyway, self.cancel, self.ok)
        self._layout = column(label(title, "title"), self.body, self.message, self.buttons, gap=10, grow=self.body)
        self._layout.setContentsMargins(16, 14, 16, 14)
        self._layout.addStrut(350)
        self.setLayout(self._layout)
        self.anyway.hide()
        fight.changed.connect(self._follow)
        fight.closing.connect(self.close)

    def command(self) -> Command:
        raise NotImplementedError

    def _entries(self) -> list[object]:
        entries: list[object] = [each.text() for each in self.findChildren(QLineEdit)]
        entries += [each.toPlainText() for each in self.findChildren(QPlainTextEdit)]
        entries += [each.currentIndex() for each in self.findChildren(QComboBox)]
        entries += [(each.text(), each.isChecked()) for each in self.findChildren(QAbstractButton)]
        return entries

    def mark_untouched(self) -> None:
        self._as_shown = self._entries()

    @property
    def holds_work(self) -> bool:
        return self.keeps_work and self.isVisible() and self._entries() != self._as_shown

    def objection(self) -> str:
        """Why it cannot be sent just now."""
        campaign = self.fight.session.history.campaign
        if self._gone or campaign.open == self.home:
            return self._gone
        if not self.home:
            return "Another encounter is open"
        return f"This belongs to {campaign.encounters[self.home].title}. Go back there to finish it"

    def _follow(self) -> None:
        home = self.fight.session.history.campaign.encounters.get(self.home)
        if self.home and home is None:
            self._gone = "Its encounter is no longer in the campaign"
        for who, name in self._subjects.items():
            if home and all(each.id != who for each in (*home.combatants, *home.reserves)):
                self._gone = f"{name} is no longer in the encounter"
        objection = self.objection()
        if objection and not self.holds_work:
            self.close()
        elif objection != self._said:
            self._said = objection
            self.report(Reply(not objection, (objection,)))

    def is_twin_of(self, other: "Form") -> bool:
        return type(other) is type(self) and other._subjects.keys() == self._subjects.keys()

    def show(self) -> None:
        for other in _main_window(self).findChildren(Form):
            if other.isVisible() and self.is_twin_of(other) and not other.holds_work:
                other.close()  # It would lie exactly under this one.
        chain_tabs(self)
        controls = controls_of(self)  # Before a scroll area can hide them from the layout.
        self._fit_screen()
        super().show()
        guard().watch(self)
        self.mark_untouched()
        usable = [each for each in controls if each.isVisible() and each.isEnabled()]
        usable[0].setFocus()

    def _fit_screen(self) -> None:
        if not self._scroll_if_too_large() and self.hasHeightForWidth():
            width = self.sizeHint().width()
            self.resize(width, self.heightForWidth(width))

    def _scroll_if_too_large(self) -> bool:
        """The body scrolls if the screen is too small for it. Returns whether it does."""
        room = self.screen().availableSize() - QSize(0, TITLE_BAR)
        needed = self.minimumSizeHint()
        if not self._scrolls and (needed.width() > room.width() or needed.height() > room.height()):
            self._scrolls = True
            focus = self.focusWidget()
            self._layout.removeItem(self.body)
            self.body.setParent(None)
            area = panned(holder(self.body))
            self._layout.insertWidget(1, area, 1)
            area.show()
            self._layout.activate()
            self.resize((needed + QSize(12, 12)).boundedTo(room))
            if focus:
                chain_tabs(area.widget() or self)
                focus.setFocus()
                area.ensureWidgetVisible(focus)
        return self._scrolls

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A form grows as rows are added to it, and its buttons must stay on the screen."""
        super().resizeEvent(event)
        if self.isVisible() and 0 < event.oldSize().height() < event.size().height():
            QTimer.singleShot(0, self, self._stay_on_screen)

    def _stay_on_screen(self) -> None:
        self._scroll_if_too_large()
        room = self.screen().availableGeometry()
        if (below := self.frameGeometry().bottom() - room.bottom()) > 0:
            self.move(self.x(), max(room.top(), self.y() - below))

    def _at_home(self, read: Callable[[], Command]) -> Callable[[], Command]:
        def checked() -> Command:
            if objection := self.objection():
                raise Refusal(objection)
            return read()

        return checked

    def send(self) -> Reply:
        return self.fight.send(self._at_home(self.command))

    def submit(self) -> bool:
        return self._settle(self.send())

    def _insist(self) -> None:
        if override := self._override:
            self._settle(self.fight.send(self._at_home(lambda: override)))

    def _settle(self, reply: Reply) -> bool:
        if reply.ok:
            self.accept()
        else:
            self.report(reply)
        return reply.ok

    def report(self, reply: Reply) -> None:
        self._override = reply.override
        self.anyway.setVisible(reply.override is not None)
        lines = list(reply.says[:6])
        if reply.raised and (asked := prompt_words(reply.raised[0])):
            lines.append(asked)
        self.message.setText("\n".join(lines))
        set_look(self.message, "preview" if reply.ok else "error")
        if self.isVisible():
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def preview(self) -> None:
        self.report(self.fight.session.preview(self._at_home(self.command)))
