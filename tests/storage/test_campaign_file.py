import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tablecompanion.session import Session
from tablecompanion.storage.campaign_file import FORMAT, CampaignFile, StorageError
from tests.table import Table


def refused_untouched(path):
    before = path.read_bytes()
    with pytest.raises(StorageError) as error:
        Session(path)
    assert path.read_bytes() == before
    return str(error.value)


def test_a_file_that_is_no_campaign_is_refused_untouched(tmp_path):
    (tmp_path / "notes").write_text("Dear diary " * 100)
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE things (x)")
    for name in ("notes", "other"):
        assert "not a Table Companion campaign" in refused_untouched(tmp_path / name)


def test_a_newer_format_is_refused_untouched(tmp_path):
    Session(tmp_path / "c").close()
    with closing(sqlite3.connect(tmp_path / "c")) as file:
        file.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer" in refused_untouched(tmp_path / "c")


def test_a_campaign_is_open_in_one_window_at_a_time(tmp_path):
    with closing(Session(tmp_path / "c")), pytest.raises(StorageError, match="another window"):
        Session(tmp_path / "c")


def test_steps_that_could_not_be_saved_go_with_the_next(tmp_path, monkeypatch):
    def fail(*_):
        raise StorageError("the disk is full")

    table = Table("lancer", "add Kite", tmp_path / "c")
    with monkeypatch.context() as patch:
        patch.setattr(CampaignFile, "write", fail)
        table.do("damage Kite 1; damage Kite 5; undo; damage Kite 2")
        assert table.session.history.trouble == "the disk is full"
    table.do("apply Kite prone")
    table.session.close()
    again = Table(path=tmp_path / "c")
    assert (again["Kite"].hp, "prone" in again["Kite"]) == (7, True)


def test_a_format_1_campaign_opens_whole(tmp_path):
    old = Table(path=Path(shutil.copy(Path(__file__).parent / "campaigns" / "format-1.tcamp", tmp_path)))
    assert (old.encounter.title, old.round, old.active, len(old.names)) == ("Bridge ambush", 2, "Raven", 10)
    assert (old["Bastion"].hp, old["Bastion"].structure, old.odds("attack Wisp Witch").edge) == (16, 3, 1)
    old.do("redo; roll 6")
    assert ("jammed" in old["Raven"], "impaired" in old["Bastion"]) == (True, True)
    while old.session.history.cursor:
        old.do("undo")
    assert old.encounter is None


def test_a_format_1_campaign_keeps_its_party_library_pictures_and_house_rules(tmp_path):
    sample = Path(__file__).parent / "campaigns" / "format-1-prepared.tcamp"
    old = Table(path=Path(shutil.copy(sample, tmp_path)))
    campaign = old.session.history.campaign
    assert [each.title for each in campaign.encounters.values()] == ["Sickbay", "Border", "Cave", "One", "Two"]
    assert (old["Heron"].hp, old["Heron"].armor, old["Heron"].count("corroded")) == (18 - 5, 4 - 2, 2)
    assert (campaign.pictures[old["Heron"].combatant.portrait], old.encounter.reserves[0].arrives) == (b"a portrait", 3)
    old.do('fetch "Warden T2"; encounter open Sickbay; roll 6,6; encounter open Border; resolve; encounter open Cave')
    assert (old.prompts, old["Hero"].hp) == (["Death save"], 0)


def test_a_format_2_campaign_keeps_its_use_under_way_its_spell_and_its_last_hit(tmp_path):
    old = Table(path=Path(shutil.copy(Path(__file__).parent / "campaigns" / "format-2.tcamp", tmp_path)))
    old.do("roll 18; roll 5,4")
    assert (old["Ghoul 1"].hp, old["Ghoul 2"].hp, "paralyzed" in old["Ghoul 1"]) == (30 - 9, 30 - 4, True)
    assert old.odds("check Osk wis-save").dice.sides == [20, 4]
    old.do("clear Osk concentrating")
    assert "paralyzed" not in old["Ghoul 1"]
    old.do("encounter open Quarry; do Kite brace after")
    assert (old["Kite"].hp, old["Kite"].structure, old.prompts) == (10 - 6, 4, [])


def test_a_step_waits_for_the_disk_and_for_its_folder(tmp_path):
    with closing(CampaignFile(tmp_path / "c")) as file:
        extra = 3  # SQLite's number for synchronous = EXTRA.
        assert (file._one("PRAGMA synchronous"), file._db.execute("PRAGMA journal_mode").fetchone()) == (
            extra,
            ("delete",),
        )


def test_a_format_2_campaign_with_gear_designs_and_a_mission_opens_and_plays_on(tmp_path):
    """It was left at the first of Control's questions, with a drone out and an Elite from an imported pack."""
    old = Table(path=Path(shutil.copy(Path(__file__).parent / "campaigns" / "format-2-mission.tcamp", tmp_path)))
    old.do("choose 4; choose 0; set Warden template=none tier=2; use Kite Shotgun Warden; roll 15; roll 4")
    assert (old.encounter.mission.score["players"], old["Warden"].hp, old["Turret Drone"].hp) == (5, 12 - 4, 5)


def test_a_format_3_campaign_keeps_its_cards_and_its_exploded_die(tmp_path):
    old = Table(path=Path(shutil.copy(Path(__file__).parent / "campaigns" / "format-3.tcamp", tmp_path)))
    assert "Raises for Heron: 1" in old.do("roll 3")
    assert (old.active, old["Imp"].hp) == ("Heron", 12 - 3)
