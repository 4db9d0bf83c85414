"""The speed and memory figures of docs/speed.md, taken from the real windows. Each runs in a process of its own."""

import compileall
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tablecompanion.core.model.campaign_commands import Receive, SetPicture
from tablecompanion.core.model.imports import Arrival, Parcel
from tablecompanion.core.model.state import Ability, Combatant
from tablecompanion.session import Session
from tablecompanion.storage.packs import Shelf

PROBE = Path(__file__).with_name("benchmark_probe.py")
LAUNCHES = 11
COMMANDS = 200
LONG_PLAY = 1000
SHARED_COMMANDS = 50
PORTRAITS = 200
BLASTS = 21
REPEATS = 3
LIBRARY = 3000
Runs = tuple[dict[str, float], ...]


class Game(NamedTuple):
    """The options with which `add` makes a hero, a foe and either, conditions to give and clear, and an ability."""

    hero: str
    foe: str
    values: str
    conditions: tuple[str, str, str]
    blast: str
    has_damage: bool = True


GAMES = {
    "lancer": Game("kind=mech", "kind=npc", "hp=900", ("prone", "impaired", "exposed"), "save=agility damage=2d6"),
    "mneme": Game(
        "kind=pc", "kind=npc", "hp_max=900 initiative=7", ("blind", "bound", "flanked"), "save=dex dc=8 damage=2d6"
    ),
    "entropic": Game(
        "side=players",
        "side=enemies",
        "attack=3 defend=4 command=3",
        ("cloaked", "painted", "evasive"),
        "inflicts=stun",
        has_damage=False,
    ),
    "dnd5e": Game(
        "kind=pc", "kind=npc", "hp=900 initiative=7", ("prone", "poisoned", "blinded"), "save=dex-save dc=15 damage=8d6"
    ),
}


def next_turn_line(game: Game, everyone: tuple[Combatant, ...], ranked: bool) -> str:
    if ranked:
        return "next"
    waiting = [each for each in everyone if not each.acted]
    if waiting:
        return f'next "{waiting[0].name}"'
    # The game that has no damage is also the one whose round ends with a phase.
    return f'next "{everyone[0].name}"' if game.has_damage else "resolve"


def fight_lines(game: str, session: Session) -> Iterator[str]:
    """Endless play, each line made for the fight as the last one left it."""
    spec = GAMES[game]
    for number in itertools.count():
        rules, encounter = session.fight
        everyone = encounter.combatants
        who = f'"{everyone[number * 7 % len(everyone)].name}"'
        condition = spec.conditions[number % 3]
        attack = f'attack "{everyone[0].name}" "{everyone[-1].name}" force'
        yield next_turn_line(spec, everyone, ranked=bool(rules.pack.rank_by))
        yield f"apply {who} {condition}"
        if spec.has_damage:
            yield from (f"damage {who} 2", attack, "choose miss", f"heal {who} 2")
        else:
            yield from (f"apply {who} stun", attack, "undo", f"clear {who} stun")
        yield from ("undo", "redo")
        while session.fight[1].prompts:
            yield "skip"
        yield f"clear {who} {condition}"


def blast_lines(game: str, session: Session) -> tuple[str, str]:
    """The line that writes an ability, and the one that uses it on every foe."""
    hero, *others = session.fight[1].combatants
    foes = ",".join(each.name.replace(" ", "") for each in others if each.side != hero.side)
    return f'ability "{hero.name}" Blast {GAMES[game].blast}', f'use "{hero.name}" Blast {foes} force'


def make_campaign(path: Path, game: str, size: int, steps: int = 10) -> Path:
    """A third are players, and a third start with a condition."""
    spec = GAMES[game]
    heroes = size // 3
    with closing(Session(seed=1, shelf=Shelf([]))) as session:
        lines = [
            f"new {game}",
            f"add Hero {spec.hero} {spec.values} count={heroes}",
            f"add Foe {spec.foe} {spec.values} count={size - heroes}",
            "start",
        ]
        for line in lines:
            reply = session.dispatch(line)
            if not reply.ok:
                sys.exit(f"{line}: {reply.says[0]}")
        ailing = ",".join(f'"{each.name}"' for each in session.fight[1].combatants[::3])
        session.dispatch(f"apply {ailing} {spec.conditions[0]}")
        for line in fight_lines(game, session):
            if session.history.cursor >= steps:
                break
            session.dispatch(line)
        session.history.save_copy(path)
    return path


def with_library(path: Path) -> Path:
    places = ("Marsh", "Cliff", "Ash", "Frost", "Goblin", "Tomb", "Dune", "Reef", "Storm", "Adult")
    beasts = ("Stalker", "Guard", "Drake", "Raider", "Wisp", "Brute", "Hound", "Seer", "Maw", "Red Eel")
    names = (" ".join(each) for each in itertools.product(places, beasts, map(str, range(100, 130))))
    entries = tuple(Arrival(name, side="enemies", attacks=(Ability("Bite"), Ability("Claw"))) for name in names)
    with closing(Session(path, shelf=Shelf([]))) as session:
        session.dispatch(Receive((Parcel("A bestiary", "", shelved=entries),)))
        if len(session.history.campaign.library) != LIBRARY:
            sys.exit("The library was not filled")
    return path


def add_portraits(path: Path) -> int:
    """Each is of coloured noise, and about as large as a photograph is stored. Returns their bytes in all."""
    from PySide6.QtGui import QImage

    from tablecompanion.ui.drawing.pictures import PORTRAIT, for_keeping

    rng, side = random.Random(1), 96
    with closing(Session(path, shelf=Shelf([]))) as session:
        for who in itertools.islice(itertools.cycle(session.fight[1].combatants), PORTRAITS):
            noise = rng.randbytes(side * side * 3)
            image = QImage(noise, side, side, QImage.Format.Format_RGB888).scaled(PORTRAIT // 2, PORTRAIT // 2)
            session.dispatch(SetPicture(who=(who.id,), data=for_keeping(image, PORTRAIT)))
        return sum(map(len, session.history.campaign.pictures.values()))


def probe(*words: object) -> dict[str, float]:
    started = time.monotonic()
    answer = subprocess.run([sys.executable, PROBE, *map(str, words)], stdout=subprocess.PIPE, text=True, check=True)
    figures: dict[str, float] = json.loads(answer.stdout.splitlines()[-1])
    return figures | {"launch": (figures["painted"] - started) * 1000}


def rounds(count: int, *probes: tuple[object, ...]) -> list[Runs]:
    """The probes take turns, so that a busy moment falls on them all."""
    by_round = [[probe(*words) for words in probes] for _ in range(count)]
    by_probe = zip(*by_round, strict=True)
    return list(by_probe)


def median(runs: Runs, key: str) -> float:
    return statistics.median(run[key] for run in runs)


def ratio(name: str, key: str, ones: Runs, others: Runs, most: float) -> tuple[str, float, float, str]:
    """Taken within each round, because a machine's speed drifts from one round to the next."""
    figure = statistics.median(one[key] / other[key] for one, other in zip(ones, others, strict=True))
    unit = "MB" if key == "memory" else "ms"
    return name, figure, most, f"x ({median(ones, key):.1f} / {median(others, key):.1f} {unit})"


def measure(game: str, folder: Path) -> Iterator[tuple[str, float, float, str]]:
    def campaign(size: int, steps: int = 10) -> Path:
        return make_campaign(folder / f"{game}-{size}-{steps}.tcamp", game, size, steps)

    small, long = campaign(12), campaign(12, 10_000)
    bare, app, old = rounds(LAUNCHES, ("bare",), ("launch", small), ("launch", long))
    pictured = shutil.copyfile(small, folder / f"{game}-pictured.tcamp")
    picture_bytes, _ = add_portraits(pictured), add_portraits(long)
    early, late = rounds(1, *(("play", each, game, LONG_PLAY) for each in (pictured, long)))
    plays = [("play", campaign(size), game, COMMANDS) for size in (20, 200)]
    floor, twelve, twenty, crowd, blast = rounds(
        REPEATS,
        ("floor", folder / "floor.db", COMMANDS),
        ("type", small, game, COMMANDS),
        *plays,
        ("blast", campaign(45), game, BLASTS),
    )
    search, shared = rounds(1, ("search", with_library(campaign(9)), game, 3), ("share", small, game, SHARED_COMMANDS))

    yield ratio("Command against the floor, median", "median", twelve, floor, 2)
    yield ratio("Command against the floor, p95", "command", twelve, floor, 2)
    yield ratio("Slowest of 1,000 against median", "slowest", late, ({"slowest": median(late, "median")},), 5)
    yield ratio("Mean, 10,000 steps against 10", "mean", late, early, 1.1)
    yield ratio("Passing the turn, 200 against 20", "turn", crowd, twenty, 1.5)
    yield ratio("Command, p95, 200 against 20", "command", crowd, twenty, 1.5)
    yield ratio("Launch, against a bare window", "launch", app, bare, 2)
    yield ratio("Launch, 10,000 steps against 10", "launch", old, app, 1.3)
    yield ratio("Peak memory at 200, against bare", "memory", crowd, bare[:REPEATS], 2.5)
    yield (
        "File against its pictures",
        pictured.stat().st_size / picture_bytes,
        1.2,
        f"x of {picture_bytes / 1e6:.1f} MB",
    )
    yield "Timer events in an idle second", median(twelve, "timers"), 0, ""
    yield "Command, p95, 12 combatants", median(twelve, "command"), 16, " ms"
    other_ways = f"typed {median(blast, 'typed'):.1f}, rolled to its end {median(blast, 'rolled'):.1f}"
    yield "A use on 30 targets, median", median(blast, "begun"), 16, f" ms ({other_ways})"
    yield "Preview for each key, p95", median(twelve, "preview"), 8, " ms"
    yield "Search for each key, p95", median(search, "key"), 8, f" ms (then the block {median(search, 'block'):.1f})"
    yield "A step in a browser, p95", median(shared, "step"), 100, " ms"
    yield ratio("Command, shared against not", "command", shared, ({"command": median(shared, "alone")},), 1.2)
    yield "A page's first load", median(shared, "load"), 300, " KB"
    yield "A woken page is current", median(shared, "woken"), 2000, " ms"


def main(games: list[str]) -> int:
    missed = False
    compileall.compile_dir(PROBE.parent.parent / "tablecompanion", quiet=1)  # As installing does.
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        os.environ["TABLECOMPANION_DATA"] = folder
        for game in games or GAMES:
            print(game)
            for name, figure, most, unit in measure(game, Path(folder)):
                verdict = "ok"
                if figure > most:
                    verdict = "MISSED"
                    missed = True
                print(f"  {name:34} {verdict:6} target {most:<4} {figure:.2f}{unit}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
