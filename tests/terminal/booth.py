"""A booth to test in: a real pseudo-terminal, a program on it, and an emulator of its screen.

    with Booth("play", "--terminal") as booth:
        booth.see("NEXT")
        booth.type(LEFT, " ")

A `modern` terminal reports key releases. A `mute` one answers nothing.
"""

import codecs
import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

termios = pytest.importorskip("termios", reason="pseudo-terminals need POSIX")
fcntl = pytest.importorskip("fcntl")

PATIENCE = 60
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
GAME = (sys.executable, "-m", "ecs_tetris")
AT_ONCE = ("--set", "window.countdown=0")

_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[P\]].*?(?:\x1b\\|\x07)|\(.|[^\[\]P(])", re.S)
_SESSION = """
import os, sys
os.login_tty(0)
os.environ.pop("LC_CTYPE", None)  # Set by this Python itself, in the C locale.
os.execvp(sys.argv[1], sys.argv[1:])
"""
_OUTSIDE = ("DISPLAY", "WAYLAND_DISPLAY", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "TMUX")


class Booth:
    def __init__(self, *words, size=(80, 24), env=None, modern=False, mute=False, program=GAME):
        self._master, self._slave = os.openpty()
        self._modern, self._mute = modern, mute
        self._emulator = pyte.Screen(*size)
        self._emulator.write_process_input = lambda answer: mute or self.type(answer)
        self._stream = pyte.Stream(self._emulator)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._unread, self._lines = "", {}
        self.output = ""
        """All that the program has written."""
        self.modes = {25}
        """The private modes that are on. 25 is the cursor, and 1049 the alternate screen."""
        self.key_flags = 0
        self.resize(*size)
        self._before = self.state
        environment = {name: value for name, value in os.environ.items() if name not in _OUTSIDE}
        environment |= {"TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONUNBUFFERED": "1"}
        if not mute:
            # The answers come only while a test is waiting, and on a busy machine that is late.
            environment["BLESSED_QUERY_TIMEOUT_SECONDS"] = str(PATIENCE)
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _SESSION, *program, *map(str, words)],
            stdin=self._slave,
            env=environment | (env or {}),
            cwd=Path(__file__).parents[2],
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    @property
    def state(self):
        """All that a program must put back as it found it."""
        pen = self._emulator.cursor.attrs
        return termios.tcgetattr(self._slave), set(self.modes), self.key_flags, pen

    @property
    def restored(self):
        return self.state == self._before

    @property
    def lines(self):
        screen = self._emulator
        for y in screen.dirty & set(range(screen.lines)):
            self._lines[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def cell(self, column, row):
        return self._emulator.buffer[row][column]

    def find(self, words):
        """The column and row at which those words are."""
        return self.until(lambda: self._where(words))

    def _where(self, words):
        return next(((s.index(words), y) for y, s in enumerate(self.lines) if words in s), None)

    def well(self, width=10, height=20):
        """The first playfield, top first, a character a cell: `#` or a letter, `:` for a ghost."""
        left, floor = self.until(lambda: self._where("┗━") or self._where("+--"))
        rows = (
            line[left + 2 : left + 2 + 2 * width : 2] for line in self.lines[floor - height : floor]
        )
        return [row.translate(str.maketrans("█·░", "#.:")) for row in rows]

    def type(self, *keys):
        os.write(self._master, b"".join(k if isinstance(k, bytes) else k.encode() for k in keys))

    def resize(self, columns, rows):
        self._emulator.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def see(self, words):
        self.until(lambda: words in self.text)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self.process.poll() is not None
            self.read()
            if result := condition():
                return result
            assert not ended, f"the program ended with {self.process.returncode}:\n{self.text}"
            assert time.monotonic() < deadline, f"gave up at:\n{self.text}"
            select.select([self._master], [], [], 0.05)

    def ended(self):
        """Waits for the program to end, and returns its exit status."""
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def await_output(self):
        """Waits until there is some, and reads none."""
        assert select.select([self._master], [], [], PATIENCE)[0]

    def read(self):
        while select.select([self._master], [], [], 0.005)[0]:
            text = self._decode(os.read(self._master, 65536))
            self.output += text
            text = self._unread + text
            whole = max((found.end() for found in _SEQUENCE.finditer(text)), default=0)
            cut = text.index("\x1b", whole) if "\x1b" in text[whole:] else len(text)
            text, self._unread = text[:cut], text[cut:]
            for part in re.split(f"({_SEQUENCE.pattern})", text, flags=re.S):
                if not self._obey(part):
                    self._stream.feed(part)

    def _obey(self, sequence):
        """Does what the emulator cannot. Returns whether that was all."""
        if mode := re.fullmatch(r"\x1b\[\?([\d;]+)([hl])", sequence):
            # Mode 12 is the cursor's blink, which terminfo's own way to show the cursor turns off.
            numbers = {int(number) for number in mode[1].split(";")} - {12}
            self.modes = self.modes | numbers if mode[2] == "h" else self.modes - numbers
        elif flags := re.fullmatch(r"\x1b\[=(\d+);1u", sequence):
            self.key_flags = int(flags[1])
        elif self._modern and sequence == "\x1b[?u":
            self.type(f"\x1b[?{self.key_flags}u")
        return sequence.startswith(("\x1b[?", "\x1b[=", "\x1b[>", "\x1bP", "\x1b]"))
