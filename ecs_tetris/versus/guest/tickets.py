"""Keeps a guest's token on disk, so that a program that was killed can take its seat again."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ecs_tetris.storage.files import claim

_TOKEN_BYTES = 256
_STALE_SECONDS = 24 * 60 * 60


class Ticket:
    """A token, in a file that only its user can read, and that a running program holds.

    It is found again only for the same room and name. If the disk refuses it, play goes on.
    """

    def __init__(self, folder: Path, room: str, name: str) -> None:
        self.token = ""
        self._folder = folder
        self._prefix = hashlib.sha256(f"{room} {name}".encode(errors="replace")).hexdigest()[:16]
        self._held: tuple[Path, BinaryIO] | None = None
        with suppress(OSError):
            for path in sorted(folder.glob("*.token"), key=os.path.getmtime, reverse=True):
                with suppress(OSError):
                    self._consider(path)

    def _consider(self, path: Path) -> None:
        stale = path.stat().st_mtime < time.time() - _STALE_SECONDS
        ours = path.name.startswith(self._prefix) and not self._held
        if not (path.is_file() and (stale or ours)):
            return
        file = path.open("rb", buffering=0)
        unheld = claim(file)
        token = file.read(_TOKEN_BYTES).decode(errors="replace") if unheld else ""
        if ours and 0 < len(token) <= 64:
            self.token, self._held = token, (path, file)
        else:
            file.close()
            if unheld and stale:
                path.unlink()

    def keep(self, token: str) -> None:
        if token == self.token:
            return
        self.discard()
        self.token = token
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            handle, name = tempfile.mkstemp(".token", self._prefix, self._folder)
            file = os.fdopen(handle, "wb", buffering=0)
            self._held = Path(name), file
            claim(file, wait=True)
            file.write(token.encode())

    def discard(self) -> None:
        """Delete it, once the seat has been given up."""
        held, self.token = self._held, ""
        self.close()
        if held:
            with suppress(OSError):
                held[0].unlink()

    def close(self) -> None:
        """Let go of it, and leave it for the next program."""
        if self._held:
            self._held[1].close()
            self._held = None
