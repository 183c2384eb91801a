"""Sets up standard output and error, so that what any command prints is only ever text."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

# A carriage return may end a line of CSV, or start a write as that of a progress bar does.
_CONTROL = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]|(?!\A)\r(?!\n|\Z)"
)


class _EscapingStream:
    """Writes control characters as escapes, which JSON and TOML read as the same text."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_CONTROL.sub(lambda found: json.dumps(found[0])[1:-1], text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def text_only() -> Iterator[None]:
    """Keep printed text from steering the terminal. The terminal game writes bytes, past this."""
    out, err = (stream and _EscapingStream(stream) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield


def warn(*warnings: object) -> None:
    for warning in warnings:
        print(f"ecs-tetris: {warning}", file=sys.stderr)


def choose_encodings() -> None:
    """Files and pipes get UTF-8, which the game reads, where Windows would use a code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def is_closed_pipe(error: Exception) -> bool:
    """Tell whether the reader of the output has gone, as `head` does."""
    # Windows reports that as an invalid argument. So it does a bad file name, which it names.
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and not error.filename
    invalid = getattr(error, "errno", None) == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (on_windows and invalid)
