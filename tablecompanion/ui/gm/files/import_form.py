"""The import form: it reads files, previews them, and asks where they will go."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QProgressBar, QWidget

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.campaigns import importing, merging
from tablecompanion.core.model.campaign_commands import Receive
from tablecompanion.core.model.commands import Command, Enter
from tablecompanion.core.model.imports import Parcel
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import PLAYERS, Combatant
from tablecompanion.models.fight import Fight
from tablecompanion.models.intake import Intake, Reading, Source
from tablecompanion.ui.controls.editors import Choice, check_box
from tablecompanion.ui.controls.file_dialogs import ask_for_files
from tablecompanion.ui.controls.form import Form
from tablecompanion.ui.controls.widgets import button, chain_tabs, label, row, scrolling
from tablecompanion.ui.gm.files.import_preview import ImportPreview

HERE, LIBRARY = "", "library"
"""Destinations. Any other is a game, for a new encounter."""
LIBRARY_OF = "library:"
"""With a game's id after it, the library of a game that is not open."""
FORMATS = (
    "Open, drop or paste spreadsheets, 5E stat blocks, Improved Initiative backups, Foundry 5E and Twodsix actors, "
    "or COMP/CON files"
)


def choose_files(parent: QWidget) -> list[Source]:
    from tablecompanion.exchange.reader import SUFFIXES  # A launch does not wait for the importers.

    patterns = " ".join(f"*{each}" for each in SUFFIXES)
    kinds = f"Rosters, 5E stat blocks, Improved Initiative backups, Foundry actors, COMP/CON, encounters ({patterns})"
    return [Path(name) for name in ask_for_files(parent, "Import", f"{kinds};;All files (*)")]


def _unsided(parcel: Parcel) -> bool:
    return bool(parcel.columns and parcel.arrivals) and not any(each.side or each.kind for each in parcel.arrivals)


def _assumed_side(pack: Pack, parcel: Parcel) -> str:
    """The one side of a roster that states none, which the GM can then change."""
    if not parcel.columns or any({"side", "kind"} & set(each.stated) for each in parcel.arrivals):
        return ""
    sides = {importing.side_of(pack, each) for each in parcel.arrivals}
    return sides.pop() if len(sides) == 1 else ""


class ImportForm(Form):
    keeps_work = False

    def __init__(self, fight: Fight, parent: QWidget, sources: Sequence[Source]) -> None:
        super().__init__(fight, parent, "Import", "Import")
        self.sources, self.reading = list(sources), Reading("", {}, ())
        self.meanings: dict[Source, Sequence[str]] = {}
        self.encodings: dict[Source, str] = {}
        self._intake: Intake | None = None
        self._into_is_settled = False
        """Once the GM has picked a destination, or been steered to the library, the form leaves it alone."""
        self._as_read = self.reading
        self._reading_now = False
        self._games = {pack.id: f"A new {pack.name} encounter" for pack in fight.session.packs()}
        here = {HERE: "This encounter", LIBRARY: "The library"} if fight.is_open else {}
        libraries = {LIBRARY_OF + pack.id: f"The {pack.name} library" for pack in fight.session.packs()}
        if fight.is_open:
            libraries.pop(LIBRARY_OF + fight.pack.id, None)
        self.into = Choice("Into", here | self._games | libraries)
        self.into.setMinimumWidth(240)
        self.party = check_box("Players' characters join the party", True, "They then come to each new encounter")
        self.skip = check_box("Leave out the rows that cannot be read")
        self.skip.toggled.connect(self._show_again)
        self.progress = QProgressBar()
        self.progress.setRange(0, 0)
        self.progress.setAccessibleName("Reading")
        self.progress.setFixedHeight(6)
        self.found = ImportPreview()
        self.found.columns_changed.connect(self._remap)
        self.found.side_changed.connect(self._show_again)
        self.found.encoding_changed.connect(self._decode_again)
        self.found.left_out.connect(self._leave_out)
        self.body.addWidget(label(FORMATS, "small", wrap=True))
        self.body.addLayout(row(label("Into", "muted"), self.into, self.party, self.skip, None, gap=10))
        self.body.addWidget(self.progress)
        self._area = scrolling(self.found)
        self._area.setMinimumSize(760, 400)
        self.body.addWidget(self._area, 1)
        self.buttons.insertWidget(0, button("Add more files…", lambda: self.take_more(choose_files(self))))
        self.into.currentIndexChanged.connect(self._redirect)
        self.finished.connect(self._stop)
        self._read([self._game(), *self._games])

    def _game(self) -> str:
        return self.fight.pack.id if self.into.key in (HERE, LIBRARY) else self.into.key.removeprefix(LIBRARY_OF)

    def _to_library(self) -> bool:
        return self.into.key == LIBRARY or self.into.key.startswith(LIBRARY_OF)

    def take_more(self, sources: Sequence[Source]) -> None:
        self.sources += [each for each in sources if each not in self.sources]
        self._read([self._game()])

    def _leave_out(self, source: Source) -> None:
        """That file may be all that kept the others from being read as another game's."""
        self.sources = [each for each in self.sources if each != source]
        self._read([self._game()] if self._into_is_settled or self.meanings else [self._game(), *self._games])

    def _redirect(self) -> None:
        self._into_is_settled = True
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
        self._intake = Intake(
            self.fight.session,
            self.sources,
            list(dict.fromkeys(games)),
            self.meanings,
            self,
            encodings=self.encodings,
            by_fit=not self.fight.is_open,
        )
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
        self._suggest_choices(reading)
        self._as_read = reading
        self.reading = replace(reading, parcels={source: self._amended(source) for source in reading.parcels})
        self.progress.hide()
        self.found.clear()
        for failure, source in zip_longest(reading.failures, reading.refused):
            self.found.add_problem(failure)
            if source and len(self.sources) > 1:
                self.found.add_way_out(source)
        for path in reading.undecoded:
            self.found.add_encoding(path, self.encodings.get(path, ""))
        sound = not reading.failures and not any(parcel.faults for parcel in self.reading.parcels.values())
        try:
            sound = self._list_parcels() and sound
        except Refusal as fault:
            sound = False
            self.found.add_problem(str(fault))
        self.ok.setEnabled(sound)
        chain_tabs(self)

    def _suggest_choices(self, reading: Reading) -> None:
        is_first = not self.reading.game
        parcels = reading.parcels.values()
        if reading.game != self._game() or (is_first and any(parcel.encounter for parcel in parcels)):
            self.into.offer_key(reading.game)
        if not self._into_is_settled and self._has_bestiary(reading):
            self._steer_to_library(reading.game)
        if is_first and any(map(_unsided, parcels)):
            self.party.setChecked(False)
        self.skip.setVisible(any(parcel.faults and parcel.arrivals for parcel in parcels))

    def _has_bestiary(self, reading: Reading) -> bool:
        pack = self.fight.session.rules_of(reading.game).pack
        return any(importing.is_bestiary(pack, parcel) for parcel in reading.parcels.values())

    def _steer_to_library(self, game: str) -> None:
        self._into_is_settled = True
        is_open = self.fight.is_open and game == self.fight.pack.id
        self.into.offer_key(LIBRARY if is_open else LIBRARY_OF + game)

    def _amended(self, source: Source) -> Parcel:
        parcel, pack = self._as_read.parcels[source], self.fight.session.rules_of(self._as_read.game).pack
        if self.skip.isChecked() and parcel.arrivals:
            parcel = replace(
                parcel, faults=(), remarks=(*(f"Left out: {each}" for each in parcel.faults), *parcel.remarks)
            )
        if (side := self.found.sides.get(source)) and _assumed_side(pack, parcel):
            arrivals = tuple(merging.on_side(pack, each, side) for each in parcel.arrivals)
            parcel = replace(parcel, arrivals=arrivals, remarks=(*parcel.remarks, f"You put them with the {side}"))
        return parcel

    def _list_parcels(self) -> bool:
        """Returns whether there is room for them."""
        rules = self.fight.session.rules_of(self.reading.game)
        models = {source: merging.models_in(rules.pack, parcel) for source, parcel in self.reading.parcels.items()}
        everyone = [each for some in models.values() for each in some]
        here = (*self.fight.encounter.combatants, *self.fight.encounter.reserves) if self.into.key == HERE else ()
        twins = merging.twins(everyone, here)
        self.party.setVisible(not self._to_library() and any(each.model.side == PLAYERS for each in everyone))
        if self._to_library() and self._has_bestiary(self.reading):
            self.found.add_advice("This looks like a bestiary. Once it is in the library, Add finds each by name")
        has_room = self._to_library() or self._check_room(everyone, here)
        first_place = 0
        for source, parcel in self.reading.parcels.items():
            side = _assumed_side(rules.pack, self._as_read.parcels[source])
            self.found.add_file(source, parcel, side, self.encodings.get(source, parcel.encoding))
            if parcel.faults and not parcel.arrivals and len(self.sources) > 1:
                self.found.add_way_out(source)
            self.found.add_combatants(rules, parcel, models[source], twins, first_place)
            first_place += len(models[source])
        return has_room

    def _check_room(self, everyone: list[Enter], here: Sequence[Combatant]) -> bool:
        try:
            importing.need_room_for(everyone, here)
        except Refusal as fault:
            self.found.add_problem(str(fault))
            return False
        return True

    def _decode_again(self) -> None:
        source, encoding = self.found.decoded
        self.encodings[source] = encoding
        self._read([self._game()])

    def _remap(self) -> None:
        if self._game() == self.reading.game:
            source, meanings = self.found.remapped
            self.meanings[source] = meanings
            self._read([self._game()])

    def command(self) -> Command:
        pack = self.fight.session.rules_of(self.reading.game).pack
        parcels = []
        first_place = 0
        for parcel in self.reading.parcels.values():
            parcels.append(self.found.with_answers(pack, parcel, first_place))
            first_place += len(merging.models_in(pack, parcel))
        return Receive(
            tuple(parcels),
            game="" if self.into.key in (HERE, LIBRARY) else self._game(),
            to_library=self._to_library(),
            join_party=self.party.isChecked(),
            doubled=self.found.doubled,
        )
