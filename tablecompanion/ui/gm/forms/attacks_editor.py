"""A combatant's named attacks, as rows of a form."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablecompanion.core.base.words import folded
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Attack
from tablecompanion.language.fight_verbs import read_blow
from tablecompanion.ui.controls.editors import Choice, Spin, text_field
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, holder, label, remove_button, row, scrolling

ROW, MOST_IN_VIEW = 31, 3


class _AttackRow(QWidget):
    def __init__(self, pack: Pack, attack: Attack, editor: "AttacksEditor") -> None:
        super().__init__()
        self.pack, self.old = pack, attack
        self.name = text_field("Attack's name", "Rifle", attack.name)
        self.roll = Choice(
            "Kind of attack", {k: r.name for k, r in pack.rolls.items() if r.attack and r.listed}, attack.roll
        )
        self.roll.setMinimumWidth(130)
        self.bonus = Spin("Attack's bonus", -99, 99, attack.bonus)
        switches = [key for key in damage_options(pack) if attack.damage and attack.options.get(key)]
        example = f"2d6 {next(iter(pack.damage.types), '')}"
        self.damage = text_field("Attack's damage", example, " ".join([attack.damage, *switches]))
        self._shown = self.roll.key, self.bonus.number, self.damage.text()
        drop = remove_button("this attack", partial(editor.drop, self))
        damage = [self.damage] if pack.damage.types else []
        self.setLayout(row(self.name, self.roll, label("Bonus", "muted"), self.bonus, *damage, drop))

    def get(self) -> Attack:
        """Whatever is untouched stays as it was, even if these controls cannot show it."""
        attack, (roll, bonus, damage) = replace(self.old, name=self.name.text()), self._shown
        if self.roll.key != roll or not attack.roll:
            attack = replace(attack, roll=self.roll.key)
        if self.bonus.number != bonus:
            attack = replace(attack, bonus=self.bonus.number)
        return attack if self.damage.text() == damage else self._with_damage(attack, self.damage.text())

    def _with_damage(self, attack: Attack, text: str) -> Attack:
        known = damage_options(self.pack)
        switches = read_blow(text, self.pack)[1] if text.strip() else ()
        amounts = " ".join(word for word in text.split() if folded(word) not in map(folded, known))
        others = {key: value for key, value in attack.options.items() if key not in known}
        return replace(attack, damage=amounts, options=others | dict.fromkeys(switches, 1))


class AttacksEditor(QWidget):
    def __init__(self, pack: Pack, attacks: tuple[Attack, ...]) -> None:
        super().__init__()
        self.pack = pack
        self.rows: list[_AttackRow] = []
        self.lines = column(gap=3)
        self.area = scrolling(holder(self.lines))
        add = button("Add an attack", partial(self.add, Attack("", "")), "flat", "add")
        self.setLayout(column(row(label("NAMED ATTACKS", "heading"), add, None), self.area, gap=2))
        for attack in attacks:
            self.add(attack)
        self._fit()

    def add(self, attack: Attack) -> None:
        self.rows.append(made := _AttackRow(self.pack, attack, self))
        self.lines.addWidget(made)
        self._fit()
        if self.isVisible():
            made.show()
            made.name.setFocus()
            chain_tabs(made)

    def drop(self, dropped: _AttackRow) -> None:
        self.rows.remove(dropped)
        dropped.hide()
        dropped.deleteLater()
        self._fit()

    def _fit(self) -> None:
        self.area.setFixedHeight(min(len(self.rows), MOST_IN_VIEW) * ROW)

    def get(self) -> tuple[Attack, ...]:
        return tuple(each.get() for each in self.rows if each.name.text().strip() or each.damage.text().strip())
