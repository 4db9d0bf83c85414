from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given

from tablecompanion.session import Session
from tests.random_play import GAMES, dice, random_line
from tests.table import SHELF, Table


def demo(game, path=None):
    session = Session(path, seed=7, shelf=SHELF)
    for line in SHELF.demo(game):
        if line and not line.startswith("#"):
            assert session.dispatch(line).ok, line
    return session


@pytest.mark.parametrize("game", GAMES)
@given(rng=dice)
def test_undo_and_redo_restore_equal_states(game, rng):
    session = demo(game)
    states = [session.history.campaign]
    for _ in range(40):
        cursor = session.history.cursor
        session.dispatch(random_line(session, rng))
        if session.history.cursor > cursor:
            states.append(session.history.campaign)
        assert session.history.campaign == states[-1]
    for verb, wanted in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in wanted:
            assert session.dispatch(verb).ok
            assert session.history.campaign == state


@pytest.mark.parametrize("game", GAMES)
@given(rng=dice)
def test_a_saved_campaign_loads_equal_with_its_log(game, rng):
    with TemporaryDirectory() as folder:
        with closing(demo(game)) as session:
            for _ in range(40):
                session.dispatch("undo" if rng.random() < 0.1 else random_line(session, rng))
            session.history.save_copy(Path(folder) / "copy")
            log = session.history.log_page(None, 50)
        with closing(Session(Path(folder) / "copy", shelf=SHELF)) as loaded:
            assert loaded.history.campaign == session.history.campaign
            assert loaded.history.log_page(None, 50) == log


def test_reopening_restores_prompts_and_undo_history(tmp_path):
    Table(
        "lancer", "add Kite; start; next Kite; damage Kite 12; apply Kite prone; undo", tmp_path / "c"
    ).session.close()
    again = Table(path=tmp_path / "c")
    assert (again.active, again.prompts) == ("Kite", ["Structure check"])
    assert again.do("redo; undo; undo").splitlines() == [
        "Redo: Prone on Kite",
        "Undo: Prone on Kite",
        "Undo: 12 kinetic to Kite",
    ]
    assert (again["Kite"].hp, again.prompts) == (10, [])


def test_a_new_encounter_keeps_the_old_one(duel):
    duel.do("new lancer Second")
    assert (duel.names, len(duel.session.history.campaign.encounters)) == ([], 2)
    duel.do("undo")
    assert duel.names == ["Kite", "Brute"]


def test_a_new_step_ends_what_could_be_redone_even_after_reopening(tmp_path):
    table = Table("lancer", "add Kite; damage Kite 1; damage Kite 2; undo; undo; damage Kite 5", tmp_path / "c")
    assert "nothing to redo" in table.refusal("redo")
    table.session.close()
    assert "nothing to redo" in Table(path=tmp_path / "c").refusal("redo")


def test_another_thread_is_refused_and_the_file_is_not_blamed(tmp_path):
    table = Table("lancer", "add Kite", tmp_path / "c")
    with ThreadPoolExecutor() as pool:
        assert "thread" in pool.submit(table.refusal, "damage Kite 3").result()
    table.do("damage Kite 1")
    assert (table["Kite"].hp, table.session.history.trouble) == (9, "")


@pytest.mark.parametrize("line", ["new lancer Ambush", "encounter open First", "encounter delete Second"])
def test_the_curtain_falls_on_a_change_of_encounter_only_while_players_watch(line):
    for watched in (False, True):
        table = Table("lancer First", "new lancer Second; add Kite")
        table.session.watched = watched
        table.do(line)
        assert table.players.curtain == watched
    assert (table.players.title, table.players.cards) == ("Second", ())


def test_a_typed_import_can_name_the_side_and_the_encoding(tmp_path):
    (tmp_path / "wolves.csv").write_bytes("Name,HP\nŻółw,9\n".encode("cp1250"))
    table = Table("dnd5e")
    assert "No encoding" in table.refusal(f'import "{tmp_path}/wolves.csv" encoding=hex')
    table.do(f'import "{tmp_path}/wolves.csv" side=enemies encoding=cp1250')
    assert (table["Żółw"].combatant.side, table["Żółw"].combatant.kind) == ("enemies", "npc")
