"""Python's time for the first opening of each screen at 1920 × 1080, in plain frames of play.

An opening is the press, the scene and its painting, with all that they import. OpenGL has no part.
The ending is the last hard drop, the two ticks for which its key is down, and their painting.
The title has been idle for long enough to rehearse, which takes about a second.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

from benchmarks.report import report

PROBE = Path(__file__).with_name("_frame_probe.py")
SCREENS = ("Solo", "Versus", "Learn", "High scores", "Replays", "Settings", "Help")
OF_A_GAME = ("Ending", "Results")
ROUNDS = 3


def opening_seconds(label: str) -> float:
    """Opens one screen, in a process that has shown nothing but what leads to it."""
    from ecs_tetris.config.themes import load_theme
    from ecs_tetris.window.paint import Painter
    from tests.app.driver import Driver

    with Driver() as user:
        painter = Painter(load_theme(user.app.preferences.look), user.app.preferences.look)
        painter.paint(user.scene, 1920, 1080)
        user.wait(1)
        for scene in filter(None, user.app.rehearsal()):
            painter.rehearse(scene, 1920, 1080)
        if label in OF_A_GAME:
            user.choose("Solo")
            painter.paint(user.scene, 1920, 1080)
            user.choose("Marathon")
            user.start()
            while not user.game.over:
                painter.paint(user.scene, 1920, 1080)
                began = process_time()
                user.tap("Space")
            if label == "Results":
                painter.paint(user.scene, 1920, 1080)
                while not user.page:
                    began = process_time()
                    user.wait(1 / 60)
        else:
            began = process_time()
            user.choose(label)
        painter.paint(user.scene, 1920, 1080)
        return process_time() - began


def least_seconds(*words: object) -> float:
    def once() -> float:
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | {"ECS_TETRIS_HOME": home}
            return float(
                subprocess.check_output([sys.executable, *map(str, words)], env=environment)
            )

    return min(once() for _ in range(ROUNDS))


if __name__ == "__main__" and sys.argv[1:]:
    print(opening_seconds(sys.argv[1]))
elif __name__ == "__main__":
    plain = least_seconds(PROBE, "plain")
    for screen in (*SCREENS, *OF_A_GAME):
        seconds = least_seconds("-m", __spec__.name, screen)
        detail = f"{1000 * seconds:.0f} against {1000 * plain:.2f} ms"
        report(
            f"First opening of {screen} / plain frame", seconds / plain, at_most=10, detail=detail
        )
