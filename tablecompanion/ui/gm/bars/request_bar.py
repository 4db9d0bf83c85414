"""What the phones and screens wait for the GM to settle. It blocks nothing."""

from PySide6.QtWidgets import QFrame

from tablecompanion.language.requests import Settle
from tablecompanion.models.fight import Fight
from tablecompanion.models.shared import Shared
from tablecompanion.sharing import Waiting
from tablecompanion.ui.controls.editors import Spin
from tablecompanion.ui.controls.widgets import Clipped, button, frame, label, row

_VERBS = {"seat": "Let it in", "screen": "Let it in", "step": "Allow", "bid": "Enter it for them"}


class RequestBar(QFrame):
    """It shows the oldest."""

    def __init__(self, fight: Fight, shared: Shared) -> None:
        super().__init__()
        self.fight, self.shared = fight, shared
        self.shown: Waiting | None = None
        self.words, self.more = Clipped("strong", lines=2), label(look="small")
        self.bid = Spin("Their bid", 0, 999)
        self.allow = button("Allow", lambda: self._settle(True), "main")
        deny = button("Turn down", lambda: self._settle(False))
        frame(self, row(self.words, self.more, self.bid, deny, self.allow, grow=self.words), down=2)
        self.setProperty("look", "asking")
        shared.changed.connect(self.refresh)

    def refresh(self) -> None:
        waiting = self.shared.status.waiting
        self.shown = first = waiting[0] if waiting else None
        self.setVisible(first is not None)
        if first:
            self.words.say(". ".join(filter(None, (first.words, first.doubt))))
            self.more.setText(f"and {len(waiting) - 1} more" if waiting[1:] else "")
            self.bid.setVisible(first.kind == "bid")
            self.allow.setText("Do it anyway" if first.forced else _VERBS[first.kind])
            self.allow.setAccessibleName(self.allow.text())

    def _settle(self, allow: bool) -> None:
        if self.shown:
            self.fight.send(Settle(allow, self.shown.id, self.bid.number))
            self.bid.setValue(0)
