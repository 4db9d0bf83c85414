"""Reading damage as a GM types it, and as an ability keeps it."""

import re

from msgspec.structs import replace

from tablecompanion.core.base.dice import Dice, parse_amount
from tablecompanion.core.base.refusal import Unreadable
from tablecompanion.core.base.words import folded, match
from tablecompanion.core.fight.damage import damage_options, need_tracks
from tablecompanion.core.model.commands import DamageParts
from tablecompanion.core.model.effects import Harm
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability

_AMOUNT = re.compile(r"[-+]?(?:[0-9.]|d[0-9])", re.IGNORECASE)
# A comma, or the point in `5en` where the type begins. The `d` of `2d6` is no type, since a digit follows it.
_BETWEEN_PARTS = re.compile(r"(?<=[0-9])(?=[a-z]+(?![a-z0-9]))|,")


class PartsReader:
    """Collects `5 energy 2 burn`, or separate blows such as `5,3,7 slashing`, one word at a time."""

    def __init__(self, pack: Pack) -> None:
        self.types = {kind: kind for kind in pack.damage.types}
        self.found: list[tuple[Dice, str]] = []
        self.separate = pack.damage.separate

    def read(self, words: str) -> None:
        for word in _BETWEEN_PARTS.split(words.lower()):
            self._read(word)

    def _read(self, word: str) -> None:
        if word in ("", "+", "and"):
            return
        if _AMOUNT.match(word) or not self.found:
            self.found.append((parse_amount(word), ""))
            return
        kind = match(word, self.types, "damage type")
        _, last_kind = self.found[-1]
        if last_kind:
            raise Unreadable(f"The {kind} damage needs an amount before it")
        # Separate blows share the type that follows them. Otherwise a type belongs to the last amount alone.
        first = 0 if self.separate else -1
        self.found[first:] = [(dice, own or kind) for dice, own in self.found[first:]]

    def result(self, default: str = "") -> DamageParts:
        if not self.found:
            raise Unreadable("The amount is missing")
        return tuple((dice, kind or default) for dice, kind in self.found)


def read_damage(text: str, pack: Pack, default_type: str = "") -> DamageParts:
    """Amounts with their types, as in `5 energy 2d6 burn` or `5en 2b`."""
    parts = PartsReader(pack)
    for word in text.split():
        parts.read(word)
    return parts.result(default_type)


def read_blow(text: str, pack: Pack) -> tuple[DamageParts, tuple[str, ...]]:
    """An attack's damage with any options, as in `2d6 kinetic ap`."""
    options = {folded(key): key for key in damage_options(pack)}
    amounts = " ".join(word for word in text.split() if folded(word) not in options)
    chosen = tuple(options[folded(word)] for word in text.split() if folded(word) in options)
    return read_damage(amounts, pack), chosen


def damage_of(pack: Pack, ability: Ability) -> tuple[DamageParts, tuple[str, ...]]:
    """Its parts, and its options wherever they are given."""
    if not ability.damage.strip():
        return (), tuple(key for key in damage_options(pack) if ability.options.get(key))
    need_tracks(pack)
    try:
        parts, typed = read_blow(ability.damage, pack)
    except Unreadable as fault:
        raise Unreadable(f"The damage of {ability.name}: {fault}") from None
    return parts, tuple(key for key in damage_options(pack) if key in typed or ability.options.get(key))


def retyped(pack: Pack, ability: Ability, text: str) -> str:
    """Damage that stands in for an ability's own. A bare amount keeps the type, if the ability has just one."""
    try:
        own, switches = damage_of(pack, ability)
        parse_amount(text)
    except Unreadable:
        return text
    kinds = {kind for _, kind in own}
    if len(kinds) != 1:
        return text
    return " ".join([text, *kinds, *(key for key in switches if not ability.options.get(key))]).strip()


def with_type(pack: Pack, ability: Ability, kind: str) -> Ability:
    """Its first damage as another type."""
    parts, switches = damage_of(pack, ability)
    if not parts:
        return ability
    words = [f"{parts[0][0]} {kind}", *(f"{dice} {own}".strip() for dice, own in parts[1:])]
    return replace(ability, damage=" ".join([*words, *(key for key in switches if not ability.options.get(key))]))


def harm_of(dice: Dice, kind: str) -> Harm:
    return Harm(kind, 0, str(dice)) if dice.pools else Harm(kind, dice.flat)
