"""`ecs-tetris tbp`: the built-in bot, for any front end that speaks the Tetris Bot Protocol."""

import argparse
import sys

from ecs_tetris.bots.tbp.messages import LONGEST_LINE
from ecs_tetris.bots.tbp.server import serve


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Give this command to the front end, which starts it and talks to it."


def run(args: argparse.Namespace) -> int:
    for line in serve(iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")):
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
    return 0
