"""`python -m tests.window.watched FILE MODULE ...` runs a module, noting each frame in FILE.

SIGUSR1 exposes the window, as moving another one off it would. A live window draws a frame then.
"""

import _thread
import atexit
import copyreg
import pickle
import runpy
import signal
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import pyglet

from ecs_tetris import window


class Frame(NamedTuple):
    number: int
    scene: object
    size: tuple
    window: int
    layouts: tuple
    places: list


def replace(new, old):
    """Windows refuses while a reader has the old file open."""
    while True:
        try:
            return new.replace(old)
        except PermissionError:
            time.sleep(0.001)


def expose():
    for each in pyglet.app.windows:
        pyglet.app.platform_event_loop.post_event(each, "on_expose")


def watch(file):
    # A class of __main__ could not be unpickled by the test.
    from tests.window.watched import Frame

    copyreg.pickle(MappingProxyType, lambda proxy: (dict, (dict(proxy),)))
    numbers = count(1)

    def note(scene, painter, desktop):
        handle = getattr(desktop.window, "_hwnd" if sys.platform == "win32" else "_window")
        frame = Frame(next(numbers), scene, desktop.size, handle, painter.layouts, painter.places)
        file.with_suffix(".new").write_bytes(pickle.dumps(frame))
        replace(file.with_suffix(".new"), file)

    window.run = partial(window.run, on_frame=note)
    if sys.platform != "win32":
        # Posting takes a lock, which the code that the signal interrupts may hold.
        signal.signal(signal.SIGUSR1, lambda *_: _thread.start_new_thread(expose, ()))
        # Python would put back the default, which kills, before it has quite ended.
        atexit.register(signal.signal, signal.SIGUSR1, signal.SIG_IGN)


if __name__ == "__main__":
    watch(Path(sys.argv[1]))
    sys.argv = sys.argv[2:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
