"""Writing or changing an ability, with its sentence in view."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.derived.abilities import is_attack, user_rolls
from tablecompanion.core.derived.budget import usual_cost
from tablecompanion.core.derived.ends import save_name, saves_of
from tablecompanion.core.derived.odds import options_for
from tablecompanion.core.fight.ability_lists import occasions_of, playable
from tablecompanion.core.fight.creation import unharmed
from tablecompanion.core.fight.naming import family_of
from tablecompanion.core.model.commands import Command, DropAbility, PutAbility
from tablecompanion.core.model.pack import Field, Pack
from tablecompanion.core.model.state import FREE, Ability, Combatant, Facts
from tablecompanion.core.views.ability_text import bonus_words, cost_name, restorers, sentence
from tablecompanion.core.views.plans import blank_goal_words, goal_name, goal_option, is_per_target
from tablecompanion.models.fight import Fight
from tablecompanion.models.sheet_settings import with_bonus
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Choice, EdgeStepper, OptionalSpin, Spin, check_box, text_field
from tablecompanion.ui.controls.field_editors import FieldEditor
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import button, holder, label, row
from tablecompanion.ui.gm.forms.rider_rows import RiderRows

TARGETS = {"several": "Any number of targets", "one": "One target", "self": "Itself"}
SOFTENS = {"": "Does nothing about a hit", "half": "Halves the hit just taken", "all": "Cancels the hit just taken"}
AS_IT_IS = "@kept"
WIDTH = 700


def tests_in(pack: Pack, current: str = "") -> dict[str, str]:
    attacks = {key: spec.name for key, spec in pack.rolls.items() if spec.attack and spec.listed}
    tests = attacks | {key: save_name(pack, key) for key in saves_of(pack)} | {"": "No roll"}
    if current in pack.rolls:
        tests.setdefault(current, pack.rolls[current].name)
    return tests


def damage_example(pack: Pack) -> str:
    """The first type is the default, which needs no saying."""
    kinds = list(pack.damage.types)
    return " ".join(["2d6", *(kinds[1:2] or kinds)])


def _limits(pack: Pack, old: Ability) -> dict[str, str]:
    limits = {"": "No limit"}
    for kind, words in (restorers(pack) | {old.restored: restorers(pack).get(old.restored, "hand")}).items():
        if kind == "never":
            limits[kind] = "Never restored"
        elif kind != "recharge":
            limits[kind] = f"Restored by {words}"
    return limits | {str(low): f"Recharge {low}+" for low in range(pack.dice.recharge_die, 1, -1)}


class AbilityForm(Form):
    """It changes only the parts that were touched. With `keep`, it hands the ability back and saves nothing itself."""

    def __init__(
        self,
        fight: Fight,
        parent: QWidget,
        who: str,
        name: str = "",
        draft: Ability | None = None,
        keep: Callable[[Ability], object] | None = None,
    ) -> None:
        owner = fight.encounter.find(who)
        self.old = old = draft or _named(owner, name) or Ability("")
        title = f"{old.name or 'New ability'}{f' ({owner.name})' if owner else ''}"
        super().__init__(fight, parent, title, "Keep" if keep else "Save", subjects=(who,))
        self.who, self.pack, self._name, self._keep = who, fight.pack, name, keep
        self._build_heading(old)
        self._build_test(old)
        self._build_damage(old)
        self.riders = RiderRows(self.pack, old.riders)
        self.rows.addRow("Effects", self.riders)
        self._build_rest(old)
        self._build_owners(owner)
        self.body.addStrut(WIDTH)
        # So that Save stays under the pointer as the sentence grows.
        self.message.setMinimumHeight(2 * self.message.fontMetrics().lineSpacing())
        self._show_test()
        self._shown = self._entries_by_field()
        self._watch()
        self.preview()

    def is_twin_of(self, other: Form) -> bool:
        return isinstance(other, AbilityForm) and (other.who, other.old) == (self.who, self.old)

    def _build_heading(self, old: Ability) -> None:
        self.name = text_field("Name", "A weapon, a spell, a system", old.name)
        costs = {key: each.name for key, each in self.pack.costs.items() if min(each.slots.values(), default=0) >= 0}
        owner = self.fight.sheet(self.who)
        usual = cost_name(self.pack, usual_cost(owner)) if owner else ""
        as_an_attack = f"{usual}, as an attack" if usual else "The cost of an attack"
        self.cost = Choice("Cost", {"": as_an_attack} | costs | {FREE: "Free"}, old.cost)
        self.cost.setMinimumWidth(240)
        self.cost.setHidden(not costs)
        self.targets = Choice("Targets", TARGETS, old.targets)
        self.targets.setMinimumWidth(180)
        self.reach = text_field("Range and area", "Range and area, in your own words", old.reach)
        self.rows.addRow("Name", row(self.name, self.cost, grow=self.name))
        self.rows.addRow("Targets", row(self.targets, self.reach, grow=self.reach))

    def _build_test(self, old: Ability) -> None:
        pack = self.pack
        self.roll = Choice("Roll", tests_in(pack, old.roll), old.roll)
        self.roll.setMinimumWidth(180)
        self.bonus = text_field("Bonus", "2, or 1d4", bonus_words(old))
        self.bonus.setFixedWidth(80)
        self.edge = EdgeStepper(pack.dice)
        self.edge.set(old.edge)
        self.edge.setHidden(not pack.has_dice)
        self.against = OptionalSpin("", 999, old.against)
        self.against_name, self.if_blank = label(look="muted"), label(look="small")
        self.for_attack = holder(row(label("Bonus", "muted"), self.bonus, self.edge))
        self.for_save = holder(row(self.against_name, self.against, self.if_blank))
        self.rows.addRow("Roll", row(self.roll, self.for_attack, self.for_save, None))
        # Where the options are the circumstances of the moment, they belong on the sheet alone.
        lasting = pack.has_dice and not any(each.value for each in pack.roll_options.values())
        fields = {
            key: field
            for key, field in pack.roll_options.items()
            if field.of_weapon or (lasting and not field.when and not is_per_target(field))
        }
        self.options = {key: FieldEditor(field, pack) for key, field in fields.items()}
        self.option_cells: dict[str, QWidget] = {}
        for key, editor in self.options.items():
            editor.put(old.options.get(key, editor.field.default))
            name = [] if editor.field.type == "flag" else [label(editor.field.name, "muted")]
            self.option_cells[key] = holder(row(*name, editor))
        self.option_row = holder(row(*self.option_cells.values(), None, gap=12))
        self.rows.addRow("", self.option_row)

    def _build_damage(self, old: Ability) -> None:
        pack = self.pack
        self.damage = text_field("Damage", damage_example(pack), old.damage)
        self.half = check_box("Half on a miss or pass", old.half)
        skipping = {key: each for key, each in pack.damage.options.items() if each.skips}
        self.switches = {
            key: check_box(each.name, bool(old.options.get(key)), each.text) for key, each in skipping.items()
        }
        self.unresisted = FieldEditor(
            Field(name="Passes resistance", type="words", default=(), tags=("damage-types",)), pack
        )
        self.unresisted.put(old.unresisted)
        self.heals = text_field("Healing", "2d4+2", old.heals)
        if pack.damage.types:
            self.rows.addRow("Damage", row(self.damage, self.half, *self.switches.values(), gap=12, grow=self.damage))
            passing = row(self.heals, label("Types that pass resistance", "muted"), self.unresisted, grow=self.heals)
            passing.setStretchFactor(self.unresisted, 1)
            self.rows.addRow("Healing", passing)

    def _build_rest(self, old: Ability) -> None:
        pack = self.pack
        limit = str(old.recharge) if old.recharge else old.restored
        self.limit = Choice("Limit", _limits(pack, old), limit if old.uses or old.recharge else "")
        self.limit.setMinimumWidth(260)
        self.uses = Spin("Uses", 1, 999, max(1, old.uses))
        self.concentration = check_box("Concentration", old.concentration, "What it inflicts ends with that")
        self.concentration.setHidden(not pack.concentration)
        self.broken = check_box("Destroyed", old.destroyed)
        self.rows.addRow("Uses", row(self.limit, self.uses, None, self.concentration, self.broken, gap=12))
        self._build_gear(old)
        self.trigger = text_field("Trigger", "For a reaction: what sets it off", old.trigger)
        self.softens = Choice("Against a hit", SOFTENS, old.softens)
        self.softens.setMinimumWidth(210)
        self.softens.setHidden(not pack.damage.types)
        self.rows.addRow("Reaction", row(self.trigger, self.softens, grow=self.trigger))
        library = self.fight.session.history.campaign.library.values()
        models = [*self.fight.encounter.combatants, *(each.combatant for each in library if each.game == pack.id)]
        self._models = {family_of(each): each for each in models}
        brought = {AS_IT_IS: old.brings[0].name} if old.brings else {}
        self.brings = Choice("Brings", brought | {"": "Nobody"} | {name: name for name in self._models}, AS_IT_IS)
        self.brings.setToolTip("A copy of one on the board or in the library. It joins the user's side and turn")
        self.copies = Spin("How many it brings", 1, 20, max(1, len(old.brings)))
        self.rows.addRow("Brings", row(self.brings, self.copies, grow=self.brings))
        self.text = QPlainTextEdit(old.text)
        self.text.setAccessibleName("Text")
        self.text.setPlaceholderText("Anything else that it does. This is shown, and not applied")
        self.text.setTabChangesFocus(True)
        self.text.setFixedHeight(48)
        self.rows.addRow("Text", self.text)

    def _build_gear(self, old: Ability) -> None:
        self.mount = text_field("Mount", "For a weapon: its mount", old.mount)
        self.system = check_box("A system", bool(old.item and not old.mount), "It can be destroyed, as a mount can")
        self.attacks = Spin("Attacks for each use", 1, limits.TURNS, old.attacks)
        if any(each.destroys for each in self.pack.conditions.values()):
            parts = (self.mount, self.system, label("Attacks for each use", "muted"), self.attacks)
            self.rows.addRow("Gear", row(*parts, gap=10, grow=self.mount))

    def _build_owners(self, owner: Combatant | None) -> None:
        everyone = self.fight.encounter.combatants
        self._namesakes = tuple(
            each.id for each in everyone if owner and (family_of(each), each.kind) == (family_of(owner), owner.kind)
        )
        all_alike = all(_named(self.fight.encounter.find(who), self._name) == self.old for who in self._namesakes)
        self.for_all = check_box(f"For all {len(self._namesakes)} of that name", checked=not self._name or all_alike)
        self.for_all.setHidden(len(self._namesakes) < 2 or self._keep is not None)
        self.buttons.insertWidget(0, self.for_all)
        if self._name:
            self.buttons.insertWidget(0, button("Remove it", self._remove))

    def _watch(self) -> None:
        self.roll.currentIndexChanged.connect(self._show_test)
        own = [each for each in self.findChildren(QWidget) if not self.riders.isAncestorOf(each)]
        signals = [self.edge.changed, self.riders.changed, self.unresisted.changed]
        spins = [each for each in own if isinstance(each, Spin)]
        signals += [each.valueChanged for each in spins] + [each.typed for each in spins]
        signals += [each.textChanged for each in own if isinstance(each, QLineEdit) and each.parent() not in spins]
        signals += [each.currentIndexChanged for each in own if isinstance(each, QComboBox)]
        signals += [each.toggled for each in own if isinstance(each, QAbstractButton)]
        for signal in signals:
            signal.connect(self.preview)

    def _show_test(self) -> None:
        pack, roll = self.pack, self.roll.key
        tested = Ability("", roll)
        self.for_attack.setHidden(not user_rolls(pack, tested))
        self.for_save.setHidden(not roll or user_rolls(pack, tested))
        if roll:
            self.against_name.setText(goal_name(pack, roll))
            self.against.setAccessibleName(goal_name(pack, roll))
            self.if_blank.setText(blank_goal_words(pack, roll))
        suiting = options_for(pack, roll).keys() - {goal_option(pack, roll)} if roll else set()
        for key, cell in self.option_cells.items():
            cell.setHidden(key not in suiting)
        self.rows.setRowVisible(self.option_row, not suiting.isdisjoint(self.option_cells))
        self.half.setText(f"Half on a {'miss' if is_attack(pack, tested) else 'pass'}")
        self.half.setHidden(not roll or not pack.damage.types)
        self.riders.offer_occasions(occasions_of(pack, tested))

    def _entries_by_field(self) -> dict[str, Any]:
        limit = self.limit.key
        counted = bool(limit) and not limit.isdigit()
        return {
            "name": self.name.text(),
            "cost": self.cost.key,
            "targets": self.targets.key,
            "reach": self.reach.text(),
            "roll": self.roll.key,
            "edge": self.edge.value,
            "against": self.against.given,
            "damage": self.damage.text().strip(),
            "half": self.half.isChecked(),
            "unresisted": self.unresisted.get(),
            "heals": self.heals.text().strip(),
            "uses": self.uses.number if counted else 0,
            "restored": limit if counted else Ability("").restored,
            "recharge": int(limit) if limit.isdigit() else 0,
            "concentration": self.concentration.isChecked(),
            "destroyed": self.broken.isChecked(),
            "trigger": self.trigger.text(),
            "softens": self.softens.key,
            "text": self.text.toPlainText(),
            "brings": self._brought(),
            "mount": self.mount.text().strip(),
            "item": (self.old.item or self.name.text().strip()) if self._is_gear() else "",
            "attacks": self.attacks.number,
        }

    def _is_gear(self) -> bool:
        return bool(self.mount.text().strip()) or self.system.isChecked()

    def _brought(self) -> tuple[Combatant, ...]:
        copies, key = self.copies.number, self.brings.key
        if key == AS_IT_IS:
            return self.old.brings if copies == len(self.old.brings) else self.old.brings[:1] * copies
        return (replace(unharmed(self.pack, self._models[key]), name=key),) * copies if key else ()

    def ability(self) -> Ability:
        """On top of the ability as it stands now, since play can go on while the form is open."""
        base = self.old
        if self._name:
            if (current := _named(self.fight.encounter.find(self.who), self._name)) is None:
                raise Refusal(f"{self._name} is no longer among its abilities")
            base = current
        changed = {key: value for key, value in self._entries_by_field().items() if value != self._shown[key]}
        if "recharge" in changed:
            changed = self._entries_for("uses", "restored") | changed
        if "roll" in changed:
            changed |= {"against": None} if self.for_save.isHidden() else {"bonus": 0, "edge": 0}
        ability = replace(base, **changed)
        if (riders := self.riders.get()) != self.old.riders:
            ability = replace(ability, riders=riders)
        if self.bonus.text() != bonus_words(self.old) and not self.for_attack.isHidden():
            ability = with_bonus(ability, self.bonus.text())
        return replace(ability, options=self._options(base))

    def _entries_for(self, *keys: str) -> dict[str, Any]:
        return {key: value for key, value in self._entries_by_field().items() if key in keys}

    def _options(self, base: Ability) -> Facts:
        options = dict(base.options)
        for key, editor in self.options.items():
            value = editor.get()
            if editor.edited and isinstance(value, int | float | str):
                options[key] = value
            if (self.option_cells[key].isHidden() and self.roll.key != base.roll) or (editor.edited and not value):
                options.pop(key, None)
        for key, box in self.switches.items():
            if box.isChecked():
                options[key] = options.get(key) or 1
            elif self.old.options.get(key):
                options.pop(key, None)
        return options

    def _owners(self) -> tuple[str, ...]:
        return self._namesakes if self.for_all.isChecked() and not self.for_all.isHidden() else (self.who,)

    def command(self) -> Command:
        return PutAbility(self._owners(), self.ability(), replaces=self._name)

    def preview(self) -> None:
        self.uses.setHidden(not self.limit.key or self.limit.key.isdigit())
        self.copies.setHidden(not self.brings.key)
        try:
            ability = self.ability()
            words = sentence(self.pack, playable(self.pack, replace(ability, name=ability.name.strip() or "This")))
            self.report(Reply(True, (words or "It is text alone, which can be shown and marked as used.",)))
        except Refusal as fault:
            self.report(Reply(False, (str(fault),)))

    def submit(self) -> bool:
        if self._keep is None:
            return super().submit()
        try:
            self._keep(playable(self.pack, self.ability()))
        except Refusal as fault:
            self.report(Reply(False, (str(fault),)))
            return False
        self.accept()
        return True

    def _remove(self) -> None:
        owners = tuple(who for who in self._owners() if _named(self.fight.encounter.find(who), self._name))
        self._settle(self.fight.send(self._at_home(lambda: DropAbility(owners, self._name))))


def _named(owner: Combatant | None, name: str) -> Ability | None:
    return next((each for each in owner.attacks if each.name == name), None) if owner else None
