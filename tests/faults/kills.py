"""Killing the app at random moments, during steps, backups, compacting and upgrades, and counting the lost steps.

python -m tests.faults.kills COUNT
"""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tablecompanion.session import Session
from tablecompanion.storage import backups, campaign_file, saver
from tests.table import SHELF

OLD = Path(__file__).parent.parent / "storage" / "campaigns" / "format-1-prepared.tcamp"
LIVES = 4
"""Each copy of the old campaign is upgraded in its first life, and played on in the others."""


def play_until_killed(path, said):
    """It writes a byte as it starts, and one for each step that it has been told is done."""
    saver.BACKUP_EVERY, campaign_file.PAGES_AT_A_TIME = 3, 2
    os.write(said, b"s")
    session = Session(path, shelf=SHELF)
    session.history.work_in_the_background()
    while True:
        if session.history.cursor % 11 == 0:
            session.dispatch("compact")
        if not session.dispatch(f"set Heron note=n{session.history.cursor}").ok or session.history.trouble:
            return
        os.write(said, b".")


def acknowledged(path, seconds):
    hearing, said = os.pipe()
    if not (child := os.fork()):
        try:
            play_until_killed(path, said)
        finally:
            os._exit(1)
    os.close(said)
    with os.fdopen(hearing, "rb", buffering=0) as heard:
        heard.read(1)
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, "It stopped by itself"
        return len(heard.read())


def steps_in(path):
    """It must be sound, with its portrait and the state that goes with its last step."""
    with closing(campaign_file.CampaignFile(path)) as file:
        file.check()
        campaign, cursor, _ = file.load()
        heron = next(each for each in campaign.encounter.combatants if each.name == "Heron")
        assert campaign.pictures[heron.portrait] == b"a portrait"
        assert heron.note == f"n{cursor - 1}" or not heron.note[1:].isdecimal()
        assert all(map(file.step, range(1, cursor + 1)))
        return cursor


def lost_steps(folder, count, seed):
    rng, lost = random.Random(seed), 0
    with closing(Session(Path(shutil.copyfile(OLD, folder / "warm.tcamp")), shelf=SHELF)) as warm:
        at_first = warm.history.cursor
        warm.dispatch("set Heron note=warm")  # So that no child spends its short life on imports.
    for kill in range(count):
        path = folder / f"{kill // LIVES}.tcamp"
        if upgrading := kill % LIVES == 0:
            shutil.copyfile(OLD, path)
            known = at_first
        known += acknowledged(path, rng.uniform(0, 0.02 if upgrading else 0.12))
        found = steps_in(path)
        lost, known = lost + max(0, known - found), found
        for backup in backups.backups_of(path)[:1]:
            steps_in(Path(shutil.copyfile(backup.path, folder / "backup.tcamp")))
    return lost


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLECOMPANION_DATA"] = scratch
        print(f"{lost_steps(Path(scratch), int(sys.argv[1]), random.randrange(10**9))} steps lost")
