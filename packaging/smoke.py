"""Check a built app with nothing on the PATH: it plays and draws each demo, imports, exports and shares."""

import os
import subprocess
import sys
import tempfile
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "dist" / "tablecompanion" / ("tablecompanion-cli.exe" if os.name == "nt" else "tablecompanion")
_KEPT = ("DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM", "HOME", "SYSTEMROOT", "TEMP", "USERPROFILE", "LOCALAPPDATA")
LEAST_PICTURE = 40_000
"""In bytes. An empty window's PNG is far smaller."""


def check_sharing(program: list[str], folder: str, environment: dict[str, str]) -> None:
    with subprocess.Popen(
        [*program, "run", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=environment, text=True
    ) as app:
        assert app.stdin and app.stdout
        print("new lancer\nshare on address=127.0.0.1 port=0", file=app.stdin, flush=True)
        link = urlsplit(next(line for line in app.stdout if "http://" in line).split()[-1])
        for path in (link.path, "/app/main.js", "/app/base.css"):
            with closing(HTTPConnection(link.netloc, timeout=30)) as connection:
                connection.request("GET", path)
                if connection.getresponse().status != HTTPStatus.OK:
                    sys.exit(f"Sharing did not serve {path}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = {key: os.environ[key] for key in _KEPT if key in os.environ}
        environment |= {"PATH": "", "TABLECOMPANION_DATA": folder}

        def run(*words: str, given: str = "") -> None:
            done = subprocess.run(
                [PROGRAM, *words], input=given.encode(), cwd=folder, env=environment, capture_output=True, timeout=120
            )
            if done.returncode or b"Traceback" in done.stderr:
                sys.exit(f"{' '.join(words)} failed: {done.stderr.decode(errors='replace')}")

        run("pack", "new", str(Path(folder) / "trial"))
        run("pack", "check", "trial")
        run("run", "-", given="new lancer\nadd A\nadd B\nodds attack A B edge=1\n")
        if not any(PROGRAM.parent.rglob("licences/LGPL-3.txt")):
            sys.exit("The build lacks its licences")
        check_sharing([str(PROGRAM)], folder, environment)
        for demo in sorted(ROOT.glob("resources/packs/*/demo.txt")):
            game = demo.parent.name
            more = f"\nexport roster {game}.csv\nnew {game}\nimport {game}.csv\n"
            run("run", "-", "--campaign", f"{game}.tcamp", given=demo.read_text(encoding="utf-8") + more)
            run("demo", game, "--screenshot", f"{game}.png")  # It fails if the window lacks its typeface.
            if (Path(folder) / f"{game}.png").stat().st_size < LEAST_PICTURE:
                sys.exit(f"The window of {game} is blank")
            print(f"{game}: played and drawn")


if __name__ == "__main__":
    main()
