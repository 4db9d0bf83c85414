"""The command line. Qt is imported only to open a window."""

import argparse
import builtins
import gc
import importlib
import io
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tablecompanion import __version__
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import match_added, suggestion
from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.folders import SUFFIX
from tablecompanion.storage.packs import FIRST_GAME, Shelf

if TYPE_CHECKING:
    from tablecompanion.session import Session
    from tablecompanion.sharing import Post, Room

_COMMANDS = ("open", "demo", "run", "pack")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tablecompanion",
        description="A tabletop combat tracker that knows the rules. With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command")
    window = commands.add_parser("open", help="open the window (the word `open` can be left out)")
    window.add_argument("campaign", nargs="?", type=Path, help="a campaign file; by default, the last one")
    demo = commands.add_parser("demo", help="try a game on a ready-made fight, which is not saved")
    demo.add_argument("game", nargs="?", default=FIRST_GAME)
    demo.add_argument("--screenshot", type=Path, metavar="PNG", help="save a picture of the window, and quit")
    run = commands.add_parser("run", help="play a file of commands with no window")
    run.add_argument("script", help="a text file of commands, or - for standard input")
    run.add_argument("--campaign", type=Path, help="work in this file, creating it if need be; otherwise in memory")
    run.add_argument("--json", action="store_true", help="answer each command with one line of JSON")
    run.add_argument("--keep-going", action="store_true", help="carry on after a refusal")
    run.add_argument("--seed", type=int, help="make the app's rolls repeatable")
    pack = commands.add_parser("pack", help="write a game of your own")
    tools = pack.add_subparsers(dest="tool", required=True)
    new = tools.add_parser("new", help="start a working pack in your packs folder, or at a path")
    new.add_argument("name")
    new.add_argument("--from", dest="starter", default="", metavar="STARTER", help="copy one of the starter games")
    check = tools.add_parser("check", help="name every fault in a pack")
    check.add_argument("path", help="its folder, or its id")
    return parser


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if not words or words[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        words = ["open", *words]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows has a code page that lacks most letters.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = _parser().parse_args(words)
    try:
        if args.command == "run":
            return _run(args)
        if args.command == "pack":
            return _pack(args)
        if args.command == "open" and args.campaign:
            _refuse_mistyped_command(args.campaign)
        game = _game_named(args.game) if args.command == "demo" else ""
    except (OSError, UnicodeDecodeError, StorageError, Refusal) as error:
        print(f"tablecompanion: {error}", file=sys.stderr)
        return 2
    if game:
        return _open_window(campaign=None, demo=game, screenshot=args.screenshot)
    return _open_window(campaign=args.campaign, demo="", screenshot=None)


def _game_named(word: str) -> str:
    shelf = Shelf()
    return match_added(word, {each: each for each in shelf.playable}, shelf.playable.keys() - shelf.folders, "game")


def _refuse_mistyped_command(path: Path) -> None:
    """The word `open` can be left out, so a slip such as `dmeo` would otherwise start a new campaign."""
    if path.suffix != SUFFIX and not path.exists():
        near = suggestion(str(path), _COMMANDS)
        raise Refusal(f"{path} is no file, and a new campaign's name ends in {SUFFIX}. Nor is it a command{near}")


def import_qt() -> None:
    """Without its hook for `from __feature__`, which reads the source of every module that is imported after it."""
    plain_import = builtins.__import__
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


def open_room(session: "Session", post: "Post") -> "Room":
    """Nothing of the server is imported until the GM shares."""
    from tablecompanion.web.room import Room

    return Room(session, post)


def _open_window(campaign: Path | None, demo: str, screenshot: Path | None) -> int:
    gc.disable()  # Starting makes little garbage. `launch` switches collection on again.
    import_qt()
    from tablecompanion.ui.app import launch

    return launch(campaign, demo, screenshot, open_room)


def _pack(args: argparse.Namespace) -> int:
    from tablecompanion import pack_tools

    if args.tool == "new":
        folder = pack_tools.new(args.name, args.starter)
        print(f"Wrote {folder}\nTry it with: tablecompanion demo {folder.name}")
        return 0
    path = Path(args.path)
    folder = path.resolve() if path.exists() else Shelf().playable.get(args.path, path)
    faults = pack_tools.check(folder.parent if folder.is_file() else folder, with_lines=True)
    print("\n".join(faults) if faults else "No faults")
    return 1 if faults else 0


def _lines_of(script_name: str) -> io.TextIOWrapper:
    """Standard input is answered line by line, so its encoding is told from the lines that have come so far."""
    from tablecompanion.exchange.text import FOR_SCRIPTS, encoding_of  # A window's launch does not wait for it.

    if script_name != "-":
        data = Path(script_name).read_bytes()
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, FOR_SCRIPTS))
    source = cast(io.BufferedReader, sys.stdin.buffer)
    so_far = source.peek()
    whole_lines = so_far.rpartition(b"\n")[0]
    return io.TextIOWrapper(source, encoding_of(whole_lines or so_far, FOR_SCRIPTS))


def _run(args: argparse.Namespace) -> int:
    from tablecompanion import script
    from tablecompanion.session import Session

    lines = _lines_of(args.script)
    with closing(Session(args.campaign, args.seed)) as session:
        for notice in filter(None, (session.history.started_afresh, session.notice)):
            print(notice, file=sys.stderr)
        with closing(script.Serving(session, open_room)) as serving:
            return script.run(
                session, serving.between(lines), sys.stdout, sys.stderr, as_json=args.json, keep_going=args.keep_going
            )
