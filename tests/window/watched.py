"""`python -m tests.window.watched FILE MODULE ...` runs a module, noting each frame in FILE."""

import copyreg
import pickle
import runpy
import sys
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple


class Frame(NamedTuple):
    number: int
    scene: object
    size: tuple
    window: int
    plans: tuple
    places: list


def watch(file):
    from ecs_tetris.window import loop
    from tests.window.watched import Frame

    copyreg.pickle(MappingProxyType, lambda proxy: (dict, (dict(proxy),)))
    turn, drawn = loop.Loop._turn, []

    def watched_turn(self, now):
        turn(self, now)
        if self._shown is not None and (not drawn or drawn[0] is not self._shown):
            drawn[:] = self._shown, drawn[1] + 1 if drawn else 1
            painter, desktop = self._painter, self._desktop
            where = (desktop.size, desktop.window._window, painter.layouts, painter.places)
            file.with_suffix(".new").write_bytes(pickle.dumps(Frame(drawn[1], drawn[0], *where)))
            file.with_suffix(".new").replace(file)

    loop.Loop._turn = watched_turn


if __name__ == "__main__":
    watch(Path(sys.argv[1]))
    sys.argv = sys.argv[2:]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
