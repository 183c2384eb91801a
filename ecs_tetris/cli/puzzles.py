"""`ecs-tetris puzzles`: lists the lessons, puzzles and openers."""

import argparse
import json

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import print_columns
from ecs_tetris.cli.common.output import warn
from ecs_tetris.puzzles.packs import find_packs
from ecs_tetris.puzzles.solution import script
from ecs_tetris.settings.paths import puzzles_folder


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    parser.add_argument(
        "--json", action="store_true", help="print each with its keys for simulate --keys"
    )


def run(args: argparse.Namespace) -> int:
    packs, faults = find_packs()
    puzzles = [(pack, puzzle) for pack in packs for puzzle in pack.puzzles]
    if args.json:
        listed = [
            {
                "name": puzzle.name,
                "pack": pack.name,
                "kind": puzzle.kind,
                "title": puzzle.title,
                "teaches": puzzle.teaches,
                "solution": script(puzzle.steps),
            }
            for pack, puzzle in puzzles
        ]
        print(json.dumps(listed))
    else:
        rows = [(puzzle.name, puzzle.kind, puzzle.teaches or puzzle.title) for _, puzzle in puzzles]
        print_columns([("NAME", "KIND", "TEACHES"), *rows])
        print(f"\nYour own packs go in {puzzles_folder()}")
    warn(*faults)
    return 0
