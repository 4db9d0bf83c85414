"""Real processes against real files that fail."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tablecompanion.session import Session
from tests.faults import kills
from tests.table import Table


def stored_hp(path):
    table = Table(path=path)
    with closing(table.session):
        return table["Kite"].hp


def is_whole(path, steps):
    """The copy has its history too."""
    table = Table(path=path)
    with closing(table.session):
        table.do("undo;" * steps)
        return table["Kite"].hp == 900


def test_killed_at_random_moments_it_keeps_every_acknowledged_step(campaign):
    rng, hp = random.Random(8), 900
    for _ in range(12):
        command = [sys.executable, "-m", "tablecompanion", "run", "-", "--campaign", campaign]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        print("damage Kite 1\n" * 70, file=process.stdin, flush=True)
        answers = [process.stdout.readline() for _ in range(rng.randint(1, 20))]
        time.sleep(rng.random() / 100)
        process.kill()
        answers += process.stdout.readlines()
        process.wait()
        # The one step that was being saved may or may not be there.
        assert hp - len(answers) - (hp := stored_hp(campaign)) in (0, 1)
    assert is_whole(campaign, 900 - hp)


def test_killed_during_backups_and_upgrades_it_loses_no_step(tmp_path):
    assert kills.lost_steps(tmp_path, count=8, seed=3) == 0


def test_a_full_disk_warns_and_saving_resumes_when_there_is_room(campaign, launch):
    app = launch(campaign)
    app.do("damage Kite 1", "!disk 5000")
    shown = app.do("damage Kite 2", "damage Kite 4", "show")
    assert (shown.hp, "Not saved" in shown.banner, "full" in shown.banner) == ([893], True, True)
    assert app.do("!disk -1", "damage Kite 8").banner == ""
    app.kill()
    assert stored_hp(campaign) == 885


def test_after_a_full_disk_the_old_file_is_intact_and_a_copy_rescues_everything(campaign, launch, tmp_path):
    app = launch(campaign)
    app.do("damage Kite 1", f"!disk {campaign.stat().st_size}", f"set Kite note={'x' * 9000}", "damage Kite 2")
    assert stored_hp(shutil.copytree(campaign.parent, tmp_path / "as-it-is") / campaign.name) == 899
    shown = app.do("!disk -1", f"!copy {tmp_path}/copy.tcamp", "damage Kite 4")
    assert (shown.banner, shown.path) == ("", f"{tmp_path}/copy.tcamp")
    app.kill()
    assert (stored_hp(tmp_path / "copy.tcamp"), is_whole(tmp_path / "copy.tcamp", 4)) == (893, True)


@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_campaign_opens_plays_on_and_is_untouched(campaign, launch, tmp_path, locked):
    before = campaign.read_bytes()
    (campaign.parent if locked == "folder" else campaign).chmod(0o555)
    app = launch(campaign)
    assert "read-only" in app.at_launch.banner
    shown = app.do("damage Kite 1", "damage Kite 2")
    assert (shown.hp, "read-only" in shown.banner) == ([897], True)
    app.do(f"!copy {tmp_path}/copy.tcamp")
    app.kill()
    assert (campaign.read_bytes() == before, stored_hp(tmp_path / "copy.tcamp")) == (True, 897)


def test_a_vanished_stick_warns_and_a_copy_rescues_everything(campaign, launch, tmp_path):
    app = launch(campaign)
    app.do("damage Kite 1")
    with campaign.open("r+b") as file:
        file.truncate()  # Nothing can be read from a stick that is gone, even through a file that is open.
    shutil.rmtree(campaign.parent)
    assert "no longer in" in app.do("damage Kite 2", "undo", "redo").banner
    app.do(f"!copy {tmp_path}/copy.tcamp")
    app.kill()
    assert (stored_hp(tmp_path / "copy.tcamp"), is_whole(tmp_path / "copy.tcamp", 2)) == (897, True)


def test_a_stick_that_comes_back_is_saved_to_again(campaign, launch, tmp_path):
    app = launch(campaign)
    app.do("damage Kite 1")
    shutil.copytree(campaign.parent, tmp_path / "pocket")
    shutil.rmtree(campaign.parent)
    assert app.do("damage Kite 2").banner
    shutil.copytree(tmp_path / "pocket", campaign.parent)
    assert not app.do("damage Kite 4").banner
    app.kill()
    assert stored_hp(campaign) == 893


@pytest.mark.parametrize("put_back", [shutil.copyfile, shutil.move])
def test_a_file_that_something_else_has_changed_is_not_written_over(campaign, launch, tmp_path, put_back):
    with closing(Table(path=shutil.copyfile(campaign, tmp_path / "synced")).session) as elsewhere:
        elsewhere.dispatch("damage Kite 100")
    app = launch(campaign)
    app.do("damage Kite 1")
    put_back(tmp_path / "synced", campaign)
    assert "changed by something else" in app.do("damage Kite 2").banner
    app.do(f"!copy {tmp_path}/copy.tcamp")
    app.kill()
    assert (stored_hp(campaign), stored_hp(tmp_path / "copy.tcamp")) == (800, 897)


def test_two_copies_of_the_app_cannot_write_over_each_other(campaign, launch):
    first, second = launch(campaign), launch(campaign)
    assert ("open in another window" in second.at_launch.message, second.at_launch.path) == (True, "")
    first.do("damage Kite 1")
    assert "scratch campaign" in second.do("new mneme").banner
    assert "open in another window" in second.do(f"!copy {campaign}").message
    assert not first.do("damage Kite 2").banner
    first.kill()
    assert stored_hp(campaign) == 897


@pytest.mark.parametrize("harm", ["cut short", "emptied", "header lost", "record garbled"])
def test_a_damaged_file_is_left_alone_and_its_backup_offered(campaign, launch, harm):
    app = launch(campaign)
    app.do("damage Kite 1", "damage Kite 2")
    app.kill()
    if harm == "record garbled":
        with closing(sqlite3.connect(campaign)) as file, file:
            file.execute("UPDATE records SET body = '{' WHERE kind = 'combatant'")
    else:
        data = campaign.read_bytes()
        campaign.write_bytes({"cut short": data[:9000], "emptied": b"", "header lost": bytes(100) + data[100:]}[harm])
    damaged = campaign.read_bytes()
    app = launch(campaign)
    assert "ends at “Add Kite”" in app.at_launch.pages
    assert ("2 later steps" if harm == "record garbled" else "whatever was played after") in app.at_launch.pages
    assert "No copy was saved" in app.do(f"!copy {campaign}").message
    shown = app.do("!press Restore this backup", "damage Kite 5")
    assert (shown.hp, shown.banner, "restored" in shown.path, campaign.read_bytes() == damaged) == (
        [895],
        "",
        True,
        True,
    )


def test_damage_that_opening_does_not_meet_is_found_before_anything_is_written(campaign, tmp_path):
    with closing(sqlite3.connect(campaign)) as file:
        (page,) = file.execute("SELECT rootpage FROM sqlite_master WHERE name = 'log'").fetchone()
    data = bytearray(campaign.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    campaign.write_bytes(data)
    with closing(Session(campaign)) as session:
        session.dispatch("damage Kite 1")
        assert "damaged" in session.history.trouble
        session.history.save_copy(tmp_path / "copy.tcamp")
    assert (campaign.read_bytes() == data, stored_hp(tmp_path / "copy.tcamp")) == (True, 899)


def test_an_unexpected_exception_is_logged_and_shown_and_changes_nothing(campaign, launch, own_data_folder):
    app = launch(campaign)
    shown = app.do("damage Kite 1", "!break", "damage Kite 2")
    assert (shown.hp, "Something went wrong" in shown.message) == ([899], True)
    assert "settle.py" in app.do("!press Report it…").pages
    assert "TypeError" in (own_data_folder / "errors.log").read_text()
    assert app.do("undo").hp == [900]
