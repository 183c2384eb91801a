"""Errors whose message is meant for the user, and is shown without a traceback."""

import sysconfig
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import esper


class UserError(Exception):
    """Bad input. The message names the cause and the remedy."""


class SettingError(UserError):
    """A value that its own declaration allows, but that cannot work with the other rules.

    `keys` are the settings to blame, such as `"playfield.width"`, the likeliest first.
    """

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


class ModError(UserError):
    """A mod failed to load, clashes with another, or raised while it ran."""


def suggest(name: str, known: Iterable[str]) -> str:
    """Return the remedy for an unknown name: the nearest valid one, or else the choices."""
    names = sorted(known)
    if nearest := get_close_matches(name, names, n=1, cutoff=0.65):
        return f'did you mean "{nearest[0]}"?'
    return f"choose from {', '.join(names)}" if names else "there are none to choose from"


def counted(number: int, noun: str) -> str:
    """Return such words as "1 line" and "2 lines"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def locate(error: BaseException) -> str:
    """Return `file:line: Kind: message`, at the innermost line that belongs to a mod."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not _is_library(frame.filename)] or frames
    where = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    return f"{where}{type(error).__name__}: {error}"


def _is_library(filename: str) -> bool:
    path = Path(filename)
    if filename.startswith("<") or path.is_relative_to(Path(__file__).parents[1]):
        return True
    standard = path.is_relative_to(sysconfig.get_path("stdlib"))
    return filename == esper.__file__ or (standard and "site-packages" not in path.parts)
