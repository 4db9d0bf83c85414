"""Taking an action: at once, or through a form for its target and options."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablecompanion.core.derived.inference import likely_target
from tablecompanion.core.derived.odds import spendable
from tablecompanion.core.fight.actions import rolled_by, roller_of
from tablecompanion.core.model import commands
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import Choice, EdgeStepper, check_box
from tablecompanion.ui.controls.field_editors import FieldEditor, facts_of
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import label


def take_action(fight: Fight, parent: QWidget, who: str, key: str, target: str | None = None) -> None:
    action = fight.pack.actions.get(key)
    if action and (action.target != "none" or action.options or rolled_by(action)):
        ActionForm(fight, parent, who, key, target).show()
    else:
        fight.send(commands.Do((who,), key))


class ActionForm(Form):
    """An action's target and options, with what would come of it."""

    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget, who: str, key: str, target: str | None = None) -> None:
        action, cards = fight.pack.actions[key], fight.cards.rows
        actor = next(card for card in cards if card.id == who)
        super().__init__(fight, parent, f"{actor.name}: {action.name}", action.name, tuple(card.id for card in cards))
        self.who, self.key = who, key
        if target is None and (sheet := fight.sheet(who)):
            target = likely_target(sheet, key) or None
        others = sorted((c for c in cards if c.id != who and not c.out), key=lambda card: card.side == actor.side)
        targets = ({"": "Itself, or nobody"} if action.target == "optional" else {}) | {c.id: c.name for c in others}
        self.target = Choice("Target", targets if action.target != "none" else {}, target or "")
        self.edge = EdgeStepper(fight.pack.dice)
        self.spend = {each: check_box(f"Spend {fight.pack.conditions[each].name}") for each in spendable(fight.pack)}
        self.options = {name: FieldEditor(field, fight.pack) for name, field in action.options.items()}
        self.rows.addRow(label(action.text, "muted", wrap=True))
        if action.target != "none":
            self.rows.addRow("Target", self.target)
        if rolled_by(action):
            self.rows.addRow("Roll", self.edge)
        for box in self.spend.values():
            self.rows.addRow("", box)
            box.toggled.connect(self.preview)
        for editor in self.options.values():
            self.rows.addRow("" if editor.field.type == "flag" else editor.field.name, editor)
            editor.changed.connect(self.preview)
        if target is None:
            self._aim_well(list(targets))
        self.target.currentIndexChanged.connect(self._aim)
        self.edge.changed.connect(self.preview)
        self._aim()

    def _aim_well(self, targets: list[str]) -> None:
        """Start on the first target that the rules allow."""
        for index in range(self.target.count()):
            if self.fight.session.preview(replace(self.command(), target=targets[index])).ok:
                self.target.setCurrentIndex(index)
                return

    def _aim(self) -> None:
        pack, target = self.fight.pack, self.fight.sheet(self.target.key)
        roll = pack.rolls.get(rolled_by(pack.actions[self.key]))
        roller = roller_of(pack.actions[self.key], self.fight.sheet(self.who), target)
        for key, box in self.spend.items():
            holder = roller if key in spendable(pack, ("mine",)) else roll and roll.attack and target
            self.rows.setRowVisible(box, bool(roll and holder and key in holder.held))
        self.preview()

    def command(self) -> commands.Do:
        spend = " ".join(key for key, box in self.spend.items() if box.isChecked() and not box.isHidden())
        return commands.Do(
            (self.who,), self.key, self.target.key, facts_of(self.options) | {"edge": self.edge.value, "spend": spend}
        )
