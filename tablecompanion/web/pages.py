"""The open pages, and keeping each up to date. A page is sent something only when what it shows has changed."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from tablecompanion.core.derived import secrets
from tablecompanion.core.seats.holding import Claim, claims_in
from tablecompanion.core.seats.view import Entry, reference_of
from tablecompanion.core.views.player_view import PlayerView
from tablecompanion.language.players_log import players_log
from tablecompanion.session import Session
from tablecompanion.web.files import File, Gallery, named_by
from tablecompanion.web.messages import Log, Shown, Standing, View, written
from tablecompanion.web.server import Client

LOG_REACH, LOG_LINES = 1000, 80
_TELLING = ("round", "expired", "cleared", "cleared-all", "implied", "follows")
"""A secret turn would show through when these come."""


@dataclass
class Page:
    """`asking` is the id under which it waits for the GM, as a `claim` or with its `digits`."""

    client: Client
    shown: bytes = b""
    number: int = 0
    asking: int = 0
    claim: Claim | None = None
    digits: str = ""

    def show(self, shown: bytes) -> None:
        if shown != self.shown:
            self.shown, self.number = shown, self.number + 1
            self.client.send(written(View(self.number, Raw(shown))))


def open_claims(session: Session) -> list[Claim]:
    return every_claim(session) if session.encounter and session.curtain is None else []


def every_claim(session: Session) -> list[Claim]:
    rules, encounter = session.fight
    return claims_in(rules.pack, secrets.stripped(rules, encounter))


def reference(session: Session) -> tuple[Entry, ...]:
    return reference_of(session.fight[0].pack) if session.encounter and session.curtain is None else ()


def log(session: Session) -> Log:
    if session.encounter is None or session.curtain is not None:
        return Log(())
    events = [line.event for line in session.history.log_page(None, LOG_REACH)]
    lines = [(kind, words) for kind, words in players_log(events, session.encounter) if words and kind not in _TELLING]
    return Log(tuple(lines[-LOG_LINES:]))


class Edition:
    """The fight as it now stands, written once for all pages."""

    def __init__(self, session: Session, gallery: Gallery) -> None:
        self.session, self.gallery = session, gallery
        self.view: PlayerView = replace(session.player_view(), cards=(), rolls=())
        self._fight = Raw(msgspec.json.encode(self.view))
        self._free = tuple(each.name for each in open_claims(session))

    def shown(self, page: Page, standing: Standing | None, may_claim: bool) -> bytes:
        asked = page.claim.name if page.claim else ""
        return msgspec.json.encode(Shown(self._fight, self._free if may_claim else (), asked, standing))

    def pictures(self, standing: Standing | None, entries: Iterable[Entry]) -> dict[str, File]:
        own = [each.card for each in standing.sheet.characters] if standing else []
        named = [*named_by(self.view, own), *(each.token for each in entries if each.token)]
        return self.gallery.files(named, self.session.history.campaign.pictures)
