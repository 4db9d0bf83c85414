import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tablecompanion.session import Session
from tablecompanion.storage import backups, campaign_file, saver
from tablecompanion.storage.campaign_file import StorageError
from tests.table import Table


def play(path, lines):
    with closing((table := Table(path=path)).session):
        table.do(lines)
        return table


@pytest.fixture
def path(tmp_path):
    play(tmp_path / "c.tcamp", "new lancer; add Kite hp=900")
    return tmp_path / "c.tcamp"


def test_opening_without_playing_makes_no_backup(path):
    before = backups.backups_of(path)
    play(path, "show")
    assert backups.backups_of(path) == before


def test_a_long_sitting_is_backed_up_as_it_goes(path, monkeypatch):
    monkeypatch.setattr(saver, "BACKUP_EVERY", 5)
    table = Table(path=path)
    table.do("damage Kite 1;" * 12)
    assert Table(path=backups.restore(backups.backups_of(path)[0], path))["Kite"].hp == 890


def test_rotation_keeps_the_newest_and_the_last_of_recent_days(path):
    sample = backups.backups_of(path)[0].path
    days = [datetime.now(UTC) - timedelta(days=each) for each in range(2, 12)]
    for day in days:
        sample.with_stem(f"{day:%Y%m%d-%H%M%S-%f}").write_bytes(sample.read_bytes())
    for _ in range(6):
        play(path, "damage Kite 1")
    assert [each.made for each in backups.backups_of(path)][6:] == days[:5]


def test_a_damaged_backup_is_passed_over(path):
    play(path, "damage Kite 1")
    newest, older = backups.backups_of(path)[:2]
    newest.path.write_bytes(newest.path.read_bytes()[:5000])
    assert backups.newest_sound(path)[0] == older


def test_an_upgrade_follows_a_backup_that_is_kept_and_a_failed_one_changes_nothing(path, monkeypatch):
    def fail(file):
        file.execute("DELETE FROM records")
        file.execute("SELECT * FROM absent")

    today = campaign_file.FORMAT
    monkeypatch.setattr(campaign_file, "FORMAT", today + 1)
    monkeypatch.setitem(campaign_file.UPGRADES, today, fail)
    before = path.read_bytes()
    with pytest.raises(StorageError):
        Session(path)
    assert path.read_bytes() == before
    monkeypatch.setitem(
        campaign_file.UPGRADES,
        today,
        lambda file: file.execute("UPDATE records SET body = replace(body, 'Kite', 'Hawk')"),
    )
    for _ in range(5):
        play(path, "damage Hawk 1")
    with closing(sqlite3.connect(next(each for each in backups.backups_of(path) if each.format).path)) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (today,)
        assert old.execute("SELECT count(*) FROM records WHERE body LIKE '%Kite%'").fetchone() == (1,)


def test_a_campaign_that_has_moved_is_offered_the_backups_of_its_name(path):
    (path.parent / "stick").mkdir()
    (moved := path.rename(path.parent / "stick" / path.name)).write_bytes(b"ruined" * 999)
    assert "was elsewhere, ends at “Add Kite”" in backups.newest_sound(moved)[1]
    assert backups.newest_sound(path.with_name("other.tcamp")) is None


def test_in_the_background_a_backup_is_of_the_campaign_before_its_first_step_and_only_if_there_is_one(path):
    before = backups.backups_of(path)
    for lines in ("show", "damage Kite 5"):
        table = Table(path=path)
        table.session.history.work_in_the_background()
        table.do(lines)
        assert lines != "show" or backups.backups_of(path) == before
        table.session.close()
    made = backups.backups_of(path)[: -len(before)]
    assert [Table(path=backups.restore(each, path))["Kite"].hp for each in made] == [895, 900]
    assert not list(made[0].path.parent.glob("*.part"))


def test_steps_that_are_taken_while_a_backup_is_copied_are_kept_and_the_backup_is_whole(path, monkeypatch):
    monkeypatch.setattr(saver, "BACKUP_EVERY", 3)
    monkeypatch.setattr(campaign_file, "PAGES_AT_A_TIME", 1)
    earlier, table = backups.backups_of(path), Table(path=path)
    table.session.history.work_in_the_background()
    table.do("damage Kite 1;" * 120)
    assert (table.session.history.trouble, table.session.history.backup_trouble) == ("", "")
    table.session.close()
    made = [each for each in backups.backups_of(path) if each not in earlier]
    assert len(made) >= 2
    for backup in made:
        restored = Table(path=backups.restore(backup, path))
        assert restored["Kite"].hp == 900 - (restored.session.history.cursor - 2)
    assert Table(path=path)["Kite"].hp == 780


def test_in_the_background_too_damage_is_found_before_anything_is_written(path):
    play(path, "damage Kite 1;" * 150)
    spoiled = bytearray(path.read_bytes())
    spoiled[len(spoiled) // 2 : len(spoiled) // 2 + 4096] = b"\xff" * 4096
    path.write_bytes(spoiled)
    table = Table(path=path)
    table.session.history.work_in_the_background()
    table.do("damage Kite 1")
    assert "damaged" in table.session.history.trouble
    table.session.close()
    assert path.read_bytes() == spoiled
