"""Working the real window as a GM does: by pointer and keys."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from tablecompanion.cli import open_room
from tablecompanion.storage.settings import Settings
from tablecompanion.ui.gm.forms.add_form import AddForm
from tablecompanion.ui.gm.window import GmWindow
from tests.table import Table

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Gm(Table):
    def __init__(self, session):
        self.window = GmWindow(session, Settings(), open_room)
        self.window.resize(1366, 768)
        self.window.show()
        self.activate(self.window)
        # A menu closes on a click where the pointer was as it opened, which an earlier test may have left anywhere.
        QTest.mouseMove(self.window.windowHandle(), QPoint(1, 1))

    @property
    def session(self):
        return self.window.fight.session

    @property
    def view(self):
        return self.window.workspace.view

    @property
    def message(self):
        return self.window.workspace.commands.message.text()

    @property
    def form(self):
        (dialog,) = (each for each in self.window.findChildren(QDialog) if each.isVisible())
        return dialog

    def activate(self, window):
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)

    def settle(self):
        for _ in range(2):
            QApplication.processEvents()

    def control(self, name, within=None, kind=QWidget):
        self.settle()
        controls = (within or self.window).findChildren(kind)
        found = [each for each in controls if each.isVisible() and each.accessibleName() == name]
        assert len(found) == 1, f"{len(found)} controls are called {name}"
        return found[0]

    def click(self, widget, at=None, held=PLAIN):
        self.settle()
        QTest.mouseClick(widget, LEFT, held, at or QPoint())
        self.settle()

    def double_click(self, widget, at=None):
        """Through the window, as a real pointer does, so that the second click finds whatever is there by then."""
        self.settle()
        window, point = widget.window(), widget.mapTo(widget.window(), at or widget.rect().center())
        for _ in range(2):
            QTest.mousePress(window.windowHandle(), LEFT, PLAIN, point, 1)
            QTest.mouseRelease(window.windowHandle(), LEFT, PLAIN, point, 1)
            self.settle()
        QTest.mouseMove(window.windowHandle(), point + QPoint(1, 0), QApplication.doubleClickInterval() + 1)

    def press(self, name, within=None):
        control = self.control(name, within, QAbstractButton)
        self.click(control, QPoint(8, control.height() // 2))

    def type_one_in(self):
        """Open the form for a new combatant, which lies behind the search where there is anything to find."""
        self.activate(self.window)
        self.press("Add")
        if isinstance(self.form, AddForm):
            self.press("Type one in…", self.form)
        self.activate(self.form)
        return self.form

    def card_point(self, name):
        self.settle()
        return self.view.board.card_rect(self.window.fight.cards.index_of(self[name].id)).topLeft() + QPoint(20, 20)

    def select(self, first, *more):
        self.click(self.view.board.viewport(), self.card_point(first))
        for name in more:
            self.click(self.view.board.viewport(), self.card_point(name), Qt.KeyboardModifier.ControlModifier)

    def right_click(self, name):
        point, viewport = self.card_point(name), self.view.board.viewport()
        QTest.mouseClick(viewport, Qt.MouseButton.RightButton, PLAIN, point)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
        QApplication.sendEvent(viewport, event)
        self.settle()

    def target(self, *names):
        for name in names:
            self.click(self.view.board.viewport(), self.card_point(name))

    def enter(self, text):
        self.type(text)
        self.keys("Return")

    @property
    def sheet(self):
        self.settle()
        assert self.view.side.sheet.isVisible()
        return self.view.side.sheet

    def row(self, name):
        (found,) = (each for each in self.sheet.rows if each.isVisible() and each.row.name == name)
        return found

    def overlays(self, name):
        """The badges and buttons over a card's name, by their words."""
        self.settle()
        placed = self.view.board.overlays(self.window.fight.cards.index_of(self[name].id))
        return {each.badge.words: each.rect.center().toPoint() for each in placed}

    @property
    def deeds(self):
        self.settle()
        return [each.accessibleName() for each in self.view.turn.deeds.buttons if each.isVisible()]

    def click_part(self, name, wanted):
        """Click the part of a card for which `wanted` is true."""
        self.settle()
        spots = self.view.board.spots(self.window.fight.cards.index_of(self[name].id))
        self.click(self.view.board.viewport(), next(s for s in spots if wanted(s.part)).rect.center().toPoint())

    def click_token(self, condition):
        self.settle()
        tokens = self.view.tray.tokens
        self.click(tokens.viewport(), tokens.visualRect(tokens.entries.index_of(condition)).center())

    def drop(self, data, point):
        viewport, copy = self.view.board.viewport(), Qt.DropAction.CopyAction
        QApplication.sendEvent(viewport, QDragEnterEvent(point, copy, data, LEFT, PLAIN))
        QApplication.sendEvent(viewport, QDropEvent(QPointF(point), copy, data, LEFT, PLAIN))

    def drop_on_window(self, data):
        self.window.workspace.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))

    def menu(self, title, *path):
        self.activate(self.window)
        self.keys(f"Alt+{title[0]}")
        self.pick(*path)

    def pick(self, *path):
        """Follow the open menu by the start of each item's text."""
        menu = QApplication.activePopupWidget()
        for words in path:
            menu.aboutToShow.emit()
            action = next(each for each in menu.actions() if each.text().startswith(words))
            shown, menu = menu, action.menu()
            self.click(shown, shown.actionGeometry(action).center())
            if menu and not menu.isVisible():
                shown.setActiveAction(action)  # What hovering does, which the offscreen platform lacks.
        self.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks(QApplication.focusWidget(), character)
        for form in self.window.findChildren(AddForm):
            while form.lag.isActive():
                QTest.qWait(10)

    def keys(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
            QTest.keyClick(target, chord.key(), chord.keyboardModifiers())
            self.settle()

    def fill(self, name, text, within=None):
        self.control(name, within).setFocus()
        self.keys("Ctrl+A")
        self.type(text)


class Hand:
    """Each of its methods is one gesture, and the tests touch the window through nothing else."""

    def __init__(self, gm):
        self.gm, self.count = gm, 0

    def _make(self, gesture, *details):
        self.count += 1
        gesture(*details)
        return self

    def button(self, name):
        return self._make(self.gm.press, name)

    def card(self, name):
        return self._make(self.gm.target, name)

    def on_card(self, name, words):
        return self._make(self.gm.click, self.gm.view.board.viewport(), self.gm.overlays(name)[words])

    def menu_of(self, name):
        return self._make(self.gm.right_click, name)

    def item(self, words):
        return self._make(self.gm.pick, words)

    def token(self, condition):
        return self._make(self.gm.click_token, condition)

    def entry(self, text):
        return self._make(self.gm.enter, text)

    def typing(self, text):
        return self._make(self.gm.type, text)

    def key(self, key):
        return self._make(self.gm.keys, key)

    def dropping(self, data):
        return self._make(self.gm.drop_on_window, data)
