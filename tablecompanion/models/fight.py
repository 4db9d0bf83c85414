"""The session as the GM's widgets see it: its models, the selection, and signals for what happens."""

from collections.abc import Iterable

from PySide6.QtCore import QItemSelectionModel, QObject, Signal

from tablecompanion.core.base.words import listed
from tablecompanion.core.derived import order
from tablecompanion.core.derived.inference import all_owed_damage, use_is_over
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.derived.turn_orders import OPENING
from tablecompanion.core.fight.last_hits import hit_on
from tablecompanion.core.model.campaign_commands import Delete, Keep, Reset
from tablecompanion.core.model.commands import Batch, Deploy, Finish, Next, Remove, Reorder
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.panels import Happenings, Panel
from tablecompanion.core.model.state import Combatant, Encounter
from tablecompanion.core.views.cards import Card, mob_card
from tablecompanion.core.views.deeds import action_deed
from tablecompanion.models.cards import CardsModel, InitiativeModel
from tablecompanion.models.log import LogModel
from tablecompanion.session import Asked, Reply, Session

_CAN_COST_THE_PARTY = (Finish, Remove, Deploy, Keep, Reset, Delete)


class Fight(QObject):
    opened = Signal()
    """Another encounter is open, or none."""
    rebuilt = Signal()
    """The same, or the game's rules have changed."""
    closing = Signal()
    """The window is leaving this campaign."""
    changed = Signal()
    selection_changed = Signal()
    replied = Signal(object)
    deed_chosen = Signal(object)
    summing_up = Signal()
    """The GM wants the summary of a scene that has ended."""

    browsing = Signal(object, str)
    """The GM wants the list of all that these combatants can do, and has typed this much of a name."""

    is_open = False
    rules: Rules
    pack: Pack
    encounter: Encounter

    def __init__(self, session: Session, parent: QObject | None = None, *, seated: bool = False) -> None:
        """With `seated`, the cards keep their places whatever happens to the order of turns."""
        super().__init__(parent)
        self.session = session
        self.cards = CardsModel(self, seated=seated)
        self.initiative, self.log = InitiativeModel(self), LogModel(self)
        self.selection = QItemSelectionModel(self.cards, self)
        self.selection.selectionChanged.connect(self._announce_selection)
        self._pack: Pack | None = None
        self._shown: Encounter | None = None
        self._updating = False
        self.selected_ids: tuple[str, ...] = ()
        self._standing_this_turn: set[str] = set()
        self.giving_secretly = False
        self.unfolded: set[str] = set()
        self.mobs: dict[str, tuple[Card, ...]] = {}
        """The members of each folded group. Its first member's row stands for them all."""
        session.listeners.append(self._heard)
        self._update()

    @property
    def active(self) -> Combatant | None:
        return self.encounter.find(self.encounter.turn.active) if self.is_open else None

    @property
    def selected(self) -> tuple[Card, ...]:
        return tuple(self.cards.rows[self.cards.places[who]] for who in self.selected_ids if who in self.cards.places)

    def need_selection(self) -> tuple[str, ...]:
        """The selected ids. If there are none, the GM is told to select."""
        if not self.selected:
            self.replied.emit(Reply(False, ("Select a combatant first: click its card",)))
        return self.selected_ids

    def sheet(self, who: str) -> Sheet | None:
        combatant = self.encounter.find(who) if self.is_open else None
        return self.rules.sheet(combatant) if combatant else None

    def named(self, who: tuple[str, ...]) -> str:
        places = sorted({self.cards.places[each] for each in who if each in self.cards.places})
        names = [self.cards.rows[at].name for at in places]
        if len(names) > 2:
            return f"{len(names)} combatants"
        return listed(names) or "the scene"

    def panel(self, name: str) -> Panel:
        """A view of the game's own. Right after a wait, it ends with what the wait did to each combatant."""
        parts = self.rules.panels[name](self.rules, self.encounter)
        last_step = self.session.history.to_undo
        events = last_step.events if last_step else ()
        waits = [event.facts["span"] for event in events if event.kind == "waited"]
        if not waits:
            return parts
        return (*parts, Happenings(f"After {waits[-1]}", tuple(event for event in events if event.who)))

    def send(self, command: Asked) -> Reply:
        """A click has no preview, so one that would cost the party a change asks first."""
        if isinstance(command, _CAN_COST_THE_PARTY) and (warning := self.session.caution(command)):
            self.replied.emit(warning)
            return warning
        return self.session.dispatch(command)

    def give_turn(self, who: str) -> None:
        self.send(Next(who) if self.encounter.turn.round else Batch((OPENING, Next(who))))

    def take_action(self, who: str, key: str, target: str = "") -> None:
        if sheet := self.sheet(who):
            self.deed_chosen.emit(action_deed(sheet, key, target))

    def has_fallen(self, card: Card) -> bool:
        """Whether it has shrunk to a line. That waits for the turn's end, so that no card moves between two attacks."""
        if not card.out or card.group in self.mobs or card.id in self._standing_this_turn:
            return False
        return not hit_on(self.encounter, card.id)  # It could still react to that.

    def _note_who_stands(self, old: Encounter | None) -> None:
        turn = self.encounter.turn
        if old is None or not turn.active or (old.turn.round, old.turn.active) != (turn.round, turn.active):
            self._standing_this_turn = set()
        self._standing_this_turn.update(card.id for card in self.cards.rows if not card.out)

    def toggle_fold(self, group: str) -> None:
        self.unfolded ^= {group}
        self._update()

    def is_folded_away(self, card: Card) -> bool:
        return card.group in self.mobs and self.mobs[card.group][0].id != card.id

    def _fold(self) -> None:
        members: dict[str, list[Card]] = {}
        for card in self.cards.rows:
            if card.group and not card.composite and card.group not in self.unfolded:
                members.setdefault(card.group, []).append(card)
        self.mobs = {group: tuple(cards) for group, cards in members.items() if len(cards) > 1}

    def nudge(self, who: str, places: int) -> None:
        """Move a combatant up or down a ranked order."""
        ids = [card.id for card in self._as_listed() if not card.acts_with or card.id == who]
        at = max(0, ids.index(who) + places)
        ids.remove(who)
        before = ids[at] if at < len(ids) else ""
        self.send(Reorder(who, before))

    def select(self, ids: Iterable[str], *, scroll: bool = True) -> None:
        ids = list(ids)
        if sorted(ids) == sorted(self.selected_ids) and not self._updating:
            return
        rows = [self.cards.places[who] for who in ids if who in self.cards.places]
        if rows and scroll:
            self.selection.setCurrentIndex(self.cards.index(rows[-1]), QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selection.select(self.cards.selection_of(rows), QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _announce_selection(self) -> None:
        if not self._updating:
            self._read_selection()
            self.selection_changed.emit()

    def _read_selection(self) -> None:
        spans = self.selection.selection().toList()
        rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        self.selected_ids = tuple(self.cards.rows[row].id for row in rows)

    def _heard(self, reply: Reply) -> None:
        try:
            self._update(reply.events)
        finally:
            self._updating = False
        self.replied.emit(reply)

    def _update(self, events: tuple[Event, ...] = ()) -> None:
        old = self._shown
        new = self.session.encounter
        self._shown = new
        self._updating = True
        self.is_open = new is not None
        if new:
            self.rules, self.encounter = self.session.fight
            self.pack = self.rules.pack
        reopened = _id_of(old) != _id_of(new)
        if reopened:
            self.cards.show([])
        wanted = () if reopened else self.selected_ids
        if new:
            self._update_cards()
            self._note_who_stands(None if reopened else old)
            self._move_selection(wanted, None if reopened else old, events)
        else:
            self.initiative.show([])
            self._restore_selection(wanted)
        self.log.follow(self.session.history)
        self._updating = False
        self._announce_change(reopened)

    def _as_listed(self) -> list[Card]:
        rows, places = self.cards.rows, self.cards.places
        return [rows[places[each.id]] for each in order.as_listed(self.rules, self.encounter)]

    def _update_cards(self) -> None:
        self.cards.follow(self.rules, self.encounter)
        self._fold()
        rows = []
        for card in self._as_listed():
            if card.group not in self.mobs:
                rows.append(card)
            elif not self.is_folded_away(card):
                rows.append(mob_card(self.mobs[card.group]))
        self.initiative.follow(self.rules, self.encounter, rows)

    def _move_selection(self, had: tuple[str, ...], old: Encounter | None, events: tuple[Event, ...]) -> None:
        """To whoever has just started a turn, or else has just been hit and is owed damage, or is acting still."""
        active = self.encounter.turn.active
        if active and (old is None or active != old.turn.active):
            self._restore_selection((active,))
        elif old and self.pack.damage.types and (victims := all_owed_damage(self.encounter, events)):
            self._restore_selection(victims)
        elif len(had) > 1 and old and use_is_over(old, self.encounter, events):
            # Several targets would all take the next number that is typed. Their results stay in view.
            self._restore_selection((active,) if active else (), scroll=False)
        else:
            self._restore_selection(had)

    def _restore_selection(self, wanted: tuple[str, ...], scroll: bool = True) -> None:
        """When a selected card goes, a view would select its neighbour, who would then take the next damage."""
        self._read_selection()
        if wanted != self.selected_ids:
            self.select(wanted, scroll=scroll)
            self._read_selection()

    def _announce_change(self, reopened: bool) -> None:
        old_pack = self._pack
        self._pack = self.pack if self.is_open else None
        if reopened:
            self.opened.emit()
        if reopened or old_pack is not self._pack:
            self.rebuilt.emit()
        self.changed.emit()


def _id_of(encounter: Encounter | None) -> str | None:
    return encounter.id if encounter else None
