"""The bottom strip: a command line, and beside it the preview, refusal, reminder or offer of the moment."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from tablecompanion.core.derived.inference import left_behind, revealed_by
from tablecompanion.core.model.commands import Amend, Remove, Shift, ShowStatistics
from tablecompanion.core.model.state import Combatant
from tablecompanion.language import narration
from tablecompanion.models.fight import Fight
from tablecompanion.session import Reply
from tablecompanion.ui.controls.editors import TextField
from tablecompanion.ui.controls.keys import with_own_keys
from tablecompanion.ui.controls.offers import Offer, Offers
from tablecompanion.ui.controls.widgets import Clipped, frame, label, row, set_look, shortened
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.drawing.theme import BODY, theme
from tablecompanion.ui.gm.forms.end_choices import quick_ends

SUGGESTED = 12
MOST_LINES = 20


class CommandLine(TextField):
    """Tab takes the completion and then cycles through the others; Up and Down walk the history."""

    left = Signal()
    wants_words = True

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self.history: list[str] = []
        self.completions: list[str] = []
        self._back, self._draft = 0, ""
        self.setAccessibleName("Command")
        self.setProperty("look", "bare")
        self.setPlaceholderText(with_own_keys("Type a command, or help (Ctrl+K)"))
        self.textEdited.connect(self._complete)
        self.returnPressed.connect(self._run)

    def _complete(self) -> None:
        self.completions = self.fight.session.complete(self.text()) if self.text().strip() else []
        self.update()

    def _run(self) -> None:
        if not (line := self.text().strip()):
            return
        self.history = [*(each for each in self.history if each != line), line]
        self._back, self.completions = 0, []
        self.clear()
        if not self.fight.send(line).ok:
            # The line stays for mending, and must not replace its own refusal with a preview.
            self.blockSignals(True)
            self.setText(line)
            self.blockSignals(False)

    def _take_completion(self) -> None:
        options, now = self.completions, self.text()
        if len(options) == 1:
            self.setText(options[0] + ("" if options[0].endswith("=") else " "))
            self._complete()
        else:
            self.setText(options[(options.index(now) + 1) % len(options)] if now in options else options[0])

    def event(self, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab and self.completions:
            self._take_completion()
            return True
        return super().event(event)

    def _walk_history(self, steps_back: int) -> None:
        if not self._back:
            self._draft = self.text()
        self._back = max(0, min(len(self.history), self._back + steps_back))
        self.completions = []
        self.setText(self.history[-self._back] if self._back else self._draft)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Up:
            self._walk_history(1)
        elif event.key() == Qt.Key.Key_Down:
            self._walk_history(-1)
        elif event.key() == Qt.Key.Key_Escape:
            self.completions = []
            self.clear()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        now = self.text()
        first = self.completions[0] if self.completions else ""
        if self.hasFocus() and self.cursorPosition() == len(now) and first.lower().startswith(now.lower()):
            rect = QRectF(self.rect()).adjusted(self.cursorRect().center().x() + 1, 0, 0, 0)
            with QPainter(self) as painter:
                paint.text(painter, rect, first[len(now) :], BODY, theme().muted)


class CommandBar(QFrame):
    long_answer = Signal(object)

    def __init__(self, fight: Fight) -> None:
        super().__init__()
        self.fight = fight
        self._warning = ""
        self.line = CommandLine(fight)
        self.line.setFixedWidth(330)
        self.line.textChanged.connect(self._preview)
        self.message = Clipped("preview", lines=2)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.offers = Offers("preview")
        frame(self, row(label("›", "preview"), self.line, self.message, self.offers, grow=self.message), down=2)
        self.setFixedHeight(42)
        self.line.textEdited.connect(self._preview)
        fight.replied.connect(self._show_reply)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.line.setFocus()

    def say(self, words: str, look: str = "preview", ground: str = "panel") -> None:
        self.offers.present(())
        self.message.say(words)
        set_look(self.message, look)
        set_look(self, ground)

    def warn_first(self, words: str) -> None:
        """In front of what the step itself has to say."""
        self._warning = words

    def show_preview(self, reply: Reply) -> None:
        self.say(" · ".join(reply.says), "preview" if reply.ok else "error")

    def _preview(self) -> None:
        text = self.line.text()
        reply = self.fight.session.preview(text) if text.strip() else Reply(True, ())
        words = [each.split()[-1] for each in self.line.completions[:SUGGESTED] if each != text]
        if reply.ok or reply.override:
            self.show_preview(reply)
        elif words:
            self.say(f"Tab: {' · '.join(words)}", "muted")
        else:
            from tablecompanion.language.verbs import usage_of  # A launch does not wait for it.

            self.say(" · ".join(filter(None, (*reply.says, usage_of(text)))), "muted")

    def _show_reply(self, reply: Reply) -> None:
        if reply.ok:
            self._show_result(reply)
            self._offer_next_step(reply)
            return
        self.say(reply.says[0], "strong", "alarm")
        if reply.override:
            self.offers.present([Offer("Do it anyway", partial(self._insist, reply))])

    def _show_result(self, reply: Reply) -> None:
        notices = [narration.words(event) for event in reply.events if event.kind in narration.NOTICES]
        if self._warning:
            notices.insert(0, self._warning)
            self._warning = ""
        if not reply.events and len(reply.says) > 1 and not reply.odds:
            self.say("")
            self.long_answer.emit(reply.says)
        elif notices:
            self.say(" · ".join(notices), "strong", "asking")
        elif len(reply.events) > MOST_LINES:
            self.say(f"{reply.says[0]} · {len(reply.says) - 1} more lines are in the log", "muted")
        else:
            self.say(" · ".join(reply.says), "muted")

    def _offer_next_step(self, reply: Reply) -> None:
        if not self.fight.is_open:
            return
        if any(event.kind == "finished" for event in reply.events):
            self._offer_to_leave()
        elif scanned := self._scanned(reply):
            showing = partial(self.fight.send, ShowStatistics(scanned.id))
            self.offers.present([Offer(f"Show the players {scanned.name}'s statistics", showing)])
        elif self.fight.pack.pending_markers:
            self._offer_activation(reply)
        else:
            self._offer_ends(reply)

    def _scanned(self, reply: Reply) -> Combatant | None:
        return revealed_by(self.fight.pack, self.fight.encounter, reply.events)

    def _insist(self, reply: Reply) -> None:
        if reply.override:
            self.line.clear()
            self.fight.send(reply.override)

    def _offer_to_leave(self) -> None:
        if enemies := left_behind(self.fight.pack, self.fight.encounter):
            hint = "Take them off the board, so that time passes for the party alone. Reset brings them back"
            self.offers.present([Offer("Leave the enemies behind", partial(self.fight.send, Remove(enemies)), hint)])

    def _offer_activation(self, reply: Reply) -> None:
        given = [event.reversal for event in reply.events if event.kind == "pending" and event.reversal]
        if given and len(given) == len(reply.events):
            moved = Shift(tuple(each.who for each in given), given[0].gained[0].condition, to_pending=False, count=1)
            self.offers.present([Offer("Make it active now", partial(self.fight.send, moved))])

    def _offer_ends(self, reply: Reply) -> None:
        """A chip that the GM gave, and that has no end of its own, offers the usual ones."""
        reversals = [event.reversal for event in reply.events if event.kind == "gained" and event.reversal]
        given = [(each.who, mark) for each in reversals for mark in each.gained if mark.end.kind == "cleared"]
        if not given or reply.events[0].kind not in ("gained", "forced"):
            return
        _, first_mark = given[0]
        condition = first_mark.condition
        marks = tuple(mark.id for _, mark in given)
        who = tuple(dict.fromkeys(bearer for bearer, mark in given if mark.condition == condition))
        sheet = self.fight.sheet(who[0])
        if sheet is None or condition not in sheet.held:
            return
        ends = [
            Offer(
                words,
                partial(self.fight.send, Amend(who, condition, marks, end)),
                hint=words,
                shown=shortened(words, 26),
            )
            for words, end in quick_ends(self.fight, who).items()
        ]
        self.offers.present(ends, f"{sheet.held[condition].spec.name[:24]} ends after")
