"""The command line. Qt is imported only to open a window."""

import argparse
import io
import sys
from contextlib import closing
from pathlib import Path

from tablecompanion import script
from tablecompanion.core.refusal import Refusal
from tablecompanion.core.words import match
from tablecompanion.session import Session
from tablecompanion.storage.campaign_file import StorageError
from tablecompanion.storage.packs import FIRST_GAME, Shelf


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tablecompanion",
        description="A tabletop combat tracker that knows the rules. With no command, it opens the window.",
    )
    commands = parser.add_subparsers(dest="command")
    window = commands.add_parser("open", help="open the window (the word `open` can be left out)")
    window.add_argument("campaign", nargs="?", type=Path, help="a campaign file; by default, the last one")
    demo = commands.add_parser("demo", help="open a fight already under way, in a scratch campaign")
    demo.add_argument("game", nargs="?", default=FIRST_GAME)
    run = commands.add_parser("run", help="play a file of commands with no window")
    run.add_argument("script", help="a UTF-8 file of commands, or - for standard input")
    run.add_argument("--campaign", type=Path, help="work in this file, creating it if need be; otherwise in memory")
    run.add_argument("--json", action="store_true", help="answer each command with one line of JSON")
    run.add_argument("--keep-going", action="store_true", help="carry on after a refusal")
    run.add_argument("--seed", type=int, help="make the app's rolls repeatable")
    return parser


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if not words or words[0] not in ("open", "demo", "run", "-h", "--help"):
        words = ["open", *words]
    args = _parser().parse_args(words)
    try:
        if args.command == "run":
            return _run(args)
        game = match(args.game, {each: each for each in Shelf().folders}, "game") if args.command == "demo" else ""
    except (OSError, UnicodeDecodeError, StorageError, Refusal) as error:
        print(f"tablecompanion: {error}", file=sys.stderr)
        return 2
    from tablecompanion.ui.app import launch

    return launch(demo=game) if game else launch(campaign=args.campaign)


def _run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with (
        sys.stdin.buffer if args.script == "-" else Path(args.script).open("rb") as source,
        closing(Session(args.campaign, args.seed)) as session,
    ):
        lines = io.TextIOWrapper(source, encoding="utf-8-sig")
        return script.run(session, lines, sys.stdout, sys.stderr, args.json, args.keep_going)
