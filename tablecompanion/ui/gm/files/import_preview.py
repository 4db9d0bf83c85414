"""What an import has found, with the choices that the GM can make about each file and each combatant."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QWidget

from tablecompanion.core.base.words import counted
from tablecompanion.core.campaigns import importing, merging
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.commands import Enter
from tablecompanion.core.model.imports import UNDECIDED, Arrival, Column, Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Ability, Combatant
from tablecompanion.core.views.cards import bars_of, on_card, stat_of
from tablecompanion.models.intake import Source
from tablecompanion.ui.controls.editors import Choice, check_box
from tablecompanion.ui.controls.field_editors import FieldEditor, field_grid
from tablecompanion.ui.controls.widgets import Clipped, button, column, empty, label, row, shortened

MOST_SHOWN = 40
MOST_FAULTS, MOST_REMARKS = 8, 40
COLUMNS_ACROSS = 5


def _attack_words(attack: Ability) -> str:
    bonus = f"{attack.bonus:+}" if attack.bonus else ""
    figures = ", ".join(filter(None, (bonus, attack.damage)))
    return f"{attack.name} ({figures})" if figures else attack.name


def _described(rules: Rules, combatant: Combatant) -> str:
    sheet = rules.sheet(combatant)
    stats = [stat_of(sheet, key) for key in sheet.pack.defences if on_card(sheet, key)]
    parts = [combatant.side]
    if combatant.arrives:
        parts.append("a reinforcement")
    if combatant.secret:
        parts.append("secret")
    if combatant.alias:
        parts.append(f"known as {combatant.alias}")
    parts += [f"{bar.name} {bar.now}/{bar.limit}" for bar in bars_of(sheet)]
    parts += [f"{stat.short} {stat.shown}" for stat in stats if stat.numeric]
    parts += [held.spec.name for held in sheet.held.values() if held.marks and not held.spec.hidden]
    parts += [_attack_words(attack) for attack in combatant.attacks]
    return " · ".join(filter(None, parts))


class ImportPreview(QWidget):
    """Combatants are known by their place among all of the import's, counting on from file to file."""

    columns_changed = Signal()
    side_changed = Signal()
    encoding_changed = Signal()
    left_out = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sides: dict[Source, str] = {}
        self.remapped: tuple[Source, list[str]] = ("", [])
        """The file whose columns were changed last, and what each of them now means."""
        self.decoded: tuple[Source, str] = ("", "")
        """The file whose encoding was changed last, and to what."""
        self._updates: dict[int, QCheckBox] = {}
        self._were_doubled: frozenset[int] = frozenset()
        self._asked: dict[int, dict[str, FieldEditor]] = {}
        self._lines = column(gap=4)
        self.setLayout(column(self._lines, None, gap=0))

    @property
    def doubled(self) -> frozenset[int]:
        """Those who are to be added although a namesake is already here."""
        return frozenset(place for place, box in self._updates.items() if not box.isChecked())

    def clear(self) -> None:
        self._were_doubled = self.doubled
        self._updates = {}
        self._asked = {}
        empty(self._lines)

    def add_problem(self, words: str) -> None:
        self._lines.addWidget(label(words, "error", wrap=True))

    def add_way_out(self, source: Source) -> None:
        """For a file that holds up the rest."""
        name = shortened(source.name, 50) if isinstance(source, Path) else "the pasted text"
        self._lines.addLayout(row(button(f"Leave out {name}", partial(self.left_out.emit, source)), None))

    def add_advice(self, words: str) -> None:
        self._lines.addWidget(label(words, "preview", wrap=True))

    def add_encoding(self, path: Path, encoding: str) -> None:
        """For a file that could not be read."""
        words = Clipped("muted")
        words.say(f"If {path.name} is text, try another encoding")
        self._lines.addLayout(row(self._encoding_choice(path, encoding), words, grow=words))

    def add_file(self, source: Source, parcel: Parcel, side: str, encoding: str) -> None:
        """With a `side` or an `encoding`, which is what it has been read as, the GM can pick another."""
        self._lines.addWidget(label(f"{parcel.source}: {parcel.description}", "strong", wrap=True))
        self._add_remarks(parcel.faults, "error", MOST_FAULTS)
        for index, each in enumerate(parcel.columns):
            if each.meaning == UNDECIDED:
                self._lines.addLayout(self._question(source, parcel, index))
        choices: list[QWidget] = []
        if side:
            choices += [label("They are", "muted"), self._side_choice(source, side)]
        if encoding and isinstance(source, Path):
            choices += [
                label("If names look wrong, read the text as", "muted"),
                self._encoding_choice(source, encoding),
            ]
        if choices:
            self._lines.addLayout(row(*choices, None))
        self._add_remarks(parcel.remarks, "preview", MOST_REMARKS)
        if parcel.columns:
            self._lines.addLayout(self._columns(source, parcel))

    def add_combatants(
        self, rules: Rules, parcel: Parcel, models: list[Enter], twins: list[Combatant | None], first_place: int
    ) -> None:
        """A twin is the namesake who is already in the encounter, if there is one."""
        for index, entering in enumerate(models[:MOST_SHOWN]):
            place = first_place + index
            twin = twins[place]
            update = importing.update_of(rules.pack, twin, entering.model, parcel, index) if twin else None
            self._lines.addLayout(self._line(rules, place, entering, update))
            if parcel.arrivals and parcel.arrivals[index].unknown:
                questions = self._questions(rules.pack, place, parcel.arrivals[index], twin or entering.model)
                self._lines.addLayout(questions)
        if len(models) > MOST_SHOWN:
            self._lines.addWidget(label(f"{counted(len(models) - MOST_SHOWN, 'combatant')} more", "muted"))
        if parcel.shelved:
            self._lines.addWidget(label(f"{counted(len(parcel.shelved), 'combatant')} for the library", "muted"))
        self._lines.addSpacing(10)

    def with_answers(self, pack: Pack, parcel: Parcel, first_place: int) -> Parcel:
        """The parcel, with the numbers that its file lacked and the GM has filled in."""
        arrivals = []
        for place, arrival in enumerate(parcel.arrivals, first_place):
            told = {key: editor.get() for key, editor in self._asked.get(place, {}).items()}
            arrivals.append(merging.with_answers(pack, arrival, told))
        return replace(parcel, arrivals=tuple(arrivals))

    def _add_remarks(self, remarks: tuple[str, ...], look: str, most: int) -> None:
        shown = list(remarks[:most])
        if len(remarks) > most:
            shown.append(f"and {len(remarks) - most} more")
        if shown:
            self._lines.addWidget(label("\n".join(shown), look, wrap=True))

    def _side_choice(self, source: Source, assumed: str) -> Choice:
        sides = {PLAYERS: "Players", ENEMIES: "Enemies"}
        sides.setdefault(assumed, assumed)
        choice = Choice("Side", sides, self.sides.get(source, assumed))
        choice.setMinimumWidth(110)

        def chosen() -> None:
            self.sides[source] = choice.key
            self.side_changed.emit()

        choice.currentIndexChanged.connect(chosen)
        return choice

    def _encoding_choice(self, source: Source, encoding: str) -> Choice:
        from tablecompanion.exchange.text import ENCODINGS  # A launch does not wait for the importers.

        choice = Choice("Encoding", ENCODINGS if encoding else {"": "Pick an encoding"} | ENCODINGS, encoding)
        choice.setMinimumWidth(270)

        def chosen() -> None:
            self.decoded = (source, choice.key)
            self.encoding_changed.emit()

        choice.currentIndexChanged.connect(chosen)
        return choice

    def _question(self, source: Source, parcel: Parcel, index: int) -> QLayout:
        """A button for each thing that a heading could mean."""
        asked = parcel.columns[index]
        words = Clipped("strong")
        words.say(f"What is under {asked.heading}, such as {asked.example}?")
        words.setFixedWidth(270)
        answers = [
            button(parcel.meanings[meaning], partial(self._answer, source, parcel.columns, index, meaning))
            for meaning in asked.could_be
        ]
        return row(words, *answers, None)

    def _answer(self, source: Source, columns: tuple[Column, ...], index: int, meaning: str) -> None:
        meanings = [each.meaning for each in columns]
        meanings[index] = meaning
        self.remapped = (source, meanings)
        self.columns_changed.emit()

    def _columns(self, source: Source, parcel: Parcel) -> QLayout:
        grid = QGridLayout()
        choices: list[Choice] = []
        for index, each in enumerate(parcel.columns):
            heading = Clipped("small")
            heading.say(f"{each.heading or 'No heading'}: {each.example}")
            offered = parcel.meanings
            if each.meaning == UNDECIDED:
                offered = {UNDECIDED: "Pick one…"} | {key: offered[key] for key in each.could_be} | offered
            choice = Choice(f"Column {each.heading}", offered, each.meaning)
            choice.currentIndexChanged.connect(partial(self._remap, source, choices))
            choices.append(choice)
            grid.addLayout(column(heading, choice, gap=0), *divmod(index, COLUMNS_ACROSS))
        for place in range(COLUMNS_ACROSS):
            grid.setColumnStretch(place, 1)
        return grid

    def _remap(self, source: Source, choices: list[Choice], _: int) -> None:
        self.remapped = (source, [choice.key for choice in choices])
        self.columns_changed.emit()

    def _line(self, rules: Rules, place: int, entering: Enter, update: Combatant | None) -> QLayout:
        """With an `update`, it shows what the one who is already here will become."""
        model = entering.model
        name = Clipped("strong")
        name.say(f"{model.name} ×{entering.count}" if entering.count > 1 else model.name)
        name.setFixedWidth(170)
        about = Clipped("muted")
        about.say(_described(rules, update or model))
        line = row(name, about, grow=about)
        if update:
            box = check_box("Update", checked=True, hint=f"{update.name} is already here. Untick to add another")
            box.toggled.connect(lambda ticked: about.say(_described(rules, update if ticked else model)))
            box.setChecked(place not in self._were_doubled)
            self._updates[place] = box
            line.addWidget(box)
        return line

    def _questions(self, pack: Pack, place: int, arrival: Arrival, model: Combatant) -> QLayout:
        maxima = {spec.maximum for key, spec in pack.values.items() if key in arrival.unknown}
        editors = {key: FieldEditor(pack.values[key], pack) for key in arrival.unknown if key not in maxima}
        for key, editor in editors.items():
            editor.put(model.values.get(pack.values[key].maximum or key))
        self._asked[place] = editors
        return field_grid(editors, columns=4)
