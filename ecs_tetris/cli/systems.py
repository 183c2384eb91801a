"""`ecs-tetris systems`: lists a mode's systems in running order."""

import argparse

from ecs_tetris.cli.common import options
from ecs_tetris.cli.common.columns import print_columns


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    schedule = options.load_and_warn(options.request_from(args)).rules.schedule
    rows = [
        (place.name, place.phase.name.lower(), place.mod.name, _summary(place.system))
        for place in schedule
    ]
    print_columns([("SYSTEM", "PHASE", "MOD", "RULE"), *rows])
    return 0


def _summary(system: type) -> str:
    return (system.__doc__ or "").strip().partition("\n")[0]
