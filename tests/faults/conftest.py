import ctypes
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.table import Table

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def heed_permissions():
    """Root may write anywhere, unless it gives that up."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """Shared with the processes that a test starts."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "tablecompanion"


@pytest.fixture
def campaign(tmp_path):
    """One combatant with 900 HP, on a disk of its own."""
    (tmp_path / "stick").mkdir()
    path = tmp_path / "stick" / "Friday.tcamp"
    with closing(Table("lancer", "add Kite hp=900", path).session):
        return path


class App:
    def __init__(self, path):
        command = [sys.executable, Path(__file__).with_name("puppet.py"), path]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, preexec_fn=heed_permissions)
        self.at_launch = self.do("")

    def do(self, *lines):
        for line in lines:
            print(line, file=self.process.stdin, flush=True)
            shown = SimpleNamespace(**json.loads(self.process.stdout.readline()))
        return shown

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def launch():
    apps = []
    yield lambda path: apps.append(App(path)) or apps[-1]
    for app in apps:
        if app.process.returncode is None:
            app.kill()
