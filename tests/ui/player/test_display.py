import random

import pytest
from PySide6.QtCore import QMimeData, QSize, QUrl
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from tablecompanion.core.views.player_view import player_view
from tablecompanion.session import Session
from tablecompanion.ui.drawing import paint
from tablecompanion.ui.player.scene import pieces_of
from tablecompanion.ui.player.window import PlayerWindow
from tests.random_play import GAMES, with_other_secrets
from tests.table import SHELF


def pixels(view, size=(1280, 720)):
    window = PlayerWindow()
    window.resize(*size)
    window.present(view)
    return window.grab().toImage()


def demo_with(game, count):
    session = Session.demo(game, SHELF)
    while len(cards := [each for each in session.encounter.combatants if not each.secret]) > count:
        seen = [each for each in session.encounter.combatants if not each.secret]
        assert session.dispatch(f'remove "{seen[-1].name}"').ok
    if len(cards) < count:
        assert session.dispatch(f"add Trooper side=enemies count={count - len(cards)}").ok
    return session.player_view()


@pytest.mark.parametrize("game", GAMES)
def test_secrets_change_no_pixel(qapp, game):
    session = Session.demo(game, SHELF)
    rules, encounter = session.fight
    before = pixels(session.player_view())
    assert pixels(player_view(rules, with_other_secrets(rules, encounter, random.Random(5)))) == before
    session.dispatch("add Newcomer")
    assert pixels(session.player_view()) != before


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("count", [2, 10, 40])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1080, 1920), (3840, 2160)])
def test_nothing_is_clipped_and_what_matters_is_large(qapp, monkeypatch, game, count, size):
    drawn = []

    def record(painter, rect, words, height, colour, bold=False, align=None):
        if words:
            drawn.append(
                (words, height * painter.deviceTransform().m11(), paint.width_of(words, height, bold) - rect.width())
            )

    monkeypatch.setattr(paint, "text", record)
    pixels(view := demo_with(game, count), size)
    pieces = pieces_of(QSize(*size), view)
    tallest = {words: height / min(size) * 1080 for words, height, _ in sorted(drawn)}
    assert {card.name for card in (*view.party, *view.others)} <= tallest.keys()
    for piece in pieces:
        assert 0 <= piece.place.left() < piece.place.right() < size[0]
        assert 0 <= piece.place.top() < piece.place.bottom() < size[1]
        assert not any(
            piece.place.adjusted(1, 1, -1, -1).intersects(other.place) for other in pieces if other is not piece
        )
    clipped = {words for words, _, overflow in drawn if overflow > 1.5}
    assert clipped <= {seat.name for seat in view.ribbon} | {line.words for line in view.story[:-1]}
    # Shrunk to a quarter, these are still 9 pixels high.
    assert tallest[view.headline] >= 60
    assert not view.story or tallest[view.story[-1].stress] >= 36
    assert count > 10 or min(tallest[card.name] for card in view.party) >= 28


@pytest.mark.parametrize("reduced", [False, True])
def test_what_changed_is_highlighted_and_with_reduced_motion_nothing_animates(gm, qtbot, reduced):
    gm.window.player_screen.set_reduced_motion(reduced)
    gm.press("Players")
    players = gm.window.players
    gm.do("apply Moth prone secret")
    assert players.highlighted == set()
    gm.do("damage Kite 1")
    assert players.highlighted == {"Kite"}
    frames = []
    players._fade.valueChanged.connect(frames.append)
    qtbot.waitUntil(lambda: not players.highlighted, timeout=20_000)
    assert bool(frames) != reduced


@pytest.mark.parametrize("game", GAMES)
def test_repainting_only_what_changed_leaves_the_same_picture_as_painting_it_all(qtbot, game):
    session, window = Session.demo(game, SHELF), PlayerWindow()
    qtbot.addWidget(window)
    window.resize(780, 440)  # The offscreen platform's screen is 800 by 800.
    window.present(session.player_view())
    with qtbot.waitExposed(window):
        window.show()
    last = f'"{session.player_view().party[-1].name}"'
    for line in ("add Newcomer side=enemies", "undo", f"remove {last}", "undo", "curtain down", "curtain up"):
        assert session.dispatch(line).ok
        window.present(session.player_view())
        QApplication.processEvents()
        on_screen = window.screen().grabWindow(window.winId()).toImage()
        assert on_screen == window.grab().toImage().convertToFormat(on_screen.format()), line


@pytest.mark.parametrize("game", GAMES)
def test_every_pixel_is_painted_over(qapp, game):
    window = PlayerWindow()
    window.present(Session.demo(game, SHELF).player_view())
    pictures = []
    for earlier in ("magenta", "lime"):
        pictures.append(QImage(window.size(), QImage.Format.Format_RGB32))
        pictures[-1].fill(earlier)
        window.render(pictures[-1], renderFlags=PlayerWindow.RenderFlag.DrawChildren)
    assert pictures[0] == pictures[1]


def test_one_key_drops_the_curtain_and_another_encounter_drops_it_too(gm):
    gm.keys("F9")
    gm.activate(gm.window)
    gm.keys("F10")
    assert gm.window.players.view.cards == ()
    gm.keys("F10")
    assert len(gm.window.players.view.cards) == 3
    gm.do("new lancer The twist; add Traitor")
    assert (gm.window.players.view.title, gm.window.players.view.cards) == ("Encounter 1", ())


def test_a_dropped_portrait_is_kept_in_the_campaign(open_window, tmp_path):
    image = QImage(900, 700, QImage.Format.Format_RGB32)
    image.fill(QColor(0, 200, 0))
    image.save(str(tmp_path / "face.png"))
    (tmp_path / "broken.png").write_text("no picture")
    gm = open_window("new lancer; add Kite", tmp_path / "c")
    for name in ("face.png", "broken.png"):
        (data := QMimeData()).setUrls([QUrl.fromLocalFile(tmp_path / name)])
        gm.drop(data, gm.card_point("Kite"))
    assert "broken.png cannot be read" in gm.message
    gm.window.close()
    again = open_window(path=tmp_path / "c")
    card = next(each.place for each in pieces_of(QSize(1280, 720), again.players) if each.card)
    face = pixels(again.players).pixelColor(card.x() + 60, card.center().y())
    assert face.red() < 20 < 180 < face.green()


def test_going_on_in_a_copy_leaves_the_curtain_up(gm, tmp_path):
    gm.press("Players")
    gm.window.campaigns.save_copy(tmp_path / "copy.tcamp")
    assert (gm.session.history.path, len(gm.window.players.view.cards)) == (tmp_path / "copy.tcamp", 3)


def test_leaving_an_empty_encounter_drops_the_curtain(open_window):
    gm = open_window("new lancer")
    gm.press("Players")
    gm.do("new lancer The twist; add Traitor")
    assert (gm.window.players.view.title, gm.window.players.view.cards) == ("Encounter 1", ())
