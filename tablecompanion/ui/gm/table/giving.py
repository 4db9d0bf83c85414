"""Giving a condition by click or drop."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from tablecompanion.core.derived.inference import likely_gift
from tablecompanion.core.model.commands import Give
from tablecompanion.core.views.cards import token_of
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import number_menu
from tablecompanion.ui.controls.widgets import Menu
from tablecompanion.ui.drawing.art import token_icon


def give(
    fight: Fight, parent: QWidget, who: tuple[str, ...], condition: str, at: QPoint, active_box: bool | None = None
) -> None:
    def send(command: Give) -> None:
        active = command.active if active_box is None else active_box
        fight.send(replace(command, active=active, secret=fight.giving_secretly))

    spec, likely = fight.pack.conditions[condition], likely_gift(fight.pack, fight.encounter, who, condition)
    if likely and spec.asks:
        number_menu(parent, spec.asks, lambda count: send(replace(likely, count=count))).pop(at)
    elif likely:
        send(likely)
    else:
        menu, sides = Menu(parent), {card.side for card in fight.cards.rows if card.id in who}
        menu.note(f"{spec.name} with")
        for card in sorted(fight.cards.rows, key=lambda card: card.side in sides):
            if card.id not in who and not card.out:
                menu.offer(card.name, partial(send, Give(who, condition, partner=card.id)))
        menu.offer("Someone not listed", partial(send, Give(who, condition)))
        menu.pop(at)


def fill_give_menu(menu: Menu, fight: Fight, parent: QWidget, who: tuple[str, ...]) -> None:
    def chosen(condition: str) -> None:
        give(fight, parent, who, condition, QCursor.pos())

    for key, category in fight.pack.categories.items():
        if members := [each for each in fight.pack.givable if fight.pack.conditions[each].category == key]:
            branch = menu.branch(category.name)
            for each in members:
                branch.offer(
                    fight.pack.conditions[each].name, partial(chosen, each), token_icon(token_of(fight.pack, each))
                )
