"""Locks on files, and copies of damaged ones."""

import errno
import sys
import time
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ecs_tetris.config import write_atomically

if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO, wait: bool) -> None:
        # Windows bars even readers from a locked byte, so lock one that no file reaches.
        position = file.tell()
        file.seek(2**30)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
        finally:
            file.seek(position)
else:
    import fcntl

    def _lock(file: BinaryIO, wait: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def claim(file: BinaryIO, *, wait: bool = False) -> bool:
    """Hold an unbuffered file until it is closed. Returns False if somebody else holds it."""
    try:
        _lock(file, wait)
    except OSError as error:
        # Some network folders have no locks at all, which is no reason to record nothing.
        return error.errno not in (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
    return True


def keep_damaged(path: Path, data: bytes) -> Path:
    """Save a damaged file's bytes beside it, under a name that is free. Raises OSError."""
    stem = f"{path.name.partition('.')[0]}.damaged-{time.strftime('%Y-%m-%d')}"
    names = (path.with_name(f"{stem}-{number}{path.suffix}") for number in count(1))
    copy = next(name for name in names if not name.exists())
    write_atomically(copy, data)
    return copy
