"""From starting Python until a key's answer is on screen, against a bare pyglet window.

The bare window has the same options and OpenGL settings as the game's. In both, the key is
pressed as soon as the first frame shows.
"""

import subprocess
from statistics import median
from time import perf_counter, sleep

from benchmarks._window_runs import Keys, Run, changes
from benchmarks.report import report
from tests.window.desk import Desk

ROUNDS = 9
BARE = """
import time, pyglet
pyglet.options.shadow_window = pyglet.options.debug_gl = False
pyglet.options.dpi_scaling = "scaled"
config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)
window = pyglet.window.Window(960, 720, resizable=True, vsync=False, config=config)

def frame():
    window.clear()
    window.flip()
    pyglet.gl.glFinish()
    print(time.perf_counter(), flush=True)

@window.event
def on_key_press(symbol, modifiers):
    frame()
    pyglet.app.exit()

frame()
pyglet.app.run(None)
"""


def start_the_game(desk, keys):
    run = Run(desk, "own")
    keys.tap(Keys.DOWN)
    sleep(1.5)
    return run.first_frame, changes(run.finish()["frames"])[0] - run.began


def start_a_bare_window(desk, keys):
    began = perf_counter()
    with desk.start("-c", BARE, stdout=subprocess.PIPE) as process:
        first_frame = float(process.stdout.readline())
        keys.tap(Keys.DOWN)
        return first_frame - began, float(process.stdout.readline()) - began


def main():
    with Desk() as desk:
        # Both start from compiled code, as an installed game does. The first round compiles it.
        desk.env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(desk.folder)}
        keys = Keys(desk)
        rounds = [
            (*start_the_game(desk, keys), *start_a_bare_window(desk, keys))
            for _ in range(1 + ROUNDS)
        ]
    shown, answered, bare_shown, bare_answered = (
        1000 * median(times) for times in zip(*rounds[1:], strict=True)
    )
    report(
        "First key answered, against a bare pyglet window",
        answered / bare_answered,
        at_most=2,
        detail=f"{answered:.0f} ms against {bare_answered:.0f} ms; "
        f"first frame at {shown:.0f} ms against {bare_shown:.0f} ms",
    )


if __name__ == "__main__":
    main()
