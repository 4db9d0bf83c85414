"""Sharing: the code to scan, who is connected, and what to try if nobody is."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from tablecompanion.core.base.words import counted
from tablecompanion.language.requests import ChangeGuest, NewLink, Settle, Share
from tablecompanion.models.fight import Fight
from tablecompanion.models.shared import Shared
from tablecompanion.sharing import Guest, Status
from tablecompanion.ui.controls.editors import Choice, check_box
from tablecompanion.ui.controls.widgets import Clipped, button, chain_tabs, column, empty, holder, label, row, scrolling
from tablecompanion.ui.drawing.qr import paint_code

CODE = 264
WHAT_TO_TRY = (
    "Nobody has connected yet. If a phone cannot open the page:\n"
    "• Put it on the same Wi-Fi as this computer.\n"
    "• Allow Table Companion through this computer's firewall.\n"
    "• Try another of the addresses below.\n"
    "• A guest network may keep devices apart. Use a phone's hotspot instead."
)
NO_NETWORK = "This address reaches only this computer. Join a Wi-Fi network or a hotspot, then pick its address below."
_MODES = {"": "Acts at once", "ask": "Asks me first"}


def open_sharing(fight: Fight, shared: Shared, parent: QWidget) -> None:
    for each in parent.window().findChildren(ShareWindow):
        each.close()
    if shared.status.on or fight.send(Share(True)).ok:
        ShareWindow(fight, shared, parent.window()).show()


class _Code(QWidget):
    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self.shared = shared
        self.setAccessibleName("The code to scan")
        self.setFixedSize(CODE, CODE)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shared.status.on:
            with QPainter(self) as painter:
                paint_code(painter, QRectF(self.rect()), self.shared.status.link)


def _presence(guest: Guest) -> tuple[str, str]:
    if guest.here:
        return "connected", "muted"
    return ("dropped", "error") if guest.was_here else ("not connected", "small")


class ShareWindow(QDialog):
    def __init__(self, fight: Fight, shared: Shared, parent: QWidget) -> None:
        super().__init__(parent)
        self.fight, self.shared = fight, shared
        self._listed: object = None
        self.setWindowTitle("Share with phones and browsers")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.code, self.short = _Code(shared), label(look="title")
        self.short.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.inviting = check_box("Show the code on the player display", shared.inviting)
        self.inviting.clicked.connect(shared.set_inviting)
        self.hint, self.guests = label(look="muted", wrap=True), column(gap=4)
        self.address = Choice("Address")
        self.address.setMinimumWidth(150)
        self.address.activated.connect(lambda: fight.send(Share(True, self.address.key)))
        copy = button("Copy the link", lambda: QGuiApplication.clipboard().setText(shared.status.link))
        renew = button("New link", partial(fight.send, NewLink()), hint="The old one stops working. Seats stay")
        left = column(
            label("A PHONE SCANS THIS", "heading"),
            self.code,
            self.inviting,
            label("A TV TYPES THIS", "heading"),
            self.short,
            None,
        )
        listing = scrolling(holder(column(self.guests, self.hint, None)))
        listing.setMinimumWidth(420)
        right = column(
            label("AT THE TABLE", "heading"),
            listing,
            row(label("Address", "muted"), self.address, None, copy, renew),
            grow=listing,
        )
        buttons = row(
            button("Stop sharing", partial(fight.send, Share(False))), None, button("Close", self.close, "main")
        )
        layout = column(label(self.windowTitle(), "title"), row(left, right, gap=18, grow=right), buttons, gap=10)
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        shared.changed.connect(self._refresh)
        fight.closing.connect(self.close)
        self._refresh()

    def _refresh(self) -> None:
        status, room = self.shared.status, self.shared.room
        if room is None or not status.on:
            self.close()
            return
        self.code.update()
        self.short.setText(status.short)
        self.address.offer({each: each for each in room.addresses()}, status.address)
        anyone = status.watching or status.waiting or any(each.was_here for each in status.guests)
        words = f"{counted(status.watching, 'page')} watching by the link." if status.watching else ""
        if not anyone:
            words = NO_NETWORK if status.address.startswith("127.") else WHAT_TO_TRY
        self.hint.setText(words)
        self._list(status)

    def _list(self, status: Status) -> None:
        knocking = [each for each in status.waiting if each.kind in ("seat", "screen")]
        if (knocking, status.guests) == self._listed:
            return
        self._listed = knocking, status.guests
        empty(self.guests)
        for each in knocking:
            words = Clipped("preview", lines=2)
            words.say(". ".join(filter(None, (each.words, each.doubt))))
            allow = button("Let it in", partial(self.fight.send, Settle(True, each.id)), "main")
            deny = button("No", partial(self.fight.send, Settle(False, each.id)))
            self.guests.addLayout(row(words, deny, allow, grow=words))
        for guest in status.guests:
            self._add_guest(guest)
        chain_tabs(self)

    def _add_guest(self, guest: Guest) -> None:
        name = Clipped("strong")
        name.say(guest.name)
        mode = Choice(f"Steps from {guest.name}", _MODES, "ask" if guest.asks_first else "")
        mode.setMinimumWidth(125)
        mode.activated.connect(lambda: self.fight.send(ChangeGuest(guest.id, asks_first=bool(mode.key))))
        take = button("Take back", partial(self.fight.send, ChangeGuest(guest.id, withdrawn=True)), "link")
        take.setAccessibleName(f"Take back {guest.name}")
        self.guests.addLayout(row(name, label(*_presence(guest)), *([mode] if guest.is_seat else []), take, grow=name))
