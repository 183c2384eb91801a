"""From starting Python to the menu's first frame, against a bare pyglet window's."""

import subprocess
from statistics import median
from time import perf_counter

from benchmarks._window_runs import Run
from benchmarks.report import report
from tests.window.desk import Desk

ROUNDS = 7
BARE = """
import time, pyglet
window = pyglet.window.Window(960, 720)
window.clear()
window.flip()
pyglet.gl.glFinish()
print(time.perf_counter())
"""


def main():
    own, bare = [], []
    with Desk() as desk:
        # Both start from compiled code, as an installed game does. The first round compiles it.
        desk.env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(desk.folder)}
        for _ in range(1 + ROUNDS):
            run = Run(desk, "own")
            own.append(run.first_frame)
            run.finish()
            began = perf_counter()
            printed, _ = desk.start("-c", BARE, stdout=subprocess.PIPE).communicate()
            bare.append(float(printed) - began)
    del own[0], bare[0]
    report(
        "First frame, against a bare pyglet window",
        median(own) / median(bare),
        at_most=2,
        detail=f"{1000 * median(own):.0f} ms against {1000 * median(bare):.0f} ms",
    )


if __name__ == "__main__":
    main()
