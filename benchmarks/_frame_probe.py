"""`python _frame_probe.py plain|clear` prints the CPU seconds of a frame, in the tree it runs in.

A frame is one tick, its view, painting at 1920 × 1080, and finding the patches that changed.
It uses only what the first release had, and OpenGL has no part in it.
"""

import sys
from time import process_time

from ecs_tetris import Game
from ecs_tetris.config.themes import load_theme
from ecs_tetris.window.damage import damage
from ecs_tetris.window.paint import Painter

try:
    from ecs_tetris.app.ui.scene import Board, Scene
    from ecs_tetris.settings.preferences import LookSettings
except ImportError:
    from ecs_tetris.app.scene import Board, Scene
    from ecs_tetris.config.preferences import LookSettings

FRAMES, ROUNDS = 52, 7
"""The shards of a four-line clear fly for this many ticks."""
STACK = ["JJJLLLOOS.", "IIIITTTZZ.", "SSZZOOJLL.", "TTTIIIIJJ."] * 3


def play(painter, clearing, start):
    with Game("marathon", seed=1, board=STACK, queue="I") as game:
        game.view()
        for action in ("cw", *["right"] * 4):
            game.tap(action)
        game.step(seen=True)
        if clearing:
            game.press("hard_drop")
        layers, began = [], process_time()
        for frame in range(FRAMES):
            game.step(seen=True)
            scene = Scene("", (Board(game.view(), "Marathon"),))
            now = [start + frame / 60] if clearing else []
            before, layers = layers, painter.paint(scene, 1920, 1080, *now)
            damage(before, layers)
        seconds = (process_time() - began) / FRAMES
        assert game.state()["lines"] == 4 * clearing
        return seconds


if __name__ == "__main__":
    clearing = sys.argv[1] == "clear"
    look = LookSettings(effects="full") if clearing else LookSettings()
    painter = Painter(load_theme(look), look)
    print(min(play(painter, clearing, 10.0 * turn) for turn in range(ROUNDS)))
