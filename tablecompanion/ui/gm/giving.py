"""Giving a condition by click or drop, and the ends that are on offer for it."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from tablecompanion.core.cards import token_of
from tablecompanion.core.commands import BEARER, Give
from tablecompanion.core.durations import span_words
from tablecompanion.core.guesses import likely_gift
from tablecompanion.core.state import End
from tablecompanion.models.fight import Fight
from tablecompanion.ui.art import token_icon
from tablecompanion.ui.gm.editors import number_menu
from tablecompanion.ui.widgets import Menu

PLAIN = {
    "The end of this turn": End("turn"),
    "The end of this round": End("round"),
    "The end of the scene": End("scene"),
    "It is cleared": End(),
}


def spans(round_seconds: int) -> dict[str, End]:
    lengths = [round_seconds * rounds for rounds in (2, 3, 5, 10)] + [600, 7200]
    return {span_words(seconds, round_seconds): End("time", at=seconds) for seconds in lengths}


def quick_ends(fight: Fight, who: tuple[str, ...]) -> dict[str, End]:
    """The bearer's next turn, the acting combatant's next turn, and the scene."""
    bearer = fight.encounter.find(who[0]) if len(who) == 1 else None
    ends = {f"{bearer.name}'s next turn" if bearer else "Their own next turn": End("end", BEARER, 1)}
    if (active := fight.active) and active is not bearer:
        ends[f"{active.name}'s next turn"] = End("end", active.id, 1)
    return ends | {"The scene": End("scene")}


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
