"""An outside bot's process. Threads move its bytes, so nothing that it does can block a frame."""

import contextlib
import queue
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from typing import IO

from ecs_tetris.bots.adviser import Forfeit
from ecs_tetris.bots.tbp.messages import LONGEST_LINE, Quit, encode, excerpt
from ecs_tetris.engine import UserError

GRACE_S = 0.25
"""A bot has this long after `quit` before it is killed."""
UNREAD_LINES = 64
"""Past this many, a talkative bot has to wait."""
KEEPER = "import os, signal; os.read(0, 1); os.killpg(0, signal.SIGKILL)"
"""Leads the bot's process group, and kills it all when its input closes: even if we were killed."""

Popen = subprocess.Popen[bytes]


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        self._bot, keeper = _launch(command)
        self._inbox: queue.Queue[bytes] = queue.Queue(UNREAD_LINES)
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._complaint = bytearray()
        ended = threading.Event()
        self._end = weakref.finalize(self, _end, self._bot, keeper, self._outbox, ended)
        self._listener = threading.Thread(
            target=_keep_complaint, args=(self._bot.stderr, self._complaint), daemon=True
        )
        self._listener.start()
        for job, args in (
            (_read, (self._bot.stdout, self._inbox, ended)),
            (_write, (self._bot.stdin, self._outbox)),
        ):
            threading.Thread(target=job, args=args, daemon=True).start()

    def send(self, line: bytes) -> None:
        self._outbox.put(line)

    def receive(self, timeout: float = 0) -> bytes | None:
        """Return the next line, or None if none comes in that time."""
        try:
            line = self._inbox.get(timeout > 0, timeout)
        except queue.Empty:
            return None
        if not line:
            raise Forfeit(self._last_words())
        return line

    def close(self, *, gently: bool = True) -> None:
        """End it, and all that it has started. If `gently`, it is first asked to quit."""
        if gently and self._end.alive:
            self.send(encode(Quit()))
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._bot.wait(GRACE_S)
        self._end()

    def _last_words(self) -> str:
        self._listener.join(GRACE_S / 10)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._bot.wait(GRACE_S / 10)
        status, complaint = self._bot.poll(), bytes(self._complaint)
        how = "closed its output" if status is None else f"ended with status {status}"
        saying = f', saying "{excerpt(complaint, 200)}"' if complaint else ""
        return f"{how}{saying}; run its command in a terminal to see why"


def _launch(command: Sequence[str]) -> tuple[Popen, Popen | None]:
    pipe, nowhere, keeper = subprocess.PIPE, subprocess.DEVNULL, None
    try:
        if sys.platform != "win32":
            program = [sys.executable, "-I", "-S", "-c", KEEPER]
            keeper = Popen(program, stdin=pipe, stdout=nowhere, stderr=nowhere, process_group=0)
        group = keeper.pid if keeper else None
        return Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, process_group=group), keeper
    except (OSError, ValueError) as error:
        if keeper:
            keeper.communicate()
        raise UserError(
            f'cannot start the bot "{command[0]}": {getattr(error, "strerror", None) or error}; '
            "give the path of a program that you can run"
        ) from None


def _end(
    bot: Popen, keeper: Popen | None, outbox: queue.SimpleQueue[bytes], ended: threading.Event
) -> None:
    ended.set()
    outbox.put(b"")
    bot.kill()
    if keeper:
        keeper.communicate()
    bot.wait()


def _read(stream: IO[bytes], inbox: queue.Queue[bytes], ended: threading.Event) -> None:
    """An empty line in the inbox is the end."""
    with stream:
        line = None
        while line != b"":
            line = stream.readline(LONGEST_LINE + 1)
            while True:
                if ended.is_set():
                    return
                with contextlib.suppress(queue.Full):
                    inbox.put(line, timeout=GRACE_S)
                    break


def _write(stream: IO[bytes], outbox: queue.SimpleQueue[bytes]) -> None:
    # If the bot has gone, the reader says so.
    with contextlib.suppress(OSError), stream:
        while line := outbox.get():
            stream.write(line)
            stream.flush()


def _keep_complaint(stream: IO[bytes], complaint: bytearray) -> None:
    """Keep the last line of standard error, or else the first Rust panic, which notes follow."""
    panicked = False
    with stream:
        while line := stream.readline(4096):
            if panicked and complaint.endswith(b":") and len(complaint) < 4096:
                # Since Rust 1.73, a panic's message is on the line after its place.
                complaint += b" " + line.strip()
            elif not panicked and line.strip():
                _, panic, rest = line.strip().partition(b"panicked at ")
                panicked = bool(panic)
                complaint[:] = panic + rest or line.strip()
