"""The frame of every form: never modal, and open with its input intact until its command is accepted."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from tablecompanion.core.commands import Command
from tablecompanion.language.narration import prompt_words
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.widgets import button, chain_tabs, column, controls_of, holder, label, panned, row, set_look

TITLE_BAR = 30


class Form(QDialog):
    def __init__(self, fight: Fight, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent.window())
        self.fight = fight
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.rows = QFormLayout()
        self.message = label(wrap=True)
        self._override: Command | None = None
        self.anyway = button("Do it anyway", self._insist)
        self.ok = button(verb, self.submit, "main")
        self.ok.setDefault(True)
        self.body = column(self.rows, gap=8)
        self.buttons = row(None, self.anyway, button("Cancel", self.reject), self.ok)
        self._layout = layout = column(
            label(title, "title"), self.body, self.message, self.buttons, gap=10, grow=self.body
        )
        layout.setContentsMargins(16, 14, 16, 14)
        layout.addStrut(350)
        self.setLayout(layout)
        self.anyway.hide()
        # Its ids would mean other combatants in another encounter.
        fight.opened.connect(self.close)

    def command(self) -> Command:
        raise NotImplementedError

    def show(self) -> None:
        chain_tabs(self)
        controls, room = controls_of(self), self.screen().availableSize() - QSize(0, TITLE_BAR)
        if (needed := self.minimumSizeHint()) != needed.boundedTo(room):
            self._layout.removeItem(self.body)
            self.body.setParent(None)
            self._layout.insertWidget(1, panned(holder(self.body)), 1)
            self.resize((needed + QSize(12, 12)).boundedTo(room))
        elif self.hasHeightForWidth():
            self.resize(width := self.sizeHint().width(), self.heightForWidth(width))
        super().show()
        next(each for each in controls if each.isVisible() and each.isEnabled()).setFocus()

    def submit(self) -> bool:
        return self._settle(self.fight.send(self.command))

    def _insist(self) -> None:
        if self._override:
            self._settle(self.fight.send(self._override))

    def _settle(self, reply: Reply) -> bool:
        if reply.ok:
            self.accept()
        else:
            self.report(reply)
        return reply.ok

    def report(self, reply: Reply) -> None:
        self._override = reply.override
        self.anyway.setVisible(reply.override is not None)
        self.message.setText("\n".join([*reply.says[:6], *filter(None, map(prompt_words, reply.raised[:1]))]))
        set_look(self.message, "preview" if reply.ok else "error")
        if self.isVisible():
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def preview(self) -> None:
        self.report(self.fight.session.preview(self.command))
