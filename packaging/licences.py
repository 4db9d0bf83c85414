"""The licences of what a build holds beyond Python packages, whose own go in with their metadata."""

import shutil
import ssl
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

TEXTS = Path(__file__).with_name("licences")


def _of_python() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(path for place in places for path in place.glob("LICENSE*.txt"))


def _of_debian_packages(libraries: Iterable[str]) -> dict[str, Path]:
    names = [f"*/{Path(each).name}" for each in libraries if each.startswith(("/lib", "/usr/lib"))]
    if not names or not shutil.which("dpkg"):
        return {}
    owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout.splitlines()
    notices = {name: Path("/usr/share/doc", name, "copyright") for name in {line.split(":")[0] for line in owners}}
    return {name: path for name, path in notices.items() if path.is_file()}


def write(folder: Path, libraries: Iterable[str]) -> None:
    """`libraries` are the files from which the build's binaries were copied."""
    shutil.copytree(TEXTS, folder, dirs_exist_ok=True)
    shutil.copyfile(_of_python(), folder / "Python.txt")
    notice = (TEXTS / "README.txt").read_text(encoding="utf-8").format(openssl=ssl.OPENSSL_VERSION)
    (folder / "README.txt").write_text(notice, encoding="utf-8")
    for name, path in _of_debian_packages(libraries).items():
        shutil.copyfile(path, folder / f"{name}.txt")
