"""The condition board: what clicks, keys and drops do to the cards."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListView,
    QToolTip,
)

from tablecompanion.core.model.campaign_commands import SetPicture
from tablecompanion.core.model.commands import React, Shift
from tablecompanion.core.views.card_parts import Chip
from tablecompanion.core.views.cards import Card, mob_card
from tablecompanion.models.badges import Badges
from tablecompanion.models.entries import TOKEN_MIME
from tablecompanion.ui.cards.card_layout import Member, Spot
from tablecompanion.ui.controls.widgets import MOVING_KEYS, tip
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.pictures import PORTRAIT, dropped_picture, for_keeping
from tablecompanion.ui.drawing.theme import STRONG, theme
from tablecompanion.ui.gm.table import card_badges, card_menus, card_spots, giving
from tablecompanion.ui.gm.table.card_delegate import CardDelegate
from tablecompanion.ui.gm.table.card_grid import CardGrid


class _Grab(NamedTuple):
    """A marker on a console, and where the pointer took hold of it."""

    card: Card
    chip: Chip
    start: QPoint


class Board(CardGrid):
    """While a deed needs targets, a click on a card picks it and does nothing else."""

    confirmed = Signal()
    typed = Signal(str)

    def __init__(self, badges: Badges) -> None:
        super().__init__(badges)
        fight = self.fight
        self.planner.changed.connect(self._follow_plan)
        self._in_mob = False
        self._click: Callable[[], None] | None = None
        self._grab: _Grab | None = None
        self.setAccessibleName("Combatants")
        self.setModel(fight.cards)
        self.setSelectionModel(fight.selection)
        self.setItemDelegate(CardDelegate(self))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)

    def _follow_plan(self) -> None:
        mode = QAbstractItemView.SelectionMode
        self.setSelectionMode(mode.MultiSelection if self.planner.room is None else mode.ExtendedSelection)
        if self.shows_cursor and not self.planner.picking:
            self.shows_cursor = False
            self.update(self.currentIndex())

    def _overlay_at(self, point: QPoint) -> card_badges.Placed | None:
        index = self.indexAt(point)
        overlays = self.overlays(index) if index.isValid() else []
        return next((each for each in overlays if each.rect.contains(QPointF(point))), None)

    def _is_reaction(self, point: QPoint) -> bool:
        overlay = self._overlay_at(point)
        return overlay is not None and overlay.reaction is not None

    def _under(self, point: QPoint) -> tuple[Card | None, Spot | None]:
        index = self.indexAt(point)
        if not index.isValid():
            return None, None
        spot = next((each for each in self.spots(index) if each.rect.contains(QPointF(point))), None)
        card = self.fight.cards.rows[index.row()]
        if spot and isinstance(spot.part, Member):
            return spot.part.card, spot
        if card.group in self.fight.mobs:
            return mob_card(self.fight.mobs[card.group]), spot
        return card, spot

    def _meant(self, card: Card, spot: Spot | None) -> tuple[str, ...]:
        """The heading of a folded group stands for all of it that is still in play."""
        if card.group in self.fight.mobs and not (spot and isinstance(spot.part, Member)):
            return tuple(each.id for each in self.fight.mobs[card.group] if not each.out) or (card.id,)
        return (card.id,)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.fight.cards.rows:
            with QPainter(self.viewport()) as painter:
                words = "Nobody is here yet. Press Add, or drop character sheets or a roster here."
                paint.text(painter, QRectF(self.viewport().rect()), words, STRONG, theme().muted, align=paint.CENTRE)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            card, spot = self._under(event.pos())
            hint = card_spots.hint(card, spot) if card else ""
            if overlay := self._overlay_at(event.pos()):
                hint = tip(overlay.badge.hint or overlay.badge.words)
            QToolTip.showText(event.globalPos(), hint, self)
            return True
        return super().viewportEvent(event)

    def _gesture(self, point: QPoint) -> Callable[[], None] | None:
        card, spot = self._under(point)
        if self.planner.picking:
            return self.planner.pick_finished if card else None
        if overlay := self._overlay_at(point):
            return partial(self._react, overlay.reaction) if overlay.reaction else None
        return card_spots.on_click(self.fight, self.viewport(), card, spot) if card and spot else None

    def _react(self, reaction: React) -> None:
        self.fight.send(reaction)

    def _grab_at(self, point: QPoint) -> _Grab | None:
        card, spot = self._under(point)
        if self.planner.picking:
            return None
        if card and card.console and self.fight.pack.pending_markers and spot and isinstance(spot.part, Chip):
            return _Grab(card, spot.part, point)
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self.shows_cursor = False
        if self.planner.picking and event.button() == Qt.MouseButton.LeftButton:
            self.planner.drop_guess()
        elif self.planner.sheet and self.indexAt(point).isValid() and not self._is_reaction(point):
            self.planner.cancel()  # The GM wants that card, whose panel is under the sheet.
        self._click = self._gesture(point) if plain else None
        self._grab = self._grab_at(point) if plain else None
        card, spot = self._under(point)
        if card and card.group in self.fight.mobs:
            meant, chosen = set(self._meant(card, spot)), set(self.fight.selected_ids)
            self._in_mob = True
            if event.button() == Qt.MouseButton.LeftButton or not meant <= chosen:
                adding = event.modifiers() or self.planner.room is None
                self.fight.select(chosen ^ meant if adding else meant)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        card, spot = self._under(event.position().toPoint())
        if self.planner.picking:
            return
        if card and card.group in self.fight.mobs and not spot:
            self.fight.toggle_fold(card.group)
        elif card and (not spot or isinstance(spot.part, Member)):
            card_menus.edit(self.fight, self, card.id)
        elif spot and card_spots.overwrites(spot):
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        click, grab = self._click, self._grab
        self._click = self._grab = None
        if grab and self.drop_targets:
            self._aim_drop(None)
            self.fight.send(Shift((grab.card.id,), grab.chip.id, to_pending=not grab.chip.pending))
        dragged = self.state() == QAbstractItemView.State.DragSelectingState and len(self.fight.selected) > 1
        if not self._in_mob:
            super().mouseReleaseEvent(event)
        self._in_mob = False
        if click and not dragged:
            click()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grab:
            self._carry(self._grab, point)
            return
        clickable = self._gesture(point) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)
        if not self._in_mob:
            super().mouseMoveEvent(event)

    def _carry(self, grab: _Grab, point: QPoint) -> None:
        """A marker that is dragged can go only to the other box of its own console."""
        if (point - grab.start).manhattanLength() >= QApplication.startDragDistance():
            self._click = None
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            boxes = self.boxes(self.fight.cards.index_of(grab.card.id))
            other_box = boxes[not grab.chip.pending]
            self.drop_targets = (grab.card.id,) if other_box.contains(QPointF(point)) else ()
            self.drop_active = grab.chip.pending
            self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            card_menus.card_menu(self.fight, self).pop(event.globalPos())
        else:
            self._menu_at_card()

    def _menu_at_card(self) -> None:
        centre = self.visualRect(self.currentIndex()).center()
        card_menus.card_menu(self.fight, self).pop(self.viewport().mapToGlobal(centre))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.text().isalpha() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            self.typed.emit(event.text())
        elif self.planner.sheet and entering:
            self.confirmed.emit()
        elif self.planner.sheet and event.key() == Qt.Key.Key_Escape:
            event.ignore()
        elif self.planner.picking:
            self._pick_by_key(event)
        elif entering:
            self._menu_at_card()
        elif event.key() == Qt.Key.Key_Escape:
            self.fight.select(())
        else:
            super().keyPressEvent(event)
            # Qt selects only when the key has moved it to another card.
            if event.key() in MOVING_KEYS and not self.fight.selected and self.currentIndex().isValid():
                self.fight.select([self.fight.cards.rows[self.currentIndex().row()].id])

    def _pick_by_key(self, event: QKeyEvent) -> None:
        """The arrows move, and Space picks. On a folded group it picks them all."""
        self.shows_cursor |= event.key() in MOVING_KEYS
        index = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and index.isValid():
            self.planner.drop_guess()
            meant = set(self._meant(self.fight.cards.rows[index.row()], None))
            self.fight.select(
                meant.symmetric_difference(self.fight.selected_ids) if self.planner.room is None else meant
            )
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.planner.pick_finished()
        else:
            super().keyPressEvent(event)
        self.viewport().update()

    def _aim_drop(self, point: QPoint | None) -> None:
        """A token dropped on a selected card goes to the whole selection."""
        self.drop_targets = ()
        self.drop_active = False
        card, spot = self._under(point) if point else (None, None)
        if point and card:
            meant = self._meant(card, spot)
            selected = self.fight.selected_ids
            self.drop_targets = selected if set(meant) <= set(selected) else meant
            active_box = self.boxes(self.indexAt(point)).get(False)
            self.drop_active = bool(active_box and active_box.contains(QPointF(point)))
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(TOKEN_MIME) or dropped_picture(event.mimeData()) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._aim_drop(event.position().toPoint())
        event.setAccepted(bool(self.drop_targets))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._aim_drop(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._aim_drop(event.position().toPoint())
        who = self.drop_targets
        condition = bytes(event.mimeData().data(TOKEN_MIME).data()).decode()
        active = self.drop_active
        self._aim_drop(None)
        if who and (source := dropped_picture(event.mimeData())) is not None:
            event.accept()
            self.fight.send(lambda: SetPicture(who, for_keeping(source, PORTRAIT)))
        elif who and condition in self.fight.pack.conditions:
            event.accept()
            self.fight.select(who)
            at = self.viewport().mapToGlobal(event.position().toPoint())
            giving.give(self.fight, self, who, condition, at, active_box=active)
