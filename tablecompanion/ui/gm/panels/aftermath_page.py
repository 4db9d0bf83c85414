"""In the board's place once a scene has ended: its summary, one rest for the whole party, and the next encounter."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame

from tablecompanion.core.model import commands
from tablecompanion.core.model.campaign_commands import MoveOn
from tablecompanion.core.model.commands import Do
from tablecompanion.core.views.aftermath import Rester, resters, summary_of
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import Choice, check_box
from tablecompanion.ui.controls.field_editors import FieldEditor, facts_of
from tablecompanion.ui.controls.widgets import (
    Clipped,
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
    set_look,
    shortened,
)
from tablecompanion.ui.gm.files.exports import export


class _PartyRow(QFrame):
    def __init__(self, fight: Fight, rester: Rester, rest: str, joins: bool) -> None:
        super().__init__()
        self.fight, self.who, self.rest = fight, rester.who, rest
        self.joins = check_box(shortened(rester.name, 24), joins and not rester.barred, "Untick to leave this one out")
        self.joins.setEnabled(bool(rest) and not rester.barred)
        self.editors = {key: FieldEditor(field, fight.pack) for key, field in rester.options.items()}
        standing, self.forecast = Clipped(), label(rester.barred, "small", wrap=True)
        standing.say(rester.standing)
        self.joins.setFixedWidth(150)
        options = row(gap=5)
        for editor in self.editors.values():
            if editor.field.type != "flag":
                options.addWidget(label(editor.field.name, "muted"))
            editor.control.setAccessibleName(f"{rester.name}: {editor.field.name}")
            options.addWidget(editor)
            options.addSpacing(6)
            editor.changed.connect(self._foresee)
        options.addStretch(1)
        body = column(standing, gap=2)
        if rester.wear:
            body.addWidget(label(rester.wear, "small", wrap=True))
        if self.editors:
            body.addLayout(options)
        body.addWidget(self.forecast)
        frame(self, row(column(self.joins, None), body, grow=body), across=8, down=5)
        self.setProperty("look", "row")
        self.joins.toggled.connect(self._foresee)
        self.forecast.setVisible(bool(rester.barred))
        self._foresee()

    def command(self) -> Do | None:
        return Do((self.who,), self.rest, options=facts_of(self.editors)) if self.joins.isChecked() else None

    def _foresee(self) -> None:
        if not self.joins.isEnabled():
            return
        command, words, ok = self.command(), "", True
        if command:
            before, reply = self.fight.named((self.who,)), self.fight.session.preview(command)
            said = reply.says[1:] if reply.ok else reply.says
            words, ok = " · ".join(each.removeprefix(before).lstrip(": ") for each in said), reply.ok
            words = words if ok else reply.says[0]
        self.forecast.setText(words)
        self.forecast.setVisible(bool(words))
        set_look(self.forecast, "forecast" if ok else "error")


class AftermathPage(QFrame):
    closed = Signal()

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.rows: list[_PartyRow] = []
        self._rest, self._rested = "", False
        self._shown: object = None
        self.headline, self.summary = Clipped("title"), label(look="muted", wrap=True)
        self.rests, self._rest_row, self.about = QButtonGroup(self), row(gap=4), label(look="small", wrap=True)
        self.party = column(gap=4)
        self.take = button("", self._take, "main")
        self.next = Choice("Next encounter")
        self.next.setMinimumWidth(200)
        back = button("Back to the board", self.closed.emit, "link")
        self.page = holder(column(self.party, None))
        area = scrolling(self.page)
        self.open = button("Open it", self._move_on, hint="The party comes along")
        onward = (label("Next", "muted"), self.next, self.open)
        layout = column(
            row(
                self.headline,
                button("Export the summary…", partial(export, fight, self, "summary"), "link"),
                back,
                grow=self.headline,
            ),
            self.summary,
            row(label("THE PARTY", "heading"), self._rest_row, self.about, gap=8, grow=self.about),
            area,
            row(self.take, None, *onward),
            grow=area,
        )
        frame(self, layout, 12, 10)
        fight.changed.connect(self.refresh)

    def begin(self) -> None:
        empty(self._rest_row)
        for old in self.rests.buttons():
            self.rests.removeButton(old)
        pack = self.fight.pack
        self._rest, self._rested, self._shown = next(iter(pack.rests), ""), False, None
        for key in pack.rests:
            made = button(pack.actions[key].name, partial(self._choose, key), "small")
            made.setCheckable(True)
            made.setChecked(key == self._rest)
            self.rests.addButton(made)
            self._rest_row.addWidget(made)
        self.refresh()

    def _choose(self, rest: str) -> None:
        self._rest = rest
        self.refresh()

    def refresh(self) -> None:
        fight = self.fight
        if self.isHidden() or not fight.is_open or self._rest not in ("", *fight.pack.actions):
            return
        summary, action = summary_of(fight.rules, fight.encounter), fight.pack.actions.get(self._rest)
        self.headline.say(summary.headline)
        self.summary.setText("\n".join(summary.lines))
        self.about.setText(action.text if action else "")
        self.open.setText("Open it" if action is None or self._rested else "Open it without a rest")
        self.open.setAccessibleName(self.open.text())
        self.take.setVisible(action is not None)
        self.take.setText(caption(f"{action.name} for all who are ticked") if action else "")
        self.take.setAccessibleName(self.take.text())
        others = fight.session.history.campaign.encounters.values()
        ahead = {each.id: each.title for each in others if each.game == fight.pack.id and not each.finished}
        self.next.offer(ahead | {"": "A new encounter"}, self.next.key if self._shown else next(iter(ahead), ""))
        party = resters(fight.rules, fight.encounter, self._rest)
        if (party, self._rest) != self._shown:
            self._shown = party, self._rest
            left_out = {each.who for each in self.rows if each.joins.isEnabled() and not each.joins.isChecked()}
            empty(self.party)
            self.rows = [
                _PartyRow(fight, each, self._rest, bool(action) and each.who not in left_out) for each in party
            ]
            for each in self.rows:
                self.party.addWidget(each)
            chain_tabs(self.page)

    def _take(self) -> None:
        if deeds := tuple(filter(None, (each.command() for each in self.rows))):
            name = f"{self.fight.pack.actions[self._rest].name} for the party"
            self._rested |= self.fight.send(commands.Batch(deeds, name=name)).ok
            self.refresh()
        else:
            self.fight.replied.emit(Reply(False, ("Tick whoever takes it first",)))

    def _move_on(self) -> None:
        self.fight.send(MoveOn(self.next.key))
