"""Pictures in the file, and compacting it."""

import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tablecompanion.core.model.campaign_commands import SetPicture
from tablecompanion.core.model.commands import EditScene
from tablecompanion.storage import backups
from tablecompanion.storage.history import STEPS_KEPT
from tests.table import Table

SAMPLES = Path(__file__).parent / "campaigns"
FACES = [random.Random(seed).randbytes(200_000) for seed in range(5)]


@pytest.fixture
def table(tmp_path):
    made = Table("lancer", "add Kite hp=900", tmp_path / "c.tcamp")
    for face in FACES:
        made.session.dispatch(SetPicture(who=(made["Kite"].id,), data=face))
    return made


def face_of(table, name="Kite"):
    return table.session.history.campaign.pictures.get(table[name].combatant.portrait)


def reopened(table):
    table.session.close()
    return Table(path=table.session.history.path)


def test_a_picture_is_stored_once_as_bytes_and_comes_back_through_undo_and_redo(table):
    assert table.session.history.path.stat().st_size < 1.2 * sum(map(len, FACES))
    table.do("undo; undo")
    table = reopened(table)
    assert face_of(table) == FACES[2]
    table.do("redo; redo")
    assert face_of(reopened(table)) == FACES[4]


def test_compacting_drops_only_the_pictures_that_nothing_uses_after_a_backup(table):
    table.do("undo; undo; undo; keep Kite library")
    for face in FACES[2:]:
        table.session.dispatch(SetPicture(who=(table["Kite"].id,), data=face))
    table.do("undo")
    assert "2 unused pictures" in table.do("compact")
    path = table.session.history.path
    assert path.stat().st_size < 3.5 * len(FACES[0])
    table.do("redo")
    table = reopened(table)
    assert set(table.session.history.campaign.pictures.values()) == {FACES[1], FACES[3], FACES[4]}
    sizes = [
        len(Table(path=backups.restore(b, path)).session.history.campaign.pictures) for b in backups.backups_of(path)
    ]
    assert 4 in sizes
    while table.session.history.cursor:
        table.do("undo")
    assert table.encounter is None


def test_old_history_goes_only_if_asked_and_the_log_stays(table):
    table.do("damage Kite 1;" * (STEPS_KEPT + 20))
    lines = len(table.session.history.log_page(None, 1000))
    table.do("compact history")
    table = reopened(table)
    assert len(table.session.history.log_page(None, 1000)) == lines
    table.do("undo;" * STEPS_KEPT)
    assert (table["Kite"].hp, table.allows("undo")) == (900 - 20, False)


def test_undo_leads_to_no_picture_where_one_was_dropped_and_leaves_a_note_alone(tmp_path):
    table = Table("lancer", "add Kite", tmp_path / "c.tcamp")
    table.session.dispatch(SetPicture(who=(table["Kite"].id,), data=FACES[0]))
    note = f'"portrait":"{table["Kite"].combatant.portrait}"'
    table.session.dispatch(EditScene(note=note))
    table.session.dispatch(EditScene(note=""))
    table.session.dispatch(SetPicture(who=(table["Kite"].id,), data=FACES[1]))
    table.do("compact; undo; undo")
    assert (table["Kite"].combatant.portrait, table.encounter.note) == ("", note)
    table.do("redo; redo")
    assert face_of(reopened(table)) == FACES[1]


def test_it_counts_the_pictures_that_only_forgotten_steps_held(table):
    table.do("undo;" * len(FACES))
    table.session.dispatch(SetPicture(who=(table["Kite"].id,), data=FACES[0]))
    table.do("damage Kite 1;" * STEPS_KEPT)
    # New, add and the one portrait that stands are the old steps. The other four portraits were undone.
    lost = "4 unused pictures and 3 old steps"
    assert lost in table.session.preview("compact history").says[0]
    assert lost in table.do("compact history")


def test_its_backup_outlasts_the_usual_ones_and_none_is_made_for_nothing(table):
    table.do("compact")
    assert "nothing to drop" in table.do("compact")
    for _ in range(backups.NEWEST_KEPT):
        table.do("damage Kite 1")
        table = reopened(table)
    path = table.session.history.path
    (kept,) = [each for each in backups.backups_of(path) if each.compacting]
    assert len(Table(path=backups.restore(kept, path)).session.history.campaign.pictures) == len(FACES)


def test_a_campaign_with_no_file_says_so(duel):
    assert "no file" in duel.refusal("compact")


@pytest.mark.parametrize("sample", ["format-1-prepared.tcamp", "format-3.tcamp"])
def test_an_old_campaigns_portrait_survives_undoing_and_redoing_all_of_its_history(tmp_path, sample):
    table = Table(path=Path(shutil.copy(SAMPLES / sample, tmp_path)))
    steps, before = table.session.history.cursor, table.session.history.campaign
    table.do("undo;" * steps)
    table = reopened(table)
    assert table.session.history.campaign.pictures == {}
    with closing(table.session):
        table.do("redo;" * steps)
        assert (table.session.history.campaign, face_of(table, "Heron")) == (before, b"a portrait")
