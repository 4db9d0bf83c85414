"""An ability's effects, as rows of its form."""

from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablecompanion.core.derived.ends import save_name, saves_of
from tablecompanion.core.fight.damage_text import harm_of, read_blow
from tablecompanion.core.model.effects import Apply, Clear, Effect, Hurt, Whom
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Occasion, Rider
from tablecompanion.core.views.ability_text import OCCASIONS, rider_words, until_words
from tablecompanion.ui.controls.editors import Choice, OptionalSpin, Spin, text_field
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, holder, label, remove_button, row


class _Deed(NamedTuple):
    words: str
    on: Whom
    does: Literal["apply", "clear", "damage"]


_DEEDS = (
    _Deed("the target gains", "target", "apply"),
    _Deed("the target loses", "target", "clear"),
    _Deed("the target takes", "target", "damage"),
    _Deed("the user gains", "self", "apply"),
    _Deed("the user loses", "self", "clear"),
    _Deed("the user takes", "self", "damage"),
)
_ENDS = (
    *("end:bearer", "start:bearer", "end:source", "start:source", "save", "1minutes,save", "turn", "round", "scene"),
    *("2rounds", "3rounds", "1minutes", "10minutes", "1hours", "cleared"),
)
_WHILE = {"while:bearer": "while it has", "while:source": "while the user has"}


def _deed_of(effect: Effect) -> _Deed | None:
    """None for one that these controls cannot show."""
    if isinstance(effect, Apply) and isinstance(effect.count, int):
        does = "apply"
    elif isinstance(effect, Clear) and len(effect.conditions) == 1:
        does = "clear"
    elif isinstance(effect, Hurt) and all(isinstance(part.amount, int) for part in effect.parts):
        does = "damage"
    else:
        return None
    return next(each for each in _DEEDS if (each.on, each.does) == (effect.on, does))


def _damage_text(effect: Effect) -> str:
    if not isinstance(effect, Hurt):
        return ""
    return " ".join([*(part.phrase() for part in effect.parts), *effect.options])


def _condition_of(effect: Effect) -> str:
    if isinstance(effect, Clear):
        return effect.conditions[0]
    return effect.condition if isinstance(effect, Apply) else ""


class RiderRow(QWidget):
    changed = Signal()

    def __init__(self, pack: Pack, rider: Rider) -> None:
        super().__init__()
        self.pack, self.old = pack, rider
        effect, deed = rider.effect, _deed_of(rider.effect)
        self.when = Choice("When", {rider.when: OCCASIONS[rider.when]})
        possible = [each for each in _DEEDS if each.does != "damage" or pack.damage.types]
        self.deed = Choice("What happens", {each.words: each.words for each in possible}, deed.words if deed else "")
        names = {key: pack.conditions[key].name for key in pack.givable}
        held = _condition_of(effect)
        if held:
            names.setdefault(held, held)
        by_name = dict(sorted(names.items(), key=lambda each: each[1]))
        self.condition = Choice("Condition", by_name, held)
        self.condition.setToolTip("For one that is not listed, first make it with Rules › New condition")
        count = effect.count if isinstance(effect, Apply) else 1
        self.count = Spin("How much", 1, 999, count if isinstance(count, int) else 1)
        self.damage = text_field("Its damage", f"2 {next(reversed(pack.damage.types), '')}", _damage_text(effect))
        until = effect.until if isinstance(effect, Apply) else ""
        holder_word, _, tether = until.rpartition(":")
        if holder_word in _WHILE and tether in names:
            until = holder_word
        listed_ends = [each for each in (*_ENDS, until) if each and each not in _WHILE]
        ends = {each: f"until {until_words(pack, each)}" for each in listed_ends}
        self.until = Choice("Until", {"": "for its usual time"} | ends | _WHILE, until)
        self.tether = Choice("The condition that it depends on", by_name, tether)
        saves = {key: f"with a further {save_name(pack, key)}" for key in saves_of(pack)}
        self.save = Choice("Further save", {"": "with no further save"} | saves, rider.save)
        self.against = OptionalSpin("Number for the further save", 99, rider.against)
        self.remove = remove_button("this effect", lambda: None)
        self.when.setMinimumWidth(112)
        self.deed.setMinimumWidth(142)
        what = row(
            self.when, self.deed, self.condition, self.count, self.damage, self.remove, gap=4, grow=self.condition
        )
        what.setStretchFactor(self.damage, 1)
        self.how = row(self.until, self.tether, self.save, self.against, gap=4)
        for choice in (self.tether, self.save):
            self.how.setStretchFactor(choice, 2)
        self.how.setContentsMargins(116, 0, 0, 0)
        self.controls = holder(column(what, self.how, gap=2))
        self.setLayout(lines := column(self.controls))
        if deed is None:
            self.controls.hide()
            what.removeWidget(self.remove)
            lines.addLayout(row(label(rider_words(pack, rider), wrap=True), self.remove))
        self._shown = self._entries()
        for choice in (self.when, self.deed, self.condition, self.until, self.tether, self.save):
            choice.currentIndexChanged.connect(self._follow)
        for number in (self.count, self.against):
            number.valueChanged.connect(self.changed)
            number.typed.connect(self.changed)
        self.damage.textChanged.connect(self.changed)
        self._follow()

    def offer_occasions(self, occasions: tuple[Occasion, ...]) -> None:
        self.when.offer({each: OCCASIONS[each] for each in occasions}, self.when.key)

    def _deed(self) -> _Deed:
        return next(each for each in _DEEDS if each.words == self.deed.key)

    def _follow(self) -> None:
        does, spec = self._deed().does, self.pack.conditions.get(self.condition.key)
        self.condition.setHidden(does == "damage")
        self.damage.setHidden(does != "damage")
        self.count.setHidden(not (does == "apply" and spec and (spec.stacks_to > 1 or spec.gives)))
        self.until.setHidden(does != "apply" or bool(spec and spec.gives))
        self.tether.setHidden(self.until.isHidden() or self.until.key not in _WHILE)
        self.how.setStretchFactor(self.until, 3 if self.tether.isHidden() else 2)
        self.save.setHidden(self.save.count() == 1)
        self.against.setHidden(not self.save.key)
        self.changed.emit()

    def _entries(self) -> tuple[object, ...]:
        return self.deed.key, self.condition.key, self.count.number, self.damage.text(), self._end()

    def _end(self) -> str:
        return f"{self.until.key}:{self.tether.key}" if self.until.key in _WHILE else self.until.key

    def get(self) -> Rider:
        """An effect that is untouched stays as it was, with whatever these controls do not show."""
        against = self.against.given if self.save.key else None
        when = next(each for each in OCCASIONS if each == self.when.key)
        effect = self.old.effect if self._entries() == self._shown else self._effect()
        return Rider(when, effect, self.save.key, against)

    def _effect(self) -> Effect:
        _, on, does = self._deed()
        if does == "damage":
            parts, options = read_blow(self.damage.text(), self.pack)
            return Hurt(tuple(harm_of(dice, kind) for dice, kind in parts), options, on=on)
        if does == "clear":
            return Clear((self.condition.key,), on=on)
        base = self.old.effect if isinstance(self.old.effect, Apply) else Apply("")
        count = 1 if self.count.isHidden() else self.count.number
        until = "" if self.until.isHidden() else self._end()
        return replace(base, condition=self.condition.key, count=count, until=until, on=on)


class RiderRows(QWidget):
    changed = Signal()

    def __init__(self, pack: Pack, riders: tuple[Rider, ...]) -> None:
        super().__init__()
        self.pack, self.rows = pack, list[RiderRow]()
        self._occasions: tuple[Occasion, ...] = tuple(OCCASIONS)
        self._new: list[RiderRow] = []
        self.lines = column(gap=6)
        add = button("Add an effect", self._add_new, "flat", "add")
        add.setVisible(bool(pack.givable))
        self.setLayout(column(self.lines, row(add, None), gap=2))
        for rider in riders:
            self._add(rider)

    def offer_occasions(self, occasions: tuple[Occasion, ...]) -> None:
        """A new effect that still has the last roll's usual occasion takes the usual one of this roll."""
        usual, self._occasions = self._occasions[0], occasions
        for each in self.rows:
            follows = each in self._new and each.when.key == usual
            each.offer_occasions(occasions)
            if follows:
                each.when.offer_key(occasions[0])

    def _add(self, rider: Rider) -> RiderRow:
        self.rows.append(made := RiderRow(self.pack, rider))
        made.offer_occasions(self._occasions)
        made.changed.connect(self.changed)
        made.remove.clicked.connect(partial(self._drop, made))
        self.lines.addWidget(made)
        return made

    def _add_new(self) -> None:
        common = [key for key in self.pack.givable if self.pack.conditions[key].tray] or self.pack.givable
        first = min(common, key=lambda key: self.pack.conditions[key].name)
        made = self._add(Rider(self._occasions[0], Apply(first, on="target")))
        self._new.append(made)
        made.show()
        chain_tabs(self)
        made.condition.setFocus()
        self.changed.emit()

    def _drop(self, dropped: RiderRow, _: bool = False) -> None:
        self.rows.remove(dropped)
        dropped.hide()
        dropped.deleteLater()
        self.changed.emit()

    def get(self) -> tuple[Rider, ...]:
        return tuple(each.get() for each in self.rows)
