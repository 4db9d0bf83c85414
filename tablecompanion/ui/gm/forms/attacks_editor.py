"""A combatant's abilities, as rows of its form. A row is enough for a plain attack, and opens the full form."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import folded
from tablecompanion.core.derived.abilities import user_rolls
from tablecompanion.core.derived.sheet import Sheet, derive
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.fight.damage_text import read_blow
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability, Combatant
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, OptionalSpin, Spin, text_field
from tablecompanion.ui.controls.widgets import button, chain_tabs, column, holder, label, remove_button, row, scrolling
from tablecompanion.ui.gm.forms.ability_form import AbilityForm, damage_example, tests_in
from tablecompanion.ui.gm.forms.learn_form import LearnForm

ROW, MOST_IN_VIEW = 31, 3


class _AttackRow(QWidget):
    def __init__(self, pack: Pack, attack: Ability, editor: "AttacksEditor") -> None:
        super().__init__()
        self.pack, self.old = pack, attack
        self.name = text_field("Attack's name", "Name", attack.name)
        self.roll = Choice("Kind of attack", tests_in(pack, attack.roll), attack.roll)
        self.roll.setMinimumWidth(130)
        self.bonus = Spin("Attack's bonus", -99, 99, attack.bonus)
        self.against = OptionalSpin("Number to meet", 999, attack.against)
        self.for_attack = holder(row(label("Bonus", "muted"), self.bonus))
        self.for_save = holder(row(label("Against", "muted"), self.against))
        switches = [key for key in damage_options(pack) if attack.damage and attack.options.get(key)]
        example = f"Damage: {damage_example(pack)}"
        self.damage = text_field("Attack's damage", example, " ".join([attack.damage, *switches]))
        self._shown = self.roll.key, self.bonus.number, self.damage.text()
        more = button("More…", partial(editor.open_form, self), "link", hint="Effects, saves, uses and the rest")
        drop = remove_button("this attack", partial(editor.drop, self))
        damage = [self.damage] if pack.damage.types else []
        self.setLayout(row(self.name, self.roll, self.for_attack, self.for_save, *damage, more, drop))
        self.roll.currentIndexChanged.connect(self._show_test)
        self._show_test()

    def _show_test(self) -> None:
        attacking = user_rolls(self.pack, Ability("", self.roll.key))
        self.for_attack.setHidden(not attacking)
        self.for_save.setHidden(attacking or not self.roll.key)

    def get(self) -> Ability:
        """Whatever is untouched stays as it was, even if these controls cannot show it."""
        attack, (roll, bonus, damage) = replace(self.old, name=self.name.text()), self._shown
        if self.roll.key != roll:
            attack = replace(attack, roll=self.roll.key, against=None)
            if self.for_attack.isHidden():
                attack = replace(attack, bonus=0)
        if not self.for_save.isHidden():
            attack = replace(attack, against=self.against.given)
        if self.bonus.number != bonus and not self.for_attack.isHidden():
            attack = replace(attack, bonus=self.bonus.number)
        return attack if self.damage.text() == damage else self._with_damage(attack, self.damage.text())

    def _with_damage(self, attack: Ability, text: str) -> Ability:
        known = damage_options(self.pack)
        switches = read_blow(text, self.pack)[1] if text.strip() else ()
        amounts = " ".join(word for word in text.split() if folded(word) not in map(folded, known))
        others = {key: value for key, value in attack.options.items() if key not in known}
        return replace(attack, damage=amounts, options=others | dict.fromkeys(switches, 1))


class AttacksEditor(QWidget):
    def __init__(
        self, fight: Fight, attacks: tuple[Ability, ...], owner: Callable[[], Combatant] | None = None
    ) -> None:
        """`owner` gives the combatant as its form has it so far."""
        super().__init__()
        self.fight, self.pack, self._owner = fight, fight.pack, owner
        self.rows: list[_AttackRow] = []
        self.lines = column(gap=3)
        self.area = scrolling(holder(self.lines))
        add = button("Add an attack", partial(self.add, Ability("", next(iter(tests_in(self.pack))))), "flat", "add")
        ready = [button("Ready-made…", self._offer_ready_made, "flat", "add")] if fight.rules.ready_made else []
        self.setLayout(column(row(label("ATTACKS AND ABILITIES", "heading"), add, *ready, None), self.area, gap=2))
        for attack in attacks:
            self.add(attack)
        self._fit()

    def add(self, attack: Ability) -> None:
        self.rows.append(made := _AttackRow(self.pack, attack, self))
        self.lines.addWidget(made)
        self._fit()
        if self.isVisible():
            made.show()
            made.name.setFocus()
            chain_tabs(made)

    def _offer_ready_made(self) -> None:
        form = LearnForm(self.fight, self, (), keep=self._take, draft=self._draft)
        self.destroyed.connect(form.close)
        form.show()

    def _draft(self) -> Sheet:
        """With the abilities as they were added, since a row may be half typed."""
        owner = self._owner() if self._owner else self.fight.rules.nobody.combatant
        return derive(self.pack, replace(owner, attacks=tuple(each.old for each in self.rows)), {})

    def _take(self, ability: Ability) -> None:
        for line in [each for each in self.rows if folded(each.name.text()) == folded(ability.name)]:
            self.drop(line)
        self.add(ability)

    def open_form(self, line: _AttackRow) -> None:
        try:
            draft = line.get()
        except Refusal:
            draft = replace(line.old, name=line.name.text(), damage=line.damage.text())  # The form says what is wrong.
        form = AbilityForm(self.fight, self, "", draft=draft, keep=partial(self._replace, line))
        self.destroyed.connect(form.close)
        form.show()

    def _replace(self, line: _AttackRow, ability: Ability) -> None:
        if line not in self.rows:
            self.add(ability)
            return
        at = self.rows.index(line)
        self.rows.insert(at, made := _AttackRow(self.pack, ability, self))
        self.lines.insertWidget(at, made)
        self.drop(line)
        chain_tabs(self.area.widget() or self)

    def drop(self, dropped: _AttackRow) -> None:
        self.rows.remove(dropped)
        dropped.hide()
        dropped.deleteLater()
        self._fit()

    def _fit(self) -> None:
        self.area.setFixedHeight(min(len(self.rows), MOST_IN_VIEW) * ROW)

    def get(self) -> tuple[Ability, ...]:
        return tuple(each.get() for each in self.rows if each.name.text().strip() or each.damage.text().strip())
