"""The seats' requests: carried out at once, refused, or kept for the GM. None of this is a step, or is stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived import secrets
from tablecompanion.core.model.commands import BySeat, Command, Force
from tablecompanion.core.model.state import Combatant, Encounter, Prompt
from tablecompanion.core.seats import asks, holding, ruling
from tablecompanion.core.seats.doubts import doubt_about
from tablecompanion.core.seats.ruling import Ruling
from tablecompanion.core.seats.view import SeatView, seat_view, setting_of
from tablecompanion.session import Session
from tablecompanion.sharing import Waiting
from tablecompanion.storage.guest_list import Pass
from tablecompanion.web import limits
from tablecompanion.web.messages import Bidding, Request, Said, Standing

SENT = Said(True, "Sent")
TURNED_DOWN = "The GM has turned down your last request."


@dataclass
class _Place:
    """What is kept for one seat. Its numbers count only what the seat itself has seen and sent."""

    requests: int = 0
    tokens: int = 0
    prompts: dict[str, Prompt] = field(default_factory=dict)
    turned_down_in: tuple[str, str] | None = None


@dataclass
class _Held:
    """`about` is how the seat knows it. It lapses with its `prompt`, or else with the `turn` that it was sent in."""

    seat: Pass
    ruling: Ruling
    about: str
    turn: tuple[str, str]
    prompt: str = ""
    bid_token: str = ""


def name_of(seat: Pass) -> str:
    return ", ".join(claim.name for claim in seat.claims)


class Desk:
    def __init__(self, session: Session, start: int, new_id: Callable[[], int]) -> None:
        self.session, self._start, self._new_id = session, start, new_id
        self._places: dict[int, _Place] = {}
        self._bids = count(1)
        self.held: dict[int, _Held] = {}

    def _place(self, seat: Pass) -> _Place:
        return self._places.setdefault(seat.id, _Place())

    def _in_view(self, seat: Pass) -> tuple[Encounter, list[Combatant]]:
        rules, encounter = self.session.fight
        public = secrets.stripped(rules, encounter)
        return public, holding.own_combatants(rules.pack, public, seat.claims)

    def _turn(self) -> tuple[str, str]:
        rules, encounter = self.session.fight
        return encounter.id, secrets.turn_seen(secrets.stripped(rules, encounter))

    @property
    def _is_covered(self) -> bool:
        return self.session.curtain is not None or self.session.encounter is None

    def standing(self, seat: Pass) -> Standing:
        place = self._place(seat)
        bare = Standing(name_of(seat), f"{self._start}.{place.requests}", SeatView())
        if self._is_covered:
            return bare
        (rules, encounter), (public, own) = self.session.fight, self._in_view(seat)
        self._give_tokens(place, holding.own_prompts(encounter, public, own))
        sheet = seat_view(rules, encounter, public, own, place.prompts)
        mine = [each for each in self.held.values() if each.seat is seat]
        sent = {token for token, prompt in place.prompts.items() if any(each.prompt == prompt.id for each in mine)}
        return replace(
            bare,
            sheet=replace(sheet, prompts=tuple(replace(each, sent=each.token in sent) for each in sheet.prompts)),
            bids=tuple(self._bidding(each) for each in self._bids_for(own)),
            waiting=tuple(each.about for each in mine if not each.prompt),
            notice=TURNED_DOWN if place.turned_down_in == self._turn() else "",
        )

    def _give_tokens(self, place: _Place, prompts: list[Prompt]) -> None:
        """A prompt's own id would count the secret ones. One that is asked afresh gets a new token."""
        known, place.prompts = {(each.id, each.cue): token for token, each in place.prompts.items()}, {}
        for prompt in prompts:
            if (prompt.id, prompt.cue) not in known:
                place.tokens += 1
            place.prompts[known.get((prompt.id, prompt.cue), f"{self._start}.{place.tokens}")] = prompt

    def _bids_for(self, own: list[Combatant]) -> list[_Held]:
        ids = {each.id for each in own}
        return [each for each in self.held.values() if each.ruling.sealed and each.ruling.parties[-1] in ids]

    def _bidding(self, held: _Held) -> Bidding:
        key = held.ruling.sealed
        return Bidding(held.bid_token, held.about, setting_of(key, self.session.fight[0].pack.roll_options[key]))

    def take(self, seat: Pass, request: Request) -> Said:
        place = self._place(seat)
        try:
            if request.id != f"{self._start}.{place.requests}" or self._is_covered:
                raise Refusal(ruling.TOO_LATE)
            self._take(seat, request.ask)
        except Refusal as refusal:
            return Said(False, str(refusal))
        place.requests, place.turned_down_in = place.requests + 1, None
        return SENT

    def _take(self, seat: Pass, ask: asks.AnyAsk) -> None:
        (rules, encounter), (public, own) = self.session.fight, self._in_view(seat)
        if isinstance(ask, asks.Bid):
            waiting = next((each for each in self._bids_for(own) if each.bid_token == ask.token), None)
            if waiting is None:
                raise Refusal(ruling.TOO_LATE)
            self._go_on(self._with_bid(waiting, ask.amount))
            return
        if sum(each.seat is seat for each in self.held.values()) >= limits.WAITING_FOR_A_SEAT:
            raise Refusal("Wait for the GM to catch up")
        if isinstance(ask, asks.Answer):
            self._give_tokens(place := self._place(seat), holding.own_prompts(encounter, public, own))
            prompt = place.prompts.get(ask.prompt)
            if prompt is None or any(each.prompt == prompt.id for each in self.held.values()):
                raise Refusal(ruling.TOO_LATE)
            self._go_on(_Held(seat, ruling.on_answer(encounter, prompt, ask), "", self._turn(), prompt=prompt.id))
            return
        ruled = ruling.on_character(rules, encounter, public, own, ask)
        self._go_on(_Held(seat, ruled, ruled.words, self._turn()))

    def _with_bid(self, held: _Held, amount: int) -> _Held:
        held.ruling = ruling.with_sealed(
            held.ruling, self.session.fight[0].pack.roll_options[held.ruling.sealed], amount
        )
        self.held = {key: each for key, each in self.held.items() if each is not held}
        return held

    def _go_on(self, held: _Held) -> None:
        if held.ruling.sealed:
            held.bid_token = f"{self._start}.{next(self._bids)}"
        waits = held.ruling.sealed or held.seat.asks_first or doubt_about(*self.session.fight, held.ruling)
        if waits or not self.session.dispatch(_as_a_step(held)).ok:
            self.held[self._new_id()] = held

    def lapse(self, seats: list[Pass]) -> None:
        """Drop what the fight has passed by."""
        if not self.held:
            return
        encounter = self.session.encounter
        turn = self._turn() if encounter else ("", "")
        asked = {each.id for each in encounter.prompts} if encounter else set()

        def stands(held: _Held) -> bool:
            if held.seat not in seats or held.turn[0] != turn[0]:
                return False
            return held.prompt in asked if held.prompt else held.turn == turn

        self.held = {key: each for key, each in self.held.items() if stands(each)}

    def waiting(self) -> list[Waiting]:
        found = []
        for key, held in self.held.items():
            words = f"From {name_of(held.seat)}: {held.ruling.words}"
            if held.ruling.sealed:
                name = self.session.fight[0].pack.roll_options[held.ruling.sealed].name
                found.append(Waiting(key, "bid", words, f"Waiting for: {name}"))
            else:
                forced = self.session.preview(held.ruling.command).override is not None
                found.append(Waiting(key, "step", words, doubt_about(*self.session.fight, held.ruling), forced))
        return found

    def settle(self, key: int, allow: bool, amount: int) -> Command | None:
        held = self.held[key]
        if allow and held.ruling.sealed:
            held = self._with_bid(held, amount)
        self.held.pop(key, None)
        if not allow:
            self._place(held.seat).turned_down_in = self._turn()
            return None
        step = _as_a_step(held)
        return Force(step) if self.session.preview(step).override else step


def _as_a_step(held: _Held) -> Command:
    return BySeat(name_of(held.seat), held.ruling.command)
