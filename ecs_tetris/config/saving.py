"""Saves changed settings into the user's TOML, keeping everything else in it as it is."""

import glob
import os
import tempfile
import time
import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ecs_tetris.engine import UserError
from ecs_tetris.settings.files import parse_toml, plain, read_text
from ecs_tetris.settings.layers import VERSION, from_document
from ecs_tetris.settings.limits import comments_in
from ecs_tetris.settings.paths import config_file

_LONGEST_SAVE_SECONDS = 10


def save_settings(changes: Mapping[str, object], path: Path | None = None) -> None:
    """Set each dotted name, or remove it if its value is None.

    Raises UserError, and leaves the file alone, if it cannot be read whole or cannot be written.
    """
    # Imported late: most runs save nothing, and it is slow to import.
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    path = (path or config_file()).resolve()
    # Replacing a file takes only the folder's rights, so the file's own are checked here.
    if is_read_only(path):
        raise UserError(f"{path}: not saved, as it is read-only; allow writing to keep changes")
    if path.exists() and not path.is_file():
        raise UserError(f"{path}: not saved, as it is not a plain file; give --config another")
    text = read_text(path) if path.exists() else f"version = {VERSION}\n"
    if problems := from_document(parse_toml(text, path)).problems:
        raise UserError(f"not saved, as the file has a fault to mend first: {problems[0]}")
    try:
        document = tomlkit.parse(text)
        for key, value in changes.items():
            if value is None:
                _remove(document, key.split("."))
            else:
                _put(document, key.split("."), value)
        changed = tomlkit.dumps(document)
        # The writer is another library than the reader: never store what that could not read.
        tomllib.loads(changed)
    except (ValueError, TOMLKitError, RecursionError) as error:
        raise UserError(
            f"{path}: not saved ({error}); mend that, or make the change by hand"
        ) from None
    remove_config_litter(path)
    try:
        write_atomically(path, changed.replace("\n", _line_end(path)).encode())
    except OSError as error:
        raise UserError(
            f"{path}: not saved ({error.strerror}); check the disk and the folder's rights"
        ) from error


def is_read_only(path: Path) -> bool:
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that a crash leaves either the old one or the new one. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            Path(name).chmod(path.stat().st_mode)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_config_litter(path: Path | None = None) -> None:
    """Delete what a killed program left of its saves, but not a save that may be going on."""
    with suppress(OSError, RuntimeError):
        path = (path or config_file()).resolve()
        remove_litter(path.parent, time.time() - _LONGEST_SAVE_SECONDS, glob.escape(path.name))


def remove_litter(folder: Path, before: float, name: str = "*") -> None:
    """Delete the temporary files that `write_atomically` left before that time."""
    with suppress(OSError):
        for path in folder.glob(f".{name}.????????.tmp"):
            with suppress(OSError):
                if path.stat().st_mtime < before:
                    path.unlink()


def _line_end(path: Path) -> str:
    # Without its zero bytes, a line of UTF-16 ends as one of UTF-8 does.
    return "\r\n" if path.exists() and b"\r\n" in path.read_bytes().replace(b"\0", b"") else "\n"


def _put(table: Any, path: list[str], value: object) -> None:
    import tomlkit

    name, rest = _as_written(table, path[0]), path[1:]
    if not rest:
        old = table.get(name)
        table[name] = _list_in_place_of(old, value) if isinstance(value, tuple | list) else value
        return
    if name not in table:
        inline = isinstance(table, tomlkit.items.InlineTable)
        table[name] = tomlkit.inline_table() if inline else tomlkit.table(len(rest) > 1)
    if not isinstance(table[name], MutableMapping):
        raise ValueError(f'"{name}" is not a table')
    _put(table[name], rest, value)


def _list_in_place_of(old: object, values: Sequence[object]) -> object:
    """Keep the comments that stand between the brackets of the old list."""
    import tomlkit

    comments = comments_in(old.as_string()) if isinstance(old, tomlkit.items.Array) else []
    if not comments:
        return list(values)
    new = tomlkit.array()
    for comment in comments:
        new.add_line(comment=comment[1:].strip() or None)
    if values:
        new.add_line(*values)
    new.add_line(indent="")
    return new


def _remove(table: Any, path: list[str]) -> None:
    """Tables that this leaves empty go too, unless they have comments."""
    name, rest = _as_written(table, path[0]), path[1:]
    if not rest:
        table.pop(name, None)
    elif isinstance(inner := table.get(name), MutableMapping) and inner:
        _remove(inner, rest)
        inner = table.get(name)
        if (
            hasattr(inner, "trivia")
            and not inner
            and "#" not in inner.as_string() + inner.trivia.comment
        ):
            del table[name]


def _as_written(table: Mapping[str, object], name: str) -> str:
    return next((key for key in table if plain(key) == plain(name)), name)
