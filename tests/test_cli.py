import json
import subprocess
import sys

import pytest

from tablecompanion.cli import main

SCRIPT = "# A comment\n\nnew lancer\nadd Kite\ndamage Nobody 1\ndamage Kite 3\n"


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "fight.txt").write_text(SCRIPT, encoding="utf-8-sig", newline="\r\n")
    return str(path)


def test_run_stops_at_a_refusal_and_names_the_line(script, capsys):
    assert main(["run", script]) == 1
    out, err = capsys.readouterr()
    assert ("Kite joins" in out, "takes" in out, err.startswith("Line 5")) == (True, False, True)


def test_json_answers_each_command(script, capsys):
    assert main(["run", script, "--json", "--keep-going"]) == 1
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each["ok"] for each in answers] == [True, True, False, True]
    assert answers[-1]["combatants"][0]["values"]["hp"] == 7


def test_a_missing_script_is_named(capsys):
    assert main(["run", "absent.txt"]) == 2
    assert "absent.txt" in capsys.readouterr().err


def test_run_imports_no_qt(script):
    code = (
        f"import sys; from tablecompanion.cli import main; main(['run', {script!r}]); print('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.endswith("False\n")


def test_a_mistyped_command_makes_no_campaign(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["dmeo"]) == 2
    assert ("demo" in capsys.readouterr().err, (tmp_path / "dmeo").exists()) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_is_read_however_it_was_saved_or_piped(tmp_path, capsys, encoding):
    (path := tmp_path / "fight.txt").write_text("new lancer\nadd “Zoë Müller”\n", encoding=encoding, newline="\r\n")
    assert main(["run", str(path)]) == 0
    piped = subprocess.run(
        [sys.executable, "-m", "tablecompanion", "run", "-"], input=path.read_bytes(), capture_output=True
    )
    assert ("Zoë Müller joins" in capsys.readouterr().out, "Zoë Müller joins" in piped.stdout.decode()) == (True, True)


def test_a_campaign_that_has_gone_says_where_its_backup_is(script, tmp_path, capsys):
    campaign = tmp_path / "c.tcamp"
    main(["run", script, "--campaign", str(campaign)])
    assert "backup" not in capsys.readouterr().err
    campaign.unlink()
    main(["run", script, "--campaign", str(campaign)])
    assert "c.tcamp was not found, so it starts empty. Its latest backup is" in capsys.readouterr().err
