"""Where the modes, piece sets, themes and sounds that ship with the game are."""

from functools import cache
from pathlib import Path


@cache
def assets() -> Path:
    """A wheel has them inside the package; an editable install, beside it in the checkout."""
    package = Path(__file__).parents[1]
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"
