"""Draws a panel that the game describes as data. Its widgets stay in place while only their contents change."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from tablecompanion.core.model.commands import Do, Edit, EditScene
from tablecompanion.core.model.events import Event
from tablecompanion.core.model.fields import for_scene
from tablecompanion.core.model.panels import Cell, Control, Grid, Happenings, Meter, Press, Strip, Words
from tablecompanion.language.narration import words
from tablecompanion.models.fight import Fight
from tablecompanion.ui.controls.field_editors import FieldEditor
from tablecompanion.ui.controls.rich_text import lines, span
from tablecompanion.ui.controls.widgets import (
    button,
    caption,
    chain_tabs,
    column,
    empty,
    frame,
    holder,
    label,
    row,
    scrolling,
    tip,
)
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, SMALL, ink, theme


class MeterBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.meter = Meter("", ())
        self.setMinimumSize(150, 30)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.text(painter, QRectF(0, 0, self.width(), 17), self.meter.text, BODY - 1, theme().text)
            paint.box(painter, QRectF(0, 19, self.width(), 8), 3, theme().line)
            x = 0.0
            for share, colour in self.meter.parts:
                paint.box(painter, QRectF(x, 19, max(2, share * self.width() - 1), 8), 3, ink(colour))
                x += share * self.width()


def _worded(part: Grid | Strip | Happenings) -> Grid | Strip:
    if not isinstance(part, Happenings):
        return part
    by_subject: dict[str, list[Event]] = {}
    for event in part.events:
        by_subject.setdefault(event.who, []).append(event)
    rows = tuple(
        (
            Words(who, colour="red" if any(each.kind == "defeated" for each in events) else None, strong=True),
            Words("; ".join(words(each).removeprefix(who).lstrip(": ") for each in events), wraps=True),
        )
        for who, events in by_subject.items()
    )
    return Grid((part.heading,), rows or ((Words("Nothing changes"),),))


def _rows(part: Grid | Strip) -> tuple[tuple[Cell, ...], ...]:
    return part.rows if isinstance(part, Grid) else (part.cells,)


def _stretches(cell: Cell) -> bool:
    return isinstance(cell, Meter) or (isinstance(cell, Words) and cell.wraps)


def _row_shape(cells: tuple[Cell, ...]) -> list[object]:
    return [cell if isinstance(cell, Control) else type(cell) for cell in cells]


def _shape(panel: list[Grid | Strip]) -> object:
    """While this stays the same, the panel's widgets can be kept."""
    cells = [[_row_shape(each) for each in _rows(part)] for part in panel]
    return cells, [part.headings for part in panel if isinstance(part, Grid)]


class GamePanel(QFrame):
    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight, self.name = fight, ""
        self._shape: object = None
        self._cells: list[Cell] = []
        self._widgets: list[QWidget] = []
        self.parts = column(gap=14)
        self.page = holder(self.parts)
        frame(self, column(scrolling(self.page)), 12, 10)
        fight.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self.fight.is_open or self.name not in self.fight.rules.panels:
            return
        panel = [_worded(part) for part in self.fight.panel(self.name)]
        self._cells = [cell for part in panel for cells in _rows(part) for cell in cells if cell]
        if (shape := (self.name, _shape(panel))) != self._shape:
            self._shape, self._widgets = shape, []
            empty(self.parts)
            for part in panel:
                self.parts.addLayout(self._grid(part) if isinstance(part, Grid) else self._strip(part))
            self.parts.addStretch(1)
            chain_tabs(self.page)
        for cell, widget in zip(self._cells, self._widgets, strict=True):
            self._fill(cell, widget)

    def _strip(self, strip: Strip) -> QLayout:
        parts: list[QWidget | None] = []
        for cell in strip.cells:
            widget = self._make(cell) if cell else None
            if isinstance(widget, FieldEditor) and widget.field.type != "flag":
                parts.append(label(widget.field.name, "muted"))
                widget.setMinimumWidth(170 if widget.field.type == "choice" else 0)
            parts.append(widget)
        if None not in parts:
            parts.append(None)
        return row(*parts)

    def _grid(self, grid: Grid) -> QLayout:
        layout = QGridLayout()
        layout.setHorizontalSpacing(10)
        layout.setVerticalSpacing(6)
        for place, heading in enumerate(grid.headings):
            layout.addWidget(label(heading.upper(), "heading"), 0, place)
        charted = [place for cells in grid.rows for place, cell in enumerate(cells) if _stretches(cell)]
        past_the_last = max(len(cells) for cells in (grid.headings, *grid.rows))
        layout.setColumnStretch(charted[0] if charted else past_the_last, 1)
        for line, cells in enumerate(grid.rows, 1):
            for place, cell in enumerate(cells):
                if cell:
                    widget = self._make(cell)
                    layout.addWidget(widget, line, place)
                    if isinstance(widget, FieldEditor):
                        widget.fit_cell()
        return layout

    def _make(self, cell: Words | Control | Meter | Press) -> QWidget:
        at = len(self._widgets)
        widget: QWidget
        if isinstance(cell, Control):
            spec = self.fight.pack.values[cell.value]
            widget = editor = FieldEditor(spec if cell.who else for_scene(spec), self.fight.pack)
            editor.changed.connect(partial(self._edit, cell, editor))
        elif isinstance(cell, Press):
            widget = button(cell.text, partial(self._press, at), "main" if cell.main else "small")
        elif isinstance(cell, Meter):
            widget = MeterBar()
        else:
            widget = text = QLabel()
            text.setWordWrap(cell.wraps)
            text.setTextFormat(Qt.TextFormat.RichText)
        self._widgets.append(widget)
        return widget

    def _fill(self, cell: Cell, widget: QWidget) -> None:
        t = theme()
        if isinstance(cell, Control) and isinstance(widget, FieldEditor):
            sheet = self.fight.sheet(cell.who)
            values = sheet.own() if sheet else self.fight.encounter.values
            widget.put(values.get(cell.value, widget.field.default))
            widget.control.setAccessibleName(f"{widget.field.name} of {self.fight.named((cell.who,))}")
        elif isinstance(cell, Press) and isinstance(widget, QPushButton):
            widget.setText(caption(cell.text))
            widget.setAccessibleName(cell.text)
            widget.setToolTip(tip(cell.hint))
        elif isinstance(cell, Meter) and isinstance(widget, MeterBar):
            widget.meter = cell
            widget.setAccessibleName(cell.text)
            widget.update()
        elif isinstance(cell, Words) and isinstance(widget, QLabel):
            main = span(cell.text, t.inks[cell.colour] if cell.colour else t.text, BODY, cell.strong)
            widget.setText(lines(main, span(cell.aside, t.muted, SMALL)))

    def _edit(self, cell: Control, editor: FieldEditor) -> None:
        values = {cell.value: editor.get()}
        self.fight.send(Edit((cell.who,), values) if cell.who else EditScene(values=values))

    def _press(self, at: int) -> None:
        match self._cells[at]:
            case Press(command=Do() as deed):
                self.fight.take_action(deed.who[0], deed.action, deed.target)
            case Press(command=command):
                self.fight.send(command)
