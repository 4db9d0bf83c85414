"""Who is let in, and as what. All of this runs on the session's own thread."""

import errno
import secrets
from collections.abc import Callable
from itertools import count

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.model.commands import Command
from tablecompanion.core.seats.holding import Claim, claim_on
from tablecompanion.language import requests
from tablecompanion.session import Reply, Session
from tablecompanion.sharing import Guest, Post, Status, Waiting
from tablecompanion.storage.guest_list import Pass, load_guest_list
from tablecompanion.web import limits, messages, pages
from tablecompanion.web.addresses import own_addresses
from tablecompanion.web.desk import Desk, name_of
from tablecompanion.web.files import Gallery
from tablecompanion.web.messages import Go, Said, written
from tablecompanion.web.pages import Edition, Page
from tablecompanion.web.server import Client, Server

USUAL_PORT = 8420
KEY_BYTES = 16
AFTER_THE_WINDOW = 0.02
"""Seconds by which the pages follow a step, so that the GM's own window is painted first."""


def _new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


class Room:
    def __init__(self, session: Session, post: Post) -> None:
        self.listeners: list[Callable[[], None]] = []
        self.guests = load_guest_list()
        self._post, self._ids = post, count(1)
        self._server: Server | None = None
        self._pages: dict[Client, Page] = {}
        self._seen: set[int] = set()
        self.is_due = False
        """Whether the pages have yet to be told of a change."""
        self.attach(session)

    def attach(self, session: Session) -> None:
        self.session, self._gallery = session, Gallery(session.shelf)
        session.listeners.append(self._follow_a_step)
        session.shared = self._server is not None
        self._open_desk()
        self.refresh()

    def _open_desk(self) -> None:
        for seat in self.guests.passes:
            seat.claims = tuple(map(_unplaced, seat.claims))
        if self._server:
            self.guests.starts += 1
            self.guests.save()
        self.desk = Desk(self.session, self.guests.starts, lambda: next(self._ids))

    def addresses(self) -> list[str]:
        return own_addresses()

    def _link(self, key: str) -> str:
        return f"http://{self._server.host}/k/{key}/" if self._server else ""

    def status(self) -> Status:
        if self._server is None:
            return Status()
        keys = [page.client.key for page in self._pages.values()]
        guests = (
            Guest(
                each.id,
                name_of(each) or f"Screen {each.id}",
                bool(each.claims),
                here=keys.count(each.key),
                was_here=each.id in self._seen,
                asks_first=each.asks_first,
            )
            for each in self.guests.passes
        )
        waiting = [_as_waiting(page, self.guests.passes) for page in self._pages.values() if page.asking]
        waiting += self.desk.waiting()
        return Status(
            link=self._link(self.guests.key),
            short=self._server.host,
            address=self.guests.address,
            guests=tuple(guests),
            watching=keys.count(self.guests.key),
            waiting=tuple(sorted(waiting, key=lambda each: each.id)),
        )

    # What the GM asks

    def handle(self, request: requests.Sharing) -> Reply | Command:
        if isinstance(request, requests.Share):
            return self._share(request)
        if self._server is None:
            raise Refusal("Sharing is off")
        match request:
            case requests.GiveSeat(who, asks_first):
                rules, encounter = self.session.fight
                seat = self._seat_for(tuple(dict.fromkeys(claim_on(rules.pack, encounter, each) for each in who)))
                seat.asks_first = seat.asks_first if asks_first is None else asks_first
                said = f"{name_of(seat)}'s seat: {self._link(seat.key)}"
            case requests.ChangeGuest(key, asks_first, withdrawn):
                guest = self._guest(key)
                guest.asks_first = asks_first
                said = f"{name_of(guest)}: {'asks you first' if asks_first else 'acts at once'}"
                if withdrawn:
                    self.guests.passes.remove(guest)
                    said = "It is taken back"
            case requests.TakeSeat(who):
                rules, encounter = self.session.fight
                self._free(tuple(claim_on(rules.pack, encounter, each) for each in who))
                said = "The seat is taken back"
            case requests.NewLink():
                self.guests.key = _new_key()
                said = f"The old link no longer works. The new one: {self._link(self.guests.key)}"
            case requests.Settle():
                return self._settle(request)
            case _:
                return Reply(True, _status_words(self.status()))
        self._publish_keys()
        return Reply(True, (said,))

    def _share(self, request: requests.Share) -> Reply:
        if not request.on:
            self.close()
            return Reply(True, ("Sharing is off",))
        known = self.addresses()
        address = request.address or (self.guests.address if self.guests.address in known else known[0])
        if address not in known:
            raise Refusal(f"{address[:60]} is not an address of this computer. It has {', '.join(known)}")
        if self._server is None or address != self.guests.address or request.port not in (None, 0, self.guests.port):
            self.close()
            self._start(address, request.port)
        return Reply(True, (f"Sharing at {self._link(self.guests.key)}",))

    def _start(self, address: str, port: int | None) -> None:
        """The last port is tried first, so that pages which are still open find their way back."""
        ports = [self.guests.port or USUAL_PORT, 0] if port is None else [port]
        for attempt in ports:
            server = Server(self, self._post)
            try:
                self.guests.port = server.start(address, attempt)
            except OSError as error:
                cause = "that port is in use" if error.errno == errno.EADDRINUSE else error.strerror
                continue
            self._server, self.guests.address, self.guests.key = server, address, self.guests.key or _new_key()
            self.session.shared = True
            self._open_desk()
            self._follow_names()
            self._publish_keys()
            return
        raise Refusal(f"Sharing could not start on {address}: {cause}")

    def close(self) -> None:
        if self._server:
            server, self._server, self._pages = self._server, None, {}
            self.session.shared = False
            server.stop()
            self.is_due = False
            self._tell_listeners()

    def _guest(self, key: int) -> Pass:
        if found := next((each for each in self.guests.passes if each.id == key), None):
            return found
        raise Refusal("That one is no longer on the list")

    def _new_pass(self, claims: tuple[Claim, ...]) -> Pass:
        self.guests.last_id += 1
        self.guests.passes.append(made := Pass(self.guests.last_id, _new_key(), claims))
        return made

    def _seat_for(self, claims: tuple[Claim, ...]) -> Pass:
        names = {each.name for each in claims}
        if found := next((each for each in self.guests.passes if {c.name for c in each.claims} == names), None):
            return found
        self._free(claims)
        return self._new_pass(claims)

    def _free(self, claims: tuple[Claim, ...]) -> None:
        """A character is on one seat at most. A seat that is left with nobody goes."""
        names, places = {each.name for each in claims}, {each.place for each in claims if not each.side}
        for seat in [each for each in self.guests.passes if each.claims]:
            seat.claims = tuple(each for each in seat.claims if each.name not in names and each.place not in places)
            if not seat.claims:
                self.guests.passes.remove(seat)

    def _settle(self, request: requests.Settle) -> Reply | Command:
        key = request.id or next((each.id for each in self.status().waiting), 0)
        page = next((each for each in self._pages.values() if key and each.asking == key), None)
        if page:
            self._admit(page, request.allow)
            return Reply(True, ("Admitted" if request.allow else "Turned down",))
        if key not in self.desk.held:
            raise Refusal("Nothing is waiting")
        return self.desk.settle(key, request.allow, request.amount) or Reply(True, ("Turned down",))

    def _admit(self, page: Page, allow: bool) -> None:
        claims, seat = (page.claim,) if page.claim else (), self._pass_of(page.client)
        page.asking, page.claim = 0, None
        if not allow:
            page.client.send(written(Said(False, "The GM has turned that down")))
            return
        self._free(claims)
        if seat in self.guests.passes and seat and seat.claims:
            seat.claims += claims
        else:
            seat = self._new_pass(claims)
        self._publish_keys()
        if seat.key != page.client.key:
            page.client.send(written(Go(seat.key)))

    def _publish_keys(self) -> None:
        self.guests.save()
        keys = {self.guests.key: limits.CLIENTS} | {each.key: limits.PAGES_FOR_A_SEAT for each in self.guests.passes}
        if self._server:
            self._server.keys = keys
        for client in [each for each in self._pages if each.key and each.key not in keys]:
            self._turn_out(client)

    def _turn_out(self, client: Client) -> None:
        self._pages.pop(client, None)
        client.send(written(Go()))
        client.drop()

    # What the pages ask

    def _pass_of(self, client: Client) -> Pass | None:
        return next((each for each in self.guests.passes if each.key == client.key), None)

    def came(self, client: Client) -> None:
        if self._server is None or (client.key and client.key not in self._server.keys):
            self._turn_out(client)
            return
        self._pages[client] = page = Page(client)
        if guest := self._pass_of(client):
            self._seen.add(guest.id)
        if not client.key:
            page.asking, page.digits = next(self._ids), f"{secrets.randbelow(10_000):04}"
            client.send(written(messages.Pairing(page.digits)))
        self._publish()

    def left(self, client: Client) -> None:
        if self._pages.pop(client, None):
            self._tell_listeners()

    def heard(self, client: Client, message: messages.FromPage) -> None:
        page, seat = self._pages.get(client), self._pass_of(client)
        if page is None:
            return
        if isinstance(message, messages.Claiming) and client.key:
            page.claim = next((each for each in pages.open_claims(self.session) if each.name == message.name), None)
            page.asking = next(self._ids) if page.claim else 0
        elif seat is None or not seat.claims:
            client.send(written(Said(False, "Only a seat can ask for that")))
            return
        elif isinstance(message, messages.Request):
            client.send(written(self.desk.take(seat, message)))
        elif isinstance(message, messages.Reading):
            is_log = message.page == "log"
            client.send(
                written(pages.log(self.session) if is_log else messages.Reference(pages.reference(self.session)))
            )
            return
        self.refresh()

    # What the pages are sent

    def _follow_a_step(self, _: object) -> None:
        if self._server:
            self._follow_names()
            self.refresh()

    def refresh(self) -> None:
        if self._server and not self.is_due:
            self.is_due = True
            self._server.later(AFTER_THE_WINDOW, self._publish)

    def _publish(self) -> None:
        self.is_due = False
        if self._server is None:
            return
        self.desk.lapse(self.guests.passes)
        edition, keys = Edition(self.session, self._gallery), {client.key for client in self._pages}
        standings = {
            each.key: self.desk.standing(each) for each in self.guests.passes if each.claims and each.key in keys
        }
        entries = pages.reference(self.session) if standings else ()
        self._server.pictures = {
            key: edition.pictures(standings.get(key), entries if key in standings else ()) for key in keys
        }
        for client, page in self._pages.items():
            if client.key:
                page.show(edition.shown(page, standings.get(client.key), client.key in (self.guests.key, *standings)))
        self._tell_listeners()

    def _follow_names(self) -> None:
        """A seat goes with its character into the next encounter, and through a change of name."""
        if self.session.encounter is None or not self.guests.passes:
            return
        now = [each for each in pages.every_claim(self.session) if not each.side]
        by_place, by_name = {each.place: each for each in now}, {each.name: each for each in now}
        for seat in self.guests.passes:
            claims = tuple(
                by_place.get(each.place) or by_name.get(each.name) or _unplaced(each) for each in seat.claims
            )
            renamed = [each.name for each in claims] != [each.name for each in seat.claims]
            seat.claims = claims
            if renamed:
                self.guests.save()

    def _tell_listeners(self) -> None:
        for listener in self.listeners:
            listener()


def _unplaced(claim: Claim) -> Claim:
    return Claim(claim.name, claim.side)


def _as_waiting(page: Page, passes: list[Pass]) -> Waiting:
    if claim := page.claim:
        taken = any(each.name == claim.name for seat in passes for each in seat.claims)
        doubt = "Another phone has that seat, and would lose it" if taken else ""
        return Waiting(page.asking, "seat", f"A phone asks to play {claim.name}", doubt)
    return Waiting(page.asking, "screen", f"A screen that shows {page.digits} asks to watch")


def _status_words(status: Status) -> tuple[str, ...]:
    guests = (f"{each.name}: {'connected' if each.here else 'not connected'}" for each in status.guests)
    waiting = (f"Waiting: {each.words}. {each.doubt}".strip() for each in status.waiting)
    return (f"Sharing at {status.link}", *guests, *waiting)
