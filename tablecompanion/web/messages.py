"""What a page can send, and what it is sent. `resources/web/types.js` describes the same for the page."""

from typing import Literal

import msgspec
from msgspec import Raw, Struct

from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.seats.asks import AnyAsk, Words
from tablecompanion.core.seats.view import Entry, SeatView, Setting


class Message(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Request(Message, frozen=True):
    """`id` is the one that the seat's last view gave, so the same request is never carried out twice."""

    id: Words
    ask: AnyAsk


class Claiming(Message, frozen=True):
    name: Words


class Reading(Message, frozen=True):
    page: Literal["log", "reference"]


FromPage = Request | Claiming | Reading
_DECODER = msgspec.json.Decoder(FromPage)


def read(text: str) -> FromPage:
    try:
        message: FromPage = _DECODER.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Unreadable("That message cannot be read") from None
    return message


class Bidding(Struct, frozen=True):
    token: str
    title: str
    setting: Setting


class Standing(Struct, frozen=True):
    """A seat's own part of a view. `waiting` are its requests that are not settled yet."""

    name: str
    next_id: str
    sheet: SeatView
    bids: tuple[Bidding, ...] = ()
    waiting: tuple[str, ...] = ()
    notice: str = ""


class Shown(Struct, frozen=True):
    """All that a page shows. `free` are the names that it can ask for, and `asked` the one that it has."""

    fight: Raw
    free: tuple[str, ...] = ()
    asked: str = ""
    seat: Standing | None = None


class View(Message, frozen=True):
    number: int
    shown: Raw


class Said(Message, frozen=True):
    """The reply to a request."""

    ok: bool
    words: str


class Pairing(Message, frozen=True):
    digits: str


class Go(Message, frozen=True):
    """The page has been given a key, or with none has lost its own."""

    key: str = ""


class Log(Message, frozen=True):
    lines: tuple[tuple[str, str], ...]


class Reference(Message, frozen=True):
    entries: tuple[Entry, ...]


def written(message: Struct) -> str:
    return msgspec.json.encode(message).decode()
