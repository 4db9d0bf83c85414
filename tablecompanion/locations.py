"""Where the files that come with the app are."""

from functools import cache
from pathlib import Path


@cache
def resources() -> Path:
    """Inside the package when it is installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "resources"
    return packaged if packaged.is_dir() else package.parent / "resources"
