"""All that a seat can ask. Combatants go by the names that the players know, as ids would count secret ones too."""

from typing import Annotated

from msgspec import Meta, Struct

Words = Annotated[str, Meta(max_length=200)]
Amount = Annotated[int, Meta(ge=-999_999, le=999_999)]


class Ask(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Answer(Ask, frozen=True):
    """`prompt` is the token that the seat was given. With no numbers and no choice, the app rolls."""

    prompt: Words
    numbers: Annotated[tuple[Amount, ...], Meta(max_length=100)] = ()
    choice: Words = ""


class Deed(Ask, frozen=True):
    """`turn` is the one that the page showed, so that a tap that comes late does nothing."""

    who: Words
    deed: Words
    turn: Words
    targets: Annotated[tuple[Words, ...], Meta(max_length=50)] = ()
    settings: Annotated[dict[Words, Amount | Words], Meta(max_length=40)] = {}


class React(Ask, frozen=True):
    who: Words
    reaction: Words


class TakeTurn(Ask, frozen=True):
    who: Words
    turn: Words


class EndTurn(Ask, frozen=True):
    who: Words
    turn: Words


class Harm(Ask, frozen=True):
    who: Words
    amount: Amount
    kind: Words = ""


class Mend(Ask, frozen=True):
    who: Words
    amount: Amount


class SetTrack(Ask, frozen=True):
    who: Words
    track: Words
    amount: Amount


class Condition(Ask, frozen=True):
    who: Words
    condition: Words
    held: bool


class Bid(Ask, frozen=True):
    """A secret number, against someone else's attack."""

    token: Words
    amount: Amount


OfCharacter = Deed | React | TakeTurn | EndTurn | Harm | Mend | SetTrack | Condition
AnyAsk = Answer | Bid | OfCharacter
