"""Claims on files, which the system takes back however a process ends."""

import errno
import sys
from typing import BinaryIO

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
