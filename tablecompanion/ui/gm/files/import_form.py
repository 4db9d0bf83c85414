"""The preview of an import: what was found, what was assumed, and where it will go."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFileDialog, QGridLayout, QLayout, QProgressBar, QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import counted
from tablecompanion.core.campaigns import merging
from tablecompanion.core.model.campaign_commands import Receive
from tablecompanion.core.model.commands import Command, Enter
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.state import ENEMIES, PLAYERS, Combatant
from tablecompanion.core.views.cards import bars_of, on_card, stat_of
from tablecompanion.models.fight import Fight
from tablecompanion.models.intake import Intake, Reading, Source
from tablecompanion.ui.controls.editors import Choice, check_box
from tablecompanion.ui.controls.field_editors import FieldEditor, field_grid
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import Clipped, button, chain_tabs, column, empty, holder, label, row, scrolling

HERE, LIBRARY = "", "library"
"""Destinations. Any other is a game, for a new encounter."""
MOST_SHOWN = 40


def choose_files(parent: QWidget) -> list[Source]:
    from tablecompanion.exchange.reader import SUFFIXES  # A launch does not wait for the importers.

    kinds = f"Characters, encounters and rosters ({' '.join(f'*{each}' for each in SUFFIXES)});;All files (*)"
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, "Import", "", kinds)[0]]


def _unsided(parcel: Parcel) -> bool:
    return bool(parcel.columns and parcel.arrivals) and not any(each.side or each.kind for each in parcel.arrivals)


class ImportForm(Form):
    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget, sources: Sequence[Source]) -> None:
        super().__init__(fight, parent, "Import", "Import")
        self.sources, self.reading = list(sources), Reading("", {}, ())
        self.meanings: dict[Source, Sequence[str]] = {}
        self._intake: Intake | None = None
        self._as_read = self.reading
        self._sides: dict[Source, str] = {}
        self._updates: dict[int, QCheckBox] = {}
        self._reading_now = False
        self._asked: dict[int, dict[str, FieldEditor]] = {}
        self._games = {pack.id: f"A new {pack.name} encounter" for pack in fight.session.packs()}
        here = {HERE: "This encounter", LIBRARY: "The library"} if fight.is_open else {}
        self.into = Choice("Into", here | self._games)
        self.into.setMinimumWidth(240)
        self.party = check_box("Players' characters join the party", True, "They then come to each new encounter")
        self.skip = check_box("Leave out the rows that cannot be read")
        self.skip.toggled.connect(self._show_again)
        self.progress = QProgressBar()
        self.progress.setRange(0, 0)
        self.progress.setAccessibleName("Reading")
        self.progress.setFixedHeight(6)
        self.found = column(gap=4)
        self.body.addLayout(row(label("Into", "muted"), self.into, self.party, self.skip, None, gap=10))
        self.body.addWidget(self.progress)
        self._area = area = scrolling(holder(self.found))
        area.setMinimumSize(760, 400)
        self.body.addWidget(area, 1)
        self.buttons.insertWidget(0, button("Add more files…", lambda: self.take_more(choose_files(self))))
        self.into.currentIndexChanged.connect(self._redirect)
        self.finished.connect(self._stop)
        self._read([self._game(), *self._games])

    def _game(self) -> str:
        return self.fight.pack.id if self.into.key in (HERE, LIBRARY) else self.into.key

    def take_more(self, sources: Sequence[Source]) -> None:
        self.sources += [each for each in sources if each not in self.sources]
        self._read([self._game()])

    def _redirect(self) -> None:
        if self._game() != self.reading.game:
            self.meanings = {}
        self._read([self._game()])

    def _stop(self) -> None:
        if self._intake:
            self._intake.wait()

    def _read(self, games: list[str]) -> None:
        self._stop()
        self.ok.setEnabled(False)
        self._reading_now = True
        # What is on show may be another game's columns.
        self._area.setEnabled(games[0] == self.reading.game)
        self.progress.show()
        self._intake = Intake(self.fight.session, self.sources, list(dict.fromkeys(games)), self.meanings, self)
        self._intake.done.connect(self._finish_reading)
        self._intake.start()

    def _finish_reading(self, reading: Reading) -> None:
        if self.sender() is self._intake:  # Otherwise a newer reading has replaced it.
            self._reading_now = False
            self._area.setEnabled(True)
            self._show(reading)

    def _show_again(self) -> None:
        if not self._reading_now:
            self._show(self._as_read)

    def _show(self, reading: Reading) -> None:
        if reading.game != self._game() or (
            not self.reading.game and any(p.encounter for p in reading.parcels.values())
        ):
            self.into.offer_key(reading.game)
        unsided = [source for source, parcel in reading.parcels.items() if _unsided(parcel)]
        if unsided and not self.reading.game:
            self.party.setChecked(False)
        self.skip.setVisible(any(each.faults and each.arrivals for each in reading.parcels.values()))
        unticked = [index for index, box in self._updates.items() if not box.isChecked()]
        self._as_read, self._updates, self._asked = reading, {}, {}
        self.reading = reading = replace(reading, parcels={source: self._amended(source) for source in reading.parcels})
        self.progress.hide()
        empty(self.found)
        problems = list(reading.failures)
        for failure in problems:
            self.found.addWidget(label(failure, "error", wrap=True))
        try:
            self._list_parcels()
        except Refusal as fault:
            problems.append(str(fault))
            self.found.addWidget(label(str(fault), "error", wrap=True))
        for index in self._updates.keys() & unticked:
            self._updates[index].setChecked(False)
        self.found.addStretch(1)
        self.ok.setEnabled(not problems and not any(each.faults for each in reading.parcels.values()))
        chain_tabs(self)

    def _amended(self, source: Source) -> Parcel:
        parcel, pack = self._as_read.parcels[source], self.fight.session.rules_of(self._as_read.game).pack
        if self.skip.isChecked() and parcel.arrivals:
            parcel = replace(
                parcel, faults=(), remarks=(*(f"Left out: {each}" for each in parcel.faults), *parcel.remarks)
            )
        if (side := self._sides.get(source)) and _unsided(parcel):
            parcel = replace(parcel, arrivals=tuple(merging.on_side(pack, a, side) for a in parcel.arrivals))
        return parcel

    def _side_choice(self, source: Source) -> QLayout:
        choice = Choice("Side", {PLAYERS: "Players", ENEMIES: "Enemies"}, self._sides.get(source, ""))
        choice.setMinimumWidth(110)

        def chosen() -> None:
            self._sides[source] = choice.key
            self._show_again()

        choice.currentIndexChanged.connect(chosen)
        return row(label("They are", "muted"), choice, None)

    def _list_parcels(self) -> None:
        pack = self.fight.session.rules_of(self.reading.game).pack
        models = {source: merging.models_in(pack, parcel) for source, parcel in self.reading.parcels.items()}
        everyone = [each for some in models.values() for each in some]
        here = (*self.fight.encounter.combatants, *self.fight.encounter.reserves) if self.into.key == HERE else ()
        twins = merging.twins(everyone, here)
        self.party.setVisible(self.into.key != LIBRARY and any(each.model.side == PLAYERS for each in everyone))
        first = 0
        for source, parcel in self.reading.parcels.items():
            self.found.addWidget(label(f"{parcel.source}: {parcel.description}", "strong", wrap=True))
            for words, look in ((parcel.faults, "error"), (parcel.remarks, "preview")):
                if words:
                    more = [f"and {len(words) - 8} more"] * (len(words) > 8)
                    self.found.addWidget(label("\n".join((*words[:8], *more)), look, wrap=True))
            if parcel.columns:
                self.found.addLayout(self._columns(source, parcel))
            if _unsided(self._as_read.parcels[source]):
                self.found.addLayout(self._side_choice(source))
            for index, entering in enumerate(models[source][:MOST_SHOWN]):
                twin = twins[first + index]
                update = twin and merging.update_of(pack, twin, entering.model, parcel, index)
                self.found.addLayout(self._line(first + index, entering, update))
                if parcel.arrivals and parcel.arrivals[index].unknown:
                    self.found.addLayout(self._questions(first + index, parcel.arrivals[index], twin or entering.model))
            unseen = (max(0, len(models[source]) - MOST_SHOWN), "more"), (len(parcel.shelved), "for the library")
            for count, what in unseen:
                if count:
                    self.found.addWidget(label(f"{counted(count, 'combatant')} {what}", "muted"))
            self.found.addSpacing(10)
            first += len(models[source])

    def _columns(self, source: Source, parcel: Parcel) -> QLayout:
        grid, choices = QGridLayout(), []
        for index, each in enumerate(parcel.columns):
            heading = Clipped("small")
            heading.say(f"{each.heading or 'No heading'}: {each.example}")
            choices.append(Choice(f"Column {each.heading}", parcel.meanings, each.meaning))
            grid.addLayout(column(heading, choices[-1], gap=0), *divmod(index, 5))
        for place in range(5):
            grid.setColumnStretch(place, 1)
        for choice in choices:
            choice.currentIndexChanged.connect(partial(self._remap, source, choices))
        return grid

    def _remap(self, source: Source, choices: list[Choice], _: int) -> None:
        if self._game() == self.reading.game:
            self.meanings[source] = [choice.key for choice in choices]
            self._read([self._game()])

    def _line(self, index: int, entering: Enter, update: Combatant | None) -> QLayout:
        """With an `update`, it shows what the one who is already here will become."""
        model, name, about = entering.model, Clipped("strong"), Clipped("muted")
        name.say(f"{model.name} ×{entering.count}" if entering.count > 1 else model.name)
        name.setFixedWidth(170)
        about.say(self._described(update or model))
        line = row(name, about, grow=about)
        if update:
            box = check_box("Update", True, f"{update.name} is already here. Untick to add another")
            box.toggled.connect(lambda ticked: about.say(self._described(update if ticked else model)))
            self._updates[index] = box
            line.addWidget(box)
        return line

    def _described(self, combatant: Combatant) -> str:
        sheet = self.fight.session.rules_of(self.reading.game).sheet(combatant)
        stats = (stat_of(sheet, key) for key in sheet.pack.defences if on_card(sheet, key))
        parts = (
            combatant.side,
            "a reinforcement" if combatant.arrives else "",
            "secret" if combatant.secret else "",
            combatant.alias and f"known as {combatant.alias}",
            *(f"{bar.name} {bar.now}/{bar.limit}" for bar in bars_of(sheet)),
            *(f"{stat.short} {stat.shown}" for stat in stats if stat.numeric),
            *(held.spec.name for held in sheet.held.values() if held.marks and not held.spec.hidden),
            *(each.name for each in combatant.attacks),
        )
        return " · ".join(filter(None, parts))

    def _questions(self, index: int, arrival: Arrival, model: Combatant) -> QLayout:
        pack = self.fight.session.rules_of(self.reading.game).pack
        maxima = {spec.maximum for key, spec in pack.values.items() if key in arrival.unknown}
        self._asked[index] = {key: FieldEditor(pack.values[key], pack) for key in arrival.unknown if key not in maxima}
        for key, editor in self._asked[index].items():
            editor.put(model.values.get(pack.values[key].maximum or key))
        return field_grid(self._asked[index], 4)

    def command(self) -> Command:
        pack, parcels, first = self.fight.session.rules_of(self.reading.game).pack, [], 0
        for parcel in self.reading.parcels.values():
            arrivals = list(parcel.arrivals)
            for index, arrival in enumerate(arrivals):
                told = {key: editor.get() for key, editor in self._asked.get(first + index, {}).items()}
                arrivals[index] = merging.with_answers(pack, arrival, told)
            parcels.append(replace(parcel, arrivals=tuple(arrivals)))
            first += len(merging.models_in(pack, parcel))
        doubled = frozenset(index for index, box in self._updates.items() if not box.isChecked())
        game = self.into.key if self.into.key in self._games else ""
        return Receive(tuple(parcels), game, self.into.key == LIBRARY, self.party.isChecked(), doubled)
