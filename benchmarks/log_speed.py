"""How fast the log of a real game runs again, against the first release.

Each side is a process of its own. They take turns, and must end on the same board.
"""

import json
import subprocess
import sys

from benchmarks._release import CHECKOUT, released_tree
from benchmarks.report import report
from ecs_tetris import Game
from ecs_tetris.bots import BotChoice, make_bot

TICKS = 3 * 60 * 60
RUN_THE_LOG = """
import json, sys, time
from components import KeyChanged
from ecs_tetris import Game

log, ticks = json.load(sys.stdin)
log = [(tick, KeyChanged(action, down)) for tick, action, down in log]
best = float("inf")
for _ in range(3):
    with Game("zen", seed=1) as game:
        began = time.process_time()
        for tick, key in log:
            if tick > game.tick:
                game.step(tick - game.tick)
            game.send(key)
        game.step(ticks - game.tick)
        best = min(best, time.process_time() - began)
        state = game.state()
print(json.dumps([best, state["board"], state["lines"]]))
"""


def play() -> tuple[str, dict]:
    """Let a bot of middling pace play for three minutes. Return its keys and its last state."""
    with Game("zen", seed=1) as game, make_bot(BotChoice(level=7), game, own_handling=False) as bot:
        while game.tick < TICKS:
            bot.act()
            game.step()
        keys = [(tick, key.action, key.down) for tick, key in game.log]
        return json.dumps([keys, TICKS]), game.state()


if __name__ == "__main__":
    log, state = play()
    with released_tree() as released:
        best = dict.fromkeys([CHECKOUT, released], float("inf"))
        for tree in [*best] * 5:
            command = [sys.executable, "-c", RUN_THE_LOG]
            output = subprocess.check_output(command, cwd=tree, input=log, text=True)
            seconds, board, lines = json.loads(output)
            assert (board, lines) == (state["board"], state["lines"])
            best[tree] = min(best[tree], seconds)
    now, then = best.values()
    detail = f"{state['pieces']} pieces in {now * 1000:.0f} against {then * 1000:.0f} ms"
    report("speed of a real log / the first release's", then / now, at_least=1.5, detail=detail)
