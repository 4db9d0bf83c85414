# A self-contained folder for the system that builds it. Run by `python3 packaging/dev.py build`.
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImageReader, QImageWriter
from PySide6.QtCore import QSize

from tablecompanion import __version__

here = Path(SPECPATH)
drawing = here.parent / "resources" / "icons" / "app.svg"
icon = Path(workpath) / ("app.icns" if sys.platform == "darwin" else "app.ico")
reader = QImageReader(str(drawing))
reader.setScaledSize(QSize(256, 256))
if not QImageWriter(str(icon)).write(reader.read()):
    sys.exit(f"{icon} could not be made")

analysis = Analysis(
    [str(here.parent / "tablecompanion" / "__main__.py")],
    pathex=[str(here.parent)],
    datas=[(str(here.parent / "resources"), "tablecompanion/resources"), (str(here.parent / "LICENSE"), ".")]
    + collect_data_files("chardet")
    + copy_metadata("tablecompanion", recursive=True),  # Which holds each library's licence.
    hiddenimports=[name for package in ("tablecompanion.games", "tablecompanion.ui.gm.forms", "chardet", "wakepy") for name in collect_submodules(package)],
    excludes=["tkinter", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "setuptools", "pytest", "hypothesis", "playwright"],
)
notices = Path(workpath) / "licences"
runpy.run_path(str(here / "licences.py"))["write"](notices, [source for _, source, _ in analysis.binaries])
analysis.datas += [(f"licences/{each.name}", str(each), "DATA") for each in notices.iterdir()]
code = PYZ(analysis.pure)
# On Windows a program has either a console or none, so scripts get one of their own.
names = {"tablecompanion": False} | ({"tablecompanion-cli": True} if sys.platform == "win32" else {})
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=None if sys.platform == "linux" else str(icon))
    for name, console in names.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="tablecompanion")

if sys.platform == "darwin":
    campaign = {"CFBundleTypeName": "Table Companion campaign", "CFBundleTypeExtensions": ["tcamp"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name="Table Companion.app",
        icon=str(icon),
        version=__version__,
        bundle_identifier="app.tablecompanion",
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [campaign]},
    )
else:
    for extra in (here / ("windows" if sys.platform == "win32" else "linux")).iterdir():
        (Path(folder.name) / extra.name).write_bytes(extra.read_bytes())
        (Path(folder.name) / extra.name).chmod(extra.stat().st_mode)
