"""The builder: a tier, templates and optional features to tick, over a stat block that follows each change."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout, QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import listed
from tablecompanion.core.derived.recipes import designs_in, most_tiers, recipe_of, templates_for
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight import builds
from tablecompanion.core.model import commands
from tablecompanion.core.model.commands import Command
from tablecompanion.core.model.designs import Design
from tablecompanion.core.model.state import Combatant, Recipe
from tablecompanion.core.views.ability_text import sentence
from tablecompanion.core.views.stat_block import stat_block
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.editors import check_box
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.rich_text import RichText, lines, sections, span
from tablecompanion.ui.controls.widgets import (
    button,
    chain_tabs,
    column,
    empty,
    holder,
    label,
    row,
    scrolling,
    shortened,
    tip,
)
from tablecompanion.ui.drawing.theme import BODY, TITLE, theme

ACROSS = 3
TEMPLATES_ACROSS = 5
MOST_ROWS, ROW_HEIGHT = 4, 22
MOST_TIERS = 10


class _Ticks(QWidget):
    """Boxes in a grid, which scrolls once it has many rows."""

    def __init__(self, heading: str, across: int, toggled: Callable[[str, bool], None]) -> None:
        super().__init__()
        self.across, self._toggled = across, toggled
        self.boxes: dict[str, QCheckBox] = {}
        self.grid = QGridLayout()
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(0)
        self.area = scrolling(holder(self.grid))
        self.setLayout(column(label(heading, "heading"), self.area, gap=1))

    def present(self, offered: dict[str, tuple[str, str]], ticked: tuple[str, ...]) -> None:
        """Each is offered with its name and its tooltip."""
        if list(offered) != list(self.boxes):
            empty(self.grid)
            self.boxes = {key: check_box(shortened(name, 24)) for key, (name, _) in offered.items()}
            for at, (key, box) in enumerate(self.boxes.items()):
                box.setAccessibleName(offered[key][0])
                box.setFixedHeight(ROW_HEIGHT)
                box.toggled.connect(partial(self._toggled, key))
                self.grid.addWidget(box, *divmod(at, self.across))
            self.area.setFixedHeight(min(MOST_ROWS, -(-len(offered) // self.across)) * ROW_HEIGHT)
            chain_tabs(self.area.widget() or self)
        for key, box in self.boxes.items():
            box.setToolTip(tip(*offered[key]))
            with QSignalBlocker(box):
                box.setChecked(key in ticked)
        self.setVisible(bool(offered))


class Builder(QWidget):
    changed = Signal()

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules, self.recipe, self._kind = rules, Recipe(), ""
        self.tiers = QButtonGroup(self)
        self._tier_row = row(gap=3)
        self.tier_line = holder(row(label("TIER", "heading"), self._tier_row, None))
        self.templates = _Ticks("TEMPLATES", TEMPLATES_ACROSS, self._tick_template)
        self.options = _Ticks("OPTIONAL FEATURES", ACROSS, self._tick_option)
        self.block = RichText("Stat block")
        self.setLayout(column(self.tier_line, self.templates, self.options, self.block, gap=5, grow=self.block))

    def start_from(self, combatant: Combatant | None, tier: int = 0) -> None:
        """With a `tier`, that one in place of its own."""
        self._kind = combatant.kind if combatant else ""
        self.recipe = recipe_of(self.rules.pack, combatant) if combatant else Recipe()
        self.recipe = replace(
            self.recipe, tier=min(tier or self.recipe.tier, max(self.recipe.tier, self._tier_count()))
        )
        self._show_choices()

    def show_block(self, combatant: Combatant | None, instead: str = "") -> None:
        if combatant is None:
            self.block.present(span(instead, theme().muted))
            return
        block, t = stat_block(self.rules, combatant), theme()
        groups = groupby(block.numbers, lambda number: block.groups[number[0]])
        numbers = lines(*(" &nbsp; ".join(_number(*each) for each in group) for _, group in groups))
        head = lines(span(block.name, size=TITLE, bold=True), span(block.about, t.muted, BODY - 1))
        remarks = lines(*(span(each, t.inks["amber"], BODY - 1) for each in block.remarks))
        self.block.present(f'<div>{head}</div><p style="margin:5px 0">{numbers}</p>{sections(block.sections)}{remarks}')

    def _tier_count(self) -> int:
        own = [len(each.tiers) for each in designs_in(self.rules.designs, self.recipe)]
        return max(most_tiers(self.rules.pack, self._kind), *own, 1) if self._kind else 1

    def _show_choices(self) -> None:
        rules, recipe, count = self.rules, self.recipe, min(self._tier_count(), MOST_TIERS)
        for tier in range(len(self.tiers.buttons()) + 1, count + 1):
            made = button(f" {tier} ", partial(self.set_tier, tier), "small")
            made.setAccessibleName(f"Tier {tier}")
            made.setCheckable(True)
            self.tiers.addButton(made, tier)
            self._tier_row.addWidget(made)
        for tier, control in enumerate(self.tiers.buttons(), 1):
            control.setVisible(tier <= count)
            control.setChecked(tier == recipe.tier)
        self.tier_line.setVisible(count > 1)
        templates = templates_for(rules.pack, rules.designs, self._kind) if self._kind else {}
        self.templates.present(_template_labels(templates), recipe.templates)
        offered = {}
        for design in designs_in(rules.designs, recipe):
            for part in (each for each in design.at(recipe.tier).parts if each.optional):
                told = [part.text, *(f"{sentence(rules.pack, each)} {each.text}" for each in part.abilities)]
                offered[part.name] = (part.name, "\n".join(filter(None, told)))
        self.options.present(offered, recipe.options)

    def _revise(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._show_choices()
        self.changed.emit()

    def set_tier(self, tier: int) -> None:
        self._revise(replace(self.recipe, tier=tier))

    def _tick_template(self, key: str, ticked: bool) -> None:
        own = self.rules.pack.templates.get(key)
        others = tuple(
            each for each in self.recipe.templates if each != key and not (ticked and own and each in own.excludes)
        )
        self._revise(replace(self.recipe, templates=(*others, key) if ticked else others))

    def _tick_option(self, name: str, ticked: bool) -> None:
        others = tuple(each for each in self.recipe.options if each != name)
        self._revise(replace(self.recipe, options=(*others, name) if ticked else others))


def _number(name: str, value: str) -> str:
    """A short one stays with its name when the line wraps."""
    words = f"{span(name, theme().muted, BODY - 1)} {span(value, bold=True)}"
    return words if "," in value else f'<span style="white-space:nowrap">{words}</span>'


def _template_labels(templates: dict[str, Design]) -> dict[str, tuple[str, str]]:
    """An imported namesake of one of the game's own is told apart by its source."""
    own = {each.name for each in templates.values() if not each.source}
    labels = {}
    for key, design in templates.items():
        name = design.title or design.name
        told = design.text or listed(part.name for part in design.tiers[0].parts if not part.optional)
        labels[key] = (f"{name} ({design.source})" if design.source and name in own else name, told)
    return labels


class BuildForm(Form):
    """For one who is already in the encounter."""

    def __init__(self, fight: Fight, parent: QWidget, who: tuple[str, ...]) -> None:
        super().__init__(fight, parent, f"Tier and templates of {fight.named(who)}", "Save", subjects=who)
        self.who, self.builder = who, Builder(fight.rules)
        self.builder.setMinimumSize(560, 480)
        self.body.addWidget(self.builder, 1)
        self.builder.start_from(fight.encounter.find(who[0]))
        self.builder.changed.connect(self._show_block)
        self._show_block()

    def _show_block(self) -> None:
        rules, combatant = self.fight.rules, self.fight.encounter.find(self.who[0])
        try:
            self.builder.show_block(
                combatant and builds.rebuilt(rules.pack, rules.designs, combatant, self.builder.recipe)
            )
        except Refusal as fault:
            self.builder.show_block(None, str(fault))

    def command(self) -> Command:
        recipe = self.builder.recipe
        return commands.Rebuild(self.who, tier=recipe.tier, templates=recipe.templates, options=recipe.options)
