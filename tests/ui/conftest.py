import pytest

from tablecompanion.session import Session
from tablecompanion.ui.drawing.style import dress
from tests.table import SHELF
from tests.ui.driver import Gm


@pytest.fixture
def open_window(qapp, qtbot):
    dress(qapp, "dark")

    def opened(lines="", path=None):
        gm = Gm(Session(path, seed=1, shelf=SHELF))
        qtbot.addWidget(gm.window)
        gm.do(lines)
        return gm

    return opened


@pytest.fixture
def gm(open_window):
    return open_window("new lancer; add Kite; add Moth; add Brute kind=npc hp=20")
