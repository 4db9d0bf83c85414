"""Check a built app with nothing on the PATH: it plays each demo, imports and exports, and draws each demo's window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "dist" / "tablecompanion" / ("tablecompanion-cli.exe" if os.name == "nt" else "tablecompanion")
_KEPT = ("DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM", "HOME", "SYSTEMROOT", "TEMP", "USERPROFILE", "LOCALAPPDATA")
LEAST_PICTURE = 40_000
"""In bytes. An empty window's PNG is far smaller."""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = {key: os.environ[key] for key in _KEPT if key in os.environ}
        environment |= {"PATH": "", "XDG_DATA_HOME": folder}

        def run(*words: str, given: str = "") -> None:
            done = subprocess.run(
                [PROGRAM, *words], input=given.encode(), cwd=folder, env=environment, capture_output=True, timeout=120
            )
            if done.returncode or b"Traceback" in done.stderr:
                sys.exit(f"{' '.join(words)} failed: {done.stderr.decode(errors='replace')}")

        run("pack", "new", str(Path(folder) / "trial"))
        run("pack", "check", "trial")
        run("run", "-", given="new lancer\nadd A\nadd B\nodds attack A B edge=1\n")
        for demo in sorted(ROOT.glob("resources/packs/*/demo.txt")):
            game = demo.parent.name
            more = f"\nexport roster {game}.csv\nnew {game}\nimport {game}.csv\n"
            run("run", "-", "--campaign", f"{game}.tcamp", given=demo.read_text(encoding="utf-8") + more)
            run("demo", game, "--screenshot", f"{game}.png")
            if (Path(folder) / f"{game}.png").stat().st_size < LEAST_PICTURE:
                sys.exit(f"The window of {game} is blank")
            print(f"{game}: played and drawn")


if __name__ == "__main__":
    main()
