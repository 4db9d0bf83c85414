import os
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_plays_and_shares_a_fight_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    code = "from tablecompanion import cli; from tablecompanion.storage.folders import resources as r; print(r())"
    played = subprocess.run(
        [sys.executable, "-c", f"{code}; cli.main(['run', '-'])"],
        input="new lancer\nadd Kite\napply Kite prone\n",
        cwd=tmp_path / "site",
        capture_output=True,
        text=True,
    )
    assert played.stdout.startswith(str(tmp_path / "site"))
    assert "Kite is Prone" in played.stdout
    check_sharing = runpy.run_path(str(ROOT / "packaging" / "smoke.py"))["check_sharing"]
    check_sharing([sys.executable, "-c", f"{code}; cli.main()"], str(tmp_path / "site"), dict(os.environ))
