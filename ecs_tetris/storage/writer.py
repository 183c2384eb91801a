"""A replay file that is being written."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ecs_tetris.formats import frames
from ecs_tetris.storage.files import claim

_ROOM_TO_END = 1_000_000


class ReplayWriter:
    """Appends frames to a file that it holds. What the disk refuses waits for the next `write`."""

    def __init__(
        self, path: Path, notify: Callable[[str], None], file: BinaryIO | None = None
    ) -> None:
        """To continue a file, give it as `file`: unbuffered, claimed, and at its end."""
        self.path = path
        self.closed = False
        self._notify = notify
        self._notified = False
        self._file = file
        self._waiting = bytearray(b"" if file else frames.OPENING)
        self._size = file.tell() if file else len(self._waiting)

    @property
    def unsaved(self) -> bool:
        """Tell whether the disk has refused some of it."""
        return self._notified and bool(self._waiting)

    def add(self, frame: frames.Frame) -> None:
        if self.closed:
            return
        try:
            data = frames.encode(frame)
        except (OverflowError, UnicodeError) as error:
            self.stop(f"its seed or a name cannot be stored ({error})")
            return
        self._size += len(data)
        if self._size > frames.MAX_BYTES - _ROOM_TO_END and not isinstance(frame, frames.End):
            self.stop("it has reached the greatest size of a replay")
        else:
            self._waiting += data

    def write(self) -> bool:
        """Hand the waiting frames to the operating system. Returns False if refused."""
        if self.closed:
            return not self._waiting
        try:
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self.path.open("wb", buffering=0)
                claim(self._file, wait=True)
            while self._waiting:
                del self._waiting[: self._file.write(self._waiting)]
        except OSError as error:
            if not self._notified:
                self._notified = True
                self._notify(
                    f"the replay cannot be saved in {self.path.parent} ({error.strerror}); "
                    "check the disk's free space and the folder's rights"
                )
            return False
        return True

    def stop(self, reason: str) -> None:
        """Leave the replay cut off here, since more would make it one that readers refuse."""
        if not self.closed:
            self.close()
            self._notify(f"the replay stops here, as {reason}; start a new game to record again")

    def close(self) -> bool:
        """Close the file, and return whether everything has been written."""
        try:
            return self.write()
        finally:
            self.closed = True
            if self._file and not self._file.closed:
                with suppress(OSError), self._file:
                    os.fsync(self._file.fileno())
