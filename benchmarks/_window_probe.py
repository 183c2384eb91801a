"""`python -m benchmarks._window_probe LOOP ...` runs `ecs-tetris ...` and times its frames.

LOOP is `own`, or `plain` for the usual pyglet loop that redraws at a fixed 60 Hz. Both draw with
the same painter. It prints the time of the first frame, and all that it timed when terminated.
"""

import json
import runpy
import signal
import sys
from time import perf_counter, process_time

import pyglet

from ecs_tetris.app.ui.contract import Abilities
from ecs_tetris.engine import World
from ecs_tetris.window.desktop import Desktop
from ecs_tetris.window.loop import Loop
from ecs_tetris.window.paint import Painter

noted = {"frames": [], "turns": [], "ticks": [], "cpu": []}
columns = []


def after(owner, name, note):
    method = getattr(owner, name)

    def noting(*arguments, **options):
        began = perf_counter()
        result = method(*arguments, **options)
        note(began, *arguments)
        return result

    setattr(owner, name, noting)


def note_ghost(_, painter, scene, *size):
    tiles = scene.boards[0].view.tiles if scene.boards else {}
    columns[:] = sorted(x for (x, _), tile in tiles.items() if tile.ghost)


def note_frame(*_):
    pyglet.gl.glFinish()
    noted["frames"].append((perf_counter(), columns.copy()))
    if len(noted["frames"]) == 1:
        print(perf_counter(), flush=True)


def note_turn(began, *_):
    if noted["frames"] and noted["frames"][-1][0] > began:
        noted["turns"].append((began, perf_counter() - began))


def plain_loop(loop):
    app, desktop, painter = loop._app, loop._desktop, loop._painter

    def frame(_):
        app.advance(perf_counter())
        scene = app.scene()
        desktop.show(scene.title, painter.paint(scene, *desktop.size), painter.atlas)
        (loop._speaker or loop._find_devices()).play(app.audio())

    app.attach(Abilities())
    desktop.window.push_handlers(loop._keyboard)
    signal.signal(signal.SIGTERM, lambda *_: pyglet.app.exit())
    pyglet.clock.schedule_interval(frame, 1 / 60)
    pyglet.app.run(None)
    loop._ending.close()
    app.close()


if __name__ == "__main__":
    after(Painter, "paint", note_ghost)
    after(Desktop, "show", note_frame)
    after(Loop, "_turn", note_turn)
    after(World, "step", lambda began, world, *_: noted["ticks"].append((began, world.tick)))
    signal.signal(signal.SIGUSR1, lambda *_: noted["cpu"].append((perf_counter(), process_time())))
    if sys.argv.pop(1) == "plain":
        Loop.play = plain_loop
    try:
        runpy.run_module("ecs_tetris", run_name="__main__")
    finally:
        print(json.dumps(noted))
