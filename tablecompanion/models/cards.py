"""The board's cards, and the initiative list made from them."""

from msgspec import Struct
from PySide6.QtCore import QObject, Qt

from tablecompanion.core.base.words import capital
from tablecompanion.core.derived import order, turn_orders
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.pack import Colour
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.core.views.cards import Card, card_of, chips_setting
from tablecompanion.models.keyed import Index, KeyedModel


def spoken(card: Card) -> str:
    parts = [card.name, card.side, card.out, "acting" if card.active else "", "secret" if card.secret else ""]
    parts += [f"{bar.name} {bar.now} of {bar.limit}" for bar in card.bars] + [chip.name for chip in card.chips]
    return ", ".join(part for part in parts if part)


class CardsModel(KeyedModel[Card]):
    """In the order of turns, or if `seated`, in the order that they joined."""

    def __init__(self, parent: QObject | None = None, *, seated: bool = False) -> None:
        super().__init__(parent)
        self._in_order = order.as_seated if seated else order.as_listed
        self._made: dict[str, tuple[Combatant, object, Card]] = {}
        self._setting: tuple[Rules, list[str]] | None = None

    def key(self, row: Card) -> str:
        return row.id

    def text(self, row: Card) -> str:
        return row.name

    def spoken(self, row: Card) -> str:
        return spoken(row)

    def follow(self, rules: Rules, encounter: Encounter) -> None:
        """A card is made again only if something that it depends on has changed."""
        setting = (rules, order.sides_of(encounter))
        known = self._made if setting == self._setting else {}
        self._setting = setting
        made: dict[str, tuple[Combatant, object, Card]] = {}
        for combatant in self._in_order(rules, encounter):
            old_combatant, old_context, card = known.get(combatant.id, (None, None, None))
            # Only marks and a shared turn make a card depend on anyone else.
            chips = chips_setting(combatant, encounter) if combatant.marks else None
            context = (encounter.turn.active == combatant.id, chips)
            shares_turn = combatant.acts_with or combatant.group
            if not card or old_combatant is not combatant or old_context != context or shares_turn:
                card = card_of(rules, encounter, combatant)
            made[combatant.id] = (combatant, context, card)
        self._made = made
        self.show([card for _, _, card in made.values()])


class Heading(Struct, frozen=True):
    side: str
    status: str
    colour: Colour

    @property
    def words(self) -> str:
        return " · ".join(filter(None, (capital(self.side), self.status)))


def _under_their_leaders(cards: list[Card]) -> list[Card]:
    places = {card.name: at for at, card in enumerate(cards)}
    return sorted(cards, key=lambda card: (places.get(card.acts_with, places[card.name]), bool(card.acts_with)))


class InitiativeModel(KeyedModel[Card | Heading]):
    def key(self, row: Card | Heading) -> str:
        return row.id if isinstance(row, Card) else f"side:{row.side}"

    def text(self, row: Card | Heading) -> str:
        return row.name if isinstance(row, Card) else row.words

    def spoken(self, row: Card | Heading) -> str:
        if isinstance(row, Heading):
            return self.text(row)
        return f"{spoken(row)}, {max(0, row.turns - row.acted)} of {row.turns} turns left"

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and isinstance(self.rows[index.row()], Heading):
            return Qt.ItemFlag.NoItemFlags
        return super().flags(index)

    def follow(self, rules: Rules, encounter: Encounter, cards: list[Card]) -> None:
        if rules.pack.rank_by:
            self.show(cards)
            return
        rows: list[Card | Heading] = []
        next_side = turn_orders.up_next(rules, encounter)
        for side in order.sides_of(encounter):
            members = _under_their_leaders([card for card in cards if card.side == side])
            status = []
            if any(card.active for card in members):
                status.append("acting")
            if side == next_side:
                status.append("up next")
            if side == encounter.turn.initiative:
                status.append("initiative")
            rows += [Heading(side, ", ".join(status), members[0].colour), *members]
        self.show(rows)
