"""Set up a checkout and work in it. Needs only Python 3.11 or later.

python3 packaging/dev.py run [ARGS]     start the app; `run demo` opens the demo fight
python3 packaging/dev.py test [ARGS]    run the tests, with no screen
python3 packaging/dev.py lint           ruff, mypy and import-linter, and Biome and TypeScript for the browser pages
python3 packaging/dev.py bench [GAME]   the speed and memory figures
python3 packaging/dev.py build          a self-contained app in dist/, smoke-tested
"""

from __future__ import annotations  # So that an old Python gets as far as saying so.

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")

# Each library that Qt loads on Linux, with its Debian and its Fedora package.
HEADLESS = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libX11.so.6": ("libx11-6", "libX11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
}
WINDOWED = {
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
}
FONTS = ("fonts-dejavu-core", "dejavu-sans-fonts")
"""For the letters that the app's own typeface lacks."""
BROWSERS = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")


def call(*command: str | Path, **environment: str) -> None:
    if status := subprocess.call(command, cwd=ROOT, env=os.environ | environment):
        sys.exit(status)


def loadable(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_libraries(needed: dict[str, tuple[str, str]]) -> None:
    missing = [library for library in needed if not loadable(library)] if sys.platform == "linux" else []
    if missing:
        install_packages("Qt needs some system libraries", [FONTS, *(needed[library] for library in missing)])


def install_chromium() -> None:
    """Elsewhere than on Linux, the tests use the Chrome that is installed."""
    if sys.platform == "linux" and not any(map(shutil.which, BROWSERS)):
        install_packages("The tests need Chromium", [("chromium", "chromium")])


def check_pages() -> None:
    if not shutil.which("npm"):
        install_packages("Checking the browser pages needs Node.js", [("npm", "nodejs-npm")])
    npm = shutil.which("npm") or "npm"
    call(npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent")
    call(npm, "run", "--silent", "check")


def install_packages(why: str, wanted: list[tuple[str, str]]) -> None:
    """Each by its Debian and its Fedora name."""
    if shutil.which("apt-get"):
        packages = sorted({debian for debian, _ in wanted})
        commands = [["apt-get", "update"], ["apt-get", "install", "-y", *packages]]
    elif shutil.which("dnf"):
        packages = sorted({fedora for _, fedora in wanted})
        commands = [["dnf", "install", "-y", *packages]]
    else:
        sys.exit(f"{why}. Install your system's packages for these: {' '.join(debian for debian, _ in wanted)}")
    if os.geteuid() != 0:
        commands = [["sudo", *command] for command in commands]
        if not can_sudo_without_password():
            one_line = " && ".join(map(shlex.join, commands))
            sys.exit(f"{why}. Run this, then try again:\n\n{one_line}")
    for command in commands:
        call(*command, DEBIAN_FRONTEND="noninteractive")


def can_sudo_without_password() -> bool:
    return bool(shutil.which("sudo")) and subprocess.call(["sudo", "-n", "true"], stderr=subprocess.DEVNULL) == 0


def install_project() -> None:
    """Install again only when the project's metadata has changed."""
    stamp = VENV / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    call(sys.executable, "-m", "venv", VENV)
    call(TOOLS / "python", "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
    call(TOOLS / "python", "-m", "compileall", "-q", "tablecompanion")
    stamp.write_text(wanted)


def main(words: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This needs Python 3.11 or later, and this is {sys.version.split()[0]}. Get one from python.org")
    if not words or words[0] not in ("run", "test", "lint", "bench", "build"):
        sys.exit(__doc__)
    task, *rest = words
    install_project()
    if task == "run":
        if rest[:1] != ["run"]:  # The app's own `run` opens no window.
            install_system_libraries(HEADLESS | WINDOWED)
        return subprocess.call([TOOLS / "tablecompanion", *rest])
    if task == "test":
        install_system_libraries(HEADLESS)
        install_chromium()
        call(TOOLS / "python", "-m", "pytest", *rest, QT_QPA_PLATFORM="offscreen")
    elif task == "bench":
        install_system_libraries(HEADLESS | WINDOWED)
        install_chromium()
        call(TOOLS / "python", ROOT / "packaging" / "benchmark.py", *rest)
    elif task == "build":
        install_system_libraries(HEADLESS | WINDOWED)  # So that they go into the app.
        call(TOOLS / "python", "-m", "pip", "install", "--quiet", "--editable", ".[build]")
        call(TOOLS / "pyinstaller", "--noconfirm", "--log-level=WARN", ROOT / "packaging" / "tablecompanion.spec")
        call(
            TOOLS / "python",
            ROOT / "packaging" / "smoke.py",
            QT_QPA_PLATFORM=os.environ.get("QT_QPA_PLATFORM", "offscreen"),
        )
    else:
        call(TOOLS / "ruff", "check", ".")
        call(TOOLS / "ruff", "format", "--check", ".")
        call(TOOLS / "mypy")
        call(TOOLS / "lint-imports")
        check_pages()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
