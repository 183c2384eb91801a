"""Where the modes, piece sets, themes and sounds that ship with the game are."""

from functools import cache
from pathlib import Path


@cache
def assets() -> Path:
    """Return the folder. It is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"
