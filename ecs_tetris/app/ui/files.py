"""The files that can be opened from outside the game, and their paths as people paste them."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

from ecs_tetris.settings.paths import expand

TETRIO_SUFFIXES = (".ttc", ".ttr", ".ttrm")
SUFFIXES = (*TETRIO_SUFFIXES, ".replay")
LONGEST_PATH = 4096


def can_open(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and os.path.isfile(path)  # noqa: PTH113 (never raises)


def typed_paths(text: str) -> list[Path]:
    """Read a path that was typed, copied, or dropped on a terminal, or several of them.

    Terminals and file managers quote and escape in many ways, and those characters can also be
    part of a name. So the first reading that names existing files wins.
    """
    text = text.strip()[: 16 * LONGEST_PATH].removeprefix("& ")
    readings = [[text.strip("\"'")], [text], text.splitlines()]
    for posix in (True, False):
        with suppress(ValueError):
            words = shlex.split(text, posix=posix)
            readings.append(words if posix else [word.strip("\"'") for word in words])
    found = [[_path(word) for word in words] for words in readings if words]
    return next((paths for paths in found if all(map(os.path.exists, paths))), found[0])


def _path(word: str) -> Path:
    if word.lower().startswith("file:"):
        # These are imported late because they are slow to import, and seldom needed.
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        with suppress(ValueError, OSError):
            return Path(url2pathname(urlsplit(word).path))
    return expand(word)
